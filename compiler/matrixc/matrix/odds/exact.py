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
from matrixc.matrix.odds.exact_solver import ExactSolver, small_solver
from matrixc.matrix.odds.matchups import pairings
from matrixc.matrix.odds.race.exact import Cost, GeneratingFunctions, race
from matrixc.matrix.odds.results import Matchup, rules_left_out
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
    return ExactRoster([Chain(each, mode) for each in characters]).odds(pairs, {})


def spell(number: Fraction) -> str:
    """Write a fraction of any length as `p/q`. Python's own `str` stops at 4,300 digits."""
    return f"{fmpz(number.numerator)}/{fmpz(number.denominator)}"


class ExactRoster:
    """Some fighters, whose pairs are named by their indexes. Each pair's states are listed once."""

    def __init__(self, chains: Sequence[Chain]) -> None:
        self._chains, self._costs = chains, [Cost(chain) for chain in chains]
        solver = cache(lambda one, other: small_solver(chains[one], chains[other]))
        self._match = cache(lambda a, b: ExactSolver(solver(min(a, b), max(a, b)), int(a > b)))

    def odds(
        self,
        pairs: Iterable[tuple[int, int]],
        gaps: dict[tuple[int, int], UsageError],
        progress: Progress | None = None,
    ) -> list[Matchup[Fraction]]:
        """Return the odds of each pair. Work of over about a minute is refused at once.

        A pair whose match may never end is left out, and put in `gaps` with the reason.
        """
        pairs, to_cost = tee(pairs)
        self._seconds_needed(to_cost)
        pairs = list(pairs)
        fighter = cache(lambda at: GeneratingFunctions(self._chains[at]))
        matchups = []
        for done, (first, second) in enumerate(pairs, start=1):
            ours, theirs = self._chains[first], self._chains[second]
            found: tuple[fmpq, ...]
            if not ours.meets(theirs):
                found = *race(fighter(first), fighter(second)), fmpq(0)
            elif self._match(first, second).is_endless:
                gaps[first, second] = endless_match(ours.character, theirs.character)
                continue
            else:
                found = self._match(first, second).figures()
            wins, turns, rolls, draws = (Fraction(int(each.p), int(each.q)) for each in found)
            left_out = rules_left_out([ours.character, theirs.character])
            matchups.append(Matchup(ours.name, theirs.name, wins, turns, rolls, draws, left_out))
            if progress:
                progress(done, len(pairs))
        return matchups

    def affordable_pairs(self, chosen: int) -> tuple[list[tuple[int, int]], float]:
        """Return the `pairings` to solve and the seconds that they need, or raise `UsageError`.

        A large fighter's mirror match can take hours where its other matches take a second, so the
        mirror matches are left out if that is enough.
        """

        def pairs(*, mirrors: bool) -> Iterator[tuple[int, int]]:
            return ((a, b) for a, b in pairings(chosen, len(self._chains)) if mirrors or a != b)

        try:
            mirrors, seconds = True, self._seconds_needed(pairs(mirrors=True))
        except UsageError:
            if len(self._chains) == 1:
                raise
            mirrors, seconds = False, self._seconds_needed(pairs(mirrors=False))
        return list(pairs(mirrors=mirrors)), seconds

    def _seconds_needed(self, pairs: Iterable[tuple[int, int]]) -> float:
        """Estimate the time that the pairs take, and raise `UsageError` if it is too long.

        The estimate depends only on the sheets, so every machine refuses the same requests.
        """
        chains, costs = self._chains, self._costs
        seconds = sum(cost.alone for cost, c in zip(costs, chains, strict=True) if not c.touches)
        for first, second in pairs:
            if chains[first].meets(chains[second]):
                try:
                    seconds += self._match(first, second).seconds
                except TooLargeError:
                    seconds = inf
            else:
                seconds += costs[first].against(costs[second])
            if seconds > _MOST_SECONDS:
                raise _too_long(chains)
        return seconds


def _too_long(chains: Sequence[Chain]) -> UsageError:
    largest = max(chains, key=lambda chain: chain.size)
    unit = "set" if largest.size == len(largest.tables) else "position"
    size = f"of up to {counted(largest.size, unit)}"
    digits_kept = 10 if any(chain.touches for chain in chains) else 12
    return UsageError(
        f"exact fractions would take too long for {counted(len(chains), 'character')}"
        f" {size if all(chain.size for chain in chains) else 'whose matches have so many states'}",
        f"leave out --exact: floats come at once, and are good to {digits_kept} digits",
    )
