"""Lists the parts of the print-and-play kit, and prints each card as often as it is needed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from matrixc.core.files import distinct_stems
from matrixc.core.prose import counted, listed
from matrixc.core.rule import dice_in
from matrixc.fight.arena import START_ZONES, Arena
from matrixc.fight.emit.chart import turn_chart
from matrixc.fight.emit.faces import Card, Face, crib_faces, faces_of
from matrixc.fight.emit.fitting import abridged
from matrixc.fight.emit.looks import NO_PICTURES, Pictures
from matrixc.fight.emit.markers import Held, Pieces, conditions_in, ground_effects, pieces_for
from matrixc.fight.emit.mats import Boxes, mat_of
from matrixc.fight.emit.summary import RULES
from matrixc.fight.rules.setup import MAX_FIGHTERS
from matrixc.fight.tables import (
    DECK_SIZE,
    Action,
    Catalogue,
    Companion,
    Deck,
    DeckCard,
    Duelist,
    Gear,
    Warrior,
)
from matrixc.output.pdf import Chart

_Named = TypeVar("_Named", bound=Warrior | Gear | DeckCard | Deck)


CREDIT = "Fight Dice is a game by Nick Davis. The starter set and rules summary are matrixc's own."
RULES_CREDIT = "Played by the rules of Fight Dice, a game by Nick Davis."


@dataclass(frozen=True, slots=True)
class Part:
    """Pages that are printed together. `layout` names the template that draws `content()`."""

    stem: str
    title: str
    about: str
    icon: str
    layout: str
    content: Callable[[], object]


_RULES = Part("rules", "Rules", "Both games on one page.", "rule", "rules", lambda: RULES)
TURN = Part(
    "turn", "The turn", "Its steps as a chart.", "reroll", "turn", lambda: Chart(turn_chart())
)


def with_all_it_uses(own: Catalogue) -> Catalogue:
    """Return the author's catalogue with the starter cards that its duelists and decks use."""
    duelists = own.duelists.values()
    decks = _by_name(own.decks.values(), (duelist.deck for duelist in duelists if duelist.deck))
    drawn = [card for deck in decks.values() for _, card in deck.entries]
    return replace(
        own,
        warriors=_by_name(own.warriors.values(), (duelist.warrior for duelist in duelists)),
        weapons=_by_name(own.weapons.values(), *(duelist.weapons for duelist in duelists)),
        equipment=_by_name(own.equipment.values(), *(duelist.equipment for duelist in duelists)),
        actions=_by_name(own.actions.values(), (c for c in drawn if isinstance(c, Action))),
        companions=_by_name(
            own.companions.values(), (c for c in drawn if isinstance(c, Companion))
        ),
        decks=decks,
    )


def _by_name(*groups: Iterable[_Named]) -> dict[str, _Named]:
    return {table.name: table for group in groups for table in group}


def parts_of(catalogue: Catalogue, pictures: Pictures = NO_PICTURES) -> Iterator[Part]:
    """Yield the parts that are files of their own, the rules first."""
    yield _RULES
    for stem, name in _stems("arena", catalogue.arenas):
        arena = catalogue.arenas[name]
        about = f"{_about(arena)}, with the boxes for dice and cards."
        yield Part(stem, name, about, "place", "mat", partial(mat_of, arena, pictures))
    for stem, name in _stems("deck", catalogue.decks):
        deck = catalogue.decks[name]
        players = [duelist for duelist in catalogue.duelists.values() if duelist.deck == deck]
        who = listed((abridged(duelist.name, 16) for duelist in players), most=3)
        about = f"The deck, warrior and gear of {'each of ' * (len(players) > 1)}{who}."
        faces = partial(_players_faces, deck, players, pictures)
        yield Part(stem, name, about if who else "The whole deck.", "deck", "cards", faces)
    if cards := every_card(catalogue):
        about = f"One of each: {counted(len(cards), 'card')}."
        yield Part(
            "cards", "All the cards", about, "energy", "cards", partial(_faces, cards, pictures)
        )
    yield _markers(pieces_for(catalogue, holdings_of(catalogue), pictures, MAX_FIGHTERS))
    about = "How many dice to attack with, in the basic game. One for each duelist."
    energy = max((warrior.energy for warrior in catalogue.warriors.values()), default=0)
    yield Part("crib", "Best-play card", about, "attack", "cards", lambda: 2 * crib_faces(energy))


def table_parts(catalogue: Catalogue, pictures: Pictures) -> Iterator[Part]:
    """Yield what a table needs, each thing once."""
    yield from (_RULES, TURN)
    arenas, holdings = catalogue.arenas.values(), holdings_of(catalogue)
    for arena in arenas:
        mat = partial(replace, mat_of(arena, pictures), boxes=None)
        yield Part("", arena.name, f"{_about(arena)}.", "place", "mat", mat)
    zones = max((len(arena.zone_letters) for arena in arenas), default=2)
    fighters = min(MAX_FIGHTERS, max(zones, len(catalogue.duelists or catalogue.warriors)))
    boxes = Boxes(tuple(START_ZONES[:fighters]), fighters > 2, bool(catalogue.actions))
    if laid := ["dice"] * boxes.has_dice + ["face-down cards"] * boxes.has_cards:
        about = f"Boxes for {listed(laid)}, for {fighters} fighters."
        yield Part("", "Fighters’ mats", about, "block", "boxes", lambda: boxes)
    for duelist in catalogue.duelists.values():
        if deck := duelist.deck:
            things = [abridged(each.name, 24) for each in (duelist.warrior, *duelist.gear)]
            things.append(f"the {len(deck.cards)} cards of {abridged(deck.name, 24)}")
            about = f"The duelist’s card, with {listed(things, most=len(things))}."
            faces = partial(_players_faces, deck, [duelist], pictures)
            yield Part("", abridged(duelist.name, 30), about, "warrior", "cards", faces)
    if others := [each for each in catalogue.duelists.values() if not each.deck]:
        about = f"The cards of {listed(abridged(each.name, 16) for each in others)}."
        faces = partial(_players_faces, None, others, pictures)
        yield Part("", "Duelists with no deck", about, "warrior", "cards", faces)
    for deck in _unplayed(catalogue):
        faces = partial(_players_faces, deck, [], pictures)
        size = len(deck.cards)
        about = f"A deck of {counted(size, 'card')}{', for any duelist' * (size == DECK_SIZE)}."
        yield Part("", deck.name, about, "deck", "cards", faces)
    if spare := holdings[-1][1]:
        about = f"{counted(len(spare), 'card')} that no duelist or deck has, to build your own."
        yield Part("", "Spare cards", about, "draw", "cards", partial(_faces, spare, pictures))
    conditions = conditions_in((card for _, cards in holdings for card in cards), arenas)
    yield _markers(pieces_for(catalogue, holdings, pictures, fighters, conditions))


def _about(arena: Arena) -> str:
    return f"An arena of {counted(len(arena.cells), 'hex', 'hexes')}"


def every_card(catalogue: Catalogue) -> list[Card]:
    return [
        *catalogue.duelists.values(),
        *catalogue.warriors.values(),
        *catalogue.weapons.values(),
        *catalogue.equipment.values(),
        *catalogue.actions.values(),
        *catalogue.companions.values(),
    ]


def dice_of(catalogue: Catalogue) -> list[int]:
    """Return the sides of each kind of die that a card or the ground may call for."""
    lines = ground_effects(catalogue.arenas.values())
    lines += (line for each in catalogue.terrain.values() for line in each.effects)
    lines += (
        line for c in every_card(catalogue) if not isinstance(c, Duelist) for line in c.effects
    )
    return sorted({6, *(d.sides for line in lines for each in line.amounts for d in dice_in(each))})


def _stems(kind: str, names: Iterable[str]) -> list[tuple[str, str]]:
    """Return a file stem for each name, paired with the name."""
    # Stems are given out in order of name, so that moving a definition never swaps two files.
    ordered = sorted(names)
    stems = dict(zip(ordered, distinct_stems(ordered), strict=True))
    return [(f"{kind}-{stems[name]}", name) for name in names]


def _faces(cards: Iterable[Card], pictures: Pictures) -> list[Face]:
    return [face for card in cards for face in faces_of(card, pictures=pictures)]


def _deck_faces(deck: Deck, corner: str, pictures: Pictures) -> list[Face]:
    """Return a deck. An overlong card's extra faces are not for shuffling, so they come after."""
    counts = [(count, faces_of(card, corner, pictures)) for count, card in deck.entries]
    faces = [first for count, (first, *_) in counts for _ in range(count)]
    return faces + [face for _, (_, *rest) in counts for face in rest]


def _players_faces(deck: Deck | None, players: Sequence[Duelist], pictures: Pictures) -> list[Face]:
    """Return a deck and the other cards for each of its players, or else the deck alone."""
    faces = _deck_faces(deck, deck.name, pictures) if deck and not players else []
    for duelist in players:
        # Its owner's name tells two copies of a deck apart.
        faces += _deck_faces(deck, duelist.name, pictures) if deck else []
        faces += _faces([duelist, duelist.warrior, *duelist.gear], pictures)
    return faces


def holdings_of(catalogue: Catalogue) -> list[tuple[str, Sequence[Held]]]:
    """Return the cards of each duelist and of each deck that has none. The last are spare."""
    duelists = catalogue.duelists.values()
    found: list[tuple[str, Sequence[Held]]] = [
        (each.name, [each.warrior, *each.gear, *(each.deck.cards if each.deck else ())])
        for each in duelists
    ]
    found += ((deck.name, deck.cards) for deck in _unplayed(catalogue))
    held = {card for _, cards in found for card in cards}
    spare = [c for c in every_card(catalogue) if not isinstance(c, Duelist) and c not in held]
    return [*found, ("", spare)]


def _unplayed(catalogue: Catalogue) -> list[Deck]:
    played = {duelist.deck for duelist in catalogue.duelists.values()}
    return [deck for deck in catalogue.decks.values() if deck not in played]


def _markers(pieces: Pieces) -> Part:
    things = [counted(sum(each.copies for each in pieces.markers), "round marker")]
    if pieces.tracks:
        things.append(f"{counted(len(pieces.tracks), 'track')} for counters")
    if pieces.hexes:
        things.append(f"{counted(len(pieces.hexes), 'token')} of terrain")
    return Part("markers", "Markers", f"{listed(things)}.", "burn", "markers", lambda: pieces)


def single_faces(catalogue: Catalogue, pictures: Pictures) -> Iterator[tuple[str, Face]]:
    """Yield one of each card with a file stem. A card's further faces end in `-2` and so on."""
    cards = every_card(catalogue)
    for kind in dict.fromkeys(map(type, cards)):
        named = {card.name: card for card in cards if type(card) is kind}
        for stem, name in _stems(kind.__name__.lower(), named):
            for n, face in enumerate(faces_of(named[name], pictures=pictures), start=1):
                yield (stem if n == 1 else f"{stem}-{n}"), face
