"""Whole rosters. Each figure is checked by compiling the suggested text and asking an oracle."""

import shutil
from random import Random

import pytest

from matrixc import Mode, UsageError, balance_roster, lint, load, load_all
from matrixc.matrix.balance import roster_search
from tests.matrix.fighters import true_strength
from tests.matrix.odds.oracle import plain_strength

SIMPLE = "{}\n> Plain.\nSET A\n2-{} Hit YOU WIN\n{}-12 Miss [other turn]\n"


@pytest.fixture(autouse=True)
def brief_search(monkeypatch):
    monkeypatch.setattr(roster_search, "_EFFORT_AFTER_A_HIT", 0)
    monkeypatch.setattr(roster_search, "_EFFORT", 150_000)


def simple(name, highest):
    return SIMPLE.format(name, highest, highest + 1)


def shuffled(character, name, rng):
    """A character's sheet under another name, with the rolls of each set dealt out afresh."""
    lines = [name, "> Shuffled."]
    for each in character.sets:
        lines += [each.heading]
        if each.columns:
            lines += [" | ".join(["#", *(mode.column for mode in each.columns)])]
        rows = rng.sample(each.rows, len(each.rows))
        for place, row in zip(each.rows, rows, strict=True):
            cells = [str(row.outcome(mode)) for mode in each.columns]
            cells = cells or [row.enemy.text, row.enemy.orders]
            lines += [" | ".join([each.dice.spell(place.rolls), *cells])]
    return "\n".join(lines) + "\n\n"


def checked(folder, bosses=(), also=(), strength=plain_strength, **asked):
    """Balance a folder, make the edits, and hold every figure to the oracle."""

    def strengths():
        everyone, found = [*load_all(folder), *also], {}
        for each in everyone:
            found[each.name] = {}
            for mode in [asked["mode"]] if "mode" in asked else Mode:
                able = [one for one in everyone if one != each and mode in one.modes]
                rivals = [one for one in able if one.name not in bosses]
                if mode in each.modes and (rivals := rivals or able * (each.name in bosses)):
                    found[each.name][mode] = float(strength(each, rivals, mode))
        return found

    result, before, faults = balance_roster(folder, **asked), strengths(), len(lint(folder))
    for file in result.files:
        (folder / file.path).write_text(file.sheet, encoding="utf-8")
    after = strengths()
    assert len(lint(folder)) <= faults
    assert [each.name for each in result.characters] == list(after)
    for each in result.characters:
        assert each.before == pytest.approx(before[each.name], abs=1e-9)
        assert each.after == pytest.approx(after[each.name], abs=1e-9)
    misses = [abs(x - each.target) for each in result.characters for x in each.after.values()]
    assert result.reached == (max(misses) <= asked.get("within", 0.01)) == (not result.obstacles)
    return result


def edits(result):
    return {each.name: len(each.edits) for each in result.characters if each.edits}


@pytest.fixture
def six(repo, tmp_path):
    for path in (repo / "sheets").glob("*.sheet"):
        shutil.copy(path, tmp_path)
    return tmp_path


def test_the_six_take_at_most_six_edits(six):
    result = checked(six)
    assert result.reached
    assert sum(edits(result).values()) <= 6
    assert list(result.characters[0].after) == [Mode.ENEMY]
    assert balance_roster(six).files == ()


def test_one_kind_of_match_leaves_out_who_cannot_play_it(six):
    result = checked(six, mode=Mode.FRIEND)
    assert result.reached
    assert (result.characters[0].after, result.characters[0].edits) == ({}, ())


@pytest.mark.parametrize("count", [2, 3, 12])
def test_shuffled_characters_in_one_file(roster, tmp_path, count):
    rng, originals = Random(count), [*roster.values()] * 2
    texts = (shuffled(originals[-n], f"FIGHTER {n}", rng) for n in range(1, count + 1))
    (tmp_path / "all.sheet").write_text("".join(texts), encoding="utf-8")
    result = checked(tmp_path)
    assert result.reached
    assert len(result.files) == 1
    assert sum(edits(result).values()) <= 3 * count


def test_a_boss_has_its_own_target_and_is_in_nobody_s_average(six):
    (six / "matrixc.toml").write_text('[targets]\n"Jayman" = 65\n')
    result = checked(six, bosses=["JAYMAN"])
    assert result.reached
    assert [each.target for each in result.characters] == [0.5, 0.5, 0.5, 0.65, 0.5, 0.5]


def test_a_boss_with_one_opponent(tmp_path):
    (tmp_path / "all.sheet").write_text(simple("BOSS", 4) + simple("HERO", 4))
    (tmp_path / "matrixc.toml").write_text("[targets]\nBoss = 65\n")
    result = checked(tmp_path, bosses=["BOSS"])
    assert (result.reached, result.characters[1].after) == (True, {})


def test_included_characters_are_opponents_and_are_not_edited(roster, tmp_path):
    text = shuffled(roster["SEPTEMBER"], "NOVA", Random(1))
    (tmp_path / "nova.sheet").write_text(text, encoding="utf-8")
    (tmp_path / "matrixc.toml").write_text('include = ["Jayman"]\n')
    result = checked(tmp_path, also=[load("jayman")])
    assert (result.reached, list(edits(result))) == (True, ["NOVA"])


def test_the_others_come_to_a_kept_character(tmp_path):
    text = simple("ONE // keep", 6) + simple("TWO", 4) + simple("THREE", 5)
    (tmp_path / "all.sheet").write_text(text)
    result = checked(tmp_path)
    assert (result.reached, set(edits(result))) == (True, {"TWO", "THREE"})


def test_the_nearest_is_given_with_what_stands_in_the_way(tmp_path):
    text = simple("ONE // keep", 8) + simple("TWO // keep", 3) + simple("THREE", 2)
    (tmp_path / "all.sheet").write_text(text)
    result = checked(tmp_path)
    assert list(edits(result)) == ["THREE"]
    assert result.obstacles[0].startswith("ONE wins")
    assert result.obstacles[0].endswith("its whole sheet is marked `// keep`.")


def test_targets_that_cannot_add_up(tmp_path):
    (tmp_path / "all.sheet").write_text(simple("ONE", 4) + simple("TWO", 5))
    (tmp_path / "matrixc.toml").write_text("[targets]\nOne = 60\nTwo = 60\n")
    assert "must average 50%" in checked(tmp_path, bosses=["ONE", "TWO"]).obstacles[0]


def test_kinds_of_match_that_no_edit_brings_together(tmp_path):
    split = "SPLIT\nSET A (1 die)\n# | If Friend | If Enemy\n1-3 | Hit YOU WIN | Hit YOU WIN\n"
    split += "4-6 | Miss [other turn] | Fall YOU LOSE\n"
    (tmp_path / "split.sheet").write_text(split)
    (tmp_path / "one.sheet").write_text(simple("ONE // keep", 4))
    assert "between the two kinds of match" in checked(tmp_path).obstacles[-1]


def test_a_search_that_runs_out_says_so(six, monkeypatch):
    monkeypatch.setattr(roster_search, "_EFFORT", 3_000)
    calls = []
    result = checked(six, progress=lambda *done: calls.append(done))
    assert "reached its limit" in result.obstacles[-1]
    assert (calls == sorted(calls), calls[-1]) == (True, (100, 100))


def test_a_d100_gives_ranges(tmp_path):
    text = "{}\n> Wide.\nSET A (d100)\n1-{} Hit YOU WIN\n{}-100 Miss [other turn]\n"
    (tmp_path / "all.sheet").write_text(text.format("ONE", 60, 61) + text.format("TWO", 10, 11))
    assert sum(edits(checked(tmp_path)).values()) == 1


def test_a_roster_needs_two_who_can_meet(tmp_path):
    text = "{}\n> One column.\nSET A\n# | If {}\n2-4 | Hit YOU WIN\n5-12 | Miss [other turn]\n"
    (tmp_path / "one.sheet").write_text(text.format("ONE", "Friend"))
    with pytest.raises(UsageError, match="two characters or more"):
        balance_roster(tmp_path)
    (tmp_path / "two.sheet").write_text(text.format("TWO", "Enemy"))
    with pytest.raises(UsageError, match="same kind of match"):
        balance_roster(tmp_path)


def test_fighters_with_lives_counters_and_effects(tmp_path):
    gunner = (
        "GUNNER\nAmmo: 2\nSET A\n2-5 Fire [use 1 Ammo] YOU WIN\n6-7 Load [gain 1 Ammo] Go again\n"
    )
    gunner += "8-9 Sand [other loses a turn] [other turn]\n10-12 Miss [other turn]\n"
    ogre = "OGRE\nLives: 2\nSET A\n2-4 Hit YOU WIN\n5-6 Lift Go to B\n7-12 Miss [other turn]\n"
    ogre += (
        "SET B\n2-5 Crush YOU WIN\n6-8 Hold [other turn]\n9-12 Shove [other back to A] Go to A\n"
    )
    for name, text in {"gunner": gunner, "ogre": ogre, "plain": simple("PLAIN", 4)}.items():
        (tmp_path / f"{name}.sheet").write_text(text)
    assert checked(tmp_path, strength=lambda one, others, _: true_strength(one, others)).reached


def test_a_game_s_own_names_for_the_kinds_of_match(tmp_path):
    text = "{}\n> Named.\nSET A\n# | If Sparring | If Grudge\n2-{} | Tap YOU WIN | Hit YOU WIN\n"
    text += "{}-12 | Miss [other turn] | Miss [other turn]\n"
    (tmp_path / "all.sheet").write_text(text.format("ONE", 4, 5) + text.format("TWO", 5, 6))
    (tmp_path / "matrixc.toml").write_text('[modes]\nfriend = "Sparring"\nenemy = "Grudge"\n')
    assert sum(edits(checked(tmp_path)).values()) == 1
