"""Asks the float or the exact solver for the odds of a roster's pairings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.results import Matchup
from matrixc.matrix.tables import Character, Mode

if TYPE_CHECKING:
    from matrixc.matrix.odds.grid import Grid


def require_opponents(character: Character, opponents: Sequence[Character]) -> None:
    if not opponents:
        raise UsageError(
            f"there is nobody to measure {character.name} against",
            "name at least one other character who plays this kind of match",
        )


def pairings(chosen: int, everyone: int) -> Iterator[tuple[int, int]]:
    """Yield each ordered pair of indexes that includes one of the first `chosen`."""
    for first in range(everyone):
        for second in range(everyone if first < chosen else chosen):
            yield first, second


def float_matchups(grid: Grid, chosen: int) -> Iterator[Matchup[float]]:
    """Hand out the odds of each pairing that has some, and includes one of the first `chosen`.

    They come one by one, because a large roster has millions.
    """
    pairs = pairings(chosen, len(grid.names))
    return (_matchup(grid, *pair) for pair in pairs if pair not in grid.gaps)


def float_matchup(
    first: Character, second: Character, mode: Mode, progress: Progress | None = None
) -> Matchup[float]:
    """Return the odds of one match, or raise `UsageError` if it has none."""
    from matrixc.matrix.odds.grid import solve_grid

    grid = solve_grid([Chain(first, mode), Chain(second, mode)], progress)
    if gap := grid.gaps.get((0, 1)):
        raise gap
    return _matchup(grid, 0, 1)


def _matchup(grid: Grid, a: int, b: int) -> Matchup[float]:
    wins, turns, rolls = grid.first_wins.item(a, b), grid.turns.item(a, b), grid.rolls.item(a, b)
    left_out = grid.left_out[a] + grid.left_out[b] * (a != b)
    return Matchup(
        grid.names[a], grid.names[b], wins, turns, rolls, grid.draws.item(a, b), left_out
    )
