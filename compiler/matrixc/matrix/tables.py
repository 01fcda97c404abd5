"""A compiled character, which is frozen and is all that playing, odds and printing need."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import chain, product
from math import prod
from typing import assert_never

from matrixc.core.dice import Dice
from matrixc.core.errors import UsageError
from matrixc.core.game import DEFAULT_GAME, ModeNames
from matrixc.core.rule import Amount, Variable, bounds, dice_in, terms, thrown
from matrixc.matrix.effects import (
    ACTION_WORDS,
    Action,
    Effect,
    Effects,
    SpecialRule,
    is_basic,
    spell,
    spell_amount,
    steps_in,
)

MAX_RESULTS = 2_000
"""The most combinations of results that the dice of one amount can have."""
MAX_LIVES = 20
MAX_COUNTERS = 8
MAX_AMOUNT = 999
"""The most that a counter can hold."""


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


@dataclass(frozen=True, slots=True)
class Counter:
    """Something that a fighter's rows use and gain, such as ammunition."""

    name: str
    start: int
    most: int
    wins_at: int | None = None
    loses_at: int | None = None
    """An amount, 0 or the most, at which the counter ends the match as `YOU LOSE` does."""

    def __str__(self) -> str:
        most = f" of {self.most}" if self.start < self.most else ""
        ends = {"win": self.wins_at, "lose": self.loses_at}
        said = ", ".join(f"{word} at {at}" for word, at in ends.items() if at is not None)
        return f"{self.name}: {self.start}{most}" + (f" ({said})" if said else "")


@dataclass(frozen=True, slots=True)
class Outcome:
    """One cell: what happens, and what the player does next."""

    text: str
    action: Action
    target: str | None = None
    """The set that the coin moves to: always for `goto`, and for a `pass` that moves first."""
    back: bool = field(default=False, compare=False)
    """Whether the author wrote `Back to`, which means the same as `Go to`."""
    effects: Effects = ()

    @property
    def counters(self) -> list[str]:
        """The counters that its effects change."""
        return [each.counter for each in steps_in(self.effects) if each.counter]

    @property
    def instruction(self) -> str:
        """The action as it is written in a sheet."""
        move = f"{'Back' if self.back else 'Go'} to {self.target}"
        if self.action is Action.PASS:
            return "[other turn]" if self.target is None else f"{move}, [other turn]"
        return move if self.action is Action.GOTO else ACTION_WORDS[self.action]

    @property
    def orders(self) -> str:
        """The effects and then the action, as they are written in a sheet."""
        return f"{spell(self.effects)} {self.instruction}".lstrip()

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


@dataclass(frozen=True)
class DiceFormula(Dice):
    """A heading's dice that are any amount, such as `2 dice + Heat`. Make one with `dice_for`.

    Its results are those of the dice alone, with each counter at 0.
    """

    amount: Amount = 0

    def __str__(self) -> str:
        return spell_amount(self.amount)

    @property
    def label(self) -> str:
        return str(self)

    @property
    def can_be_rolled(self) -> bool:
        every = dice_in(self.amount)
        is_sound = all(each.can_be_rolled for each in every)
        return is_sound and prod(len(each.ways) for each in every) <= MAX_RESULTS

    @property
    def is_d66(self) -> bool:
        return False

    @cached_property
    def ways(self) -> Mapping[int, int]:
        ways: dict[int, int] = defaultdict(int)
        for results in product(*(each.ways.items() for each in dice_in(self.amount))):
            total, _ = bounds(thrown(self.amount, (at for at, _ in results)), lambda _: (0, 0))
            ways[total] += prod(count for _, count in results)
        return dict(sorted(ways.items()))

    @property
    def throws(self) -> int:
        return sum(self.ways.values())

    @property
    def lowest(self) -> int:
        return min(self.ways)

    @property
    def highest(self) -> int:
        return max(self.ways)


def dice_for(amount: Amount) -> Dice:
    """Return the dice of a heading that names an amount."""
    if isinstance(amount, Dice):
        return amount
    first, *_ = [*dice_in(amount), Dice(1, 1)]
    return DiceFormula(first.count, first.sides, first.keep, amount)


def amount_of(dice: Dice) -> Amount:
    return dice.amount if isinstance(dice, DiceFormula) else dice


def heading(name: str, title: str, dice: Dice) -> str:
    """Return a set's heading as it is written in a sheet."""
    return f"SET {name} – {title} ({dice.label})" if title else f"SET {name} ({dice.label})"


@dataclass(frozen=True)
class MoveSet:
    """A table with exactly one row for each result of its dice, in roll order.

    It may go past the dice's reach. A total past either end takes the row at that end.
    """

    name: str
    title: str
    dice: Dice
    rows: tuple[Row, ...]
    columns: tuple[Mode, ...] = ()
    """The `If` columns, with friend first. A `Go To` table has none."""

    @property
    def heading(self) -> str:
        return heading(self.name, self.title, self.dice)

    @property
    def modifiers(self) -> list[Variable]:
        """The counters and lives that its dice depend on."""
        found = (each for each in terms(amount_of(self.dice)) if isinstance(each, Variable))
        return list(dict.fromkeys(found))

    def spell_runs(self, rolls: Iterable[int]) -> list[str]:
        """Return some rolls as ranges, with `4+` or `2 or less` where a counter can go further."""
        runs, spelt = self.dice.runs(rolls := sorted(rolls)), self.dice.spell_runs(rolls)
        least, most = bounds(amount_of(self.dice), lambda _: (0, MAX_AMOUNT))
        (low, high), dice = runs[-1], self.dice
        if most > high == max(self.row_for) and high in (low, dice.highest):
            spelt[-1] = f"{low}+"
        elif least < low == min(self.row_for) and low in (high, dice.lowest):
            spelt[-1] = f"{high} or less"
        return spelt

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

    rules: tuple[SpecialRule, ...] = ()
    notes: tuple[str, ...] = ()
    """The text of each `Rule:`, which is printed for people and left out of every figure."""

    @property
    def fields(self) -> list[str]:
        """Its lives, counters and rules, as they are written under its name."""
        lives = [f"Lives: {self.lives}"] if self.lives > 1 else []
        notes = (f"Rule: {note}" for note in self.notes)
        return [*lives, *map(str, self.counters), *map(str, self.rules), *notes]

    @property
    def outcomes(self) -> Iterator[Outcome]:
        rows = (row for move_set in self.sets for row in move_set.rows)
        return (cell for row in rows for cell in (row.friend, row.enemy) if cell)

    @cached_property
    def effects(self) -> frozenset[Effect]:
        """Every effect that some cell or special rule has, guarded or not."""
        holders = chain[Outcome | SpecialRule](self.outcomes, self.rules)
        return frozenset(step for each in holders for step in steps_in(each.effects))

    def has_action(self, action: Action) -> bool:
        """Return whether some cell, bracket or special rule has this action."""
        in_brackets = any(each.verb is action for each in self.effects)
        return in_brackets or any(each.action is action for each in self.outcomes)

    @cached_property
    def is_basic(self) -> bool:
        """Whether its rows can be followed without knowing the opponent, and offer no choice.

        That is so if it has plain dice, no special rules, and only the four basic effects.
        """
        return (
            not self.rules
            and all(each.wins_at is None and each.loses_at is None for each in self.counters)
            and all(type(each.dice) is Dice and not each.dice.keep for each in self.sets)
            and all(each.row_for.keys() == each.dice.ways.keys() for each in self.sets)
            and all(
                each.action not in (Action.DRAW, Action.OTHERS_SET)
                and all(map(is_basic, each.effects))
                for each in self.outcomes
            )
        )

    @property
    def is_plain(self) -> bool:
        """Whether the character has one life, no counters and no effects, as in the rulebook."""
        return self.lives == 1 and not self.counters and not self.effects and self.is_basic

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
