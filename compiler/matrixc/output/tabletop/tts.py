"""Writes tables as saved games for Tabletop Simulator. They hold no scripts."""

import json
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import PurePath
from typing import Any, assert_never
from urllib.parse import quote, urlsplit

from matrixc.core.errors import UsageError
from matrixc.output.formats import TTS_FOLDER
from matrixc.output.product import Product, text_product
from matrixc.output.tabletop import table as t
from matrixc.output.tabletop.images import Card, Grid, Image
from matrixc.output.tabletop.table import Box, inert

LOCAL_ONLY = (
    "Tabletop Simulator will read the pictures from this computer, so friends will not see them"
)

_Object = dict[str, Any]

_UNIT = 20
"""The table's units in one of the simulator's, which is about a die's width."""
_SURFACE = 1
_CARD = (2.2, 3.1)
_COUNTER = (2.6, 2.6)
_BAGS_IN_A_ROW = 16
_PLAYERS = ("Green", "Pink", "Blue", "Red", "Purple", "White")
_DICE = (4, 6, 8, 10, 12, 20)
_NOTE = "To change sides or arenas, unpack a bag from the far edge."
_HIDDEN_NOTE = (
    " Shuffle your deck first. Only you can see your dice boxes: to show your dice, drag each"
    " heap to the card slot of its name. Take bonus dice from the gold bag."
)


def web_address(url: str) -> str:
    """Return a folder's address ready for a file's name, or raise `UsageError`."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        parts = urlsplit("")
    is_plain = not (parts.query or parts.fragment or parts.username)
    if parts.scheme not in ("http", "https") or not parts.hostname or not is_plain:
        raise UsageError(
            f"`{url}` is not the web address of a folder",
            f"give one such as https://example.com/{TTS_FOLDER}, with no `?`, `#` or password",
        )
    return quote(parts.geturl(), safe="/:%@+,=~").rstrip("/") + "/"


def local_address(folder: PurePath) -> str:
    # The simulator writes its own paths without a URL's escapes.
    return f"file:///{folder.as_posix().strip('/')}/"


def products(tables: Sequence[t.Table], title: str, address: str) -> list[Product]:
    """Return a saved game for each table, and the pictures that they look for at `address`."""
    images: dict[str, Image] = {}
    found = []
    for table in tables:
        save = _Save(address, images).of(table, title)
        text = json.dumps(save, ensure_ascii=False, indent=1) + "\n"
        found.append(text_product(f"{TTS_FOLDER}/{table.stem}.json", text.__str__))
    return found + [
        Product(f"{TTS_FOLDER}/{name}", image.recipe.__str__, image.content)
        for name, image in images.items()
    ]


class _Save:
    def __init__(self, address: str, images: dict[str, Image]) -> None:
        self._address, self._images = address, images
        self._ids = count(0x100000)
        self._grids: dict[Grid, int] = {}

    def of(self, table: t.Table, title: str) -> _Object:
        choices = [each for each in table.pieces if isinstance(each, t.Choice)]
        kits = {(each.name, kit.name): kit for each in reversed(choices) for kit in each.kits}
        shelf = 100 * (1 + (len(kits) - 1) // _BAGS_IN_A_ROW)
        # A slab of our own, since the layout must not depend on the size of a built-in table.
        whole = Box(-20, -shelf - 20, t.WIDTH + 40, t.HEIGHT + shelf + 240)
        slab = self._object("BlockSquare", whole, "", _SURFACE - 0.6, colour="#4a3423", Locked=True)
        objects = [slab, self._tile(Box(0, 0, t.WIDTH, t.HEIGHT), "", table.cloth, _SURFACE - 0.1)]
        objects += (each for piece in table.pieces for each in self._objects(piece))
        seats = [each for each in table.pieces if isinstance(each, t.Seat)]
        objects += (self._hand(seat, len(seats)) for seat in seats)
        places = Box(0, -shelf, t.WIDTH, shelf).grid(len(kits), 60, 60, gap=40)
        objects += map(self._bag, kits.values(), places)
        is_hidden = any(isinstance(each, t.Screen) for each in table.pieces)
        colours = ", ".join(f"{seat.name} is {_PLAYERS[seat.number]}" for seat in seats)
        return {
            "SaveName": inert(f"{title}: {table.name}" if title else table.name),
            "GameMode": inert(title or table.name),
            "Table": "Table_None",
            "Sky": "Sky_Museum",
            "Note": f"{colours}. {_NOTE}{_HIDDEN_NOTE * is_hidden}",
            "Hands": {"Enable": True, "DisableUnused": False, "Hiding": 0},
            "LuaScript": "",
            "XmlUI": "",
            "ObjectStates": objects,
        }

    def _objects(self, piece: t.Piece) -> Iterator[_Object]:
        match piece:
            case t.Seat() | t.Slot() | t.Hand():
                pass  # They are on the cloth, or at the table's edge.
            case t.Choice():
                yield from (each for part in piece.chosen.pieces for each in self._objects(part))
            case t.Tile(box, name, image):
                yield self._tile(box, name, image, _SURFACE)
            case t.Tokens(box, name, image, copies):
                for at in range(copies):
                    yield self._tile(box, name, image, _SURFACE + 0.3 + at / 4, is_token=True)
            case t.Lots(box, name, tokens):
                held = [each for token in tokens for each in self._objects(token)]
                yield self._solid("Bag", box, name, 3, Bag={"Order": 2}, ContainedObjects=held)
            case t.Coin(box, name):
                yield self._solid("Quarter", box, name, 1.5)
            case t.Counter(box, name, start, most, least):
                about = f"From {least} to {most}"
                size = max(_COUNTER)
                yield self._solid(
                    "Counter",
                    box,
                    name,
                    size,
                    Counter={"value": start},
                    Description=about,
                    Locked=True,
                )
            case t.Throw(box, name, sides):
                dice = [die for each in sides for die in _standard_dice(each)]
                for (faces, about), place in zip(
                    dice, box.grid(len(dice), 36, 36, 12), strict=True
                ):
                    yield self._solid(f"Die_{faces}", place, name, 1.2, Description=about)
            case t.Pool(screen, dice_count):
                box = screen.pool.box
                inside = box.part(6, box.height / 4, box.width - 12, box.height * 3 / 4 - 6)
                for place in inside.grid(dice_count, 24, 24, 6):
                    yield self._solid("Die_6", place, "", 1, colour="#ffffff")
            case t.Screen(box, seat, _, _, controls):
                zone = self._object("FogOfWarTrigger", box, "", _SURFACE + 3, tall=8, Locked=True)
                tint = _colour(seat.colour) | {"a": 0.25}
                yield zone | {
                    "FogColor": _PLAYERS[seat.number],
                    "FogHidePointers": True,
                    "ColorDiffuse": tint,
                }
                gold = {"colour": t.BONUS_COLOUR}
                die = self._solid(
                    "Die_6", controls._replace(width=24, height=24), "Bonus die", 1, **gold
                )
                yield self._solid(
                    "Infinite_Bag", controls, "Bonus dice", 2, ContainedObjects=[die], **gold
                )
            case t.Pile():
                yield self._pile(piece)
            case _:
                assert_never(piece)

    def _pile(self, pile: t.Pile) -> _Object:
        def placed(kind: str, name: str, cards: Sequence[Card]) -> _Object:
            grids = {str(self._number(each.grid)): self._grid(each.grid) for each in cards}
            # Cards further right lie higher, so that a fan settles in order.
            height = _SURFACE + 0.5 + pile.box.x / t.WIDTH
            found = self._object(kind, pile.box, name, height, _CARD, CustomDeck=grids)
            found["Transform"]["rotZ"] = 180 if pile.slot else 0
            return found

        cards = [
            placed("CardCustom" if len(pile.cards) == 1 else "Card", each.name, [each])
            | {
                "CardID": 100 * self._number(each.grid) + each.place,
                "Hands": True,
                "HideWhenFaceDown": True,
            }
            for each in pile.cards
        ]
        if len(cards) == 1:
            return cards[0]
        held = {"DeckIDs": [each["CardID"] for each in cards], "ContainedObjects": cards}
        return placed("DeckCustom", pile.name, pile.cards) | held

    def _number(self, grid: Grid) -> int:
        return self._grids.setdefault(grid, len(self._grids) + 1)

    def _grid(self, grid: Grid) -> _Object:
        return {
            "FaceURL": self._url(grid.faces),
            "BackURL": self._url(grid.back),
            "NumWidth": grid.columns,
            "NumHeight": grid.rows,
            "BackIsHidden": True,
            "UniqueBack": False,
            "Type": 0,
        }

    def _tile(
        self, box: Box, name: str, image: Image, height: float, is_token: bool = False
    ) -> _Object:
        # Unstretched, a tile is two units square whatever its picture, so scales give its shape.
        shape = {
            "Type": 2 if is_token else 0,
            "Thickness": 0.2 if is_token else 0.1,
            "Stretch": False,
        }
        custom = {
            "ImageURL": self._url(image),
            "ImageSecondaryURL": self._url(image),
            "CustomTile": shape,
        }
        return self._object(
            "Custom_Tile", box, name, height, (2, 2), CustomImage=custom, Locked=not is_token
        )

    def _bag(self, kit: t.Kit, box: Box) -> _Object:
        held = [each | {"Locked": False} for piece in kit.pieces for each in self._objects(piece)]
        return self._solid("Bag", box, kit.name, 3, colour="#c9b48a", ContainedObjects=held[::-1])

    def _hand(self, seat: t.Seat, seats: int) -> _Object:
        """Return a hand at the near edge, from which everyone sees the table the right way up."""
        room = t.WIDTH / seats
        box = Box(seat.number * room + 15, t.HEIGHT + 100, room - 30, 100)
        player = _PLAYERS[seat.number]
        hand = self._object(
            "HandTrigger", box, "", _SURFACE + 4, tall=8, FogColor=player, Locked=True
        )
        hand["Transform"]["rotY"] = 0
        return hand

    def _solid(self, kind: str, box: Box, name: str, size: float, **more: Any) -> _Object:
        """Return an object that keeps its shape, and is `size` across at its usual scale."""
        side = min(box.width, box.height)
        square = box.part((box.width - side) / 2, (box.height - side) / 2, side, side)
        lift = 0.1 if more.get("Locked") else side / _UNIT
        return self._object(
            kind, square, name, _SURFACE + lift, (size, size), side / _UNIT / size, **more
        )

    def _object(
        self,
        kind: str,
        box: Box,
        name: str,
        height: float,
        size: tuple[float, float] = (1, 1),
        tall: float = 1,
        colour: str = "#ffffff",
        **more: Any,
    ) -> _Object:
        transform = {
            "posX": (box.x + (box.width - t.WIDTH) / 2) / _UNIT,
            "posY": height,
            "posZ": ((t.HEIGHT - box.height) / 2 - box.y) / _UNIT,
            "rotX": 0,
            "rotY": 180,
            "rotZ": 0,
            "scaleX": box.width / _UNIT / size[0],
            "scaleY": tall,
            "scaleZ": box.height / _UNIT / size[1],
        }
        return {
            "GUID": f"{next(self._ids):x}",
            "Name": kind,
            "Transform": {key: round(value, 3) for key, value in transform.items()},
            "Nickname": inert(name),
            "ColorDiffuse": _colour(colour),
            **more,
        }

    def _url(self, image: Image) -> str:
        self._images[image.name] = image
        is_local = self._address.startswith("file:")
        return self._address + (image.name if is_local else quote(image.name))


def _standard_dice(sides: int) -> list[tuple[int, str]]:
    """Return the simulator's dice that stand for one die, each with how to read it."""
    again = f"Roll again on more than {sides}."
    if sides <= _DICE[-1]:
        faces = next(each for each in _DICE if each >= sides)
        return [(faces, "" if faces == sides else again)]
    both = f"10 counts as 0, and 00 is 100. {again * (sides < 100)}".strip()
    return [(10, f"The tens. {both}"), (10, f"The units. {both}")]


def _colour(code: str) -> dict[str, float]:
    return {
        key: round(value / 255, 3)
        for key, value in zip("rgb", bytes.fromhex(code[1:]), strict=True)
    }
