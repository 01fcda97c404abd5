"""Lays out a match for virtual tabletops: two seats, each with a sheet, dice and counters."""

from collections.abc import Iterator, Mapping, Sequence

from matrixc.core.dice import Dice
from matrixc.core.rule import dice_in
from matrixc.matrix.effects import LIVES_LEFT, NEXT_ROLL, Verb, expressions_in
from matrixc.matrix.emit.lending import divided_counters
from matrixc.matrix.emit.view import Imprint
from matrixc.matrix.tables import MAX_AMOUNT, MAX_LIVES, Character, amount_of
from matrixc.output.tabletop import table as t
from matrixc.output.tabletop.images import Image, token_image
from matrixc.output.tabletop.table import Box

_SHEET = "matrix/emit/templates/sheet-image.typ"
_COLOURS = ("#0a6b47", "#8e2a5c")
_GOLD = "#8a5a00"
_HOW = (
    "Put your coin on set A, and flip for who starts. Roll the dice of your coin's set and follow"
    " that row, until one ends your turn."
)


def duel_table(
    sheets: Sequence[tuple[Character, str, Mapping[str, object]]], imprint: Imprint
) -> t.Table:
    """Return the table for these characters, each with its file stem and its sheet's data."""
    images = [Image(f"sheet-{stem}", _SHEET, data, 180, grows=True) for _, stem, data in sheets]
    characters = [character for character, _, _ in sheets]
    effects = {effect for each in characters for effect in each.effects}
    middle = Box(682, 392, 236, 204)
    areas = [t.Area(middle, _GOLD, "How to play", _HOW)]
    pieces: list[t.Piece] = [t.Coin(middle.part(14, 128, 62, 62), "Who starts")]
    pieces.append(
        t.Tokens(middle.part(88, 128, 62, 62), "Your turn", token_image("turn", _GOLD, "Turn"))
    )
    if any(each.verb is Verb.SKIP for each in effects):
        skip = token_image("skip", "#a8321f", "Skip")
        pieces.append(t.Tokens(middle.part(162, 128, 62, 62), "Loses a turn", skip, copies=2))
    has_bonus = any(each.subject == NEXT_ROLL for each in effects)
    for number, colour in enumerate(_COLOURS):
        side, tray = Box(8 + 920 * number, 8, 664, 976), Box(682, 8 + 598 * number, 236, 374)
        name = f"Player {number + 1}"
        areas += (t.Area(side, colour), t.Area(tray, colour, f"{name}: dice"))
        kits = [
            t.Kit(each.name, list(_kit(each, image, side, tray, has_bonus)))
            for each, image in zip(characters, images, strict=True)
        ]
        coin = token_image(f"coin-{number + 1}", colour, str(number + 1))
        pieces += (
            t.Seat(side.part(10, 10, 200, 40), number, name, colour),
            t.Choice(side.part(220, 10, 382, 40), "Character", kits, number),
            t.Tokens(side.part(610, 8, 44, 44), f"{name}'s coin", coin),
        )
    credit = f"{imprint.line} · {imprint.credit}"
    return t.Table("matrix", "Matrix Dice Game", "2", credit, areas, pieces)


def _kit(
    character: Character, image: Image, side: Box, tray: Box, has_bonus: bool
) -> Iterator[t.KitPiece]:
    yield t.Tile(side.part(10, 58, 644, 833), character.name, image)
    throws = _dice_of(character)
    for dice, box in zip(
        throws, tray.part(12, 34, 212, 330).grid(len(throws), 212, 94, 14), strict=True
    ):
        yield t.Throw(box, dice.label, dice.each)
    gains_lives = any(
        each.verb is Verb.GAIN and each.subject == LIVES_LEFT for each in character.effects
    )
    counters = [("Lives", character.lives, MAX_LIVES, 0)] * (character.lives > 1 or gains_lives)
    own, lent = divided_counters(character)
    counters += ((each.name, each.start, each.most, 0) for each in own)
    counters += ((f"Other's {each.name}", each.start, each.most, 0) for each in lent)
    counters += [("Next roll", 0, MAX_AMOUNT, -MAX_AMOUNT)] * has_bonus
    for counter, box in zip(
        counters, side.part(10, 898, 644, 72).grid(len(counters), 212, 34), strict=True
    ):
        yield t.Counter(box, *counter)


def _dice_of(character: Character) -> list[Dice]:
    """Return the dice of every heading, and then those that brackets throw."""
    amounts = [amount_of(each.dice) for each in character.sets]
    effects = [each.effects for each in character.outcomes] + [
        each.effects for each in character.rules
    ]
    thrown = (*amounts, *(amount for each in effects for amount in expressions_in(each)))
    return list(
        dict.fromkeys(Dice(d.count, d.sides, d.keep) for each in thrown for d in dice_in(each))
    )
