"""The chance to win from any position, in a form that grows only in line with the roster."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.timeline import FIGHTING, all_marks, timeline
from matrixc.matrix.odds.turn import LOST, WON, solve_turn
from matrixc.matrix.tables import Character, Mode

_ERROR = 2e-6
_PLACES = 6


class Position(NamedTuple):
    """A coin on a set. The fighter about to roll wins with the chance that is the dot product
    of that fighter's `rolling` and the other's `waiting`, to within 1e-4.
    """

    rolling: list[float]
    waiting: list[float]


def positions(characters: Sequence[Character], mode: Mode) -> list[dict[str, Position]]:
    """For each character, every set in play by name. Only positions of one call go together."""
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
    """A `rolling` and a `waiting` for each fighter, with two terms for each stretch of turns."""
    change = np.diff(standing, axis=-2)
    wins, loses, goes_on = change[..., WON], change[..., LOST], standing[..., 1:, FIGHTING]
    # When both finish in one stretch, it is a toss-up but for a tie, which the roller takes.
    sooner = (1 + 1 / np.diff(marks)) / 2
    rolling = [wins, goes_on + (1 - sooner) * (wins + loses)]
    waiting = [goes_on + sooner * (wins + loses), loses]
    return np.concatenate(rolling, axis=-1), np.concatenate(waiting, axis=-1)


def _shorten(rolling: Floats, waiting: Floats) -> tuple[Floats, Floats]:
    """Far shorter rows with the same dot products: fighters' curves are much alike."""
    used = rolling.any(axis=0) & waiting.any(axis=0)
    ours, our_terms = np.linalg.qr(rolling[:, used])
    theirs, their_terms = np.linalg.qr(waiting[:, used])
    left, weights, right = np.linalg.svd(our_terms @ their_terms.T)
    rolling, waiting = ours @ left * np.sqrt(weights), theirs @ right.T * np.sqrt(weights)
    needed = np.count_nonzero(_longest_tails(rolling) * _longest_tails(waiting) > _ERROR)
    # The signs are the library's choice, and would differ from machine to machine.
    signs = np.where(np.sqrt(np.arange(1, len(rolling) + 1)) @ rolling < 0, -1, 1)
    return (rolling * signs)[:, :needed], (waiting * signs)[:, :needed]


def _longest_tails(rows: Floats) -> Floats:
    """For each column, the greatest length of a row from there on."""
    return np.asarray(np.sqrt(np.cumsum(rows[:, ::-1] ** 2, axis=1).max(axis=0))[::-1])


def _rounded(rows: Floats) -> list[list[float]]:
    # Adding zero turns -0.0 into 0.0.
    return [row.tolist() for row in rows.round(_PLACES) + 0.0]
