"""Lays an arena out as a mat to play on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt

from matrixc.fight.arena import NEEDED_ZONES, PLAIN, START_ZONES, Arena, Terrain
from matrixc.fight.effects import Place
from matrixc.fight.emit.fitting import abridged
from matrixc.fight.emit.icons import emblem_of
from matrixc.fight.sentences import printed

ROW_HEIGHT = sqrt(3) / 2
HEX_HEIGHT = 2 / sqrt(3)
TILE_COLUMNS, TILE_ROWS = 8, 11
"""The hexes that fit on a page at a size that a figure can stand on."""

SIDE_INKS = dict(
    zip(START_ZONES, ("move", "go", "block", "attack", "companion", "weapon"), strict=True)
)

_MOST_ACROSS, _MOST_DOWN = 11, 11
_ROOM_FOR_NOTES = 480
_GROUNDS = {
    "blocked": ("Obstacle", "weapon"),
    "move": ("Rough ground", "block"),
    "attack": ("High ground", "set"),
    "block": ("Cover", "equipment"),
    "save": ("Cover", "equipment"),
    "immune": ("Shelter", "move"),
    "heal": ("Sanctuary", "move"),
    "cure": ("Sanctuary", "move"),
    "burn": ("Fire", "attack"),
    "damage": ("Hazard", "attack"),
    "poison": ("Poison", "companion"),
    "paralysis": ("Snare", "companion"),
}
"""By the icon of its main effect: a name for terrain that has none, and its ink."""
_OTHER_GROUND = ("Landmark", "set")
_REVERSED = {("move", "+"): "Open road", ("attack", "−"): "Low ground", ("block", "−"): "Exposed"}


@dataclass(frozen=True, slots=True)
class Spot:
    """A hex on the mat. Lengths are in hex widths, from the top left corner of its drawing."""

    x: float
    y: float
    label: str
    name: str
    """The terrain's name, or the letter of a start zone."""
    icon: str
    figure: str
    ink: str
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
    ink: str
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
    sides: tuple[str, ...]
    """The letter of each start zone. If there are two, their dice boxes lie beside the map."""


def mat_of(arena: Arena) -> Mat:
    spots = _spots(arena)
    drawing = _drawing(spots)
    title, notes = abridged(arena.name, 20), _notes(arena)
    length = len(arena.flavour) + sum(max(80, len(note.where + note.words)) for note in notes)
    fit = length + (0 if title == arena.name else len(arena.name)) <= _ROOM_FOR_NOTES
    large = drawing.width > _MOST_ACROSS or len(arena.rows) > _MOST_DOWN
    tiles = _tiles(arena, spots) if large else ()
    return Mat(
        title, arena.name, arena.flavour, notes, fit, drawing, tiles, tuple(arena.zone_letters)
    )


def _spots(arena: Arena) -> list[Spot]:
    emblems = {terrain.symbol: emblem_of(terrain.effects) for terrain in arena.terrain}
    names = _names(arena)
    spots = []
    for at, (row, column, symbol) in enumerate(arena.cells):
        icon, figure = emblems.get(symbol, ("", ""))
        name, ink, look = abridged(names.get(symbol, ""), 8.5), _ink(icon), "special"
        if at in arena.blocked:
            look = "blocked"
        elif symbol in arena.zone_letters:
            name = f"Start {symbol}" if icon else symbol
            ink, look = SIDE_INKS[symbol], "start"
        elif not icon:
            name, ink, look = "" if symbol == PLAIN else symbol, "equipment", "plain"
        label = arena.labels[at]
        spots.append(Spot(column / 2, row * ROW_HEIGHT, label, name, icon, figure, ink, look))
    return spots


def _names(arena: Arena) -> dict[str, str]:
    """Return what to call each kind of hex. Two that would read alike start with their symbols."""
    names = {terrain.symbol: terrain.name or _default_name(terrain) for terrain in arena.terrain}
    shown = Counter(abridged(name, 8.5) for name in names.values())
    return {
        symbol: name if shown[abridged(name, 8.5)] == 1 else f"{symbol} {name}"
        for symbol, name in names.items()
    }


def _default_name(terrain: Terrain) -> str:
    if terrain.symbol in NEEDED_ZONES:
        return f"Start zone {terrain.symbol}"
    icon, figure = emblem_of(terrain.effects)
    return _REVERSED.get((icon, figure[:1])) or _GROUNDS.get(icon, _OTHER_GROUND)[0]


def _ink(icon: str) -> str:
    return _GROUNDS.get(icon, _OTHER_GROUND)[1]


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
    names = _names(arena)
    rules = [(names[each.symbol], each.effects, Place.HEX) for each in arena.terrain]
    notes = []
    for where, effects, place in [*rules, ("Everywhere", arena.effects, Place.ARENA)]:
        if effects:
            icon, _ = emblem_of(effects)
            words = " ".join(each.words for each in printed(effects, place))
            notes.append(Note(icon, _ink(icon), where, words))
    return tuple(notes)
