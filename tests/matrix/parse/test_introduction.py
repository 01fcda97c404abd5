from random import Random

import pytest

from matrixc.matrix.format import format_sheet
from matrixc.matrix.new_sheet import standalone
from tests.matrix.sheets import character, codes, compiled

TABLE = "\nSET A\n2-12 Slam YOU WIN\n"


@pytest.mark.parametrize(
    ("opening", "byline", "description"),
    [
        ("Vega\nby A. Fan\n> Tall.", "A. Fan", "Tall."),
        ("Vega\n====\nBy: jo\n> Tall.", "jo", "Tall."),
        ("# Vega\n## Created by Jo\nTall.", "Jo", "Tall."),
        ("Vega\n(by @jo)\n> Tall.", "@jo", "Tall."),
        ("Vega\n> Tall.\nAuthor: Jo", "Jo", "Tall."),
        ("BY JO\nVega\n> Tall.", None, "Tall."),
        ("Vega\tby Jo\nTall.", "Jo", "Tall."),
        ("Vega\tA tall pilot.", None, "A tall pilot."),
        ("Vega\nBy day a pilot.", None, "By day a pilot."),
        ("Vega\n-----\n> Tall.", None, "Tall."),
        ("# Vega\n## Background\nTall.\n## Special moves", None, "Tall."),
        ("# Vega\nTall.\n# Moves", None, "Tall."),
        ("Vega\nDESCRIPTION:\n> Tall.", None, "Tall."),
        ("Vega\nQueen of the skies\n> Tall.", None, "Queen of the skies Tall."),
        ("Vega\nHeight: 6\n> Tall.", None, "Height: 6 Tall."),
        ("Vega\nv1.2\n> Tall.", None, "v1.2 Tall."),
        ("Name: Vega\nTALL", None, "TALL"),
        ("# My fighters\n## Vega\nTall.", None, "Tall."),
    ],
)
def test_lines_near_the_name(opening, byline, description):
    fighter, tree = character(opening + TABLE), compiled(opening + TABLE).tree
    assert (fighter.name, fighter.description) == ("Vega", description)
    written = tree.characters[0].byline
    assert (written and written.text) == byline
    tidy = format_sheet(tree)
    assert character(tidy) == fighter
    assert all(word in tidy for word in ("Jo", "Fan", "Background", "moves") if word in opening)


@pytest.mark.parametrize(
    "opening",
    [
        "# Vega\n## The Sky Queen\n> Tall.",
        "# Vega\nTall.\n## Sky Tricks",
        "Vega\tPilot",
        "SKY BRAWL\nName: Vega",
    ],
)
def test_a_name_that_is_a_guess_is_reported(opening):
    assert codes(opening + TABLE) == ["guessed-name"]
    assert codes(f"// allow: guessed-name\n{opening}{TABLE}") == []


def test_the_files_name_or_a_second_character_settles_it():
    assert character(f"# Nova\n## Night Cook\n> Tall.{TABLE}").name == "Nova"
    sheet = compiled(f"# Sky Brawl\n## Vega{TABLE}-----\n## Rigel\nby Jo\n> Tall.{TABLE}")
    assert ([entry.name for entry in sheet.entries], sheet.diagnostics) == (["Vega", "Rigel"], [])


@pytest.mark.parametrize(
    "text", ["VEGA\nShe is\n30\nyears old" + TABLE, "SET A\n2-12 Lose\n1/2\nyour hat YOU WIN"]
)
def test_a_number_dropped_from_a_sentence_is_reported(text):
    assert codes(text) == ["dropped-text"]


WORDS = [
    "Moves",
    "Roll",
    "Next",
    "If Enemy",
    "Notes",
    "SET A",
    "Set",
    "d6",
    "2",
    "7-9",
    "YOU WIN",
    "Go to A",
    "by Jo",
    "By:",
    "Name:",
    "Page 1",
    "#",
    ">",
    "-",
    "---",
    "***",
    "≤3",
    "Vega",
    "THE",
    "of the sky.",
    "Rules",
    "Matrix Dice Game",
    "/\\/",
    "\\",
    "",
    "1.",
    "(2 dice)",
    "Author: Jo",
]


@pytest.mark.parametrize("suffix", [".sheet", ".md"])
def test_what_import_writes_lint_reads(suffix):
    read = 0
    for seed in range(600):
        rng = Random(seed)

        def phrase(rng=rng):
            return " ".join(rng.choices(WORDS, k=rng.randint(1, 2)))

        marks = rng.choices(["", "# ", "## ", "> "], k=rng.randint(0, 3))
        opening = "\n".join(mark + phrase() for mark in marks)
        text = f"{opening}\n\nSET A – {phrase()}\n2-12\t{phrase()}\tYOU WIN\n"
        for entry in compiled(text, phrase().replace("/", "") + suffix).entries:
            if entry.character:
                read += 1
                written = standalone(entry.syntax)
                again = compiled(written).entries
                assert [each.character for each in again] == [entry.character], (text, written)
    assert read > 200
