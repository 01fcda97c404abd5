"""Asks the float or the exact solver for the odds of a roster's pairings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.results import Matchup
from matrixc.matrix.play import endless_match
from matrixc.matrix.tables import Character, Mode

if TYPE_CHECKING:
    from matrixc.matrix.odds.floats import Grid


def require_opponents(character: Character, opponents: Sequence[Character], mode: Mode) -> None:
    if not opponents:
        raise UsageError(
            f"there is nobody to measure {character.name} against",
            "name at least one other character who plays this kind of match",
        )


def is_endless(first: Chain, second: Chain) -> bool:
    """Return whether a match may never end. Either fighter would end it, if it were left alone."""
    if not (first.sends_back and second.sends_back):
        return False
    from matrixc.matrix.odds.pair import Pair
    from matrixc.matrix.odds.runs import Runs

    return Pair(Runs(first), Runs(second)).is_endless(0)


def beatable(
    character: Character, opponents: Sequence[Character], mode: Mode
) -> tuple[list[Character], list[UsageError]]:
    """Return the opponents with whom a match always ends, and why the rest are left out.

    Raises `UsageError` if that leaves nobody.
    """
    require_opponents(character, opponents, mode)
    ours, found, errors = Chain(character, mode), [], []
    for opponent in opponents:
        theirs = Chain(opponent, mode)
        if is_endless(ours, theirs) or is_endless(theirs, ours):
            errors.append(endless_match(character.name, opponent.name))
        else:
            found.append(opponent)
    if not found:
        raise errors[0]
    return found, errors


def pairings(chosen: int, everyone: int) -> Iterator[tuple[int, int]]:
    """Yield each ordered pair of indexes that includes one of the first `chosen`."""
    for first in range(everyone):
        for second in range(everyone if first < chosen else chosen):
            yield first, second


def float_matchups(grid: Grid, chosen: int) -> Iterator[Matchup[float]]:
    """Hand out the odds of each pairing that has some, and includes one of the first `chosen`.

    They come one by one, because a large roster has millions.
    """
    names, wins, turns, rolls = grid.names, grid.first_wins, grid.turns, grid.rolls
    return (
        Matchup(names[a], names[b], wins.item(a, b), turns.item(a, b), rolls.item(a, b))
        for a, b in pairings(chosen, len(names))
        if (a, b) not in grid.gaps
    )


def float_matchup(
    first: Character, second: Character, mode: Mode, progress: Progress | None = None
) -> Matchup[float]:
    """Return the odds of one match, or raise `UsageError` if it has none."""
    from matrixc.matrix.odds.floats import roster_grid
    from matrixc.matrix.odds.pair import Pair
    from matrixc.matrix.odds.runs import Runs

    ours, theirs = Chain(first, mode), Chain(second, mode)
    if ours.meets(theirs):
        pair = Pair(Runs(ours), Runs(theirs), lambda: progress(0, 1) if progress else None)
        return Matchup(first.name, second.name, *pair.figures(0))
    _mirror, found, _reversed = float_matchups(roster_grid([first, second], mode), 1)
    return found


def exact_matchups(
    characters: Sequence[Character], pairs: Iterable[tuple[int, int]], mode: Mode
) -> list[Matchup[Fraction]]:
    """Return the odds of each pair of indexes into `characters`, as fractions.

    A pair whose match may never end is left out.
    """
    from matrixc.matrix.odds.exact import exact_odds

    return exact_odds([Chain(each, mode) for each in characters], pairs, {})
