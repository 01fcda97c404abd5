"""Lists the parts of the print-and-play kit, and holds the text of its rules page and markers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from matrixc.core.files import distinct_stems
from matrixc.core.prose import counted, listed
from matrixc.fight.emit.faces import NO_PICTURES, Card, Face, Pictures, crib_faces, faces_of
from matrixc.fight.emit.fitting import abridged
from matrixc.fight.emit.mats import SIDE_INKS, mat_of
from matrixc.fight.rules.setup import MAX_FIGHTERS, MAX_TURNS
from matrixc.fight.tables import (
    DECK_SIZE,
    HAND_SIZE,
    Action,
    Catalogue,
    Companion,
    Deck,
    DeckCard,
    Duelist,
    Gear,
    Warrior,
)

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
    """Yield the parts of the kit in printing order, the rules first."""
    yield Part("rules", "Rules", "Both games on one page.", "set", "rules", lambda: RULES)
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
        yield Part(
            stem, name, about, "deck", "cards", partial(_deck_faces, deck, players, pictures)
        )
    if cards := every_card(catalogue):
        about = f"One of each: {counted(len(cards), 'card')}."
        faces = partial(_faces, cards, pictures)
        yield Part("cards", "All the cards", about, "energy", "cards", faces)
    about = "Poison, burn and paralysis, and tokens for the Set and the fighters."
    yield Part("markers", "Markers", about, "burn", "markers", lambda: _MARKERS)
    about = "How many dice to attack with, in contact. One for each duelist."
    energy = max((warrior.energy for warrior in catalogue.warriors.values()), default=0)
    yield Part("crib", "Best-play card", about, "attack", "cards", lambda: 2 * crib_faces(energy))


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
    """Return a file stem for each name, paired with the name."""
    # Stems are given out in order of name, so that moving a definition never swaps two files.
    ordered = sorted(names)
    stems = dict(zip(ordered, distinct_stems(ordered), strict=True))
    return [(f"{kind}-{stems[name]}", name) for name in names]


def _faces(cards: Iterable[Card], pictures: Pictures) -> list[Face]:
    return [face for card in cards for face in faces_of(card, pictures=pictures)]


def _deck_faces(deck: Deck, players: Iterable[Duelist], pictures: Pictures) -> list[Face]:
    """Return the cards of a deck, and of the duelists who play it.

    An overlong card's extra faces are not for shuffling, so they come once, after the deck.
    """
    counts = [(count, faces_of(card, deck.name, pictures)) for count, card in deck.entries]
    faces = [first for count, (first, *_) in counts for _ in range(count)]
    faces += (face for _, (_, *rest) in counts for face in rest)
    for duelist in players:
        faces += _faces([duelist, duelist.warrior, *duelist.gear], pictures)
    return faces


def single_faces(catalogue: Catalogue, pictures: Pictures) -> Iterator[tuple[str, Face]]:
    """Yield one of each card with a file stem. A card's further faces end in `-2` and so on."""
    cards = every_card(catalogue)
    for kind in dict.fromkeys(map(type, cards)):
        named = {card.name: card for card in cards if type(card) is kind}
        for stem, name in _stems(kind.__name__.lower(), named):
            for n, face in enumerate(faces_of(named[name], pictures=pictures), start=1):
                yield (stem if n == 1 else f"{stem}-{n}"), face


# The rules on one page, and the markers that they call for


@dataclass(frozen=True, slots=True)
class Point:
    icon: str
    lead: str
    words: str


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    points: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Marker:
    icon: str
    ink: str
    name: str
    words: str
    copies: int


_BASIC = (
    Point(
        "warrior",
        "Begin.",
        "Take as many six-sided dice as your warrior's energy: this is your pool. Stand on any hex "
        "of your start zone. An arena's special rules always apply.",
    ),
    Point(
        "energy",
        "Ready.",
        "In secret, share your pool between Move, Attack and Block. You may hold dice back. "
        "Then both of you show.",
    ),
    Point("set", "Set.", "Flip a coin, every turn. Its winner moves first and attacks first."),
    Point(
        "move",
        "Go: move.",
        "Each Move die is one hex, and is not rolled. Stepping next to your opponent is contact, "
        "and ends all movement for the turn. Leaving contact is up to the Set winner; the "
        "other may then give chase.",
    ),
    Point(
        "attack",
        "Go: fight.",
        "In contact, roll your Attack dice against the other's Block dice. Each Block die cancels "
        "one Attack die that is no higher, paired to cancel the most. The rest are hits: "
        "2,\xa04,\xa06 against 4,\xa05 is one hit.",
    ),
    Point(
        "damage",
        "Hits.",
        "Each hit knocks a die out of the victim's Attack box before they can strike back. "
        "Block dice are never lost.",
    ),
    Point(
        "heal",
        "End Game.",
        "Take one die from your pool for every hit that you took. With none left, you are knocked "
        f"out and have lost. A duel that lasts {MAX_TURNS} turns is a draw.",
    ),
    Point(
        "warrior",
        "More than two.",
        "Our rulings: draw the order of play at each Set. Attack one enemy a turn. A Block die "
        "that stops a die is spent. The last side standing wins.",
    ),
)

_ADVANCED = (
    Point(
        "save",
        "Build.",
        "Spend weapon points on weapons, and equipment points on equipment. Shuffle a deck of "
        f"{DECK_SIZE} Action and Companion cards, and draw {HAND_SIZE}. "
        "Win two duels of three.",
    ),
    Point(
        "deck",
        "Cards.",
        f"At Ready, draw one and discard down to {HAND_SIZE}. Lay up to one Action face down on "
        "each of Move, Attack and Block, then share out your dice. Turn each over when its moment "
        "comes; used or not, discard it at End Game.",
    ),
    Point(
        "companion",
        "From the hand.",
        "A Set card takes the place of the coin; two of them cancel. Play any Go cards and "
        "Companions before moving, Set winner first. Companions shoot from anywhere, unless they "
        "give a range. Healing stops at your starting pool.",
    ),
    Point(
        "energy",
        "Bonus dice.",
        "They count only while their box holds a die from your pool, and cannot be given up for a "
        "hit. Attack with one weapon or with fists. Move and Block dice count from all gear. "
        "Tick a use each turn a card helps.",
    ),
    Point(
        "shoot",
        "Shooting.",
        "Out of contact, within range and with a die in Attack, roll only the weapon's dice. "
        "Weapons add no Block dice against it, and its hits wait for End Game. A Block die that "
        "stops a shot is spent for the turn. Saves are rolled after any block.",
    ),
    Point(
        "poison",
        "Poison and burn.",
        "After End Game, roll a die for each: odd ends it, even costs a die from your pool. "
        "If they knock out both fighters, fight the duel again.",
    ),
    Point(
        "paralysis",
        "Paralysis.",
        "At once and through the next turn, you cannot move, attack, block, or use gear or Action "
        "cards; Companions still help. At the end of that turn and each later one, roll a die: "
        "2 to 6 frees you. If cured, share out your dice at once.",
    ),
)

RULES = (Section("The basic game", _BASIC), Section("The advanced game adds", _ADVANCED))

_LINGERS = "Odd:\xa0it\xa0ends. Even:\xa0lose\xa0a\xa0die."

_MARKERS = (
    Marker("poison", "move", "Poisoned", _LINGERS, MAX_FIGHTERS),
    Marker("burn", "attack", "Burned", _LINGERS, MAX_FIGHTERS),
    Marker(
        "paralysis", "set", "Paralyzed", "Miss the next turn. Then 2–6 frees you.", MAX_FIGHTERS
    ),
    Marker("set", "warrior", "Set winner", "Moves and attacks first.", 1),
    *(
        Marker("move", "warrior", place, "to move and to attack.", 1)
        for place in ("Second", "Third", "Fourth", "Fifth", "Sixth")
    ),
    *(Marker("warrior", ink, f"Fighter {side}", "", 1) for side, ink in SIDE_INKS.items()),
)
