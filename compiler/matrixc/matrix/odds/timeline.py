"""Follows a fighter turn by turn, to give match lengths and the odds from any position.

A timeline records the chance that a fighter is still fighting, has won or has lost after some
numbers of turns, its marks. The marks grow further apart as the turns go by, so that even a very
slow fighter needs few of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import LOST, WON, Floats, doublings
from matrixc.matrix.odds.results import Lengths
from matrixc.matrix.odds.turn import Turn, solve_resting, solve_turn
from matrixc.matrix.tables import Character, Mode

_FIGHTING = 0
"""The index of a fighter's third state, beside `WON` and `LOST`."""

# Every turn is marked up to this many; then every second up to twice as many, and so on.
_MARKS = 256
_NO_CHANGE = 1e-12

_MOST_BARS = 40
_SHARE_IN_BARS = 0.99
# A chance of exactly one half must count as one half on every machine.
_ROUNDING = 1e-12
_POSITION_ERROR = 2e-6
_DECIMALS = 6


@dataclass(frozen=True, slots=True)
class Timeline:
    marks: Floats
    """The numbers of turns, from 0. Spans in which nothing changes are left out."""
    standing: Floats
    """The chance of each state, indexed by starting set, mark and state."""

    def at(self, marks: Floats) -> Floats:
        """Return `standing` at other marks, taking the latest of our own that each has reached."""
        return self.standing[:, np.searchsorted(self.marks, marks, side="right") - 1]

    def fighting(self, marks: Floats) -> Floats:
        """Return the chance to be still fighting after each number of turns, from the start."""
        return self.at(marks)[0, :, _FIGHTING]


def timeline(turn: Turn, starts: int = 1) -> Timeline:
    """Follow a fighter from each of the first `starts` sets until it has all but finished."""
    window = np.zeros((turn.size + 2, 1, 3))
    window[:WON, :, _FIGHTING] = window[WON, :, WON] = window[LOST, :, LOST] = 1
    marks, standing = [np.zeros(1)], [window[:starts]]
    for doubled, leap in enumerate(doublings(turn.chances)):
        if window.shape[1] == _MARKS:
            window = window[:, ::2]
        later = np.tensordot(leap, window, axes=1)
        window = np.concatenate([window, later], axis=1)
        if np.abs(later[:starts, -1] - standing[-1][:, -1]).max() > _NO_CHANGE:
            marks.append(2.0**doubled * (1 + np.arange(later.shape[1]) / later.shape[1]))
            standing.append(later[:starts].copy())
        if later[:starts, -1, _FIGHTING].max() <= 2 * _NO_CHANGE:
            break
    return Timeline(np.concatenate(marks), np.concatenate(standing, axis=1))


def all_marks(timelines: Sequence[Timeline]) -> Floats:
    """Return the marks of all the timelines, in order."""
    return np.unique(np.concatenate([line.marks for line in timelines]))


# How long matches last


def match_lengths(characters: Sequence[Character], mode: Mode) -> list[Lengths]:
    """Return how long each character's matches last, against the others in both orders.

    A character alone is measured against itself.
    """
    lines = [timeline(solve_resting(Chain(character, mode))) for character in characters]
    marks = all_marks(lines)
    everyone = sum((line.fighting(marks) for line in lines), np.zeros(len(marks)))
    lengths = []
    for line in lines:
        ours = line.fighting(marks)
        theirs = np.maximum(everyone - ours, 0) / (len(lines) - 1) if len(lines) > 1 else ours
        lengths.append(_histogram(*_outlasting(marks, ours, theirs)))
    return lengths


def _outlasting(marks: Floats, ours: Floats, theirs: Floats) -> tuple[Floats, Floats]:
    """Return some numbers of turns, and the chance that a match lasts longer than each."""
    # An odd number of turns ends with whoever went first, one turn ahead of the other.
    ahead = np.flatnonzero((marks > 0) & (marks <= _MARKS))
    odd = (ours[ahead] * theirs[ahead - 1] + ours[ahead - 1] * theirs[ahead]) / 2
    turns = np.concatenate([2 * marks, 2 * marks[ahead] - 1])
    order = np.argsort(turns)
    return turns[order], np.concatenate([ours * theirs, odd])[order]


def _histogram(turns: Floats, outlasting: Floats) -> Lengths:
    """Divide the lengths of matches into at most `_MOST_BARS` bars of equal width."""

    def within(share: float) -> int:
        return int(turns[np.argmax(outlasting <= 1 - share + _ROUNDING)])

    longest = within(_SHARE_IN_BARS)
    width = 1 << ((longest - 1) // _MOST_BARS).bit_length()
    edges = float(width) * np.arange(-(-longest // width) + 1)
    left = outlasting[np.searchsorted(turns, edges, side="right") - 1]
    bars = np.maximum(left[:-1] - left[1:], 0)
    return Lengths(width, tuple(bars.tolist()), float(left[-1]), within(0.5), within(0.9))


# The chance to win from any position


class Position(NamedTuple):
    """A coin on a set, as two short vectors, so that a roster needs no table of all pairs.

    The fighter about to roll wins with the dot product of that fighter's `rolling` and the other's
    `waiting`, to within 1e-4.
    """

    rolling: list[float]
    waiting: list[float]


def positions(characters: Sequence[Character], mode: Mode) -> list[dict[str, Position]]:
    """Return each character's positions by set. Positions from different calls do not combine."""
    chains = [Chain(character, mode) for character in characters]
    if not chains:
        return []
    lines = [timeline(solve_turn(chain), chain.size) for chain in chains]
    marks = all_marks(lines)
    standing = np.concatenate([line.at(marks) for line in lines])
    rolling, waiting = _shorten(*race_terms(marks, standing))
    found = map(Position, _rounded(rolling), _rounded(waiting))
    return [{move_set.name: next(found) for move_set in chain.sets} for chain in chains]


def race_terms(marks: Floats, standing: Floats) -> tuple[Floats, Floats]:
    """Return each fighter's `rolling` and `waiting`, with two terms for each span of turns."""
    change = np.diff(standing, axis=-2)
    wins, loses, goes_on = change[..., WON], change[..., LOST], standing[..., 1:, _FIGHTING]
    # If both finish in one span, either is as likely to be first, and the roller takes a tie.
    sooner = (1 + 1 / np.diff(marks)) / 2
    rolling = [wins, goes_on + (1 - sooner) * (wins + loses)]
    waiting = [goes_on + sooner * (wins + loses), loses]
    return np.concatenate(rolling, axis=-1), np.concatenate(waiting, axis=-1)


def _shorten(rolling: Floats, waiting: Floats) -> tuple[Floats, Floats]:
    """Return far shorter rows with the same dot products. Fighters' curves are much alike."""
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
