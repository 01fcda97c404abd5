"""Joins the rows, headers and headings that a PDF or a word processor broke into lines.

A row without its final action takes in the lines below it until it has one. The difficulty is a
line that starts with a number, which may be the next row, the rest of a sentence or a page number;
the rolls that the table still lacks tell them apart.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from matrixc.core.dice import MAX_SIDES, Dice
from matrixc.core.text import DASHES
from matrixc.matrix.parse.errors.messages import MOST_LINES
from matrixc.matrix.parse.errors.typos import NearMiss, clear_typo
from matrixc.matrix.parse.lines.grammar import ends_in_action, parse_line
from matrixc.matrix.parse.lines.phrases import (
    WIDE_GAP,
    DiceWords,
    Header,
    Heading,
    PageMark,
    Row,
)
from matrixc.matrix.parse.lines.statements import Statement, set_names

_HALF_RANGE = re.compile(rf"[0-9]+ ?[{DASHES}]")
_ENDS_MID_WORD = re.compile(r"\w-")
_INNER_GAP = re.compile(rf"(?<=\S){WIDE_GAP}")
_LONGEST_ROW = 5_000
_LONGEST_ACTION = 4  # The most words that it takes to spell an action: `[ other turn ]`.


def reflow(statements: list[Statement]) -> Iterator[Statement]:
    """Yield the statements with each broken row, header and heading joined into one."""
    return _Joiner(statements).run()


def has_open_column(text: str, row: Row) -> bool:
    """Return whether a wide gap cuts off some of a row's text before its action has come."""
    ends = {words.end for words in row.rest.actions}
    return any(gap.start() not in ends for gap in _INNER_GAP.finditer(text, row.text_start + 1))


class _Draft(NamedTuple):
    """A row after it has taken in `used` more lines, of which `latest` is the last."""

    statement: Statement
    row: Row
    used: int = 0
    latest: str = ""


class _Table:
    """What is known of the table under the latest heading: its columns and the rolls it has had."""

    def __init__(self, heading: Heading, below: Iterable[Statement]) -> None:
        lines = list(takewhile(lambda each: not each.heading, below))
        self.name, self.columns = heading.label.name, 1
        self.titles: list[str] = []
        self._dice = _rollable(heading.named_dice)
        self._taken: set[int] = set()
        self._first_numbers = Counter(each.row.rolls[0].low for each in lines if each.row)
        bare = sum(each.is_roll_alone for each in lines)
        self.has_one_cell_per_line = 2 * bare > self._first_numbers.total()

    def set_header(self, text: str, header: Header) -> None:
        self.columns, self.titles = len(header.columns), text.split()
        self._dice = self._dice or _rollable(header.dice)

    def holds(self, row: Row) -> bool:
        """Return whether a row belongs to this table, and does not name another set."""
        return row.label is None or row.label.name == self.name

    def take(self, row: Row) -> None:
        self._taken.update(self._results(row))

    def has_room_for(self, row: Row, after: Row | None) -> bool:
        """Return whether `row` can come next, counting the unfinished row `after` as taken."""
        dice = self._dice or Dice()
        taken = self._taken.union(self._results(after)) if after else self._taken
        free = set(row.rolls[0].results(dice)) - taken
        if not free or self._first_numbers[row.rolls[0].low] < 2:
            return bool(free)
        # Two lines begin with this number. The row is the one that comes in roll order.
        return min(free) == min(dice.ways.keys() - taken)

    def _results(self, row: Row) -> Iterable[int]:
        dice, rolls = self._dice or Dice(), row.rolls if self.holds(row) else ()
        return (result for roll in rolls for result in roll.results(dice))


def _rollable(named: Sequence[DiceWords]) -> Dice | None:
    dice = named[0].dice if named else None
    return dice if dice is None or dice.can_be_rolled else Dice(1, MAX_SIDES)


class _Joiner:
    """Walks through the statements, joining to each the lines that continue it."""

    def __init__(self, statements: list[Statement]) -> None:
        self._rest, self._sets = deque(statements), set_names(statements)
        self._table: _Table | None = None

    def run(self) -> Iterator[Statement]:
        above = None
        while self._rest:
            statement = self._rejoin_heading_or_range(self._rest.popleft())
            page_marks: list[Statement] = []
            if heading := statement.heading:
                if not (
                    self._table and self._table.name == heading.label.name and heading.continued
                ):
                    self._table = _Table(heading, self._rest)
            elif header := statement.header:
                is_header = (above and above.heading) or self._is_header(statement.text, header)
                statement = self._header(statement, header) if is_header else statement.as_prose()
            elif row := statement.row:
                statement, *page_marks = self._row(_Draft(statement, row), above)
            yield statement
            yield from page_marks
            above = statement

    def _below(self, count: int) -> list[Statement]:
        return list(islice(self._rest, count))

    def _take(self, count: int) -> list[Statement]:
        return [self._rest.popleft() for _ in range(count)]

    def _rejoin_heading_or_range(self, first: Statement) -> Statement:
        """Rejoin a range that broke after its dash, or a heading that broke before its dice."""
        if first.row and _HALF_RANGE.fullmatch(first.text) and self._rest and self._rest[0].row:
            return _parsed_with(first, self._rest.popleft())
        if first.heading and not first.heading.dice:
            longer = first
            for used, later in enumerate(takewhile(lambda each: each.prose, self._below(3)), 1):
                longer = _parsed_with(longer, later)
                if longer.heading and longer.heading.dice and longer.text.endswith(")"):
                    self._take(used)
                    return longer
        return first

    def _header(self, statement: Statement, header: Header) -> Statement:
        """Join a header's titles, which a word processor saves on a line each."""
        for later in self._below(2):
            more = later.header
            if not more or more.has_hash or more.dice or later.text.lower().startswith("roll"):
                break
            columns, titles = header.columns + more.columns, header.titles + more.titles
            header = header._replace(columns=columns, titles=titles)
            statement = replace(_joined(statement, self._rest.popleft()), phrase=header)
        if self._table:
            self._table.set_header(statement.text, header)
        return statement

    def _row(self, first: _Draft, above: Statement | None) -> Iterator[Statement]:
        """Yield the whole row, and then any page marks that stood among its lines."""
        draft = first if self._is_complete(first) else self._finish(first)
        if draft is None:
            yield self._page_number_or_prose(first.statement, above)
            return
        if self._table:
            self._table.take(draft.row)
        yield draft.statement
        # `matrixc import` reports page breaks, so they are kept. The row has their comments.
        used = self._take(draft.used)
        turns_page = any(each.tops_page or each.header for each in used)
        for each in used:
            is_target = any(words.target == each.text for words in draft.row.rest.actions)
            mark = PageMark() if each.text.isdigit() and not is_target else each.phrase
            if isinstance(mark, PageMark):
                is_in_text = each.text[0].isdigit() and not turns_page
                yield Statement(each.line, mark._replace(is_in_text=is_in_text))

    def _finish(self, first: _Draft) -> _Draft | None:
        """Join the rest of an unfinished row. Return None if the line is no row after all."""
        text, below = first.statement.text, self._below(MOST_LINES)
        if not (self._table or first.row.label):
            return None
        if text.isdigit() and self._is_roll_repeated(first.row, below):
            return None
        is_row = self._starts_row(text, first.row)
        if not (is_row or any(later.ends_row for later in below)):
            return None
        draft = self._grow(first, below, cross_pages=is_row)
        has_text = is_row and not draft.statement.text.isdigit()
        return draft if has_text or self._is_complete(draft) else None

    def _is_roll_repeated(self, number: Row, below: list[Statement]) -> bool:
        """Return whether a bare number is followed by a row with that roll, and so numbers a page.

        Page 3 may end just before row 3. But if each cell has a line of its own, `3 jabs` under a
        bare `3` is that row's text.
        """
        later = next((x for x in below if not isinstance(x.phrase, Header | PageMark)), None)
        if not (later and later.row and later.row.rolls[0].low == number.rolls[0].low):
            return False
        is_new_page = later is not below[0] or later.tops_page or later.text.isdigit()
        return is_new_page or not (self._table and self._table.has_one_cell_per_line)

    def _page_number_or_prose(self, statement: Statement, above: Statement | None) -> Statement:
        """Make a line prose, or a page number if it is a bare number that cannot be a name."""
        below, follows_text = self._below(1), bool(above and above.is_free_text)
        is_described = not follows_text and any(each.is_description for each in below)
        if not statement.text.isdigit() or statement.line.is_heading or is_described:
            return statement.as_prose()
        goes_on = any(x.text.lstrip("> ")[:1].islower() and not x.tops_page for x in below)
        return replace(statement, phrase=PageMark(is_in_text=follows_text and goes_on))

    def _grow(self, first: _Draft, below: Sequence[Statement], *, cross_pages: bool) -> _Draft:
        """Return the row with all the lines that belong to it, whether or not that completes it."""
        drafts, whole, in_header = [first], first.statement, False
        for used, later in enumerate(below, start=1):
            row = drafts[-1].row
            if self._is_page_break(later, drafts[-1], in_header):
                if not cross_pages:
                    return first
                whole = replace(whole, comments=whole.comments.then(later.comments))
                in_header = bool(later.header)
                continue
            if later.row and self._starts_row(later.text, later.row, after=row):
                return _parsed(drafts[-1])
            if not self._continues(later, drafts[-1]):
                break
            whole, in_header = _joined(whole, later), False
            drafts.append(_Draft(whole, row, used, later.text))
            # Parsing all of it for each line would cost the square of its length.
            tail = whole.text.rsplit(maxsplit=_LONGEST_ACTION)[-_LONGEST_ACTION:]
            is_maneuver = ends_in_action(later.text) and not later.ends_row
            if ends_in_action(" ".join(tail)) and not is_maneuver:
                drafts[-1] = _parsed(drafts[-1])
                if self._is_complete(drafts[-1]):
                    return _parsed(self._up_to_typo(drafts))
        return _parsed(self._without_next_character(drafts))

    def _is_page_break(self, later: Statement, draft: _Draft, in_header: bool) -> bool:
        """Return whether `later` is a page number, a banner or a repeated header."""
        if later.row and later.text.isdigit():
            is_target = draft.statement.text.lower().endswith(" to") and later.text in self._sets
            return not is_target and not self._starts_row(later.text, later.row, after=draft.row)
        if later.header:
            return self._is_header(later.text, later.header, in_part=in_header)
        return isinstance(later.phrase, PageMark)

    def _continues(self, later: Statement, draft: _Draft) -> bool:
        """Return whether `later` can be more of the row's text."""
        text, more = draft.statement.text, later.text
        if later.heading or later.is_description or later.line.is_heading:
            return False
        if len(text) + len(more) > _LONGEST_ROW:
            return False
        has_cells = any(gap in more for gap in ("\t", "|", WIDE_GAP))
        if has_open_column(text, draft.row) and (has_cells or self._columns(draft.row) > 1):
            return False  # Each column wraps on its own, and joining would mix them up.
        # Two lines that each have their own cells are two rows, one of them without a roll.
        return not (_is_set_apart(text, draft.row) and has_cells and not more[0].islower())

    def _up_to_typo(self, drafts: list[_Draft]) -> _Draft:
        """Return the first draft that ends in a mistyped action, or else the last draft."""
        actions = drafts[-1].row.rest.actions
        for draft in drafts[:-1]:
            typo = self._final_typo(draft)
            # Half of an action that the next line finishes is not a typo.
            if typo and not any(at.start < typo.end and typo.start < at.end for at in actions):
                return draft
        return drafts[-1]

    def _without_next_character(self, drafts: list[_Draft]) -> _Draft:
        """Choose where a row with no action ends, leaving the next character's name alone."""
        if mistyped := next(filter(self._final_typo, reversed(drafts)), None):
            return mistyped
        kept = drafts[0]
        for draft in drafts[1:]:
            is_its_text = kept.statement.text.isdigit() and not draft.latest.isupper()
            if not (is_its_text or draft.latest[0].islower()):
                break
            kept = draft
        return kept

    def _final_typo(self, draft: _Draft) -> NearMiss | None:
        return clear_typo(draft.statement.text, len(draft.statement.text), self._sets)

    def _is_complete(self, draft: _Draft) -> bool:
        """Return whether a row has all its actions, so that the next line cannot continue it."""
        text, row = draft.statement.text, draft.row
        if not row.rest.ends_in_action(text):
            return False
        *earlier, last = row.rest.actions
        if not (last.target.upper() in self._sets or last.is_likely(text, self._sets)):
            return False
        if self._columns(row) < 2 or any(words.is_likely(text, self._sets) for words in earlier):
            return True
        cuts = (at.start for at in row.rest.breaks if at.start < last.start)
        return any(text[row.text_start : cut].strip(" \t|") for cut in cuts)

    def _starts_row(self, text: str, row: Row, after: Row | None = None) -> bool:
        """Return whether a line that starts with a number is a row, and not more of a sentence."""
        if row.label or _is_set_apart(text, row):
            return True
        return self._table is not None and self._table.has_room_for(row, after)

    def _is_header(self, text: str, header: Header, *, in_part: bool = False) -> bool:
        """Return whether titles are a header, and not words of a wrapped row such as `next move`.

        With `in_part`, the line above began a header, and this one need only have some titles.
        """
        if header.has_hash or header.tops_table or (header.titles > 1 and header.columns):
            return True
        words, titles = text.split(), self._table.titles if self._table else []
        return words == titles or (in_part and set(words) <= set(titles))

    def _columns(self, row: Row) -> int:
        return self._table.columns if self._table and self._table.holds(row) else 1


def _joined(first: Statement, later: Statement, glue: str | None = None) -> Statement:
    """Return two statements as one, which keeps the phrase of the first."""
    if glue is None:
        # What follows a roll that stood alone cannot be more of it.
        glue = "\t" if first.is_roll_alone else "" if _ENDS_MID_WORD.match(first.text[-2:]) else " "
    line = first.line.join([later.line], glue)
    return replace(first, line=line, comments=first.comments.then(later.comments))


def _parsed_with(first: Statement, later: Statement) -> Statement:
    whole = _joined(first, later, " ")
    return replace(whole, phrase=parse_line(whole.text).phrase or whole.phrase)


def _parsed(draft: _Draft) -> _Draft:
    """Parse a draft's joined text, to find the actions in it."""
    row = parse_line(draft.statement.text).phrase
    if not isinstance(row, Row):
        return draft
    return draft._replace(statement=replace(draft.statement, phrase=row), row=row)


def _is_set_apart(text: str, row: Row) -> bool:
    """Return whether a tab, a pipe or a wide gap follows the roll."""
    return text.startswith(("\t", "|", "  ", " \t", " |"), row.text_start)
