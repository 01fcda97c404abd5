"""Holds all that changes during a match, secrets included, and the source of its luck."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, Protocol, TypeVar

from matrixc.fight.arena import Hex
from matrixc.fight.effects import Condition
from matrixc.fight.rules.choices import Choice, Phase
from matrixc.fight.rules.events import Event
from matrixc.fight.rules.setup import SEATS, InForce, Setup
from matrixc.fight.tables import Action, DeckCard

OFF_THE_BOARD: Hex = -1


_Item = TypeVar("_Item")


class Chance(Protocol):
    """The source of everything that is left to luck: dice, the coin and the shuffle."""

    def roll(self, dice: int) -> tuple[int, ...]:
        """Roll that many six-sided dice."""

    def coin(self) -> int:
        """Return the seat that wins the flip."""

    def shuffle(self, cards: list[_Item]) -> None: ...


class RandomChance:
    """Seeded luck. It uses only `random()`, whose numbers are the same in every Python version."""

    def __init__(self, rng: Random) -> None:
        self._random = rng.random

    def roll(self, dice: int) -> tuple[int, ...]:
        random = self._random
        return tuple([int(random() * 6) + 1 for _ in range(dice)])

    def coin(self) -> int:
        return int(self._random() * 2)

    def shuffle(self, cards: list[_Item]) -> None:
        for last in range(len(cards) - 1, 0, -1):
            picked = int(self._random() * (last + 1))
            cards[last], cards[picked] = cards[picked], cards[last]


def stream(seed: int, number: int, purpose: str) -> Random:
    """Return a generator that depends only on the seed, the match's number and the purpose."""
    return Random(f"{seed}/{number}/{purpose}")


@dataclass(slots=True)
class Fighter:
    """One fighter's state. Every field is immutable, so that a shallow copy is a complete one."""

    pool: int
    hex: Hex = OFF_THE_BOARD
    conditions: tuple[Condition, ...] = ()
    recovers_from: int = 0
    """The first turn at whose end a paralyzed fighter rolls to recover."""

    move: int = 0
    attack: int = 0
    block: int = 0
    spent: int = 0
    """Bonus Block dice that have stopped a shot this turn. Pool dice that do so leave `block`."""
    hits: int = 0
    """The hits taken this turn that have not yet come out of the pool."""
    boosts: tuple[InForce, ...] = ()
    """The effects on this fighter of the cards that either duelist has played this turn."""

    deck: tuple[DeckCard, ...] = ()
    hand: tuple[DeckCard, ...] = ()
    face_down: tuple[Action, ...] = ()
    set_card: DeckCard | None = None
    """The card chosen for the Set, which stays in the hand until both have chosen."""
    played: tuple[DeckCard, ...] = ()
    discarded: tuple[DeckCard, ...] = ()
    """The cards that were discarded without being shown."""

    ready_pool: int = 0
    """The pool at this turn's Ready, on which every `if` is judged."""
    used: tuple[str, ...] = ()
    """The name of a card for each of its uses that was spent in an earlier turn."""
    using: tuple[str, ...] = ()
    """The cards that have spent a use this turn, and work until it ends."""
    disarmed: bool = False
    """Whether hits have taken the last of this turn's Attack dice."""

    @property
    def paralyzed(self) -> bool:
        return bool(self.conditions) and Condition.PARALYSIS in self.conditions

    def draw(self, count: int) -> tuple[DeckCard, ...]:
        """Take up to `count` cards from the deck into the hand, and return them."""
        cards, self.deck = self.deck[:count], self.deck[count:]
        self.hand += cards
        return cards


@dataclass(slots=True)
class State:
    """A match that is over, or is waiting for `to_choose` to pick one of `options`."""

    setup: Setup
    fighters: tuple[Fighter, Fighter]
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
        """Return the seat that has won most of the match's duels, if either has."""
        first, second = self.wins
        return int(second > first) if 2 * max(first, second) > self.setup.best_of else None

    @property
    def order(self) -> tuple[int, int]:
        """Return the seats in order of play, Set winner first."""
        return (1, 0) if self.set_winner else SEATS

    @property
    def in_contact(self) -> bool:
        return self.fighters[0].hex in self.setup.arena.neighbours[self.fighters[1].hex]

    def enter(self, phase: Phase) -> None:
        self.phase, self.queue = phase, self.order

    def copy(self) -> State:
        first, second = self.fighters
        return replace(self, fighters=(replace(first), replace(second)))


class Game(NamedTuple):
    """What every rule is given: the state to change, the dice, and a way to report events."""

    state: State
    chance: Chance
    tell: Callable[[Event], None]
