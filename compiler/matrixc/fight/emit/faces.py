"""What is printed on a card. The page and the PDF are both drawn from this."""

from dataclasses import dataclass, replace

from matrixc.core.prose import counted
from matrixc.fight import effects as fx
from matrixc.fight.effects import WHEN_PLAYED, sentence
from matrixc.fight.emit import fitting
from matrixc.fight.emit.fitting import Text
from matrixc.fight.emit.icons import emblem_of, icon_of
from matrixc.fight.tables import Action, Companion, DeckCard, Duelist, Gear, Warrior, Weapon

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
"""Colour only repeats what a card's label says."""

_EMBLEM_ROOM = 62


@dataclass(frozen=True, slots=True)
class Face:
    label: str
    ink: str
    texts: tuple[Text, ...] = ()
    size: float = fitting.SIZES[0]
    emblem: str = ""
    """The icon that fills the room which the text leaves, if it leaves enough."""
    figure: str = ""
    """The card's main number, shown beside the emblem."""
    corner: str = ""
    footer: str = ""
    grid: tuple[tuple[str, ...], ...] = ()
    """A table of numbers, with its headings in the first row and column."""


def faces_of(card: Card, deck: str = "") -> list[Face]:
    """One face, or more if the card's text is too long for one. `deck` goes in the corner."""
    face = _face(card)
    flavour = [Text("flavour", card.flavour)] if card.flavour else []
    texts = (Text("name", card.name), *face.texts, *flavour)
    face = replace(face, corner=face.corner or fitting.abridged(deck, 9))
    size = fitting.best_size(texts, fitting.HEIGHT - _EMBLEM_ROOM)
    if size and size >= 8:
        return [replace(face, texts=texts, size=size)]
    face = replace(face, emblem="", figure="")
    if size := fitting.best_size(texts, fitting.HEIGHT):
        return [replace(face, texts=texts, size=size)]
    parts = list(fitting.spread(texts))
    name = fitting.abridged(card.name, 12)
    return [
        replace(
            face, texts=tuple(part), size=fitting.SIZES[-1], footer=f"{name}: {n} of {len(parts)}"
        )
        for n, part in enumerate(parts, start=1)
    ]


def _face(card: Card) -> Face:
    if isinstance(card, Warrior):
        return Face("Warrior", "warrior", _pools(card), emblem="energy", figure=str(card.energy))
    if isinstance(card, Duelist):
        footer = "Lay it beside the arena."
        return Face("Duelist", "warrior", _loadout(card), emblem="warrior", footer=footer)
    texts = tuple(Text("rule", sentence(e, card.place), icon_of(e)) for e in card.effects)
    emblem, figure = emblem_of(card.effects)
    face = Face(card.place.title(), card.place.value, texts, emblem=emblem, figure=figure)
    if isinstance(card, Action):
        return replace(face, label=f"Action · {face.label}", footer=WHEN_PLAYED[card.place])
    if isinstance(card, Companion):
        return replace(face, emblem="companion", figure="", footer=WHEN_PLAYED[card.place])
    if isinstance(card, Weapon) and any(isinstance(e, fx.Range) for e in card.effects):
        face = replace(face, emblem="shoot")
    footer = f"Takes {counted(card.cost, f'{card.place} point')}."
    return replace(face, corner=f"Cost {card.cost:,}", footer=footer)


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
    """The best play in contact."""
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
