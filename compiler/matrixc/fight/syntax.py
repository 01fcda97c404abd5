"""A card file as it was written: every line with its place and its comment. It may be wrong."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from matrixc.core.diagnostics import Diagnostic, is_allowed
from matrixc.core.document import Document
from matrixc.core.names import name_key
from matrixc.core.source import Span
from matrixc.core.text import DASHES
from matrixc.fight.effects import Bonus, Box, Effect, Place, Target

_DASHES = re.compile(f"[{DASHES}]+")


class Kind(StrEnum):
    """What a heading defines."""

    WARRIOR = "warrior"
    WEAPON = "weapon"
    EQUIPMENT = "equipment"
    ACTION = "action"
    COMPANION = "companion"
    ARENA = "arena"
    DECK = "deck"
    DUELIST = "duelist"

    @property
    def plural(self) -> str:
        """Also the name of its shelf in a `Catalogue`."""
        return self.value if self is Kind.EQUIPMENT else f"{self}s"

    @property
    def with_article(self) -> str:
        if self is Kind.EQUIPMENT:
            return "equipment"
        return {Kind.ACTION: "an Action card", Kind.ARENA: "an arena"}.get(self, f"a {self}")


GEAR = (Kind.WEAPON, Kind.EQUIPMENT)
DECK_CARDS = (Kind.ACTION, Kind.COMPANION)
CARDS = (Kind.WARRIOR, *GEAR, *DECK_CARDS)


class StatName(StrEnum):
    ENERGY = "energy"
    WEAPON_POINTS = "weapon points"
    EQUIPMENT_POINTS = "equipment points"
    COSTS = "costs"


POINTS = {Kind.WEAPON: StatName.WEAPON_POINTS, Kind.EQUIPMENT: StatName.EQUIPMENT_POINTS}


class Role(StrEnum):
    """How a duelist uses a card."""

    IS = "is"
    CARRIES = "carries"
    PLAYS = "plays"


_ROLE_KINDS = {Role.IS: (Kind.WARRIOR,), Role.CARRIES: GEAR, Role.PLAYS: (Kind.DECK,)}


def card_key(name: str) -> str:
    """Like `name_key`, and every dash is the same."""
    return name_key(_DASHES.sub("-", name))


class Name(NamedTuple):
    text: str
    span: Span

    @property
    def key(self) -> str:
        return card_key(self.text)


class Reference(NamedTuple):
    """A name that is used, and the kinds of thing that it may stand for there."""

    name: Name
    kinds: tuple[Kind, ...]


class Heading(NamedTuple):
    kind: Kind
    name: Name
    timing: Place | None
    span: Span


class Flavour(NamedTuple):
    text: str
    span: Span


class Stat(NamedTuple):
    name: StatName
    value: int
    span: Span


class Use(NamedTuple):
    role: Role
    names: tuple[Name, ...]
    span: Span

    @property
    def references(self) -> list[Reference]:
        return [Reference(name, _ROLE_KINDS[self.role]) for name in self.names]


class Copies(NamedTuple):
    """A line of a deck."""

    number: int
    name: Name
    span: Span

    @property
    def reference(self) -> Reference:
        return Reference(self.name, DECK_CARDS)


class MapStart(NamedTuple):
    span: Span


class Mark(NamedTuple):
    """A hex as it is drawn. `offset` counts characters from the start of its line."""

    symbol: str
    offset: int
    span: Span


class MapRow(NamedTuple):
    marks: tuple[Mark, ...]
    text: str
    """The line up to its last hex, with its indentation."""
    span: Span


class Symbol(NamedTuple):
    """The character in a `hex` rule. Like a `Mark`'s, its text is in capitals."""

    text: str
    typed: str
    span: Span


class Rule(NamedTuple):
    """An effect; with `hex`, an effect of every hex that is drawn so."""

    effect: Effect
    hex: Symbol | None
    span: Span


class Unread(NamedTuple):
    """A line with a syntax error."""

    text: str
    span: Span


Statement = Heading | Flavour | Stat | Use | Copies | MapStart | MapRow | Rule | Unread
S = TypeVar("S", bound=Statement)


def homes_of(statement: Statement) -> tuple[Kind, ...]:
    """The headings that it can stand under."""
    match statement:
        case Stat(name):
            return GEAR if name is StatName.COSTS else (Kind.WARRIOR,)
        case Use():
            return (Kind.DUELIST,)
        case Copies():
            return (Kind.DECK,)
        case Rule(hex=None):
            return (*GEAR, *DECK_CARDS, Kind.ARENA)
        case Rule() | MapStart() | MapRow():
            return (Kind.ARENA,)
        case _:
            return tuple(Kind)


class Item(NamedTuple):
    """One line. With no statement and no comment, it is blank."""

    statement: Statement | None
    comment: str
    indented: bool


class Definition:
    """A heading and the lines below it. Ask it nothing until the parser has added them all."""

    def __init__(self, heading: Heading, items: list[Item]) -> None:
        self.heading = heading
        self.items = items
        """Every line up to the next heading; the first is this heading's own."""
        self.key = heading.name.key
        self.faults: list[Diagnostic] = []
        """The syntax errors among them."""

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name.text}>"

    @property
    def kind(self) -> Kind:
        return self.heading.kind

    @property
    def name(self) -> Name:
        return self.heading.name

    @property
    def span(self) -> Span:
        """From the heading to the end of the last statement."""
        last = next(item.statement for item in reversed(self.items) if item.statement)
        return self.heading.span.to(last.span)

    @property
    def place(self) -> Place | None:
        """Where this definition's effects stand, if it can have any."""
        return self.heading.timing if self.kind is Kind.ACTION else _PLACES.get(self.kind)

    @property
    def is_whole(self) -> bool:
        """Every line was read, so what seems to be missing really is."""
        return not self.lines(Unread)

    def allows(self, code: str) -> bool:
        """One of its lines has the comment `// allow: CODE`."""
        return is_allowed(code, (item.comment for item in self.items))

    @property
    def flavour(self) -> str:
        return " ".join(line.text for line in self.lines(Flavour) if line.text)

    def lines(self, sort: type[S]) -> list[S]:
        return self._by_sort.get(sort, [])

    @cached_property
    def _by_sort(self) -> dict[type, list[Any]]:
        sorts: dict[type, list[Any]] = {}
        for item in self.items:
            sorts.setdefault(type(item.statement), []).append(item.statement)
        return sorts

    def stat(self, name: StatName) -> Stat | None:
        return next((stat for stat in self.lines(Stat) if stat.name is name), None)

    def number(self, name: StatName) -> int:
        stat = self.stat(name)
        return stat.value if stat else 0

    @cached_property
    def bonus_dice(self) -> dict[Box, int]:
        """What the card adds to each of its owner's actions."""
        dice = dict.fromkeys(Box, 0)
        for effect in self.effects:
            if isinstance(effect, Bonus) and effect.target is Target.SELF:
                dice[effect.box] += effect.dice
        return dice

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(rule.effect for rule in self.lines(Rule) if rule.hex is None)

    def used(self, role: Role) -> list[Reference]:
        return [found for use in self.lines(Use) if use.role is role for found in use.references]

    @property
    def references(self) -> list[Reference]:
        if self.kind is Kind.DECK:
            return [copies.reference for copies in self.lines(Copies)]
        if self.kind is Kind.DUELIST:
            return [found for use in self.lines(Use) for found in use.references]
        return []


_PLACES = {
    Kind.WEAPON: Place.WEAPON,
    Kind.EQUIPMENT: Place.EQUIPMENT,
    Kind.COMPANION: Place.COMPANION,
    Kind.ARENA: Place.ARENA,
}


class CardFile(NamedTuple):
    document: Document
    preamble: list[Item]
    """The lines before the first heading."""
    definitions: list[Definition]
    lost_headings: list[Unread]
    """Unread lines that look like headings. The lines below them belong to no definition."""
    diagnostics: list[Diagnostic]
    """The reader's, and the syntax errors."""

    @property
    def references(self) -> Iterator[Reference]:
        return (found for definition in self.definitions for found in definition.references)
