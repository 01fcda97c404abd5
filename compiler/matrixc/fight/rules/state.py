"""Everything that changes during a match, secrets included. Players get a `View` instead."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from matrixc.fight.arena import Hex
from matrixc.fight.effects import Condition
from matrixc.fight.rules.chance import Chance
from matrixc.fight.rules.choices import Choice, Phase
from matrixc.fight.rules.events import Event
from matrixc.fight.rules.setup import SEATS, InForce, Setup
from matrixc.fight.tables import Action, DeckCard

OFF_THE_BOARD: Hex = -1


@dataclass(slots=True)
class Fighter:
    """Every field holds an immutable value, so that a shallow copy is a whole one."""

    pool: int
    hex: Hex = OFF_THE_BOARD
    conditions: tuple[Condition, ...] = ()
    recovers_from: int = 0
    """The first turn at whose end a paralyzed fighter rolls to recover."""

    move: int = 0
    attack: int = 0
    block: int = 0
    spent: int = 0
    """Block dice that have stopped a ranged die this turn."""
    hits: int = 0
    """Taken this turn, and not yet out of the pool."""
    boosts: tuple[InForce, ...] = ()
    """What the cards played this turn, by either duelist, are doing to this fighter."""

    deck: tuple[DeckCard, ...] = ()
    hand: tuple[DeckCard, ...] = ()
    face_down: tuple[Action, ...] = ()
    set_card: DeckCard | None = None
    """Chosen for the Set, and still in the hand until both have chosen."""
    played: tuple[DeckCard, ...] = ()
    discarded: tuple[DeckCard, ...] = ()
    """Gone without being shown."""

    @property
    def paralyzed(self) -> bool:
        return Condition.PARALYSIS in self.conditions

    def copy(self) -> Fighter:
        # Several times as fast as `copy.copy`, and look-ahead does little else.
        return Fighter(
            self.pool, self.hex, self.conditions, self.recovers_from,
            self.move, self.attack, self.block, self.spent, self.hits, self.boosts,
            self.deck, self.hand, self.face_down, self.set_card, self.played, self.discarded,
        )  # fmt: skip


@dataclass(slots=True)
class State:
    """A match that is over, or is waiting for `to_choose` to pick one of `options`."""

    setup: Setup
    fighters: tuple[Fighter, Fighter]
    best_of: int = 1
    results: tuple[int | None, ...] = ()
    """The winner of each finished duel; None for a draw."""
    replays_left: int = 0
    turn: int = 0
    set_winner: int | None = None
    phase: Phase = Phase.START
    queue: tuple[int, ...] = SEATS
    """The seats still to act in this phase, in order."""
    options: Sequence[Choice] = ()
    over: bool = False

    @property
    def to_choose(self) -> int:
        return self.queue[0]

    @property
    def wins(self) -> tuple[int, int]:
        return self.results.count(0), self.results.count(1)

    @property
    def winner(self) -> int | None:
        """None until the match is over, and after a draw."""
        first, second = self.wins
        return int(second > first) if self.over and first != second else None

    @property
    def order(self) -> tuple[int, int]:
        """The seats, Set winner first."""
        return (1, 0) if self.set_winner else SEATS

    @property
    def in_contact(self) -> bool:
        return self.fighters[0].hex in self.setup.arena.neighbours[self.fighters[1].hex]

    def enter(self, phase: Phase) -> None:
        self.phase, self.queue = phase, self.order

    def copy(self) -> State:
        first, second = self.fighters
        return State(
            self.setup, (first.copy(), second.copy()), self.best_of, self.results,
            self.replays_left, self.turn, self.set_winner,
            self.phase, self.queue, self.options, self.over,
        )  # fmt: skip


class Table(NamedTuple):
    """What a rule works with: the state to change, the dice, and where to say what happened."""

    state: State
    chance: Chance
    tell: Callable[[Event], None]
