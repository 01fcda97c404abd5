import pytest

from matrixc.readers.read import read_text
from tests.readers.reading import place, read, refusal


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("**SET A** *x* __y__ ***z*** `a*b*`", "SET A x y z a*b*"),
        ("Vitani_Fyrewolf_2 hits 2*3*4 * times", "Vitani_Fyrewolf_2 hits 2*3*4 * times"),
        (r"\[other turn\] &amp; a<br>b -- c", "[other turn] & a b – c"),
        ("[Go to B](#set-b) [other turn] (rest)", "Go to B [other turn] (rest)"),
        ("> a | b", "> a | b"),
        ("- 2 Jab <!-- old -->", "2 Jab "),
    ],
)
def test_inline_markup(marked, plain):
    assert read(marked, "a.md") == [plain]


@pytest.mark.parametrize("path", ["a.md", "a.txt"])
@pytest.mark.parametrize(
    "table",
    [
        "| # | Move |\n|:-:|---|\n| 2 | Jab high |",
        "# | Move\n---|---\n2 | **Jab** high",
        "+---+------+\n| # | Move |\n+===+======+\n| 2 | Jab  |\n|   | high |\n+---+------+",
        "┌───┬──────┐\n│ # │ Move │\n├───┼──────┤\n│ 2 │ Jab high │\n└───┴──────┘",
        "```\n| # | Move |\n|---|---|\n| 2 | Jab high |\n```",
    ],
)
def test_tables(table, path):
    assert read(table, path) == ["#\tMove", "2\tJab high"]


def test_a_row_without_a_roll_is_not_swallowed():
    table = "+---+---+\n| 2 | a |\n|   | b |\n| 4 | c |\n+---+---+"
    assert read(table, "a.md") == ["2\ta", "\tb", "4\tc"]


def test_headings_and_table_headers():
    text = "# Nova #\n\nRex\n===\n\n# Maneuver Go To\n#\tIf Enemy\n2 Jab\n---"
    lines = [(line.text, line.is_heading) for line in read_text(text, "a.md").lines if line.text]
    assert lines[:2] == [("Nova", True), ("Rex", True)]
    assert lines[2:] == [("# Maneuver Go To", False), ("#\tIf Enemy", False), ("2 Jab", False)]


def test_places_survive_escapes():
    document = read_text("|---|---|\n| a \\| b | **\\[other** turn\\] |", "a.md")
    assert document.lines[0].text == "a | b\t[other turn]"
    assert place(document, "turn") == (2, 24, "turn")


def test_what_is_passed_over_is_noted():
    document = read_text("---\ntitle: x\n---\n![](a.png)\n<!-- a\nb -->\nNOVA", "a.md")
    assert [line.text for line in document.lines if line.text] == ["NOVA"]
    assert document.notes == ("1 front matter block", "1 HTML comment", "1 picture")


def test_an_html_table_is_refused():
    assert "HTML" in refusal(read_text("<table>\n<tr>", "a.md"))


def test_cards_are_never_taken_for_markdown():
    assert read("|---|---|\n  *a*  b", "a.cards") == ["|---|---|", "  *a*  b"]
