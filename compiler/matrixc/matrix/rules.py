"""The rules of the Matrix Dice Game. Play samples `step`; odds and the browser enumerate it."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple, assert_never

from matrixc.matrix.tables import START, Action, Character, Mode, MoveSet, Outcome, Row


class Then(Enum):
    """What follows a roll."""

    ROLL_AGAIN = "roll"
    OTHER_TURN = "pass"
    WIN = "win"
    LOSE = "lose"


class Step(NamedTuple):
    """The result of a roll: the set that the coin is on, and what follows."""

    coin: str
    then: Then


def _then(action: Action) -> Then:
    match action:
        case Action.GOTO | Action.AGAIN:
            return Then.ROLL_AGAIN
        case Action.PASS:
            return Then.OTHER_TURN
        case Action.WIN | Action.KILL:
            return Then.WIN
        case Action.LOSE:
            return Then.LOSE
        case _:
            assert_never(action)


# A look-up is quicker than the match, and `step` runs for every roll and every row.
_THEN = {action: _then(action) for action in Action}


def step(coin: str, outcome: Outcome) -> Step:
    """Return where the coin goes and what follows, for an outcome rolled in set `coin`."""
    # Passing does not send the coin home: the next turn opens where this one ended.
    return Step(outcome.target or coin, _THEN[outcome.action])


def steps(move_set: MoveSet, mode: Mode) -> Iterator[tuple[Row, Step]]:
    """Yield every row of a set with the step that it leads to."""
    for row in move_set.rows:
        yield row, step(move_set.name, row.outcome(mode))


def sets_in_play(character: Character, mode: Mode) -> list[MoveSet]:
    """Return the sets that the coin can reach, with the start first.

    The checks guarantee that a match can end only from these sets.
    """
    found = [character.set_named[START]]
    seen = {START}
    for move_set in found:
        for _, (coin, _) in steps(move_set, mode):
            if coin not in seen:
                seen.add(coin)
                found.append(character.set_named[coin])
    return found
