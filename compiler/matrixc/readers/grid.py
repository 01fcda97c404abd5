"""The rows of a spreadsheet or a table, in the order in which a person would read them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TypeVar

from matrixc.core.source import Line

Cell = TypeVar("Cell")

# What the first column of a table holds: a short cell that starts with a number, or its header.
_KEY = re.compile(r"#$|\d.{0,18}$")


def reading_order(
    rows: Sequence[Mapping[int, Cell]], text: Callable[[Cell], str]
) -> Iterator[list[Cell | None]]:
    """Each row's cells, with None for a gap. `rows` map column numbers to cells with text.

    Tables that stand side by side come one after the other, and unused columns are left out.
    """
    keys = _key_columns(rows, text)
    for band in _bands(rows, keys[1]) if len(keys) > 1 else [rows]:
        strips: dict[int, list[Mapping[int, Cell]]] = {}
        for row in band:
            for strip, part in _parts(row, keys).items():
                strips.setdefault(strip, []).append(part)
        for strip in sorted(strips):
            yield from _close_up(strips[strip], keys[strip] if keys else None)


def joined(cells: Sequence[Line]) -> Line:
    """One line with a tab between the cells, less the empty ones at its end."""
    last = max((n for n, cell in enumerate(cells) if cell.text), default=0)
    return cells[0].join(cells[1 : last + 1], "\t")


def _key_columns(rows: Sequence[Mapping[int, Cell]], text: Callable[[Cell], str]) -> list[int]:
    """The columns at which tables start: mostly keys, each with words to its right."""
    votes: Counter[int] = Counter()
    for row in rows:
        for (column, cell), (_, after) in pairwise(sorted(row.items())):
            votes[column] += 1 if _KEY.match(text(cell)) and not _KEY.match(text(after)) else -1
    return sorted(column for column, count in votes.items() if count > 0)


def _parts(row: Mapping[int, Cell], keys: Sequence[int]) -> dict[int, dict[int, Cell]]:
    parts: dict[int, dict[int, Cell]] = {} if row else {0: {}}
    for column, cell in row.items():
        parts.setdefault(max(bisect_right(keys, column) - 1, 0), {})[column] = cell
    return parts


def _bands(rows: Sequence[Mapping[int, Cell]], edge: int) -> Iterator[Sequence[Mapping[int, Cell]]]:
    """Cut across the sheet at each title, so that the tables under it stay together.

    A title has its row to itself, and below it comes no table row but another lone cell.
    """
    left = [(n, count) for n, row in enumerate(rows) if (count := sum(at < edge for at in row))]
    titles = [n for (n, count), (_, below) in pairwise(left) if count == below == len(rows[n]) == 1]
    for start, end in pairwise([0, *titles, len(rows)]):
        yield rows[start:end]


def _close_up(rows: Sequence[Mapping[int, Cell]], key: int | None) -> Iterator[list[Cell | None]]:
    used = sorted({column for row in rows for column in row})
    for row in rows:
        if len(row) < 2:
            yield list(row.values())
            continue
        first = min(row) if key is None else min(key, *row)
        columns = used[bisect_right(used, first - 1) : bisect_right(used, max(row))]
        yield [row.get(column) for column in columns]
