"""Describes each fighter as a Markov chain, and a match as a race between two of them.

A match is a race unless one fighter touches the other. No roll then changes the other's chances,
so each can be solved alone. That gives five curves over the turn number. Every figure of the match
is a sum, over the turn number, of a curve of one fighter times a curve of the other.
"""

from collections.abc import Callable
from copy import copy
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, Protocol, Self, TypeVar, assert_never

from matrixc.matrix.rules import Cue, Move, Then, moves_in_play
from matrixc.matrix.tables import Character, Mode, MoveSet


class Lead(NamedTuple):
    """Where a row leads: the number of a position, and what is asked of the match.

    After a win or a loss, it is the position from which the fighter would go on.
    """

    to: int
    cue: Cue


class Chain:
    """A fighter's positions, numbered from the start, and where each row leads from each.

    In a race with `size` positions, a roll leads to one of `2 * size + 2` places: to another roll
    in each position, to a pass that ends in each position, to `win` or to `lose`.
    """

    def __init__(self, character: Character, mode: Mode) -> None:
        self.moves = moves_in_play(character, mode)
        self.name, self.lives = character.name, character.lives
        self.sets = [character.set_named[position.coin] for position in self.moves]
        """The set of each position."""
        self.size = len(self.sets)
        self.win = 2 * self.size
        self.lose = self.win + 1
        self.places = self.lose + 1
        self._number = {position: number for number, position in enumerate(self.moves)}
        places = {move: self._place(move) for move in set().union(*self.moves.values())}
        self.cues = {move.cue for move in places}
        self.sends_back = any(cue.sends_back for cue in self.cues)
        self.stuns = any(cue.stuns for cue in self.cues)
        self.touches = self.lives > 1 or self.sends_back or self.stuns
        """Whether the fighter can move the other's coin or take its turn, as a lost life does."""
        self.row_places = [[places[move] for move in moves] for moves in self.moves.values()]

    def meets(self, other: Self) -> bool:
        """Return whether either fighter touches the other, so that their match is no race."""
        return self.touches or other.touches

    @cached_property
    def positions_in(self) -> dict[str, list[int]]:
        """The numbers of the positions in each set that is in play, from the start."""
        found: dict[str, list[int]] = {}
        for number, move_set in enumerate(self.sets):
            found.setdefault(move_set.name, []).append(number)
        return found

    @property
    def tables(self) -> list[tuple[MoveSet, list[int]]]:
        """Each set in play, from the start, with the numbers of its positions."""
        return [(self.sets[numbers[0]], numbers) for numbers in self.positions_in.values()]

    @cached_property
    def homes(self) -> list[int]:
        """The position to which each is sent back, or 0 for one in which that cannot happen."""
        return [self._number.get(position.home, 0) for position in self.moves]

    @cached_property
    def leads(self) -> list[list[Lead]]:
        return [list(map(self._lead, moves)) for moves in self.moves.values()]

    def _lead(self, move: Move) -> Lead:
        falls = move.cue.then in (Then.WIN, Then.LOSE)
        return Lead(self._number.get(move.position.home if falls else move.position, 0), move.cue)

    def _place(self, move: Move) -> int:
        match then := move.cue.then:
            case Then.ROLL_AGAIN:
                return self._number[move.position]
            case Then.OTHER_TURN:
                return self.size + self._number[move.position]
            case Then.WIN:
                return self.win
            case Then.LOSE:
                return self.lose
            case _:
                assert_never(then)

    @cached_property
    def row_throws(self) -> list[list[int]]:
        """For each position, how many throws of the dice give each row."""
        return [[each.dice.count_throws(row.rolls) for row in each.rows] for each in self.sets]

    def with_throws(self, changed: dict[str, list[int]]) -> Self:
        """Return the chain in which the rows of some sets have other numbers of throws."""
        chain = copy(self)
        chain.row_throws = self.row_throws.copy()
        for name, throws in changed.items():
            for number in self.positions_in.get(name, ()):
                chain.row_throws[number] = throws
        return chain

    def throws(self, number: int) -> dict[int, int]:
        """Count how many throws of the dice lead from a position to each place."""
        counts: dict[int, int] = {}
        for count, place in zip(self.row_throws[number], self.row_places[number], strict=True):
            counts[place] = counts.get(place, 0) + count
        return counts

    def resting(self) -> list[int]:
        """Return the numbers of the positions in which a race's turn can begin, from the start."""
        places = {place for places in self.row_places for place in places}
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
