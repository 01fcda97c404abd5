"""The dice that a table is rolled with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement, product
from math import comb, factorial, prod
from random import Random, SystemRandom
from types import MappingProxyType

MAX_COUNT = 20
MAX_SIDES = 100
MAX_FACES = 50_000

_D66 = MappingProxyType({10 * tens + units: 1 for tens in range(1, 7) for units in range(1, 7)})


@dataclass(frozen=True, slots=True)
class Dice:
    """`count` dice of `sides` sides, added up. A lone d66 is two d6, read as tens and units."""

    count: int = 2
    sides: int = 6
    keep: int = 0
    """How many of the highest count or, if it is negative, of the lowest. 0 is all of them."""

    @classmethod
    def from_notation(cls, notation: str) -> Dice:
        """Return the dice that a notation such as `2d6` or `d20` stands for."""
        count, _, sides = notation.partition("d")
        return cls(int(count or 1), int(sides))

    def __str__(self) -> str:
        kept = f" keep {'highest' if self.keep > 0 else 'lowest'} {abs(self.keep)}"
        return f"{self.count if self.count > 1 else ''}d{self.sides}{kept if self.keep else ''}"

    @property
    def label(self) -> str:
        """The dice as a set's heading names them: `2 dice`, `1 die` or `d20`."""
        if self.sides != 6 or self.keep:
            return str(self)
        return "1 die" if self.count == 1 else f"{self.count} dice"

    @property
    def can_be_rolled(self) -> bool:
        is_small = 0 < self.count <= MAX_COUNT and 0 < self.sides <= MAX_SIDES
        return is_small and (
            not self.keep or (abs(self.keep) <= self.count and self.count_faces <= MAX_FACES)
        )

    @property
    def count_faces(self) -> int:
        """The length of `faces`, which is too long to use if it is past `MAX_FACES`."""
        return 36 if self.is_d66 else comb(self.count + self.sides - 1, self.count)

    @property
    def is_d66(self) -> bool:
        return (self.count, self.sides) == (1, 66)

    @property
    def ways(self) -> Mapping[int, int]:
        """The number of throws that show each result, from the lowest result up."""
        if self.keep:
            return _kept_ways(self)
        return _D66 if self.is_d66 else _ways(self.count, self.sides)

    @property
    def faces(self) -> Iterator[tuple[tuple[int, ...], int]]:
        """Each way in which the dice can lie, with the number of throws that give it."""
        if self.is_d66:
            yield from ((faces, 1) for faces in product(range(1, 7), repeat=2))
            return
        for faces in combinations_with_replacement(range(1, self.sides + 1), self.count):
            yield faces, factorial(self.count) // prod(map(factorial, Counter(faces).values()))

    @property
    def each(self) -> list[int]:
        """The sides of each die that is thrown."""
        return [6, 6] if self.is_d66 else [self.sides] * self.count

    def total(self, faces: Sequence[int]) -> int:
        """Return the result that these faces show."""
        if self.is_d66:
            return 10 * faces[0] + faces[1]
        return sum(sorted(faces, reverse=self.keep > 0)[: abs(self.keep) or None])

    @property
    def throws(self) -> int:
        """The number of equally likely throws."""
        return 36 if self.is_d66 else int(self.sides**self.count)

    @property
    def lowest(self) -> int:
        return 11 if self.is_d66 else abs(self.keep) or self.count

    @property
    def highest(self) -> int:
        return (abs(self.keep) or self.count) * self.sides

    @property
    def results_in_words(self) -> str:
        words = f"{self.lowest} to {self.highest}"
        return f"{words}, with both digits from 1 to 6" if self.is_d66 else words

    def count_throws(self, results: Iterable[int]) -> int:
        """Return the number of throws that show one of these results."""
        ways = self.ways
        return sum(ways.get(result, 0) for result in results)

    def chance(self, results: Iterable[int]) -> Fraction:
        """Return the chance of rolling one of these results."""
        return Fraction(self.count_throws(results), self.throws)

    def throw(self, rng: Random) -> list[int]:
        """Return random faces."""
        # Only `random()` is promised to give the same numbers in every version of Python.
        return [int(rng.random() * sides) + 1 for sides in self.each]

    def roll(self, rng: Random) -> int:
        return self.total(self.throw(rng))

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
def _kept_ways(dice: Dice) -> Mapping[int, int]:
    ways = dict.fromkeys(range(dice.lowest, dice.highest + 1), 0)
    for faces, throws in dice.faces:
        ways[dice.total(faces)] += throws
    return MappingProxyType(ways)


@lru_cache(maxsize=64)
def _ways(count: int, sides: int) -> Mapping[int, int]:
    """Count the throws for each total, adding one die at a time with a sliding sum."""
    ways = [1]
    for _ in range(count):
        sums = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    return MappingProxyType(dict(enumerate(ways, start=count)))
