"""Exactly what an edit does to the author's text."""

from textwrap import dedent

import pytest

from matrixc.matrix.balance.edits import Change
from matrixc.matrix.balance.rewrite import Rewriter
from matrixc.matrix.odds.results import Edit
from tests.matrix.sheets import compiled


def edited(text, row, other, roll=None, path="nova.sheet"):
    """Swap two rows of the first character's set A, or give `roll` from one to the other."""
    entry = compiled(text, path).entries[0]
    ours, theirs = (entry.character.sets[0].rows[at].rolls for at in (row, other))
    owners = {roll: theirs} if roll else dict.fromkeys(ours, theirs) | dict.fromkeys(theirs, ours)
    rewriter, changes = Rewriter(entry), (Change(Edit("give", "A", (), (), ""), 0, owners),)
    return rewriter.text_with(rewriter.blocks(changes))


def lines(text):
    return dedent(text).lstrip("\n")


TABLE = """
    SET A
    2        Hit   YOU WIN  // rare
    3–10     Miss  [other turn]
    11+      Jab   Go again
    """


def test_a_swap_keeps_roll_order_spellings_and_comments():
    assert edited(TABLE, 0, 2) == lines("""
        SET A
        2        Jab   Go again
        3–10     Miss  [other turn]
        11+      Hit   YOU WIN  // rare
        """)


def test_a_gift_keeps_the_columns_and_the_dash():
    assert edited(TABLE, 1, 0, roll=3) == lines("""
        SET A
        2–3      Hit   YOU WIN  // rare
        4–10     Miss  [other turn]
        11+      Jab   Go again
        """)


def test_a_table_with_a_row_for_each_roll_stays_so():
    text = (
        "SET A (d4)\n1  Hit   YOU WIN\n2  Hit   YOU WIN\n3  Jab   Go again\n4  Miss  [other turn]\n"
    )
    assert edited(text, 1, 3, roll=2) == text.replace("2  Hit   YOU WIN", "2  Miss  [other turn]")
    noted = text.replace("turn]", "turn] // once")
    assert edited(noted, 1, 3, roll=2).count("// once") == 1


@pytest.mark.parametrize(
    ("path", "row"),
    [("nova.sheet", "{}  {}  {}"), ("nova.csv", "{},{},{}"), ("nova.md", "| {} | {} | {}")],
)
def test_a_dropped_rows_comments_are_kept_where_no_row_takes_them(path, row):
    hit, miss = row.format("2-3", "Hit", "YOU WIN"), row.format("{}", "Miss", "[other turn]")
    dropped = row.format(4, "Duck; keep low", "YOU WIN // beside")
    text = f"NOVA\nSET A\n{hit}\n// above\n{dropped}\n{miss.format('5-12')}"
    new = edited(text, 1, 2, roll=4, path=path)
    assert new == (
        f"NOVA\nSET A\n{hit}\n{miss.format('4-12')}\n\n"
        "// Dropped from NOVA's set A: Duck; keep low – YOU WIN\n// above\n// beside\n"
    )
    rows = compiled(new, path).entries[0].syntax.sets[0].rows
    assert [each.comments.all for each in rows] == [(), ()]


def test_a_row_stays_under_its_comment():
    text = "SET A\n// the big one\n2 Hit YOU WIN\n3-12 Miss [other turn]\n"
    assert edited(text, 0, 1) == "SET A\n// the big one\n3-12 Hit YOU WIN\n2 Miss [other turn]\n"


def test_one_line_rows_out_of_order_stay_where_they_are():
    text = "SET A 5 or more: Miss [other turn]\nSET A 2-4: Hit YOU WIN\n"
    assert (
        edited(text, 1, 0, roll=12) == "SET A 5-11: Miss [other turn]\nSET A 2-4,12: Hit YOU WIN\n"
    )


def test_a_list_of_rolls_is_quoted_in_csv():
    text = "SET A,,\n2,Hit,YOU WIN\n3-12,Miss,[other turn]\n"
    assert (
        edited(text, 1, 0, roll=12, path="nova.csv")
        == 'SET A,,\n"2,12",Hit,YOU WIN\n3-11,Miss,[other turn]\n'
    )


def test_a_markdown_table_keeps_its_pipes_in_line():
    head = "## SET A\n\n| #    | Maneuver | Go To |\n|------|---|---|\n"
    text = head + "| 2    | Hit | YOU WIN |\n| 3-12 | Miss | [other turn] |\n"
    wanted = head + "| 2-3  | Hit | YOU WIN |\n| 4-12 | Miss | [other turn] |\n"
    assert edited(text, 1, 0, roll=3, path="nova.md") == wanted


def test_a_roll_too_wide_for_its_column_moves_no_other_line():
    other = "\nOTHER\n> Untidy.\nset a\n2-12   Hit YOU WIN   \n"
    text = lines("""
        NOVA

        SET A (2 dice)
        #     Maneuver  Go To
        2-3   Hit       YOU WIN
        4-12  Miss      [other turn]
        """)
    wanted = lines("""
        NOVA

        SET A (2 dice)
        #     Maneuver  Go To
        2-3,12  Hit       YOU WIN
        4-11  Miss      [other turn]
        """)
    assert edited(text + other, 1, 0, roll=12) == wanted + other
