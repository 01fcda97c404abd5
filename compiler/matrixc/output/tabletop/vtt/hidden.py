"""The widgets that keep a seat's cards and dice from the other players."""

from collections.abc import Iterator

from matrixc.output.tabletop import table as t
from matrixc.output.tabletop.table import Box
from matrixc.output.tabletop.vtt import widgets as w
from matrixc.output.tabletop.vtt.routines import call
from matrixc.output.tabletop.vtt.widgets import Widget

_MOST_DICE = 80
"""In one tray. Any more run over its edge."""


def hand_widgets(hand: t.Hand) -> Iterator[Widget]:
    name, own = f"hand{hand.seat.number}", {"onlyVisibleForSeat": w.seat_id(hand.seat)}
    deck = hand.deck.box
    yield w.caption(hand.box, "Hand") | {
        "layer": -5,
        "css": f"{w.lettering(hand.box, 0.2)};color:#fff4",
    }
    yield (
        w.holder(hand.box, name)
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
    yield (
        w.button(under[0], "Draw", {"func": "MOVE", "from": w.slot_id(hand.deck), "to": name}) | own
    )
    yield w.button(under[1], "Shuffle", {"func": "SHUFFLE", "holder": w.slot_id(hand.deck)}) | own


def screen_widgets(screen: t.Screen, kit: str) -> Iterator[Widget]:
    """Yield trays whose dice and counts are hidden, and buttons that only their seat sees."""
    seat, pool = w.seat_id(screen.seat), _tray(screen.pool)
    own = {"onlyVisibleForSeat": seat}
    # A pointer would give the choice away.
    yield {**screen.box._asdict(), "movable": False, "layer": -6, "hidePlayerCursors": True}
    for tray in (screen.pool, *screen.trays):
        box, name, room = tray.box, _tray(tray), _room(tray.box)
        arrange = [call("arrange", tray=name)]
        yield w.holder(room, name) | {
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
            w.caption(corner, "0")
            | own
            | {
                "id": f"{name}-count",
                "secretOf": seat,
                "css": f"{w.lettering(corner, 0.85)};color:white",
            }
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
        yield from (each | own for each in w.buttons(row, buttons))
    first, last = screen.trays[0].box, screen.trays[-1].box
    cover = first.part(0, first.height * 0.19, last.x + last.width - first.x, first.height * 0.81)
    # The words lie under the buttons, so that only the others read them.
    words = f"{w.lettering(cover, 0.17)};line-height:1;padding-top:{0.75 * cover.height:.0f}px"
    stripes = "background:repeating-linear-gradient(135deg,#0005 0 7px,#0001 7px 14px)"
    yield w.caption(cover, "IN SECRET") | {
        "id": f"{seat}-cover",
        "layer": -5,
        "css": f"{words};color:#fff9;{stripes}",
    }
    controls = {
        "Ready": call("ready", seat=seat, pool=pool, trays=[_tray(each) for each in screen.trays]),
        "Show": call("hide", seat=seat, to=None),
    }
    yield from (each | own for each in w.buttons(screen.controls, controls))


def pool_widgets(screen: t.Screen, dice: int, kit: str) -> Iterator[Widget]:
    die, room = _die(screen, screen.pool, kit), _room(screen.pool.box)._replace(x=0, y=0)
    return (die | place._asdict() for place in _dice_in(room, dice))


def _tray(tray: t.Area) -> str:
    return f"tray{tray.box.x:.0f}-{tray.box.y:.0f}"


def _die(screen: t.Screen, tray: t.Area, kit: str) -> Widget:
    seat = w.seat_id(screen.seat)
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
