import pytest

from tests.matrix.sheets import character, compiled, rows


@pytest.mark.parametrize(
    ("written", "dice"),
    [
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


@pytest.mark.parametrize("title", ["2 FISTS", "DO OR DIE", "GO TO TOWN"])
def test_titles_that_look_like_something_else(title):
    dice = " (2 dice)" if title[0].isdigit() else ""
    assert character(f"SET A {title}{dice}\n2-12 Slam YOU WIN").sets[0].title == title


def test_only_the_last_bracket_holds_the_dice():
    (move_set,) = character("SET A – ROUND (1) AND/OR (2) (d20)\n1-20 Slam YOU WIN").sets
    assert (move_set.title, str(move_set.dice)) == ("ROUND (1) AND/OR (2)", "d20")
