"""The figures of a race, as sums over the turn number of one fighter's curve times the other's."""

from collections.abc import Callable
from enum import IntEnum
from typing import Protocol, Self, TypeVar


class Curve(IntEnum):
    """For the nth turn: the chance to take it, to pass, win or lose in it, and its mean rolls."""

    TAKES = 0
    PASSES = 1
    WINS = 2
    LOSES = 3
    ROLLS = 4


class _Summable(Protocol):
    def __add__(self, other: Self, /) -> Self: ...


_Number = TypeVar("_Number", bound=_Summable)


def figures(total: Callable[[Curve, Curve], _Number]) -> tuple[_Number, _Number, _Number]:
    """Return the first fighter's chance to win, the expected turns and the expected rolls.

    `total` sums a curve of the first fighter times a curve of the second.
    """
    return (
        total(Curve.WINS, Curve.TAKES) + total(Curve.PASSES, Curve.LOSES),
        total(Curve.TAKES, Curve.TAKES) + total(Curve.PASSES, Curve.TAKES),
        total(Curve.ROLLS, Curve.TAKES) + total(Curve.PASSES, Curve.ROLLS),
    )
