"""Measures the strength of drafts against fixed opponents, precisely or quickly."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from math import nan

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.matrix.balance.edits import Draft, Original
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.influence import Opposition
from matrixc.matrix.odds.markov import WON, Floats, absorb, first_steps, squarings, with_endings
from matrixc.matrix.odds.race.timeline import Timeline, all_times, race_terms, timeline
from matrixc.matrix.odds.race.turn import roll_chances
from matrixc.matrix.odds.solver import Solver
from matrixc.matrix.odds.states import StateSpace

ESTIMATE_ERROR = 2e-4

_WINDOW = 32
_AS_GOOD_AS_OVER = 1e-6
_NUMBERS_A_BATCH = 200_000
# Solving a pair takes far longer than estimating a race. These keep the wait to some seconds.
_COST_OF_A_PAIR, _COST_OF_A_PRODUCT = 25, 1e-3
_COST_OF_LOWERING, _COST_OF_A_LAYER, _COST_OF_A_STATE, _MOST_COST = 500, 50, 0.15, 60_000


class Evaluator:
    """Measures drafts against opponents.

    Strength in races is linear in the opponents' timelines, so an estimate needs only their mean.
    A pair that touches has no such shortcut, and is always solved.
    """

    def __init__(self, original: Original, chain: Chain, opponents: Sequence[Chain]) -> None:
        require_affordable(chain, opponents)
        self._chain = chain
        self._opposition = Opposition(chain, opponents, cache(StateSpace))
        self.cost = sum(cost_of_pair(chain, each) for each in self._opposition.touching)
        """The cost of an estimate. For a published character against the others, it is about 1."""
        if self._opposition.racing:
            lines = [timeline(turn) for turn in self._opposition.racing]
            self._estimator = RaceEstimator(original, chain, squarings_to_finish(lines))
            times = self._estimator.times
            distribution = np.mean([line.at(times)[0] for line in lines], axis=0)
            self._rolling, self._waiting = race_terms(times, distribution)
            self.cost += self._estimator.cost

    def strength(self, draft: Draft) -> float:
        """Return a draft's strength to the full precision of floats."""
        chain = draft.edited(self._chain)
        with np.errstate(all="ignore"):
            return min(self._opposition.race_strength(chain) + self._touching_strength(chain), 1.0)

    def _touching_strength(self, chain: Chain) -> float:
        wins = sum(each.after_toss for each in self._opposition.solvers(chain))
        return wins / self._opposition.count

    def gradient(self, draft: Draft) -> list[list[float]]:
        """Return the gradient of strength in the chance of each row of each set."""
        with np.errstate(all="ignore"):
            gains = self._opposition.influence(draft.edited(self._chain)).gains
        return [row.tolist() for row in by_set(draft.original, self._chain, gains)]

    def estimate(self, drafts: Sequence[Draft]) -> None:
        """Set each draft's `estimate`. It is NaN for one with an endless turn or match."""
        opposition = self._opposition
        races = self._race_estimates(drafts) if opposition.racing else [0.0] * len(drafts)
        for draft, strength in zip(drafts, races, strict=True):
            draft.estimate = strength * (len(opposition.racing) / opposition.count)
            if opposition.touching:
                try:
                    draft.estimate += self._touching_strength(draft.edited(self._chain))
                except UsageError:
                    draft.estimate = nan

    def _race_estimates(self, drafts: Sequence[Draft]) -> list[float]:
        return [
            strength
            for rolling, waiting in self._estimator.terms(drafts)
            for strength in ((rolling @ self._waiting + 1 - waiting @ self._rolling) / 2).tolist()
        ]


def cost_of_pair(one: Chain, other: Chain) -> float:
    """Return the cost of solving a pair, in estimates of a race between published characters."""
    if not (one.size and other.size):
        return _cost_by_states(one, other)
    ours, theirs = one.size, other.size
    products = ours * theirs * (ours + theirs)
    return (_COST_OF_A_PAIR + _COST_OF_A_PRODUCT * products) * one.lives * other.lives


@lru_cache(maxsize=1024)
def _cost_by_states(one: Chain, other: Chain) -> float:
    space = Solver(one, other).space
    return _COST_OF_LOWERING + _COST_OF_A_LAYER * len(space.layers) + _COST_OF_A_STATE * space.size


def require_affordable(chain: Chain, opponents: Iterable[Chain]) -> None:
    """Raise `UsageError` if a search would take many minutes. It solves each match 100 times."""
    unlisted = (each for each in opponents if not (chain.size and each.size))
    if any(cost > _MOST_COST for cost in accumulate(_cost_by_states(chain, c) for c in unlisted)):
        raise UsageError(
            f"the matches of {chain.name} have too many states to solve for each edit",
            "use smaller counters, or balance it alone against fewer opponents with --against;"
            " or edit by hand, starting from the rows that `matrixc odds` says matter most",
        )


def by_set(original: Original, chain: Chain, gains: Floats) -> Floats:
    """Return the gains in the order of the original's sets."""
    return gains[[list(chain.row_throws).index(each.name) for each in original.sets]]


def squarings_to_finish(lines: Sequence[Timeline]) -> int:
    """Return how often a `RaceEstimator` must double its turns to outlast these fighters."""
    times = all_times(lines)
    fighting = sum(line.fighting(times) for line in lines) / len(lines)
    last = int(times[np.argmax(fighting < _AS_GOOD_AS_OVER)])
    return (last // (_WINDOW - 1)).bit_length()


class RaceEstimator:
    """Estimates the race terms of many drafts of one fighter at once, on a coarse grid of times."""

    def __init__(self, original: Original, chain: Chain, doubled: int) -> None:
        self._chain, self._doubled, self._first = chain, doubled, roll_chances(chain)
        self._cells = {
            (table, row): [
                (number, chain.row_places[number][row])
                for number in chain.positions_in.get(move_set.name, ())
            ]
            for table, move_set in enumerate(original.sets)
            for row in range(len(move_set.rows))
        }
        """The positions and places whose chances depend on each row of each set."""
        self._counts = {
            (number, place): count
            for number in range(chain.size)
            for place, count in chain.throws(number).items()
        }
        later = [np.arange(_WINDOW // 2, _WINDOW) * 2.0 ** (n + 1) for n in range(doubled)]
        self.times = np.concatenate([np.arange(_WINDOW, dtype=float), *later])
        self.cost = (doubled + 6) / 9 * (0.7 + (chain.size / 12) ** 2 + (chain.size / 45) ** 3)

    def terms(self, drafts: Sequence[Draft]) -> Iterator[tuple[Floats, Floats]]:
        """Yield the drafts' `race_terms`, a batch at a time. They are NaN for an endless turn."""
        first, cells, counts = self._first, self._cells, self._counts
        throws = [move_set.dice.throws for move_set in self._chain.sets]
        step = max(1, _NUMBERS_A_BATCH // (first.size + 3 * len(self.times)))
        for start in range(0, len(drafts), step):
            batch = drafts[start : start + step]
            tables = np.repeat(first[None], len(batch), axis=0)
            for at, draft in enumerate(batch):
                changed: dict[tuple[int, int], int] = {}
                for edit, gain in draft.changes.items():
                    for cell in cells[edit]:
                        changed[cell] = count = changed.get(cell, counts[cell]) + gain
                        tables[at, cell[0], cell[1]] = count / throws[cell[0]]
            with np.errstate(all="ignore"):
                terms = race_terms(self.times, self._distribution(with_endings(absorb(tables))))
            yield terms

    def _distribution(self, chances: Floats) -> Floats:
        """Return the chances to be fighting, to have won and to have lost at each time."""
        window, stride = first_steps(chances, _WINDOW)
        ended = [window[..., WON:]]
        for _, power in zip(range(self._doubled), squarings(stride), strict=False):
            later = window[:, ::2] @ power
            window = np.concatenate([window[:, ::2], later], axis=1)
            ended.append(later[..., WON:])
        won, lost = np.moveaxis(np.concatenate(ended, axis=1), -1, 0)
        return np.stack([1 - won - lost, won, lost], axis=-1)
