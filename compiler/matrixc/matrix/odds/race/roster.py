"""Solves every race in a roster at once, in floats.

The curves of all fighters are multiplied turn by turn, as one matrix product. The few pairs whose
matches are too long for that are summed again by repeated squaring.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from matrixc.core.progress import Progress
from matrixc.matrix.odds.markov import NEGLIGIBLE, WON, Floats, first_steps, rounds_begun
from matrixc.matrix.odds.race.curves import Curve, figures
from matrixc.matrix.odds.race.turn import Turn, stackable

# Summing turn by turn is cheaper than doubling for up to some thousands of turns.
_TURNS_A_BLOCK = 256
_BLOCKS = 32
_TAIL = 1e-15


def race_figures(turns: Sequence[Turn], progress: Progress | None) -> Floats:
    """Return the first's chance, the turns and the rolls, each for every ordered pair."""
    totals, unfinished = _sum_turn_by_turn(turns)
    _redo_by_squaring(turns, totals, unfinished, progress)
    return totals


def _sum_turn_by_turn(turns: Sequence[Turn]) -> tuple[Floats, NDArray[np.bool_]]:
    """Return the three figures of each pair, and the pairs for which later turns still matter."""
    count = len(turns)
    totals = np.zeros((3, count, count))
    blocks = [_curves(turn) for turn in turns]
    turns_left = np.array([turn.turns_left for turn in turns])
    longest_turn = np.array([turn.rolls.max() for turn in turns])
    unfinished = np.ones((count, count), dtype=bool)
    for _ in range(_BLOCKS):
        going = np.flatnonzero(unfinished.any(axis=1))
        if not len(going):
            break
        pairs = np.ix_(going, going)
        curves = np.stack([next(blocks[index]) for index in going], axis=1)
        for total, part in zip(totals, _figures_of_block(curves), strict=True):
            total[pairs] += part
        # The rolls still to come bound the other two figures' tails as well.
        left, rolls, fighting = turns_left[going], longest_turn[going], curves[Curve.PASSES, :, -1]
        tail = np.outer(fighting, fighting) * np.minimum.outer(left, left)
        unfinished[pairs] &= tail * np.add.outer(rolls, rolls) > _TAIL
    return totals, unfinished


def _curves(turn: Turn) -> Iterator[Floats]:
    """Yield a fighter's curves, a block of turns at a time."""
    walk, power = first_steps(turn.chances, _TURNS_A_BLOCK)
    by_set = turn.curves
    while True:
        yield (walk[:, :WON] @ by_set).T
        walk = walk @ power


def _figures_of_block(curves: Floats) -> tuple[Floats, Floats, Floats]:
    return figures(lambda ours, theirs: curves[ours] @ curves[theirs].T)


def _redo_by_squaring(
    turns: Sequence[Turn],
    totals: Floats,
    pairs: NDArray[np.bool_],
    progress: Progress | None,
) -> None:
    """Overwrite `totals` for the marked pairs with sums over all of their rounds."""
    groups = stackable(turns, np.flatnonzero(pairs.any(axis=1)).tolist())
    blocks = list(combinations_with_replacement(groups, 2))
    for done, (rows, columns) in enumerate(blocks):
        if progress:
            progress(done, len(blocks))
        if pairs[np.ix_(rows, columns)].any():
            sums = _curve_sums([turns[i] for i in rows], [turns[i] for i in columns])
            totals[:, np.array(rows)[:, None], columns] = _figures_of_sums(sums)
            totals[:, np.array(columns)[:, None], rows] = _figures_of_sums(
                sums.transpose(1, 0, 3, 2)
            )


def _curve_sums(firsts: list[Turn], seconds: list[Turn]) -> Floats:
    """For each pair of fighters, sum each curve of one times each curve of the other."""
    rounds = rounds_begun(
        np.stack([turn.chances for turn in firsts])[:, None],
        np.stack([turn.chances for turn in seconds]),
        NEGLIGIBLE / max(turn.rolls.max() for turn in firsts + seconds),
    )
    ours = np.stack([turn.curves for turn in firsts])[:, None]
    # Rolls times rolls may overflow, but no figure uses it.
    with np.errstate(over="ignore"):
        return ours.mT @ rounds @ np.stack([turn.curves for turn in seconds])


def _figures_of_sums(sums: Floats) -> tuple[Floats, Floats, Floats]:
    return figures(lambda ours, theirs: sums[..., ours, theirs])
