"""Reading the rows that were gathered under one set."""

import re
from collections.abc import Collection, Sequence

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.source import Line
from matrixc.matrix.parse import line_faults
from matrixc.matrix.parse.cells import RowReader
from matrixc.matrix.parse.classify import Statement
from matrixc.matrix.parse.lines import Row
from matrixc.matrix.parse.near_miss import near_miss
from matrixc.matrix.syntax import RowSyntax, SetSyntax
from matrixc.matrix.tables import Mode

_WORD = re.compile(r"\w+")


def read_body(
    move_set: SetSyntax, statements: Sequence[Statement], sets: Collection[str]
) -> list[Diagnostic]:
    """Fill in `move_set.body`, and return the faults of its rows."""
    faults = []
    if _lacks_a_column(move_set, statements, sets):
        faults.append(line_faults.header_wanted(move_set))
        move_set.columns = None
    for statement in statements:
        row, line, comments = statement.phrase, statement.line, statement.comments
        if not isinstance(row, Row):
            move_set.body.append(statement.text)
        elif move_set.columns is None:
            move_set.body.append(RowSyntax(line, row.rolls, (), comments))
        elif isinstance(cells := RowReader(line, row, sets).cells(move_set.columns), Diagnostic):
            faults.append(cells)
            targets = None if len(move_set.columns) > 1 else _possible_targets(line, sets)
            move_set.body.append(RowSyntax(line, row.rolls, (), comments, targets))
        else:
            move_set.body.append(RowSyntax(line, row.rolls, cells, comments))
    return faults


def _lacks_a_column(
    move_set: SetSyntax, statements: Sequence[Statement], sets: Collection[str]
) -> bool:
    """Whether every row has two outcomes, so that the fault is the header's and not theirs."""
    columns = move_set.columns
    if columns is None or len(columns) > 1 or len(statements) < 2:
        return False

    def has_two_outcomes(statement: Statement) -> bool:
        row = statement.phrase
        if not isinstance(row, Row) or len(row.cells.deeds) < 2:
            return False
        reader = RowReader(statement.line, row, sets)
        as_two = reader.cells(tuple(Mode))
        if isinstance(as_two, Diagnostic) or not all(cell.outcome.text for cell in as_two):
            return False
        return isinstance(reader.cells(columns), Diagnostic)

    return all(map(has_two_outcomes, statements))


def _possible_targets(line: Line, sets: Collection[str]) -> frozenset[str] | None:
    """If it is clear what a broken row's action is, it leads at most to the sets it mentions."""
    if near_miss(line.text, len(line.text), sets) is None:
        return None
    return frozenset(word for word in _WORD.findall(line.text.upper()) if word in sets)
