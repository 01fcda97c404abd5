"""What there is to print for a catalogue, part by part."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from matrixc.core.files import distinct_stems
from matrixc.core.prose import counted, listed
from matrixc.fight.emit import summary
from matrixc.fight.emit.faces import Card, Face, crib_face, faces_of
from matrixc.fight.emit.fitting import abridged
from matrixc.fight.emit.mats import mat_of
from matrixc.fight.tables import (
    Action,
    Catalogue,
    Companion,
    Deck,
    DeckCard,
    Duelist,
    Gear,
    Warrior,
)

CARDS_A_PAGE = 9

_Named = TypeVar("_Named", bound=Warrior | Gear | DeckCard | Deck)


@dataclass(frozen=True, slots=True)
class Part:
    """Pages that are printed together. `layout` names the template that draws `content()`."""

    stem: str
    title: str
    about: str
    icon: str
    layout: str
    content: Callable[[], object]


def with_all_it_uses(own: Catalogue) -> Catalogue:
    """An author's duelists and decks may use cards of the starter set, and need them printed."""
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


def parts_of(catalogue: Catalogue) -> Iterator[Part]:
    yield Part(
        "rules", "Rules", "Both games on one page.", "set", "rules", lambda: summary.SECTIONS
    )
    for stem, name in _stems("arena", catalogue.arenas):
        arena = catalogue.arenas[name]
        hexes = counted(len(arena.cells), "hex", "hexes")
        about = f"An arena of {hexes}, with the boxes for dice and cards."
        yield Part(stem, name, about, "blocked", "mat", partial(mat_of, arena))
    for stem, name in _stems("deck", catalogue.decks):
        deck = catalogue.decks[name]
        players = [duelist for duelist in catalogue.duelists.values() if duelist.deck == deck]
        who = listed((abridged(duelist.name, 16) for duelist in players), most=3)
        about = f"The whole deck, then the warrior and gear of {who}." if who else "The whole deck."
        yield Part(stem, name, about, "deck", "cards", partial(_deck_pages, deck, players))
    if cards := every_card(catalogue):
        about = f"One of each: {counted(len(cards), 'card')}."
        yield Part("cards", "All the cards", about, "energy", "cards", partial(_card_pages, cards))
    about = "Poison, burn and paralysis, and tokens for the Set and the fighters."
    yield Part("markers", "Markers", about, "burn", "markers", lambda: summary.MARKERS)
    about = "How many dice to attack with, in contact. One for each duelist."
    yield Part("crib", "Best-play card", about, "attack", "cards", lambda: [2 * [crib_face()]])


def every_card(catalogue: Catalogue) -> list[Card]:
    return [
        *catalogue.duelists.values(),
        *catalogue.warriors.values(),
        *catalogue.weapons.values(),
        *catalogue.equipment.values(),
        *catalogue.actions.values(),
        *catalogue.companions.values(),
    ]


def _stems(kind: str, names: Iterable[str]) -> list[tuple[str, str]]:
    # By name, so that moving a definition never swaps two files.
    ordered = sorted(names)
    stems = dict(zip(ordered, distinct_stems(ordered), strict=True))
    return [(f"{kind}-{stems[name]}", name) for name in names]


def _card_pages(cards: Iterable[Card]) -> list[list[Face]]:
    return _pages([face for card in cards for face in faces_of(card)])


def _deck_pages(deck: Deck, players: Iterable[Duelist]) -> list[list[Face]]:
    """The rest of an overlong card is not for shuffling, so it comes once, after the deck."""
    counts = [(count, faces_of(card, deck.name)) for count, card in deck.entries]
    faces = [first for count, (first, *_) in counts for _ in range(count)]
    faces += (face for _, (_, *rest) in counts for face in rest)
    for duelist in players:
        on_the_table: list[Card] = [duelist, duelist.warrior, *duelist.gear]
        faces += (face for card in on_the_table for face in faces_of(card))
    return _pages(faces)


def _pages(faces: list[Face]) -> list[list[Face]]:
    return [faces[at : at + CARDS_A_PAGE] for at in range(0, len(faces), CARDS_A_PAGE)]
