"""Lays out what is printed on a card, for the page and the PDF alike.

Long text gets smaller type, and then more cards. A page cannot measure its fonts without a script,
so widths here are generous guesses that hold for the usual fonts. Lengths are in points, and match
`art.css` and `cards.typ`.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, assert_never

from matrixc.core.prose import counted
from matrixc.fight import effects as fx
from matrixc.fight.effects import WHEN_PLAYED, sentence
from matrixc.fight.emit.icons import emblem_of, icon_of
from matrixc.fight.tables import (
    Action,
    Companion,
    DeckCard,
    Duelist,
    Equipment,
    Gear,
    Warrior,
    Weapon,
)

Card = Warrior | Gear | DeckCard | Duelist

INKS = {
    "warrior": "#181c1a",
    "weapon": "#4a5560",
    "equipment": "#4a5560",
    "companion": "#6b3f8f",
    "set": "#8a5a00",
    "go": "#8a5a00",
    "move": "#0a6b47",
    "attack": "#a8321f",
    "block": "#1f5c99",
}
"""The colour of each kind of card. It only repeats the label, so a grey print loses nothing."""

WIDTH = 148
HEIGHT = 186
SIZES = (10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6)
LEADING = 1.22
GAP = 0.5
"""The space below each line of a card, in ems."""

_SCALES = {"name": 1.55, "rule": 1.0, "boxes": 1.15, "flavour": 0.92}
_EMBLEM_ROOM = 62
_ICON_EMS = 1.75
_WORD = re.compile(r"[^ ]+ *")


@dataclass(frozen=True, slots=True)
class Text:
    style: Literal["name", "rule", "boxes", "flavour"]
    words: str
    icon: str = ""


@dataclass(frozen=True, slots=True)
class Face:
    label: str
    ink: str
    texts: tuple[Text, ...] = ()
    size: float = SIZES[0]
    emblem: str = ""
    """The icon that fills the room which the text leaves, if it leaves enough."""
    figure: str = ""
    """The card's main number, shown beside the emblem."""
    corner: str = ""
    footer: str = ""
    grid: tuple[tuple[str, ...], ...] = ()
    """A table of numbers, with its headings in the first row and column."""


def faces_of(card: Card, deck: str = "") -> list[Face]:
    """Return one face, or more if the card's text is too long for one.

    `deck` goes in the corner.
    """
    face = _face(card)
    flavour = [Text("flavour", card.flavour)] if card.flavour else []
    texts = (Text("name", card.name), *face.texts, *flavour)
    face = replace(face, corner=face.corner or abridged(deck, 9))
    size = _best_size(texts, HEIGHT - _EMBLEM_ROOM)
    if size and size >= 8:
        return [replace(face, texts=texts, size=size)]
    face = replace(face, emblem="", figure="")
    if size := _best_size(texts, HEIGHT):
        return [replace(face, texts=texts, size=size)]
    parts = list(_spread(texts))
    name = abridged(card.name, 12)
    return [
        replace(face, texts=tuple(part), size=SIZES[-1], footer=f"{name}: {n} of {len(parts)}")
        for n, part in enumerate(parts, start=1)
    ]


def _face(card: Card) -> Face:
    match card:
        case Warrior(_, energy):
            face = Face("Warrior", "warrior", emblem="energy", figure=str(energy))
            footer = "Abilities are for the advanced game." if card.effects else ""
            return replace(face, texts=(*_pools(card), *_rules(card)), footer=footer)
        case Duelist():
            footer = "Lay it beside the arena."
            return Face("Duelist", "warrior", _loadout(card), emblem="warrior", footer=footer)
        case Action():
            face = _effects_face(card)
            return replace(face, label=f"Action · {face.label}", footer=WHEN_PLAYED[card.place])
        case Companion():
            face = _effects_face(card)
            return replace(face, emblem="companion", figure="", footer=WHEN_PLAYED[card.place])
        case Weapon() | Equipment():
            face = _effects_face(card)
            if isinstance(card, Weapon) and any(icon_of(e) == "range" for e in card.effects):
                face = replace(face, emblem="shoot")
            footer = f"Takes {counted(card.cost, f'{card.place} point')}."
            return replace(face, corner=f"Cost {card.cost:,}", footer=footer)
        case _:
            assert_never(card)


def _effects_face(card: Gear | DeckCard) -> Face:
    texts = tuple(_rules(card))
    emblem, figure = emblem_of(card.effects)
    return Face(card.place.title(), card.place.value, texts, emblem=emblem, figure=figure)


def _rules(card: Warrior | Gear | DeckCard) -> Iterator[Text]:
    for effect in sorted(card.effects, key=lambda effect: isinstance(effect, fx.Uses)):
        yield Text("rule", sentence(effect, card.place), icon_of(effect))
        if isinstance(effect, fx.Uses):
            # The templates draw a box for each of these, as not every font has one.
            yield Text("boxes", "☐" * effect.count, icon_of(effect))


def _pools(warrior: Warrior) -> tuple[Text, ...]:
    return (
        Text("rule", counted(warrior.energy, "energy die", "energy dice"), "energy"),
        Text("rule", counted(warrior.weapon_points, "weapon point"), "attack"),
        Text("rule", counted(warrior.equipment_points, "equipment point"), "save"),
    )


def _loadout(duelist: Duelist) -> tuple[Text, ...]:
    lines = (
        ("warrior", "Is", [duelist.warrior]),
        ("attack", "Carries", duelist.gear),
        ("deck", "Plays", [duelist.deck] if duelist.deck else []),
    )
    return tuple(
        Text("rule", f"{verb} {', '.join(each.name for each in named)}.", icon)
        for icon, verb, named in lines
        if named
    )


def crib_face() -> Face:
    """Return the card that gives the best play in contact."""
    # Solving needs numpy and HiGHS, which nothing else on a card does.
    from matrixc.fight.odds.crib import APPLIES_TO, HOW_TO_READ, crib_table

    table = crib_table()
    heading = ("", *(str(pool) for pool in range(1, len(table) + 1)))
    rows = ((str(pool), *map(str, row)) for pool, row in enumerate(table, start=1))
    texts = (Text("flavour", f"{HOW_TO_READ} {APPLIES_TO}"),)
    return Face(
        "Best play",
        "move",
        texts,
        6,
        grid=(heading, *rows),
        footer="Solved exactly, then rounded to a coin.",
    )


def height(texts: Sequence[Text], size: float) -> float:
    return sum(len(_wrap(text, size)) * _line_height(text, size) + GAP * size for text in texts)


def _best_size(texts: Sequence[Text], room: float) -> float | None:
    return next((size for size in SIZES if height(texts, size) <= room), None)


def _spread(texts: Sequence[Text]) -> Iterator[list[Text]]:
    """Yield the texts in the smallest type, over as many cards as they need."""
    size, room = SIZES[-1], float(HEIGHT)
    card: list[Text] = []
    for text in texts:
        lines = _wrap(text, size)
        while lines:
            fitting = max(0, int((room - GAP * size) // _line_height(text, size)))
            taken, lines = lines[:fitting], lines[fitting:]
            if taken:
                card.append(replace(text, words="".join(taken).strip()))
                room -= len(taken) * _line_height(text, size) + GAP * size
            if lines:
                yield card
                card, room = [], HEIGHT
    yield card


def abridged(label: str, ems: float) -> str:
    """Cut a label to `ems` wide. Use it only for a name that is printed in full elsewhere."""
    used = 0.0
    for at, char in enumerate(label):
        used += _ems(char)
        if used > ems:
            return f"{label[:at].rstrip()}…"
    return label


def _line_height(text: Text, size: float) -> float:
    return size * _SCALES[text.style] * LEADING


def _wrap(text: Text, size: float) -> list[str]:
    room = (WIDTH / size - (_ICON_EMS if text.icon else 0)) / _SCALES[text.style]
    room *= 0.92 if text.style == "name" else 1
    lines, used = [""], 0.0
    for word in _WORD.findall(text.words):
        if used and used + sum(map(_ems, word.rstrip())) > room:
            lines.append("")
            used = 0
        for char in word:
            if char != " " and used + _ems(char) > room:
                lines.append("")
                used = 0
            lines[-1] += char
            used += _ems(char)
    return lines


def _ems(char: str) -> float:
    """Return a generous guess at a character's width."""
    if char in " ijlft.,:;!'|Ir()-":
        return 0.34
    if char in "mwMW@%":
        return 1.0
    if char.isascii():
        return 0.76 if char.isupper() or not char.isalnum() else 0.57
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    # Alphabets come first in Unicode; ideographs, symbols and emoji are wider.
    if char >= "\u0900":
        return 1.3
    return 0.95 if char.isupper() else 0.72
