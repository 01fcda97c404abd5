"""Works out how long the matches of one solved pairing last."""

from typing import NamedTuple

import numpy as np

from matrixc.matrix.odds.layers import Transitions
from matrixc.matrix.odds.machine import ENDS
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.sampler import sampled_turns
from matrixc.matrix.odds.solver import Solver

_AS_GOOD_AS_OVER, _NEGLIGIBLE = 1e-6, 1e-9
# A step through a match costs its transitions, and this many for overhead.
_OVERHEAD, _MOST_WORK = 1_500, 100_000_000
_STEPS_A_ROLL = 20
_QUICK_ROLLS, _MOST_SAMPLED_ROLLS = 300, 5_000
_SAMPLE = 10_000


class Survival(NamedTuple):
    """A survival function: the chance that a match lasts longer than each number of turns."""

    turns: Floats
    chances: Floats

    def at(self, turns: Floats) -> Floats:
        return self.chances[np.searchsorted(self.turns, turns, side="right") - 1]


def is_quickly_sampled(solver: Solver) -> bool:
    """Return whether `survival_in` would take only a small part of the time that the solve did."""
    rolls = solver.figures(0).rolls
    return not solver.has_choices and rolls < _QUICK_ROLLS and not _can_follow(solver)


def _can_follow(solver: Solver) -> bool:
    rolls = (solver.figures(0).rolls + solver.figures(1).rolls) / 2
    moves = sum(int((each.targets >= ENDS).sum()) for each in solver.groups)
    return rolls * _STEPS_A_ROLL <= _MOST_WORK // (moves + _OVERHEAD)


def survival_in(solver: Solver) -> Survival:
    """Follow a match turn by turn. One that is too large or too slow for that is estimated."""
    _, turns, rolls, _ = np.mean([solver.figures(0), solver.figures(1)], axis=0)
    if (solver.has_choices or _can_follow(solver)) and (chances := _followed(solver, rolls)):
        return Survival(np.arange(len(chances) + 1.0), np.array([*chances, 0]))
    if rolls <= _MOST_SAMPLED_ROLLS:
        ended = np.bincount(sampled_turns(solver, _SAMPLE))
        return Survival(np.arange(float(len(ended))), 1 - ended.cumsum() / ended.sum())
    # In so long a match each life lasts an exponential time, so the length is Erlang distributed.
    stages = min(chain.lives for chain in solver.chains)
    times = np.unique(np.floor(turns * np.linspace(0, 16, 4097)))
    rate = stages * times / turns
    terms = np.cumprod([np.exp(-rate), *(rate / stage for stage in range(1, stages))], axis=0)
    return Survival(times, terms.sum(axis=0))


def _followed(solver: Solver, rolls: float) -> list[float]:
    """Return the chance to outlast 0, 1, 2... turns, or nothing if that takes too many steps."""
    moves, shares = Transitions.of(solver.groups), solver.toss
    moves = moves.where(moves.targets >= ENDS)
    if solver.has_choices:
        # Best play never comes to most states.
        met = solver.visits > 0
        moves, numbers = moves.where(met[moves.sources] & met[moves.targets]), met.cumsum() - 1
        moves = moves._replace(sources=numbers[moves.sources], targets=numbers[moves.targets])
        shares = shares[met]
    steps = _MOST_WORK // (len(moves.targets) + _OVERHEAD)
    if rolls * _STEPS_A_ROLL > steps:
        return []
    within, onward = moves.where(~moves.begins_turn), moves.where(moves.begins_turn)
    visits, chances = np.zeros_like(shares), [1.0]
    for _ in range(5 * steps):
        visits += shares
        if shares.sum() > _NEGLIGIBLE:
            shares = within.forward(shares)
            continue
        shares, visits = onward.forward(visits), 0 * visits
        if shares.sum() <= _AS_GOOD_AS_OVER:
            return chances
        chances.append(float(shares.sum()))
    return []
