"""Plays a match between two compiled characters, roll by roll."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal, assert_never

from matrixc.core.errors import UsageError
from matrixc.matrix.rules import Then, step
from matrixc.matrix.tables import START, Action, Character, Mode, MoveSet, Outcome

Side = Literal["first", "second"]
OTHER: dict[Side, Side] = {"first": "second", "second": "first"}

# Every match ends, but one that is won once in a trillion turns would not end today.
MAX_ROLLS = 100_000

Roller = Callable[[MoveSet], int | None]
"""A function that gives the next roll for a set, or None to stop the match."""


@dataclass(frozen=True, slots=True)
class Event:
    """One roll: who made it, in which set, and what the sheet says."""

    by: Side
    set: str
    roll: int
    outcome: Outcome

    @property
    def text(self) -> str:
        return self.outcome.text

    @property
    def action(self) -> Action:
        return self.outcome.action

    @property
    def target(self) -> str | None:
        return self.outcome.target


class Match:
    """A match, finished or not. `winner` is None until someone has won."""

    def __init__(self, first: Character, second: Character, mode: Mode) -> None:
        first.require(mode)
        second.require(mode)
        self.fighters: dict[Side, Character] = {"first": first, "second": second}
        self.mode = mode
        self.coins: dict[Side, str] = {"first": START, "second": START}
        self.to_roll: Side = "first"
        self.winner: Side | None = None
        self.events: list[Event] = []

    def _advance(self, move_set: MoveSet, roll: int) -> Event:
        side = self.to_roll
        if roll not in move_set.row_for:
            dice = move_set.dice
            raise UsageError(
                f"roll number {len(self.events) + 1} is {roll}, which {dice.label} cannot show",
                f"{self.fighters[side].name} is in set {move_set.name} then, "
                f"where a roll is {dice.results_in_words}",
            )
        event = Event(side, move_set.name, roll, move_set.row_for[roll].outcome(self.mode))
        self.events.append(event)
        self.coins[side], then = step(move_set.name, event.outcome)
        match then:
            case Then.ROLL_AGAIN:
                pass
            case Then.OTHER_TURN:
                self.to_roll = OTHER[side]
            case Then.WIN:
                self.winner = side
            case Then.LOSE:
                self.winner = OTHER[side]
            case _:
                assert_never(then)
        return event


def run(match: Match, roller: Roller, max_rolls: int = MAX_ROLLS) -> Iterator[Event]:
    """Play on until someone wins, the roller stops, or `max_rolls` have been made."""
    while match.winner is None and len(match.events) < max_rolls:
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
