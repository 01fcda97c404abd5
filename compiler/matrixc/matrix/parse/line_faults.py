"""What to tell an author about a line that has no place in a sheet."""

import re

from matrixc.core.checks import SYNTAX
from matrixc.core.diagnostics import Diagnostic, Fix
from matrixc.core.prose import shortened
from matrixc.core.source import Line
from matrixc.matrix.parse.classify import Statement, set_label
from matrixc.matrix.parse.lines import Description, Header, Prose, Row, SetLabel, ends_in_action
from matrixc.matrix.parse.near_miss import is_plain_slip, near_miss
from matrixc.matrix.parse.scrambled import WAY_OUT
from matrixc.matrix.syntax import SetSyntax

_ROLLS = "`7`, `2-5`, `2,3`, `11+` or `4 or less`"
_FIRST_WORD = re.compile(r"\S+")


def looks_like_row(statement: Statement) -> bool:
    text, phrase = statement.line.text, statement.phrase
    if not isinstance(phrase, Prose):
        return isinstance(phrase, Row)
    if text[0].isdigit() or ends_in_action(text, phrase):
        return True
    miss = near_miss(text, len(text), ())
    return miss is not None and is_plain_slip(text, miss)


def stray(statement: Statement, open_set: str | None) -> Diagnostic:
    """`open_set` is the set whose heading came last, if any has."""
    line, phrase = statement.line, statement.phrase
    if isinstance(phrase, Row | Header):
        return setless(statement)
    if isinstance(phrase, Description):
        return SYNTAX.at(
            line.span(),
            "a description belongs right under the character's name",
            hint="move it there, or start it with `//` to make it a comment",
        )
    if looks_like_row(statement):
        return _without_roll(line, open_set)
    hint = "if it is a note, start it with `//`"
    if statement.is_indented or line.text[0].islower():
        hint += f"\nif it is the rest of the row above, the columns came apart: {WAY_OUT}"
    else:
        hint += "\nif it is a new character's name, a set A must follow it"
    return SYNTAX.at(
        line.span(),
        f"`{shortened(line.text)}` is not a row or a set's heading",
        label="text inside or after a table",
        hint=hint,
    )


def setless(statement: Statement) -> Diagnostic:
    what = "table" if isinstance(statement.phrase, Header) else "row"
    return SYNTAX.at(
        statement.line.span(),
        f"this {what} belongs to no set",
        hint="put a heading such as `SET A – BASIC MOVES (2 dice)` above it",
    )


def _without_roll(line: Line, open_set: str | None) -> Diagnostic:
    if label := set_label(line.text):
        return SYNTAX.at(
            line.span(),
            "this one-line row cannot be read",
            label="expected `SET`, the set's name, a roll and a colon",
            hint=f"write it as `SET {label.name} 2-5: Quick jab [other turn]`",
        )
    first = _FIRST_WORD.match(line.text)
    assert first is not None
    if any(map(str.isdigit, first[0])):
        return SYNTAX.at(
            line.span(*first.span()),
            f"`{shortened(first[0])}` is not a roll",
            label="expected a number or a range",
            hint=f"write a roll as {_ROLLS}, then leave a space",
        )
    wrapped = (
        "\nif it is the rest of the row above, put the two on one line" * line.text[0].islower()
    )
    return SYNTAX.at(
        line.span(),
        f"this row of set {open_set} has no roll" if open_set else "this row has no set or roll",
        label="expected a number or a range first",
        hint=f"start it with the roll that picks it, such as {_ROLLS}" + wrapped,
    )


def damaged_heading(line: Line, label: SetLabel) -> Diagnostic:
    where = line.span(0, label.where.end)
    meant = f"SET {label.name}"
    if line.text[: label.where.end].upper().split() != meant.split():
        return SYNTAX.at(
            where,
            f"`{line.text[: label.where.end]}` is not how a heading starts",
            hint=f"did you mean `{meant}`?",
            fix=Fix(f"Write `{meant}`", where, meant),
        )
    bracket = line.text.rfind("(")
    if bracket < 0:
        return SYNTAX.at(
            line.span(),
            f"the heading of set {label.name} cannot be read",
            hint=f"write it as `{meant} – BASIC MOVES (2 dice)`; the title and dice are optional",
        )
    return SYNTAX.at(
        line.span(bracket),
        f"`{shortened(line.text[bracket:])}` does not say which dice to roll",
        label="expected the dice, and nothing after them",
        hint="write `(2 dice)`, `(1 die)`, `(3d6)`, `(d20)`, `(d66)` or `(d100)`",
    )


def bad_header(line: Line) -> Diagnostic:
    return SYNTAX.at(
        line.span(),
        "this table's header cannot be read",
        label="expected the roll's column first, and no columns but those below",
        hint="write `#  Maneuver  Go To` or `#  If Friend  If Enemy`; a comment starts with `//`",
    )


def header_wanted(move_set: SetSyntax) -> Diagnostic:
    return SYNTAX.at(
        move_set.header.span() if move_set.header else move_set.span,
        f"the rows of set {move_set.name} have two outcomes, but its table has room for one",
        hint="put the header `#  If Friend  If Enemy` under the set's heading",
    )


def changed_header(line: Line, name: str) -> Diagnostic:
    return SYNTAX.at(
        line.span(),
        f"set {name} already has a header, with other columns",
        hint="if a new table starts here, put its `SET` heading above this line",
    )
