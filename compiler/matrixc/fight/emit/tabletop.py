"""Lays out a duel for virtual tabletops: a table for two, and one for up to six."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, cycle
from math import ceil
from typing import NamedTuple

from matrixc.core.files import distinct_stems
from matrixc.core.game import Game
from matrixc.fight.arena import START_ZONES, Arena
from matrixc.fight.compile import CompiledCards
from matrixc.fight.effects import steps_of
from matrixc.fight.emit.faces import Card, back_of, faces_of
from matrixc.fight.emit.kit import dice_of, every_card, holdings_of, parts_of, with_all_it_uses
from matrixc.fight.emit.looks import INKS, Pictures, looks
from matrixc.fight.emit.markers import Held, conditions_in, counters_of, terrain_tokens
from matrixc.fight.emit.mats import SIDE_INKS, loose_hex, mat_of
from matrixc.fight.emit.products import TEMPLATE, pdf_data, printable_catalogue
from matrixc.fight.icons import ICONS
from matrixc.fight.spread import spread
from matrixc.fight.tables import Catalogue, Duelist
from matrixc.fight.verbs.standing import USES
from matrixc.output.tabletop import images
from matrixc.output.tabletop import table as t
from matrixc.output.tabletop.images import Grid, Image, token_image
from matrixc.output.tabletop.table import Box

_TEMPLATES = "fight/emit/templates"
_COLUMNS, _ROWS, _PPI = 5, 3, 200
"""A grid of cards stays within the tabletops' limits: 4,096 pixels a side, and 10 MB."""
_PANEL = (510, 322)
_ARENA = (530, 560)
_CARD = (60, 84)
_BOXES = ("move", "attack", "block")


_HOW = (
    "At Ready, lay your cards face down and share out your dice in secret. When everyone has shown,"
    " draw the order of play. Leave the places of empty seats out of it."
)


class _Layout(NamedTuple):
    """Where a table has each of its parts."""

    stem: str
    name: str
    players: str
    panels: list[Box]
    middle: Box
    arena: Box
    rules: Box
    the_set: Box
    dice: Box
    tokens: Box
    counters: Box
    spare: Box
    help: Box | None = None


_LAYOUTS = (
    _Layout(
        "fight-dice",
        "Fight Dice",
        "2",
        panels=[Box(824, 8 + 491.4 * row, 767.5, 484.6) for row in range(2)],
        middle=Box(8, 8, 808, 976),
        arena=Box(46, 56, 732, 773.4),
        rules=Box(46, 840, 102, 132),
        the_set=Box(160, 846, 80, 80),
        dice=Box(252, 840, 150, 96),
        tokens=Box(414, 840, 262, 96),
        counters=Box(160, 944, 516, 28),
        spare=Box(688, 840, 90, 126),
    ),
    _Layout(
        "fight-dice-for-six",
        "Fight Dice for up to six",
        "3-6",
        panels=[Box(8 + 1074 * (n % 2), 8 + 327 * (n // 2), *_PANEL) for n in range(6)],
        middle=Box(526, 8, 548, 976),
        arena=Box(535, 56, *_ARENA),
        rules=Box(535, 734, 116, 150),
        the_set=Box(535, 664, 530, 54),
        dice=Box(663, 734, 130, 96),
        tokens=Box(805, 734, 190, 150),
        counters=Box(535, 624, 530, 28),
        spare=Box(1005, 734, *_CARD),
        help=Box(535, 896, 530, 80),
    ),
)


def tables(cards: CompiledCards, game: Game, pictures: Pictures) -> list[t.Table]:
    """Return the table for two, and the one for up to six."""
    if not cards.count:
        return []
    catalogue = printable_catalogue(cards)
    if not catalogue.duelists:
        catalogue = with_all_it_uses(replace(catalogue, duelists=cards.catalogue.duelists))
    return list(map(_Components(catalogue, game.in_full_ink(), pictures).table, _LAYOUTS))


class _Components:
    """What is in the game's box. Both tables show the same pictures."""

    def __init__(self, catalogue: Catalogue, game: Game, pictures: Pictures) -> None:
        rules = pdf_data([next(parts_of(catalogue))], "letter", game)
        self._credit = str(rules["credit"])
        self._rules = Image("rules", TEMPLATE, rules, 150)
        self._duelists = _players(catalogue)
        # Any duelist can be chosen at any seat, so it is a table's size that multiplies these.
        holdings = holdings_of(replace(catalogue, duelists={it.name: it for it in self._duelists}))
        self._held = [card for _, cards in holdings for card in cards]
        self._spare = holdings[-1][1]
        self._catalogue, self._pictures = catalogue, pictures
        self._dice = dice_of(catalogue)
        self._cards = _in_grids(every_card(catalogue), game, pictures)
        stems = distinct_stems(catalogue.arenas)
        self._arenas = {
            arena: _arena_image(arena, stem, game, pictures)
            for arena, stem in zip(catalogue.arenas.values(), stems, strict=True)
        }

    def table(self, layout: _Layout) -> t.Table:
        seats = (self._seat(number, panel) for number, panel in enumerate(layout.panels))
        parts = [*self._middle(layout), *chain(*seats)]
        areas = [each for each in parts if isinstance(each, t.Area)]
        pieces = [each for each in parts if not isinstance(each, t.Area)]
        return t.Table(layout.stem, layout.name, layout.players, self._credit, areas, pieces)

    def _seat(self, number: int, panel: Box) -> Iterator[t.Area | t.Piece]:
        def at(x: float, y: float, width: float, height: float) -> Box:
            return panel.part(x, y, width, height, panel.width / _PANEL[0])

        side = START_ZONES[number]
        seat = t.Seat(at(6, 5, 130, 25), number, f"Fighter {side}", INKS[SIDE_INKS[side]])
        yield from (t.Area(panel, seat.colour), seat)
        slots = [
            t.Area(at(380 + 64 * n, 35, *_CARD), INKS["weapon"], name)
            for n, name in enumerate(("Deck", "Discard"))
        ]
        slots += (
            t.Area(at(316 + 64 * n, 233, *_CARD), INKS[box], box) for n, box in enumerate(_BOXES)
        )
        yield from slots
        yield from (t.Slot(each.box) for each in slots)
        deck, hand = t.Slot(slots[0].box), at(6, 233, 304, 84)
        yield from (t.Area(hand, seat.colour), t.Hand(hand, seat, deck))
        pool = t.Area(at(6, 145, 114, 84), INKS["warrior"], "Pool")
        trays = [
            t.Area(at(124 + 128 * n, 145, 124, 84), INKS[box], box) for n, box in enumerate(_BOXES)
        ]
        screen = t.Screen(at(4, 143, 502, 88), seat, pool, trays, at(380, 5, 124, 25))

        def kit(duelist: Duelist) -> Iterator[t.KitPiece]:
            own: list[Card] = [duelist.warrior, *duelist.gear]
            drawn = duelist.deck.cards if duelist.deck else ()
            shown = [face for card in (duelist, *own) for face in self._cards.get(card, ())]
            # An overlong card's further faces are not for shuffling.
            shown += (face for card in dict.fromkeys(drawn) for face in self._cards[card][1:])
            for card, place in zip(
                shown, at(6, 35, 368, 84).fan(len(shown), deck.box.width), strict=True
            ):
                yield t.Pile(place, card.name, [card])
            if duelist.deck and drawn:
                yield t.Pile(
                    deck.box, duelist.deck.name, [self._cards[card][0] for card in drawn], deck
                )
            yield t.Pool(screen, duelist.warrior.energy)
            yield from _counters(
                [*duelist.gear, duelist.warrior, *dict.fromkeys(drawn)], at(6, 122, 368, 19)
            )

        kits = [t.Kit(each.name, list(kit(each))) for each in self._duelists]
        yield from (pool, *trays)
        yield from (t.Choice(at(141, 5, 233, 25), "Duelist", kits, number), screen)

    def _middle(self, layout: _Layout) -> Iterator[t.Area | t.Piece]:
        seats = len(layout.panels)
        yield t.Area(layout.middle, INKS["weapon"])
        if layout.help:
            yield t.Area(layout.help, INKS["set"], "More than two", _HOW)
        kits = [
            t.Kit(arena.name, list(_arena_kit(arena, image, layout)))
            for arena, image in self._arenas.items()
        ]
        yield t.Choice(layout.arena._replace(y=16, height=34), "Arena", kits)
        yield t.Tile(layout.rules, "Rules", self._rules)
        if seats == 2:
            yield t.Coin(layout.the_set, "The Set")
        else:
            row = map(_figure, START_ZONES, layout.the_set.grid(seats, 54, 54))
            yield t.Lots(layout.the_set, "Draw the Set", list(row))
        boxes = layout.dice.grid(len(self._dice), layout.dice.width, layout.dice.height)
        for sides, box in zip(self._dice, boxes, strict=True):
            yield t.Throw(box, f"1d{sides}", [sides])
        tokens = list(self._tokens(seats))
        for each, box in zip(tokens, layout.tokens.grid(len(tokens), 58, 58, 8), strict=True):
            yield t.Tokens(box, *each)
        if spare := [face for card in self._spare for face in self._cards[card]]:
            yield t.Pile(layout.spare, "Spare cards", spare)

    def _tokens(self, seats: int) -> Iterator[tuple[str, Image, int]]:
        """Yield the name, picture and copies of each marker that the printed kit would have."""
        for each in conditions_in(self._held, self._arenas):
            image = token_image(each.icon, INKS[each.ink], each.name, ICONS[each.icon])
            yield each.name, image, seats
        for terrain, copies in terrain_tokens(self._catalogue, self._held * seats).items():
            spot = loose_hex(terrain, self._pictures)
            art = spot.art and (spot.art.whole or spot.art.filling)
            image = token_image(spot.icon, INKS[spot.ink], terrain.name, ICONS[spot.icon], art)
            yield terrain.name, image, copies


def _players(catalogue: Catalogue) -> list[Duelist]:
    """Return the duelists, and one for each warrior and deck that none of them uses."""
    found = list(catalogue.duelists.values())
    first = found[0]
    warriors, decks = {each.warrior for each in found}, {each.deck for each in found}
    found += (
        Duelist(each.name, each, deck=first.deck)
        for each in catalogue.warriors.values()
        if each not in warriors
    )
    return found + [
        replace(first, name=f"{first.name} with {deck.name}", deck=deck)
        for deck in catalogue.decks.values()
        if deck not in decks
    ]


def _in_grids(
    cards: Iterable[Card], game: Game, pictures: Pictures
) -> dict[Card, list[images.Card]]:
    """Return the faces of each card, by their places in the grids."""
    back = Image(
        "card-back",
        f"{_TEMPLATES}/card-image.typ",
        {**looks(game.theme), "back": back_of(game), "bleed": False},
        _PPI,
    )
    faces = [(card, face) for card in cards for face in faces_of(card, pictures=pictures)]
    found: dict[Card, list[images.Card]] = {}
    for number, start in enumerate(range(0, len(faces), _COLUMNS * _ROWS), start=1):
        some = faces[start : start + _COLUMNS * _ROWS]
        rows = max(2, ceil(len(some) / _COLUMNS))  # Tabletop Simulator imports no single row.
        data = {
            **looks(game.theme),
            "faces": [face for _, face in some],
            "columns": _COLUMNS,
            "rows": rows,
        }
        image = Image(
            f"cards-{number}-{_COLUMNS}x{rows}", f"{_TEMPLATES}/card-grid.typ", data, _PPI
        )
        grid = Grid(image, _COLUMNS, rows, back)
        for place, (card, _) in enumerate(some):
            found.setdefault(card, []).append(images.Card(card.name, grid, place))
    return found


def _counters(owners: Iterable[Held | Arena], row: Box) -> Iterator[t.Counter]:
    found = []
    for each in owners:
        found += [(each.name, step.amount, step.amount) for step in steps_of(each.effects, USES)]
        found += counters_of(each)
    for counter, box in zip(found, row.grid(len(found), 6.2 * row.height, row.height), strict=True):
        yield t.Counter(box, *counter)


def _map_of(arena: Arena) -> tuple[Box, float, float]:
    """Return where the hexes go in an arena's picture, their width, and the room for notes."""
    mat, (width, height) = mat_of(arena), _ARENA
    notes = min(150, 44 + 17 * (len(mat.notes) + bool(mat.flavour)))
    across, down = mat.drawing.width, mat.drawing.height
    size = min(110, (width - 30) / across, (height - notes - 30) / down)
    corner = (width - size * across) / 2, (height - notes - size * down) / 2 + 4
    return Box(0, 0, width, height).part(*corner, size * across, size * down), round(size, 2), notes


def _arena_image(arena: Arena, stem: str, game: Game, pictures: Pictures) -> Image:
    place, size, notes = _map_of(arena)
    data = {"mat": mat_of(arena, pictures), "map": place._asdict(), "hex": size, "notes": notes}
    data |= {**looks(game.theme), "width": _ARENA[0], "height": _ARENA[1]}
    return Image(f"arena-{stem}", f"{_TEMPLATES}/arena-image.typ", data, 270)


def _arena_kit(arena: Arena, image: Image, layout: _Layout) -> Iterator[t.KitPiece]:
    board, seats = layout.arena, len(layout.panels)
    yield t.Tile(board, arena.name, image)
    yield from _counters([arena], layout.counters)
    zones = arena.start_zones
    if len(zones) < seats <= len(arena.floor):
        zones = spread(arena, (1,) * seats)
    place, size, _ = _map_of(arena)
    spots, width = mat_of(arena).drawing.spots, 0.62 * size
    for side, zone in zip(START_ZONES[:seats], cycle(filter(None, zones))):
        spot = spots[zone[len(zone) // 2]]
        x, y = place.x + spot.x * size - width / 2, place.y + spot.y * size - width / 2
        yield _figure(side, board.part(x, y, width, width, board.width / _ARENA[0]))


def _figure(side: str, box: Box) -> t.Tokens:
    image = token_image(f"fighter-{side.lower()}", INKS[SIDE_INKS[side]], side, ICONS["warrior"])
    return t.Tokens(box, f"Fighter {side}", image)
