import pytest

from matrixc.matrix.format import format_sheet
from tests.matrix.sheets import character, codes, compiled, only_fault

ROWS = [
    {"r": "1-4", "t": "Swing wide", "a": "[other turn]", "n": ""},
    {"r": "5", "t": "Go to ground", "a": "Go again", "n": "too strong?"},
    {"r": "6", "t": "Pan to the chin", "a": "YOU WIN", "n": ""},
]
USUAL = "SET A (1 die)\n" + "\n".join("{r}\t{t}\t{a}".format(**row) for row in ROWS)


def table(titles, columns, between):
    rows = ([" ".join(row[key] for key in keys) for keys in columns.split()] for row in ROWS)
    return "\n".join(between.join(cells) for cells in (titles.split(","), *rows))


@pytest.mark.parametrize("between", ["\t", " | ", "    "])
@pytest.mark.parametrize(
    ("titles", "columns"),
    [
        ("Roll,Result", "r ta"),
        ("d6,Result", "r ta"),
        ("1d6,Kitchen Mishap", "r ta"),
        ("dice: d6,Encounter", "r ta"),
        ("1 die,What happens,Then", "r t a"),
        ("Roll (d6),Outcome,Next", "r t a"),
        ("Die Roll,Action,Result", "r t a"),
        ("Result,Effect,Go To", "r t a"),
        ("No.,Move,Go To", "r t a"),
        ("d6,Enemy,Go To", "r t a"),
        ("#,Go To,Maneuver", "r a t"),
        ("Maneuver,#,Go To", "t r a"),
        ("Go To,Maneuver,Roll", "a t r"),
        ("#,Maneuver,Go To,Notes", "r t a n"),
        ("Roll,Comments,Move,Go To", "r n t a"),
        ("Notes,Roll,Move,Go To", "n r t a"),
        ("d6,Result,GM notes", "r ta n"),
    ],
)
def test_any_titles_in_any_order(titles, columns, between):
    dice = "" if "d6" in titles or "1 die" in titles else " (1 die)"
    text = f"SET A{dice}\n{table(titles, columns, between)}"
    assert character(text) == character(USUAL)
    tidy = format_sheet(compiled(text).tree)
    assert character(tidy) == character(USUAL)
    assert format_sheet(compiled(tidy).tree) == tidy
    assert ("too strong?" in tidy, "Mishap" in tidy) == ("n" in columns, "Mishap" in titles)


@pytest.mark.parametrize(
    "lines",
    [
        "d6 Result\n1-5 Jab Go again\n6 Slam YOU WIN",
        "d6\nResult\nGo To\n1-5\nJab\nGo again\n6\nSlam\nYOU WIN",
        "d6\tResult\n1-5\tJab Go again\nd6\tResult\n6\tSlam YOU WIN",
        "| d6 | Result |\n|----|----|\n| 1-5 | Jab Go again |\n| 6 | Slam YOU WIN |",
        "Roll d6\n• 1-5: Jab Go again\n• 6: Slam YOU WIN",
        "d6\tResult\n* 1-5 Jab Go again\n* 6 Slam YOU WIN",
        "d6\tResult\n≤5\tJab Go again\n≥6\tSlam YOU WIN",
        "d6\tResult\n>=6\tSlam YOU WIN\n<= 5\tJab Go again",
        "d6\tResult\n<6\tJab Go again\n>5\tSlam YOU WIN",
        "d6\tResult\nup to 5\tJab Go again\n6 and up\tSlam YOU WIN",
    ],
)
def test_other_ways_to_write_a_table(lines):
    assert character(f"SET A\n{lines}") == character("SET A d6\n1-5 Jab Go again\n6 Slam YOU WIN")


@pytest.mark.parametrize(
    "lines",
    [
        "2d6\tFriend\tEnemy\n2-12\tStab – YOU WIN\tStab – YOU KILL/WIN",
        "Roll\tvs Foe\tvs Friend\tNotes\n2-12\tStab – YOU KILL/WIN\tStab – YOU WIN\tgory",
        "#\tManeuver\tIf Friend\tIf Enemy\n2-12\tStab\tYOU WIN\tYOU KILL/WIN",
    ],
)
def test_other_if_tables(lines):
    usual = character("SET A\n# If Friend If Enemy\n2-12 Stab – YOU WIN  Stab – YOU KILL/WIN")
    assert character(f"SET A\n{lines}") == usual
    assert character(format_sheet(compiled(f"SET A\n{lines}").tree)) == usual


def test_an_unknown_column_is_reported_and_kept():
    text = "SET A\nRoll\tMove\tSpeed\tGo To\n2-12\tSlam\tfast\tYOU WIN"
    assert "`Speed`" in only_fault(text).message
    assert "Speed: fast" in format_sheet(compiled(text).tree)


def test_a_folded_table_is_named():
    text = "SET A\nd4\tMove\td4\tMove\n1-2\tJab Go again\t3-4\tSlam YOU WIN"
    assert "two columns of rolls" in only_fault(text).message


@pytest.mark.parametrize("rest", [" (gently)  ", " (gently) ", " at once  ", " and bows "])
def test_words_that_may_belong_to_the_first_cell(rest):
    row = f"2-12  Yields – YOU WIN{rest}Falls – YOU WIN"
    assert codes(f"SET A\n# If Friend If Enemy\n{row}") == ["guessed-cells"]
