"""Says what is printed on a card and on its back, for the page, the PDF and the PNG alike."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import assert_never

from matrixc.core.game import Game, Picture
from matrixc.core.prose import counted
from matrixc.fight.compile import art_key
from matrixc.fight.effects import MAX_USES, WHEN_PLAYED
from matrixc.fight.emit.emblems import Emblem, card_emblem, icon_of
from matrixc.fight.emit.fitting import (
    HEIGHT,
    SIZES,
    Text,
    abridged,
    best_size,
    height,
    spread,
    title_size,
)
from matrixc.fight.emit.looks import NO_PICTURES, Art, Pictures
from matrixc.fight.sentences import printed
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
from matrixc.fight.verbs.modifiers import COUNTER
from matrixc.fight.verbs.standing import USES
from matrixc.output.pictures import blurred, ground

Card = Warrior | Gear | DeckCard | Duelist

_CARD_WIDTH, _CARD_HEIGHT = 180, 252
_NAME_BOX = (122, 27)
_NAME_SIZES = (18, 16.5, 15, 13.5, 12.5, 11, 9.5, 8.25)
_STATS_HEIGHT = 28
_LARGEST_WINDOW = 120
_WINDOWS = ((100, 9), (76, 8.5), (56, 8), (40, 7.5))
"""Heights for the picture, each with the smallest type that it is worth."""
_MOST_CROPPED = 0.25
"""Less than any square would lose, in a window or on the back."""
_MOST_TRIMMED = 0.05
"""A back that is this near the card's shape was drawn for it, with or without a bleed."""
_LEAD = re.compile(
    r"[+−]\d+ \w+ dic?e|\d+ uses?|(If|At|When|After|For|Next|Otherwise|In the)\b[^,:]*[,:]"
)


@dataclass(frozen=True, slots=True)
class Face:
    name: str
    label: str
    ink: str
    badge: str
    """The icon beside the name."""
    number: tuple[str, str] | None = None
    """A number and its caption, which take the place of that icon."""
    name_size: float = _NAME_SIZES[0]
    corner: str = ""
    art: Art | None = None
    emblem: Emblem | None = None
    """What stands in for art, in the room that the text leaves."""
    initial: str = ""
    """A letter that takes the place of the emblem's icon."""
    window: float = 0
    """The least height of the art or the emblem."""
    stats: tuple[tuple[str, str], ...] = ()
    """A row of numbers, each with its caption."""
    texts: tuple[Text, ...] = ()
    size: float = SIZES[0]
    grid: tuple[tuple[str, ...], ...] = ()
    """A table of numbers, with its headings in the first row and column."""
    footer: str = ""


@dataclass(frozen=True, slots=True)
class Back:
    """The back of every card: the author's picture or, without one, the game's title."""

    title: str
    title_size: float
    by: str
    art: Art | None


def faces_of(card: Card, deck: str = "", pictures: Pictures = NO_PICTURES) -> list[Face]:
    """Return one face, or more if the card's text is too long for one.

    `deck` goes in the corner.
    """
    face = _with_name_fitted(_face(card))
    flavour = [Text("flavour", card.flavour)] if card.flavour else []
    face = replace(face, texts=(*face.texts, *flavour), corner=abridged(deck, 7.5))
    if icon := card.icon or (isinstance(card, Duelist) and card.warrior.icon):
        face = replace(face, emblem=replace(face.emblem or Emblem(""), icon=icon), initial="")
    picture = picture_of(card, pictures)
    room = HEIGHT - (_STATS_HEIGHT if face.stats else 0)
    # An emblem gives way to the text, but an author's picture stays.
    kept = _WINDOWS[-1][0] if picture else 0
    for window, least in (*_WINDOWS, (kept, SIZES[-1])):
        if size := best_size(face.texts, room - window, least):
            left = min(_LARGEST_WINDOW, room - height(face.texts, size) + 2 * size)
            return [replace(face, size=size, window=window, art=_art(picture, left))]
    first, *rest = map(tuple, spread(face.texts, room - kept))
    parts = [replace(face, texts=first, window=kept, art=_art(picture, kept))]
    parts += (replace(face, texts=texts, stats=(), emblem=None) for texts in rest)
    return [
        replace(part, size=SIZES[-1], footer=f"{face.footer} ({n} of {len(parts)})")
        for n, part in enumerate(parts, start=1)
    ]


def back_of(game: Game) -> Back:
    title = abridged(game.title or "Fight Dice", 60)
    size = title_size(title, 124, 70, (28, 24, 20, 17, 14, 12, 10)) or 9
    picture = None if game.theme.is_low_ink else game.back
    art = _art(picture, _CARD_HEIGHT)
    if picture and not picture.is_transparent and _loss(picture, _CARD_HEIGHT) < _MOST_TRIMMED:
        art = Art(picture, None, keeps_top=False)
    return Back(title, size, abridged(game.by, 40), art)


def picture_of(card: Card, pictures: Pictures) -> Picture | None:
    """Return a card's picture. A duelist with no look of their own has their warrior's."""
    own = pictures.get(art_key(type(card).__name__, card.name))
    if isinstance(card, Duelist) and not (own or card.icon):
        return picture_of(card.warrior, pictures)
    return own


def _art(picture: Picture | None, depth: float) -> Art | None:
    """Return a picture fitted to a place as wide as the card, and `depth` high."""
    if picture is None:
        return None
    if picture.is_transparent:
        return Art(None, picture)
    if around_an_icon := ground(picture):
        return Art(around_an_icon, picture)
    if _loss(picture, depth) <= _MOST_CROPPED:
        return Art(picture, None)
    return Art(blurred(picture), picture)


def _loss(picture: Picture, depth: float) -> float:
    """Return the share of a picture that is cut off if it fills such a place."""
    shapes = picture.width / picture.height, _CARD_WIDTH / depth
    return 1 - min(shapes) / max(shapes)


def _with_name_fitted(face: Face) -> Face:
    """Size the name. One that is too long for the heading is given whole in the text."""
    if size := title_size(face.name, *_NAME_BOX, _NAME_SIZES):
        return replace(face, name_size=size)
    texts = (Text("name", face.name), *face.texts)
    return replace(face, name=abridged(face.name, 17), name_size=11, texts=texts)


def _face(card: Card) -> Face:
    match card:
        case Warrior(name, energy):
            points = (("weapon", card.weapon_points), ("equipment", card.equipment_points))
            return Face(
                name,
                "Warrior",
                "warrior",
                "warrior",
                number=(str(energy), "energy"),
                emblem=Emblem("warrior"),
                stats=tuple((f"{n:,}", f"{kind} point{'s' * (n != 1)}") for kind, n in points),
                texts=tuple(_rules(card)),
                footer="Abilities are for the advanced game."
                if card.effects
                else f"Start each duel with {counted(energy, 'die', 'dice')}.",
            )
        case Duelist(name, warrior):
            return Face(
                name,
                "Duelist",
                "duelist",
                "warrior",
                number=(str(warrior.energy), "energy"),
                emblem=Emblem("duel"),
                initial=name[0].upper() if name[0].isalpha() else "",
                texts=tuple(_loadout(card)),
                footer="Lay it beside the arena.",
            )
        case Action():
            face = _effects_face(card)
            return replace(face, label=f"Action · {face.label}", footer=WHEN_PLAYED[card.place])
        case Companion():
            return replace(_effects_face(card), footer=WHEN_PLAYED[card.place])
        case Weapon() | Equipment():
            face = _effects_face(card)
            footer = f"Takes {counted(card.cost, f'{card.place} point')}."
            return replace(face, number=(f"{card.cost:,}", "cost"), footer=footer)
        case _:
            assert_never(card)


def _effects_face(card: Gear | DeckCard) -> Face:
    kind, texts = card.place.value, tuple(_rules(card))
    badge = {"weapon": "attack", "equipment": "save"}.get(kind, kind)
    emblem = card_emblem(card.effects, card.place) or Emblem(badge)
    return Face(card.name, kind.title(), kind, badge, emblem=emblem, texts=texts)


def _rules(card: Warrior | Gear | DeckCard) -> Iterator[Text]:
    said = printed(card.effects, card.place)
    for effect, words in sorted(said, key=lambda each: each.effect.verb in (USES, COUNTER)):
        lead = None if effect.verb.is_text else _LEAD.match(words)
        yield Text("rule", words, icon_of(effect), lead[0] if lead else "")
        if effect.verb is USES:
            # The templates draw a box for each of these, as not every font has one.
            yield Text("boxes", "☐" * effect.step.amount, icon_of(effect))
        elif effect.verb is COUNTER and 0 < effect.step.limit <= MAX_USES:
            yield Text("boxes", "☐" * effect.step.limit, icon_of(effect))


def _loadout(duelist: Duelist) -> Iterator[Text]:
    """Yield the cards to fetch for a duelist, a line for each kind."""
    for icon, kind, cards in (
        ("warrior", "Warrior", [duelist.warrior]),
        ("attack", "Weapon" if len(duelist.weapons) == 1 else "Weapons", duelist.weapons),
        ("save", "Equipment", duelist.equipment),
        ("deck", "Deck", [duelist.deck] if duelist.deck else []),
    ):
        if cards:
            names = ", ".join(card.name for card in cards)
            yield Text("rule", f"{kind}: {names}", icon, f"{kind}:")


def crib_faces(energy: int) -> list[Face]:
    """Return the cards that give the best play in contact, for pools up to `energy`."""
    # Solving needs numpy, which nothing else on a card does.
    from matrixc.fight.odds.advice import APPLIES_TO, HOW_TO_READ, OFF_THE_CARDS, card_grids

    grids = card_grids(energy)
    texts = (Text("flavour", f"{HOW_TO_READ} {APPLIES_TO}"),)
    face = Face("Best play", "In contact", "move", "energy", texts=texts, size=6)
    if len(grids) == 1:
        return [replace(face, grid=grids[0], footer="Solved exactly, then rounded to a coin.")]
    return [
        replace(
            face, label=f"{g[1][0]}–{g[-1][0]} v {g[0][1]}–{g[0][-1]}", grid=g, footer=OFF_THE_CARDS
        )
        for g in grids
    ]
