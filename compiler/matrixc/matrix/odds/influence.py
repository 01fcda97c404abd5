"""Measures where a fighter's rolls are made, and the gradient of its chance to win in each row."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, cast

import numpy as np

from matrixc.core.rule import Who
from matrixc.matrix.effects import COIN, Action
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.machine import ENDS, NO_ROW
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
from matrixc.matrix.odds.states import Group, StateSpace
from matrixc.matrix.program import Note, Routine

# What each end of the match means in seat 0's turn, and in seat 1's.
_ENDINGS = (Action.WIN, Action.LOSE, Action.DRAW), (Action.LOSE, Action.WIN, Action.DRAW)

Way = tuple[str | None, Action]
"""An action that ends a match, and the fighter's set, or None if it is the opponent's turn."""


class Influence(NamedTuple):
    """A fighter's figures, after a toss to go first. Sets and rows are indexed in order."""

    times: Floats
    """How often each row of each set is followed."""
    gains: Floats
    """For each set and row, the set's rolls times the mean rise in score on rolling that row."""
    endings: dict[Way, float]
    """The chance of each way in which the match can end."""

    @property
    def rolls(self) -> Floats:
        return np.asarray(self.times.sum(axis=1))


class Opposition:
    """A fighter's opponents. `spaces` finds the states of a match, and may keep them for later."""

    def __init__(
        self,
        chain: Chain,
        opponents: Sequence[Chain],
        spaces: Callable[[Routine, Routine], StateSpace] | None = None,
    ) -> None:
        self.count, self._spaces = len(opponents), spaces
        self.racing = [solve_resting(each) for each in opponents if not chain.meets(each)]
        self.touching = [each for each in opponents if chain.meets(each)]

    def solvers(self, chain: Chain, tag_rows: bool = False) -> Iterator[Solver]:
        """Pair a fighter, which may be an edit of the first, with each opponent that it touches."""
        for other in self.touching:
            yield Solver(chain, other, spaces=self._spaces, tag_rows=tag_rows)

    def influence(self, chain: Chain) -> Influence:
        """Return the mean over the opponents."""
        return self.mean(chain, map(in_match, self.solvers(chain, tag_rows=True)))

    def mean(self, chain: Chain, touching: Iterable[Influence]) -> Influence:
        """Return the mean over the opponents, given the figures against those that it touches."""
        parts = [*(_by_set(chain, *each) for each in _in_races(chain, self.racing)), *touching]
        endings: dict[Way, float] = defaultdict(float)
        for way, chance in (each for part in parts for each in part.endings.items()):
            endings[way] += chance / self.count
        times, gains = np.sum([part[:2] for part in parts], axis=0) / self.count
        return Influence(times, gains, endings)

    def race_strength(self, chain: Chain) -> float:
        """Return the part of a fighter's strength that it earns in races."""
        if not self.racing:
            return 0.0
        wins = roll_chances(chain)[:, WON]
        parts = _in_races(chain, self.racing)
        return float(sum(rolls @ wins + endings[LOST] for rolls, _, endings in parts)) / self.count


def _nothing(chain: Chain) -> Influence:
    """Return zeros to add to. The rows of a shorter set stay so."""
    sets = chain.row_throws.values()
    times, gains = np.zeros((2, len(sets), max(map(len, sets))))
    return Influence(times, gains, defaultdict(float))


def in_match(solver: Solver) -> Influence:
    """Return the figures of the fighter in seat 0. The solver must tag its rows."""
    chain, found = solver.chains[0], _nothing(solver.chains[0])
    coins = solver.space.read(0, COIN)
    for group in solver.groups:
        visits = solver.visits[group.states]
        if group.seat == 0:
            rises = solver.scores.take(group.targets) - solver.scores[group.states]
            if solver.is_basic:
                labels = list(solver.pause(group).branches)
                rows = list(map(labels.index, solver.routines[0].cells[group.pause]))
                deciding, gains = (group.targets < ENDS) @ visits, rises @ visits
                _add_set(found, chain, group.pause, visits.sum(), deciding[rows], gains[rows])
                continue
            _add_tagged(found, solver, group, np.outer(group.chances, visits), rises)
        for end, action in enumerate(_ENDINGS[group.seat]):
            chances = group.chances @ (group.targets == end) * visits
            if group.seat or action is Action.DRAW:
                found.endings[None, action] += chances.sum()
                continue
            for coin, chance in enumerate(np.bincount(coins[group.states], chances).tolist()):
                found.endings[solver.routines[0].sets[coin], action] += chance
    if not solver.is_basic:
        found.gains[:] *= found.rolls[:, None] / np.where(found.times > 0, found.times, 1)
    return found


def _add_tagged(
    found: Influence, solver: Solver, group: Group, flows: Floats, rises: Floats
) -> None:
    """Add how often each of the fighter's own rows is followed, and the total of its rises."""
    assert group.rows is not None
    routine = solver.routines[0]
    tags, flows = group.rows.ravel() - NO_ROW, flows.ravel()
    times, gains = np.bincount(tags, flows)[1:], np.bincount(tags, flows * rises.ravel())[1:]
    for label in np.flatnonzero(times).tolist():
        whose, name, row = cast(tuple[Who, str, int], cast(Note, routine.instructions[label]).about)
        if whose is Who.SELF and (coin := routine.sets.index(name)) < len(found.times):
            found.times[coin, row] += times[label]
            found.gains[coin, row] += gains[label]


def _add_set(
    found: Influence, chain: Chain, coin: int, rolls: float, deciding: Floats, gains: Floats
) -> None:
    """Add some rolls on a set of plain dice. On `deciding` of them, a row would end the match."""
    move_set = chain.written.sets[coin]
    total = move_set.dice.throws
    chances = np.array([throws / total for throws in chain.row_throws[move_set.name]])
    found.times[coin, : len(chances)] += rolls * chances
    found.gains[coin, : len(chances)] += gains
    for row in np.flatnonzero(deciding).tolist():
        action = move_set.rows[row].outcome(chain.mode).action
        found.endings[move_set.name, action] += deciding[row] * chances[row]


def _by_set(chain: Chain, rolls: Floats, gains: Floats, endings: Floats) -> Influence:
    """Sum the figures of races over the positions in each set."""
    found = _nothing(chain)
    for move_set, coin in chain.tables:
        numbers = chain.positions_in[move_set.name]
        places = np.array([chain.row_places[number] for number in numbers])
        gained = np.take_along_axis(gains[numbers], places, axis=1).sum(axis=0)
        deciding = rolls[numbers] @ (places >= chain.win)
        _add_set(found, chain, coin, rolls[numbers].sum(), deciding, gained)
    found.endings.update({(None, Action.WIN): endings[WON], (None, Action.LOSE): endings[LOST]})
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
