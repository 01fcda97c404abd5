from itertools import pairwise

import pytest

from matrixc import Action, Mode, Outcome
from tests.matrix.sheets import character, codes, compiled, only_fault, rows

SET_E = "\nSET E\n2-12 Slam YOU WIN\n"


def one_row(row):
    return f"SET A\n2-11 {row}\n12 Leap Go to E{SET_E}"


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("", "2d6"),
        ("(2 dice)", "2d6"),
        ("( 1 Die )", "d6"),
        ("(three dice)", "3d6"),
        ("3d6", "3d6"),
        ("(D20)", "d20"),
        ("(d%)", "d100"),
        ("(d66)", "d66"),
        ("(20d100)", "20d100"),
    ],
)
def test_dice(written, dice):
    sheet = compiled(f"SET A – D20 TRICKS (HARD) {written}\n100000 Slam YOU WIN")
    (move_set,) = sheet.entries[0].syntax.sets
    assert (move_set.title, str(move_set.dice)) == ("D20 TRICKS (HARD)", dice)


@pytest.mark.parametrize(
    "heading",
    [
        "SET A – MOVES",
        "set a - MOVES",
        "Set A: MOVES",
        "SET A MOVES",
        "SET A MOVES (2 dice) // or (3 dice)",
        "SET  A—MOVES(2 dice)",
        "| SET A\tMOVES\t(2 dice) |",
    ],
)
def test_headings(heading):
    (move_set,) = character(f"{heading}\n2-12 Slam YOU WIN").sets
    assert (move_set.name, move_set.title) == ("A", "MOVES")


@pytest.mark.parametrize(
    ("low", "high"),
    [
        ("2-5", "6-12"),
        ("02 – 05", "06—12"),
        ("2,3, 4 , 5", "6+"),
        ("5 or less", "6 OR MORE"),
        ("2-5:", "6-12."),
        ("2 to 5 -", "6,7-11,12)"),
    ],
)
def test_rolls(low, high):
    assert rows(f"SET A\n{high} Slam YOU WIN\n{low} Jab Go again") == [
        ("2-5", "Jab", "Go again"),
        ("6-12", "Slam", "YOU WIN"),
    ]


@pytest.mark.parametrize(
    "date", ["5-Feb", "Feb-05", "05/02/26", "2/5/2026", "05.02.2026", "2026-02-05"]
)
def test_a_date_is_read_as_a_range_with_a_warning(date):
    sheet = compiled(f"SET A\n{date}\tJab\tGo again\n6-12\tSlam\tYOU WIN")
    assert [found.code for found in sheet.diagnostics] == ["date-as-range"]
    assert sheet.entries[0].character.sets[0].rows[0].rolls == (2, 3, 4, 5)


@pytest.mark.parametrize(
    ("row", "outcome"),
    [
        ("Jab [ Other  Turn ]", Outcome("Jab", Action.PASS)),
        ("Jab[other turn]", Outcome("Jab", Action.PASS)),
        ("[other turn]", Outcome("", Action.PASS)),
        ("Jab – GO AGAIN", Outcome("Jab", Action.AGAIN)),
        ("Slam—you kill / win!", Outcome("Slam", Action.KILL)),
        ("Slip - YOU LOSE.", Outcome("Slip", Action.LOSE)),
        ("Slip back to e", Outcome("Slip", Action.GOTO, "E")),
        ("Drop it Go to E , [other turn]", Outcome("Drop it", Action.PASS, "E")),
        ("Go to ground [other turn]", Outcome("Go to ground", Action.PASS)),
        ("Go to a bar [other turn]", Outcome("Go to a bar", Action.PASS)),
        ("Back to back kicks Go again", Outcome("Back to back kicks", Action.AGAIN)),
        ("Nothing to go back to Go again", Outcome("Nothing to go back to", Action.AGAIN)),
        (
            "Speciality 1: kick 12 times Go to E",
            Outcome("Speciality 1: kick 12 times", Action.GOTO, "E"),
        ),
        ("| Go to E | [other turn] |", Outcome("Go to E", Action.PASS)),
        ("\tShout YOU WIN\tGo again", Outcome("Shout YOU WIN", Action.AGAIN)),
        ("\tLeft | right\tGo again", Outcome("Left | right", Action.AGAIN)),
        ("Left \\| right Go again", Outcome("Left | right", Action.AGAIN)),
        ("See http://a.b//c Go again // no", Outcome("See http://a.b//c", Action.AGAIN)),
        ("胜利YOU WIN", Outcome("胜利", Action.WIN)),
        ("    -1 ammo    Go again", Outcome("-1 ammo", Action.AGAIN)),
        ("    - 8 ammo    Go again", Outcome("- 8 ammo", Action.AGAIN)),
        ("Go to Z [other turn]", Outcome("Go to Z", Action.PASS)),
        ("From A to E [other turn]", Outcome("From A to E", Action.PASS)),
        ("飛び蹴り 🥋 Go again", Outcome("飛び蹴り 🥋", Action.AGAIN)),
    ],
)
def test_a_cell_ends_with_its_action(row, outcome):
    first = character(one_row(row)).sets[0].rows[0]
    assert first.friend == first.enemy == outcome


@pytest.mark.parametrize(
    "row",
    [
        "Drop it Go to E [other turn]",
        "Drop it   Go to E   [other turn]",
        "Drop it Go to EX [other turn]",
        "Drop it Go to E and [other turn]",
        "Shout YOU WIN at them Go again",
        "Taps out – YOU WIN Falls – YOU KILL/WIN",
        "Slips – Back to E Falls – YOU WIN",
    ],
)
def test_two_readings_are_both_shown(row):
    fault = only_fault(one_row(row))
    assert (fault.code, fault.message) == ("syntax", "this row can be read in two ways")
    assert len(fault.hint.splitlines()) == 2


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Goto E", "Go to E"),
        ("Go toE", "Go to E"),
        ("Bak to E", "Back to E"),
        ("Go to set E", "Go to E"),
        ("\tE", "Go to E"),
        ("Got to E, [other turn]", "Go to E,"),
        ("Go to set E, [other turn]", "Go to E,"),
        ("return to E, [other turn]", "Go to E,"),
        ("YOU WON", "YOU WIN"),
        ("YOU KILL", "YOU KILL/WIN"),
        ("YOU LOOSE", "YOU LOSE"),
        ("[other trun]", "[other turn]"),
        ("(other turn)", "[other turn]"),
        ("other turn", "[other turn]"),
        ("Go agian", "Go again"),
        ("Roll again", "Go again"),
    ],
)
def test_near_misses_get_a_suggestion(typed, meant):
    fault = only_fault(one_row(f"Leap {typed}"))
    assert (fault.code, fault.hint, fault.fix.replacement) == (
        "syntax",
        f"did you mean `{meant}`?",
        meant,
    )


@pytest.mark.parametrize(
    "table",
    [
        "# If Friend If Enemy\n2-12 Back to back – Back to E Go to a bar – YOU WIN",
        "#\tIf Enemy\tIf Friend\n2-12\tGo to a bar – YOU WIN\tBack to back – Back to E",
        "| # | IF FRIEND | IF ENEMY |\n| 2-12 | Back to back | Back to E | Go to a bar | YOU WIN |",
        "#\nIf Friend\nIf Enemy\n2-12\nBack to back – Back to E\nGo to a bar – YOU WIN",
        "# If Friend If Enemy\nSET A 2-12: Back to back - back to e | Go to a bar - you win",
    ],
)
def test_two_columns(table):
    (row,) = character(f"SET A\n{table}{SET_E}").sets[0].rows
    assert row.friend == Outcome("Back to back", Action.GOTO, "E")
    assert row.enemy == Outcome("Go to a bar", Action.WIN)


@pytest.mark.parametrize(
    "row",
    [
        "Runs – Go to A, [other trun]   Dies – YOU KILL/WIN",
        "Runs – Go to A [other trun] Dies – YOU KILL/WIN",
        "You lose your grip – Bakc to A  Dies – YOU KILL/WIN",
        "Taps out – YOU WIN the bout    Dies – YOU KILL/WIN",
        "You win the crowd and strike YOU WIN",
        "Then you win the crowd – YOU WIN",
    ],
)
def test_an_action_in_the_text_does_not_divide_two_columns(row):
    assert codes(f"SET A\n# If Friend If Enemy\n2-6 {row}\n7-12 YOU WIN YOU WIN") == ["syntax"]


@pytest.mark.parametrize("title", ["2 FISTS", "DO OR DIE", "GO TO TOWN"])
def test_titles_that_look_like_something_else(title):
    dice = " (2 dice)" if title[0].isdigit() else ""
    assert character(f"SET A {title}{dice}\n2-12 Slam YOU WIN").sets[0].title == title


def test_only_the_last_bracket_holds_the_dice():
    (move_set,) = character("SET A – ROUND (1) AND/OR (2) (d20)\n1-20 Slam YOU WIN").sets
    assert (move_set.title, str(move_set.dice)) == ("ROUND (1) AND/OR (2)", "d20")


def test_a_lone_column_is_the_only_mode():
    fighter = character("SET A\n# If Enemy\n2-12 Falls – YOU WIN")
    assert fighter.modes == (Mode.ENEMY,)
    assert fighter.sets[0].rows[0].friend is None


def test_one_line_rows_mix_with_tables_in_any_order():
    fighter = character("""
        SET E 5 or more: Got it! Go to A
        SET A
        2-6 Drop it Go to E
        SET E 1-4: Scramble [other turn]
        7-12 Slam YOU WIN
        SET E – DISARMED (1 die)
    """)
    assert [(s.heading, len(s.rows)) for s in fighter.sets] == [
        ("SET A (2 dice)", 2),
        ("SET E – DISARMED (1 die)", 2),
    ]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("SET E (2 dise)", "does not say which dice"),
        ("SET E (2d6+1)", "does not say which dice"),
        ("SET E (0 dice)", "cannot be rolled"),
        ("STE E – GUNS (2 dice)", "is not how a heading starts"),
        ("SET E – GUNS (four dice)", "does not say which dice"),
        ("SET E – GUNS 2d6+1", "cannot be read"),
        ("SET E – GUNS [3 dice]", "cannot be read"),
        ("E - GUNS (2 dice)", "is not how a heading starts"),
        ("SETE", "is not how a heading starts"),
        ("SET E\n# If Freind If Enemy", "header cannot be read"),
        ("SET E\n# If Enemy If Enemy", "header cannot be read"),
    ],
)
def test_a_damaged_heading_or_header_is_one_fault(line, says):
    fault = only_fault(f"SET A\n2-12 Leap Go to E\n{line}\n2-12 Slam YOU WIN")
    assert fault.code == "syntax"
    assert says in fault.message


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ("2-x Jab Go again", "`2-x` is not a roll"),
        ("2-6Jab Go again", "is not a roll"),
        ("2-6 Slam YOU WIN the match", "goes on after `YOU WIN`"),
        ("2-6\tJab\tdance", "`dance` is not an action"),
        ("2-6\tJab\thard\tGo again", "more cells"),
        ("2-6\tA – YOU WIN\tB – YOU WIN", "two outcomes"),
        ("SET A two: Jab [other turn]", "one-line row"),
    ],
)
def test_a_damaged_row_is_one_fault(row, says):
    fault = only_fault(f"SET A\n{row}\n7-12 Slam YOU WIN")
    assert (fault.code, fault.line) == ("syntax", 2)
    assert says in fault.message


@pytest.mark.parametrize(
    "table",
    [
        "#\tManeuver\tGo To\tRemarks\n2-6\tJab\tGo again\tweak\n7-12\tSlam\tYOU WIN\tstrong",
        "Maneuver\t#\tGo To\nJab\t2-6\tGo again\nSlam\t7-12\tYOU WIN",
        "Go To\tManeuver\t#\nGo again\tJab\t2-6\nYOU WIN\tSlam\t7-12",
    ],
)
def test_other_columns_are_one_fault_at_the_header(table):
    fault = only_fault(f"SET A\n{table}")
    assert (fault.line, fault.message) == (2, "this table's header cannot be read")


@pytest.mark.parametrize("header", ["", "# If Friend\n"])
def test_a_missing_column_title_is_one_fault(header):
    table = "2-6 Taps – YOU WIN Falls – YOU WIN\n7-12 Runs – Go again Falls – YOU WIN"
    assert "two outcomes" in only_fault(f"SET A\n{header}{table}").message


def test_twenty_faults_give_twenty_reports():
    table = "\n".join(f"{roll} Jab [other trun]" for roll in range(1, 21))
    assert codes(f"SET A (d20)\n{table}") == ["syntax"] * 20


@pytest.mark.parametrize("dice", ["21d6", "d101", "999999999d999999999"])
def test_dice_past_the_limit(dice):
    assert codes(f"SET A ({dice})\n30+ Slam YOU WIN") == ["too-large"]


@pytest.mark.parametrize(
    ("count", "expected"), [(500, []), (501, ["too-large"]), (1200, ["too-large"])]
)
def test_a_long_chain_of_sets(count, expected):
    names = ["A", *(f"S{n}" for n in range(1, count))]
    links = [f"SET {a} 2-12: On Go to {b}" for a, b in pairwise(names)]
    assert codes("\n".join([*links, f"SET {names[-1]} 2-12: Slam YOU WIN"])) == expected
