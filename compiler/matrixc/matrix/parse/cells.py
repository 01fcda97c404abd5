"""Stage 4: divides each row into cells, and each cell into its text, its brackets and its action.

The grammar finds all the words that spell an action, but a maneuver may have such words too, as in
`Go to ground`. The table's columns and the names of the sets decide which are meant, and a row that
can be read in two ways is refused.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.names import nearest
from matrixc.core.source import Line
from matrixc.core.text import DASHES, escape_slashes
from matrixc.matrix.effects import Action, Effects, SendBack, effect
from matrixc.matrix.effects import Bracket as Guarded
from matrixc.matrix.parse.errors import RULE_IN_TEXT, messages
from matrixc.matrix.parse.errors.rows import RowErrors
from matrixc.matrix.parse.errors.rules import BracketReader
from matrixc.matrix.parse.errors.typos import possible_targets
from matrixc.matrix.parse.errors.unplayed import UnplayedWords, is_set_apart
from matrixc.matrix.parse.lines.brackets import Bracket
from matrixc.matrix.parse.lines.phrases import WIDE_GAP, ActionWords, Row
from matrixc.matrix.parse.lines.statements import Statement, free_text
from matrixc.matrix.syntax import (
    BracketSyntax,
    Cell,
    CharacterSyntax,
    Comments,
    CounterNames,
    Extent,
    RowSyntax,
    SetSyntax,
)
from matrixc.matrix.tables import Mode, Outcome

_DIGIT = re.compile("[0-9]")
_ARROW = re.compile(r"(?<![-=])(?:[-=]+>|[→⇒➜➔⟶])$")
_SENTENCE_GOES_ON = re.compile(r" (?!(?:or|and|then|else)\b)[a-z]")
_BETWEEN_EFFECTS = re.compile(r"[ ,;&+]*(?:(?:and|then) +(?=\[|Go |Back |YOU ))?")


def escaped(text: str) -> str:
    """Return text as a sheet holds it, so that no pipe ends a cell and no `//` is a comment."""
    return escape_slashes(text).replace("|", "\\|")


def read_rows(
    character: CharacterSyntax, bodies: Iterable[tuple[SetSyntax, list[Statement]]]
) -> None:
    """Fill in the body of each of a character's sets from its statements, and report the faults."""
    sets, counters = character.set_names, CounterNames(character.fields)
    for move_set, body in bodies:
        if _lacks_a_column(move_set, body, sets):
            # Rows that replace some of a borrowed finish need no header of their own.
            move_set.columns = tuple(Mode) if move_set.loan and not move_set.header else None
            if move_set.columns is None:
                span = move_set.header.span() if move_set.header else move_set.span
                character.faults.append(messages.MISSING_HEADER.at(span, set=move_set.name))
        for statement in body:
            line, row, columns = statement.line, statement.row, move_set.columns
            if row is None:
                move_set.body.append(statement.as_text())
                continue
            reader = RowReader(line, row, sets, counters, statement.comments, character.name.text)
            cells = () if columns is None else reader.cells(columns)
            targets = None
            if isinstance(cells, Diagnostic):
                character.faults.append(_cut_short(statement) or cells)
                targets = None if len(columns or ()) > 1 else possible_targets(line.text, sets)
                cells = ()
            read = RowSyntax(line, row.rolls, cells, statement.comments, targets, statement.notes)
            move_set.body.append(read)
    for is_finish in (False, True):
        _refuse_unplayed(character, [at for at in character.sets if bool(at.columns) == is_finish])


def _refuse_unplayed(character: CharacterSyntax, sets: list[SetSyntax]) -> None:
    """Refuse the rows that have words where only the language can stand."""
    rows = [row for each in sets for row in each.rows]
    apart = [is_set_apart(row.line, at) for row in rows for at in row.cells if at.outcome.text]
    has_gaps = 0 < 2 * sum(apart) >= len(apart)
    unplayed = UnplayedWords(character.set_names, CounterNames(character.fields), has_gaps)
    for move_set in sets:
        for at, row in enumerate(move_set.body):
            if isinstance(row, RowSyntax) and not row.comments.allow(RULE_IN_TEXT.code):
                faults = [*filter(None, (unplayed.in_cell(row.line, each) for each in row.cells))]
                character.faults += faults
                move_set.body[at] = replace(row, cells=()) if faults else row


def _cut_short(statement: Statement) -> Diagnostic | None:
    span = statement.line.span()
    is_cut = span.end_line - span.line >= messages.MOST_LINES and not statement.ends_row
    return messages.ROW_TOO_LONG.at(statement.line.span(0, 1)) if is_cut else None


def _lacks_a_column(move_set: SetSyntax, body: list[Statement], sets: Collection[str]) -> bool:
    """Return whether every row has two outcomes, so that the fault is in the header."""
    columns = move_set.columns
    if columns is None or len(columns) > 1 or len(body) < (1 if move_set.loan else 2):
        return False

    def has_two_outcomes(statement: Statement) -> bool:
        if statement.row is None or len(statement.words.actions) < 2:
            return False
        reader = RowReader(statement.line, statement.row, sets, CounterNames(), statement.comments)
        as_two = reader.cells(tuple(Mode))
        is_read = isinstance(as_two, tuple) and all(cell.outcome.text for cell in as_two)
        return is_read and isinstance(reader.cells(columns), Diagnostic)

    return all(map(has_two_outcomes, body))


@dataclass(frozen=True, slots=True)
class _Part(Extent):
    """The text of a row between two tabs or pipes."""

    actions: list[ActionWords]
    ending: ActionWords | None
    """The action with which it ends."""
    is_orders: bool
    """Whether it has no words besides its effects and its action."""


class _UnreadableError(Exception):
    def __init__(self, fault: Diagnostic) -> None:
        self.fault = fault


class RowReader:
    """Reads one row. `sets` are the names that a `Go to` could mean."""

    def __init__(
        self,
        line: Line,
        row: Row,
        sets: Collection[str],
        counters: CounterNames,
        comments: Comments,
        name: str = "",
    ) -> None:
        self._line, self._text, self._row = line, line.text, row
        self._sets = sets
        self._errors = RowErrors(line, row, sets, counters, name)
        self._reader = BracketReader(line, sets, counters, None, comments.keep_as_text)
        self._actions = self._with_choices(map(self._as_allowed, row.rest.actions))

    def cells(self, columns: Sequence[Mode]) -> tuple[Cell, ...] | Diagnostic:
        """Return a cell for each `If` column, the one cell of a `Go To` table, or a fault."""
        wanted = max(1, len(columns))
        try:
            groups = self._divided(wanted)
            is_divided = len(groups) > 1
            if wanted == 2 and len(groups) == len(groups[0]) == 1:
                groups = [[half] for half in self._halves(groups[0][0])]
            cells = tuple(self._cell(group, is_divided) for group in groups)
        except _UnreadableError as error:
            return error.fault
        return cells if len(cells) == wanted else self._errors.short_of_a_cell(columns)

    # Where the cells start and end

    def _as_allowed(self, words: ActionWords) -> ActionWords:
        """Return `Other goes back to A` as just `back to A`, if the rest is only to be printed."""
        if not (self._reader.keep_as_text and isinstance(words.effect, SendBack)):
            return words
        start = words.start + words.of(self._text).lower().rindex("back")
        return ActionWords(
            start, words.end, Action.GOTO, "A", self._text.rindex("A", start, words.end), True
        )

    def _with_choices(self, actions: Iterable[ActionWords]) -> list[ActionWords]:
        """Return the actions, with `Go to B or Go again` as one."""
        found: list[ActionWords] = []
        for words in actions:
            first = found[-1] if found else None
            between = self._text[first.end : words.start].strip(" ,").lower() if first else ""
            if first and between == "or" and first.is_sure(self._text, self._sets):
                found[-1] = replace(words, start=first.start, choice=first)
            else:
                found.append(words)
        return found

    def _divided(self, wanted: int) -> list[list[_Part]]:
        """Return the parts of each cell that tabs or pipes set apart, if there are not too many."""
        breaks = self._row.rest.breaks
        groups = self._groups(breaks, wanted)
        if len(groups) > wanted and "\t" in self._text:
            # Where tabs divide the cells, a pipe can be part of the text.
            groups = self._groups([at for at in breaks if "\t" in at.of(self._text)], wanted)
        if len(groups) <= wanted:
            return groups
        parts = [part for group in groups for part in group]
        if unjoined := next(filter(self._lacks_comma, parts), None):
            raise _UnreadableError(self._errors.missing_comma(*unjoined.actions))
        if len(parts) == 2 and parts[1].ending and not parts[0].ending:
            # Words beside the action are text, as they are where only spaces divide the columns.
            return [parts]
        has_two = wanted == 1 and sum(bool(group[-1].ending) for group in groups) == 2
        surplus = Extent(groups[wanted][0].start, parts[-1].end)
        raise _UnreadableError(self._errors.too_many_cells(surplus, has_two_outcomes=has_two))

    def _groups(self, breaks: Sequence[Extent], wanted: int) -> list[list[_Part]]:
        """Split the row, and group the parts by cell: text, effects and action may be apart."""
        starts = [self._row.text_start, *(min(at.end, len(self._text)) for at in breaks)]
        parts = list(map(self._part, starts, [*(at.start for at in breaks), len(self._text)]))
        parts = [part for part in parts if part.start < part.end] or parts[:1]
        # Each second part is then an action alone, or words that were meant as one.
        are_pairs = all(part.is_orders == bool(part.ending) for part in parts[1::2])
        if len(parts) == 2 * wanted and are_pairs:
            return [parts[at : at + 2] for at in range(0, len(parts), 2)]
        groups = [[parts[0]]]
        for part in parts[1:]:
            if part.is_orders and not groups[-1][-1].ending:
                groups[-1].append(part)
            else:
                groups.append([part])
        return groups

    def _part(self, start: int, end: int) -> _Part:
        text = self._text[start:end]
        start = words_start = end - len(text.lstrip())
        end = start + len(text.strip())
        actions = [words for words in self._actions if start <= words.start < end]
        ending = actions[-1] if actions and actions[-1].end == end else None
        for bracket in self._row.rest.brackets:
            if bracket.start == words_start:
                words_start = self._after(bracket)
        return _Part(start, end, actions, ending, words_start >= (ending.start if ending else end))

    def _after(self, bracket: Bracket) -> int:
        """Return the offset of what follows a bracket and any comma after it."""
        gap = _BETWEEN_EFFECTS.match(self._text, bracket.end)
        return gap.end() if gap else bracket.end

    def _lacks_comma(self, part: _Part) -> bool:
        """Return whether a part is `Go to B, [other turn]` with something else for its comma."""
        if len(part.actions) != 2 or not (part.ending and part.ending.only_passes):
            return False
        move = part.actions[0]
        is_move = move.action is Action.GOTO and move.start == part.start
        return is_move and self._are_adjacent(move, part.ending)

    def _halves(self, part: _Part) -> list[_Part]:
        """Split two cells that have only spaces between them, after the first one's action."""
        text, last = self._text, part.ending
        inner = part.actions[:-1] if last else part.actions
        sure = [words for words in inner if words.is_sure(text, self._sets)]
        endings = [words for words in sure if not self._starts_sentence(words)] or sure
        endings = endings or [words for words in inner if words.is_likely(text, self._sets)]
        if not endings:
            return [part]
        words = endings[-1]
        second = self._part(words.end, part.end)
        if last and not text.startswith("  ", words.end):
            effects = (at.start for at in self._row.rest.brackets if at.start >= second.start)
            if typo := self._errors.typo_between(second.start, last.start):
                raise _UnreadableError(typo)
            if WIDE_GAP in text[second.start : next(effects, last.start)].rstrip(DASHES + " "):
                raise _UnreadableError(self._errors.words_after(words, part.end))
            if not self._may_end_first_cell(words, part, last):
                raise _UnreadableError(self._errors.two_readings(part.start, words, last))
        return [self._part(part.start, words.end), second]

    def _may_end_first_cell(self, words: ActionWords, part: _Part, last: ActionWords) -> bool:
        """Return whether `words` look meant as an action, unlike `You win the crowd – YOU WIN`."""
        text, written = self._text, words.of(self._text)
        if text.startswith((",", ";"), words.end):
            return False
        if words.start == part.start:
            return not text[words.end : last.start].strip()
        is_as_printed = written.startswith(("[", "YOU", "Go", "Back")) or written.isupper()
        in_same_case = written.islower() and last.of(text).islower()
        return is_as_printed or in_same_case or words.follows_dash(text) or words.target.isupper()

    # What one cell says

    def _cell(self, group: list[_Part], is_divided: bool) -> Cell:
        last, words = group[-1], group[-1].ending
        if words is None:
            raise _UnreadableError(self._errors.no_action(last, is_alone=len(group) > 1))
        has_text = len(group) == 1 or not last.is_orders
        if has_text and (fault := self._ambiguity(last, words, is_divided)):
            raise _UnreadableError(fault)
        text, effects, brackets = self._text_and_effects(group, words.start)
        choices = tuple(self._choices(words))
        brackets += choices
        effects += tuple(each for at in choices for each in at.effects)
        effects += (words.effect,) if words.effect else ()
        outcome = Outcome(text, words.action, words.target.upper() or None, words.back, effects)
        line, at = self._line, words.target_start
        target = line.span(at, at + len(words.target)) if words.target else None
        return Cell(
            outcome, words.span(line), target, group[0].start, words.start, words.end, brackets
        )

    def _choices(self, words: ActionWords) -> Iterator[BracketSyntax]:
        """Yield each action before an `or`, as the bracket that it stands for."""
        offered: list[ActionWords] = []
        while words.choice:
            offered.insert(0, words := words.choice)
        for each in offered:
            span, name = each.span(self._line), each.target.upper()
            place = self._line.span(each.target_start, each.target_start + len(each.target))
            steps = (*filter(None, [each.effect]), effect(each.action, 0, name))
            played, sets = (Guarded(None, (), steps, may=True),), ((name, place),) * bool(name)
            yield BracketSyntax(
                each.start, each.end, span, (), sets, played, span, (span,) * len(steps)
            )

    def _text_and_effects(
        self, group: list[_Part], end: int
    ) -> tuple[str, Effects, tuple[BracketSyntax, ...]]:
        """Take the effects out of a cell's text, which stops at `end`."""
        written = [at for at in self._row.rest.brackets if group[0].start <= at.start < end]
        read = self._reader.read(written)
        pieces = []
        for part in group:
            start, stop = part.start, min(part.end, end)
            for bracket, found in zip(written, read, strict=True):
                if found.is_played and part.start <= bracket.start < stop:
                    pieces.append(self._text[start : bracket.start].rstrip(" ,;:"))
                    start = self._after(bracket)
            pieces.append(self._text[start:stop])
        text = _ARROW.sub("", free_text(" ".join(pieces))).rstrip(DASHES + " ")
        effects = tuple(each for found in read for each in found.effects)
        return text, effects, tuple(self._weighed(found, end) for found in read)

    def _weighed(self, bracket: BracketSyntax, end: int) -> BracketSyntax:
        """Settle whether a bracket whose counter has no field is meant as an effect."""
        if bracket.is_played or bracket.fault or not bracket.is_meant:
            return bracket
        names = [name for name, _ in bracket.counters]
        is_apart = not _SENTENCE_GOES_ON.match(self._text, bracket.end, end)
        is_meant = (
            bool(_DIGIT.search(self._text, bracket.start, bracket.end))
            or any(name.removeprefix("the ").istitle() for name in names)
            or (is_apart and not any(name.startswith("the ") for name in names))
        )
        return bracket._replace(is_meant=is_meant)

    def _ambiguity(self, part: _Part, last: ActionWords, is_divided: bool) -> Diagnostic | None:
        """Return the fault of a cell whose text could also be read as an action."""
        errors = self._errors
        for words in reversed(part.actions[:-1]):
            adjacent = self._may_name_a_set(words.target) and self._are_adjacent(words, last)
            # `Other turn` with no brackets gives way to any other action.
            gives_way = self._is_bare_pass(words) and not self._is_bare_pass(last)
            gives_way |= words.may_be_maneuver
            is_text = is_divided or gives_way or self._starts_sentence(words)
            if adjacent or (words.is_sure(self._text, self._sets) and not is_text):
                fault = errors.effect_between(part.start, words, last)
                return fault or errors.two_readings(part.start, words, last, are_adjacent=adjacent)
        return errors.typo_before_pass(part.start, last) if last.only_passes else None

    def _are_adjacent(self, first: ActionWords, second: ActionWords) -> bool:
        between = self._text[first.end : second.start]
        return between.strip(DASHES + " ,;:&+").lower() in ("", "and", "then")

    def _may_name_a_set(self, word: str) -> bool:
        """Return whether a word is the name of a set, or is in capitals and a letter from one."""
        if word.upper() in self._sets:
            return True
        alike = (name for name in self._sets if name[:2] == word[:2])
        return word.isupper() and (word[:-1] in self._sets or nearest(word, alike) is not None)

    def _is_bare_pass(self, words: ActionWords) -> bool:
        return words.action is Action.PASS and "[" not in words.of(self._text)

    def _starts_sentence(self, words: ActionWords) -> bool:
        """Return whether the words run on as a sentence does: `You lose your footing`."""
        text = self._text
        is_plain = text[words.end - 1].islower() and not (words.target or words.follows_dash(text))
        return is_plain and bool(_SENTENCE_GOES_ON.match(text, words.end))
