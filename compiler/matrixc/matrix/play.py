"""Plays a match between two compiled characters, roll by roll."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from matrixc.core.errors import UsageError
from matrixc.matrix.rules import State, opening, step
from matrixc.matrix.tables import START, Action, Character, Mode, MoveSet, Outcome, SendBack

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


class Match:
    """A match, finished or not. `winner` is None until someone has won."""

    def __init__(self, first: Character, second: Character, mode: Mode) -> None:
        first.require(mode)
        second.require(mode)
        self.fighters: dict[Side, Character] = {"first": first, "second": second}
        self.mode = mode
        self.events: list[Event] = []
        self.turn = 1
        """The number of the turn in progress, or of the last one."""
        self.endless = False
        """Whether play was stopped because no rolls could ever end the match."""
        self._state = opening(first, second)
        self._show_state()

    def _show_state(self) -> None:
        state = self._state
        positions = dict(zip(SIDES, state.positions, strict=True))
        self.coins: dict[Side, str] = {side: positions[side].coin for side in SIDES}
        self.counters: dict[Side, dict[str, int]] = {
            side: {
                counter.name: amount
                for counter, amount in zip(self.fighters[side].counters, amounts, strict=True)
            }
            for side, (_, amounts) in positions.items()
        }
        self.lives: dict[Side, int] = dict(zip(SIDES, state.lives, strict=True))
        self.to_roll: Side = SIDES[state.roller]
        self.winner: Side | None = None if state.winner is None else SIDES[state.winner]

    def _is_trapped(self) -> bool:
        """Return whether it is certain that no rolls can end the match from here."""
        fighters = list(self.fighters.values())
        # The checks see to it that a fighter who is left alone can end the match.
        if not all(SendBack() in each.effects for each in fighters):
            return False
        seen: set[State] = {self._state}
        waiting = [self._state]
        while waiting and len(seen) < _MOST_STATES_AHEAD:
            state = waiting.pop()
            fighter = fighters[state.roller]
            for row in fighter.set_named[state.positions[state.roller].coin].rows:
                after = step(state, row.outcome(self.mode), fighter.counters).state
                if after.lives != state.lives:
                    return False
                if after not in seen:
                    seen.add(after)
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
        outcome = move_set.row_for[roll].outcome(self.mode)
        self._state, move, sequel = step(self._state, outcome, self.fighters[side].counters)
        self._show_state()
        fell = sequel.new_turn and any(sequel.lives_lost)
        skipped = sequel.new_turn and not fell and not sequel.swaps
        event = Event(
            side,
            move_set.name,
            roll,
            outcome,
            self.turn,
            move.paid,
            dict(self.counters[side]),
            dict(self.lives),
            lost_life=self.to_roll if fell else None,
            lost_turn=OTHER[side] if skipped else None,
        )
        self.events.append(event)
        self.turn += sequel.new_turn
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
