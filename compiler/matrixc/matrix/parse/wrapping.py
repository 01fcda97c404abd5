"""Putting back together the rows and headers that a PDF or word processor broke into lines."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from matrixc.core.text import DASHES
from matrixc.matrix.parse.classify import Statement
from matrixc.matrix.parse.joining import Draft, Joiner, glued
from matrixc.matrix.parse.lines import (
    Description,
    Header,
    Heading,
    PageFurniture,
    Phrase,
    Prose,
    Row,
    ends_in_action,
    parse_line,
)
from matrixc.matrix.parse.open_table import OpenTable
from matrixc.matrix.syntax import Comments

# A line that only starts with a number looks this far ahead, so the whole stays linear.
_MOST_LINES = 40
_HALF_RANGE = re.compile(rf"[0-9]+ ?[{DASHES}]")


def unwrap(statements: list[Statement], sets: Collection[str]) -> Iterator[Statement]:
    """The same statements, with each row and header as one."""
    return _Unwrapper(statements, sets).run()


class _Unwrapper:
    def __init__(self, statements: list[Statement], sets: Collection[str]) -> None:
        self._statements = statements
        self._next = 0
        self._joiner = Joiner(None, sets)

    def run(self) -> Iterator[Statement]:
        above: Phrase | None = None
        while self._next < len(self._statements):
            self._next += 1
            statement = self._mended(self._statements[self._next - 1])
            whole = list(self._whole(statement, above))
            yield from whole
            above = whole[0].phrase

    def _whole(self, statement: Statement, above: Phrase | None) -> Iterator[Statement]:
        match statement.phrase:
            case Heading() as heading:
                self._open_table(heading)
                yield statement
            case Header() as header:
                is_header = isinstance(above, Heading) or self._joiner.is_header(statement, header)
                yield self._header(statement, header) if is_header else statement.as_prose()
            case Row() as row:
                yield from self._row(Draft(statement, row), above)
            case _:
                yield statement

    def _mended(self, statement: Statement) -> Statement:
        """A heading that broke before its dice, or a range that broke after its dash."""
        phrase = statement.phrase
        is_half_range = isinstance(phrase, Row) and _HALF_RANGE.fullmatch(statement.line.text)
        if not (is_half_range or (isinstance(phrase, Heading) and phrase.dice is None)):
            return statement
        longer = statement
        for used, later in enumerate(self._below(1 if is_half_range else 3), start=1):
            if not isinstance(later.phrase, Row if is_half_range else Prose):
                break
            line = longer.line.join([later.line], " ")
            parsed = parse_line(line.text).phrase or phrase
            longer = replace(
                longer, line=line, phrase=parsed, comments=longer.comments.then(later.comments)
            )
            if is_half_range or (
                isinstance(parsed, Heading) and parsed.dice and line.text.endswith(")")
            ):
                self._next += used
                return longer
        return statement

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

    def _row(self, first: Draft, above: Phrase | None) -> Iterator[Statement]:
        joiner = self._joiner
        draft = first if joiner.is_complete(first) else self._finish(first)
        if draft is None:
            yield self._no_row(first.statement, above)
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
        below = self._below(_MOST_LINES)
        if first.statement.is_bare_number and self._is_given_again(first.row, below):
            return None
        is_row = joiner.starts_row(first.statement, first.row)
        if not (is_row or any(map(_ends_row, below))):
            return None
        draft = joiner.grow(first, below, cross_pages=is_row)
        if (is_row and not draft.statement.is_bare_number) or joiner.is_complete(draft):
            return draft
        return None

    def _is_given_again(self, number: Row, below: list[Statement]) -> bool:
        """Page 3 may end just before row 3. With one cell a line, though, `3 jabs` is its text."""
        for at, later in enumerate(below):
            if isinstance(later.phrase, Header | PageFurniture):
                continue
            if (
                not isinstance(later.phrase, Row)
                or later.phrase.rolls[0].low != number.rolls[0].low
            ):
                return False
            table = self._joiner.table
            is_new_page = at > 0 or later.tops_page or later.is_bare_number
            return is_new_page or not (table and table.has_a_cell_a_line)
        return False

    def _no_row(self, statement: Statement, above: Phrase | None) -> Statement:
        """A bare number is a page number, unless it stands where only a name can."""
        is_described = any(isinstance(each.phrase, Description) for each in self._below(1))
        is_name = statement.line.is_heading or (
            is_described and not isinstance(above, Prose | Description)
        )
        if statement.is_bare_number and not is_name:
            return replace(statement, phrase=PageFurniture())
        return statement.as_prose()


def _ends_row(statement: Statement) -> bool:
    phrase = statement.phrase
    return isinstance(phrase, Row | Prose) and ends_in_action(statement.line.text, phrase)
