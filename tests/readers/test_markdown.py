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
        ("a ~~b c~~ d <s>e</s> f <del>g</del>h {--i--}", "a d f h"),
        ("a ~~b *c* ~ d~~, e", "a, e"),
        ("`~~a~~` \\~~b\\~~", "~~a~~ ~~b~~"),
        ("==Jab== <kbd>high</kbd> <ins>now</ins> ==> x == y", "Jab high now ==> x == y"),
        ("[[Gong]] [[gear/pan|iron pan]] [[#Sets]]![[pan.png|40]]", "Gong iron pan Sets"),
        ('[a](b_(c)) [d](e "f g") [h](<i j>) [[other turn]](#x)', "a d h [other turn]"),
        (
            "[Jab][1] [Kick][] [other turn][x]\n\n[1]: a\n[kick]: <b> 'c'",
            "Jab Kick [other turn][x]",
        ),
        ("<https://a.org/b_c_>", "https://a.org/b_c_"),
        ("Jab[^a] high^[or low]\n\n[^a]: 2 Kick\n\n    3 Duck", "Jab high"),
        ("{{color:red Jab}} {{pen,#a {{b **high**}}}}", "Jab high"),
        ('{{font-family:"Mr Eaves" Jab}} *high*{color:red}', "Jab high"),
        ("{{note,wide\nJab\n:\n\\column\n}}\n\\page\n{{pageNumber,auto}}", "Jab"),
        ("::: {.box}\nJab\n:::\n<style>\np {}\n</style>\n```css\na {}\n```", "Jab"),
        ("Jab %%x%%\n%% a\nb %%\n%%c%%", "Jab"),
        ("Jab ^a1b2c3", "Jab"),
        ("- [x] 2 Jab", "2 Jab"),
        ('<h1 align="center">Nova</h1>', "Nova"),
        ("a<br/>b<BR />c", "a b c"),
        ("> [!info]- About\n> A cook.", "> A cook."),
        ("~5 feet, x < y > z, 100%", "~5 feet, x < y > z, 100%"),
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
        "> [!note] Moves\n>\n> | # | Move |\n> |---|---|\n> | 2 | Jab high |",
        "{{classTable\n| # | Move |\n|---|---|\n| 2 | [[jab\\|Jab]] [[a|high]] |\n}}",
        "| # | Move |\n|---|---|\n| 2 | Jab<br>high |\n| ~~3~~ | ~~Kick~~ |",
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


@pytest.mark.parametrize("indent", ["", "    ", "\t"])
@pytest.mark.parametrize("first", ["SET A", "[a]:", "- SET A"])
def test_a_line_never_continues_the_one_above(first, indent):
    lines = read(f"{first}\n{indent}Jab\n---\n{first}\n{indent}| 2 | a |", "a.md")
    assert [line.strip() for line in lines[1::2]] == ["Jab", "2\ta"]


def test_places_survive_escapes():
    document = read_text("|---|---|\n| a \\| b | **\\[other** turn\\] |", "a.md")
    assert document.lines[0].text == "a | b\t[other turn]"
    assert place(document, "turn") == (2, 24, "turn")


def test_what_is_passed_over_is_noted():
    document = read_text("---\ntitle: x\n---\n![](a.png)\n<!-- a\nb -->\nNOVA", "a.md")
    assert [line.text for line in document.lines if line.text] == ["NOVA"]
    assert document.notes == (
        "1 front matter block (line 1)",
        "1 HTML comment (line 5)",
        "1 picture (line 4)",
    )
    assert read_text("a\n~~b~~\n~~c~~", "a.md").notes == ("2 struck-out phrases (from line 2)",)


def test_a_cell_merged_down_counts_for_each_row():
    assert read("|2|Jab|x|\n|3| ^|y|\n|4|^|^|", "a.md") == ["2\tJab\tx", "3\tJab\ty", "4\tJab\ty"]


def test_a_table_folded_into_two_is_read_down_each_half():
    table = "|#|Move||#|Move|\n|-|-|-|-|-|\n|1|a||3|c|\n|2|b|"
    assert read(table, "a.md") == ["#\tMove", "1\ta", "2\tb", "3\tc"]


@pytest.mark.parametrize(
    "text",
    [
        "a ~~b",
        "a ~b~",
        "**a",
        "<blink>a",
        "{{pen a",
        "{{Gong}}",
        "[b]a[/b]",
        "'''a'''",
        "|2|Jab ^|x|",
        "{@dice 1d6}",
        "[[a",
        "[a](b c",
        "a %% b",
    ],
)
def test_markup_that_is_left_gets_a_warning_that_can_be_allowed(text):
    assert [found.code for found in read_text(text, "a.md").diagnostics] == ["unknown-markup"]
    assert not read_text(f"{text}\n// allow: unknown-markup", "a.md").diagnostics


def test_escaped_markup_is_text():
    assert read(r"\<grunt> &lt;sigh&gt; `<b>` \[\[a", "a.md") == ["<grunt> <sigh> <b> [[a"]


def test_an_html_table_is_refused():
    assert "HTML" in refusal(read_text("<table>\n<tr>", "a.md"))


def test_cards_are_never_taken_for_markdown():
    assert read("|---|---|\n  *a*  b", "a.cards") == ["|---|---|", "  *a*  b"]


def test_percent_signs_in_two_rows_are_not_one_comment():
    document = read_text("| 2 | Swears %%$! |\n| 3 | Mutters %%#! |", "a.md")
    assert [line.text for line in document.lines] == ["2\tSwears %%$!", "3\tMutters %%#!"]


def test_a_sheet_in_a_fence_that_only_colours_it():
    assert read("```css\nSET A\n2-12 Jab YOU WIN\n```", "a.md") == ["SET A", "2-12 Jab YOU WIN"]


def test_a_caret_never_copies_the_header_and_each_copy_is_noted():
    document = read_text("|d6|Move|\n|-|-|\n|1|^^|\n|2|Jab|\n|3|^|", "a.md")
    assert [line.text for line in document.lines][1:] == ["1\t^^", "2\tJab", "3\tJab"]
    assert document.guesses == ("read with `^` as a copy of the cell above, on line 5",)


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("1. a\n1. b\n\n1. c\nSET B\n1) d\n1) e", "1. a|2. b|3. c|SET B|1) d|2) e"),
        ("1. a\n1. b\n5. c", "1. a|1. b|5. c"),
    ],
)
def test_a_list_of_ones_is_numbered_as_it_is_shown(typed, seen):
    assert read(typed, "a.md") == seen.split("|")
