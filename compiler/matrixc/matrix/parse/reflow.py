"""Joins the rows, headers and headings that a PDF or a word processor broke into lines.

A row without its final action takes in the lines below it until it has one. The difficulty is a
line that starts with a number, which may be the next row, the rest of a sentence or a page number;
the rolls that the table still lacks tell them apart.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, assert_never

from matrixc.core.dice import MAX_SIDES, Dice
from matrixc.core.text import DASHES
from matrixc.matrix.parse import typos
from matrixc.matrix.parse.cells import RowReader
from matrixc.matrix.parse.classify import Statement
from matrixc.matrix.parse.lines import (
    WIDE_GAP,
    Description,
    DiceWords,
    Header,
    Heading,
    PageMark,
    Phrase,
    Prose,
    Row,
    ends_in_action,
    is_roll_alone,
    parse_line,
    prose_of,
)
from matrixc.matrix.syntax import Comments

# A row looks no further ahead than this, so that the pass takes linear time.
MOST_LINES = 40
_HALF_RANGE = re.compile(rf"[0-9]+ ?[{DASHES}]")
_ENDS_MID_WORD = re.compile(r"\w-")
_LONGEST_ROW = 5_000
_LONGEST_ACTION = 4  # The most words that it takes to spell an action: `[ other turn ]`.
_INNER_GAP = re.compile(rf"(?<=\S){WIDE_GAP}")


def reflow(statements: list[Statement], sets: Collection[str]) -> Iterator[Statement]:
    """Yield the statements with each broken row, header and heading joined into one."""
    return _Joiner(statements, sets).run()


class _Draft(NamedTuple):
    """A row after it has taken in `used` more lines, of which `latest` is the last."""

    statement: Statement
    row: Row
    used: int = 0
    latest: str = ""


class _OpenTable:
    """What is known of the table under the latest heading: its columns and the rolls it has had."""

    def __init__(self, heading: Heading, below: Iterable[Statement]) -> None:
        self.name = heading.label.name
        self.columns = 1
        self._titles: list[str] = []
        self._dice = Dice()
        self._has_dice = False
        self._use_dice([heading.dice] if heading.dice else heading.dice_in_title)
        self._taken: set[int] = set()
        self._first_numbers: Counter[int | None] = Counter()
        bare = 0
        for statement in below:
            if isinstance(statement.phrase, Heading):
                break
            if isinstance(statement.phrase, Row):
                self._first_numbers[statement.phrase.rolls[0].low] += 1
                bare += is_roll_alone(statement.line.text, statement.phrase)
        self.has_one_cell_per_line = 2 * bare > self._first_numbers.total()

    def set_header(self, text: str, header: Header) -> None:
        self.columns, self._titles = len(header.columns), text.split()
        self._use_dice(header.dice)

    def _use_dice(self, named: Sequence[DiceWords]) -> None:
        if named and (dice := named[0].dice) and not self._has_dice:
            self._dice, self._has_dice = dice if dice.can_be_rolled else Dice(1, MAX_SIDES), True

    def is_header_again(self, text: str, *, in_part: bool = False) -> bool:
        """Return whether a line repeats the header or, with `in_part`, some of its titles."""
        words = text.split()
        return words == self._titles or (in_part and set(words) <= set(self._titles))

    def holds(self, row: Row) -> bool:
        """Return whether a row belongs to this table, and does not name another set."""
        return row.label is None or row.label.name == self.name

    def take(self, row: Row) -> None:
        """Record that a row's results are taken."""
        self._taken.update(self._results(row))

    def has_room_for(self, row: Row, after: Row | None = None) -> bool:
        """Return whether `row` can come next, counting the unfinished row `after` as taken."""
        taken = self._taken.union(self._results(after)) if after else self._taken
        free = set(row.rolls[0].results(self._dice)) - taken
        if not free or self._first_numbers[row.rolls[0].low] < 2:
            return bool(free)
        # Two lines begin with this number. The row is the one that comes in roll order.
        first = min(free)
        return all(result in taken for result in self._dice.ways if result < first)

    def _results(self, row: Row) -> Iterable[int]:
        rolls = row.rolls if self.holds(row) else ()
        return (result for roll in rolls for result in roll.results(self._dice))


class _Joiner:
    """Walks through the statements, joining to each the lines that continue it."""

    def __init__(self, statements: list[Statement], sets: Collection[str]) -> None:
        self._statements, self._sets = statements, sets
        self._next = 0
        self._table: _OpenTable | None = None

    def run(self) -> Iterator[Statement]:
        above: Phrase | None = None
        while self._next < len(self._statements):
            self._next += 1
            statement = self._rejoin_heading_or_range(self._statements[self._next - 1])
            page_marks: list[Statement] = []
            match statement.phrase:
                case Heading() as heading:
                    self._open_table(heading)
                case Header() as header:
                    if isinstance(above, Heading) or self._is_header(statement, header):
                        statement = self._header(statement, header)
                    else:
                        statement = statement.as_prose()
                case Row() as row:
                    statement, *page_marks = self._row(_Draft(statement, row), above)
                case Description() | PageMark() | Prose():
                    pass
                case _:
                    assert_never(statement.phrase)
            yield statement
            yield from page_marks
            above = statement.phrase

    def _rejoin_heading_or_range(self, statement: Statement) -> Statement:
        """Rejoin a heading that broke before its dice, or a range that broke after its dash."""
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
        """Return up to `count` of the statements that have not been used yet."""
        return self._statements[self._next : self._next + count]

    def _open_table(self, heading: Heading) -> None:
        earlier = self._table
        if earlier and earlier.name == heading.label.name and heading.continued:
            return
        below = (self._statements[at] for at in range(self._next, len(self._statements)))
        self._table = _OpenTable(heading, below)

    def _header(self, statement: Statement, header: Header) -> Statement:
        """Join a header's titles, which a word processor saves on a line each."""
        for later in self._below(2):
            more = later.phrase
            if not isinstance(more, Header) or more.has_hash or more.dice:
                break
            if later.line.text.lower().startswith("roll"):
                break
            columns, titles = header.columns + more.columns, header.titles + more.titles
            header = header._replace(columns=columns, titles=titles)
            statement = replace(_joined(statement, later), phrase=header)
            self._next += 1
        if self._table:
            self._table.set_header(statement.line.text, header)
        return statement

    def _row(self, first: _Draft, above: Phrase | None) -> Iterator[Statement]:
        """Yield the whole row, and then any page marks that stood among its lines."""
        draft = first if self._is_complete(first) else self._finish(first)
        if draft is None:
            yield self._page_number_or_prose(first.statement, above)
            return
        if self._table:
            self._table.take(draft.row)
        yield draft.statement
        # `matrixc import` reports page breaks, so they are kept. The row has their comments.
        used = self._below(draft.used)
        turns_page = any(each.tops_page or isinstance(each.phrase, Header) for each in used)
        for skipped in used:
            mark = PageMark() if skipped.is_bare_number else skipped.phrase
            if isinstance(mark, PageMark) and (
                mark is skipped.phrase or not _is_target(draft, skipped)
            ):
                is_in_text = skipped.line.text[0].isdigit() and not turns_page
                yield Statement(skipped.line, mark._replace(is_in_text=is_in_text), Comments())
        self._next += draft.used

    def _finish(self, first: _Draft) -> _Draft | None:
        """Join the rest of an unfinished row. Return None if the line is no row after all."""
        if self._table is None and first.row.label is None:
            return None
        below = self._below(MOST_LINES)
        if first.statement.is_bare_number and self._is_roll_repeated(first.row, below):
            return None
        is_row = self._starts_row(first.statement, first.row)
        if not (is_row or any(later.ends_row for later in below)):
            return None
        draft = self._grow(first, below, cross_pages=is_row)
        if (is_row and not draft.statement.is_bare_number) or self._is_complete(draft):
            return draft
        return None

    def _is_roll_repeated(self, number: Row, below: list[Statement]) -> bool:
        """Return whether a bare number is followed by a row with that roll, and so numbers a page.

        Page 3 may end just before row 3. But if each cell has a line of its own, `3 jabs` under a
        bare `3` is that row's text.
        """
        for at, later in enumerate(below):
            if isinstance(later.phrase, Header | PageMark):
                continue
            row = later.phrase
            if not isinstance(row, Row) or row.rolls[0].low != number.rolls[0].low:
                return False
            is_new_page = at > 0 or later.tops_page or later.is_bare_number
            return is_new_page or not (self._table and self._table.has_one_cell_per_line)
        return False

    def _page_number_or_prose(self, statement: Statement, above: Phrase | None) -> Statement:
        """Make a line prose, or a page number if it is a bare number that cannot be a name."""
        is_described = any(isinstance(each.phrase, Description) for each in self._below(1))
        is_name = statement.line.is_heading or (
            is_described and not isinstance(above, Prose | Description)
        )
        if statement.is_bare_number and not is_name:
            is_in_text = isinstance(above, Prose | Description) and any(
                each.line.text.lstrip("> ")[:1].islower() and not each.tops_page
                for each in self._below(1)
            )
            return replace(statement, phrase=PageMark(is_in_text=is_in_text))
        return statement.as_prose()

    def _grow(self, first: _Draft, below: Sequence[Statement], *, cross_pages: bool) -> _Draft:
        """Return the row with all the lines that belong to it, whether or not that completes it."""
        drafts = [first]
        whole = first.statement
        in_header = False
        for used, later in enumerate(below, start=1):
            row = drafts[-1].row
            if self._is_page_break(later, drafts[-1], in_header):
                if not cross_pages:
                    return first
                whole = replace(whole, comments=whole.comments.then(later.comments))
                in_header = isinstance(later.phrase, Header)
                continue
            in_header = False
            if isinstance(later.phrase, Row) and self._starts_row(later, later.phrase, after=row):
                return _reparsed(drafts[-1])
            if not self._continues(later, drafts[-1]):
                break
            whole = _joined(whole, later)
            drafts.append(_Draft(whole, row, used, later.line.text))
            # Parsing it all again for each line would cost the square of its length.
            if _may_be_complete(whole.line.text):
                drafts[-1] = _reparsed(drafts[-1])
                if self._is_complete(drafts[-1]):
                    return _reparsed(self._up_to_typo(drafts))
        return _reparsed(self._without_next_character(drafts))

    def _is_page_break(self, later: Statement, draft: _Draft, in_header: bool) -> bool:
        """Return whether `later` is a page number, a banner or a repeated header."""
        match later.phrase:
            case Row() as row if later.is_bare_number:
                after_to = draft.statement.line.text.lower().endswith(" to")
                is_target = after_to and later.line.text in self._sets
                return not is_target and not self._starts_row(later, row, after=draft.row)
            case Header() as header:
                return self._is_header(later, header, in_part=in_header)
            case PageMark():
                return True
            case Row() | Heading() | Description() | Prose():
                return False
            case _:
                assert_never(later.phrase)

    def _continues(self, later: Statement, draft: _Draft) -> bool:
        """Return whether `later` can be more of the row's text."""
        if not isinstance(later.phrase, Prose | Header | Row) or later.line.is_heading:
            return False
        statement, row, *_ = draft
        text = later.line.text
        if len(statement.line.text) + len(text) > _LONGEST_ROW:
            return False
        has_cells = any(gap in text for gap in ("\t", "|", WIDE_GAP))
        if has_open_column(statement, row) and (has_cells or self._columns(row) > 1):
            return False  # Each column wraps on its own, and joining would mix them up.
        # Two lines that each have their own cells are two rows, one of them without a roll.
        return not (_is_set_apart(statement, row) and has_cells and not text[0].islower())

    def _up_to_typo(self, drafts: list[_Draft]) -> _Draft:
        """Return the first draft that ends in a mistyped action, or else the last draft."""
        actions = drafts[-1].row.cells.actions
        for draft in drafts[:-1]:
            typo = self._final_typo(draft)
            # Half of an action that the next line finishes is not a typo.
            if typo and not any(at.start < typo.end and typo.start < at.end for at in actions):
                return draft
        return drafts[-1]

    def _without_next_character(self, drafts: list[_Draft]) -> _Draft:
        """Choose where a row with no action ends, leaving the next character's name alone."""
        for draft in reversed(drafts):
            if self._final_typo(draft):
                return draft
        kept = drafts[0]
        for draft in drafts[1:]:
            is_its_text = kept.statement.is_bare_number and not draft.latest.isupper()
            if not (is_its_text or draft.latest[0].islower()):
                break
            kept = draft
        return kept

    def _final_typo(self, draft: _Draft) -> typos.NearMiss | None:
        text = draft.statement.line.text
        return typos.clear_typo(text, len(text), self._sets)

    def _is_complete(self, draft: _Draft) -> bool:
        reader = RowReader(draft.statement.line, draft.row, self._sets)
        return reader.is_complete(self._columns(draft.row))

    def _starts_row(self, statement: Statement, row: Row, after: Row | None = None) -> bool:
        """Return whether a line that starts with a number is a row, and not more of a sentence."""
        if row.label or _is_set_apart(statement, row):
            return True
        return self._table is not None and self._table.has_room_for(row, after)

    def _is_header(self, statement: Statement, header: Header, *, in_part: bool = False) -> bool:
        """Return whether a line of titles is a header. With `in_part`, the line above began one."""
        if header.is_unmistakable:
            return True
        text = statement.line.text
        return self._table is not None and self._table.is_header_again(text, in_part=in_part)

    def _columns(self, row: Row) -> int:
        return self._table.columns if self._table and self._table.holds(row) else 1


def _is_target(draft: _Draft, number: Statement) -> bool:
    """Return whether a bare number became the name of a set in the row's `Go to`."""
    return any(words.target == number.line.text for words in draft.row.cells.actions)


def _joined(first: Statement, later: Statement) -> Statement:
    """Return two statements as one, which keeps the phrase of the first."""
    if is_roll_alone(first.line.text, first.phrase):
        glue = "\t"  # The roll stood alone, so what follows cannot be more of it.
    else:
        glue = "" if _ENDS_MID_WORD.fullmatch(first.line.text[-2:]) else " "
    line = first.line.join([later.line], glue)
    return replace(first, line=line, comments=first.comments.then(later.comments))


def _may_be_complete(text: str) -> bool:
    """Return whether the last few words spell an action, which is quick to find out."""
    tail = " ".join(text.rsplit(maxsplit=_LONGEST_ACTION)[-_LONGEST_ACTION:])
    return ends_in_action(tail, prose_of(tail))


def _reparsed(draft: _Draft) -> _Draft:
    """Parse a draft's joined text again, to find the actions in it."""
    row = parse_line(draft.statement.line.text).phrase
    if not isinstance(row, Row):
        return draft
    return draft._replace(statement=replace(draft.statement, phrase=row), row=row)


def _is_set_apart(statement: Statement, row: Row) -> bool:
    """Return whether a tab, a pipe or a wide gap follows the roll."""
    return statement.line.text.startswith(("\t", "|", "  ", " \t", " |"), row.text_start)


def has_open_column(statement: Statement, row: Row) -> bool:
    """Return whether a wide gap cuts off some of a row's text before its action has come."""
    ends = {words.end for words in row.cells.actions}
    gaps = _INNER_GAP.finditer(statement.line.text, row.text_start + 1)
    return any(gap.start() not in ends for gap in gaps)
