import pytest

from tests.matrix.sheets import codes, one_row, only_fault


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


def test_twenty_faults_give_twenty_reports():
    table = "\n".join(f"{roll} Jab [other trun]" for roll in range(1, 21))
    assert codes(f"SET A (d20)\n{table}") == ["syntax"] * 20
