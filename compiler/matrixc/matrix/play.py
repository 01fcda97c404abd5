"""Plays a match between two compiled characters, roll by roll."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple

from matrixc.core.errors import UsageError
from matrixc.core.rule import Who
from matrixc.matrix import program
from matrixc.matrix.lower import lower
from matrixc.matrix.program import Happening, Label
from matrixc.matrix.tables import (
    COIN,
    LIVES_LEFT,
    START,
    Action,
    Character,
    Mode,
    MoveSet,
    Outcome,
    SendBack,
)

Side = Literal["first", "second"]
SIDES: tuple[Side, Side] = ("first", "second")
OTHER: dict[Side, Side] = {"first": "second", "second": "first"}

# A match that is won once in a trillion turns would not end today.
MAX_ROLLS = 100_000
_FIRST_LOOK_AHEAD = 64
_MOST_STATES_AHEAD = 20_000

Roller = Callable[[MoveSet], int | None]
"""A function that gives the next roll for a set, or None to stop the match."""


@dataclass(frozen=True, slots=True)
class Event:
    """One roll: who made it, in which set, what the sheet says, and what came of it."""

    by: Side
    set: str
    roll: int
    outcome: Outcome
    turn: int = 1
    """The number of the turn. A lost turn has none."""
    paid: bool = True
    """False if the row's uses could not be paid, so that it only passed the turn."""
    counters: dict[str, int] = field(default_factory=dict, hash=False)
    """What the roller's counters hold afterwards."""
    lives: dict[Side, int] = field(default_factory=dict, hash=False)
    """The lives that each fighter has afterwards."""
    lost_life: Side | None = None
    """The fighter who lost a life and fights on."""
    lost_turn: Side | None = None
    """The fighter whose turn would have come next, and is skipped."""

    @property
    def text(self) -> str:
        return self.outcome.text

    @property
    def action(self) -> Action:
        return self.outcome.action

    @property
    def target(self) -> str | None:
        return self.outcome.target


class _State(NamedTuple):
    """Both fighters' variables, and who throws next or has won."""

    variables: dict[Side, dict[str, int]]
    side: Side
    has_won: bool = False

    @property
    def key(self) -> object:
        return self.side, *(tuple(each.values()) for each in self.variables.values())


class Match:
    """A match, finished or not. `winner` is None until someone has won."""

    def __init__(self, first: Character, second: Character, mode: Mode) -> None:
        self.fighters: dict[Side, Character] = {"first": first, "second": second}
        self.mode = mode
        self.events: list[Event] = []
        self.turn = 1
        """The number of the turn in progress, or of the last one."""
        self.endless = False
        """Whether play was stopped because no rolls could ever end the match."""
        self.to_roll: Side = "first"
        self._routines = {side: lower(each, mode) for side, each in self.fighters.items()}
        self._state = _State({side: each.start for side, each in self._routines.items()}, "first")

    @property
    def coins(self) -> dict[Side, str]:
        held = self._state.variables
        return {side: each.sets[held[side][COIN]] for side, each in self._routines.items()}

    @property
    def counters(self) -> dict[Side, dict[str, int]]:
        return {
            side: {name: held[name] for name in self._routines[side].counters}
            for side, held in self._state.variables.items()
        }

    @property
    def lives(self) -> dict[Side, int]:
        return {side: held[LIVES_LEFT] for side, held in self._state.variables.items()}

    @property
    def winner(self) -> Side | None:
        return self._state.side if self._state.has_won else None

    def _entries(self, state: _State) -> list[Label]:
        return self._routines[state.side].entries[state.variables[state.side][COIN]]

    def _after(self, state: _State, entry: Label) -> tuple[_State, list[Happening]]:
        side, held = state.side, {side: each.copy() for side, each in state.variables.items()}
        stop, notes = program.run(self._routines[side], entry, held[side], held[OTHER[side]])
        return _State(held, side if stop.who is Who.SELF else OTHER[side], stop.wins), notes

    def _is_trapped(self) -> bool:
        """Return whether it is certain that no rolls can cost either fighter a life from here."""
        seen, waiting = {self._state.key}, [self._state]
        while waiting and len(seen) < _MOST_STATES_AHEAD:
            state = waiting.pop()
            for entry in set(self._entries(state)):
                after, notes = self._after(state, entry)
                if after.has_won or Happening.LOST_LIFE in notes:
                    return False
                if after.key not in seen:
                    seen.add(after.key)
                    waiting.append(after)
        return not waiting

    def _advance(self, move_set: MoveSet, roll: int) -> Event:
        side = self.to_roll
        if roll not in move_set.row_for:
            dice = move_set.dice
            raise UsageError(
                f"roll number {len(self.events) + 1} is {roll}, which {dice.label} cannot show",
                f"{self.fighters[side].name} is in set {move_set.name} then, "
                f"where a roll is {dice.results_in_words}",
            )
        row = next(at for at, each in enumerate(move_set.rows) if each is move_set.row_for[roll])
        self._state, notes = self._after(self._state, self._entries(self._state)[row])
        if not self.winner:
            self.to_roll = self._state.side
        event = Event(
            side,
            move_set.name,
            roll,
            move_set.rows[row].outcome(self.mode),
            self.turn,
            Happening.UNPAID not in notes,
            self.counters[side],
            self.lives,
            lost_life=self.to_roll if Happening.LOST_LIFE in notes else None,
            lost_turn=OTHER[side] if Happening.LOST_TURN in notes else None,
        )
        self.events.append(event)
        self.turn += Happening.NEW_TURN in notes
        return event


def endless_match(one: str, other: str) -> UsageError:
    """Return the error that says why a match between two fighters may never end."""
    one, other = sorted((one, other))
    return UsageError(
        f"a match between {one} and {other} may never end:"
        f" each can keep sending the other back to {START} before either can win",
        f"give one of them a way to win in a single turn from set {START},"
        f" or a turn that ends without `{SendBack()}`",
    )


def run(match: Match, roller: Roller, max_rolls: int = MAX_ROLLS) -> Iterator[Event]:
    """Play on until someone wins, nobody can, the roller stops, or `max_rolls` have been made."""
    while match.winner is None and (made := len(match.events)) < max_rolls:
        # Looking ahead is costly, so it is done ever more seldom.
        if made >= _FIRST_LOOK_AHEAD and made.bit_count() == 1 and match._is_trapped():
            match.endless = True
            return
        side = match.to_roll
        move_set = match.fighters[side].set_named[match.coins[side]]
        roll = roller(move_set)
        if roll is None:
            return
        yield match._advance(move_set, roll)


def seeded(seed: int | None) -> Roller:
    """Return a roller that throws random dice, the same ones for the same seed."""
    rng = Random(seed)
    return lambda move_set: move_set.dice.roll(rng)


def scripted(rolls: Iterable[int]) -> Roller:
    """Return a roller that gives these rolls in order, and then stops the match."""
    remaining = iter(rolls)
    return lambda move_set: next(remaining, None)
