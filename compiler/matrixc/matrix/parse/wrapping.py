"""Putting back together the rows and headers that a PDF or word processor broke into lines."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace

from matrixc.matrix.parse.grammar import parse_line
from matrixc.matrix.parse.joining import Draft, Joiner, glued
from matrixc.matrix.parse.open_table import OpenTable
from matrixc.matrix.parse.phrases import (
    Description,
    Header,
    Heading,
    PageFurniture,
    Prose,
    Row,
    ends_in_action,
)
from matrixc.matrix.parse.statements import Statement
from matrixc.matrix.syntax import Comments

# A line that only starts with a number looks this far ahead, so the whole stays linear.
_MOST_LINES = 40


def unwrap(statements: list[Statement], sets: Collection[str]) -> Iterator[Statement]:
    """The same statements, with each row and header as one."""
    return _Unwrapper(statements, sets).run()


class _Unwrapper:
    def __init__(self, statements: list[Statement], sets: Collection[str]) -> None:
        self._statements = statements
        self._next = 0
        self._joiner = Joiner(None, sets)

    def run(self) -> Iterator[Statement]:
        under_heading = False
        while self._next < len(self._statements):
            statement = self._statements[self._next]
            self._next += 1
            match statement.phrase:
                case Heading() as heading:
                    self._open_table(heading)
                    yield statement
                case Header() as header if under_heading or self._joiner.is_header(
                    statement, header
                ):
                    yield self._header(statement, header)
                case Header():
                    yield statement.as_prose()
                case Row() as row:
                    yield from self._row(Draft(statement, row))
                case _:
                    yield statement
            under_heading = isinstance(statement.phrase, Heading)

    def _below(self, count: int) -> list[Statement]:
        return self._statements[self._next : self._next + count]

    def _open_table(self, heading: Heading) -> None:
        earlier = self._joiner.table
        if earlier and earlier.name == heading.label.name and heading.continued:
            return
        below = (self._statements[at] for at in range(self._next, len(self._statements)))
        self._joiner = replace(self._joiner, table=OpenTable(heading, below))

    def _header(self, statement: Statement, header: Header) -> Statement:
        """A word processor saves each of a header's titles on a line of its own."""
        for later in self._below(2):
            longer = glued(statement, later)
            phrase = parse_line(longer.line.text).phrase
            if not (isinstance(later.phrase, Header) and isinstance(phrase, Header)):
                break
            statement, header = replace(longer, phrase=phrase), phrase
            self._next += 1
        if self._joiner.table:
            self._joiner.table.set_header(statement.line.text, header)
        return statement

    def _row(self, first: Draft) -> Iterator[Statement]:
        joiner = self._joiner
        draft = first if joiner.is_complete(first) else self._finish(first)
        if draft is None:
            yield self._no_row(first.statement)
            return
        if joiner.table:
            joiner.table.take(draft.row)
        yield draft.statement
        # `import` tells of the page breaks inside the row; their comments have gone with the row.
        for skipped in self._below(draft.used):
            if isinstance(skipped.phrase, PageFurniture):
                yield replace(skipped, comments=Comments())
            elif skipped.is_bare_number:
                yield Statement(skipped.line, PageFurniture(), Comments())
        self._next += draft.used

    def _finish(self, first: Draft) -> Draft | None:
        """None if the line only happens to start with a number."""
        joiner = self._joiner
        if joiner.table is None and first.row.label is None:
            return None
        is_row = joiner.starts_row(first.statement, first.row)
        below = self._below(_MOST_LINES)
        if not (is_row or any(map(_ends_row, below))):
            return None
        draft = joiner.grow(first, below, cross_pages=is_row)
        if (is_row and not draft.statement.is_bare_number) or joiner.is_complete(draft):
            return draft
        return None

    def _no_row(self, statement: Statement) -> Statement:
        is_described = any(isinstance(each.phrase, Description) for each in self._below(1))
        if statement.is_bare_number and not (statement.line.is_heading or is_described):
            return replace(statement, phrase=PageFurniture())
        return statement.as_prose()


def _ends_row(statement: Statement) -> bool:
    phrase = statement.phrase
    return isinstance(phrase, Row | Prose) and ends_in_action(statement.line.text, phrase)
