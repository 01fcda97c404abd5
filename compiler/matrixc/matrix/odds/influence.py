"""Measures where a fighter's rolls are made, and the gradient of its chance to win in each row."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.machine import ENDS
from matrixc.matrix.odds.markov import (
    LOST,
    WON,
    Floats,
    absorb,
    rounds_begun,
    win_chances,
    with_endings,
)
from matrixc.matrix.odds.race.turn import Turn, roll_chances, solve_resting, stackable
from matrixc.matrix.odds.solver import Solver
from matrixc.matrix.odds.states import StateSpace
from matrixc.matrix.program import Routine


class Influence(NamedTuple):
    """A fighter's figures, after a toss to go first. A set's index is that of its coin."""

    rolls: Floats
    """The expected rolls on each set."""
    deciding: Floats
    """For each set and row, those of the rolls on which that row would end the match."""
    gains: Floats
    """For each set and row, `rolls` times the mean rise in the chance to win on rolling it."""
    endings: Floats
    """The chances that the match ends on the opponent's win, and on the opponent's loss."""


class Opposition:
    """A fighter's opponents. `spaces` finds the states of a match, and may keep them for later."""

    def __init__(
        self,
        chain: Chain,
        opponents: Sequence[Chain],
        spaces: Callable[[Routine, Routine], StateSpace] = StateSpace,
    ) -> None:
        self.count, self._spaces = len(opponents), spaces
        self.racing = [solve_resting(each) for each in opponents if not chain.meets(each)]
        self.touching = [each for each in opponents if chain.meets(each)]

    def solvers(self, chain: Chain) -> Iterator[Solver]:
        """Pair a fighter, which may be an edit of the first, with each opponent that it touches."""
        for other in self.touching:
            yield Solver(chain, other, self._spaces(chain.routine, other.routine))

    def influence(self, chain: Chain) -> Influence:
        """Return the mean over the opponents."""
        races = (_by_set(chain, *each) for each in _in_races(chain, self.racing))
        parts = [*races, *map(in_match, self.solvers(chain))]
        return Influence(*(np.sum(part, axis=0) / self.count for part in zip(*parts, strict=True)))

    def race_strength(self, chain: Chain) -> float:
        """Return the part of a fighter's strength that it earns in races."""
        wins = roll_chances(chain)[:, WON]
        parts = _in_races(chain, self.racing)
        return float(sum(rolls @ wins + endings[LOST] for rolls, _, endings in parts)) / self.count


def _nothing(chain: Chain) -> Influence:
    """Return zeros to add to. The rows of a shorter set stay so."""
    entries = chain.routine.entries
    deciding, gains = np.zeros((2, len(entries), max(map(len, entries))))
    return Influence(np.zeros(len(entries)), deciding, gains, np.zeros(2))


def in_match(solver: Solver) -> Influence:
    """Return the figures of the fighter in seat 0."""
    chain, found = solver.chains[0], _nothing(solver.chains[0])
    # States from which the match may never end are not visited, so count for nothing.
    wins = np.nan_to_num(solver.wins)
    for throw in solver.space.throws:
        seat, coin, states, targets, _ = throw
        visits = solver.visits[states]
        if seat:
            found.endings[[WON, LOST]] += [
                solver.chances(throw) @ (targets == winner) @ visits for winner in (1, 0)
            ]
            continue
        rows = list(map(chain.routine.branches[coin].index, chain.routine.entries[coin]))
        found.rolls[coin] += visits.sum()
        found.deciding[coin, : len(rows)] += ((targets < ENDS) @ visits)[rows]
        found.gains[coin, : len(rows)] += ((wins.take(targets) - wins[states]) @ visits)[rows]
    return found


def _by_set(chain: Chain, rolls: Floats, gains: Floats, endings: Floats) -> Influence:
    """Sum the figures of races over the positions in each set."""
    found = _nothing(chain)._replace(endings=endings)
    for coin, name in enumerate(chain.routine.sets):
        for number in chain.positions_in.get(name, ()):
            places = np.array(chain.row_places[number])
            found.rolls[coin] += rolls[number]
            found.deciding[coin, : len(places)] += rolls[number] * (places >= chain.win)
            found.gains[coin, : len(places)] += gains[number, places]
    return found


def _in_races(chain: Chain, opponents: Sequence[Turn]) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Yield the figures by position, summed over each group of opponents of one size."""
    if not opponents:
        return
    size = chain.size
    solved = absorb(np.hstack([roll_chances(chain), np.eye(size)]), rewards=size)
    ours, visits = with_endings(solved[:, :-size]), solved[:, -size:]
    for group in stackable(opponents, range(len(opponents))):
        yield _against(ours, visits, [opponents[index] for index in group])


def _against(ours: Floats, visits: Floats, opponents: list[Turn]) -> tuple[Floats, Floats, Floats]:
    """Return the rolls, gains and opponents' endings, summed over opponents of one size.

    The axes of the arrays are the opponent, our set or place, and their set.
    """
    theirs = np.stack([turn.chances for turn in opponents])
    their_passes = theirs[:, :WON, :WON]
    rounds = rounds_begun(ours, theirs)
    rolls = visits.T @ (rounds + rounds @ their_passes) / 2

    to_roll = win_chances(ours, theirs)
    to_wait = to_roll @ their_passes.mT + theirs[:, None, :WON, LOST]
    won = np.ones_like(to_roll[:, :1])
    win_chance = np.concatenate([to_roll, to_wait, won, 0 * won], axis=1)
    gains = np.tensordot(rolls, win_chance, axes=([0, 2], [0, 2]))
    gains -= (rolls * to_roll).sum(axis=(0, 2))[:, None]

    their_turns = (1 + ours[:WON, :WON].sum(axis=1)) @ rounds / 2
    endings = (their_turns[..., None] * theirs[:, :WON, WON:]).sum(axis=(0, 1))
    return rolls.sum(axis=(0, 2)), gains, endings
