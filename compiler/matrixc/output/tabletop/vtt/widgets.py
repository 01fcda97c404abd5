"""The plain widgets from which pieces are made."""

from collections.abc import Iterator
from typing import Any

from matrixc.output.tabletop import table as t
from matrixc.output.tabletop.table import Box
from matrixc.output.tabletop.vtt.routines import Step

Widget = dict[str, Any]

_CHALK, _SLATE = "#f4f1e6", "#3a4a48"


def seat_id(seat: t.Seat) -> str:
    return f"seat{seat.number}"


def slot_id(slot: t.Slot) -> str:
    return f"slot{slot.box.x:.0f}-{slot.box.y:.0f}"


def placed(box: Box, kind: str, **more: object) -> Widget:
    return {"type": kind, **box._asdict(), **more}


def holder(box: Box, name: str) -> Widget:
    return placed(box, "holder", id=name, classes="transparent", dropOffsetX=0, dropOffsetY=0)


def lettering(box: Box, share: float, words: str = "") -> str:
    """Return the CSS of one centred line, whose letters are at most this share of the height."""
    size = max(
        min(share * box.height, 1.75 * box.width / max(1, len(words))), share * box.height / 2
    )
    font = f"font:bold {size:.1f}px/{box.height}px Roboto,sans-serif"
    return f"{font};text-align:center;white-space:nowrap;overflow:hidden;box-sizing:border-box"


def caption(box: Box, words: str) -> Widget:
    css = f"{lettering(box, 0.55, words)};color:{_CHALK}"
    return {**box._asdict(), "text": words, "css": css, "movable": False, "layer": -1}


def button(box: Box, words: str, step: Step) -> Widget:
    return placed(box, "button", text=words, clickRoutine=[step], borderRadius=5) | {
        "backgroundColor": _CHALK,
        "borderColor": _SLATE,
        "textColor": "#1f2b2a",
        "backgroundColorOH": t.BONUS_COLOUR,
        "css": f"{lettering(box, 0.55, words)};border-width:1px",
    }


def buttons(row: Box, steps: dict[str, Step]) -> Iterator[Widget]:
    """Yield buttons that share a row, the longer words getting more of it."""
    unit, left = row.width / sum(len(words) + 4 for words in steps), 0.0
    for words, step in steps.items():
        width = unit * (len(words) + 4)
        yield button(row.part(left, 0, width - 1, row.height), words, step)
        left += width
