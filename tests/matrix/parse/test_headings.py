import pytest

from tests.matrix.sheets import character, compiled, only_fault

# These rows fit almost any dice, so only the heading can say which.
OPEN = "\n4 or less\tMiss\t[other turn]\n5+\tHit\tYOU WIN"
TWO_DICE = "\n2-9\tMiss\t[other turn]\n10-12\tHit\tYOU WIN"


@pytest.mark.parametrize(
    ("heading", "title", "dice"),
    [
        ("SET A – d20 Kitchen moves", "Kitchen moves", "d20"),
        ("SET A (d20) (night only)", "(night only)", "d20"),
        ("SET A – Moves (d20):", "Moves", "d20"),
        ("SET A – Moves. Roll 1d6:", "Moves", "d6"),
        ("SET A – Barrel roll d8", "Barrel roll", "d8"),
        ("SET A – Moves (roll a d12)", "Moves", "d12"),
        ("SET A – Moves (one 20-sided die)", "Moves", "d20"),
        ("SET A – Moves (two ten-sided dice)", "Moves", "2d10"),
        ("SET A – Moves (four dice)", "Moves", "4d6"),
        ("SET A – Moves (a single die)", "Moves", "d6"),
        ("SET A – Moves (two d8s)", "Moves", "2d8"),
        ("SET A – Moves (percentile dice)", "Moves", "d100"),
        ("SET A [3 dice] Moves", "Moves", "3d6"),
        ("SET A: 1d8 - Moves", "Moves", "d8"),
        ("SET A – Moves (3 dice)\t\t(draft)", "Moves (draft)", "3d6"),
        ("SET A – EXPLODING BARRELS (d8)", "EXPLODING BARRELS", "d8"),
        ("SET A – LEVEL 2 d8", "LEVEL 2", "d8"),
        ("SET A – ONE DIE TO RULE THEM (d8)", "ONE DIE TO RULE THEM", "d8"),
        ("1. SET A – Moves (d8)", "Moves", "d8"),
        ("## SET A – Moves (d8)", "Moves", "d8"),
        ("SET A\nRoll 1d8:", "", "d8"),
    ],
)
def test_dice_anywhere_in_a_heading(heading, title, dice):
    (move_set,) = character(heading + OPEN).sets
    assert (move_set.title, str(move_set.dice)) == (title, dice)


@pytest.mark.parametrize(
    "words",
    [
        "3d6kh2",
        "4d6dl1",
        "3d6 keep highest 2",
        "(roll 3 dice, drop the lowest)",
        "2d6+1",
        "2d6 + STR",
        "with advantage",
        "exploding 2d6",
        "(best of 3 dice)",
        "4dF",
        "D20 TRICKS",
        "(d20) (2 dice)",
        "(2 dice)\nd8\tResult",
    ],
)
def test_dice_that_are_not_played_are_named(words):
    sheet = compiled(f"SET A – MOVES {words}{TWO_DICE}")
    assert [found.code for found in sheet.diagnostics] == ["unplayed-dice"]
    allowed = character(f"// allow: unplayed-dice\nSET A – MOVES {words}{TWO_DICE}")
    assert str(allowed.sets[0].dice) == "2d6"


@pytest.mark.parametrize("words", ["2d6 keep highest", "(2d6, drop lowest)", "\nd6+1\tResult"])
def test_unknown_dice_are_refused_where_the_rows_need_them(words):
    fault = only_fault(f"SET A {words}\n1-5\tMiss\t[other turn]\n6\tHit\tYOU WIN")
    assert "cannot be rolled as it is written" in fault.message


def test_a_row_may_start_like_dice_or_a_heading():
    text = "SET A\n2-10 Jab Go again\n11. Set a trap [other turn]\nSET A 12 Die trying YOU WIN"
    assert len(character(text).sets[0].rows) == 3
