"""Decoding and scaling pictures on the page's canvas."""

import hashlib
import math
import re
from collections.abc import Callable
from typing import Any

import browser
from playground.waiting import at_hand

Size = tuple[int, int]

_TYPES = {
    rb"\x89PNG": "image/png",
    rb"\xff\xd8\xff": "image/jpeg",
    rb"(?s)RIFF....WEBP": "image/webp",
    rb"GIF8[79]a": "image/gif",
}


def count(data: bytes) -> float | None:
    return math.prod(_measure(data)) if _type(data) else None


def redraw(
    data: bytes, scaled: Callable[[Size], Size], lossless: bool
) -> tuple[bytes, str, int, int]:
    width, height = scaled(_measure(data))
    painted = paint(data, size=[width, height], lossless=lossless)
    return painted.data.to_bytes(), painted.type, width, height


def paint(data: bytes, **how: object) -> Any:
    """Return the `Painted` for a `Painting` of src/protocol.ts."""
    key = f"{hashlib.sha256(data).hexdigest()} {how}"
    job = {"key": key, "data": data, "type": _type(data) or "image/svg+xml", **how}
    painted = at_hand(key, lambda: browser.paint(browser.plain(job)))
    if not painted:
        raise ValueError("the browser cannot decode it")
    return painted


def _type(data: bytes) -> str | None:
    return next((kind for start, kind in _TYPES.items() if re.match(start, data)), None)


def _measure(data: bytes) -> Size:
    width, height = paint(data).size
    return width, height
