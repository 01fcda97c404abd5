"""Lays an arena out as a mat to play on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt

from matrixc.fight.arena import NEEDED_ZONES, START_ZONES, Arena, Terrain
from matrixc.fight.compile import art_key
from matrixc.fight.effects import Place, steps_of
from matrixc.fight.emit.emblems import ground_emblem
from matrixc.fight.emit.fitting import abridged
from matrixc.fight.emit.looks import NO_PICTURES, Art, Pictures, thumbnail
from matrixc.fight.sentences import printed
from matrixc.fight.verbs.standing import BLOCKED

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
    "screen": ("Screen", "weapon"),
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
    art: Art | None = None
    """A picture in place of the icon."""


@dataclass(frozen=True, slots=True)
class Drawing:
    width: float
    height: float
    spots: tuple[Spot, ...]


@dataclass(frozen=True, slots=True)
class Note:
    key: Spot
    """The hex that it explains."""
    where: str
    words: str


@dataclass(frozen=True, slots=True)
class Boxes:
    """The mats on which fighters lay their cards, their dice, or both."""

    sides: tuple[str, ...]
    has_dice: bool
    has_cards: bool = True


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
    boxes: Boxes | None


def mat_of(arena: Arena, pictures: Pictures = NO_PICTURES) -> Mat:
    names = _names(arena)
    kinds = {
        each.symbol: loose_hex(replace(each, name=names[each.symbol]), pictures, arena.name)
        for each in arena.terrain
    }
    spots = _spots(arena, kinds)
    drawing = _drawing(spots)
    title, notes = abridged(arena.name, 20), _notes(arena, kinds)
    length = len(arena.flavour) + sum(max(60, len(note.where + note.words)) for note in notes)
    fit = length + (0 if title == arena.name else len(arena.name)) <= _ROOM_FOR_NOTES
    large = drawing.width > _MOST_ACROSS or len(arena.rows) > _MOST_DOWN
    tiles = _tiles(arena, spots) if large else ()
    sides = tuple(arena.zone_letters)
    boxes = Boxes(sides, has_dice=len(sides) > 2)
    return Mat(title, arena.name, arena.flavour, notes, fit, drawing, tiles, sides, boxes)


def loose_hex(terrain: Terrain, pictures: Pictures, arena: str = "") -> Spot:
    """Return a hex of some terrain, with no place on a map. `arena` names the one that has it."""
    emblem = ground_emblem(terrain)
    own = pictures.get(art_key("arena", arena, terrain.symbol))
    art = thumbnail(own or pictures.get(art_key("terrain", terrain.name)))
    look = "blocked" if steps_of(terrain.effects, BLOCKED) else "special"
    ink = _GROUNDS.get(emblem.icon, _OTHER_GROUND)[1]
    if not terrain.effects:
        look, ink = "plain", "floor"
    icon = terrain.icon or emblem.icon or "place"
    return Spot(0, 0, "", abridged(terrain.name, 8.5), icon, emblem.figure, ink, look, art)


def _spots(arena: Arena, kinds: Mapping[str, Spot]) -> list[Spot]:
    spots = []
    for label, (row, column, symbol) in zip(arena.labels, arena.cells, strict=True):
        spot = kinds.get(symbol) or Spot(0, 0, "", "", "", "", "floor", "plain")
        if symbol in arena.zone_letters and spot.look != "blocked":
            name = f"Start {symbol}" if spot.icon else symbol
            spot = replace(spot, name=name, ink=SIDE_INKS[symbol], look="start")
        spots.append(replace(spot, x=column / 2, y=row * ROW_HEIGHT, label=label))
    return spots


def _names(arena: Arena) -> dict[str, str]:
    """Return what to call each kind of hex. Two that would read alike start with their symbols."""
    names = {terrain.symbol: terrain.name or _default_name(terrain) for terrain in arena.terrain}
    shown = Counter(abridged(name, 8.5) for name in names.values())
    return {
        symbol: name if not name or shown[abridged(name, 8.5)] == 1 else f"{symbol} {name}"
        for symbol, name in names.items()
    }


def _default_name(terrain: Terrain) -> str:
    if terrain.symbol in NEEDED_ZONES:
        return f"Start zone {terrain.symbol}"
    if not terrain.effects:
        return terrain.icon.title()
    emblem = ground_emblem(terrain)
    reversal = _REVERSED.get((emblem.icon, emblem.figure[:1]))
    return reversal or _GROUNDS.get(emblem.icon, _OTHER_GROUND)[0]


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


def _notes(arena: Arena, kinds: Mapping[str, Spot]) -> tuple[Note, ...]:
    names = _names(arena)
    rules = [(kinds[e.symbol], names[e.symbol], e.effects, Place.HEX) for e in arena.terrain]
    everywhere = loose_hex(Terrain("", arena.effects), NO_PICTURES)
    rules.append((everywhere, "Everywhere", arena.effects, Place.ARENA))
    return tuple(
        Note(key, where, " ".join(each.words for each in printed(effects, place)))
        for key, where, effects, place in rules
        if effects
    )
