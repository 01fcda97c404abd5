"""Solves one fighter's turn in floats: where it leaves the coin, and how many rolls it takes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import LOST, WON, Floats, absorb, with_endings
from matrixc.matrix.tables import Character, Mode

# Floats end at 1e308; this leaves room to add such numbers up.
_MOST_ROLLS = 1e290

_MOST_SETS_A_STACK = 600


@dataclass(frozen=True, slots=True)
class Turn:
    """What comes of a turn that starts in each set."""

    chances: Floats
    """The chance of going from each set to each set, to `WON` or to `LOST`."""
    rolls: Floats
    turns_left: float
    """The expected turns until this fighter ends the match, from the slowest set."""

    @property
    def size(self) -> int:
        return len(self.rolls)

    @property
    def curves(self) -> Floats:
        """The values of one turn, with a row for each set and a column for each `Curve`."""
        passes = self.chances[:WON, :WON].sum(axis=1)
        return np.column_stack([np.ones(self.size), passes, self.chances[:WON, WON:], self.rolls])

    def among(self, sets: list[int]) -> Turn:
        """Return the turn for only these sets, which must be all those where a turn can end."""
        kept = [*sets, WON, LOST]
        return Turn(self.chances[kept][:, kept], self.rolls[sets], self.turns_left)


def roll_chances(chain: Chain) -> Floats:
    """Return, for each set, the chance that one roll leads to each place."""
    table = np.zeros((chain.size, chain.places))
    for number, move_set in enumerate(chain.sets):
        throws = move_set.dice.throws
        for place, count in chain.throws(number).items():
            table[number, place] = count / throws
    return table


def solve_turn(chain: Chain) -> Turn:
    """Solve a turn from every set. Raise `UsageError` if floats cannot count a match's rolls."""
    once = np.ones((chain.size, 1))
    with np.errstate(all="ignore"):
        turn = absorb(np.hstack([roll_chances(chain), once]), rewards=1)
        turns_left, rolls_left = absorb(np.hstack([turn, once]), rewards=2).max(axis=0)[:-3:-1]
    if not rolls_left < _MOST_ROLLS:
        raise UsageError(
            f"{chain.name} needs over {_MOST_ROLLS:.0e} rolls to end a match, too many to count",
            "give the sheet a likelier way to win",
        )
    return Turn(with_endings(turn[:, :-1]), turn[:, -1], float(turns_left))


def solve_resting(chain: Chain) -> Turn:
    """Solve a turn from only the sets where one can begin, which is all that a match needs."""
    return solve_turn(chain).among(chain.resting())


def unmeasurable(character: Character, mode: Mode) -> UsageError | None:
    """Return the error that says why floats cannot measure this fighter, or None if they can."""
    try:
        if (chain := Chain(character, mode)).moves:
            solve_turn(chain)
    except UsageError as error:
        return error
    return None


def stackable(turns: Sequence[Turn], chosen: Iterable[int]) -> list[list[int]]:
    """Group the chosen fighters by their number of sets, in groups that fit in memory."""
    by_size = defaultdict(list)
    for index in chosen:
        by_size[turns[index].size].append(index)
    groups = []
    for size, members in by_size.items():
        count = max(1, _MOST_SETS_A_STACK // size)
        groups += [members[at : at + count] for at in range(0, len(members), count)]
    return groups
