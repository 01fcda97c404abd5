"""Describes a match as a race between two Markov chains, one for each fighter.

No roll changes the other fighter's chances, so each fighter can be solved alone. That gives five
curves over the turn number. Every figure of a match is then a sum, over the turn number, of a curve
of one fighter times a curve of the other.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Protocol, Self, TypeVar, assert_never

from matrixc.matrix.rules import Step, Then, sets_in_play, steps
from matrixc.matrix.tables import Character, Mode


class Chain:
    """The sets in play, numbered from the start, and the place to which each row leads.

    With `size` sets, a roll leads to one of `2 * size + 2` places: to another roll in each set, to
    a pass that leaves the coin on each set, to `win` or to `lose`.
    """

    def __init__(self, character: Character, mode: Mode) -> None:
        character.require(mode)
        self.name = character.name
        self.sets = sets_in_play(character, mode)
        self.size = len(self.sets)
        self.win = 2 * self.size
        self.lose = self.win + 1
        self.places = self.lose + 1
        self._number = {move_set.name: number for number, move_set in enumerate(self.sets)}
        self.leads = [
            [self._place(step) for _, step in steps(move_set, mode)] for move_set in self.sets
        ]

    def _place(self, step: Step) -> int:
        match step.then:
            case Then.ROLL_AGAIN:
                return self._number[step.coin]
            case Then.OTHER_TURN:
                return self.size + self._number[step.coin]
            case Then.WIN:
                return self.win
            case Then.LOSE:
                return self.lose
            case _:
                assert_never(step.then)

    def throws(self, number: int) -> dict[int, int]:
        """Count how many throws of a set's dice lead to each place."""
        move_set = self.sets[number]
        counts: dict[int, int] = {}
        for row, place in zip(move_set.rows, self.leads[number], strict=True):
            counts[place] = counts.get(place, 0) + move_set.dice.count_throws(row.rolls)
        return counts

    def resting(self) -> list[int]:
        """Return the numbers of the sets in which a turn can begin, with the start first."""
        places = {place for leads in self.leads for place in leads}
        return [n for n in range(self.size) if n == 0 or self.size + n in places]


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
