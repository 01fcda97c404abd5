"""Writes tables as one file for VirtualTabletop.io: a zip of their widgets and their pictures."""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from itertools import count
from typing import Any, assert_never
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from matrixc.core.errors import UsageError
from matrixc.core.files import file_stem
from matrixc.output.product import Product
from matrixc.output.tabletop import table as t
from matrixc.output.tabletop.images import Card, Image
from matrixc.output.tabletop.routines import AT_THE_START, BLANK, KEEPER, ROUTINES, Step, call
from matrixc.output.tabletop.table import Box, inert

_Widget = dict[str, Any]

_VERSION = 16
_MOST_JSON = 20 * 2**20
_MOST_DICE = 80
"""In one tray. Any more run over its edge."""
_SHOWN_CARD = 480
_CHALK, _SLATE = "#f4f1e6", "#3a4a48"
_HELP = "Click a seat to sit there, and the name beside it to choose who you play."


def product(tables: Sequence[t.Table], title: str) -> Product:
    """Return the file, in which each table is a variant of the game."""

    def variants(address: Callable[[Image], str]) -> list[str]:
        states = (_State(address).of(table, title or tables[0].name) for table in tables)
        return [json.dumps(state, ensure_ascii=False, separators=(",", ":")) for state in states]

    def recipe() -> str:
        images: dict[Image, str] = {}
        written = variants(lambda image: images.setdefault(image, image.stem))
        if max(len(each.encode()) for each in written) > 0.9 * _MOST_JSON:
            raise UsageError(
                "this game has too many pieces for VirtualTabletop",
                "build some of its files by themselves, into another folder with -o",
            )
        return "".join([*written, *(image.recipe for image in images)])

    def make() -> bytes:
        files: dict[str, bytes] = {}
        addresses: dict[Image, str] = {}

        def address(image: Image) -> str:
            if image not in addresses:
                png = image.content()
                crc = int.from_bytes(zlib.crc32(png).to_bytes(4), signed=True)
                addresses[image] = f"/assets/{crc}_{len(png)}"
                files[addresses[image][1:]] = png
            return addresses[image]

        states = {f"{at}.json": each.encode() for at, each in enumerate(variants(address))}
        return zipped(states | files)

    return Product(f"{file_stem(title or 'game')}.vtt", recipe, make)


def zipped(files: dict[str, bytes]) -> bytes:
    """Return a zip that holds no date."""
    saved = BytesIO()
    with ZipFile(saved, "w") as archive:
        for name, content in files.items():
            method = ZIP_DEFLATED if name.endswith(".json") else ZIP_STORED
            archive.writestr(ZipInfo(name), content, method)
    return saved.getvalue()


class _State:
    def __init__(self, address: Callable[[Image], str]) -> None:
        self._address = address
        self._groups = count(1)
        self._types: dict[Card, str] = {}
        self._choice = ""

    def of(self, table: t.Table, title: str) -> dict[str, _Widget]:
        self._types = {card: f"card{at}" for at, card in enumerate(table.cards)}
        cloth = self._picture(Box(0, 0, t.WIDTH, t.HEIGHT), table.cloth, movable=False, layer=-9)
        widgets: list[_Widget] = [
            {"id": KEEPER, "display": False, **ROUTINES},
            {"id": BLANK, "x": -200, "y": -200, "width": 0, "height": 0},
            cloth | {"id": "cloth", "gameStartRoutine": AT_THE_START},
            *([self._deck()] if self._types else []),
            *(each for piece in table.pieces for each in self._widgets(piece)),
        ]
        named = [{"id": f"piece{at}", "z": at} | each for at, each in enumerate(widgets)]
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

    def _widgets(self, piece: t.Piece) -> Iterator[_Widget]:
        match piece:
            case t.Seat(box, number, name, colour):
                yield _at(box, "seat", id=_seat(piece), index=number + 1, hand=f"hand{number}") | {
                    "display": "playerName",
                    "displayEmpty": f"{name}: sit here",
                    "colorEmpty": colour,
                    "color": colour,
                    "css": f"{_type(box, 0.46)};border:none;background:{colour};color:white",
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
                yield _holder(box, "lots") | row
                for each in tokens:
                    inside = each.box._replace(x=each.box.x - box.x, y=0)
                    yield self._picture(
                        inside, each.image, parent="lots", movable=False, borderRadius="50%"
                    )
                left = tokens[-1].box.x + step - box.x
                button = box.part(left, box.height / 6, box.width - left, box.height * 2 / 3)
                yield _button(button, name, {"func": "SHUFFLE", "holder": "lots"})
            case t.Coin(box, _):
                sides = [
                    {
                        "text": each,
                        "faceCSS": f"font-size:{box.width * 0.28:.0f}px;font-weight:bold",
                    }
                    for each in ("Heads", "Tails")
                ]
                yield _at(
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
                    yield _at(centred, "dice", group=group, **_faces(faces))
                button = box.part(0, box.height - bar, box.width, bar)
                yield _button(button, f"Roll {inert(name)}", call("throw", group=group))
            case t.Counter():
                yield from self._counter(piece)
            case t.Slot(box):
                yield _holder(box, _slot(piece)) | {
                    "preventPiles": True,
                    "onEnter": {"activeFace": 0},
                }
            case t.Hand():
                yield from _hand(piece)
            case t.Pile(box, _, cards, slot):
                place = box._replace(x=0, y=0) if slot else box
                lying = (
                    {"parent": _slot(slot), "startsShuffled": True} if slot else {"activeFace": 1}
                )
                zoom = round(_SHOWN_CARD / box.height, 1)
                for card in reversed(cards):
                    yield _at(
                        place,
                        "card",
                        deck="cards",
                        cardType=self._types[card],
                        enlarge=zoom,
                        **lying,
                    )
            case t.Screen():
                yield from _screen(piece, self._choice)
            case t.Pool(screen, dice):
                die = _die(screen, screen.pool, self._choice)
                room = _room(screen.pool.box)._replace(x=0, y=0)
                yield from (die | place._asdict() for place in _dice_in(room, dice))
            case _:
                assert_never(piece)

    def _choose(self, choice: t.Choice) -> Iterator[_Widget]:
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
        yield _button(choice.box, f"{inert(choice.chosen.name)} ▾", call("choose", choice=name)) | {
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

    def _counter(self, counter: t.Counter) -> Iterator[_Widget]:
        box, group = counter.box, next(self._groups)
        steps = (-10, -1, 0, 1, 10) if counter.most > 30 else (-1, 0, 1)
        width = min(box.height * 1.15, box.width * 0.66 / len(steps))
        left = box.width - width * len(steps)
        name = box.part(0, 0, left, box.height)
        yield _caption(box, "") | {"css": "background:#0006", "borderRadius": 5, "layer": -2}
        yield _caption(name, inert(counter.name))
        limits = {"group": group, "least": counter.least, "most": counter.most}
        for at, step in enumerate(steps):
            place = box.part(left + at * width, 0, width, box.height)
            if step:
                sign = {-1: "−", 1: "+"}.get(step, f"{step:+}".replace("-", "−"))
                yield _button(place, sign, call("count", by=step, **limits))
            else:
                yield _caption(place, f"{counter.most}") | {"text": counter.start, "group": group}

    def _deck(self) -> _Widget:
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

    def _picture(self, box: Box, image: Image, **more: object) -> _Widget:
        return {
            **box._asdict(),
            "image": self._address(image),
            "css": "background-size:100% 100%",
            **more,
        }


def _hand(hand: t.Hand) -> Iterator[_Widget]:
    name, own = f"hand{hand.seat.number}", {"onlyVisibleForSeat": _seat(hand.seat)}
    deck = hand.deck.box
    yield _caption(hand.box, "Hand") | {"layer": -5, "css": f"{_type(hand.box, 0.2)};color:#fff4"}
    yield (
        _holder(hand.box, name)
        | own
        | {
            "childrenPerOwner": True,
            "hidePlayerCursors": True,
            "stackOffsetX": round((hand.box.width - deck.width) / 8),
            "onEnter": {"activeFace": 1},
            "onLeave": {"activeFace": 0},
        }
    )
    under = [deck.part(at * 1.07, 1.44, 1, 0.33, deck.width) for at in range(2)]
    yield _button(under[0], "Draw", {"func": "MOVE", "from": _slot(hand.deck), "to": name}) | own
    yield _button(under[1], "Shuffle", {"func": "SHUFFLE", "holder": _slot(hand.deck)}) | own


def _screen(screen: t.Screen, kit: str) -> Iterator[_Widget]:
    """Yield trays whose dice and counts are hidden, and buttons that only their seat sees."""
    seat, pool = _seat(screen.seat), _tray(screen.pool)
    own = {"onlyVisibleForSeat": seat}
    # A pointer would give the choice away.
    yield {**screen.box._asdict(), "movable": False, "layer": -6, "hidePlayerCursors": True}
    for tray in (screen.pool, *screen.trays):
        box, name, room = tray.box, _tray(tray), _room(tray.box)
        arrange = [call("arrange", tray=name)]
        yield _holder(room, name) | {
            "dropTarget": {"secretOf": seat, "type": "dice"},
            "alignChildren": False,
            "shapes": [_shape(room, dice) for dice in range(_MOST_DICE + 1)],
            "enterRoutine": arrange,
            "leaveRoutine": arrange,
            "gameStartRoutine": arrange,
        }
        bar = min(21, box.height * 0.19)
        corner = box.part(box.width - 2 * bar, 0, 2 * bar, bar)
        yield (
            _caption(corner, "0")
            | own
            | {"id": f"{name}-count", "secretOf": seat, "css": f"{_type(corner, 0.85)};color:white"}
        )
        die = _die(screen, tray, kit)
        if tray is screen.pool:
            buttons = {"Lose 1": call("drop", tray=name), "Heal 1": call("add", tray=name, die=die)}
        else:
            bonus = die | {"color": t.BONUS_COLOUR, "isBonus": True}
            buttons = {
                "−": call("return", tray=name, pool=pool),
                "+": call("take", tray=name, pool=pool),
                "Bonus": call("add", tray=name, die=bonus),
                "Roll": call("roll", tray=name),
            }
        row = box.part(3, box.height * 0.78 - 3, box.width - 6, box.height * 0.22)
        yield from (each | own for each in _buttons(row, buttons))
    first, last = screen.trays[0].box, screen.trays[-1].box
    cover = first.part(0, first.height * 0.19, last.x + last.width - first.x, first.height * 0.81)
    # The words lie under the buttons, so that only the others read them.
    words = f"{_type(cover, 0.17)};line-height:1;padding-top:{0.75 * cover.height:.0f}px"
    stripes = "background:repeating-linear-gradient(135deg,#0005 0 7px,#0001 7px 14px)"
    yield _caption(cover, "IN SECRET") | {
        "id": f"{seat}-cover",
        "layer": -5,
        "css": f"{words};color:#fff9;{stripes}",
    }
    controls = {
        "Ready": call("ready", seat=seat, pool=pool, trays=[_tray(each) for each in screen.trays]),
        "Show": call("hide", seat=seat, to=None),
    }
    yield from (each | own for each in _buttons(screen.controls, controls))


def _die(screen: t.Screen, tray: t.Area, kit: str) -> _Widget:
    seat = _seat(screen.seat)
    hidden = {"secretOf": seat, "onlyVisibleForSeat": seat}
    return {"type": "dice", "parent": _tray(tray), "movable": True, "kit": kit, **hidden}


def _room(tray: Box) -> Box:
    """Return the part of a tray between its title and its buttons."""
    return tray.part(4, tray.height * 0.22, tray.width - 8, tray.height * 0.51)


def _dice_in(room: Box, dice: int) -> list[Box]:
    return room.grid(dice, room.height * 0.47, room.height * 0.47, room.height * 0.05)


def _shape(room: Box, dice: int) -> tuple[int, float, float]:
    """Return how many of these dice lie in a row, how far apart they are, and their size."""
    places = _dice_in(room, max(2, dice))
    columns = sum(each.y == room.y for each in places)
    return columns, round(places[1].x - places[0].x, 1), places[0].width


def _faces(sides: int) -> _Widget:
    if sides == 6:
        return {}
    return {
        "faces": list(range(1, sides + 1)),
        "pipSymbols": False,
        "faceCSS": "font-size:calc(var(--size) * .55);font-weight:bold",
    }


def _seat(seat: t.Seat) -> str:
    return f"seat{seat.number}"


def _slot(slot: t.Slot) -> str:
    return f"slot{slot.box.x:.0f}-{slot.box.y:.0f}"


def _tray(tray: t.Area) -> str:
    return f"tray{tray.box.x:.0f}-{tray.box.y:.0f}"


def _at(box: Box, kind: str, **more: object) -> _Widget:
    return {"type": kind, **box._asdict(), **more}


def _holder(box: Box, name: str) -> _Widget:
    return _at(box, "holder", id=name, classes="transparent", dropOffsetX=0, dropOffsetY=0)


def _type(box: Box, share: float, words: str = "") -> str:
    """Return the CSS of one centred line, whose letters are at most this share of the height."""
    size = max(
        min(share * box.height, 1.75 * box.width / max(1, len(words))), share * box.height / 2
    )
    font = f"font:bold {size:.1f}px/{box.height}px Roboto,sans-serif"
    return f"{font};text-align:center;white-space:nowrap;overflow:hidden;box-sizing:border-box"


def _caption(box: Box, words: str) -> _Widget:
    css = f"{_type(box, 0.55, words)};color:{_CHALK}"
    return {**box._asdict(), "text": words, "css": css, "movable": False, "layer": -1}


def _button(box: Box, words: str, step: Step) -> _Widget:
    return _at(box, "button", text=words, clickRoutine=[step], borderRadius=5) | {
        "backgroundColor": _CHALK,
        "borderColor": _SLATE,
        "textColor": "#1f2b2a",
        "backgroundColorOH": t.BONUS_COLOUR,
        "css": f"{_type(box, 0.55, words)};border-width:1px",
    }


def _buttons(row: Box, steps: dict[str, Step]) -> Iterator[_Widget]:
    """Yield buttons that share a row, the longer words getting more of it."""
    unit, left = row.width / sum(len(words) + 4 for words in steps), 0.0
    for words, step in steps.items():
        width = unit * (len(words) + 4)
        yield _button(row.part(left, 0, width - 1, row.height), words, step)
        left += width
