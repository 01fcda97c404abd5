"""The markers, tracks and tokens that a game's cards and arenas call for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from matrixc.fight.arena import Arena, Terrain
from matrixc.fight.effects import ALL_DUEL, MAX_COUNTER, MAX_USES, Effect, steps_of, uses_verb
from matrixc.fight.emit.fitting import abridged
from matrixc.fight.emit.looks import Pictures
from matrixc.fight.emit.mats import SIDE_INKS, Spot, loose_hex
from matrixc.fight.tables import Catalogue, DeckCard, Gear, Warrior
from matrixc.fight.verbs.instants import INFLICT
from matrixc.fight.verbs.modifiers import COUNTER
from matrixc.fight.verbs.pieces import CLEAR, PLACE, terrain_of

Held = Warrior | Gear | DeckCard

_LINGERS = "Odd:\xa0it\xa0ends. Even:\xa0lose\xa0a\xa0die."
_REPEATS = 8
"""The tokens for a card that can place terrain turn after turn."""
_MOST_TOKENS = 24


@dataclass(frozen=True, slots=True)
class Marker:
    icon: str
    ink: str
    name: str
    words: str
    copies: int = 1


@dataclass(frozen=True, slots=True)
class Track:
    """The values of one counter, to lay a coin on. A long one has a row of tens and one of ones."""

    name: str
    whose: str
    ink: str
    rows: tuple[tuple[int, ...], ...]
    starts: tuple[int, ...]
    """Where the coin of each row starts."""


@dataclass(frozen=True, slots=True)
class Pieces:
    markers: tuple[Marker, ...]
    tracks: tuple[Track, ...]
    hexes: tuple[Spot, ...]


CONDITIONS = (
    Marker("poison", "move", "Poisoned", _LINGERS),
    Marker("burn", "attack", "Burned", _LINGERS),
    Marker("paralysis", "set", "Paralyzed", "Miss the next turn. Then 2–6 frees you."),
)
_ORDER = (
    Marker("set", "warrior", "Set winner", "Moves and attacks first."),
    *(
        Marker("move", "warrior", place, "to move and to attack.")
        for place in ("Second", "Third", "Fourth", "Fifth", "Sixth")
    ),
)


def pieces_for(
    catalogue: Catalogue,
    holdings: Sequence[tuple[str, Sequence[Held]]],
    pictures: Pictures,
    fighters: int,
    conditions: Sequence[Marker] = CONDITIONS,
) -> Pieces:
    """Return the pieces for the arenas and for `holdings`: each owner's name, and their cards."""
    markers = [replace(each, copies=fighters) for each in conditions]
    markers += _ORDER[: fighters if fighters > 2 else 1]
    sides = list(SIDE_INKS.items())[:fighters]
    markers += (Marker("warrior", ink, f"Fighter {side}", "") for side, ink in sides)
    owners = [
        (f"{abridged(card.name, 16)} · {abridged(owner, 12)}".strip(" ·"), card.place.value, card)
        for owner, cards in holdings
        for card in dict.fromkeys(cards)
    ]
    arenas = [(abridged(each.name, 28), "floor", each) for each in catalogue.arenas.values()]
    tracks = tuple(_tracks(owners)) + tuple(_tracks(arenas))
    held = [card for _, cards in holdings for card in cards]
    placed = terrain_tokens(catalogue, held).elements()
    return Pieces(tuple(markers), tracks, tuple(loose_hex(each, pictures) for each in placed))


def conditions_in(cards: Iterable[Held], arenas: Iterable[Arena]) -> list[Marker]:
    """Return the conditions that can be given, or that an author's own words mention."""
    effects = [*(effect for card in cards for effect in card.effects), *ground_effects(arenas)]
    effects += [each for effect in effects for step in effect.steps for each in step.ground]
    steps = [step for effect in effects for step in effect.steps]
    said = " ".join(s.subject for s in steps if s.verb is INFLICT or s.verb.is_text).casefold()
    return [each for each in CONDITIONS if each.icon[:6] in said]


def ground_effects(arenas: Iterable[Arena]) -> list[Effect]:
    return [
        effect
        for arena in arenas
        for effects in (arena.effects, *(each.effects for each in arena.terrain))
        for effect in effects
    ]


def counters_of(owner: Held | Arena) -> list[tuple[str, int, int]]:
    """Return the name, start and limit of each counter."""
    steps = steps_of(owner.effects, COUNTER)
    return [(step.subject, step.amount, step.limit or MAX_COUNTER) for step in steps]


def _tracks(owners: Iterable[tuple[str, str, Held | Arena]]) -> Iterator[Track]:
    for whose, ink, owner in owners:
        for name, start, most in counters_of(owner):
            track = Track(abridged(name, 14), whose, ink, (tuple(range(most + 1)),), (start,))
            if most > MAX_USES:
                rows = tuple(range(0, most + 1, 10)), tuple(range(10))
                starts, name = (start - start % 10, start % 10), f"{track.name}, up to {most}"
                track = replace(track, name=name, rows=rows, starts=starts)
            yield track


def terrain_tokens(catalogue: Catalogue, held: Sequence[Held]) -> Counter[Terrain]:
    """Count a token for each time that terrain can be placed, and plain ones to clear the map's."""
    needed: Counter[Terrain] = Counter()
    for card in held:
        for effect in card.effects:
            repeats = card.place in ALL_DUEL or effect.lasts or effect.then
            for step in (each for each in effect.steps if each.verb is PLACE):
                terrain = catalogue.terrain.get(step.subject) or terrain_of(step)
                needed[terrain] += _REPEATS if repeats else 1
    arenas = [each for each in catalogue.arenas.values() if each.terrain]
    if arenas and uses_verb(
        [*(e for card in held for e in card.effects), *ground_effects(arenas)], CLEAR
    ):
        needed[Terrain("", (), "Cleared")] = _REPEATS
    return needed & Counter(dict.fromkeys(needed, _MOST_TOKENS))
