"""A compiled character, which is frozen and is all that playing, odds and printing need."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import ClassVar, assert_never

from matrixc.core.dice import Dice
from matrixc.core.errors import UsageError
from matrixc.core.game import DEFAULT_GAME, ModeNames

START = "A"


class Mode(StrEnum):
    """Whether a match is between friends or enemies, which picks the column of an `If` table."""

    FRIEND = "friend"
    ENEMY = "enemy"

    @classmethod
    def named(cls, name: str) -> Mode:
        """Return the mode with this name, or raise `UsageError`."""
        if name not in tuple(cls):
            raise UsageError(f"`{name}` is not a kind of match", 'use "friend" or "enemy"')
        return cls(name)

    @property
    def other(self) -> Mode:
        return Mode.ENEMY if self is Mode.FRIEND else Mode.FRIEND

    @property
    def column(self) -> str:
        return f"If {self.title()}"

    @property
    def plural(self) -> str:
        match self:
            case Mode.FRIEND:
                return "friends"
            case Mode.ENEMY:
                return "enemies"
            case _:
                assert_never(self)


class Action(StrEnum):
    """What a cell tells the player to do next."""

    GOTO = "goto"
    AGAIN = "again"
    PASS = "pass"
    WIN = "win"
    KILL = "kill"
    LOSE = "lose"


@dataclass(frozen=True, slots=True)
class Counter:
    """Something that a fighter's rows use and gain, such as ammunition."""

    name: str
    start: int
    most: int

    def __str__(self) -> str:
        return f"{self.name}: {self.start}" + (f" of {self.most}" if self.start < self.most else "")


@dataclass(frozen=True, slots=True)
class Use:
    """Takes from a counter. A row whose uses cannot all be paid only passes the turn."""

    kind: ClassVar[str] = "use"
    amount: int
    counter: str
    """The counter's name, spelled as in `Counter.name`."""

    def __str__(self) -> str:
        return f"[use {self.amount} {self.counter}]"


@dataclass(frozen=True, slots=True)
class Gain:
    """Adds to a counter, up to its most, after the row's uses are paid."""

    kind: ClassVar[str] = "gain"
    amount: int
    counter: str

    def __str__(self) -> str:
        return f"[gain {self.amount} {self.counter}]"


@dataclass(frozen=True, slots=True)
class SendBack:
    """Moves the other's coin to the start."""

    kind: ClassVar[str] = "send_back"

    def __str__(self) -> str:
        return f"[other back to {START}]"


@dataclass(frozen=True, slots=True)
class Stun:
    """Gives this fighter the next turn too."""

    kind: ClassVar[str] = "stun"

    def __str__(self) -> str:
        return "[other loses a turn]"


Effect = Use | Gain | SendBack | Stun


@dataclass(frozen=True, slots=True)
class Outcome:
    """One cell: what happens, and what the player does next."""

    text: str
    action: Action
    target: str | None = None
    """The set that the coin moves to: always for `goto`, and for a `pass` that moves first."""
    back: bool = field(default=False, compare=False)
    """Whether the author wrote `Back to`, which means the same as `Go to`."""
    effects: tuple[Effect, ...] = ()

    @property
    def instruction(self) -> str:
        """The action as it is written in a sheet."""
        move = f"{'Back' if self.back else 'Go'} to {self.target}"
        match self.action:
            case Action.GOTO:
                assert self.target is not None
                return move
            case Action.AGAIN:
                return "Go again"
            case Action.PASS:
                return "[other turn]" if self.target is None else f"{move}, [other turn]"
            case Action.WIN:
                return "YOU WIN"
            case Action.KILL:
                return "YOU KILL/WIN"
            case Action.LOSE:
                return "YOU LOSE"
            case _:
                assert_never(self.action)

    @property
    def orders(self) -> str:
        """The effects and then the action, as they are written in a sheet."""
        return " ".join([*map(str, self.effects), self.instruction])

    def __str__(self) -> str:
        return f"{self.text} – {self.orders}" if self.text else self.orders


@dataclass(frozen=True, slots=True)
class Origin:
    """The file, the character and the set in which a row is written."""

    path: str
    character: str
    set: str


@dataclass(frozen=True, slots=True)
class Row:
    """Some rolls and their outcomes. In a `Go To` table, both modes have the same outcome."""

    rolls: tuple[int, ...]
    friend: Outcome | None
    enemy: Outcome | None
    origin: Origin | None = field(default=None, compare=False, repr=False)
    """Where a borrowed row is written, however many characters have passed it on."""

    @property
    def borrowed(self) -> bool:
        """Whether the row comes through a `same as`."""
        return self.origin is not None

    def outcome(self, mode: Mode) -> Outcome:
        outcome = self.friend if mode is Mode.FRIEND else self.enemy
        if outcome is None:
            raise UsageError(f"this row has no `{mode.column}` cell")
        return outcome


def heading(name: str, title: str, dice: Dice) -> str:
    """Return a set's heading as it is written in a sheet."""
    return f"SET {name} – {title} ({dice.label})" if title else f"SET {name} ({dice.label})"


@dataclass(frozen=True)
class MoveSet:
    """A table with exactly one row for each result of its dice, in roll order."""

    name: str
    title: str
    dice: Dice
    rows: tuple[Row, ...]
    columns: tuple[Mode, ...] = ()
    """The `If` columns, with friend first. A `Go To` table has none."""

    @property
    def heading(self) -> str:
        return heading(self.name, self.title, self.dice)

    @cached_property
    def row_for(self) -> dict[int, Row]:
        return {roll: row for row in self.rows for roll in row.rolls}


@dataclass(frozen=True)
class Character:
    """A checked character. Set A comes first, and sets are named in capitals."""

    name: str
    description: str
    sets: tuple[MoveSet, ...]
    lives: int = 1
    counters: tuple[Counter, ...] = ()
    byline: str = field(default="", compare=False)
    """The character's author. It is printed, and is not kept in stored tables."""
    path: str = field(default="", compare=False, repr=False)
    """The file from which the API loaded it, by which `report` finds its game."""

    @cached_property
    def effects(self) -> frozenset[Effect]:
        """Every effect that some cell has."""
        rows = (row for move_set in self.sets for row in move_set.rows)
        cells = (cell for row in rows for cell in (row.friend, row.enemy) if cell)
        return frozenset(effect for cell in cells for effect in cell.effects)

    @property
    def is_plain(self) -> bool:
        """Whether the character has one life, no counters and no effects, as in the rulebook."""
        return self.lives == 1 and not self.counters and not self.effects

    @cached_property
    def set_named(self) -> dict[str, MoveSet]:
        return {move_set.name: move_set for move_set in self.sets}

    @cached_property
    def modes(self) -> tuple[Mode, ...]:
        """The kinds of match that every `If` table has a column for."""
        tables = [move_set.columns for move_set in self.sets if move_set.columns]
        return tuple(mode for mode in Mode if all(mode in columns for columns in tables))

    def require(self, mode: Mode, names: ModeNames = DEFAULT_GAME.modes) -> None:
        """Raise `UsageError` unless the character can play this kind of match."""
        if mode not in self.modes:
            role = "as a friend" if mode is Mode.FRIEND else "as an enemy"
            how = names.phrase(mode) if names.is_renamed(mode) else role
            raise UsageError(
                f"{self.name} cannot fight {how}: the sheet has no `If {names.of(mode)}` column",
                f"play with --{self.modes[0]}, or add that column to each finish table",
            )
