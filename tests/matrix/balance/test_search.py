import re
from random import Random

import pytest

from matrixc import report
from matrixc.matrix.balance.edits import Table
from matrixc.matrix.balance.limits import Limit
from matrixc.matrix.balance.rewrite import Rewriter
from tests.matrix.balance.asking import balanced, chances, is_gentle
from tests.matrix.odds.oracle import RIVAL, plain_strength
from tests.matrix.sheets import character, compiled
from tests.matrix.strategies import FORMS, cell_lines, random_character


def rolls_of(suggestion, text):
    rows = (row for each in character(suggestion.sheet).sets for row in each.rows)
    return sorted(roll for row in rows if row.enemy.text == text for roll in row.rolls)


def test_agent_takes_a_few_gentle_edits(repo, roster):
    others = [each for name, each in roster.items() if name != "AGENT"]
    found = balanced((repo / "sheets/agent.sheet").read_text(encoding="utf-8"), others)
    assert found.reached
    for each in found.suggestions:
        edited = character(each.sheet)
        assert report(edited, others).strength == pytest.approx(each.after, abs=1e-12)
        assert each.after == pytest.approx(0.5, abs=0.01)
        assert is_gentle(roster["AGENT"], edited)
        assert len(each.edits) <= 4
    assert found.suggestions[0].edits[0].reason.startswith("Weakens AGENT, who wins 68.3%. ")


def test_a_jackpot_stays_on_its_roll_and_a_trick_stays_rare_unless_bold():
    text = "SET A\n2 Trick Go to B\n3-11 Miss [other turn]\n12 Jackpot YOU WIN\n"
    text += "SET B (d4)\n1-2 Hit YOU WIN\n3-4 Fall Go to A, [other turn]"
    gentle = balanced(text, target=0.75, within=0.02)
    assert not gentle.reached
    assert "up to 3 times cannot make it that much stronger" in gentle.obstacles[0]
    assert is_gentle(character(text), character(gentle.suggestions[0].sheet))
    assert 12 in rolls_of(gentle.suggestions[0], "Jackpot")
    assert balanced(text, target=0.75, within=0.02, bold=True).reached


def test_only_bold_drops_a_maneuver():
    text = "SET A (d4)\n1 Kick YOU WIN\n2 Hit YOU WIN\n3-4 Miss [other turn]"
    target = float(
        plain_strength(character("SET A (d4)\n1 Hit YOU WIN\n2-4 Miss [other turn]"), [RIVAL])
    )
    assert not balanced(text, target=target).reached
    (edit,) = balanced(text, target=target, bold=True).suggestions[0].edits
    assert "drop " in edit.description


@pytest.mark.parametrize(
    "doubles",
    [
        "11,22,33,44,55,66 Twin Go again\n",
        "".join(f"{n}{n} Twin Go again\n" for n in range(1, 7)),
    ],
)
def test_the_doubles_of_a_d66_are_kept(doubles):
    text = f"SET A (d66)\n{doubles}12-21,23-32 Hit YOU WIN\n34-43,45-54,56-65 Miss [other turn]"
    found = balanced(text, within=0.03)
    assert found.reached
    assert all(rolls_of(each, "Twin") == [11, 22, 33, 44, 55, 66] for each in found.suggestions)


def test_small_changes_come_before_few_edits():
    text = "SET A (d20)\n1-4 Leap Go to B\n5-20 Miss [other turn]\n"
    text += "SET B (d20)\n1-5 Hit YOU WIN\n6-20 Fall Go to A, [other turn]"
    before, after = (
        chances(character(text)),
        chances(character(balanced(text).suggestions[0].sheet)),
    )
    assert all(1e-9 < abs(after[at] / before[at] - 1) < 1.5 for at in before)


def test_a_range_stays_whole():
    text = "SET A (d100)\n1-{} Hit YOU WIN\n{}-100 Miss [other turn]\n"
    best = balanced(text.format(40, 41)).suggestions[0]
    assert ([edit.rolls for edit in best.edits], best.sheet) == (
        [tuple(range(18, 41))],
        text.format(17, 18),
    )


@pytest.mark.parametrize(
    ("line", "written", "wanted"),
    [("Lives: {}\nAmmo: 1", 4, 3), ("Lives: 2\nAmmo: {} of 3", 1, 2)],
)
def test_a_number_is_suggested_where_no_roll_can_move(line, written, wanted):
    text = f"NOVA\n{line}\nSET A // keep\n2-6 Fire [use 1 Ammo] YOU WIN\n7 Hit YOU WIN\n"
    text += "8-12 Miss [other turn]\n"
    rival = character("RIVAL\nLives: 3\nSET A\n2-6 Hit YOU WIN\n7-12 Miss [other turn]")
    target = report(character(text.format(wanted)), [rival]).strength
    best = balanced(text.format(written), [rival], target=target, within=1e-6).suggestions[0]
    assert ([edit.kind for edit in best.edits], best.sheet) == (["number"], text.format(wanted))


def test_a_price_is_suggested():
    text = "NOVA\nRage: 0 of 4 // keep\nSET A (d2)\n1 Roar [use {} Rage] YOU WIN\n"
    text += "2 Fume [gain 1 Rage] [other turn] // keep\n"
    target = report(character(text.format(2)), [RIVAL]).strength
    assert balanced(text.format(3), target=target).suggestions[0].sheet == text.format(2)


def test_progress_only_rises():
    calls = []
    text = "SET A\n2-8 Hit YOU WIN\n9-12 Miss [other turn]"
    balanced(text, target=0, progress=lambda done, _: calls.append(done))
    assert calls == sorted(calls)
    assert len(set(calls)) > 2


def test_on_target_needs_no_edit():
    found = balanced("SET A\n2-4 Hit YOU WIN\n5-12 Miss [other turn]")
    assert (found.before, found.reached, found.suggestions) == (pytest.approx(0.5), True, ())


def test_out_of_reach_gives_the_nearest_and_keeps_the_last_win():
    found = balanced("SET A\n2-4 Hit YOU WIN\n5-12 Miss [other turn]", target=0, bold=True)
    assert not found.reached
    assert rolls_of(found.suggestions[0], "Hit") in ([2], [12])


def test_a_fighter_who_can_only_lose_cannot_be_helped():
    found = balanced("SET A\n2-4 Fall YOU LOSE\n5-12 Miss [other turn]")
    assert (found.before, found.reached, found.suggestions) == (0, False, ())
    assert "no edit that is allowed changes its odds" in found.obstacles[0]


def test_no_edit_cuts_off_a_set_or_breaks_the_other_mode():
    text = """
        SET A (1 die)
        #    If Friend               If Enemy
        1    Hug – YOU WIN           Miss – [other turn]
        2    Leap – Go to B          Leap – Go to B
        3    Miss – [other turn]     Hit – YOU WIN
        4-6  Miss – [other turn]     Miss – [other turn]
        SET B
        2-12  Fall  Go to A, [other turn]
    """
    found = balanced(text, target=1, bold=True)
    assert found.suggestions
    for each in found.suggestions:
        assert compiled(each.sheet).diagnostics == []


def test_a_sheet_with_too_many_edits_to_try_is_still_balanced():
    rows = (f"{n} Move {n} {'YOU WIN' if n % 4 == 0 else '[other turn]'}" for n in range(3, 61))
    assert balanced("SET A (3d20)\n" + "\n".join(rows), within=0.002).reached


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("path", FORMS)
def test_any_option_can_be_written_in_any_form(path, bold):
    rng, written = Random(path), 0
    for _ in range(6):
        fighter = random_character(rng)
        entry = compiled(FORMS[path](cell_lines(fighter), rng), path).entries[0]
        rewriter, move_set = Rewriter(entry), rng.choice(entry.character.sets)
        limit = Limit([(entry.character, move_set)])
        table = Table(move_set, range(len(move_set.rows)), "", limit, bold=bold)
        option = rng.choice(table.options())
        if option and (edited := rewriter.read_back(option)):
            (after,) = compiled(rewriter.text_with(rewriter.blocks(option)), path).entries
            assert after.character == edited != entry.character
            assert chances(edited).keys() <= chances(entry.character).keys()
            assert bold or is_gentle(entry.character, edited)
            written += 1
    assert written


def test_no_maneuver_moves_out_of_reach_of_dice_with_a_counter():
    text = "NOVA\nSkill: 3 // keep\nSET A (d10 + Skill)\n1 Oops [other turn]\n2-4 Fumble YOU LOSE\n"
    text += "5-8 Miss [other turn]\n9+ Hit YOU WIN"
    best = balanced(text, target=0.97).suggestions[0]
    assert max(rolls_of(best, "Fumble")) >= 4
    assert re.search(r"\n[5-8]\+ Hit", best.sheet)


@pytest.mark.parametrize("guard", ["doubles", "the roll is 6"])
def test_a_row_that_asks_about_its_roll_keeps_its_rolls(guard):
    text = f"SET A\n2-4 Miss [other turn]\n5-6 Twin [if {guard}: YOU WIN] [other turn]\n"
    text += "7-10 Dodge [other turn]\n11 Hit YOU WIN\n12 Slip [other turn]"
    found = balanced(text, target=0.1).suggestions
    assert found and all(rolls_of(each, "Twin") == [5, 6] for each in found)


@pytest.mark.parametrize(
    "table",
    [
        "1 Roar [use {0} Rage] YOU WIN\n2 Roar [use {0} Rage] YOU WIN\n3-4 {1} // keep\n",
        "# | If Friend | If Enemy\n"
        "1-2 | Roar [use {0} Rage] YOU WIN | Roar [use {0} Rage] YOU WIN\n"
        "3-4 | {1} | {1} // keep\n",
    ],
)
def test_a_price_changes_in_every_copy_of_its_maneuver(table):
    old, new = (
        "NOVA\nRage: 0 of 4 // keep\nSET A (d4)\n"
        + table.format(n, "Fume [gain 1 Rage] [other turn]")
        for n in (3, 2)
    )
    best = balanced(old, target=report(character(new), [RIVAL]).strength).suggestions[0]
    assert (best.sheet, len(best.edits)) == (new, 1)


def test_a_jackpot_is_not_widened_where_another_edit_serves():
    text = "SET A (d12)\n1 Slip [other turn]\n2 Hit YOU WIN\n3-11 Miss [other turn]\n"
    text += "12 Jackpot YOU WIN"
    best = balanced(text, target=0.69, within=0.02).suggestions[0]
    assert rolls_of(best, "Jackpot") == [12]


def test_a_kept_number_is_given_as_a_cause():
    text = "NOVA\nLives: 4 // keep\nSET A (d2)\n1 Hit YOU WIN\n2 Miss [other turn]"
    assert balanced(text).obstacles[0].endswith("its Lives is marked `// keep`.")
