"""Divides a row into cells, and each cell into its text and the action that ends it.

The grammar finds all the words that spell an action, but a maneuver may have such words too, as in
`Go to ground`. The table's columns and the names of the sets decide which are meant, and a row that
can be read in two ways is refused.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import filterfalse
from typing import NamedTuple

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.names import nearest
from matrixc.core.source import Line
from matrixc.core.text import DASHES, escape_slashes, unescape_slashes
from matrixc.matrix.parse import effect_errors, errors, typos
from matrixc.matrix.parse.lines import WIDE_GAP, ActionWords, Bracket, Extent, Row, ends_in_action
from matrixc.matrix.syntax import BracketSyntax, Cell, CounterNames
from matrixc.matrix.tables import Action, Effect, Mode, Outcome

_DIGIT = re.compile("[0-9]")
_ARROW = re.compile(r"(?<![-=])(?:[-=]+>|[→⇒➜➔⟶])$")
_SENTENCE_GOES_ON = re.compile(r" (?!(?:or|and|then|else)\b)[a-z]")
_NO_COUNTERS = CounterNames()
_BETWEEN_EFFECTS = re.compile(r"[ ,;&+]*(?:(?:and|then) +(?=\[|Go |Back |YOU ))?")


def free_text(text: str) -> str:
    """Return text as the tables hold it: single-spaced, and without its escapes."""
    return " ".join(unescape_slashes(text).replace("\\|", "|").split())


def escaped(text: str) -> str:
    """Return text as a sheet holds it, so that no pipe ends a cell and no `//` is a comment."""
    return escape_slashes(text).replace("|", "\\|")


class _Part(NamedTuple):
    """The text of a row between two tabs or pipes, with the actions in it."""

    start: int
    end: int
    actions: tuple[ActionWords, ...]
    after_effects: int
    """The offset of what follows any effects with which the part starts."""

    @property
    def ending(self) -> ActionWords | None:
        """The action with which the part ends, if it ends with one."""
        return self.actions[-1] if self.actions and self.actions[-1].end == self.end else None

    @property
    def is_action(self) -> bool:
        return self.ending is not None and self.ending.start == self.after_effects

    @property
    def is_effects(self) -> bool:
        return self.start < self.end <= self.after_effects

    @property
    def is_whole_cell(self) -> bool:
        return self.ending is not None and not self.is_action


@dataclass(frozen=True, slots=True)
class RowReader:
    """Reads one row. `sets` are the names that a `Go to` could mean."""

    line: Line
    row: Row
    sets: Collection[str]
    counters: CounterNames = _NO_COUNTERS

    def is_complete(self, columns: int) -> bool:
        """Return whether the row has all its actions, so that the next line cannot continue it."""
        actions = self.row.cells.actions
        if not ends_in_action(self.line.text, self.row):
            return False
        last = actions[-1]
        if not (last.target.upper() in self.sets or self._is_likely_action(last)):
            return False
        return (
            columns < 2 or any(map(self._is_likely_action, actions[:-1])) or len(self._parts()) > 1
        )

    def cells(self, columns: Sequence[Mode]) -> tuple[Cell, ...] | Diagnostic:
        """Return a cell for each `If` column, the one cell of a `Go To` table, or a fault."""
        wanted = max(1, len(columns))
        groups = self._group(self._parts(), wanted)
        if len(groups) > wanted and "\t" in self.line.text:
            # Where tabs divide the cells, a pipe can be part of the text.
            groups = self._group(self._parts(tabs_only=True), wanted)
        if len(groups) > wanted:
            for part in (part for group in groups for part in group):
                if self._lacks_comma(part):
                    return errors.missing_comma(self.line, *part.actions)
        if wanted == 1 and list(map(len, groups)) == [1, 1] and not groups[0][0].ending:
            # Words beside the action are text, as they are where only spaces divide the columns.
            (text,), (last,) = groups
            groups = [[text, last]] if last.ending else groups
        if len(groups) > wanted:
            endings = sum(group[-1].ending is not None for group in groups)
            surplus = Extent(groups[wanted][0].start, groups[-1][-1].end)
            return errors.too_many_cells(self.line, surplus, columns, endings)
        is_divided = len(groups) > 1
        if wanted == 2 and len(groups) == len(groups[0]) == 1:
            halves = self._split_in_two(groups[0][0])
            if isinstance(halves, Diagnostic):
                return halves
            groups = [[half] for half in halves]
        cells = []
        for group in groups:
            cell = self._cell(group, is_divided)
            if isinstance(cell, Diagnostic):
                return cell
            cells.append(cell)
        if len(cells) == wanted:
            return tuple(cells)
        typo = self._typo_between(self.row.text_start, self.row.cells.actions[-1].start)
        return typo or errors.short_of_a_cell(self.line, self.row, columns)

    def _lacks_comma(self, part: _Part) -> bool:
        """Return whether a part is `Go to B, [other turn]` with something else for its comma."""
        if len(part.actions) != 2 or not part.ending:
            return False
        move, passing = part.actions
        is_pair = (move.action, passing.action, passing.target) == (Action.GOTO, Action.PASS, "")
        return is_pair and move.start == part.start and self._are_adjacent(move, passing)

    def _are_adjacent(self, first: ActionWords, second: ActionWords) -> bool:
        between = self.line.text[first.end : second.start]
        return between.strip(DASHES + " ,;:&+").lower() in ("", "and", "then")

    def _parts(self, *, tabs_only: bool = False) -> list[_Part]:
        """Split the row at tabs and pipes, leaving out empty parts."""
        text = self.line.text
        breaks = [at for at in self.row.cells.breaks if not tabs_only or "\t" in text[slice(*at)]]
        starts = [self.row.text_start, *(min(at.end, len(text)) for at in breaks)]
        ends = [*(at.start for at in breaks), len(text)]
        parts = [self._part(start, end) for start, end in zip(starts, ends, strict=True)]
        return [part for part in parts if part.start < part.end] or parts[:1]

    def _part(self, start: int, end: int) -> _Part:
        text = self.line.text[start:end]
        start, end = end - len(text.lstrip()), start + len(text.rstrip())
        actions = tuple(words for words in self.row.cells.actions if start <= words.start < end)
        after_effects = start
        for bracket in self.row.cells.brackets:
            if bracket.start == after_effects:
                after_effects = self._after(bracket)
        return _Part(start, max(start, end), actions, after_effects)

    def _after(self, bracket: Bracket) -> int:
        """Return the offset of what follows a bracket and any comma after it."""
        gap = _BETWEEN_EFFECTS.match(self.line.text, bracket.end)
        return gap.end() if gap else bracket.end

    def _group(self, parts: list[_Part], wanted: int) -> list[list[_Part]]:
        """Group the parts by cell. Its text, its effects and its action may each be a part."""
        are_pairs = not any(part.is_whole_cell or part.is_effects for part in parts[1::2])
        if len(parts) == 2 * wanted and are_pairs:
            return [parts[at : at + 2] for at in range(0, len(parts), 2)]
        groups = [[parts[0]]]
        for part in parts[1:]:
            if (part.is_action or part.is_effects) and not groups[-1][-1].ending:
                groups[-1].append(part)
            else:
                groups.append([part])
        return groups

    def _split_in_two(self, part: _Part) -> list[_Part] | Diagnostic:
        """Split two cells that have only spaces between them, after the first one's action."""
        inner = part.actions[:-1] if part.ending else part.actions
        sure = list(filter(self._is_surely_action, inner))
        endings = (
            list(filterfalse(self._starts_sentence, sure))
            or sure
            or list(filter(self._is_likely_action, inner))
        )
        if not endings:
            return [part]
        words = endings[-1]
        second = self._part(words.end, part.end)
        if part.ending and not self.line.text.startswith("  ", words.end):
            if typo := self._typo_between(second.start, part.ending.start):
                return typo
            effects = (at.start for at in self.row.cells.brackets if at.start >= second.start)
            text = self.line.text[second.start : next(effects, part.ending.start)]
            if WIDE_GAP in text.rstrip(DASHES + " "):
                return errors.words_after(self.line, Extent(words.start, words.end), part.end)
            if not self._may_end_first_cell(words, part, part.ending):
                return errors.two_readings(self.line, part.start, words, part.ending, False)
        return [self._part(part.start, words.end), second]

    def _may_end_first_cell(self, words: ActionWords, part: _Part, last: ActionWords) -> bool:
        """Return whether `words` look meant as an action, unlike `You win the crowd – YOU WIN`."""
        text = self.line.text
        if text.startswith((",", ";"), words.end):
            return False
        if words.start == part.start:
            return not text[words.end : last.start].strip()
        written = text[words.start : words.end]
        is_as_printed = written.startswith(("[", "YOU", "Go", "Back")) or written.isupper()
        in_same_case = written.islower() and text[last.start : last.end].islower()
        return is_as_printed or in_same_case or self._after_dash(words) or words.target.isupper()

    def _cell(self, group: list[_Part], is_divided: bool) -> Cell | Diagnostic:
        first, last = group[0], group[-1]
        words = last.ending
        if words is None:
            where = Extent(last.start, last.end)
            fault = effect_errors.in_unended_cell(self.line, self.row.cells, where, self.counters)
            return fault or errors.no_action(self.line, where, self.sets, is_alone=len(group) > 1)
        has_words = len(group) == 1 or last.is_whole_cell
        if has_words and (ambiguity := self._ambiguity(last, words, is_divided)):
            return ambiguity
        text, effects, brackets = self._text_and_effects(group, words.start)
        outcome = Outcome(text, words.action, words.target.upper() or None, words.back, effects)
        at = words.target_start
        target_span = self.line.span(at, at + len(words.target)) if words.target else None
        action_span = self.line.span(words.start, words.end)
        return Cell(
            outcome, action_span, target_span, first.start, words.start, words.end, brackets
        )

    def _text_and_effects(
        self, group: list[_Part], end: int
    ) -> tuple[str, tuple[Effect, ...], tuple[BracketSyntax, ...]]:
        """Take the effects out of a cell's text, which stops at `end`."""
        line, pieces, brackets = self.line, [], []
        effects: list[Effect] = []
        for part in group:
            start, stop = part.start, min(part.end, end)
            for bracket in self.row.cells.brackets:
                if not part.start <= bracket.start < stop:
                    continue
                bound = list(map(self.counters.bind, bracket.effects))
                names = tuple((line.text[slice(*at)], line.span(*at)) for at in bracket.names)
                is_meant = bool(_DIGIT.search(line.text, bracket.start, bracket.end)) or any(
                    name.istitle() and " " not in name for name, _ in names
                )
                is_apart = not _SENTENCE_GOES_ON.match(line.text, bracket.end, end)
                is_meant |= is_apart and not any(name.startswith("the ") for name, _ in names)
                where = bracket.start, bracket.end
                brackets.append(BracketSyntax(*where, names, all(bound), is_meant))
                if all(bound):
                    effects += filter(None, bound)
                    pieces.append(line.text[start : bracket.start].rstrip(" ,;:"))
                    start = self._after(bracket)
            pieces.append(line.text[start:stop])
        text = _ARROW.sub("", free_text(" ".join(pieces))).rstrip(DASHES + " ")
        return text, tuple(effects), tuple(brackets)

    def _ambiguity(self, part: _Part, words: ActionWords, is_divided: bool) -> Diagnostic | None:
        """Return the fault of a cell whose text could also be read as an action."""
        for other in reversed(part.actions[:-1]):
            ends_text = self._may_name_a_set(other.target) and self._are_adjacent(other, words)
            # `Other turn` with no brackets gives way to any other action.
            gives_way = self._is_bare_pass(other) and not self._is_bare_pass(words)
            is_text = is_divided or gives_way or self._starts_sentence(other)
            if ends_text or (self._is_surely_action(other) and not is_text):
                return effect_errors.between_actions(
                    self.line, self.row.cells, part.start, other, words
                ) or errors.two_readings(self.line, part.start, other, words, ends_text)
        if words.action is Action.PASS and not words.target:
            return self._mistyped_move(part, words)
        return None

    def _mistyped_move(self, part: _Part, passing: ActionWords) -> Diagnostic | None:
        """Catch `Got to E, [other turn]`, which would pass for a maneuver and `[other turn]`."""
        text = self.line.text
        before = text[part.start : passing.start].rstrip()
        if not (before.endswith(",") or before[-1:].isupper()):
            return None
        miss = typos.near_miss(text, part.start + len(before), self.sets, after=part.start)
        if miss is None or miss.meant.target is None:
            return None
        is_meant = (
            miss.typos <= 1 or before.endswith(",") or "set" in text[miss.start : miss.end].lower()
        )
        return errors.mistyped(self.line, miss, part.start, comma=True) if is_meant else None

    def _typo_between(self, start: int, stop: int) -> Diagnostic | None:
        """Return the fault of a mistyped action that was meant to end the first of two cells."""
        text = self.line.text
        for end in range(start + 1, stop):
            if text[end] in " \t|" and text[end - 1] not in " \t|":
                miss = typos.clear_typo(text, end, self.sets, after=start)
                if miss:
                    return errors.mistyped(self.line, miss, start)
        return None

    def _may_name_a_set(self, word: str) -> bool:
        """Return whether a word is the name of a set, or is in capitals and a letter from one."""
        if word.upper() in self.sets or not word.isupper():
            return word.upper() in self.sets
        alike = (name for name in self.sets if name[:2] == word[:2])
        return word[:-1] in self.sets or nearest(word, alike) is not None

    def _is_surely_action(self, words: ActionWords) -> bool:
        """Return whether the words are an action even in mid-text, unlike `Go to a bar`."""
        if words.action is not Action.GOTO:
            return True
        return words.target.upper() in self.sets and (
            words.target != "a" or self._after_dash(words)
        )

    def _is_bare_pass(self, words: ActionWords) -> bool:
        return words.action is Action.PASS and "[" not in self.line.text[words.start : words.end]

    def _starts_sentence(self, words: ActionWords) -> bool:
        """Return whether the words run on as a sentence does: `You lose your footing`."""
        written = self.line.text[words.start : words.end]
        is_plain = written[-1].islower() and not words.target and not self._after_dash(words)
        return is_plain and bool(_SENTENCE_GOES_ON.match(self.line.text, words.end))

    def _is_likely_action(self, words: ActionWords) -> bool:
        """Return whether the words look like an action, even if they name no known set."""
        return self._is_surely_action(words) or words.target.isupper() or self._after_dash(words)

    def _after_dash(self, words: ActionWords) -> bool:
        return self.line.text[: words.start].rstrip().endswith(tuple(DASHES))
