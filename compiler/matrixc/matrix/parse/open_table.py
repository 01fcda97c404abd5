"""The table being read, which says whether a number starts a row or only carries one on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from matrixc.core.dice import MAX_SIDES, Dice
from matrixc.matrix.parse.classify import Statement
from matrixc.matrix.parse.lines import Header, Heading, Row


class OpenTable:
    """What has been seen of the table under the latest heading."""

    def __init__(self, heading: Heading, below: Iterable[Statement]) -> None:
        self.name = heading.label.name
        self.columns = 1
        self._titles: list[str] = []
        dice = heading.dice or Dice()
        self._dice = dice if dice.can_be_rolled else Dice(1, MAX_SIDES)
        self._taken: set[int] = set()
        self._openings: Counter[int | None] = Counter()
        bare = 0
        for statement in below:
            if isinstance(statement.phrase, Heading):
                break
            if isinstance(statement.phrase, Row):
                self._openings[statement.phrase.rolls[0].low] += 1
                bare += statement.phrase.text_start == len(statement.line.text)
        self.has_a_cell_a_line = 2 * bare > self._openings.total()

    def set_header(self, text: str, header: Header) -> None:
        self.columns, self._titles = len(header.columns), text.split()

    def is_header_again(self, text: str, *, in_part: bool = False) -> bool:
        words = text.split()
        return words == self._titles or (in_part and set(words) <= set(self._titles))

    def holds(self, row: Row) -> bool:
        return row.label is None or row.label.name == self.name

    def take(self, row: Row) -> None:
        if self.holds(row):
            self._taken.update(self._results(row))

    def has_room_for(self, row: Row, after: Row | None = None) -> bool:
        """Whether `row` can be the next, once the unfinished row `after` has its results."""
        taken = self._taken.union(self._results(after)) if after else self._taken
        free = set(row.rolls[0].results(self._dice)) - taken
        if not free or self._openings[row.rolls[0].low] < 2:
            return bool(free)
        # Two lines begin with this number: the row is the one that comes in its turn.
        first = min(free)
        return all(result in taken for result in self._dice.ways if result < first)

    def _results(self, row: Row) -> Iterable[int]:
        rolls = row.rolls if self.holds(row) else ()
        return (result for roll in rolls for result in roll.results(self._dice))
