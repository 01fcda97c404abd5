"""What stands above a character's tables: banners, tables of stats, front matter and pictures."""

import pytest

from matrixc.matrix.format import format_sheet
from tests.matrix.sheets import compiled

TABLE = "SET A (d6)\n1-5  Swing  [other turn]\n6  Uppercut  YOU WIN\n"


def read(text, path="a.txt"):
    sheet = compiled(text, path)
    assert [str(found) for found in sheet.diagnostics] == []
    return sheet


@pytest.mark.parametrize(
    ("top", "foot"),
    [
        ("Harbour Brawl\n", ""),
        ("HARBOUR BRAWL\nA fan game\n", ""),
        ("HARBOUR BRAWL\n", "Ann's own edition\n{}\n"),
        ("Harbour Brawl – page {}\n", ""),
    ],
)
def test_an_authors_banner_is_no_name_and_is_kept(top, foot):
    pages = enumerate(["Orla Finn", "Max Holt"], 1)
    sheet = read("".join(f"{top.format(n)}{name}\n{TABLE}{foot.format(n)}" for n, name in pages))
    assert [each.name for each in sheet.entries] == ["Orla Finn", "Max Holt"]
    assert format_sheet(sheet.tree).lower().count("// harbour brawl") == 2


def test_a_banner_between_one_characters_pages():
    first = TABLE.replace("YOU WIN", "Go to B")
    sheet = read(f"BRAWL\nORLA\n> A docker.\n{first}BRAWL\n{TABLE.replace('SET A', 'SET B')}")
    assert [each.name for each in sheet.entries] == ["ORLA"]


def test_a_line_that_recurs_under_the_names_is_no_banner():
    sheet = read(f"ORLA\nBoxer\nDocker\n{TABLE}MAX\nBoxer\nCook\n{TABLE}")
    assert [each.name for each in sheet.entries] == ["ORLA", "MAX"]
    assert "// Boxer" not in format_sheet(sheet.tree)


@pytest.mark.parametrize(
    "opening",
    [
        "# Orla\n| Stat | Value |\n|-|-|\n| Lives | 3 |",
        "# Orla\n| **Lives:** | 3 |\n|-|-|",
        "# Orla\n| Lives | By |\n|-|-|\n| 3 | Ann |",
        "| Name | Orla | | Lives | 3 |\n|-|-|-|-|-|",
        "| Name | Lives |\n|-|-|\n| Orla | 3 |",
        "Orla\nLives\tAuthor\n3\tAnn",
        '---\nname: Orla\ntags: [draft]\nLives: "3"\n---',
        '+++\ntitle = "Brawl"\nlives = 3\n+++\n# Orla',
        "---\nname: Other\nlives: 2\n---\n# Orla\nLives: 3\n#draft #boxer",
    ],
)
def test_stats_are_fields_wherever_they_stand(opening):
    (entry,) = read(f"{opening}\n\n{TABLE}", "a.md").entries
    assert (entry.name, entry.character.lives, entry.syntax.prose) == ("Orla", 3, [])


@pytest.mark.parametrize(
    ("opening", "code"),
    [
        ("# Orla\n| Gear | Kind | Worn |\n|-|-|-|\n| Hook | Iron | Belt |", "dropped-text"),
        ("---\ntitle: Orla\n---", "guessed-name"),
        ("# Orla\n> $[hero] is a docker.", "unknown-markup"),
    ],
)
def test_what_cannot_be_placed_is_reported(opening, code):
    assert code in [found.code for found in compiled(f"{opening}\n\n{TABLE}", "a.md").diagnostics]


@pytest.mark.parametrize("path", ["a.sheet", "a.txt", "a.csv"])
@pytest.mark.parametrize("name", ["**Orla**", "[b]Orla[/b]", "<h1>Orla</h1>"])
def test_markup_is_reported_in_any_format(name, path):
    assert [x.code for x in compiled(f"{name}\n{TABLE}", path).diagnostics] == ["unknown-markup"]


@pytest.mark.parametrize(
    ("line", "path"),
    [
        ("![Orla](art/my%20orla.png)", "art/my orla.png"),
        ('Portrait: ![](orla.png "At work")', "orla.png"),
        ("![[orla.png|200]]", "orla.png"),
        ('<img src="orla.png" width="9">', "orla.png"),
        ("Art: orla.png", "orla.png"),
        ("![](https://example.org/orla.png)", None),
    ],
)
def test_a_picture_under_a_name_is_that_characters_portrait(line, path):
    first, second = read(f"![](logo.png)\n# Max\n{TABLE}# Orla\n{line}\n{TABLE}", "a.md").entries
    assert (first.syntax.portrait, second.syntax.prose) == (None, [])
    assert (second.syntax.portrait and second.syntax.portrait.text) == path
