"""In a cell, `//` is text wherever it can be."""

import io

import docx
import openpyxl
import pytest

from matrixc.readers.read import read_bytes, read_text
from tests.readers.reading import characters


def as_csv(rows):
    return read_text("\n".join(",".join(f'"{cell}"' for cell in row) for row in rows), "a.csv")


def as_markdown(rows):
    return read_text("\n".join(f"| {' | '.join(row)} |" for row in rows), "a.md")


def as_xlsx(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return read_bytes(file.getvalue(), "a.xlsx")


def as_docx(rows):
    word, file = docx.Document(), io.BytesIO()
    for row, drawn in zip(rows, word.add_table(len(rows), 4).rows, strict=True):
        for text, cell in zip(row, drawn.cells, strict=False):
            cell.text = text
    word.save(file)
    return read_bytes(file.getvalue(), "a.docx")


@pytest.mark.parametrize("saved", [as_csv, as_markdown, as_xlsx, as_docx])
def test_slashes_are_text_unless_they_can_only_be_a_comment(saved):
    rows = [
        ["AC // DC"],
        ["> cook // chef"],
        ["// a draft"],
        ["SET A – CUT // THRUST (1 die)"],
        ["#", "Maneuver", "Go To // or not"],
        ["1", "Feint // jab///kick", "Go again"],
        ["2", "Go to ground // duck", "[other turn]"],
        ["3", "See http://a.org", "[other turn] // was Go to B"],
        ["4-6", "Kick", "YOU WIN", "// too strong?"],
        ["SET B // allow: unreachable-set"],
        ["2-12", "Kick", "YOU WIN"],
        ["SET C (1 die) // later // allow: unreachable-set"],
        ["1-6", "Kick", "YOU WIN"],
    ]
    (character,) = characters(saved(rows))
    assert (character.name, character.description) == ("AC // DC", "cook // chef")
    start = character.sets[0]
    assert (start.title, start.dice.count) == ("CUT // THRUST", 1)
    assert [row.friend.text for row in start.rows] == [
        "Feint // jab///kick",
        "Go to ground // duck",
        "See http://a.org",
        "Kick",
    ]
