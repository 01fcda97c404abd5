"""Whole rosters. Each figure is checked by compiling the suggested text and asking an oracle."""

import re
import shutil
from itertools import permutations
from random import Random

import pytest

from matrixc import Mode, UsageError, balance_roster, lint, load, load_all, report
from matrixc.matrix.balance import search
from matrixc.matrix.emit.standings import standings
from tests.matrix.balance.asking import is_gentle
from tests.matrix.fighters import true_strength
from tests.matrix.odds.oracle import plain_strength

SIMPLE = "{}\n> Plain.\nSET A\n2-{} Hit YOU WIN\n{}-12 Miss [other turn]\n"


@pytest.fixture(autouse=True)
def brief_search(monkeypatch):
    monkeypatch.setattr(search, "_EFFORT_TO_IMPROVE", 0)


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
    written = load_all(folder)
    for file in result.files:
        (folder / file.path).write_text(file.sheet, encoding="utf-8")
    after = strengths()
    assert len(lint(folder)) <= faults
    if not (
        asked.get("bold") or any(e.kind == "number" for c in result.characters for e in c.edits)
    ):
        assert all(map(is_gentle, written, load_all(folder)))
    assert [each.name for each in result.characters] == list(after)
    for each in result.characters:
        assert each.before == pytest.approx(before[each.name], abs=1e-9)
        assert each.after == pytest.approx(after[each.name], abs=1e-9)
    misses = [abs(x - each.target) for each in result.characters for x in each.after.values()]
    is_even = not (result.worst and result.worst.lopsided)
    assert result.reached == (max(misses) <= asked.get("within", 0.01) and is_even)
    assert result.reached == (not result.obstacles)
    return result


def edits(result):
    return {each.name: len(each.edits) for each in result.characters if each.edits}


@pytest.fixture
def six(repo, tmp_path):
    for path in (repo / "sheets").glob("*.sheet"):
        shutil.copy(path, tmp_path)
    return tmp_path


def test_the_six_take_a_few_edits(six, monkeypatch):
    monkeypatch.setattr(search, "_EFFORT_TO_IMPROVE", 1_000_000)
    result = checked(six)
    assert result.reached
    assert sum(edits(result).values()) <= 10
    assert list(result.characters[0].after) == [Mode.ENEMY]
    assert balance_roster(six).files == ()


def test_one_kind_of_match_leaves_out_who_cannot_play_it(six):
    result = checked(six, mode=Mode.FRIEND)
    assert result.reached
    assert (result.characters[0].after, result.characters[0].edits) == ({}, ())


@pytest.mark.parametrize("count", [2, 3, 8])
def test_shuffled_characters_in_one_file(roster, tmp_path, count):
    rng, originals = Random(count), [*roster.values()] * 2
    texts = (shuffled(originals[-n], f"FIGHTER {n}", rng) for n in range(1, count + 1))
    (tmp_path / "all.sheet").write_text("".join(texts), encoding="utf-8")
    result = checked(tmp_path)
    assert result.reached
    assert len(result.files) == 1
    assert sum(edits(result).values()) <= 5 * count


def test_a_panel_spares_solves_and_no_estimate_is_reported(tmp_path, monkeypatch):
    text = "F{}\n> One.\nSET A (d100)\n1-{} Hit YOU WIN\n{}-100 Miss [other turn]\n"
    sheets = (text.format(n, 10 + 3 * n, 11 + 3 * n) for n in range(8))
    (tmp_path / "all.sheet").write_text("".join(sheets))
    sizes, estimated = [], search.estimated
    monkeypatch.setattr(search, "_STATES_OF_A_QUICK_ROUND", 0)
    monkeypatch.setattr(
        search, "estimated", lambda *given: sizes.append(len(given[1])) or estimated(*given)
    )
    assert checked(tmp_path, mode=Mode.ENEMY).reached
    assert set(sizes) == {7 + 6}


def test_a_boss_has_its_own_target_and_is_in_nobody_s_average(six):
    (six / "matrixc.toml").write_text('[targets]\n"Jayman" = 65\n')
    result = checked(six, bosses=["JAYMAN"])
    assert result.reached
    assert [each.target for each in result.characters] == [0.5, 0.5, 0.5, 0.65, 0.5, 0.5]


def test_a_boss_with_one_opponent(tmp_path):
    (tmp_path / "all.sheet").write_text(simple("BOSS", 4) + simple("HERO", 4))
    (tmp_path / "matrixc.toml").write_text("[targets]\nBoss = 65\n")
    result = checked(tmp_path, bosses=["BOSS"], within=0.02)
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
    (cause,) = checked(tmp_path, bosses=["ONE", "TWO"]).obstacles
    assert "must average 50%" in cause


def test_a_lent_set_stays_gentle_for_a_borrower_who_replaces_a_row(tmp_path):
    rows = (f"{n} {'Kick YOU WIN' if n < 4 else 'Miss [other turn]'}\n" for n in range(1, 9))
    text = "LENDER\nSET A (d8)\n" + "".join(rows)
    text += "\nBORROWER\nSET A: same as Lender\n1 Jab YOU WIN\n\n" + simple("WEAK // keep", 3)
    (tmp_path / "all.sheet").write_text(text)
    assert edits(checked(tmp_path)) == {"LENDER": 1}


def test_kinds_of_match_that_no_edit_brings_together(tmp_path):
    split = "SPLIT\nSET A (1 die)\n# | If Friend | If Enemy\n1-3 | Hit YOU WIN | Hit YOU WIN\n"
    split += "4-6 | Miss [other turn] | Fall YOU LOSE\n"
    (tmp_path / "split.sheet").write_text(split)
    (tmp_path / "one.sheet").write_text(simple("ONE // keep", 4))
    assert "between the two kinds of match" in "".join(checked(tmp_path).obstacles)


def test_a_search_that_runs_out_says_so(six, monkeypatch):
    monkeypatch.setattr(search, "_EFFORT", 0)
    monkeypatch.setattr(search, "_FEWEST_ROUNDS", 1)
    calls = []
    result = checked(six, within=0.0001, progress=lambda *done: calls.append(done))
    (cause,) = result.obstacles
    assert "reached its limit" in cause
    assert calls == sorted(calls) != []


def test_a_d100_gives_ranges(tmp_path):
    text = "{}\n> Wide.\nSET A (d100)\n1-{} Hit YOU WIN\n{}-100 Miss [other turn]\n"
    (tmp_path / "all.sheet").write_text(text.format("ONE", 60, 61) + text.format("TWO", 10, 11))
    result = checked(tmp_path)
    assert (result.reached, edits(result)) == (True, {"ONE": 1, "TWO": 1})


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
    result = checked(tmp_path, strength=lambda one, rest, _: true_strength(one, rest), within=0.02)
    assert result.reached


def test_a_game_s_own_names_for_the_kinds_of_match(tmp_path):
    text = "{}\n> Named.\nSET A\n# | If Sparring | If Grudge\n2-{} | Tap YOU WIN | Hit YOU WIN\n"
    text += "{}-12 | Miss [other turn] | Miss [other turn]\n"
    (tmp_path / "all.sheet").write_text(text.format("ONE", 4, 5) + text.format("TWO", 5, 6))
    (tmp_path / "matrixc.toml").write_text('[modes]\nfriend = "Sparring"\nenemy = "Grudge"\n')
    assert sum(edits(checked(tmp_path)).values()) == 1


def test_fighters_with_choices(repo, tmp_path):
    for name in "jack", "penny":
        text = (repo / f"examples/toy-box/{name}.sheet").read_text(encoding="utf-8")
        (tmp_path / f"{name}.sheet").write_text(re.sub("Portrait.*\n", "", text), encoding="utf-8")
    plain = "PLAIN\nSET A (d100)\n1-12 Hit YOU WIN\n13-100 Miss [other turn]\n"
    (tmp_path / "plain.sheet").write_text(plain)

    def strength(one, others, _):
        return report(one, others).strength

    result = checked(tmp_path, strength=strength, within=0.03)
    assert result.reached and edits(result)


# Pairings

THIEF = "THIEF\nAmmo: 0 of 1\nSET A (d20)\n1-3 Stab YOU WIN\n"
THIEF += "4-11 Steal [other loses 2 Ammo] [other turn]\n12-20 Miss [other turn]\n"
GUNNER = "GUNNER\nAmmo: 0 of 2\nSET A (d20)\n1-10 Fire [use 2 Ammo] YOU WIN\n"
GUNNER += "11-20 Load [gain 1 Ammo] [other turn]\n"


def write_rivals(folder, mark=""):
    plain = "PLAIN\nSET A (d20)\n1-3 Hit YOU WIN\n4-20 Miss [other turn]\n"
    for at, text in enumerate([THIEF, GUNNER, plain, plain.replace("PLAIN", "OTHER")]):
        (folder / f"{at}.sheet").write_text(text.replace("\n", f"{mark}\n", 1))


def test_the_worst_pairing_and_its_cause_are_named_in_the_result_and_the_notes(tmp_path):
    write_rivals(tmp_path, " // keep")
    result, everyone = balance_roster(tmp_path, within=0.2), load_all(tmp_path)
    rivals = [(one, other, report(one, [other])) for one, other in permutations(everyone, 2)]
    one, other, most = max(rivals, key=lambda each: each[2].strength)
    worst = result.worst
    assert (worst.first, worst.second) == (one.name, other.name) == ("THIEF", "GUNNER")
    assert worst.wins == pytest.approx(most.strength)
    assert result.longest.turns == pytest.approx(max(each.turns for *_, each in rivals))
    assert (result.reached, worst.in_design) == (False, True)
    assert "in the design" in result.obstacles[0] and "Ammo" in result.obstacles[0]
    notes = " ".join(standings(everyone)[0].extremes)
    assert "Worst pairing: THIEF against GUNNER" in notes and worst.cause in notes
    assert balance_roster(tmp_path, within=0.2, pairs=0.4).reached


def test_a_lopsided_pairing_is_evened_out_though_everyone_is_on_target(tmp_path):
    write_rivals(tmp_path)
    assert balance_roster(tmp_path, within=0.2, pairs=None).files == ()
    result = balance_roster(tmp_path, within=0.2)
    assert result.reached and result.files and result.worst.wins <= 0.6


def test_mere_strength_is_not_put_down_to_the_design_and_a_boss_is_in_no_pairing(tmp_path):
    text = simple("ONE // keep", 6) + simple("TWO // keep", 4) + simple("BOSS // keep", 9)
    (tmp_path / "all.sheet").write_text(text)
    (tmp_path / "matrixc.toml").write_text("[targets]\nBoss = 80\n")
    worst = balance_roster(tmp_path).worst
    assert (worst.first, worst.second, worst.lopsided, worst.in_design) == (
        "ONE",
        "TWO",
        True,
        False,
    )
