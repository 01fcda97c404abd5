"""Putting back together the rows and headers that a PDF or word processor broke into lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace

from matrixc.core.dice import MAX_COUNT, MAX_SIDES, Dice
from matrixc.core.source import Line
from matrixc.matrix.parse.cells import RowReader
from matrixc.matrix.parse.grammar import parse_line
from matrixc.matrix.parse.near_miss import NearMiss, is_plain_slip, near_miss
from matrixc.matrix.parse.phrases import Description, Header, Heading, PageFurniture, Prose, Row
from matrixc.matrix.parse.scrambled import WIDE_GAP, has_open_column
from matrixc.matrix.parse.statements import Statement
from matrixc.matrix.syntax import Comments

# Each line added means parsing the row again, so this bound keeps the whole linear.
_MOST_LINES = 40
_ENDS_MID_WORD = re.compile(r"\w-$")


@dataclass(slots=True)
class _Table:
    """What has been seen of the table under the latest heading."""

    name: str
    dice: Dice
    columns: int = 1
    taken: set[int] = field(default_factory=set)
    openings: Counter[int | None] = field(default_factory=Counter)
    """How many of its lines begin with each number."""


def unwrap(statements: list[Statement], sets: Container[str]) -> Iterator[Statement]:
    """The same statements, with each row and header as one."""
    return _Unwrapper(statements, sets).run()


class _Unwrapper:
    def __init__(self, statements: list[Statement], sets: Container[str]) -> None:
        self._statements = statements
        self._sets = sets
        self._at = 0
        self._table: _Table | None = None

    def run(self) -> Iterator[Statement]:
        previous: Statement | None = None
        while self._at < len(self._statements):
            statement = self._statements[self._at]
            self._at += 1
            match statement.phrase:
                case Heading() as heading:
                    self._open_table(heading)
                case Header() as header:
                    after_heading = previous is not None and isinstance(previous.phrase, Heading)
                    is_header = after_heading or _is_plainly_header(header)
                    statement = self._header(statement) if is_header else statement.as_prose()
                case Row() as row:
                    yield from self._row(statement, row)
                    previous = statement
                    continue
            previous = statement
            yield statement

    def _open_table(self, heading: Heading) -> None:
        if heading.continued and self._table and self._table.name == heading.label.name:
            return
        dice = heading.dice or Dice()
        is_playable = 0 < dice.count <= MAX_COUNT and 0 < dice.sides <= MAX_SIDES
        table = _Table(heading.label.name, dice if is_playable else Dice(1, MAX_SIDES))
        if self._table and self._table.name == table.name:
            table.columns = self._table.columns
        for at in range(self._at, len(self._statements)):
            phrase = self._statements[at].phrase
            if isinstance(phrase, Heading):
                break
            if isinstance(phrase, Row):
                table.openings[phrase.rolls[0].low] += 1
        self._table = table

    def _header(self, first: Statement) -> Statement:
        """A word processor saves each of a header's titles on a line of its own."""
        whole = first
        for later in self._statements[self._at : self._at + 2]:
            if not isinstance(later.phrase, Header) or not (joined := _joined(whole, later)):
                break
            whole = joined
            self._at += 1
        assert isinstance(whole.phrase, Header)
        if self._table:
            self._table.columns = len(whole.phrase.columns)
        return whole

    def _row(self, first: Statement, row: Row) -> Iterator[Statement]:
        """The row that `first` begins, or `first` as what else it is."""
        if self._is_complete(first):
            self._take(row)
            yield first
            return
        is_bare = first.line.text.isdigit()
        is_sure = self._starts_row(first, row)
        if self._table is None and row.label is None:
            yield self._no_row(first, is_bare)
            return
        self._take(row)
        pieces = self._pieces(first, is_sure)
        if (is_sure and not (is_bare and len(pieces) == 1)) or self._is_complete(pieces[-1][1]):
            end, whole = pieces[-1]
            skipped = self._statements[self._at : end]
            self._at = end
            yield whole
            # What the row skipped is still reported, and its comments went with the row.
            yield from (_as_furniture(each) for each in skipped if _is_page_number(each))
        else:
            if is_sure and self._table:
                self._table.taken.difference_update(row.rolls[0].results(self._table.dice))
            yield self._no_row(first, is_bare)

    def _no_row(self, statement: Statement, is_bare: bool) -> Statement:
        following = self._statements[self._at : self._at + 1]
        is_name = statement.line.is_heading or any(
            isinstance(each.phrase, Description) for each in following
        )
        if is_bare and not is_name:
            return replace(statement, phrase=PageFurniture())
        return statement.as_prose()

    def _pieces(self, first: Statement, is_sure: bool) -> list[tuple[int, Statement]]:
        """The row as it grows by each line that is part of it, with where the next line is."""
        pieces = [(self._at, first)]
        whole = first
        for at in range(self._at, min(self._at + _MOST_LINES, len(self._statements))):
            later = self._statements[at]
            if self._interrupts(later, whole):
                if not is_sure:
                    return pieces[:1]
                whole = replace(whole, comments=whole.comments.then(later.comments))
                continue
            if not self._carries_on(later, whole) or not (joined := _joined(whole, later)):
                ends_at_row = isinstance(later.phrase, Row)
                return self._up_to_slip(pieces if ends_at_row else self._without_name(pieces))
            whole = joined
            pieces.append((at + 1, whole))
            if self._is_complete(whole):
                return self._up_to_slip(pieces)
        return self._up_to_slip(self._without_name(pieces))

    def _interrupts(self, later: Statement, whole: Statement) -> bool:
        """Whether `later` is what a page break leaves in the middle of a row."""
        phrase = later.phrase
        if isinstance(phrase, Row) and later.line.text.isdigit():
            is_target = whole.line.text.lower().endswith(" to") and later.line.text in self._sets
            return not is_target and not self._starts_row(later, phrase)
        return isinstance(phrase, PageFurniture) or (
            isinstance(phrase, Header) and _is_plainly_header(phrase)
        )

    def _carries_on(self, later: Statement, whole: Statement) -> bool:
        phrase = later.phrase
        if isinstance(phrase, Row):
            return not self._starts_row(later, phrase)
        if not isinstance(phrase, Prose | Header) or later.line.is_heading:
            return False
        row = whole.phrase
        assert isinstance(row, Row)
        table = self._table_of(row)
        has_cells = any(gap in later.line.text for gap in ("\t", "|", WIDE_GAP))
        if has_open_column(whole, row) and (has_cells or (table and table.columns > 1)):
            return False  # Each column wraps on its own, and joining would mix them up.
        # Two lines that each have their own cells are two rows, one of them without a roll.
        return not (_is_set_apart(whole, row) and has_cells and not later.line.text[0].islower())

    def _starts_row(self, statement: Statement, row: Row) -> bool:
        """Whether a line that starts with a number cannot be the rest of a sentence."""
        if row.label or _is_set_apart(statement, row):
            return True
        table = self._table
        if table is None:
            return False
        free = set(row.rolls[0].results(table.dice)) - table.taken
        if not free or table.openings[row.rolls[0].low] < 2:
            return bool(free)
        # Two lines begin with this number: the row is the one that comes in its turn.
        return all(result in table.taken for result in table.dice.ways if result < min(free))

    def _up_to_slip(self, pieces: list[tuple[int, Statement]]) -> list[tuple[int, Statement]]:
        """A mistyped action ends its row, whatever the lines after it could be made to say."""
        whole = pieces[-1][1]
        if not self._is_complete(whole):
            return pieces
        assert isinstance(whole.phrase, Row)
        deeds = whole.phrase.cells.deeds
        for count, (_, piece) in enumerate(pieces[:-1], start=1):
            slip = self._slip_ending(piece.line)
            # Half of an action that the next line finishes is no slip.
            if slip and not any(deed.start < slip.end and slip.start < deed.end for deed in deeds):
                return pieces[:count]
        return pieces

    def _without_name(self, pieces: list[tuple[int, Statement]]) -> list[tuple[int, Statement]]:
        """An unfinished last row must not take in the next character's name and description."""
        for count in range(len(pieces), 1, -1):
            if self._slip_ending(pieces[count - 1][1].line):
                return pieces[:count]
        count = 2 if pieces[0][1].line.text.isdigit() and self._is_last_text(pieces) else 1
        while count < len(pieces) and self._statements[pieces[count][0] - 1].line.text[0].islower():
            count += 1
        return pieces[:count]

    def _is_last_text(self, pieces: list[tuple[int, Statement]]) -> bool:
        return len(pieces) > 1 and not self._statements[pieces[1][0] - 1].line.text.isupper()

    def _slip_ending(self, line: Line) -> NearMiss | None:
        miss = near_miss(line.text, len(line.text), self._sets)
        return miss if miss and is_plain_slip(line.text, miss) else None

    def _is_complete(self, statement: Statement) -> bool:
        row = statement.phrase
        assert isinstance(row, Row)
        table = self._table_of(row)
        reader = RowReader(statement.line, row, self._sets)
        return reader.is_complete(table.columns if table else 1)

    def _take(self, row: Row) -> None:
        if table := self._table_of(row):
            for roll in row.rolls:
                table.taken.update(roll.results(table.dice))

    def _table_of(self, row: Row) -> _Table | None:
        table = self._table
        return table if table and (row.label is None or row.label.name == table.name) else None


def _is_plainly_header(header: Header) -> bool:
    """A lone `Go to` is more likely half of an action."""
    return header.has_hash or header.titles > 1


def _is_set_apart(statement: Statement, row: Row) -> bool:
    """Whether a tab, a pipe or a wide gap follows the roll."""
    return statement.line.text[row.text_start :].startswith(("\t", "|", "  ", " \t", " |"))


def _is_page_number(statement: Statement) -> bool:
    return isinstance(statement.phrase, PageFurniture) or statement.line.text.isdigit()


def _as_furniture(statement: Statement) -> Statement:
    phrase = statement.phrase if isinstance(statement.phrase, PageFurniture) else PageFurniture()
    return Statement(statement.line, phrase, Comments())


def _joined(first: Statement, later: Statement) -> Statement | None:
    """Two lines as one, if that is still a phrase of the first one's kind."""
    phrase = first.phrase
    if isinstance(phrase, Row) and phrase.text_start == len(first.line.text):
        glue = "\t"  # The roll stood alone, so what follows cannot be more of it.
    else:
        glue = "" if _ENDS_MID_WORD.search(first.line.text[-2:]) else " "
    line = first.line.join([later.line], glue)
    parsed = parse_line(line.text).phrase
    if parsed is None or type(parsed) is not type(phrase):
        return None
    return replace(first, line=line, phrase=parsed, comments=first.comments.then(later.comments))
