"""Gathers one character's headings, headers and rows into sets, and reads their rows."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise, zip_longest
from typing import assert_never

from matrixc.core.diagnostics import Diagnostic, has_errors
from matrixc.core.dice import Dice
from matrixc.core.source import Line
from matrixc.matrix.parse import errors, guesses, typos
from matrixc.matrix.parse.cells import RowReader
from matrixc.matrix.parse.classify import Statement, set_label
from matrixc.matrix.parse.headings import read_heading
from matrixc.matrix.parse.lines import Description, Header, Heading, PageMark, Prose, Row, SetLabel
from matrixc.matrix.parse.reflow import MOST_LINES
from matrixc.matrix.syntax import CharacterSyntax, CounterNames, RowSyntax, SetSyntax
from matrixc.matrix.tables import Mode

_SAME_AS = re.compile(r"\W*(the +)?same +as +\w", re.IGNORECASE)
_WORD = re.compile(r"\w+")


def gather_sets(character: CharacterSyntax, statements: list[Statement]) -> None:
    """Fill in `character.sets` from the statements, and add to `character.faults`."""
    gatherer = _Gatherer(character)
    remarks = _remarks(statements)
    for at, (statement, below) in enumerate(zip_longest(statements, statements[1:])):
        if at in remarks:
            gatherer.add_remark(statement)
        else:
            gatherer.add(statement, below)
    # Cells can be told apart only now that every set's name and columns are known.
    names = {move_set.name for move_set in character.sets}
    counters = CounterNames(character.fields)
    for move_set in character.sets:
        _shorten_lists(character, gatherer.bodies[move_set])
        if heading := gatherer.headings.get(move_set):
            rows = [each.phrase for each in gatherer.bodies[move_set]]
            rolls = [roll for row in rows if isinstance(row, Row) for roll in row.rolls]
            comments = move_set.heading_comments.then(move_set.header_comments)
            for found in read_heading(
                move_set, heading, gatherer.dice_headers.get(move_set), rolls
            ):
                character.report(found, comments)
        character.faults += _read_rows(move_set, gatherer.bodies[move_set], names, counters)


def _shorten_lists(character: CharacterSyntax, statements: list[Statement]) -> None:
    """Take the `& 4` of `2 & 4` for text, and say so, if 4 has a row of its own."""
    rows = [(each, each.phrase) for each in statements if isinstance(each.phrase, Row)]
    firsts = {row.rolls[0].low for _, row in rows}
    for statement, row in rows:
        for count, (roll, later) in enumerate(pairwise(row.rolls), start=1):
            words = statement.line.slice(roll.end, later.end).strip()
            if later.low in firsts and not words.text.lower().startswith((",", "or")):
                statement.phrase = row._replace(rolls=row.rolls[:count], text_start=roll.end)
                character.report(guesses.roll_taken_for_text(words), statement.comments)
                break


def _remarks(statements: list[Statement]) -> set[int]:
    """Return the indexes of the plain prose that stands between a heading and its table."""
    found: set[int] = set()
    heading = None
    for at, statement in enumerate(statements):
        phrase = statement.phrase
        if heading is not None and isinstance(phrase, Header | Row):
            found.update(range(heading + 1, at))
        if isinstance(phrase, Heading):
            heading = at
        elif heading is not None and not _may_be_remark(statement):
            heading = None
    return found


def _may_be_remark(statement: Statement) -> bool:
    phrase = statement.phrase
    if isinstance(phrase, Prose) and (phrase.cells.breaks or statement.is_field):
        return False
    is_prose = isinstance(phrase, Description) or _is_stray_prose(statement)
    return is_prose and not _looks_like_header(statement)


class _Gatherer:
    """Hands each statement to the set that it belongs to, and reports those that fit none."""

    def __init__(self, character: CharacterSyntax) -> None:
        self._character, self._faults = character, character.faults
        self._named: dict[str, SetSyntax] = {}
        self._open: SetSyntax | None = None
        """The set of the latest heading, which takes the rows that name none."""
        self._first_rolls: set[int | None] = set()
        """The first number of each row under that heading."""
        self._lost_heading = False
        self._last: Statement | None = None
        self.bodies: dict[SetSyntax, list[Statement]] = defaultdict(list)
        self.headings: dict[SetSyntax, Heading] = {}
        self.dice_headers: dict[SetSyntax, Statement] = {}
        """The first header of each set that names dice."""

    def add(self, statement: Statement, below: Statement | None) -> None:
        match statement.phrase:
            case Heading() as heading:
                self._add_heading(statement, heading)
            case Header() if self._starts_over(below):
                self._faults.append(errors.outside_any_set(statement))
                self._character.strays.append(statement.text)
                self._open, self._lost_heading = None, True
            case Header() | Row(label=None) if self._lost_heading:
                self._character.strays.append(statement.text)
            case Header() as header if self._open:
                self._add_header(statement, header, self._open)
            case Row(label=SetLabel() as label):
                self.bodies[self._set(label, statement.line)].append(statement)
            case Row(rolls=rolls) if self._open:
                self._first_rolls.add(rolls[0].low)
                self.bodies[self._open].append(statement)
            case Header() | Row() | Description() | PageMark() | Prose():
                self._add_stray(statement)
            case _:
                assert_never(statement.phrase)
        self._last = statement

    def add_remark(self, statement: Statement) -> None:
        assert self._open is not None
        if not self._open.remarks:
            where, cure = f"above the table of set {self._open.name}", "move it into the heading"
            found = guesses.dropped_prose(statement.text, where, cure)
            self._character.report(found, statement.comments)
        self._open.remarks.append(statement.text)

    def _starts_over(self, below: Statement | None) -> bool:
        """Return whether the rolls begin again below a header, which then starts a new table."""
        row = below.phrase if below else None
        return (
            self._open is not None
            and isinstance(row, Row)
            and row.rolls[0].low in self._first_rolls
        )

    def _set(self, label: SetLabel, line: Line) -> SetSyntax:
        """Return the set that a label names, adding it if it is new."""
        return self._named.get(label.name) or self._new_set(label, line)

    def _new_set(self, label: SetLabel, line: Line) -> SetSyntax:
        move_set = SetSyntax(label.name, line.span(*label.where))
        self._character.sets.append(move_set)
        self._named.setdefault(label.name, move_set)
        return move_set

    def _add_heading(self, statement: Statement, heading: Heading) -> None:
        """Open a set, or carry one on if the heading repeats it on a further page."""
        line = statement.line
        self._first_rolls, self._lost_heading = set(), False
        move_set = self._set(heading.label, line)
        if move_set.heading is not None:
            goes_on = heading.continued or (statement.tops_page and move_set is self._open)
            if goes_on and self._has_same_dice(heading, self.headings[move_set]):
                move_set.heading_comments = move_set.heading_comments.then(statement.comments)
                move_set.later_headings.append(line)
                self._open = move_set
                return
            move_set = self._new_set(heading.label, line)
        move_set.heading, move_set.heading_comments = line, statement.comments
        move_set.span = line.span(*heading.label.where)
        self.headings[move_set] = heading
        self._open = move_set

    @staticmethod
    def _has_same_dice(heading: Heading, first: Heading) -> bool:
        named = [first.dice] if first.dice else first.dice_in_title
        return heading.dice is None or heading.dice.dice in ([at.dice for at in named] or [Dice()])

    def _add_header(self, statement: Statement, header: Header, move_set: SetSyntax) -> None:
        """Set a table's columns, or mark them as unknown if the header is faulty."""
        if header.dice:
            self.dice_headers.setdefault(move_set, statement)
        if has_errors(statement.faults):
            pass
        elif len(set(header.columns)) < len(header.columns):
            self._faults.append(errors.bad_header(statement.line))
        elif move_set.header is None or move_set.columns == header.columns:
            move_set.header, move_set.columns = statement.line, header.columns
            move_set.headers.append(statement.line)
            move_set.header_comments = move_set.header_comments.then(statement.comments)
            return
        elif move_set.columns is not None:
            self._faults.append(errors.changed_header(statement.line, move_set.name))
        move_set.columns = None
        self.bodies[move_set].append(statement)

    def _add_stray(self, statement: Statement) -> None:
        """Report a line that has no place, and keep it with the nearest set for the formatter."""
        last, line = self._last, statement.line
        label = set_label(line.text)
        is_row = errors.looks_like_row(statement)
        move_set = (self._named.get(label.name) if label else None) or self._open
        if move_set and last and last.line is move_set.heading and _looks_like_header(statement):
            self._faults.append(errors.bad_header(line))
            move_set.columns = None
        elif move_set and move_set.heading and _SAME_AS.match(line.text):
            self._faults.append(errors.loan_under_heading(line, move_set.heading))
            is_row = True  # The rows that it would bring are not missing.
        elif move_set and move_set.columns is None and (is_row or "\t" in line.text):
            is_row = True  # Under columns that are not understood, no row can be judged.
        elif is_row or not (last and _is_stray_prose(last)):
            self._faults.append(
                errors.stray_line(statement, self._open.name if self._open else None)
            )
        if move_set is None and not is_row and self._character.sets:
            move_set = self._character.sets[-1]
        if move_set is None:
            self._character.strays.append(statement.text)
        else:
            move_set.lost_row |= is_row
            self.bodies[move_set].append(statement)


def _is_stray_prose(statement: Statement) -> bool:
    return isinstance(statement.phrase, Prose) and not errors.looks_like_row(statement)


def _looks_like_header(statement: Statement) -> bool:
    text = statement.line.text.lower()
    has_title = any(title in text for title in ("if friend", "if enemy", "maneuver"))
    return text.startswith(("#", "roll\t", "roll  ")) or has_title


def _read_rows(
    move_set: SetSyntax,
    statements: Sequence[Statement],
    sets: Collection[str],
    counters: CounterNames,
) -> list[Diagnostic]:
    """Fill in `move_set.body`, and return the faults of its rows."""
    faults = []
    if _lacks_a_column(move_set, statements, sets):
        # Rows that replace some of a borrowed finish need no header of their own.
        is_implied = move_set.loan and not move_set.header
        faults += [] if is_implied else [errors.missing_header(move_set)]
        move_set.columns = tuple(Mode) if is_implied else None
    for statement in statements:
        row, line, comments = statement.phrase, statement.line, statement.comments
        notes = statement.notes
        if not isinstance(row, Row):
            move_set.body.append(statement.text)
        elif move_set.columns is None:
            move_set.body.append(RowSyntax(line, row.rolls, (), comments, notes=notes))
        elif isinstance(
            cells := RowReader(line, row, sets, counters).cells(move_set.columns), Diagnostic
        ):
            span = line.span()
            is_cut_short = span.end_line - span.line >= MOST_LINES and not statement.ends_row
            faults.append(errors.row_too_long(line, MOST_LINES) if is_cut_short else cells)
            targets = None if len(move_set.columns) > 1 else _possible_targets(line, sets)
            move_set.body.append(RowSyntax(line, row.rolls, (), comments, targets, notes))
        else:
            move_set.body.append(RowSyntax(line, row.rolls, cells, comments, notes=notes))
    return faults


def _lacks_a_column(
    move_set: SetSyntax, statements: Sequence[Statement], sets: Collection[str]
) -> bool:
    """Return whether every row has two outcomes, so that the fault is in the header."""
    columns = move_set.columns
    if columns is None or len(columns) > 1 or len(statements) < (1 if move_set.loan else 2):
        return False

    def has_two_outcomes(statement: Statement) -> bool:
        row = statement.phrase
        if not isinstance(row, Row) or len(row.cells.actions) < 2:
            return False
        reader = RowReader(statement.line, row, sets)
        as_two = reader.cells(tuple(Mode))
        if isinstance(as_two, Diagnostic) or not all(cell.outcome.text for cell in as_two):
            return False
        return isinstance(reader.cells(columns), Diagnostic)

    return all(map(has_two_outcomes, statements))


def _possible_targets(line: Line, sets: Collection[str]) -> frozenset[str] | None:
    """Return the sets that a broken row mentions, or None if its action cannot even be guessed."""
    if typos.near_miss(line.text, len(line.text), sets) is None:
        return None
    return frozenset(word for word in _WORD.findall(line.text.upper()) if word in sets)
