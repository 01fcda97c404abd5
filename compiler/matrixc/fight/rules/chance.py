"""Everything left to luck: dice, the coin and the shuffle."""

from __future__ import annotations

from random import Random
from typing import Protocol, TypeVar

_Item = TypeVar("_Item")


class Chance(Protocol):
    def roll(self, dice: int) -> tuple[int, ...]:
        """That many six-sided dice."""

    def coin(self) -> int:
        """The seat that wins the flip."""

    def shuffle(self, cards: list[_Item]) -> None: ...


class RandomChance:
    """Uses only `random()`, which gives the same numbers in every version of Python."""

    def __init__(self, rng: Random) -> None:
        self._random = rng.random

    def roll(self, dice: int) -> tuple[int, ...]:
        random = self._random
        return tuple([int(random() * 6) + 1 for _ in range(dice)])

    def coin(self) -> int:
        return int(self._random() * 2)

    def shuffle(self, cards: list[_Item]) -> None:
        for last in range(len(cards) - 1, 0, -1):
            picked = int(self._random() * (last + 1))
            cards[last], cards[picked] = cards[picked], cards[last]


def stream(seed: int, number: int, purpose: str) -> Random:
    """Match `number`'s own numbers for one purpose, whatever else has been played or where."""
    return Random(f"{seed}/{number}/{purpose}")
