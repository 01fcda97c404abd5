"""The edits that can be made to one set.

An edit only moves rolls between rows. A row's text and action stay together, so the sheet still
tells its story.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple, TypeVar

from matrixc.matrix.odds.chain import Chain

_T = TypeVar("_T")
Layout = tuple[tuple[int, ...], ...]
"""The rolls of each row of a set, with the rows in their first order."""

# A table of 20d100 has millions of edits; an even sample of its rows and rolls serves as well.
_SAMPLE = 100


class Move(NamedTuple):
    """An edit in the making. It takes `throws` from the place `source` to the place `sink`."""

    number: int
    row: int
    other: int
    given: tuple[int, ...]
    """The rolls that `row` gives to `other`; none for a swap."""
    source: int
    sink: int
    throws: int
    splits: int = 0
    """The commas that it adds to the table's rolls."""
    empties: bool = False
    loses: bool = False
    """It empties a row that has no twin."""

    def made_in(self, layout: Layout) -> Layout:
        rows = list(layout)
        if self.given:
            rows[self.row] = tuple(sorted(set(rows[self.row]).difference(self.given)))
            rows[self.other] = tuple(sorted(rows[self.other] + self.given))
        else:
            rows[self.row], rows[self.other] = rows[self.other], rows[self.row]
        return tuple(rows)


def has_a_row_for_each_roll(rows: Iterable[tuple[int, ...]]) -> bool:
    """As the rulebook's tables do. There, a maneuver that gains a roll is written out again."""
    return all(len(rolls) == 1 for rolls in rows)


def moves(chain: Chain, number: int, layout: Layout, *, ranges: bool = False) -> list[Move]:
    """One edit for each effect that an edit can have on a set: the one that reads best.

    With `ranges`, one edit may give away many rolls from the end of a range.
    """
    table = _Table(chain, number, layout)
    best: dict[tuple[int, int, int, int], Move] = {}
    for move in (*table.swaps(), *table.gifts(), *(table.range_gifts() if ranges else ())):
        effect = (move.source, move.sink, move.throws, move.row if move.empties else -1)
        if effect not in best or move.splits < best[effect].splits:
            best[effect] = move
    return list(best.values())


class _Table:
    """`at` is an index into the results of the dice, which for d66 have gaps."""

    def __init__(self, chain: Chain, number: int, layout: Layout) -> None:
        self._number, self._layout, self._leads = number, layout, chain.leads[number]
        self._dice = chain.sets[number].dice
        self._results = tuple(self._dice.ways)
        owner = {roll: row for row, rolls in enumerate(layout) for roll in rolls}
        self._owners = [owner[roll] for roll in self._results]
        kept = [row for row, rolls in enumerate(layout) if rolls]
        self._rows = _sample(kept)
        self._stories = [(row.friend, row.enemy) for row in chain.sets[number].rows]
        self._has_ranges = not has_a_row_for_each_roll(row.rolls for row in chain.sets[number].rows)
        self._copies = Counter(self._stories[row] for row in kept)

    def swaps(self) -> Iterator[Move]:
        throws = {row: self._dice.count_throws(self._layout[row]) for row in self._rows}
        for pair in combinations(self._rows, 2):
            other, row = sorted(pair, key=throws.__getitem__)
            source, sink, gap = self._leads[row], self._leads[other], throws[row] - throws[other]
            if source != sink and gap:
                yield Move(self._number, row, other, (), source, sink, gap)

    def gifts(self) -> Iterator[Move]:
        ends = [at for run in self._runs() if len(run) > 1 for at in (run[0], run[-1])]
        for at in sorted({*_sample(range(len(self._results))), *_sample(ends)}):
            yield from self._giving(at, at + 1, self._rows)

    def range_gifts(self) -> Iterator[Move]:
        one_of_each_kind = list({self._leads[row]: row for row in self._rows}.values())
        for run in self._runs():
            for cut in _sample(run[1:]):
                yield from self._giving(run[0], cut, one_of_each_kind)
                yield from self._giving(cut, run[-1] + 1, one_of_each_kind)

    def _runs(self) -> list[list[int]]:
        return [list(run) for _, run in groupby(range(len(self._owners)), self._owners.__getitem__)]

    def _giving(self, start: int, stop: int, takers: list[int]) -> Iterator[Move]:
        """The rolls from `start` to before `stop`, to their neighbours and to each of `takers`."""
        row, given = self._owners[start], self._results[start:stop]
        source, throws = self._leads[row], self._dice.count_throws(given)
        empties = len(given) == len(self._layout[row])
        loses = empties and self._copies[self._stories[row]] == 1
        beside = [self._owners[at] for at in (start - 1, stop) if 0 <= at < len(self._owners)]
        for other in dict.fromkeys(beside + takers):
            if (sink := self._leads[other]) != source:
                splits = (beside.count(row) - beside.count(other) + empties) * self._has_ranges
                yield Move(
                    self._number, row, other, given, source, sink, throws, splits, empties, loses
                )


def _sample(items: Sequence[_T]) -> list[_T]:
    count = min(len(items), _SAMPLE)
    return [items[at * (len(items) - 1) // max(count - 1, 1)] for at in range(count)]
