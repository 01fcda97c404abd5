"""Gathering one character's headings, headers and rows into sets."""

from __future__ import annotations

import re
from collections.abc import Container

from matrixc.core.checks import SYNTAX, TOO_LARGE
from matrixc.core.diagnostics import Diagnostic
from matrixc.core.dice import MAX_COUNT, MAX_SIDES, Dice
from matrixc.core.source import Line
from matrixc.core.text import DASHES
from matrixc.matrix.parse import line_faults
from matrixc.matrix.parse.cells import RowReader, free_text
from matrixc.matrix.parse.near_miss import near_miss
from matrixc.matrix.parse.phrases import Header, Heading, Prose, Row, SetLabel
from matrixc.matrix.parse.set_word import set_label
from matrixc.matrix.parse.statements import Statement
from matrixc.matrix.syntax import CharacterSyntax, RowSyntax, SetSyntax
from matrixc.matrix.tables import Mode

_WORD = re.compile(r"\w+")


def gather_sets(character: CharacterSyntax, statements: list[Statement]) -> None:
    """Fill in `character.sets`, and add to its faults."""
    gatherer = _Gatherer(character)
    for statement in statements:
        gatherer.add(statement)
    gatherer.read_rows()


class _Gatherer:
    def __init__(self, character: CharacterSyntax) -> None:
        self._character = character
        self._named: dict[str, SetSyntax] = {}
        self._open: SetSyntax | None = None
        """The set of the latest heading, which takes the rows that name none."""
        self._last: Statement | None = None
        self._bodies: list[tuple[SetSyntax, Statement]] = []

    def add(self, statement: Statement) -> None:
        match statement.phrase:
            case Heading() as heading:
                self._heading(statement, heading)
            case Header() as header if self._open:
                self._header(statement, header, self._open)
            case Row(label=SetLabel() as label):
                self._bodies.append((self._set(label, statement.line), statement))
            case Row() if self._open:
                self._bodies.append((self._open, statement))
            case _:
                self._stray(statement)
        self._last = statement

    def read_rows(self) -> None:
        """Cells can be told apart only now that every set's name and columns are known."""
        for move_set, statement in self._bodies:
            row = statement.phrase
            is_row = isinstance(row, Row)
            move_set.body.append(self._row(statement, move_set) if is_row else statement.text)

    def _fault(self, diagnostic: Diagnostic) -> None:
        self._character.faults.append(diagnostic)

    def _set(self, label: SetLabel, line: Line) -> SetSyntax:
        return self._named.get(label.name) or self._new_set(label, line)

    def _new_set(self, label: SetLabel, line: Line) -> SetSyntax:
        move_set = SetSyntax(label.name, line.span(*label.where))
        self._character.sets.append(move_set)
        self._named.setdefault(label.name, move_set)
        return move_set

    def _heading(self, statement: Statement, heading: Heading) -> None:
        line = statement.line
        move_set = self._set(heading.label, line)
        if move_set.heading is not None:
            goes_on = heading.continued or (statement.tops_page and move_set is self._open)
            if goes_on and heading.dice in (None, move_set.dice):
                move_set.heading_comments = move_set.heading_comments.then(statement.comments)
                self._open = move_set
                return
            move_set = self._new_set(heading.label, line)
        move_set.heading, move_set.heading_comments = line, statement.comments
        move_set.span = line.span(*heading.label.where)
        if heading.title:
            move_set.title = free_text(line.text[slice(*heading.title)]).rstrip(DASHES + " ")
        move_set.dice = self._dice(line, heading)
        self._open = move_set

    def _dice(self, line: Line, heading: Heading) -> Dice | None:
        if heading.is_damaged:
            self._fault(line_faults.damaged_heading(line, heading.label))
            return None
        if heading.dice is None or heading.dice_at is None:
            return Dice()
        dice, span = heading.dice, line.span(*heading.dice_at)
        if dice.count > MAX_COUNT or dice.sides > MAX_SIDES:
            hint = f"use at most {MAX_COUNT} dice, of at most {MAX_SIDES} sides"
            self._fault(TOO_LARGE.at(span, f"{span.text} is past the limit for dice", hint=hint))
        elif not dice.can_be_rolled:
            hint = "name at least one die, as in `(1 die)`, `(2 dice)` or `(d20)`"
            self._fault(SYNTAX.at(span, f"{span.text} cannot be rolled", hint=hint))
        else:
            return dice
        return None

    def _header(self, statement: Statement, header: Header, move_set: SetSyntax) -> None:
        if len(set(header.columns)) < len(header.columns):
            self._fault(line_faults.bad_header(statement.line))
        elif move_set.header is None or move_set.columns == header.columns:
            move_set.header, move_set.columns = statement.line, header.columns
            move_set.header_comments = move_set.header_comments.then(statement.comments)
            return
        elif move_set.columns is not None:
            self._fault(line_faults.changed_header(statement.line, move_set.name))
        move_set.columns = None
        self._bodies.append((move_set, statement))

    def _stray(self, statement: Statement) -> None:
        last, line = self._last, statement.line
        label = set_label(line.text)
        is_row = line_faults.looks_like_row(statement)
        move_set = (self._named.get(label.name) if label else None) or self._open
        if move_set and last and last.line is move_set.heading and _looks_like_header(statement):
            self._fault(line_faults.bad_header(line))
            move_set.columns = None
        elif move_set and move_set.columns is None and (is_row or "\t" in line.text):
            is_row = True  # Under columns that are not understood, no row can be judged.
        elif is_row or not (last and _is_stray_prose(last)):
            self._fault(line_faults.stray(statement, self._open.name if self._open else None))
        if move_set is None and not is_row and self._bodies:
            move_set = self._bodies[-1][0]
        if move_set is None:
            self._character.strays.append(statement.text)
        else:
            move_set.lost_row |= is_row
            self._bodies.append((move_set, statement))

    def _row(self, statement: Statement, move_set: SetSyntax) -> RowSyntax:
        row, line = statement.phrase, statement.line
        assert isinstance(row, Row)
        if move_set.columns is None:
            return RowSyntax(line, row.rolls, (), statement.comments)
        cells = RowReader(line, row, self._named).cells(move_set.columns)
        if isinstance(cells, Diagnostic):
            self._fault(cells)
            targets = _possible_targets(line, self._named, move_set.columns)
            return RowSyntax(line, row.rolls, (), statement.comments, targets)
        return RowSyntax(line, row.rolls, cells, statement.comments)


def _possible_targets(
    line: Line, sets: Container[str], columns: tuple[Mode, ...]
) -> frozenset[str] | None:
    """If it is clear what a broken row's action is, it leads at most to the sets it mentions."""
    if len(columns) > 1 or near_miss(line.text, len(line.text), sets) is None:
        return None
    return frozenset(word for word in _WORD.findall(line.text.upper()) if word in sets)


def _is_stray_prose(statement: Statement) -> bool:
    return isinstance(statement.phrase, Prose) and not line_faults.looks_like_row(statement)


def _looks_like_header(statement: Statement) -> bool:
    text = statement.line.text.lower()
    has_title = any(title in text for title in ("if friend", "if enemy", "maneuver"))
    return text.startswith(("#", "roll\t", "roll  ")) or has_title
