"""Follows a fighter turn by turn, to give the odds of a race from any position.

A timeline is the distribution of a fighter's state (fighting, won or lost) at a grid of times,
counted in turns. The grid is logarithmic, so that even a very slow fighter needs few points.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from matrixc.matrix.odds.markov import LOST, WON, Floats, squarings
from matrixc.matrix.odds.race.turn import Turn

_FIGHTING = 0
"""The index of a fighter's third state, beside `WON` and `LOST`."""

# The grid has every turn up to this many; then every second up to twice as many, and so on.
DENSE_TURNS = 256
_NO_CHANGE = 1e-12

_POSITION_ERROR = 2e-6
_DECIMALS = 6


@dataclass(frozen=True, slots=True)
class Timeline:
    times: Floats
    """The numbers of turns, from 0. Spans in which nothing changes are left out."""
    distribution: Floats
    """The chance of each state, indexed by starting set, time and state."""

    def at(self, times: Floats) -> Floats:
        """Return `distribution` at other times, as a step function."""
        return self.distribution[:, np.searchsorted(self.times, times, side="right") - 1]

    def fighting(self, times: Floats) -> Floats:
        """Return the chance to be still fighting after each number of turns, from the start."""
        return self.at(times)[0, :, _FIGHTING]


def timeline(turn: Turn, starts: int = 1) -> Timeline:
    """Follow a fighter from each of the first `starts` sets until it has all but finished."""
    window = np.zeros((turn.size + 2, 1, 3))
    window[:WON, :, _FIGHTING] = window[WON, :, WON] = window[LOST, :, LOST] = 1
    times, distribution = [np.zeros(1)], [window[:starts]]
    for doubled, power in enumerate(squarings(turn.chances)):
        if window.shape[1] == DENSE_TURNS:
            window = window[:, ::2]
        later = np.tensordot(power, window, axes=1)
        window = np.concatenate([window, later], axis=1)
        if np.abs(later[:starts, -1] - distribution[-1][:, -1]).max() > _NO_CHANGE:
            times.append(2.0**doubled * (1 + np.arange(later.shape[1]) / later.shape[1]))
            distribution.append(later[:starts].copy())
        if later[:starts, -1, _FIGHTING].max() <= 2 * _NO_CHANGE:
            break
    return Timeline(np.concatenate(times), np.concatenate(distribution, axis=1))


def all_times(timelines: Sequence[Timeline]) -> Floats:
    """Return the times of all the timelines, in order."""
    return np.unique(np.concatenate([line.times for line in timelines]))


class RaceVectors(NamedTuple):
    """A position's low-rank factors, so that a roster needs no table of all pairs.

    The fighter about to roll wins with the dot product of that fighter's `rolling` and the other's
    `waiting`, to within 1e-4.
    """

    rolling: list[float]
    waiting: list[float]


def race_vectors(turns: Sequence[Turn]) -> list[list[RaceVectors]]:
    """Return each fighter's vectors, by position. Those from different calls do not combine."""
    if not turns:
        return []
    lines = [timeline(turn, turn.size) for turn in turns]
    times = all_times(lines)
    distribution = np.concatenate([line.at(times) for line in lines])
    rolling, waiting = _low_rank(*race_terms(times, distribution))
    found = map(RaceVectors, _rounded(rolling), _rounded(waiting))
    return [[next(found) for _ in range(turn.size)] for turn in turns]


def race_terms(times: Floats, distribution: Floats) -> tuple[Floats, Floats]:
    """Return each fighter's `rolling` and `waiting`, with two terms for each span of turns."""
    change = np.diff(distribution, axis=-2)
    wins, loses, goes_on = change[..., WON], change[..., LOST], distribution[..., 1:, _FIGHTING]
    # If both finish in one span, either is as likely to be first, and the roller takes a tie.
    sooner = (1 + 1 / np.diff(times)) / 2
    rolling = [wins, goes_on + (1 - sooner) * (wins + loses)]
    waiting = [goes_on + sooner * (wins + loses), loses]
    return np.concatenate(rolling, axis=-1), np.concatenate(waiting, axis=-1)


def _low_rank(rolling: Floats, waiting: Floats) -> tuple[Floats, Floats]:
    """Return shorter rows with the same dot products, by a truncated SVD."""
    used = rolling.any(axis=0) & waiting.any(axis=0)
    ours, our_terms = np.linalg.qr(rolling[:, used])
    theirs, their_terms = np.linalg.qr(waiting[:, used])
    left, weights, right = np.linalg.svd(our_terms @ their_terms.T)
    rolling, waiting = ours @ left * np.sqrt(weights), theirs @ right.T * np.sqrt(weights)
    needed = np.count_nonzero(_longest_tails(rolling) * _longest_tails(waiting) > _POSITION_ERROR)
    # The signs are the library's choice, and would differ from machine to machine.
    signs = np.where(np.sqrt(np.arange(1, len(rolling) + 1)) @ rolling < 0, -1, 1)
    return (rolling * signs)[:, :needed], (waiting * signs)[:, :needed]


def _longest_tails(rows: Floats) -> Floats:
    """Return, for each column, the greatest norm of any row from that column on."""
    return np.asarray(np.sqrt(np.cumsum(rows[:, ::-1] ** 2, axis=1).max(axis=0))[::-1])


def _rounded(rows: Floats) -> list[list[float]]:
    # Adding zero turns -0.0 into 0.0.
    return [row.tolist() for row in rows.round(_DECIMALS) + 0.0]
