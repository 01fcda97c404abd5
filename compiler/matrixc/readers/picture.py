"""Pictures: a PNG, JPEG or SVG file as upright, plain pixels of the size that print needs.

An SVG is drawn once, here, so nothing of it but its look ever reaches a page or a PDF.
"""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Callable
from functools import cache, partial
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from matrixc.core.game import Picture
from matrixc.readers import limits, pixels
from matrixc.readers.errors import TooLargeError, UnreadableError

Size = tuple[int, int]
DrawSvg = Callable[[str, Size], bytes]

_XML = re.compile(rb"[\xef\xbb\xbf\xfe\xff\s\0]*+<")
_SVG = "http://www.w3.org/2000/svg"
_TEXT_BOXES = ("foreignObject", "flowRoot")
_SAVE_AGAIN = "open it in a picture editor, and save it again as PNG or JPEG"


def read_picture(data: bytes, size: Size, draw_svg: DrawSvg) -> Picture:
    """Return a picture with enough pixels to fill `size`, or raise `UnreadableError`."""
    digest = hashlib.sha256(data + repr(size).encode()).hexdigest()[:20]
    if _XML.match(data):
        try:
            data = draw_svg(_checked_svg(data), size)
        except (OSError, ValueError) as error:
            raise UnreadableError(f"cannot be drawn ({error})", _SAVE_AGAIN) from error
    try:
        _check_pixels(data)
        return Picture(*pixels.redraw(data, size, partial(_scaled, needed=size)), digest)
    except (OSError, SyntaxError, ValueError) as error:
        raise UnreadableError("is damaged, or only partly copied", _SAVE_AGAIN) from error


def _check_pixels(data: bytes) -> None:
    """Refuse a picture by its header, before it is decoded."""
    count = pixels.count(data)
    if count is None:
        message = "is not a PNG, JPEG or SVG inside, or is damaged" if data else "is empty"
        raise UnreadableError(message, _SAVE_AGAIN)
    if count > limits.PICTURE_PIXELS:
        raise TooLargeError(
            f"has more than the limit of {limits.PICTURE_PIXELS // 10**6} million pixels",
            "scale it down; 2,550 by 3,300 pixels fill a page",
        )


def _scaled(actual: Size, needed: Size) -> Size:
    """Return the size that just covers `needed`. A long strip is not kept at any cost."""
    across, down = needed[0] / actual[0], needed[1] / actual[1]
    scale = min(1, max(across, down), 2 * min(across, down))
    return max(1, round(actual[0] * scale)), max(1, round(actual[1] * scale))


def _checked_svg(data: bytes) -> str:
    """Return an SVG with its entities spelled out, if it is whole in itself and not too large."""
    try:
        root = ElementTree.fromstring(data)
        shapes = _count_shapes(root)
        if root.tag == "svg":  # One that was copied from a web page has no namespace.
            root.set("xmlns", _SVG)
        text = ElementTree.tostring(root, encoding="unicode")
    except (ElementTree.ParseError, RecursionError, LookupError, ValueError) as error:
        reason = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise UnreadableError(f"is not a sound SVG ({reason})", _SAVE_AGAIN) from error
    if shapes > limits.SVG_SHAPES:
        raise TooLargeError(f"has more than the limit of {limits.SVG_SHAPES:,} shapes", _SAVE_AGAIN)
    for element in root.iter():
        if _local(element.tag) in ("image", "feImage", "use") and not _link(element).startswith(
            "#"
        ):
            _check_embedded(_link(element))
        # A `switch` goes on to its next choice, which is how some editors offer plain text too.
        for part in element[-1:] if _local(element.tag) == "switch" else element:
            if _local(part.tag) in _TEXT_BOXES and "".join(part.itertext()).strip():
                raise UnreadableError(
                    f"has text in a `{_local(part.tag)}`, which matrixc cannot draw",
                    "convert that text to paths, or save the whole as PNG",
                )
    return text


def _count_shapes(root: ElementTree.Element) -> int:
    """Count an SVG's elements, and again for each copy that a `use` makes."""
    named = {f"#{element.get('id')}": element for element in root.iter()}

    @cache
    def count(element: ElementTree.Element) -> int:
        copied = named.get(_link(element)) if _local(element.tag) == "use" else None
        return 1 + sum(map(count, element)) + (0 if copied is None else count(copied))

    return count(root)


def _check_embedded(link: str) -> None:
    """Hold a picture inside an SVG to the limits of any other."""
    if not link.startswith("data:"):
        raise UnreadableError(
            "links to another picture, and matrixc follows no link in an SVG",
            "embed that picture in the SVG, or save the whole as PNG",
        )
    kind, _, content = link.partition(",")
    data = unquote_to_bytes(content)
    data = base64.b64decode(data + b"==") if kind.endswith(";base64") else data
    if _XML.match(data):
        _checked_svg(data)
    else:
        _check_pixels(data)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _link(element: ElementTree.Element) -> str:
    return next((link.strip() for key, link in element.items() if _local(key) == "href"), "#")
