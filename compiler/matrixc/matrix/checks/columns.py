"""Checks that all of a character's `If` tables have the same columns."""

from collections.abc import Iterator, Mapping

from matrixc.core.diagnostics import Diagnostic, Label
from matrixc.matrix.parse.errors import MISSING_COLUMN
from matrixc.matrix.syntax import SetSyntax
from matrixc.matrix.tables import Mode

CHECKS = (MISSING_COLUMN,)


def check(sets: Mapping[str, SetSyntax]) -> Iterator[Diagnostic]:
    """Report each `If` table that lacks a column which another has."""
    tables = [
        (name, each.header.span(), each.columns)
        for name, each in sets.items()
        if each.header and each.columns
    ]
    for mode in Mode:
        example = next((table for table in tables if mode in table[2]), None)
        if example is None:
            continue
        for name, header, columns in tables:
            if mode not in columns:
                yield MISSING_COLUMN.at(
                    header,
                    f"set {name} has no `{mode.column}` column, but set {example[0]} has one",
                    label=f"a match between {mode.plural} would have nothing to read here",
                    related=[Label(example[1], f"set {example[0]} has the column")],
                    hint=f"add the column to set {name}, or take it out of every table",
                )
