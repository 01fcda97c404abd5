"""Dividing a row into its cells, and each cell into text and the action that ends it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.names import nearest
from matrixc.core.source import Line
from matrixc.core.text import DASHES
from matrixc.matrix.parse import row_faults
from matrixc.matrix.parse.lines import Deed, Row, Stretch, ends_in_action
from matrixc.matrix.parse.near_miss import is_plain_slip, near_miss
from matrixc.matrix.parse.scrambled import WIDE_GAP
from matrixc.matrix.syntax import Cell
from matrixc.matrix.tables import Action, Mode, Outcome


class _Part(NamedTuple):
    """A stretch of the row between tabs or pipes, with the actions in it."""

    start: int
    end: int
    deeds: tuple[Deed, ...]

    @property
    def ending(self) -> Deed | None:
        return self.deeds[-1] if self.deeds and self.deeds[-1].end == self.end else None

    @property
    def is_action(self) -> bool:
        return self.ending is not None and self.ending.start == self.start


def free_text(text: str) -> str:
    """Text as the tables hold it: single-spaced, with `\\|` for a pipe undone."""
    return " ".join(text.replace("\\|", "|").split())


def escaped(text: str) -> str:
    """The inverse of `free_text`."""
    return text.replace("|", "\\|")


@dataclass(frozen=True, slots=True)
class RowReader:
    """Reads one row. `sets` are the names that a `Go to` could mean."""

    line: Line
    row: Row
    sets: Collection[str]

    def is_complete(self, columns: int) -> bool:
        """Whether the row has all its actions, so that the next line cannot carry it on."""
        deeds = self.row.cells.deeds
        if not ends_in_action(self.line.text, self.row):
            return False
        last = deeds[-1]
        if not (last.target.upper() in self.sets or self._is_likely(last)):
            return False
        return columns < 2 or any(map(self._is_likely, deeds[:-1])) or len(self._parts()) > 1

    def cells(self, columns: Sequence[Mode]) -> tuple[Cell, ...] | Diagnostic:
        """A cell for each column of an `If` table, or the one cell of a `Go To` table."""
        wanted = max(1, len(columns))
        groups = self._group(self._parts(), wanted)
        if len(groups) > wanted and "\t" in self.line.text:
            # Where tabs divide the cells, a pipe can be part of the text.
            groups = self._group(self._parts(tabs_only=True), wanted)
        if len(groups) > wanted:
            endings = sum(group[-1].ending is not None for group in groups)
            surplus = Stretch(groups[wanted][0].start, groups[-1][-1].end)
            return row_faults.too_many_cells(self.line, surplus, columns, endings)
        is_divided = len(groups) > 1
        if wanted == 2 and len(groups) == len(groups[0]) == 1:
            halves = self._halves(groups[0][0])
            if isinstance(halves, Diagnostic):
                return halves
            groups = [[half] for half in halves]
        cells = []
        for group in groups:
            cell = self._cell(group, is_divided)
            if isinstance(cell, Diagnostic):
                return cell
            cells.append(cell)
        return tuple(cells) if len(cells) == wanted else self._short_of_a_cell(columns)

    def _parts(self, *, tabs_only: bool = False) -> list[_Part]:
        text = self.line.text
        breaks = [at for at in self.row.cells.breaks if not tabs_only or "\t" in text[slice(*at)]]
        starts = [self.row.text_start, *(at.end for at in breaks)]
        ends = [*(at.start for at in breaks), len(text)]
        parts = [self._part(start, end) for start, end in zip(starts, ends, strict=True)]
        return [part for part in parts if part.start < part.end] or parts[:1]

    def _part(self, start: int, end: int) -> _Part:
        text = self.line.text[start:end]
        start, end = end - len(text.lstrip()), start + len(text.rstrip())
        deeds = tuple(deed for deed in self.row.cells.deeds if start <= deed.start < end)
        return _Part(start, max(start, end), deeds)

    def _group(self, parts: list[_Part], wanted: int) -> list[list[_Part]]:
        """A cell is one part, or its text in one part and its action in the next."""
        if len(parts) == 2 * wanted and not any(map(self._is_whole_cell, parts[1::2])):
            return [parts[at : at + 2] for at in range(0, len(parts), 2)]
        groups = [[parts[0]]]
        for part in parts[1:]:
            if part.is_action and not groups[-1][-1].ending:
                groups[-1].append(part)
            else:
                groups.append([part])
        return groups

    @staticmethod
    def _is_whole_cell(part: _Part) -> bool:
        return part.ending is not None and not part.is_action

    def _halves(self, part: _Part) -> list[_Part] | Diagnostic:
        """With nothing but spaces between two cells, the first one's action divides them."""
        inner = part.deeds[:-1] if part.ending else part.deeds
        endings = list(filter(self._is_certain, inner)) or list(filter(self._is_likely, inner))
        if not endings:
            return [part]
        deed = endings[-1]
        second = self._part(deed.end, part.end)
        if part.ending and not self.line.text.startswith("  ", deed.end):
            if slip := self._slip_between(second.start, part.ending.start):
                return slip
            if WIDE_GAP in self.line.text[second.start : part.ending.start].rstrip(DASHES + " "):
                return row_faults.words_after(self.line, Stretch(deed.start, deed.end), part.end)
            if not self._may_end_first_cell(deed, part, part.ending):
                return row_faults.two_readings(self.line, part.start, deed, part.ending, False)
        return [self._part(part.start, deed.end), second]

    def _may_end_first_cell(self, deed: Deed, part: _Part, last: Deed) -> bool:
        """`You win the crowd – YOU WIN` is a row short of a cell, not two cells."""
        text = self.line.text
        if text.startswith((",", ";"), deed.end):
            return False
        if deed.start == part.start:
            return not text[deed.end : last.start].strip()
        written = text[deed.start : deed.end]
        is_as_printed = written.startswith(("[", "YOU", "Go", "Back")) or written.isupper()
        in_same_case = written.islower() and text[last.start : last.end].islower()
        return is_as_printed or in_same_case or self._after_dash(deed) or deed.target.isupper()

    def _cell(self, group: list[_Part], is_divided: bool) -> Cell | Diagnostic:
        first, last = group[0], group[-1]
        deed = last.ending
        if deed is None:
            where = Stretch(last.start, last.end)
            return row_faults.no_action(self.line, where, self.sets, is_alone=len(group) > 1)
        if len(group) == 1 and (rival := self._rival(first, deed, is_divided)):
            return rival
        written = self.line.text[first.start : deed.start if first is last else first.end]
        text = free_text(written).rstrip(DASHES + " ")
        outcome = Outcome(text, deed.action, deed.target.upper() or None, deed.back)
        at = deed.target_start
        target_span = self.line.span(at, at + len(deed.target)) if deed.target else None
        return Cell(outcome, self.line.span(deed.start, deed.end), target_span)

    def _rival(self, part: _Part, deed: Deed, is_divided: bool) -> Diagnostic | None:
        """The error for a cell whose text could also be read as an action."""
        text = self.line.text
        for other in reversed(part.deeds[:-1]):
            between = text[other.end : deed.start].strip(DASHES + " ,;:&+").lower()
            ends_text = self._may_name_a_set(other.target) and between in ("", "and", "then")
            if ends_text or (self._is_certain(other) and not is_divided):
                return row_faults.two_readings(self.line, part.start, other, deed, ends_text)
        if deed.action is Action.PASS and not deed.target:
            return self._damaged_move(part, deed)
        return None

    def _damaged_move(self, part: _Part, passing: Deed) -> Diagnostic | None:
        """`Got to E, [other turn]` would pass for a maneuver and a plain `[other turn]`."""
        text = self.line.text
        before = text[part.start : passing.start].rstrip()
        if not (before.endswith(",") or before[-1:].isupper()):
            return None
        miss = near_miss(text, part.start + len(before), self.sets, after=part.start)
        if miss is None or miss.meant.target is None:
            return None
        is_meant = (
            miss.slips <= 1 or before.endswith(",") or "set" in text[miss.start : miss.end].lower()
        )
        return row_faults.mistyped(self.line, miss, comma=True) if is_meant else None

    def _short_of_a_cell(self, columns: Sequence[Mode]) -> Diagnostic:
        slip = self._slip_between(self.row.text_start, self.row.cells.deeds[-1].start)
        return slip or row_faults.short_of_a_cell(self.line, self.row, columns)

    def _slip_between(self, start: int, stop: int) -> Diagnostic | None:
        """The error for a mistyped action that was meant to end the first of two cells."""
        text = self.line.text
        for end in range(start + 1, stop):
            if text[end] in " \t|" and text[end - 1] not in " \t|":
                miss = near_miss(text, end, self.sets, after=start)
                if miss and is_plain_slip(text, miss):
                    return row_faults.mistyped(self.line, miss)
        return None

    def _may_name_a_set(self, word: str) -> bool:
        """A set's name, or what a slip of one letter makes of it."""
        if word.upper() in self.sets or not word.isupper():
            return word.upper() in self.sets
        alike = (name for name in self.sets if name[:2] == word[:2])
        return word[:-1] in self.sets or nearest(word, alike) is not None

    def _is_certain(self, deed: Deed) -> bool:
        """Whether it is a whole action even in mid-text, unlike `Go to ground` or `Go to a bar`."""
        if deed.action is not Action.GOTO:
            return True
        return deed.target.upper() in self.sets and (deed.target != "a" or self._after_dash(deed))

    def _is_likely(self, deed: Deed) -> bool:
        """Whether it looks like an action, though it may name a set that does not exist."""
        return self._is_certain(deed) or deed.target.isupper() or self._after_dash(deed)

    def _after_dash(self, deed: Deed) -> bool:
        return self.line.text[: deed.start].rstrip().endswith(tuple(DASHES))
