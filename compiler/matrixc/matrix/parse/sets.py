"""Gathering one character's headings, headers and rows into sets."""

from __future__ import annotations

from collections import defaultdict
from itertools import zip_longest

from matrixc.core.checks import SYNTAX, TOO_LARGE
from matrixc.core.diagnostics import Diagnostic
from matrixc.core.dice import MAX_COUNT, MAX_SIDES, Dice
from matrixc.core.source import Line
from matrixc.core.text import DASHES
from matrixc.matrix.parse import line_faults
from matrixc.matrix.parse.body import read_body
from matrixc.matrix.parse.cells import free_text
from matrixc.matrix.parse.classify import Statement, set_label
from matrixc.matrix.parse.lines import Header, Heading, Prose, Row, SetLabel
from matrixc.matrix.syntax import CharacterSyntax, SetSyntax


def gather_sets(character: CharacterSyntax, statements: list[Statement]) -> None:
    """Fill in `character.sets`, and add to its faults."""
    gatherer = _Gatherer(character)
    for statement, below in zip_longest(statements, statements[1:]):
        gatherer.add(statement, below)
    # Cells can be told apart only now that every set's name and columns are known.
    names = {move_set.name for move_set in character.sets}
    for move_set in character.sets:
        character.faults += read_body(move_set, gatherer.bodies[move_set], names)


class _Gatherer:
    def __init__(self, character: CharacterSyntax) -> None:
        self._character = character
        self._named: dict[str, SetSyntax] = {}
        self._open: SetSyntax | None = None
        """The set of the latest heading, which takes the rows that name none."""
        self._first_rolls: set[int | None] = set()
        """How each row under that heading starts."""
        self._lost_heading = False
        self._last: Statement | None = None
        self.bodies: dict[SetSyntax, list[Statement]] = defaultdict(list)

    def add(self, statement: Statement, below: Statement | None) -> None:
        match statement.phrase:
            case Heading() as heading:
                self._heading(statement, heading)
            case Header() if self._starts_over(below):
                self._fault(line_faults.setless(statement))
                self._character.strays.append(statement.text)
                self._open, self._lost_heading = None, True
            case Header() | Row(label=None) if self._lost_heading:
                self._character.strays.append(statement.text)
            case Header() as header if self._open:
                self._header(statement, header, self._open)
            case Row(label=SetLabel() as label):
                self.bodies[self._set(label, statement.line)].append(statement)
            case Row(rolls=rolls) if self._open:
                self._first_rolls.add(rolls[0].low)
                self.bodies[self._open].append(statement)
            case _:
                self._stray(statement)
        self._last = statement

    def _starts_over(self, below: Statement | None) -> bool:
        """Whether the rows begin again, so that a header is a new table's and not a repeat."""
        row = below.phrase if below else None
        return (
            self._open is not None
            and isinstance(row, Row)
            and row.rolls[0].low in self._first_rolls
        )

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
        self._first_rolls, self._lost_heading = set(), False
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
        self.bodies[move_set].append(statement)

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
        if move_set is None and not is_row and self._character.sets:
            move_set = self._character.sets[-1]
        if move_set is None:
            self._character.strays.append(statement.text)
        else:
            move_set.lost_row |= is_row
            self.bodies[move_set].append(statement)


def _is_stray_prose(statement: Statement) -> bool:
    return isinstance(statement.phrase, Prose) and not line_faults.looks_like_row(statement)


def _looks_like_header(statement: Statement) -> bool:
    text = statement.line.text.lower()
    has_title = any(title in text for title in ("if friend", "if enemy", "maneuver"))
    return text.startswith(("#", "roll\t", "roll  ")) or has_title
