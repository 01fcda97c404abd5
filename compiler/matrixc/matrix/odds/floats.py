"""Works out the odds of every pairing in a roster, in floats.

The curves of all fighters are multiplied turn by turn, as one matrix product. The few pairs whose
matches are too long for that are done again by doubling, and each pair in which a fighter touches
the other is solved by itself.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.matrix.odds.chain import Chain, Curve, figures
from matrixc.matrix.odds.markov import NEGLIGIBLE, WON, Floats, first_steps, rounds_begun
from matrixc.matrix.odds.pair import Pair
from matrixc.matrix.odds.runs import Runs
from matrixc.matrix.odds.turn import Turn, solve_resting, stackable
from matrixc.matrix.tables import Character, Mode

# Summing turn by turn is cheaper than doubling for up to some thousands of turns.
_TURNS_A_BLOCK = 256
_BLOCKS = 32
_TAIL = 1e-15


@dataclass(frozen=True, eq=False)
class Grid:
    """The odds of every ordered pair of a roster. The row is the fighter who goes first."""

    names: tuple[str, ...]
    first_wins: Floats
    turns: Floats
    rolls: Floats
    gaps: dict[tuple[int, int], UsageError]
    """Why some pairs have no odds, such as that the match may never end. Their figures are NaN."""

    def gap(self, one: int, other: int) -> UsageError | None:
        """Return why a pair has no odds in one order or both, or None if it has them."""
        return self.gaps.get((one, other)) or self.gaps.get((other, one))

    @cached_property
    def wins(self) -> Floats:
        """The row's chance to beat the column, when a toss decides who goes first."""
        return (self.first_wins + (1 - self.first_wins.T)) / 2


def roster_grid(
    characters: Sequence[Character], mode: Mode, progress: Progress | None = None
) -> Grid:
    """Return the odds among one or more characters.

    `progress` is called only if some of the fighters are slow, or touch the other.
    """
    chains = [Chain(character, mode) for character in characters]
    racers = [at for at, chain in enumerate(chains) if not chain.touches]
    turns = [solve_resting(chains[at]) for at in racers]
    totals, unfinished = _sum_turn_by_turn(turns)
    _redo_by_doubling(turns, totals, unfinished, progress)
    gaps = {}
    if len(racers) < len(chains):
        races, totals = totals, np.full((3, len(chains), len(chains)), np.nan)
        totals[:, np.array(racers, dtype=int)[:, None], racers] = races
        gaps = _add_touching_pairs(chains, totals, progress)
    names = tuple(character.name for character in characters)
    return Grid(names, np.minimum(totals[0], 1), totals[1], totals[2], gaps)


def _add_touching_pairs(
    chains: Sequence[Chain], totals: Floats, progress: Progress | None
) -> dict[tuple[int, int], UsageError]:
    """Fill in the `totals` that are NaN, and return why the rest have no figures."""
    runs, gaps = [Runs(chain) for chain in chains], {}
    pairs = np.argwhere(np.triu(np.isnan(totals[0]))).tolist()
    for done, (one, other) in enumerate(pairs):
        tick: Callable[[], None] = partial(progress, done, len(pairs)) if progress else lambda: None
        tick()
        pair = Pair(runs[one], runs[other], tick)
        for side, order in enumerate([(one, other), (other, one)]):
            try:
                totals[:, *order] = pair.figures(side)
            except UsageError as error:
                gaps[order] = error.with_traceback(None)
    return gaps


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
    walk, leap = first_steps(turn.chances, _TURNS_A_BLOCK)
    by_set = turn.curves
    while True:
        yield (walk[:, :WON] @ by_set).T
        walk = walk @ leap


def _figures_of_block(curves: Floats) -> tuple[Floats, Floats, Floats]:
    return figures(lambda ours, theirs: curves[ours] @ curves[theirs].T)


def _redo_by_doubling(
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
