"""Each fix that an editor offers removes its fault, and changes nothing else."""

from random import Random

import pytest

from matrixc.core.ide import Cursor
from matrixc.matrix.ide import SheetAnalysis
from matrixc.project.load import read_project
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


@pytest.mark.parametrize("gap", [" ", "    ", "\t", " | "])
@pytest.mark.parametrize(
    ("roll", "first", "given"),
    [("", "2-9", 9), ("13", "2-9", 9), ("10", "2-9", 9), ("", "2-8", 9), ("1", "3-9", 2)],
)
def test_a_typed_row_gets_a_roll_of_its_own_and_no_row_is_lost(gap, roll, first, given):
    lines = [["SET A"], [first, "Jab", "[other turn]"], [roll, "Hop", "Go again"]]
    lines += [["10", "Duck", "Go again"], ["11+", "Slam", "YOU WIN"]]
    if roll == "10":
        lines[2:4] = lines[3], lines[2]
    text = "\n".join(gap.join(filter(None, line)) for line in lines)
    now = plays(after(compiled(text).diagnostics[-1].fix))
    assert now["A", given][1].text == "Hop"
    assert {enemy.text for _, enemy in now.values()} == {"Jab", "Hop", "Duck", "Slam"}


def test_a_range_past_the_dice_is_cut_to_them():
    assert applied(only_fault("SET A\n1-9 Jab Go again\n10+ Hit YOU WIN").fix).startswith(
        "SET A\n2-9 "
    )


@pytest.mark.parametrize(
    "rows",
    [
        "2-9 Ink cloud\n10+ Slam YOU WIN",
        "2-9 Ink cloud  // new\n10+ Slam YOU WIN",
        "#\tManeuver\tGo To\n2-9\tInk cloud\n10+\tSlam\tYOU WIN",
        "# | Maneuver | Go To\n2-9 | Ink cloud |\n10+ | Slam | YOU WIN",
        "# | If Friend | If Enemy\n2-9 | Hug – Go again | Ink cloud\n10+ | YOU WIN | YOU WIN",
    ],
)
def test_a_row_with_no_action_is_offered_the_usual_ones(rows):
    cells = [plays(after(fix))["A", 2][1] for fix in only_fault(f"SET A\n{rows}").fixes]
    assert [(cell.text, cell.instruction) for cell in cells] == [
        ("Ink cloud", action) for action in ("[other turn]", "Go again", "YOU WIN")
    ]


@pytest.mark.parametrize(
    ("bracket", "line"),
    [
        ("[other loses 1d6 Health]", "Health: 6 (lose at 0)"),
        ("[use 1 Ammo]", "Ammo: 3"),
        ("[if Heat is 2 or more: YOU WIN] [gain 1 Heat]", "Heat: 0 of 3"),
        ("[if doubles: other loses 2 Hit Points]", "Hit Points: 6 (lose at 0)"),
    ],
)
def test_a_missing_counter_is_added_as_its_bracket_needs_it(bracket, line):
    text = f"NOVA\n> A cook.\nSET A\n2-9 Jab {bracket} [other turn]\n10+ Slam YOU WIN"
    fix = compiled(text).diagnostics[0].fix
    assert applied(fix) == text.replace("NOVA", f"NOVA\n{line}")
    after(fix)


def test_a_counter_that_no_sheet_of_the_game_uses_is_offered_an_end(tmp_path):
    def lint(**sheets):
        for name, text in sheets.items():
            (tmp_path / f"{name}.sheet").write_text(text, encoding="utf-8")
        return read_project([tmp_path]).diagnostics

    text = "NOVA\nGrit: 6\nSET A\n2-9 Jab [other loses 1 Grit] [other turn]\n10+ Slam YOU WIN"
    (found,) = lint(nova=text)
    assert found.code == "unused-counter"
    assert applied(found.fix) == text.replace("6", "6 (lose at 0)")
    assert lint(nova=applied(found.fix)) == []
    assert lint(nova=text, vega=text.replace("NOVA", "VEGA").replace("other loses", "use")) == []
