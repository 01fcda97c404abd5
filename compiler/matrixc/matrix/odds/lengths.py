"""Works out how long matches last."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.layers import Transitions
from matrixc.matrix.odds.machine import ENDS
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.race.timeline import DENSE_TURNS, all_times, timeline
from matrixc.matrix.odds.race.turn import solve_resting
from matrixc.matrix.odds.results import Lengths
from matrixc.matrix.odds.simulate import sampled_turns
from matrixc.matrix.odds.solver import Solver
from matrixc.matrix.tables import Character, Mode

_MOST_BARS = 40
_SHARE_IN_BARS = 0.99
# A chance of exactly one half must count as one half on every machine.
_ROUNDING = 1e-12

_AS_GOOD_AS_OVER, _NEGLIGIBLE = 1e-6, 1e-9
# A step through a match costs its transitions, and this many for overhead.
_OVERHEAD, _MOST_WORK = 1_500, 100_000_000
_STEPS_A_ROLL = 20
_MOST_SAMPLED_ROLLS = 5_000
_SAMPLE = 10_000


class Survival(NamedTuple):
    """A survival function: the chance that a match lasts longer than each number of turns."""

    turns: Floats
    chances: Floats

    def at(self, turns: Floats) -> Floats:
        return self.chances[np.searchsorted(self.turns, turns, side="right") - 1]


def match_lengths(
    characters: Sequence[Character], mode: Mode, count: int | None = None
) -> list[Lengths]:
    """Return how long the matches of the first `count` characters last, against all the others.

    Each goes first in half of them. A character alone is measured against itself. Pairs without
    odds are left out, and a character who has no other pair gets no bars.
    """
    chains = [Chain(character, mode) for character in characters]
    touching = cache(lambda one, other: survival_in(Solver(chains[one], chains[other])))
    return lengths_among(chains, touching, count)


def lengths_among(
    chains: Sequence[Chain], touching: Callable[[int, int], Survival], count: int | None
) -> list[Lengths]:
    """As `match_lengths`. `touching` is given the indexes of a pair that is no race, in order."""
    races = _in_races(chains)
    everyone = range(len(chains))
    interacting = [at for at in everyone if chains[at].touches]
    lengths = []
    for at, chain in enumerate(chains[:count]):
        parts = [races[at]] if at in races else []
        for other in everyone if chain.touches else interacting:
            if other != at or len(chains) == 1:
                with suppress(UsageError):
                    parts.append((1, touching(min(at, other), max(at, other))))
        lengths.append(_histogram(_mean(parts)) if parts else Lengths(1, (), 1.0, 0, 0))
    return lengths


def _mean(parts: list[tuple[int, Survival]]) -> Survival:
    turns = np.unique(np.concatenate([part.turns for _, part in parts]))
    total = sum(weight for weight, _ in parts)
    chances = [weight / total * part.at(turns) for weight, part in parts]
    return Survival(turns, np.sum(chances, axis=0))


def _in_races(chains: Sequence[Chain]) -> dict[int, tuple[int, Survival]]:
    """Return, for each fighter who has races, how many, and how long they last."""
    alone = [at for at, chain in enumerate(chains) if not chain.touches]
    others = len(alone) - (len(chains) > 1)
    if others < 1:
        return {}
    lines = [timeline(solve_resting(chains[at])) for at in alone]
    times = all_times(lines)
    everyone = sum((line.fighting(times) for line in lines), np.zeros(len(times)))
    found = {}
    for at, line in zip(alone, lines, strict=True):
        ours = line.fighting(times)
        theirs = np.maximum(everyone - ours, 0) / others if len(lines) > 1 else ours
        found[at] = others, _in_race(times, ours, theirs)
    return found


def _in_race(times: Floats, ours: Floats, theirs: Floats) -> Survival:
    # An odd number of turns ends with whoever went first, one turn ahead of the other.
    ahead = np.flatnonzero((times > 0) & (times <= DENSE_TURNS))
    odd = (ours[ahead] * theirs[ahead - 1] + ours[ahead - 1] * theirs[ahead]) / 2
    turns = np.concatenate([2 * times, 2 * times[ahead] - 1])
    order = np.argsort(turns)
    return Survival(turns[order], np.concatenate([ours * theirs, odd])[order])


def survival_in(solver: Solver) -> Survival:
    """Follow a match turn by turn. One that is too large or too slow for that is estimated."""
    _, turns, rolls, _ = np.mean([solver.figures(0), solver.figures(1)], axis=0)
    moves, shares = Transitions.of(solver.groups), solver.toss
    moves = moves.where(moves.targets >= ENDS)
    if solver.has_choices:
        # Best play never comes to most states.
        met = solver.visits > 0
        moves, numbers = moves.where(met[moves.sources] & met[moves.targets]), met.cumsum() - 1
        moves = moves._replace(sources=numbers[moves.sources], targets=numbers[moves.targets])
        shares = shares[met]
    steps = _MOST_WORK // (len(moves.targets) + _OVERHEAD)
    if rolls * _STEPS_A_ROLL <= steps and (chances := _follow(moves, shares, 5 * steps)):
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


def _follow(moves: Transitions, shares: Floats, most_steps: int) -> list[float]:
    """Return the chance to outlast 0, 1, 2... turns, or nothing if that takes too many steps."""
    within, onward = moves.where(~moves.begins_turn), moves.where(moves.begins_turn)
    visits, chances = np.zeros_like(shares), [1.0]
    for _ in range(most_steps):
        visits += shares
        if shares.sum() > _NEGLIGIBLE:
            shares = within.forward(shares)
            continue
        shares, visits = onward.forward(visits), 0 * visits
        if shares.sum() <= _AS_GOOD_AS_OVER:
            return chances
        chances.append(float(shares.sum()))
    return []


def _histogram(survival: Survival) -> Lengths:
    """Divide the lengths of matches into at most `_MOST_BARS` bars of equal width."""

    def within(share: float) -> int:
        return int(survival.turns[np.argmax(survival.chances <= 1 - share + _ROUNDING)])

    longest = within(_SHARE_IN_BARS)
    width = 1 << ((longest - 1) // _MOST_BARS).bit_length()
    left = survival.at(np.arange(-(-longest // width) + 1, dtype=float) * float(width))
    bars = np.maximum(left[:-1] - left[1:], 0)
    return Lengths(width, tuple(bars.tolist()), float(left[-1]), within(0.5), within(0.9))
