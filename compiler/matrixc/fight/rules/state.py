"""Holds all that changes during a match, secrets included, and the source of its luck."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from matrixc.core.seats import Engagement
from matrixc.fight.arena import Hex
from matrixc.fight.effects import Condition, Moment
from matrixc.fight.rules.choices import Choice, Phase
from matrixc.fight.rules.events import Event
from matrixc.fight.rules.notes import NO_NOTES, Notes
from matrixc.fight.rules.setup import InForce, Setup
from matrixc.fight.tables import Action, DeckCard

OFF_THE_BOARD: Hex = -1


_Item = TypeVar("_Item")


class Chance(Protocol):
    """The source of everything that is left to luck: dice, the coin and the shuffle."""

    def roll(self, dice: int) -> tuple[int, ...]:
        """Roll that many six-sided dice."""

    def coin(self, contenders: int) -> int:
        """Return which of so many contenders wins the flip, counting from 0."""

    def shuffle(self, cards: list[_Item]) -> None: ...


class RandomChance:
    """Seeded luck. It uses only `random()`, whose numbers are the same in every Python version."""

    def __init__(self, rng: Random) -> None:
        self._random = rng.random

    def roll(self, dice: int) -> tuple[int, ...]:
        random = self._random
        return tuple([int(random() * 6) + 1 for _ in range(dice)])

    def coin(self, contenders: int) -> int:
        return int(self._random() * contenders)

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
    """Bonus Block dice that have stopped a die this turn. Pool dice that do so leave `block`."""
    hits: int = 0
    """The hits taken this turn that have not yet come out of the pool."""
    boosts: tuple[InForce, ...] = ()
    """The effects on this fighter of the cards that anyone has played this turn."""

    deck: tuple[DeckCard, ...] = ()
    hand: tuple[DeckCard, ...] = ()
    face_down: tuple[Action, ...] = ()
    set_card: DeckCard | None = None
    """The card chosen for the Set, which stays in the hand until all have chosen."""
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
    aim: int | None = None
    """The enemy who was last picked."""
    notes: Notes = NO_NOTES

    @property
    def hand_size(self) -> int:
        return len(self.hand)

    def note(self, **changes: Any) -> None:
        self.notes = self.notes._replace(**changes)

    @property
    def paralyzed(self) -> bool:
        return bool(self.conditions) and Condition.PARALYSIS in self.conditions

    def take_hits(self, hits: int) -> None:
        """Remove Attack dice at once, and note the hits for the pool to pay at End Game."""
        self.disarmed |= 0 < self.attack <= hits
        self.attack = max(0, self.attack - hits)
        self.hits += hits

    def recover(self, condition: Condition) -> None:
        self.conditions = tuple(held for held in self.conditions if held is not condition)

    def draw(self, count: int) -> tuple[DeckCard, ...]:
        """Take up to `count` cards from the deck into the hand, and return them."""
        cards, self.deck = self.deck[:count], self.deck[count:]
        self.hand += cards
        return cards


class Pending(NamedTuple):
    """A choice that waits for its enemy to be picked, and the phase in which it was made."""

    phase: Phase
    choice: Choice


class Paused(NamedTuple):
    """The way to a card's question: the last choice, the state before it, and all since."""

    before: State
    choice: Choice | None
    answers: tuple[Choice, ...] = ()
    draws: tuple[Any, ...] = ()
    told: int = 0


@dataclass(slots=True)
class State:
    """A match that is over, or is waiting for `to_choose` to pick one of `options`."""

    setup: Setup
    fighters: tuple[Fighter, ...]
    results: tuple[int | None, ...] = ()
    """The side that won each finished duel; None for a draw."""
    replays_left: int = 0
    turn: int = 0
    set_order: tuple[int, ...] = ()
    """The order that this turn's Set has put the seats in. Until then, there is none."""
    phase: Phase = Phase.START
    queue: tuple[int, ...] = ()
    """The seats still to act in this phase, in order."""
    options: Sequence[Choice] = ()
    over: bool = False
    engagement: Engagement | None = None
    pending: Pending | None = None
    start_zones: tuple[tuple[Hex, ...], ...] = ()
    """The hexes on which each seat may start this duel."""
    firing: tuple[tuple[int, Moment], ...] = ()
    """The moments that are under way, each with its seat."""
    paused: Paused | None = None

    @property
    def set_winner(self) -> int | None:
        return self.set_order[0] if self.set_order else None

    @property
    def to_choose(self) -> int:
        return self.queue[0]

    @property
    def wins(self) -> tuple[int, ...]:
        """Return the duels that each side has won."""
        return tuple(map(self.results.count, range(len(self.setup.seats.sides))))

    @property
    def winner(self) -> int | None:
        """Return the side that has won the match, if any has."""
        wins = self.wins
        return wins.index(max(wins)) if max(wins) >= self.setup.wins_needed else None

    @property
    def order(self) -> tuple[int, ...]:
        """Return the seats that are not knocked out, in order of play: the Set's winner first."""
        seats = self.set_order or range(len(self.fighters))
        return tuple([seat for seat in seats if self.fighters[seat].pool])

    def other(self, seat: int) -> int:
        """Return the seat that this one attacks, and that its cards mean by `other`."""
        return self.setup.seats.other(seat, self.engagement, self._remoteness)

    def _remoteness(self, seat: int, enemy: int) -> tuple[bool, bool, int]:
        is_picked = enemy == self.fighters[seat].aim
        return not self.fighters[enemy].pool, not is_picked, self.distance(seat, enemy)

    def enemies(self, seat: int) -> list[int]:
        """Return the seat's enemies who are not knocked out."""
        return [each for each in self.setup.seats.enemies[seat] if self.fighters[each].pool]

    def nearest(self, seat: int) -> int:
        enemies = self.setup.seats.enemies[seat]
        if len(enemies) == 1:
            return enemies[0]
        return min(self.enemies(seat) or enemies, key=lambda each: self.distance(seat, each))

    def touching(self, seat: int) -> list[int]:
        """Return the enemies in whose combat zones the seat stands."""
        fighters = self.fighters
        beside = self.setup.arena.neighbours[fighters[seat].hex]
        enemies = self.setup.seats.enemies[seat]
        return [each for each in enemies if fighters[each].hex in beside and fighters[each].pool]

    def distance(self, seat: int, other: int) -> int:
        return self.setup.arena.distance(self.fighters[seat].hex, self.fighters[other].hex)

    def in_contact(self, seat: int) -> bool:
        return bool(self.touching(seat))

    def is_free(self, at: Hex) -> bool:
        return not any(fighter.pool and fighter.hex == at for fighter in self.fighters)

    @contextmanager
    def facing(self, seat: int, enemy: int | None = None) -> Iterator[int]:
        """Keep a seat and an enemy each other's `other`, wherever cards move them.

        Without an enemy who is still in, it is the seat's present `other`.
        """
        if enemy is None or not self.fighters[enemy].pool:
            enemy = self.other(seat)
        outer, self.engagement = self.engagement, Engagement(seat, enemy)
        yield enemy
        self.engagement = outer

    def enter(self, phase: Phase) -> None:
        self.phase, self.queue = phase, self.order

    def copy(self) -> State:
        return replace(self, fighters=tuple(map(replace, self.fighters)))

    def restore(self, earlier: State) -> None:
        copy = earlier.copy()
        for field in fields(self):
            setattr(self, field.name, getattr(copy, field.name))


class Game(NamedTuple):
    """What every rule is given: the state to change, the dice, and a way to report events."""

    state: State
    chance: Chance
    tell: Callable[[Event], None]
    ask: Callable[[int, Phase, Sequence[Choice]], Choice] = lambda seat, phase, options: options[0]
    """Puts a card's question to a seat."""
    shoot: Callable[[Game, int, str, int], bool] = lambda game, seat, source, dice: False
    """Makes a card's shot. It is passed in, as an attack both sets off lines and is set off."""
