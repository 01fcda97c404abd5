"""Turns a table's pieces into widgets."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import assert_never

from matrixc.output.tabletop import table as t
from matrixc.output.tabletop.images import Card, Image
from matrixc.output.tabletop.table import Box, inert
from matrixc.output.tabletop.vtt import hidden
from matrixc.output.tabletop.vtt import widgets as w
from matrixc.output.tabletop.vtt.routines import AT_THE_START, BLANK, KEEPER, ROUTINES, call
from matrixc.output.tabletop.vtt.widgets import Widget

_VERSION = 16
_SHOWN_CARD = 480
_HELP = "Click a seat to sit there, and the name beside it to choose who you play."


class State:
    """One table's widgets, by their ids. `address` says where a picture will be."""

    def __init__(self, address: Callable[[Image], str]) -> None:
        self._address = address
        self._groups = count(1)
        self._types: dict[Card, str] = {}
        self._choice = ""

    def of(self, table: t.Table, title: str) -> dict[str, Widget]:
        self._types = {card: f"card{at}" for at, card in enumerate(table.cards)}
        cloth = self._picture(Box(0, 0, t.WIDTH, t.HEIGHT), table.cloth, movable=False, layer=-9)
        widgets: list[Widget] = [
            {"id": KEEPER, "display": False, **ROUTINES},
            {"id": BLANK, "x": -200, "y": -200, "width": 0, "height": 0},
            cloth | {"id": "cloth", "gameStartRoutine": AT_THE_START},
            *([self._deck()] if self._types else []),
            *(each for piece in table.pieces for each in self._widgets(piece)),
        ]
        named: list[Widget] = [{"id": f"piece{z}", "z": z, **it} for z, it in enumerate(widgets)]
        info = {
            "name": inert(title),
            "image": cloth["image"],
            "variant": table.name,
            "players": table.players,
            "mode": "vs",
            "description": _HELP,
            "attribution": inert(table.credit),
        }
        return {each["id"]: each for each in named} | {"_meta": {"version": _VERSION, "info": info}}

    def _widgets(self, piece: t.Piece) -> Iterator[Widget]:
        match piece:
            case t.Seat(box, number, name, colour):
                yield w.placed(
                    box, "seat", id=w.seat_id(piece), index=number + 1, hand=f"hand{number}"
                ) | {
                    "display": "playerName",
                    "displayEmpty": f"{name}: sit here",
                    "colorEmpty": colour,
                    "color": colour,
                    "css": f"{w.lettering(box, 0.46)};border:none;background:{colour};color:white",
                }
            case t.Choice():
                yield from self._choose(piece)
            case t.Tile(box, _, image):
                zoom = round(0.96 * t.HEIGHT / box.height, 2)
                yield self._picture(
                    box, image, movable=False, layer=-4, borderRadius=6, enlarge=zoom > 2 and zoom
                )
            case t.Tokens(box, _, image, copies):
                disc = self._picture(box, image, layer=2, borderRadius="50%")
                yield from [disc | {"css": f"{disc['css']};box-shadow:0 1px 3px #0008"}] * copies
            case t.Lots(box, name, tokens):
                step = tokens[1].box.x - tokens[0].box.x
                row = {"dropTarget": {"parent": "lots"}, "stackOffsetX": step}
                yield w.holder(box, "lots") | row
                for each in tokens:
                    inside = each.box._replace(x=each.box.x - box.x, y=0)
                    yield self._picture(
                        inside, each.image, parent="lots", movable=False, borderRadius="50%"
                    )
                left = tokens[-1].box.x + step - box.x
                button = box.part(left, box.height / 6, box.width - left, box.height * 2 / 3)
                yield w.button(button, name, {"func": "SHUFFLE", "holder": "lots"})
            case t.Coin(box, _):
                sides = [
                    {
                        "text": each,
                        "faceCSS": f"font-size:{box.width * 0.28:.0f}px;font-weight:bold",
                    }
                    for each in ("Heads", "Tails")
                ]
                yield w.placed(
                    box,
                    "dice",
                    faces=sides,
                    shape3d="d2-flip",
                    borderRadius="50%",
                    color=t.BONUS_COLOUR,
                )
            case t.Throw(box, name, sides):
                group, bar = next(self._groups), min(30, box.height / 3)
                rest = box.part(0, 0, box.width, box.height - bar - 4)
                places = rest.grid(len(sides), 60, 60, 6)
                spare = box.x + box.width - max(each.x + each.width for each in places)
                for faces, place in zip(sides, places, strict=True):
                    centred = place._replace(x=place.x + spare / 2)
                    yield w.placed(centred, "dice", group=group, **_faces(faces))
                button = box.part(0, box.height - bar, box.width, bar)
                yield w.button(button, f"Roll {inert(name)}", call("throw", group=group))
            case t.Counter():
                yield from self._counter(piece)
            case t.Slot(box):
                yield w.holder(box, w.slot_id(piece)) | {
                    "preventPiles": True,
                    "onEnter": {"activeFace": 0},
                }
            case t.Hand():
                yield from hidden.hand_widgets(piece)
            case t.Pile(box, _, cards, slot):
                place = box._replace(x=0, y=0) if slot else box
                lying = (
                    {"parent": w.slot_id(slot), "startsShuffled": True}
                    if slot
                    else {"activeFace": 1}
                )
                zoom = round(_SHOWN_CARD / box.height, 1)
                for card in reversed(cards):
                    yield w.placed(
                        place,
                        "card",
                        deck="cards",
                        cardType=self._types[card],
                        enlarge=zoom,
                        **lying,
                    )
            case t.Screen():
                yield from hidden.screen_widgets(piece, self._choice)
            case t.Pool(screen, dice):
                yield from hidden.pool_widgets(screen, dice, self._choice)
            case _:
                assert_never(piece)

    def _choose(self, choice: t.Choice) -> Iterator[Widget]:
        self._choice = name = f"choice{next(self._groups)}"
        laid = [
            [each | {"kit": name} for piece in kit.pieces for each in self._widgets(piece)]
            for kit in choice.kits
        ]
        kits = {
            f"kit{at}": {
                "text": f"{inert(kit.name)} ▾",
                "pieces": [{"z": z} | each for z, each in enumerate(pieces)],
            }
            for at, (kit, pieces) in enumerate(zip(choice.kits, laid, strict=True))
        }
        at = choice.first % len(laid)
        yield w.button(
            choice.box, f"{inert(choice.chosen.name)} ▾", call("choose", choice=name)
        ) | {
            "id": name,
            "title": choice.name,
            "at": f"kit{at}",
            "options": [
                {"value": key, "text": inert(kit.name)}
                for key, kit in zip(kits, choice.kits, strict=True)
            ],
            "kits": kits,
        }
        yield from laid[at]

    def _counter(self, counter: t.Counter) -> Iterator[Widget]:
        box, group = counter.box, next(self._groups)
        steps = (-10, -1, 0, 1, 10) if counter.most > 30 else (-1, 0, 1)
        width = min(box.height * 1.15, box.width * 0.66 / len(steps))
        left = box.width - width * len(steps)
        name = box.part(0, 0, left, box.height)
        yield w.caption(box, "") | {"css": "background:#0006", "borderRadius": 5, "layer": -2}
        yield w.caption(name, inert(counter.name))
        limits = {"group": group, "least": counter.least, "most": counter.most}
        for at, step in enumerate(steps):
            place = box.part(left + at * width, 0, width, box.height)
            if step:
                sign = {-1: "−", 1: "+"}.get(step, f"{step:+}".replace("-", "−"))
                yield w.button(place, sign, call("count", by=step, **limits))
            else:
                yield w.caption(place, f"{counter.most}") | {"text": counter.start, "group": group}

    def _deck(self) -> Widget:
        """Return the deck that draws every card, whatever its size, from its place in a grid."""
        types = {}
        for card, name in self._types.items():
            grid = card.grid
            row, column = divmod(card.place, grid.columns)
            across, down = 100 * column / (grid.columns - 1), 100 * row / (grid.rows - 1)
            size = f"{100 * grid.columns}% {100 * grid.rows}%"
            types[name] = {
                "face": self._address(grid.faces),
                "back": self._address(grid.back),
                "crop": f"background-size:{size};background-position:{across:g}% {down:g}%",
            }
        sized = {"width": "width", "height": "height"}
        sides = [{"value": "back"}, {"value": "face", "css": "crop"}]
        whole = {"type": "image", "x": 0, "y": 0}
        faces = [
            {"radius": 4, "objects": [whole | {"dynamicProperties": sized | each}]}
            for each in sides
        ]
        return {
            "id": "cards",
            "type": "deck",
            "display": False,
            "cardTypes": types,
            "faceTemplates": faces,
        }

    def _picture(self, box: Box, image: Image, **more: object) -> Widget:
        return {
            **box._asdict(),
            "image": self._address(image),
            "css": "background-size:100% 100%",
            **more,
        }


def _faces(sides: int) -> Widget:
    if sides == 6:
        return {}
    return {
        "faces": list(range(1, sides + 1)),
        "pipSymbols": False,
        "faceCSS": "font-size:calc(var(--size) * .55);font-weight:bold",
    }
