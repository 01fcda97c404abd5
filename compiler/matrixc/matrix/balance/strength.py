"""Measures the strength of drafts against fixed opponents, precisely or quickly."""

from collections.abc import Sequence
from math import nan

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.matrix.balance.edits import Draft
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.influence import Opposition
from matrixc.matrix.odds.markov import WON, Floats, absorb, doublings, first_steps, with_endings
from matrixc.matrix.odds.timeline import all_marks, race_terms, timeline
from matrixc.matrix.odds.turn import roll_chances
from matrixc.matrix.tables import Character, Mode

ESTIMATE_ERROR = 2e-4

_WINDOW = 32
_AS_GOOD_AS_OVER = 1e-6
_NUMBERS_A_BATCH = 200_000
# Solving a pair takes far longer than estimating a race. These keep the wait to some seconds.
_COST_OF_A_PAIR, _COST_OF_A_PRODUCT = 25, 1e-3


class Evaluator:
    """Measures drafts against opponents.

    Strength in races is linear in the opponents' timelines, so for an estimate their mean stands in
    for all. A pair that touches has no such short cut, and is always solved.
    """

    def __init__(self, chain: Chain, opponents: Sequence[Character], mode: Mode) -> None:
        self._chain = chain
        self._opposition = Opposition(chain, [Chain(each, mode) for each in opponents])
        self.cost = sum(
            (
                _COST_OF_A_PAIR
                + _COST_OF_A_PRODUCT * chain.size * each.size * (chain.size + each.size)
            )
            * (chain.lives * each.chain.lives)
            for each in self._opposition.touching
        )
        """The cost of an estimate. For a published character against the others, it is about 1."""
        if self._opposition.racing:
            self._prepare_races()
            size = chain.size
            self.cost += (self._doublings + 6) / 9 * (0.7 + (size / 12) ** 2 + (size / 45) ** 3)

    def _prepare_races(self) -> None:
        chain = self._chain
        self._cells = {
            (table, row): [(number, chain.row_places[number][row]) for number in numbers]
            for table, (move_set, numbers) in enumerate(chain.tables)
            for row in range(len(move_set.rows))
        }
        """The positions and places whose chances depend on each row of each set."""
        self._counts = {
            (number, place): count
            for number in range(chain.size)
            for place, count in chain.throws(number).items()
        }
        lines = [timeline(turn) for turn in self._opposition.racing]
        marks = all_marks(lines)
        fighting = sum(line.fighting(marks) for line in lines) / len(lines)
        last = int(marks[np.argmax(fighting < _AS_GOOD_AS_OVER)])
        self._doublings = (last // (_WINDOW - 1)).bit_length()
        later = [np.arange(_WINDOW // 2, _WINDOW) * 2.0 ** (n + 1) for n in range(self._doublings)]
        self._marks = np.concatenate([np.arange(_WINDOW, dtype=float), *later])
        standing = np.mean([line.at(self._marks)[0] for line in lines], axis=0)
        self._rolling, self._waiting = race_terms(self._marks, standing)

    def strength(self, draft: Draft) -> float:
        """Return a draft's strength to the full precision of floats."""
        chain = draft.edited()
        with np.errstate(all="ignore"):
            return min(self._opposition.race_strength(chain) + self._touching_strength(chain), 1.0)

    def _touching_strength(self, chain: Chain) -> float:
        pairs = self._opposition.pairs(chain)
        wins = sum(pair.figures(0)[0] + 1 - pair.figures(1)[0] for pair in pairs)
        return wins / 2 / self._opposition.count

    def slopes(self, draft: Draft) -> list[list[float]]:
        """Return how fast strength rises with the chance of each row of each set."""
        with np.errstate(all="ignore"):
            gains = self._opposition.influence(draft.edited()).gains
        return [gains[numbers].sum(axis=0).tolist() for _, numbers in self._chain.tables]

    def estimate(self, drafts: Sequence[Draft]) -> None:
        """Set each draft's `estimate`. It is NaN for one with an endless turn or match."""
        opposition = self._opposition
        races = self._race_estimates(drafts) if opposition.racing else [0.0] * len(drafts)
        for draft, strength in zip(drafts, races, strict=True):
            draft.estimate = strength * (len(opposition.racing) / opposition.count)
            if opposition.touching:
                try:
                    draft.estimate += self._touching_strength(draft.edited())
                except UsageError:
                    draft.estimate = nan

    def _race_estimates(self, drafts: Sequence[Draft]) -> list[float]:
        chain, found = self._chain, []
        first = roll_chances(chain)
        cells, counts = self._cells, self._counts
        throws = [move_set.dice.throws for move_set in chain.sets]
        step = max(1, _NUMBERS_A_BATCH // (first.size + 3 * len(self._marks)))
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
                found += self._strengths(with_endings(absorb(tables))).tolist()
        return found

    def _strengths(self, chances: Floats) -> Floats:
        """Estimate the strength of each fighter in a stack, from the chances of its turn."""
        window, leap = first_steps(chances, _WINDOW)
        ended = [window[..., WON:]]
        for _, power in zip(range(self._doublings), doublings(leap), strict=False):
            later = window[:, ::2] @ power
            window = np.concatenate([window[:, ::2], later], axis=1)
            ended.append(later[..., WON:])
        won, lost = np.moveaxis(np.concatenate(ended, axis=1), -1, 0)
        rolling, waiting = race_terms(self._marks, np.stack([1 - won - lost, won, lost], axis=-1))
        return (rolling @ self._waiting + 1 - waiting @ self._rolling) / 2
