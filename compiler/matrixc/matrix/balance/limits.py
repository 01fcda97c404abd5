"""Keeps each maneuver's chance near to what its author wrote, wherever its set is rolled.

Rows that say the same are one maneuver. A set's chances differ on a borrower's sheet that replaces
some rows, and with the counters that its dice depend on, so the limit must hold in each such case.
"""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from matrixc.core.dice import Dice
from matrixc.core.rule import Amount, rewritten
from matrixc.matrix.effects import LIVES_LEFT
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.tables import Character, MoveSet, amount_of, dice_for

MOST_CHANGE = 3
"""A gentle option makes no maneuver more than this many times likelier or rarer."""


class Limit:
    """The `chances` of the maneuvers of some copies of a set, for each case in turn."""

    def __init__(self, copies: Iterable[tuple[Character, MoveSet]]) -> None:
        self._cases: list[tuple[dict[int, int], Mapping[int, float]]] = []
        found: dict[object, int] = {}
        for character, move_set in copies:
            for dice in _dice_of(character, move_set):
                maneuvers = {
                    roll: found.setdefault((len(self._cases), row.friend, row.enemy), len(found))
                    for roll, row in move_set.row_for.items()
                }
                rolls, ends = dict.fromkeys(maneuvers, 0.0), (min(maneuvers), max(maneuvers))
                for total, ways in dice.ways.items():
                    if (roll := min(max(total, ends[0]), ends[1])) in rolls:
                        rolls[roll] += ways / dice.throws
                self._cases.append((maneuvers, rolls))
        self.chances = np.zeros(len(found))
        for maneuvers, own in self._cases:
            np.add.at(self.chances, list(maneuvers.values()), list(own.values()))

    def gained(self, owners: Mapping[int, Sequence[int]]) -> Floats:
        """Return what each chance gains if some rolls go to the rows that now have other rolls."""
        found = np.zeros(len(self.chances))
        for maneuvers, chances in self._cases:
            for roll, (owner, *_) in owners.items():
                found[maneuvers[roll]] -= chances[roll]
                found[maneuvers[owner]] += chances[roll]
        return found

    def allows(self, gains: Sequence[Floats]) -> NDArray[np.bool_]:
        """Return which of some gains are within the limit."""
        before, most = self.chances, MOST_CHANGE * (1 + 1e-9)
        after = before + np.array(gains)
        return np.asarray(((after <= most * before) & (before <= most * after)).all(axis=1))


def _dice_of(character: Character, move_set: MoveSet) -> list[Dice]:
    """Return a set's dice alone, then with its counters at their start and at their most."""
    held = {each.name: (each.start, each.most) for each in character.counters}
    held[LIVES_LEFT] = character.lives, character.lives

    def dice_at(end: int) -> Dice:
        values: dict[Amount, int] = {each: held[each.name][end] for each in move_set.modifiers}
        return dice_for(rewritten(amount_of(move_set.dice), lambda term: values.get(term, term)))

    return [move_set.dice, dice_at(0), dice_at(1)] if move_set.modifiers else [move_set.dice]
