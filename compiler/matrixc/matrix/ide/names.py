"""Finds where a sheet names its characters, sets, counters and lenders."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from matrixc.core.errors import UsageError
from matrixc.core.ide import (
    Cursor,
    Mention,
)
from matrixc.core.source import Line, Span
from matrixc.matrix.compile import Entry, Sheet
from matrixc.matrix.parse.layout.classify import classify
from matrixc.matrix.parse.lines.grammar import parse_line
from matrixc.matrix.parse.lines.phrases import Heading, SetLabel
from matrixc.matrix.parse.lines.statements import read_lines
from matrixc.matrix.syntax import CounterNames, Field, SetSyntax


class SetName(NamedTuple):
    name: str
    span: Span


def entry_at(sheet: Sheet, line: int) -> Entry | None:
    """Return the character that a line belongs to."""
    after = bisect_right(sheet.entries, line, key=_first_line)
    return sheet.entries[max(0, after - 1)] if sheet.entries else None


def set_named(entry: Entry, name: str) -> SetSyntax | None:
    return next((move_set for move_set in entry.syntax.sets if move_set.name == name), None)


def set_names(entry: Entry) -> list[SetName]:
    """Return every mention of a set, in headings, one-line rows, actions and brackets, in order."""
    targets = (
        SetName(cell.outcome.target, cell.target_span)
        for move_set in entry.syntax.sets
        for row in move_set.rows
        for cell in row.cells
        if cell.outcome.target and cell.target_span
    )
    in_brackets = (SetName(*at) for each, _ in entry.syntax.brackets for at in each.sets)
    return sorted([*_labels(entry), *targets, *in_brackets], key=lambda found: found.span.start)


def extent(move_set: SetSyntax) -> Span:
    """Return the span from a set's first line to its last."""
    lines = (line.span() for line in (move_set.heading, move_set.header) if line)
    spans = [move_set.span, *lines, *(row.line.span() for row in move_set.rows)]
    return covering(spans)


def covering(spans: list[Span]) -> Span:
    return min(spans, key=lambda span: span.start).to(max(spans, key=lambda span: span.end))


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
    for statement in classify(read_lines([*lines, *takewhile(_may_continue, below)])[0]):
        if label := statement.label:
            yield SetName(label.name, _name_span(statement.line, label))


def _may_continue(line: Line) -> bool:
    """Say whether a line below the last row may be a `(continued)` heading with no rows yet."""
    phrase = parse_line(line.text).phrase
    return phrase is None or (isinstance(phrase, Heading) and phrase.continued)


def _name_span(line: Line, label: SetLabel) -> Span:
    # In a damaged heading, such as `SETB`, the name may touch the keyword.
    letters = list(takewhile(str.isalnum, reversed(label.of(line.text))))
    return line.span(label.end - min(len(letters), len(label.name)), label.end)


class CounterName(NamedTuple):
    field: Field
    mention: Mention


def counter_at(entry: Entry, cursor: Cursor) -> CounterName | None:
    """Return the counter whose name is under the cursor, in its field, a heading or a bracket."""
    names, spans = CounterNames(entry.syntax.fields), defaultdict(list)
    for name, span in entry.syntax.counter_names:
        spans[names.get(name)].append(span)
    for field in entry.filled.counters:
        uses = sorted(spans[field.counter.name], key=lambda span: span.start)
        if here := next(filter(cursor.touches, [field.name_span, *uses]), None):
            return CounterName(field, Mention(here, field.name_span, uses))
    return None


def lender_at(entry: Entry, cursor: Cursor) -> Mention | None:
    """Return the `same as` under the cursor, with the lender's set as its definition."""
    for loan in (each.loan for each in entry.syntax.sets if each.loan):
        if cursor.touches(loan.span):
            with suppress(UsageError):
                lender = entry.find(loan.lender.text)
                lent = (each.span for each in lender.sets if each.name == loan.lent)
                return Mention(loan.span, next(lent, lender.name.span), [loan.span])
    return None
