"""Measures the strength of drafts against fixed opponents, precisely or quickly."""

from collections.abc import Sequence

import numpy as np

from matrixc.matrix.balance.edits import Draft
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import WON, Floats, absorb, doublings, first_steps, with_endings
from matrixc.matrix.odds.report import influence
from matrixc.matrix.odds.timeline import all_marks, race_terms, timeline
from matrixc.matrix.odds.turn import solve_resting
from matrixc.matrix.tables import Character, Mode

ESTIMATE_ERROR = 2e-4

_WINDOW = 32
_AS_GOOD_AS_OVER = 1e-6
_NUMBERS_A_BATCH = 200_000


class Evaluator:
    """Measures drafts against opponents.

    Strength is linear in the opponents' timelines, so for an estimate their mean stands in for all.
    """

    def __init__(self, opponents: Sequence[Character], mode: Mode) -> None:
        self._opponents = [solve_resting(Chain(each, mode)) for each in opponents]
        lines = [timeline(turn) for turn in self._opponents]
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
        with np.errstate(all="ignore"):
            return influence(draft.chances(), self._opponents).strength

    def slopes(self, draft: Draft) -> Floats:
        """Return how fast strength rises with the chance of going from each set to each place."""
        with np.errstate(all="ignore"):
            return influence(draft.chances(), self._opponents).gains

    def cost(self, size: int) -> float:
        """Return the cost of an estimate for `size` sets. A published character costs about 1."""
        return (self._doublings + 6) / 9 * (0.7 + (size / 12) ** 2 + (size / 45) ** 3)

    def estimate(self, drafts: Sequence[Draft]) -> None:
        """Set each draft's `estimate`. It is NaN for one with an endless turn."""
        chain = drafts[0].chain
        first = Draft(chain).chances()
        counts = [chain.throws(number) for number in range(chain.size)]
        throws = [move_set.dice.throws for move_set in chain.sets]
        step = max(1, _NUMBERS_A_BATCH // (first.size + 3 * len(self._marks)))
        for start in range(0, len(drafts), step):
            batch = drafts[start : start + step]
            tables = np.repeat(first[None], len(batch), axis=0)
            for at, draft in enumerate(batch):
                for (number, place), gain in draft.changes.items():
                    tables[at, number, place] = (counts[number][place] + gain) / throws[number]
            with np.errstate(all="ignore"):
                strengths = self._strengths(with_endings(absorb(tables)))
            for draft, strength in zip(batch, strengths.tolist(), strict=True):
                draft.estimate = strength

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
