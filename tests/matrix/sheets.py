"""Shorthand for tests that compile a few lines."""

from textwrap import dedent

from matrixc.matrix.compile import compile_sheet
from matrixc.readers.read import read_text


def compiled(text, path="nova.sheet"):
    return compile_sheet(read_text(dedent(text).lstrip("\n"), path))


def codes(text):
    return [found.code for found in compiled(text).diagnostics]


def only_fault(text):
    (found,) = compiled(text).diagnostics
    return found


def character(text):
    sheet = compiled(text)
    assert [str(found) for found in sheet.diagnostics] == []
    (entry,) = sheet.entries
    return entry.character


def rows(text, name="A"):
    """Each row of a set as (rolls, text, action) in the enemy's column."""
    move_set = character(text).set_named[name]
    return [
        (move_set.dice.spell(row.rolls), row.enemy.text, row.enemy.instruction)
        for row in move_set.rows
    ]


SET_E = "\nSET E\n2-12 Slam YOU WIN\n"


def one_row(row):
    return f"SET A\n2-11 {row}\n12 Leap Go to E{SET_E}"


SET_A = "SET A\n2-9 Jab [other turn]\n10-11 Leap Go to B\n12 Slam YOU WIN\n"


def fixed(text):
    """The text once the fix of its first diagnostic is applied."""
    span, replacement = compiled(text).diagnostics[0].fix[1:]
    lines = text.split("\n")
    start, end = lines[span.line - 1][: span.column - 1], lines[span.end_line - 1]
    lines[span.line - 1 : span.end_line] = [start + replacement + end[span.end_column - 1 :]]
    return "\n".join(lines)
