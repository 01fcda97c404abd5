"""The syntax tree of a card file keeps every line, right or wrong, with its span and comment."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, assert_never

from matrixc.core.diagnostics import Diagnostic, is_allowed
from matrixc.core.document import Document
from matrixc.core.names import name_key
from matrixc.core.source import Span
from matrixc.core.text import DASHES
from matrixc.fight.effects import Box, Effect, Place
from matrixc.fight.verbs.pieces import PLACE
from matrixc.fight.verbs.standing import BONUS

_DASHES = re.compile(f"[{DASHES}]+")


class Kind(StrEnum):
    """The kind of thing that a heading defines."""

    WARRIOR = "warrior"
    WEAPON = "weapon"
    EQUIPMENT = "equipment"
    ACTION = "action"
    COMPANION = "companion"
    ARENA = "arena"
    DECK = "deck"
    DUELIST = "duelist"
    TERRAIN = "terrain"

    @property
    def plural(self) -> str:
        """Return the plural, which is also the name of this kind's field in a `Catalogue`."""
        return self.value if self in (Kind.EQUIPMENT, Kind.TERRAIN) else f"{self}s"

    @property
    def with_article(self) -> str:
        if self.plural == self:
            return self.value
        return {Kind.ACTION: "an Action card", Kind.ARENA: "an arena"}.get(self, f"a {self}")


GEAR = (Kind.WEAPON, Kind.EQUIPMENT)
DECK_CARDS = (Kind.ACTION, Kind.COMPANION)
CARDS = (Kind.WARRIOR, *GEAR, *DECK_CARDS)
ILLUSTRATED = (*CARDS, Kind.DUELIST, Kind.TERRAIN)
WITH_EFFECTS = (*CARDS, Kind.ARENA, Kind.TERRAIN)


class StatName(StrEnum):
    ENERGY = "energy"
    WEAPON_POINTS = "weapon points"
    EQUIPMENT_POINTS = "equipment points"
    COSTS = "costs"


POINTS = {Kind.WEAPON: StatName.WEAPON_POINTS, Kind.EQUIPMENT: StatName.EQUIPMENT_POINTS}


class Role(StrEnum):
    """The way in which a duelist uses a card."""

    IS = "is"
    CARRIES = "carries"
    PLAYS = "plays"


_ROLE_KINDS = {Role.IS: (Kind.WARRIOR,), Role.CARRIES: GEAR, Role.PLAYS: (Kind.DECK,)}


def card_key(name: str) -> str:
    """Return the key that a name is looked up by, whatever its dashes and its last full stop."""
    return name_key(_DASHES.sub("-", name)).removesuffix(".")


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
    typed: str = ""
    """The name with the dash before it and the full stop after it, which its author may mean."""


class Timing(NamedTuple):
    """A line that says when a card is played. The parser moves it into an Action's heading."""

    place: Place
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
    """A line of a deck, which says how many copies of a card it holds."""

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
    """The character in a `hex` rule. `text` is in capitals, as a `Mark`'s symbol is."""

    text: str
    typed: str
    span: Span
    name: str = ""
    """The name that the line gives to the terrain, if any."""

    def __str__(self) -> str:
        # As typed: `hex l` beside `hex L` is an error that must not be tidied away.
        return f"hex {self.typed}{f' ({self.name})' if self.name else ''}"


class Art(NamedTuple):
    """A line that gives a picture or an icon. `path` is as written, without any quotes."""

    path: Name
    span: Span
    word: str = "art"
    """`art`, or `icon` if `path` is the name of one."""
    hex: Symbol | None = None

    def __str__(self) -> str:
        return f"{f'{self.hex}: ' if self.hex else ''}{self.word} {self.path.text}"


class Ground(NamedTuple):
    """A `hex` line with only a name, which is that of a TERRAIN."""

    hex: Symbol
    name: Name
    span: Span

    @property
    def reference(self) -> Reference:
        return Reference(self.name, (Kind.TERRAIN,))


class EffectLine(NamedTuple):
    """A line that gives an effect: to the whole definition or, with `hex`, to one kind of hex."""

    effect: Effect
    hex: Symbol | None
    span: Span

    def __str__(self) -> str:
        return f"{self.hex}: {self.effect}" if self.hex else str(self.effect)


class Unread(NamedTuple):
    """A line with a syntax error."""

    text: str
    span: Span


Statement = (
    Heading
    | Timing
    | Flavour
    | Art
    | Stat
    | Use
    | Copies
    | MapStart
    | MapRow
    | EffectLine
    | Ground
    | Unread
)
S = TypeVar("S", bound=Statement)


def headings_for(statement: Statement) -> tuple[Kind, ...]:
    """Return the kinds of heading that a statement may stand under."""
    match statement:
        case Stat(name):
            return GEAR if name is StatName.COSTS else (Kind.WARRIOR,)
        case Timing():
            return (Kind.ACTION,)
        case Art(hex=None):
            return ILLUSTRATED
        case Use():
            return (Kind.DUELIST,)
        case Copies():
            return (Kind.DECK,)
        case EffectLine(hex=None):
            return WITH_EFFECTS
        case Art() | EffectLine() | Ground() | MapStart() | MapRow():
            return (Kind.ARENA,)
        case Heading() | Flavour() | Unread():
            return tuple(Kind)
        case _:
            assert_never(statement)


class Item(NamedTuple):
    """One line of the file. It is blank if it has neither a statement nor a comment."""

    statement: Statement | None
    comment: str
    indented: bool
    more: tuple[EffectLine, ...] = ()
    """The line's other effects, as in `heal 1 and draw 1`. The parser gives each its own item."""


class Definition:
    """A heading and the lines below it. It caches answers, so query it only after parsing."""

    def __init__(self, heading: Heading, items: list[Item]) -> None:
        self.heading = heading
        self.items = items
        """Every line up to the next heading; the first is this heading's own."""
        self.key = heading.name.key
        self.faults: list[Diagnostic] = []
        """The syntax errors in those lines."""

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
        """Return the span from the heading to the end of the last statement."""
        last = next(item.statement for item in reversed(self.items) if item.statement)
        return self.heading.span.to(last.span)

    @property
    def place(self) -> Place | None:
        """Return the place that this definition's effects are in, if it can have any."""
        match self.kind:
            case Kind.ACTION:
                return self.heading.timing
            case Kind.WARRIOR | Kind.WEAPON | Kind.EQUIPMENT | Kind.COMPANION | Kind.ARENA:
                return Place(self.kind)
            case Kind.TERRAIN:
                return Place.HEX
            case Kind.DECK | Kind.DUELIST:
                return None
            case _:
                assert_never(self.kind)

    @property
    def is_whole(self) -> bool:
        """Return whether every line was read, so that what seems to be missing really is."""
        return not self.lines(Unread)

    def allows(self, code: str) -> bool:
        """Return whether one of its lines has the comment `// allow: CODE`."""
        return is_allowed(code, (item.comment for item in self.items))

    @property
    def flavour(self) -> str:
        return " ".join(line.text for line in self.lines(Flavour) if line.text)

    def look(self, symbol: str = "") -> dict[str, str]:
        """Return the `art` and `icon` that it gives itself, or one kind of hex."""
        given = (e for e in reversed(self.lines(Art)) if (e.hex.text if e.hex else "") == symbol)
        return {line.word: line.path.text for line in given}

    @property
    def hexes(self) -> list[Symbol]:
        """Return the symbol of each `hex` line."""
        lines = (item.statement for item in self.items)
        return [
            line.hex for line in lines if isinstance(line, Art | EffectLine | Ground) and line.hex
        ]

    def lines(self, line_type: type[S]) -> list[S]:
        """Return its statements of one type, in order."""
        return self._by_type.get(line_type, [])

    @cached_property
    def _by_type(self) -> dict[type, list[Any]]:
        by_type: dict[type, list[Any]] = {}
        for item in self.items:
            by_type.setdefault(type(item.statement), []).append(item.statement)
        return by_type

    def stat(self, name: StatName) -> Stat | None:
        return next((stat for stat in self.lines(Stat) if stat.name is name), None)

    def number(self, name: StatName) -> int:
        """Return the value of a stat, or 0 if it is not given."""
        stat = self.stat(name)
        return stat.value if stat else 0

    @cached_property
    def bonus_dice(self) -> dict[Box, int]:
        """Return the most dice that the card can add to each of its owner's actions."""
        dice = dict.fromkeys(Box, 0)
        for effect in self.effects:
            for step in effect.steps:
                if step.verb is BONUS and step.on_self:
                    dice[step.box] += step.amount if effect.is_bare else max(0, step.amount)
        return dice

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(rule.effect for rule in self.lines(EffectLine) if rule.hex is None)

    @cached_property
    def indented(self) -> dict[EffectLine, EffectLine]:
        """Return each effect that is indented under a `hex`, an `if` or a trigger, with that line.

        Its author may think that it belongs to that line, but indentation means nothing.
        """
        found, above = {}, None
        for rule in (item.statement for item in self.items if item.statement):
            if not isinstance(rule, EffectLine):
                above = above if isinstance(rule, Flavour) else None
            elif above and not rule.hex and _margin(rule.span) > _margin(above.span) > 0:
                is_alike = _opening(rule.effect) == _opening(above.effect)
                if above.hex or not (
                    rule.effect.verb.is_aside or rule.effect.otherwise or is_alike
                ):
                    found[rule] = above
            else:
                above = rule if rule.hex or _opening(rule.effect) else None
        return found

    def used(self, role: Role) -> list[Reference]:
        return [found for use in self.lines(Use) if use.role is role for found in use.references]

    @property
    def references(self) -> list[Reference]:
        if self.kind is Kind.DECK:
            return [copies.reference for copies in self.lines(Copies)]
        if self.kind is Kind.ARENA:
            return [ground.reference for ground in self.lines(Ground)]
        if self.kind is Kind.DUELIST:
            return [found for use in self.lines(Use) for found in use.references]
        placed = {s.subject for e in self.effects for s in e.steps if s.verb is PLACE}
        names = self.terrain_named if self.kind in CARDS and placed else ()
        return [Reference(name, (Kind.TERRAIN,)) for name in names if name.text in placed]

    @cached_property
    def terrain_named(self) -> list[Name]:
        """Return each name of terrain that its effects place, ignore or ask about."""
        names = []
        for effect, _, span in self.lines(EffectLine):
            for name in dict.fromkeys(effect.terrain):
                words = r"\s+".join(map(re.escape, name.split()))
                found = re.finditer(rf"(?i:\b(?:place|ignores?|on|an?))\s+({words})", span.text)
                spans = [
                    span._replace(
                        column=span.column + m.start(1), end_column=span.column + m.end(1)
                    )
                    for m in found
                ]
                names += [Name(name, each) for each in spans or [span]]
        return list(dict.fromkeys(names))


def _margin(span: Span) -> int:
    """Return the column at which a statement starts its line, or 0 if words come before it."""
    before = span._replace(column=1, end_line=span.line, end_column=span.column).text
    return 0 if re.search(r"\w", before) else span.column


def _opening(effect: Effect) -> str:
    """Return what the effect's line starts with, if that is not its step."""
    return "guard" if effect.guard else "moment" if effect.moment or effect.lasts else ""


class CardFile(NamedTuple):
    document: Document
    preamble: list[Item]
    """The lines before the first heading."""
    definitions: list[Definition]
    lost_headings: list[Unread]
    """Unread lines that look like headings. The lines below them belong to no definition."""
    diagnostics: list[Diagnostic]
    """The faults found in decoding the file, and its syntax errors."""

    @property
    def references(self) -> Iterator[Reference]:
        return (found for definition in self.definitions for found in definition.references)
