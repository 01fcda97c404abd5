"""One fighter's whole turn, in floats."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import Floats, absorb
from matrixc.matrix.tables import Character, Mode

# Floats end at 1e308; this leaves room to add such numbers up.
_MOST_ROLLS = 1e290

WON, LOST = -2, -1


@dataclass(frozen=True, slots=True)
class Turn:
    """What comes of a turn that starts in each set."""

    chances: Floats
    """From set to set, with two more states that are never left: `WON` and `LOST`."""
    rolls: Floats
    turns_left: float
    """The expected turns until this fighter ends the match, from the slowest set."""

    @property
    def size(self) -> int:
        return len(self.rolls)

    @property
    def curves(self) -> Floats:
        """A row for each set, and a column for each `Curve`."""
        passes = self.chances[:WON, :WON].sum(axis=1)
        return np.column_stack([np.ones(self.size), passes, self.chances[:WON, WON:], self.rolls])

    def among(self, sets: list[int]) -> Turn:
        """Without the other sets, in which no turn may leave the coin."""
        kept = [*sets, WON, LOST]
        return Turn(self.chances[kept][:, kept], self.rolls[sets], self.turns_left)


def roll_chances(chain: Chain) -> Floats:
    """From each set, the chance that one roll leads to each place."""
    table = np.zeros((chain.size, chain.places))
    for number, move_set in enumerate(chain.sets):
        throws = move_set.dice.throws
        for place, count in chain.throws(number).items():
            table[number, place] = count / throws
    return table


def with_endings(turns: Floats) -> Floats:
    """Add the rows of `WON` and `LOST`."""
    endings = np.zeros((*turns.shape[:-2], 2, turns.shape[-1]))
    endings[..., WON, WON] = endings[..., LOST, LOST] = 1
    return np.concatenate([turns, endings], axis=-2)


def solve_turn(chain: Chain) -> Turn:
    """Raises `UsageError` for a fighter so slow that floats cannot count the rolls."""
    once = np.ones((chain.size, 1))
    with np.errstate(all="ignore"):
        turn = absorb(np.hstack([roll_chances(chain), once]), tallies=1)
        turns_left, rolls_left = absorb(np.hstack([turn, once]), tallies=2).max(axis=0)[:-3:-1]
    if not rolls_left < _MOST_ROLLS:
        raise UsageError(
            f"{chain.name} needs over {_MOST_ROLLS:.0e} rolls to end a match, too many to count",
            "give the sheet a likelier way to win",
        )
    return Turn(with_endings(turn[:, :-1]), turn[:, -1], float(turns_left))


def solve_resting(chain: Chain) -> Turn:
    """Only the sets in which a turn can begin, which are all that a whole match needs."""
    return solve_turn(chain).among(chain.resting())


def unmeasurable(character: Character, mode: Mode) -> UsageError | None:
    """Why floats cannot describe this fighter, if they cannot."""
    try:
        solve_turn(Chain(character, mode))
    except UsageError as error:
        return error
    return None
