import pytest

from matrixc.core.report import render
from tests.matrix.sheets import codes, only_fault


def test_the_message_for_missing_rolls():
    fault = only_fault("""
        SET A – SPECIALTY MOVES (2 dice)
        2-5    Jab   [other turn]
        6      Hook  Go again
        8      Duck  Go again
        10-12  Slam  YOU WIN
    """)
    assert render(fault).splitlines() == [
        "error[missing-roll]: set A has no row for 7 or 9",
        " --> nova.sheet:1:1",
        "  |",
        "1 | SET A – SPECIALTY MOVES (2 dice)",
        "  | ^^^^^ 10 of 36 throws (28%) have nowhere to go",
        "  |",
        "help: add rows for 7 and 9, or widen a neighbour, as in `6-7`",
    ]


def test_a_duplicate_shows_both_rows():
    fault = only_fault("SET A\n2-8 Jab Go again\n7-12 Slam YOU WIN")
    assert (fault.message, fault.line) == ("set A gives 7-8 twice", 3)
    assert [label.span.line for label in fault.related] == [2]


@pytest.mark.parametrize(
    "table", ["(2 dice)\n12-2", "(2 dice)\n2-13", "(d66)\n10-66", "(d6)\n1-6,7+"]
)
def test_an_impossible_roll_leaves_no_gap(table):
    assert codes(f"SET A {table} Slam YOU WIN") == ["impossible-roll"]


def test_a_range_from_00_is_one_fault():
    assert only_fault("SET A (d%)\n00-49 Go again\n50-99 YOU WIN").fix.replacement == "1-49,100"


def test_rows_for_other_dice_say_so():
    assert "`(d20)`" in only_fault("SET A\n1-20 Slam YOU WIN").hint
