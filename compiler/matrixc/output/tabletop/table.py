"""A table laid out to play, in terms that belong to neither game and to no client."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from matrixc.core.text import printable
from matrixc.output.tabletop.images import Card, Image

WIDTH, HEIGHT = 1600, 1000
BONUS_COLOUR = "#e2b659"

# BBCode, tags and `${…}` all need one of these, and neither client has a way to escape them.
_MARKUP = str.maketrans("[]{}<>", "()()‹›")


def inert(text: str) -> str:
    """Return an author's text in a form that a client can only show."""
    return printable(text).translate(_MARKUP)


class Box(NamedTuple):
    """A place on the table, measured from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    def part(self, x: float, y: float, width: float, height: float, scale: float = 1) -> Box:
        """Return a place that is measured from this one's corner, in units of `scale`."""
        lengths = self.x + x * scale, self.y + y * scale, width * scale, height * scale
        return Box(*(round(each, 1) for each in lengths))

    def grid(self, count: int, width: float, height: float, gap: float = 4) -> list[Box]:
        """Return `count` places of this size in rows, shrunk as far as they must be to fit."""

        def scale(columns: int) -> float:
            across = self.width / (columns * (width + gap) - gap)
            return min(1, across, self.height / (ceil(count / columns) * (height + gap) - gap))

        columns = max(range(count, 0, -1), key=scale, default=0)
        cells = (divmod(at, columns) for at in range(count))
        return [
            self.part(column * (width + gap), row * (height + gap), width, height, scale(columns))
            for row, column in cells
        ]

    def fan(self, count: int, width: float) -> list[Box]:
        """Return `count` places in one row, which overlap if they must."""
        step = min(1.06 * width, (self.width - width) / max(1, count - 1))
        return [self.part(at * step, 0, width, self.height) for at in range(count)]


@dataclass(frozen=True, slots=True)
class Seat:
    box: Box
    number: int
    name: str
    colour: str


@dataclass(frozen=True, slots=True)
class Area:
    """A frame that is printed on the cloth."""

    box: Box
    colour: str
    title: str = ""
    words: str = ""


@dataclass(frozen=True, slots=True)
class Tile:
    """A picture that stays where it is."""

    box: Box
    name: str
    image: Image


@dataclass(frozen=True, slots=True)
class Tokens:
    """A stack of like discs."""

    box: Box
    name: str
    image: Image
    copies: int = 1


@dataclass(frozen=True, slots=True)
class Lots:
    """Tokens to put in a random order."""

    box: Box
    name: str
    tokens: Sequence[Tokens]


@dataclass(frozen=True, slots=True)
class Coin:
    box: Box
    name: str


@dataclass(frozen=True, slots=True)
class Throw:
    """Dice that are rolled together."""

    box: Box
    name: str
    sides: Sequence[int]


@dataclass(frozen=True, slots=True)
class Counter:
    box: Box
    name: str
    start: int
    most: int
    least: int = 0


@dataclass(frozen=True, slots=True)
class Slot:
    """A place where cards lie face down."""

    box: Box


@dataclass(frozen=True, slots=True)
class Hand:
    """The cards that only one seat can see, and the slot from which it draws them."""

    box: Box
    seat: Seat
    deck: Slot


@dataclass(frozen=True, slots=True)
class Pile:
    """One card or more: shuffled and face down if they are in a slot, or else face up."""

    box: Box
    name: str
    cards: Sequence[Card]
    slot: Slot | None = None


@dataclass(frozen=True, slots=True)
class Screen:
    """A hidden area, where a seat shares out its pool of dice among some trays."""

    box: Box
    seat: Seat
    pool: Area
    trays: Sequence[Area]
    controls: Box
    """Room for a client's means of hiding and showing them."""


@dataclass(frozen=True, slots=True)
class Pool:
    """The six-sided dice with which a screen starts."""

    screen: Screen
    count: int


KitPiece = Tile | Tokens | Throw | Counter | Pile | Pool


@dataclass(frozen=True, slots=True)
class Kit:
    """All the pieces of one character or arena, in their places."""

    name: str
    pieces: Sequence[KitPiece]


@dataclass(frozen=True, slots=True)
class Choice:
    """Kits of which one is on the table at a time."""

    box: Box
    name: str
    kits: Sequence[Kit]
    first: int = 0

    @property
    def chosen(self) -> Kit:
        return self.kits[self.first % len(self.kits)]


Piece = KitPiece | Seat | Lots | Coin | Slot | Hand | Screen | Choice


@dataclass(frozen=True)
class Table:
    stem: str
    name: str
    players: str
    credit: str
    areas: Sequence[Area]
    pieces: Sequence[Piece]

    @property
    def cloth(self) -> Image:
        areas = [
            {**a.box._asdict(), "ink": a.colour, "title": a.title, "words": a.words}
            for a in self.areas
        ]
        data = {"width": WIDTH, "height": HEIGHT, "areas": areas, "credit": self.credit}
        return Image(f"table-{self.stem}", "output/templates/cloth.typ", data, ppi=144)

    @property
    def cards(self) -> list[Card]:
        piles = (each for each in _with_kits(self.pieces) if isinstance(each, Pile))
        return list(dict.fromkeys(card for pile in piles for card in pile.cards))


def _with_kits(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        yield piece
        if isinstance(piece, Choice):
            yield from (each for kit in piece.kits for each in kit.pieces)
