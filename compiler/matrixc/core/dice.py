"""The dice that a table is rolled with."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from random import Random, SystemRandom
from types import MappingProxyType

MAX_COUNT = 20
MAX_SIDES = 100

_D66 = MappingProxyType({10 * tens + units: 1 for tens in range(1, 7) for units in range(1, 7)})


@dataclass(frozen=True, slots=True)
class Dice:
    """`count` dice of `sides` sides, added up. A lone d66 is two d6, read as tens and units."""

    count: int = 2
    sides: int = 6

    @classmethod
    def from_notation(cls, notation: str) -> Dice:
        """Return the dice that a notation such as `2d6` or `d20` stands for."""
        count, _, sides = notation.partition("d")
        return cls(int(count or 1), int(sides))

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    @property
    def label(self) -> str:
        """The dice as a set's heading names them: `2 dice`, `1 die` or `d20`."""
        if self.sides != 6:
            return str(self)
        return "1 die" if self.count == 1 else f"{self.count} dice"

    @property
    def can_be_rolled(self) -> bool:
        return 0 < self.count <= MAX_COUNT and 0 < self.sides <= MAX_SIDES

    @property
    def is_d66(self) -> bool:
        return (self.count, self.sides) == (1, 66)

    @property
    def ways(self) -> Mapping[int, int]:
        """The number of throws that show each result, from the lowest result up."""
        return _D66 if self.is_d66 else _ways(self.count, self.sides)

    @property
    def throws(self) -> int:
        """The number of equally likely throws."""
        return 36 if self.is_d66 else int(self.sides**self.count)

    @property
    def lowest(self) -> int:
        return 11 if self.is_d66 else self.count

    @property
    def highest(self) -> int:
        return self.count * self.sides

    @property
    def results_in_words(self) -> str:
        words = f"{self.lowest} to {self.highest}"
        return f"{words}, with both digits from 1 to 6" if self.is_d66 else words

    def count_throws(self, results: Iterable[int]) -> int:
        """Return the number of throws that show one of these results."""
        ways = self.ways
        return sum(ways[result] for result in results)

    def chance(self, results: Iterable[int]) -> Fraction:
        """Return the chance of rolling one of these results."""
        return Fraction(self.count_throws(results), self.throws)

    def roll(self, rng: Random) -> int:
        # Only `random()` is promised to give the same numbers in every version of Python.
        if self.is_d66:
            return 10 * int(rng.random() * 6) + int(rng.random() * 6) + 11
        return sum(int(rng.random() * self.sides) + 1 for _ in range(self.count))

    def runs(self, results: Iterable[int]) -> list[tuple[int, int]]:
        """Group results into unbroken ranges. On a d66, 16 and 21 are neighbours."""
        runs: list[tuple[int, int]] = []
        for result in sorted(results):
            previous = result - 5 if self.is_d66 and result % 10 == 1 else result - 1
            if runs and runs[-1][1] == previous:
                runs[-1] = (runs[-1][0], result)
            else:
                runs.append((result, result))
        return runs

    def spell_runs(self, results: Iterable[int]) -> list[str]:
        """Return each unbroken range of results as text, such as `2-5`."""
        return [str(low) if low == high else f"{low}-{high}" for low, high in self.runs(results)]

    def spell(self, results: Iterable[int]) -> str:
        """Return results as a row writes them, such as `2-5,9`."""
        return ",".join(self.spell_runs(results))


def new_seed() -> int:
    """Return a random seed that is short enough to type back in."""
    return SystemRandom().randrange(1_000_000)


def read_result(digits: str) -> int:
    """Return the result that `digits` stand for. Percentile dice show 100 as `00`."""
    return 100 if digits == "00" else int(digits)


@lru_cache(maxsize=64)
def _ways(count: int, sides: int) -> Mapping[int, int]:
    """Count the throws for each total, adding one die at a time with a sliding sum."""
    ways = [1]
    for _ in range(count):
        sums = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    return MappingProxyType(dict(enumerate(ways, start=count)))
