"""Checks that all of a character's `If` tables have the same columns."""

from collections.abc import Iterator, Mapping

from matrixc.core.diagnostics import Check, Diagnostic, Label, Severity
from matrixc.matrix.syntax import SetSyntax
from matrixc.matrix.tables import Mode

MISSING_COLUMN = Check(
    "missing-column",
    Severity.ERROR,
    finds="A row that is short of a cell, or an `If` table without a column that another has.",
    why="A match of that kind would reach a cell that is not there. A character whose tables "
    "all have only `If Enemy` is fine: it just never fights as a friend.",
    bad="""\
SET A
#     If Friend           If Enemy
2-8   Jab – [other turn]
9-12  Tap out – YOU WIN   Knock out – YOU WIN
""",
    good="""\
SET A
#     If Friend           If Enemy
2-8   Jab – [other turn]  Jab – [other turn]
9-12  Tap out – YOU WIN   Knock out – YOU WIN
""",
)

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
