"""Decoding and scaling PNG and JPEG on the page's canvas."""

import hashlib
import math
from collections.abc import Callable
from typing import Any

import browser
from playground.waiting import at_hand

Size = tuple[int, int]

_TYPES = {b"\x89PN": "image/png", b"\xff\xd8\xff": "image/jpeg"}


def count(data: bytes) -> float | None:
    return math.prod(_measure(data)) if data[:3] in _TYPES else None


def redraw(data: bytes, size: Size, scaled: Callable[[Size], Size]) -> tuple[bytes, str, int, int]:
    width, height = scaled(_measure(data))
    painted = paint(data, size=[width, height])
    return painted.data.to_bytes(), painted.type, width, height


def paint(data: bytes, **how: object) -> Any:
    """Return the `Painted` for a `Painting` of src/protocol.ts."""
    key = f"{hashlib.sha256(data).hexdigest()} {how}"
    job = {"key": key, "data": data, "type": _TYPES.get(data[:3], "image/svg+xml"), **how}
    painted = at_hand(key, lambda: browser.paint(browser.plain(job)))
    if not painted:
        raise ValueError("the browser cannot decode it")
    return painted


def _measure(data: bytes) -> Size:
    width, height = paint(data).size
    return width, height
