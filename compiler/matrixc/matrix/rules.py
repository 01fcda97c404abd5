"""The rules of the Matrix Dice Game. Play samples `step`; odds and the browser enumerate it.

`step` has two halves, so that a fighter can be followed alone: `move` is what a row does to its own
fighter, and `sequel` is what that does to the match.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, assert_never

from matrixc.core.errors import UsageError
from matrixc.matrix.tables import (
    START,
    Action,
    Character,
    Counter,
    Gain,
    Mode,
    Outcome,
    SendBack,
    Stun,
    Use,
)

MAX_LIVES = 20
MAX_COUNTERS = 8
MAX_AMOUNT = 99
"""The most that a counter can hold."""
MAX_POSITIONS = 600
MAX_POSITIONS_IN_ALL_LIVES = 1200


class Then(StrEnum):
    """What a row says to do next."""

    ROLL_AGAIN = "roll"
    OTHER_TURN = "pass"
    WIN = "win"
    LOSE = "lose"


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


# A look-up is quicker than the match, and `move` runs for every roll and every row.
THEN = {action: _then(action) for action in Action}


# One fighter


class Position(NamedTuple):
    """The set that a fighter's coin is on, and what each of the fighter's counters holds."""

    coin: str
    amounts: tuple[int, ...] = ()

    @property
    def home(self) -> "Position":
        """The position once the coin has gone back to the start."""
        return Position(START, self.amounts)


class Cue(NamedTuple):
    """What a roll asks of the match."""

    then: Then
    sends_back: bool = False
    stuns: bool = False


class Move(NamedTuple):
    """What a roll does to the fighter who made it."""

    position: Position
    cue: Cue
    paid: bool = True


@lru_cache(maxsize=4096)
def _plain_move(coin: str, amounts: tuple[int, ...], action: Action) -> Move:
    """Return the move of a row with no effects. Most rows have none, so the moves are shared."""
    return Move(Position(coin, amounts), Cue(THEN[action]))


def start(counters: Sequence[Counter]) -> Position:
    return Position(START, tuple(counter.start for counter in counters))


def move(position: Position, outcome: Outcome, counters: Sequence[Counter]) -> Move:
    """Return what an outcome does to its fighter. Its effects must name only `counters`."""
    # Passing does not send the coin home: the next turn opens where this one ended.
    coin = outcome.target or position.coin
    if not outcome.effects:
        return _plain_move(coin, position.amounts, outcome.action)
    left = {each.name: held for each, held in zip(counters, position.amounts, strict=True)}
    gained = dict.fromkeys(left, 0)
    sends_back = stuns = False
    for effect in outcome.effects:
        match effect:
            case Use():
                left[effect.counter] -= effect.amount
            case Gain():
                gained[effect.counter] += effect.amount
            case SendBack():
                sends_back = True
            case Stun():
                stuns = True
            case _:
                assert_never(effect)
    if min(left.values(), default=0) < 0:
        return Move(position, Cue(Then.OTHER_TURN), paid=False)
    amounts = tuple(min(left[each.name] + gained[each.name], each.most) for each in counters)
    return Move(Position(coin, amounts), Cue(THEN[outcome.action], sends_back, stuns))


def most_positions(lives: int) -> int:
    """Return how many positions a fighter with this many lives may have."""
    return min(MAX_POSITIONS, MAX_POSITIONS_IN_ALL_LIVES // lives)


def explore(
    outcomes: Callable[[str], Iterable[Outcome]], counters: Sequence[Counter], lives: int
) -> dict[Position, list[Move]] | None:
    """Return every position that a fighter can be in, from the start, with the moves from it.

    `outcomes` gives the cells of a set, by name. Wherever a turn ends, the coin may be sent home,
    by the opponent or by a lost life. Returns None, at once, if there are too many positions.
    """
    waiting = [start(counters)]
    found: dict[Position, list[Move]] = {waiting[0]: []}
    followed: set[Move] = set()
    for position in waiting:
        found[position] = [move(position, each, counters) for each in outcomes(position.coin)]
        for made in found[position]:
            if made in followed:
                continue
            followed.add(made)
            after, then = made.position, made.cue.then
            if then is Then.LOSE and lives == 1:
                continue
            reached = [] if then in (Then.WIN, Then.LOSE) else [after]
            if counters and then is not Then.ROLL_AGAIN:
                reached.append(after.home)
            for each in reached:
                if each not in found:
                    found[each] = []
                    waiting.append(each)
        if len(found) > most_positions(lives):
            return None
    return found


def moves_in_play(character: Character, mode: Mode) -> dict[Position, list[Move]]:
    """Return a character's positions, with a move for each row, or raise `UsageError`.

    The checks guarantee that a match can end only from these positions.
    """
    character.require(mode)

    def outcomes(name: str) -> list[Outcome]:
        return [row.outcome(mode) for row in character.set_named[name].rows]

    found = explore(outcomes, character.counters, character.lives)
    if found is None:
        raise UsageError(
            f"{character.name} has over {most_positions(character.lives):,} positions,"
            " counting each set with each value of the counters",
            "use fewer or smaller counters, or fewer lives",
        )
    return found


# The match


class Sequel(NamedTuple):
    """What a cue does to a match. Each pair is of the roller and then the other."""

    home: tuple[bool, bool]
    """Whose coin goes back to the start."""
    lives_lost: tuple[int, int] = (0, 0)
    stunned: bool = False
    """Whether the other is still to lose a turn."""
    new_turn: bool = False
    swaps: bool = False
    """Whether the other rolls next."""
    won: bool | None = None
    """Whether the roller has won, or None if the match goes on."""


def sequel(cue: Cue, stunned: bool, last_life: tuple[bool, bool]) -> Sequel:
    """Return what follows a cue, given whether the other is to lose a turn already."""
    home, stunned = (False, cue.sends_back), stunned or cue.stuns
    match cue.then:
        case Then.ROLL_AGAIN:
            return Sequel(home, stunned=stunned)
        case Then.OTHER_TURN:
            return Sequel(home, new_turn=True, swaps=not stunned)
        case Then.WIN | Then.LOSE:
            won = cue.then is Then.WIN
            lives_lost = (0, 1) if won else (1, 0)
            if last_life[won]:
                return Sequel(home, lives_lost, won=won)
            return Sequel((True, True), lives_lost, new_turn=True, swaps=won)
        case _:
            assert_never(cue.then)


def sequels(cue: Cue) -> list[Sequel]:
    """Return the eight sequels of a cue, for engines that look them up.

    The index is 4 if the other is stunned, plus 2 on the roller's last life and 1 on the other's.
    """
    return [sequel(cue, bool(at & 4), (bool(at & 2), bool(at & 1))) for at in range(8)]


class State(NamedTuple):
    """All that there is to know of a match. Fighter 0 went first, and fighter 1 second."""

    positions: tuple[Position, ...]
    lives: tuple[int, ...]
    roller: int = 0
    stunned: bool = False
    """Whether the fighter who is not rolling is to lose a turn."""
    winner: int | None = None


class Step(NamedTuple):
    """The state after a roll, and how it came about."""

    state: State
    move: Move
    sequel: Sequel


def opening(first: Character, second: Character) -> State:
    return State((start(first.counters), start(second.counters)), (first.lives, second.lives))


def step(state: State, outcome: Outcome, counters: Sequence[Counter]) -> Step:
    """Return what comes of an outcome that is rolled by the fighter who has `counters`."""
    roller, other = state.roller, 1 - state.roller
    made = move(state.positions[roller], outcome, counters)
    then = sequel(made.cue, state.stunned, (state.lives[roller] == 1, state.lives[other] == 1))
    ours, theirs = made.position, state.positions[other]
    positions = (ours.home if then.home[0] else ours, theirs.home if then.home[1] else theirs)
    lives = (state.lives[roller] - then.lives_lost[0], state.lives[other] - then.lives_lost[1])
    if roller:
        positions, lives = positions[::-1], lives[::-1]
    winner = None if then.won is None else roller if then.won else other
    after = State(positions, lives, other if then.swaps else roller, then.stunned, winner)
    return Step(after, made, then)
