import pytest

from tests.matrix.sheets import character, codes, compiled, fixed, one_row, only_fault


@pytest.mark.parametrize(
    "row",
    [
        "Drop it Go to E [other turn]",
        "Drop it   Go to E   [other turn]",
        "Drop it Go to EX [other turn]",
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
        ("\tE", "Go to E"),
        ("Got to E, [other turn]", "Go to E,"),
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
    ("line", "says"),
    [
        ("SET E (2 dise)", "does not say which dice"),
        ("SET E (2d6!)", "cannot be rolled as it is written"),
        ("SET E (2d6 + Heat)", "no counter `Heat`"),
        ("SET E (0 dice)", "cannot be rolled"),
        ("STE E – GUNS (2 dice)", "is not how a heading starts"),
        ("SETT E – GUNS (2 dice)", "`SETT E` is not how a heading starts"),
        ("Sett E", "`Sett E` is not how a heading starts"),
        ("E - GUNS (2 dice)", "lacks the word `SET`"),
        ("E - GUNS", "lacks the word `SET`"),
        ("E (2 dice)", "lacks the word `SET`"),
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


def test_twenty_faults_give_twenty_reports():
    table = "\n".join(f"{roll} Jab [other trun]" for roll in range(1, 21))
    assert codes(f"SET A (d20)\n{table}") == ["syntax"] * 20


MEANT = "NOVA\nSET A\n2-6\tJab\tGo again\n7-11\tDrop it\tGo to AX, [other turn]\n12\tLeap\tGo to AX"
MEANT += "\nSET AX\n#\tIf Friend\n2-8\tTrip – YOU LOSE\n9-12\tSlam – YOU WIN"


@pytest.mark.parametrize(
    ("right", "typed"),
    [
        *(("Go again", typed) for typed in ("Go agian", "Reroll", "Another turn", "Extra turn")),
        *(("Go to AX,", typed) for typed in ("Goto AX,", "Go to AX;", "Go to AX")),
        *(("Leap\tGo to AX", f"Leap\t{typed}") for typed in ("AX", "Go to AZ")),
        *(("SET AX", typed) for typed in ("SETT AX", "STE AX", "SETAX", "Sett AX")),
        *(
            ("YOU WIN", typed)
            for typed in ("YOU WON", "WIN", "Victory!", "NOVA WINS", "Nova wins!", "YOU KILL/WIN")
        ),
        *(
            ("YOU LOSE", typed)
            for typed in ("YOU LOOSE", "You die", "Other wins", "NOVA LOSES", "Enemy WINS")
        ),
        *(("2-6", typed) for typed in ("6-2", "6-Feb")),
        ("[other turn]", "[other trun]"),
    ],
)
def test_a_fix_gives_what_the_author_meant(right, typed):
    assert character(fixed(MEANT.replace(right, typed))) == character(MEANT)


@pytest.mark.parametrize("between", ["\t", "  ", " – "])
@pytest.mark.parametrize(
    "typed",
    [
        "Opponent: goto E",
        "Skip next turn",
        "If doubles, YOU WON",
        "YOU WIN if doubles",
        "Go to E or A",
        "Don't go agian",
        "Go again twice",
        "Roll twice and pick the result you like",
        "VEGA WINS",
    ],
)
def test_no_fix_is_offered_for_what_no_action_means(typed, between):
    fault = compiled(one_row(f"Leap{between}{typed}")).diagnostics[0]
    assert (fault.code, fault.fix) == ("syntax", None)
    assert "did you mean" not in fault.hint and "move these words" not in fault.hint


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ("2.3\tJab\tGo again", "`2.3` is a decimal"),
        ("2\tJab. 3 Kick\tGo again", "run into the row above"),
        ("2-3 Jab\n" + "and jab\n" * 45 + "Go again", "more than 40 lines"),
    ],
)
def test_the_first_message_names_the_cause(row, says):
    assert says in compiled(f"SET A\n{row}\n4-12\tSlam\tYOU WIN").diagnostics[0].message
