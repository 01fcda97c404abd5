"""Putting the rows of a spreadsheet or table into the order in which a person reads them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from matrixc.core.source import Line
from matrixc.readers.headings import has_heading, key_columns

Cell = TypeVar("Cell")

# A table's first column holds short cells that start with a number, under the header `#`.
_ROLL = re.compile(r"#$|\d.{0,18}$")


def reading_order(
    rows: Sequence[Mapping[int, Cell]], text: Callable[[Cell], str]
) -> Iterator[list[Cell | None]]:
    """Yield each row's cells, with None for a gap. `rows` map column numbers to cells with text.

    Tables that stand side by side come one after the other, and unused columns are left out.
    """
    is_headed = has_heading("\t".join(map(text, row.values())) for row in rows)
    if not is_headed and any(key_columns(map(text, row.values())) for row in rows):
        # In one long table, a cell at the start of a row may be empty.
        yield from in_columns(rows)
        return
    starts = _table_starts(rows, text)
    for section in _split_at_titles(rows, starts[1]) if len(starts) > 1 else [rows]:
        tables: dict[int, list[Mapping[int, Cell]]] = {}
        for row in section:
            for table, part in _split_by_table(row, starts).items():
                tables.setdefault(table, []).append(part)
        for table in sorted(tables):
            yield from _without_unused_columns(tables[table], starts[table] if starts else None)


def in_columns(rows: Sequence[Mapping[int, Cell]]) -> Iterator[list[Cell | None]]:
    """Yield each row's cells, where they stand in the columns that any row uses."""
    used = sorted({column for row in rows for column in row})
    for row in filter(None, rows):
        yield [row.get(column) for column in used[: bisect_right(used, max(row))]]


def joined(cells: Sequence[Line]) -> Line:
    """Join cells into one line with tabs between them, dropping the empty ones at its end."""
    last = max((n for n, cell in enumerate(cells) if cell.text), default=0)
    return replace(cells[0].join(cells[1 : last + 1], "\t"), is_cells=True)


def _table_starts(rows: Sequence[Mapping[int, Cell]], text: Callable[[Cell], str]) -> list[int]:
    """Return the columns where tables start: those that mostly hold a roll with words beside it."""
    votes: Counter[int] = Counter()
    for row in rows:
        for (column, cell), (_, after) in pairwise(sorted(row.items())):
            votes[column] += 1 if _ROLL.match(text(cell)) and not _ROLL.match(text(after)) else -1
    return sorted(column for column, count in votes.items() if count > 0)


def _split_by_table(row: Mapping[int, Cell], starts: Sequence[int]) -> dict[int, dict[int, Cell]]:
    """Share out a row's cells among the tables that stand side by side, numbered from 0."""
    parts: dict[int, dict[int, Cell]] = {} if row else {0: {}}
    for column, cell in row.items():
        parts.setdefault(max(bisect_right(starts, column) - 1, 0), {})[column] = cell
    return parts


def _split_at_titles(
    rows: Sequence[Mapping[int, Cell]], edge: int
) -> Iterator[Sequence[Mapping[int, Cell]]]:
    """Split the rows at each title, so that the tables under a title stay together.

    A title has its row to itself, and the next row also has a lone cell to the left of `edge`.
    """
    left = [(n, count) for n, row in enumerate(rows) if (count := sum(at < edge for at in row))]
    titles = [n for (n, count), (_, below) in pairwise(left) if count == below == len(rows[n]) == 1]
    for start, end in pairwise([0, *titles, len(rows)]):
        yield rows[start:end]


def _without_unused_columns(
    rows: Sequence[Mapping[int, Cell]], start: int | None
) -> Iterator[list[Cell | None]]:
    """Yield the cells of one table's rows, leaving out the columns that no row uses."""
    used = sorted({column for row in rows for column in row})
    for row in rows:
        if len(row) < 2:
            yield list(row.values())
            continue
        first = min(row) if start is None else min(start, *row)
        columns = used[bisect_right(used, first - 1) : bisect_right(used, max(row))]
        yield [row.get(column) for column in columns]
