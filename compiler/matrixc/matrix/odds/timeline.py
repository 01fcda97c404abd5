"""How a fighter stands after any number of turns, on a scale that widens as the turns go by."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from matrixc.matrix.odds.markov import Floats, doublings
from matrixc.matrix.odds.turn import LOST, WON, Turn

FIGHTING = 0
"""With `WON` and `LOST`, the three ways to stand."""

# Every turn is marked up to this many; then every second up to twice as many, and so on.
MARKS = 256
_UNSEEN = 1e-12


@dataclass(frozen=True, slots=True)
class Timeline:
    marks: Floats
    """Numbers of turns, from 0. Stretches in which nothing changes are left out."""
    standing: Floats
    """By starting set, mark and way to stand: the chance to stand so."""

    def at(self, marks: Floats) -> Floats:
        return self.standing[:, np.searchsorted(self.marks, marks, side="right") - 1]


def timeline(turn: Turn, starts: int = 1) -> Timeline:
    """From each of the first `starts` sets, until the fighter has all but surely finished."""
    window = np.zeros((turn.size + 2, 1, 3))
    window[:WON, :, FIGHTING] = window[WON, :, WON] = window[LOST, :, LOST] = 1
    marks, standing = [np.zeros(1)], [window[:starts]]
    for doubled, leap in enumerate(doublings(turn.chances)):
        if window.shape[1] == MARKS:
            window = window[:, ::2]
        later = np.tensordot(leap, window, axes=1)
        window = np.concatenate([window, later], axis=1)
        if np.abs(later[:starts, -1] - standing[-1][:, -1]).max() > _UNSEEN:
            marks.append(2.0**doubled * (1 + np.arange(later.shape[1]) / later.shape[1]))
            standing.append(later[:starts].copy())
        if later[:starts, -1, FIGHTING].max() <= 2 * _UNSEEN:
            break
    return Timeline(np.concatenate(marks), np.concatenate(standing, axis=1))


def all_marks(timelines: Sequence[Timeline]) -> Floats:
    return np.unique(np.concatenate([line.marks for line in timelines]))
