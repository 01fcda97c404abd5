"""Follows one basic fighter alone, by running its routine against an opponent who never rolls.

A position is the set that the coin is on, and what each counter holds.
"""

from typing import NamedTuple

from matrixc.core.rule import Who
from matrixc.matrix.effects import COIN, LIVES_LEFT, LOST_TURN, START, Then
from matrixc.matrix.program import End, Happening, Label, Routine, run

MAX_POSITIONS = 600
MAX_POSITIONS_IN_ALL_LIVES = 1200

_AWAY_FROM_START = 1


class Position(NamedTuple):
    coin: str
    amounts: tuple[int, ...] = ()

    @property
    def sent_back(self) -> "Position":
        return Position(START, self.amounts)


class Move(NamedTuple):
    """What a row does. After a win or a loss, `position` is where the fighter would go on from."""

    position: Position
    then: Then
    sends_back: bool
    stuns: bool
    paid: bool


Moves = dict[Position, list[Move]]
"""Each position, from the start, with the move of each row of its set."""


def explore(routine: Routine) -> Moves | None:
    """Return every position that a fighter can reach, or None if there are too many to list.

    Wherever a turn ends, the coin may be sent back, by the opponent or by a lost life.
    """
    lives, counters = routine.start[LIVES_LEFT], routine.counters
    most = min(MAX_POSITIONS, MAX_POSITIONS_IN_ALL_LIVES // lives)
    coins = {each: coin for coin, each in enumerate(routine.sets)}
    waiting = [Position(START, tuple(routine.start[each] for each in counters))]
    found: Moves = {waiting[0]: []}
    for position in waiting:
        own = dict(zip(counters, position.amounts, strict=True))
        own |= {COIN: coins[position.coin], LIVES_LEFT: 1}
        labels = routine.cells[own[COIN]]
        moves = {at: _move(routine, at, own.copy()) for at in dict.fromkeys(labels)}
        found[position] = [moves[label] for label in labels]
        for after, then, *_ in moves.values():
            reached = [] if then is Then.LOSE and lives == 1 else [after]
            if then is Then.OTHER_TURN:
                reached.append(after.sent_back)
            for each in reached:
                if each not in found:
                    found[each] = []
                    waiting.append(each)
        if len(found) > most:
            return None
    return found


def _move(routine: Routine, label: Label, own: dict[str, int]) -> Move:
    other = {COIN: _AWAY_FROM_START, LIVES_LEFT: 1, LOST_TURN: 0}
    stop, told = run(routine, label, own, other)
    notes = [each.happening for each in told]
    if isinstance(stop, End):
        coin, then = START, Then.WIN if stop.winner is Who.SELF else Then.LOSE
    else:
        coin = routine.sets[own[COIN]]
        then = Then.OTHER_TURN if Happening.NEW_TURN in notes else Then.ROLL_AGAIN
    return Move(
        Position(coin, tuple([own[each] for each in routine.counters])),
        then,
        other[COIN] != _AWAY_FROM_START,
        other[LOST_TURN] > 0 or Happening.LOST_TURN in notes,
        Happening.UNPAID not in notes,
    )
