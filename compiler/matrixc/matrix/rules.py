"""The rules of the Matrix Dice Game. Play samples `step`; odds and the browser enumerate it."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from matrixc.matrix.tables import START, Action, Character, Mode, MoveSet, Outcome, Row


class Then(Enum):
    """What follows a roll."""

    ROLL_AGAIN = "roll"
    OTHER_TURN = "pass"
    WIN = "win"
    LOSE = "lose"


class Step(NamedTuple):
    coin: str
    then: Then


_THEN = {
    Action.GOTO: Then.ROLL_AGAIN,
    Action.AGAIN: Then.ROLL_AGAIN,
    Action.PASS: Then.OTHER_TURN,
    Action.WIN: Then.WIN,
    Action.KILL: Then.WIN,
    Action.LOSE: Then.LOSE,
}


def step(coin: str, outcome: Outcome) -> Step:
    """Follow an outcome rolled in set `coin`."""
    # Passing does not send the coin home: the next turn opens where this one ended.
    return Step(outcome.target or coin, _THEN[outcome.action])


def steps(move_set: MoveSet, mode: Mode) -> Iterator[tuple[Row, Step]]:
    """Every row of a set, with where it leads."""
    for row in move_set.rows:
        yield row, step(move_set.name, row.outcome(mode))


def sets_in_play(character: Character, mode: Mode) -> list[MoveSet]:
    """The sets that the coin can reach, the start first. Only these are sure to end a match."""
    found = [character.set_named[START]]
    seen = {START}
    for move_set in found:
        for _, (coin, _) in steps(move_set, mode):
            if coin not in seen:
                seen.add(coin)
                found.append(character.set_named[coin])
    return found
