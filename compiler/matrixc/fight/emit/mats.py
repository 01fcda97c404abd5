"""Lays an arena out as a mat to play on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt

from matrixc.fight.arena import PLAIN, START_ZONES, Arena
from matrixc.fight.effects import Place, sentence
from matrixc.fight.emit.faces import abridged
from matrixc.fight.emit.icons import emblem_of

ROW_HEIGHT = sqrt(3) / 2
HEX_HEIGHT = 2 / sqrt(3)
TILE_COLUMNS, TILE_ROWS = 8, 11
"""The hexes that fit on a page at a size that a figure can stand on."""

_MOST_ACROSS, _MOST_DOWN = 11, 11
_ROOM_FOR_NOTES = 480


@dataclass(frozen=True, slots=True)
class Spot:
    """A hex on the mat. Lengths are in hex widths, from the top left corner of its drawing."""

    x: float
    y: float
    label: str
    symbol: str
    icon: str
    figure: str
    look: str
    """`plain`, `start`, `blocked` or `special`."""


@dataclass(frozen=True, slots=True)
class Drawing:
    width: float
    height: float
    spots: tuple[Spot, ...]


@dataclass(frozen=True, slots=True)
class Note:
    icon: str
    where: str
    words: str


@dataclass(frozen=True, slots=True)
class Mat:
    title: str
    name: str
    flavour: str
    notes: tuple[Note, ...]
    notes_fit: bool
    """Whether the whole name and the notes fit by the map. If not, they follow on a page."""
    drawing: Drawing
    tiles: tuple[Drawing, ...]
    """The map in pieces of a page each, if it is too large to play on at one page."""


def mat_of(arena: Arena) -> Mat:
    spots = _spots(arena)
    drawing = _drawing(spots)
    title, notes = abridged(arena.name, 20), _notes(arena)
    length = len(arena.flavour) + sum(max(80, len(note.where + note.words)) for note in notes)
    fit = length + (0 if title == arena.name else len(arena.name)) <= _ROOM_FOR_NOTES
    large = drawing.width > _MOST_ACROSS or len(arena.rows) > _MOST_DOWN
    tiles = _tiles(arena, spots) if large else ()
    return Mat(title, arena.name, arena.flavour, notes, fit, drawing, tiles)


def _spots(arena: Arena) -> list[Spot]:
    emblems = {terrain.symbol: emblem_of(terrain.effects) for terrain in arena.terrain}
    spots = []
    for at, (row, column, symbol) in enumerate(arena.cells):
        if at in arena.blocked:
            look = "blocked"
        elif symbol in START_ZONES:
            look = "start"
        else:
            look = "special" if symbol in emblems else "plain"
        icon, figure = emblems.get(symbol, ("", ""))
        shown = "" if symbol == PLAIN else symbol
        spots.append(
            Spot(column / 2, row * ROW_HEIGHT, arena.labels[at], shown, icon, figure, look)
        )
    return spots


def _drawing(spots: Sequence[Spot]) -> Drawing:
    left = min(spot.x for spot in spots) - 0.5
    top = min(spot.y for spot in spots) - HEX_HEIGHT / 2
    placed = tuple(replace(s, x=round(s.x - left, 3), y=round(s.y - top, 3)) for s in spots)
    width = max(spot.x for spot in placed) + 0.5
    return Drawing(width, round(max(spot.y for spot in placed) + HEX_HEIGHT / 2, 3), placed)


def _tiles(arena: Arena, spots: Sequence[Spot]) -> tuple[Drawing, ...]:
    tiles: dict[tuple[int, int], list[Spot]] = {}
    for (row, column, _), spot in zip(arena.cells, spots, strict=True):
        tiles.setdefault((row // TILE_ROWS, column // (2 * TILE_COLUMNS)), []).append(spot)
    return tuple(_drawing(tiles[place]) for place in sorted(tiles))


def _notes(arena: Arena) -> tuple[Note, ...]:
    rules = [(f"Hex {each.title}", each.effects, Place.HEX) for each in arena.terrain]
    return tuple(
        Note(emblem_of(effects)[0], where, " ".join(sentence(effect, place) for effect in effects))
        for where, effects, place in [*rules, ("Everywhere", arena.effects, Place.ARENA)]
        if effects
    )
