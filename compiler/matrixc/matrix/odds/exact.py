"""Works out the odds as exact fractions, and refuses at once what would take too long."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import tee
from math import inf

from flint import fmpq, fmpz

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.core.prose import counted
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.exact_solver import ExactSolver
from matrixc.matrix.odds.matchups import is_endless, pairings
from matrixc.matrix.odds.race.exact import Cost, GeneratingFunctions, race
from matrixc.matrix.odds.results import Matchup
from matrixc.matrix.odds.solver import TooLargeError
from matrixc.matrix.play import endless_match
from matrixc.matrix.tables import Character, Mode

_MOST_SECONDS = 60


def exact_matchups(
    characters: Sequence[Character], pairs: Iterable[tuple[int, int]], mode: Mode
) -> list[Matchup[Fraction]]:
    """Return the odds of each pair of indexes into `characters`, as fractions.

    A pair whose match may never end is left out.
    """
    return exact_odds([Chain(each, mode) for each in characters], pairs, {})


def exact_odds(
    chains: Sequence[Chain],
    pairs: Iterable[tuple[int, int]],
    gaps: dict[tuple[int, int], UsageError],
    progress: Progress | None = None,
) -> list[Matchup[Fraction]]:
    """Return the odds of each pair of indexes. Work of over about a minute is refused at once.

    A pair whose match may never end is left out, and put in `gaps` with the reason.
    """
    pairs, to_cost = tee(pairs)
    _seconds_needed(chains, to_cost)
    pairs = list(pairs)
    fighter = cache(lambda at: GeneratingFunctions(chains[at]))
    matchups = []
    for done, (first, second) in enumerate(pairs, start=1):
        ours, theirs = chains[first], chains[second]
        if is_endless(ours, theirs):
            gaps[first, second] = endless_match(ours.character, theirs.character)
            continue
        if ours.meets(theirs):
            found = ExactSolver(ours, theirs).figures()
        else:
            found = *race(fighter(first), fighter(second)), fmpq(0)
        fractions = (Fraction(int(each.p), int(each.q)) for each in found)
        matchups.append(Matchup(ours.name, theirs.name, *fractions))
        if progress:
            progress(done, len(pairs))
    return matchups


def spell(number: Fraction) -> str:
    """Write a fraction of any length as `p/q`. Python's own `str` stops at 4,300 digits."""
    return f"{fmpz(number.numerator)}/{fmpz(number.denominator)}"


def affordable_pairs(chains: Sequence[Chain], chosen: int) -> tuple[list[tuple[int, int]], float]:
    """Return the `pairings` to solve and the seconds that they need, or raise `UsageError`.

    A large fighter's mirror match can take hours where its other matches take a second, so the
    mirror matches are left out if that is enough.
    """

    def pairs(*, mirrors: bool) -> Iterator[tuple[int, int]]:
        return ((a, b) for a, b in pairings(chosen, len(chains)) if mirrors or a != b)

    try:
        mirrors, seconds = True, _seconds_needed(chains, pairs(mirrors=True))
    except UsageError:
        if len(chains) == 1:
            raise
        mirrors, seconds = False, _seconds_needed(chains, pairs(mirrors=False))
    return list(pairs(mirrors=mirrors)), seconds


def _seconds_needed(chains: Sequence[Chain], pairs: Iterable[tuple[int, int]]) -> float:
    """Estimate the time that the pairs take, and raise `UsageError` if it is too long.

    The estimate depends only on the sheets, so every machine refuses the same requests.
    """
    costs = [Cost(chain) for chain in chains]
    seconds = sum(cost.alone for cost, each in zip(costs, chains, strict=True) if not each.touches)
    for first, second in pairs:
        if chains[first].meets(chains[second]):
            try:
                seconds += ExactSolver(chains[first], chains[second]).seconds
            except TooLargeError:
                seconds = inf
        else:
            seconds += costs[first].against(costs[second])
        if seconds > _MOST_SECONDS:
            largest = max(chains, key=lambda chain: chain.size)
            size = largest.size or len(largest.tables)
            unit = "set" if size == len(largest.tables) else "position"
            digits_kept = 10 if any(chain.touches for chain in chains) else 12
            raise UsageError(
                f"exact fractions would take too long for {counted(len(chains), 'character')}"
                f" of up to {counted(size, unit)}",
                f"leave out --exact: floats come at once, and are good to {digits_kept} digits",
            )
    return seconds
