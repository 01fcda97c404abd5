"""Defines the phases in which a duelist is asked to choose, and the possible answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import comb
from typing import overload

from matrixc.core.errors import UsageError
from matrixc.fight.arena import Hex
from matrixc.fight.effects import Effect
from matrixc.fight.tables import Action, DeckCard, Weapon


class Phase(StrEnum):
    """The points at which each duelist in turn may have a choice to make."""

    START = "start"
    DISCARD = "discard"
    PREPARE = "prepare"
    ALLOCATE = "allocate"
    SET = "set"
    GO = "go"
    MOVE = "move"
    FIGHT = "fight"
    AIM = "aim"
    """Interrupts another phase, when a choice there could fall on more than one enemy."""
    MAY = "may"
    """Interrupts any rule, when a card asks its owner whether, or where, it is to act."""


@dataclass(frozen=True, slots=True)
class MoveTo:
    """Start on this hex, or end a move there. To stay put, name the hex underfoot."""

    hex: Hex


@dataclass(frozen=True, slots=True)
class Discard:
    card: DeckCard


@dataclass(frozen=True, slots=True)
class Prepare:
    """Lay these face down: at most one each for Move, Attack and Block, in that order."""

    cards: tuple[Action, ...] = ()


@dataclass(frozen=True, slots=True)
class Allocate:
    """Put this many dice of the pool in each box."""

    move: int = 0
    attack: int = 0
    block: int = 0


@dataclass(frozen=True, slots=True)
class Play:
    card: DeckCard


@dataclass(frozen=True, slots=True)
class Strike:
    """Attack with this weapon, or with fists. Out of contact it is a ranged attack."""

    weapon: Weapon | None = None


@dataclass(frozen=True, slots=True)
class Pass:
    """Play no card, or hold fire."""


@dataclass(frozen=True, slots=True)
class Aim:
    """Pick the enemy in this seat, for the attack or the cards that were just chosen."""

    seat: int


@dataclass(frozen=True, slots=True)
class Accept:
    """Let the card of this name do this, on that hex if it places terrain. `Pass` declines."""

    source: str
    effect: Effect
    hex: Hex | None = None


Choice = Accept | MoveTo | Discard | Prepare | Allocate | Play | Strike | Pass | Aim


class IllegalChoiceError(UsageError):
    """The rules do not allow that choice now. Nothing has changed."""


class Allocations(Sequence[Allocate]):
    """The ways to allocate up to `pool` dice. They are made on demand, as 60 dice have 39,711."""

    def __init__(self, pool: int) -> None:
        self.pool = pool

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Allocations) and other.pool == self.pool

    def __hash__(self) -> int:
        return self.pool

    def __len__(self) -> int:
        return comb(self.pool + 3, 3)

    def __contains__(self, choice: object) -> bool:
        if not isinstance(choice, Allocate):
            return False
        dice = (choice.move, choice.attack, choice.block)
        return set(map(type, dice)) == {int} and min(dice) >= 0 and sum(dice) <= self.pool

    def __iter__(self) -> Iterator[Allocate]:
        for move in range(self.pool + 1):
            for attack in range(self.pool + 1 - move):
                for block in range(self.pool + 1 - move - attack):
                    yield Allocate(move, attack, block)

    @overload
    def __getitem__(self, index: int) -> Allocate: ...
    @overload
    def __getitem__(self, index: slice) -> list[Allocate]: ...
    def __getitem__(self, index: int | slice) -> Allocate | list[Allocate]:
        if isinstance(index, slice):
            return list(self)[index]
        index = range(len(self))[index]
        move = attack = 0
        while index >= (ways := comb(self.pool - move + 2, 2)):
            index, move = index - ways, move + 1
        while index >= (ways := self.pool - move - attack + 1):
            index, attack = index - ways, attack + 1
        return Allocate(move, attack, index)
