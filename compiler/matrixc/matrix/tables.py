"""A compiled character, which is frozen and is all that playing, odds and printing need."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import ClassVar, assert_never

from matrixc.core.dice import Dice
from matrixc.core.errors import UsageError
from matrixc.core.game import DEFAULT_GAME, ModeNames
from matrixc.core.rule import Condition, Relation, Rule, Step, Variable, Who

START = "A"

MAX_LIVES = 20
MAX_COUNTERS = 8
MAX_AMOUNT = 99
"""The most that a counter can hold."""

# Every fighter has these variables besides its counters, whose names hold no brackets.
COIN, LIVES_LEFT, LOST_TURN = "[coin]", "[lives]", "[lost turn]"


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


class Then(StrEnum):
    """What an action means to the match."""

    ROLL_AGAIN = "roll"
    OTHER_TURN = "pass"
    WIN = "win"
    LOSE = "lose"


class Action(StrEnum):
    """What a cell tells the player to do next."""

    GOTO = "goto"
    AGAIN = "again"
    PASS = "pass"
    WIN = "win"
    KILL = "kill"
    LOSE = "lose"

    @property
    def then(self) -> Then:
        match self:
            case Action.GOTO | Action.AGAIN:
                return Then.ROLL_AGAIN
            case Action.PASS:
                return Then.OTHER_TURN
            case Action.WIN | Action.KILL:
                return Then.WIN
            case Action.LOSE:
                return Then.LOSE
            case _:
                assert_never(self)


@dataclass(frozen=True, slots=True)
class Counter:
    """Something that a fighter's rows use and gain, such as ammunition."""

    name: str
    start: int
    most: int

    def __str__(self) -> str:
        return f"{self.name}: {self.start}" + (f" of {self.most}" if self.start < self.most else "")


class Verb(StrEnum):
    """What a step does to a variable."""

    TAKE = "take"
    ADD = "add"
    """Adds, up to the variable's most."""
    SET = "set"


class Effect(Step):
    """A step of a cell, with the words of its bracket and its `kind` in JSON."""

    kind: ClassVar[str]
    words: ClassVar[str]
    amount: int

    @property
    def counter(self) -> str | None:
        """The counter that it names, spelled as in `Counter.name`."""
        return None if self.subject in (COIN, LOST_TURN) else self.subject

    def __str__(self) -> str:
        return f"[{self.words.format(amount=self.amount, counter=self.counter)}]"


class Use(Effect):
    """A price. A row whose uses cannot all be paid only passes the turn."""

    kind, words = "use", "use {amount} {counter}"

    def __init__(self, amount: int, counter: str) -> None:
        super().__init__(Verb.TAKE, amount, counter)


class Gain(Effect):
    """Adds to a counter, up to its most, after the row's uses are paid."""

    kind, words = "gain", "gain {amount} {counter}"

    def __init__(self, amount: int, counter: str) -> None:
        super().__init__(Verb.ADD, amount, counter)


class SendBack(Effect):
    """Moves the other's coin to the start."""

    kind, words = "send_back", f"other back to {START}"

    def __init__(self) -> None:
        super().__init__(Verb.SET, 0, COIN, Who.OTHER)


class Stun(Effect):
    """Gives this fighter the next turn too."""

    kind, words = "stun", "other loses a turn"

    def __init__(self) -> None:
        super().__init__(Verb.SET, 1, LOST_TURN, Who.OTHER)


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
    def counters(self) -> list[str]:
        """The counters that its effects name."""
        return [effect.counter for effect in self.effects if effect.counter]

    @property
    def uses(self) -> list[Effect]:
        return [effect for effect in self.effects if isinstance(effect, Use)]

    @property
    def price(self) -> dict[str, int]:
        """The total of its uses of each counter."""
        total = dict.fromkeys((use.subject for use in self.uses), 0)
        for use in self.uses:
            total[use.subject] += use.amount
        return total

    @property
    def rule(self) -> Rule[None]:
        """The effects as a rule: if the price can be paid, it is, and then the rest happen."""
        guard = (Condition(Variable(name), Relation.OR_MORE, n) for name, n in self.price.items())
        steps = sorted(self.effects, key=lambda effect: not isinstance(effect, Use))
        return Rule(None, tuple(guard), tuple(steps))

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
