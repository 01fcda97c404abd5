"""Which of the lines below an unfinished row are the rest of it."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from matrixc.matrix.parse.cells import RowReader
from matrixc.matrix.parse.classify import Statement
from matrixc.matrix.parse.lines import (
    Header,
    PageFurniture,
    Prose,
    Row,
    ends_in_action,
    parse_line,
    prose_of,
)
from matrixc.matrix.parse.near_miss import NearMiss, is_plain_slip, near_miss
from matrixc.matrix.parse.open_table import OpenTable
from matrixc.matrix.parse.scrambled import WIDE_GAP, has_open_column

_ENDS_MID_WORD = re.compile(r"\w-")
_LONGEST_ROW = 5_000
_LONGEST_ACTION = 4  # In words, of those that need no more to be one: `[ other turn ]`.


class Draft(NamedTuple):
    """A row as it stands after taking in `used` more lines, the last of them `latest`."""

    statement: Statement
    row: Row
    used: int = 0
    latest: str = ""


def glued(first: Statement, later: Statement) -> Statement:
    """Two lines as one, still with the phrase of the first."""
    phrase = first.phrase
    if isinstance(phrase, Row) and phrase.text_start == len(first.line.text):
        glue = "\t"  # The roll stood alone, so what follows cannot be more of it.
    else:
        glue = "" if _ENDS_MID_WORD.fullmatch(first.line.text[-2:]) else " "
    line = first.line.join([later.line], glue)
    return replace(first, line=line, comments=first.comments.then(later.comments))


@dataclass(frozen=True, slots=True)
class Joiner:
    table: OpenTable | None
    sets: Collection[str]

    def is_complete(self, draft: Draft) -> bool:
        reader = RowReader(draft.statement.line, draft.row, self.sets)
        return reader.is_complete(self._columns(draft.row))

    def starts_row(self, statement: Statement, row: Row, after: Row | None = None) -> bool:
        """Whether a line that starts with a number cannot be the rest of a sentence."""
        if row.label or _is_set_apart(statement, row):
            return True
        return self.table is not None and self.table.has_room_for(row, after)

    def is_header(self, statement: Statement, header: Header, *, in_part: bool = False) -> bool:
        """`in_part`: the line above began a header, whose titles may have a line each."""
        if header.is_unmistakable:
            return True
        return self.table is not None and self.table.is_header_again(
            statement.line.text, in_part=in_part
        )

    def grow(self, first: Draft, below: Sequence[Statement], *, cross_pages: bool) -> Draft:
        """The row with all the lines that belong to it, complete or not."""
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
            if isinstance(later.phrase, Row) and self.starts_row(later, later.phrase, after=row):
                return _parsed(drafts[-1])
            if not self._carries_on(later, drafts[-1]):
                break
            whole = glued(whole, later)
            drafts.append(Draft(whole, row, used, later.line.text))
            # Parsing it all again for each line would cost the square of its length.
            if _may_be_complete(whole.line.text):
                drafts[-1] = _parsed(drafts[-1])
                if self.is_complete(drafts[-1]):
                    return _parsed(self._up_to_slip(drafts))
        return _parsed(self._short_of_next_character(drafts))

    def _columns(self, row: Row) -> int:
        return self.table.columns if self.table and self.table.holds(row) else 1

    def _is_page_break(self, later: Statement, draft: Draft, in_header: bool) -> bool:
        """Whether `later` is a page number, a banner or a repeated header."""
        match later.phrase:
            case Row() as row if later.is_bare_number:
                after_to = draft.statement.line.text.lower().endswith(" to")
                is_target = after_to and later.line.text in self.sets
                return not is_target and not self.starts_row(later, row, after=draft.row)
            case Header() as header:
                return self.is_header(later, header, in_part=in_header)
        return isinstance(later.phrase, PageFurniture)

    def _carries_on(self, later: Statement, draft: Draft) -> bool:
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

    def _up_to_slip(self, drafts: list[Draft]) -> Draft:
        """A mistyped action ends its row, whatever the lines after it could be made to say."""
        deeds = drafts[-1].row.cells.deeds
        for draft in drafts[:-1]:
            slip = self._slip_ending(draft)
            # Half of an action that the next line finishes is no slip.
            if slip and not any(deed.start < slip.end and slip.start < deed.end for deed in deeds):
                return draft
        return drafts[-1]

    def _short_of_next_character(self, drafts: list[Draft]) -> Draft:
        """A table's unfinished last row must not take in the name and description below it."""
        for draft in reversed(drafts):
            if self._slip_ending(draft):
                return draft
        kept = drafts[0]
        for draft in drafts[1:]:
            is_its_text = kept.statement.is_bare_number and not draft.latest.isupper()
            if not (is_its_text or draft.latest[0].islower()):
                break
            kept = draft
        return kept

    def _slip_ending(self, draft: Draft) -> NearMiss | None:
        text = draft.statement.line.text
        miss = near_miss(text, len(text), self.sets)
        return miss if miss and is_plain_slip(text, miss) else None


def _may_be_complete(text: str) -> bool:
    tail = " ".join(text.rsplit(maxsplit=_LONGEST_ACTION)[-_LONGEST_ACTION:])
    return ends_in_action(tail, prose_of(tail))


def _parsed(draft: Draft) -> Draft:
    row = parse_line(draft.statement.line.text).phrase
    if not isinstance(row, Row):
        return draft
    return draft._replace(statement=replace(draft.statement, phrase=row), row=row)


def _is_set_apart(statement: Statement, row: Row) -> bool:
    """Whether a tab, a pipe or a wide gap follows the roll."""
    return statement.line.text.startswith(("\t", "|", "  ", " \t", " |"), row.text_start)
