"""Follows a fighter turn by turn, to give the odds and the length of a race.

A timeline is the distribution of a fighter's state (fighting, won or lost) at a grid of times,
counted in turns. The grid is logarithmic, so that even a very slow fighter needs few points.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from matrixc.matrix.odds.markov import LOST, WON, Floats, squarings
from matrixc.matrix.odds.race.turn import Turn

_FIGHTING = 0
"""The index of a fighter's third state, beside `WON` and `LOST`."""

# The grid has every turn up to this many; then every second up to twice as many, and so on.
DENSE_TURNS = 256
_NO_CHANGE = 1e-12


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


def timeline(turn: Turn) -> Timeline:
    """Follow a fighter from its start until it has all but finished."""
    window = np.zeros((turn.size + 2, 1, 3))
    window[:WON, :, _FIGHTING] = window[WON, :, WON] = window[LOST, :, LOST] = 1
    times, distribution = [np.zeros(1)], [window[:1]]
    for doubled, power in enumerate(squarings(turn.chances)):
        if window.shape[1] == DENSE_TURNS:
            window = window[:, ::2]
        later = np.tensordot(power, window, axes=1)
        window = np.concatenate([window, later], axis=1)
        if np.abs(later[:1, -1] - distribution[-1][:, -1]).max() > _NO_CHANGE:
            times.append(2.0**doubled * (1 + np.arange(later.shape[1]) / later.shape[1]))
            distribution.append(later[:1].copy())
        if later[:1, -1, _FIGHTING].max() <= 2 * _NO_CHANGE:
            break
    return Timeline(np.concatenate(times), np.concatenate(distribution, axis=1))


def all_times(timelines: Sequence[Timeline]) -> Floats:
    """Return the times of all the timelines, in order."""
    return np.unique(np.concatenate([line.times for line in timelines]))
