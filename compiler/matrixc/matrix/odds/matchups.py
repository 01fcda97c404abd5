"""Asks the float or the exact solver for the odds of a roster's pairings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.results import Matchup
from matrixc.matrix.tables import Character, Mode


def require_opponents(character: Character, opponents: Sequence[Character], mode: Mode) -> None:
    if not opponents:
        raise UsageError(
            f"there is nobody to measure {character.name} against",
            f"name at least one other character who fights {mode.plural}",
        )


def pairings(chosen: int, everyone: int) -> Iterator[tuple[int, int]]:
    """Yield each ordered pair of indexes that includes one of the first `chosen`."""
    for first in range(everyone):
        for second in range(everyone if first < chosen else chosen):
            yield first, second


def float_matchups(
    chosen: Sequence[Character],
    others: Sequence[Character],
    mode: Mode,
    progress: Progress | None = None,
) -> Iterator[Matchup[float]]:
    """Return the odds of every pairing that includes one of `chosen`.

    All are solved at once but handed out one by one, because a large roster has millions.
    """
    from matrixc.matrix.odds.floats import roster_grid

    grid = roster_grid([*chosen, *others], mode, progress)
    names, wins, turns, rolls = grid.names, grid.first_wins, grid.turns, grid.rolls
    return (
        Matchup(names[a], names[b], wins.item(a, b), turns.item(a, b), rolls.item(a, b))
        for a, b in pairings(len(chosen), len(names))
    )


def float_matchup(first: Character, second: Character, mode: Mode) -> Matchup[float]:
    _mirror, found, _reversed = float_matchups([first], [second], mode)
    return found


def exact_matchups(
    characters: Sequence[Character], pairs: Iterable[tuple[int, int]], mode: Mode
) -> list[Matchup[Fraction]]:
    """Return the odds of each pair of indexes into `characters`, as fractions."""
    from matrixc.matrix.odds.exact import exact_odds

    return exact_odds([Chain(each, mode) for each in characters], pairs)
