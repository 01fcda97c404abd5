"""Edits, and a character with some of them made.

An edit only moves rolls between the rows of one set. A row's text and action stay together, so
the sheet still tells its story.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import NamedTuple, TypeVar

from matrixc.core.dice import Dice
from matrixc.core.prose import shortened
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.results import Edit
from matrixc.matrix.odds.turn import roll_chances
from matrixc.matrix.tables import Row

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
    roll: int | None
    """The roll given; None for a swap."""
    source: int
    sink: int
    throws: int
    empties: bool


@dataclass(eq=False)
class Draft:
    chain: Chain
    parent: Draft | None = None
    move: Move | None = None
    estimate: float = field(default=0.0, init=False)
    """Its strength, to about 1e-4, once it has been judged."""

    @cached_property
    def layouts(self) -> dict[int, Layout]:
        """For each set that has changed, by its number."""
        if not (self.parent and self.move):
            return {}
        number = self.move.number
        return self.parent.layouts | {number: _moved(self.parent.layout(number), self.move)}

    def layout(self, number: int) -> Layout:
        return self.layouts.get(number) or tuple(row.rolls for row in self.chain.sets[number].rows)

    @cached_property
    def removed(self) -> frozenset[tuple[int, int]]:
        """The set and row numbers of the rows that have given away their last roll."""
        if not (self.parent and self.move):
            return frozenset()
        emptied = [(self.move.number, self.move.row)] if self.move.empties else []
        return self.parent.removed.union(emptied)

    @cached_property
    def changes(self) -> dict[tuple[int, int], int]:
        """By set and place, the throws gained or lost since the first draft."""
        if not (self.parent and self.move):
            return {}
        changes = self.parent.changes.copy()
        number, _, _, _, source, sink, throws, _ = self.move
        for key, gain in ((number, source), -throws), ((number, sink), throws):
            if total := changes.pop(key, 0) + gain:
                changes[key] = total
        return changes

    def chances(self) -> Floats:
        table = roll_chances(self.chain)
        for (number, place), gain in self.changes.items():
            count = self.chain.throws(number)[place] + gain
            table[number, place] = count / self.chain.sets[number].dice.throws
        return table

    @property
    def edits(self) -> tuple[Edit, ...]:
        if not (self.parent and self.move):
            return ()
        return (*self.parent.edits, _edit(self.parent, self.move))


def moves(number: int, dice: Dice, leads: Sequence[int], layout: Layout) -> list[Move]:
    """One edit for each effect that an edit can have on a set: the one that reads best."""
    best: dict[tuple[int, int, int, int], tuple[int, Move]] = {}
    for untidiness, move in _all_moves(number, dice, leads, layout):
        effect = (move.source, move.sink, move.throws, move.row if move.empties else -1)
        if effect not in best or untidiness < best[effect][0]:
            best[effect] = untidiness, move
    return [move for _, move in best.values()]


def _all_moves(
    number: int, dice: Dice, leads: Sequence[int], layout: Layout
) -> Iterator[tuple[int, Move]]:
    """Each with the number of ranges that it adds to the table."""
    throws = [dice.count_throws(rolls) for rolls in layout]
    rows = _sample([row for row, rolls in enumerate(layout) if rolls])
    for pair in combinations(rows, 2):
        other, row = sorted(pair, key=throws.__getitem__)
        if leads[row] != leads[other] and (gap := throws[row] - throws[other]):
            yield 0, Move(number, row, other, None, leads[row], leads[other], gap, False)
    results = list(dice.ways)
    owner = {roll: row for row, rolls in enumerate(layout) for roll in rolls}
    for at in _sample(range(len(results))):
        roll = results[at]
        row, ways = owner[roll], dice.ways[roll]
        beside = [owner[results[near]] for near in (at - 1, at + 1) if 0 <= near < len(results)]
        for other in dict.fromkeys(beside + rows):
            if leads[row] != leads[other]:
                empties = len(layout[row]) == 1
                move = Move(number, row, other, roll, leads[row], leads[other], ways, empties)
                yield beside.count(row) - beside.count(other), move


def _sample(items: Sequence[_T]) -> list[_T]:
    count = min(len(items), _SAMPLE)
    return [items[at * (len(items) - 1) // max(count - 1, 1)] for at in range(count)]


def _moved(layout: Layout, move: Move) -> Layout:
    rows = list(layout)
    if move.roll is None:
        rows[move.row], rows[move.other] = rows[move.other], rows[move.row]
    else:
        rows[move.row] = tuple(roll for roll in rows[move.row] if roll != move.roll)
        rows[move.other] = tuple(sorted((*rows[move.other], move.roll)))
    return tuple(rows)


def _edit(draft: Draft, move: Move) -> Edit:
    move_set, layout = draft.chain.sets[move.number], draft.layout(move.number)
    ours, theirs = layout[move.row], layout[move.other]
    one, other = (
        f"{_quoted(move_set.rows[row])} ({move_set.dice.spell(layout[row])})"
        for row in (move.row, move.other)
    )
    if move.roll is None:
        words = f"In set {move_set.name}, swap the rolls of {one} and {other}."
        return Edit("swap", move_set.name, ours, theirs, words)
    if move.empties:
        words = f"In set {move_set.name}, drop {one} and give its roll to {other}."
    else:
        words = f"In set {move_set.name}, give the {move.roll} from {one} to {other}."
    return Edit("give", move_set.name, (move.roll,), theirs, words)


def _quoted(row: Row) -> str:
    outcome = row.enemy or row.friend
    assert outcome is not None
    return f'"{shortened(outcome.text, 50) or outcome.instruction}"'
