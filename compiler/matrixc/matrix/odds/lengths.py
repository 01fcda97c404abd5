"""How many turns a character's matches last."""

from collections.abc import Sequence

import numpy as np

from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.results import Lengths
from matrixc.matrix.odds.timeline import FIGHTING, MARKS, Timeline, all_marks, timeline
from matrixc.matrix.odds.turn import solve_resting
from matrixc.matrix.tables import Character, Mode

__all__ = ["Lengths", "match_lengths"]

_MOST_BARS = 40
_SHOWN = 0.99
# A chance of exactly one half must count as one half on every machine.
_ROUNDING = 1e-12


def match_lengths(characters: Sequence[Character], mode: Mode) -> list[Lengths]:
    """For each character, against the others in both orders; for one alone, its mirror match."""
    lines = [timeline(solve_resting(Chain(character, mode))) for character in characters]
    marks = all_marks(lines)
    everyone = sum((_fighting(line, marks) for line in lines), np.zeros(len(marks)))
    lengths = []
    for line in lines:
        ours = _fighting(line, marks)
        theirs = np.maximum(everyone - ours, 0) / (len(lines) - 1) if len(lines) > 1 else ours
        lengths.append(_spread(*_outlasting(marks, ours, theirs)))
    return lengths


def _fighting(line: Timeline, marks: Floats) -> Floats:
    return line.at(marks)[0, :, FIGHTING]


def _outlasting(marks: Floats, ours: Floats, theirs: Floats) -> tuple[Floats, Floats]:
    """Numbers of turns, and the chance that a match lasts longer than each."""
    # An odd number of turns ends with whoever went first, one turn ahead of the other.
    ahead = np.flatnonzero((marks > 0) & (marks <= MARKS))
    odd = (ours[ahead] * theirs[ahead - 1] + ours[ahead - 1] * theirs[ahead]) / 2
    turns = np.concatenate([2 * marks, 2 * marks[ahead] - 1])
    order = np.argsort(turns)
    return turns[order], np.concatenate([ours * theirs, odd])[order]


def _spread(turns: Floats, outlasting: Floats) -> Lengths:
    def within(share: float) -> int:
        return int(turns[np.argmax(outlasting <= 1 - share + _ROUNDING)])

    longest = within(_SHOWN)
    width = 1 << ((longest - 1) // _MOST_BARS).bit_length()
    edges = float(width) * np.arange(-(-longest // width) + 1)
    left = outlasting[np.searchsorted(turns, edges, side="right") - 1]
    bars = np.maximum(left[:-1] - left[1:], 0)
    return Lengths(width, tuple(bars.tolist()), float(left[-1]), within(0.5), within(0.9))
