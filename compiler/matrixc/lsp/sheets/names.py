"""Everywhere that a character's sets are named."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from matrixc.core.source import Line, Span
from matrixc.matrix.compile import Entry, Sheet
from matrixc.matrix.parse.classify import read_statements
from matrixc.matrix.parse.lines import Heading, Row, SetLabel, parse_line
from matrixc.matrix.syntax import SetSyntax


class SetName(NamedTuple):
    name: str
    span: Span


def entry_at(sheet: Sheet, line: int) -> Entry | None:
    """The character that a line belongs to."""
    after = bisect_right(sheet.entries, line, key=_first_line)
    return sheet.entries[max(0, after - 1)] if sheet.entries else None


def set_named(entry: Entry, name: str) -> SetSyntax | None:
    return next((move_set for move_set in entry.syntax.sets if move_set.name == name), None)


def set_names(entry: Entry) -> list[SetName]:
    """In headings, one-line rows and actions, in reading order."""
    targets = (
        SetName(cell.outcome.target, cell.target_span)
        for move_set in entry.syntax.sets
        for row in move_set.rows
        for cell in row.cells
        if cell.outcome.target and cell.target_span
    )
    return sorted([*_labels(entry), *targets], key=lambda found: found.span[1:])


def extent(move_set: SetSyntax) -> Span:
    """From a set's first line to its last."""
    lines = (line.span() for line in (move_set.heading, move_set.header) if line)
    spans = [move_set.span, *lines, *(row.line.span() for row in move_set.rows)]
    return covering(spans)


def covering(spans: list[Span]) -> Span:
    return min(spans, key=lambda span: span[1:3]).to(max(spans, key=lambda span: span[3:]))


def _first_line(entry: Entry) -> int:
    syntax = entry.syntax
    named = [syntax.name.span.line] if syntax.has_name_line else []
    return min([*named, *(move_set.span.line for move_set in syntax.sets)], default=0)


def _labels(entry: Entry) -> Iterator[SetName]:
    # The tree keeps only a set's first heading, and not those that say `(continued)`.
    if not entry.syntax.sets:
        return
    whole = covering([extent(move_set) for move_set in entry.syntax.sets])
    lines = [line for line in entry.document.lines if whole.line <= line.number <= whole.end_line]
    below = (line for line in entry.document.lines if line.number > whole.end_line)
    for statement in read_statements([*lines, *takewhile(_may_continue, below)])[0]:
        if isinstance(statement.phrase, Heading | Row) and (label := statement.phrase.label):
            yield SetName(label.name, _name_span(statement.line, label))


def _may_continue(line: Line) -> bool:
    """Below the last row there may be a `(continued)` heading whose rows are not typed yet."""
    phrase = parse_line(line.text).phrase
    return phrase is None or (isinstance(phrase, Heading) and phrase.continued)


def _name_span(line: Line, label: SetLabel) -> Span:
    start, end = label.where
    # In a damaged heading, such as `SETB`, the name may touch the keyword.
    letters = list(takewhile(str.isalnum, reversed(line.text[start:end])))
    return line.span(end - min(len(letters), len(label.name)), end)
