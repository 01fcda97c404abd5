"""Each fix that an editor offers removes its fault, and changes nothing else."""

from random import Random

import pytest

from matrixc.core.ide import Cursor
from matrixc.matrix.ide import SheetAnalysis
from tests.matrix.sheets import SET_A, codes, compiled, only_fault
from tests.matrix.strategies import FORMS, cell_lines, random_character

SHEETS = [name for name in FORMS if name.endswith(".sheet")] + ["wrapped.txt"]
NEW = "Nothing happens"


def applied(fix):
    span, lines = fix.span, fix.span.source.lines
    before = [*lines[: span.line - 1], lines[span.line - 1][: span.column - 1]]
    after = [lines[span.end_line - 1][span.end_column - 1 :], *lines[span.end_line :]]
    return "\n".join(before) + fix.replacement + "\n".join(after)


def additions(text, line):
    return SheetAnalysis(compiled(text)).additions(Cursor(line, 1, ""))


def plays(character):
    """What each roll of each set does."""
    return {
        (each.name, roll): (row.friend, row.enemy)
        for each in character.sets
        for row in each.rows
        for roll in row.rolls
    }


def after(fix):
    sheet = compiled(applied(fix))
    assert [str(found) for found in sheet.diagnostics] == [], applied(fix)
    return sheet.entries[0].character


def changed(before, now):
    old, new = plays(before), plays(now)
    return {at: new.get(at) for at in old | new if old.get(at) != new.get(at)}


def drafts(form):
    """Yield a sound character, its lines, one of its sets, and the places of that set's rows."""
    for seed in range(10):
        rng = Random(seed)
        lines = cell_lines(fighter := random_character(rng))
        sound = compiled(FORMS[form](lines, Random(seed)))
        if not sound.diagnostics:
            move_set = rng.choice(fighter.sets)
            top = next(
                n for n, at in enumerate(lines) if at[0].split()[:2] == ["SET", move_set.name]
            )
            rows = dict(enumerate(move_set.rows, top + 2))
            yield rng, sound.entries[0].character, lines, move_set, rows


def test_a_new_row_does_not_copy_the_columns_of_a_wrapped_one():
    fixes = only_fault("SET A\n2-11 Kick and\nYOU WIN").fixes
    assert f"\n12  {NEW}  [other turn]" in [fix.replacement for fix in fixes]


@pytest.mark.parametrize("form", SHEETS)
def test_a_roll_given_twice_or_not_at_all_is_all_that_a_fix_changes(form):
    tried = 0
    for rng, fighter, lines, move_set, rows in drafts(form):
        for at, row in rng.sample(list(rows.items()), 2):
            wide = [each for each in rows.values() if each.rolls[1:]]
            if not wide:
                continue
            donor = rng.choice(wide)
            roll = rng.choice(donor.rolls)
            draft = [list(each) for each in lines]
            draft[at][0] = move_set.dice.spell({*row.rolls} ^ {roll})
            found = only_fault(FORMS[form](draft, rng))
            assert found.code == ("missing-roll" if donor is row else "duplicate-roll")
            assert len(found.fixes) >= 2
            for fix in found.fixes:
                assert changed(fighter, after(fix)).keys() <= {(move_set.name, roll)}
            assert len({plays(after(fix))[move_set.name, roll] for fix in found.fixes}) > 1
            tried += 1
    assert tried > 10


@pytest.mark.parametrize("form", SHEETS)
def test_a_new_row_takes_one_roll(form):
    for rng, fighter, lines, move_set, rows in drafts(form):
        text = FORMS[form](lines, rng)
        written = next(
            at for at in compiled(text).entries[0].syntax.sets if at.name == move_set.name
        )
        if any(row.rolls[1:] for row in rows.values()):
            (fix,) = additions(text, rng.choice(list(written.rows)).line.number)
            (((name, _), (_, enemy)),) = changed(fighter, after(fix)).items()
            assert (name, enemy.text) == (move_set.name, NEW)


@pytest.mark.parametrize("form", SHEETS)
def test_a_missing_set_is_added_to_its_own_character(form):
    for rng, fighter, lines, _, _ in drafts(form):
        last = fighter.sets[-1].name
        text = FORMS[form](lines, rng).replace(f"SET {last}", "SET Y")
        if last == "A" or f"to {last}" not in text:
            continue
        text += "\n\nVEGA\nSET A\n2-12 Slam YOU WIN"
        fix = next(at for at in compiled(text).diagnostics if at.code == "unknown-set").fixes[-1]
        sheet = compiled(applied(fix))
        # Nothing leads to the set that was renamed.
        assert {found.code for found in sheet.diagnostics} == {"unreachable-set"}
        assert [[at.name for at in each.syntax.sets][-2:] for each in sheet.entries] == [
            ["Y", last],
            ["A"],
        ]
        assert applied(fix).replace(fix.replacement, "") == text


@pytest.mark.parametrize(
    "text",
    [
        SET_A,
        SET_A.replace("Go to B", "[other goes to HELD] [other turn]"),
        SET_A.replace("SET A", "SET B"),
        "SET A\n2-7 Jab Go again\n8-12 Slam YOU WIN\n4 Duck [other turn]",
        "SET A\n2-7,4 Jab Go again\n8-12 Slam YOU WIN",
        "SET A\n2-7 Jab Go again\n7-8 Duck Go again\n9+ Slam YOU WIN",
        "SET A\n5-9 Jab Go again\n2-6,10 Duck Go again\n11+ Slam YOU WIN",
        "SET A\n- 2-6: Jab Go again\n- 8-12: Slam YOU WIN",
        "SET A\n4-5 Jab Go again\n8 Slam YOU WIN",
        "SET A\nd6 | Then | What happens | Notes\n1-4 | [other turn] | Swing |\n"
        "6 | YOU WIN | Hit | odd?",
        "SET A\n# | Maneuver | Friend | Enemy\n2-4 | Jab | Go again | Go again\n"
        "6+ | Hit | YOU WIN | YOU WIN",
        "N\nHeat: 0 of 4\nSET A (1 die + Heat)\n1-5 Up [gain 1 Heat] [other turn]\n"
        "6+ Hit YOU WIN\n8 Fizz Go again",
        "N\nHeat: 0 of 4\nSET A (1 die - Heat)\n2 or less Up [gain 1 Heat] [other turn]\n"
        "2-6 Hit YOU WIN",
    ],
)
def test_every_fix_leaves_a_sound_sheet(text):
    fixes = only_fault(text).fixes
    assert fixes
    for fix in fixes:
        after(fix)


def test_a_new_row_splits_its_neighbours_range_and_keeps_the_columns():
    text = "SET A\n2-9    Jab   [other turn]\n5      Duck  Go again\n10-12  Slam  YOU WIN"
    (fix,) = only_fault(text).fixes
    assert fix.title == "Take 5 from `Jab`"
    assert applied(fix) == text.replace("2-9    ", "2-4,6-9  ")
    assert applied(only_fault(text.replace("5 ", "9 ")).fix).startswith("SET A\n2-8    Jab")


def test_a_row_that_loses_its_only_roll_stays_as_a_comment():
    text = "SET A (d3)\n1 Jab [other turn]\n2 Duck Go again\n3 Slam YOU WIN"
    for fix in (only_fault(f"{text}\n2 Hop Go again").fix, *additions(text, 3)):
        assert "\n// 2 Duck Go again\n" in applied(fix) and codes(applied(fix)) == []


@pytest.mark.parametrize("target", ["Y", "AA"])
def test_no_fix_leads_a_row_back_to_its_own_set(target):
    fixes = only_fault(SET_A.replace("to B", f"to {target}")).fixes
    assert [fix.title for fix in fixes] == [f"Add set {target}"]
