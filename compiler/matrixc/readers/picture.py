"""Pictures: a PNG, JPEG, WebP, GIF or SVG file as upright pixels of the size that print needs.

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
_MODERN_CSS = re.compile(
    r"(?i):root|@(?:media|supports|layer)|\{[^{}]*\{"
    r"|\b(?:var|light-dark|color|color-mix|hwb|(?:ok)?l(?:ab|ch)|hsla?)\("
    r"|\brgba?\((?!\d+, ?\d+, ?\d+\))"
)
_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"
_TEXT_BOXES = ("foreignObject", "flowRoot")
_SAVE_AGAIN = "open it in a picture editor, and save it again as PNG or JPEG"


def read_picture(data: bytes, size: Size, draw_svg: DrawSvg) -> Picture:
    """Return a picture with enough pixels to fill `size`, or raise `UnreadableError`."""
    digest = hashlib.sha256(data + repr(size).encode()).hexdigest()[:20]
    if _XML.match(data):
        try:
            data = draw_svg(_plain_svg(data), size)
        except (OSError, ValueError) as error:
            raise UnreadableError(f"cannot be drawn ({error})", _SAVE_AGAIN) from error
    return Picture(*_redrawn(data, partial(_scaled, needed=size)), digest)


def _redrawn(
    data: bytes, scaled: Callable[[Size], Size], *, lossless: bool = False
) -> tuple[bytes, str, int, int]:
    redraw = partial(pixels.redraw, scaled=scaled, lossless=lossless)
    try:
        _check_pixels(data)
        if not data.startswith(_JPEG_START) or data.endswith(_JPEG_END):
            return redraw(data)
        # A JPEG that lacks only its end marker looks the same whatever comes before the marker.
        redrawn = redraw(data + _JPEG_END)
        if redrawn != redraw(data + bytes(range(255)) + _JPEG_END):
            raise EOFError
        return redrawn
    except (OSError, EOFError, SyntaxError, ValueError) as error:
        raise UnreadableError("is damaged, or only partly copied", _SAVE_AGAIN) from error


def _check_pixels(data: bytes) -> None:
    """Refuse a picture by its header, before it is decoded."""
    count = pixels.count(data)
    if count is None:
        message = "is not a PNG, JPEG, WebP, GIF or SVG inside, or is damaged"
        raise UnreadableError(message if data else "is empty", _SAVE_AGAIN)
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


def _plain_svg(data: bytes) -> str:
    """Return an SVG that every renderer draws alike, if it is whole in itself and not too large."""
    try:
        root = ElementTree.fromstring(data)
        if _count_shapes(root) > limits.SVG_SHAPES:
            limit = f"has more than the limit of {limits.SVG_SHAPES:,} shapes"
            raise TooLargeError(limit, _SAVE_AGAIN)
        if root.tag == "svg":  # One that was copied from a web page has no namespace.
            root.set("xmlns", _SVG)
        for element in root.iter():
            _check_text(element)
            if _local(element.tag) in ("image", "feImage", "use"):
                for key in filter(lambda key: _local(key) == "href", element.keys()):
                    element.set(key, _plain_link(element.attrib[key].strip()))
        if _MODERN_CSS.search(ElementTree.tostring(root, encoding="unicode")):
            from matrixc.readers.svg_styles import flatten_styles

            flatten_styles(root)
        return ElementTree.tostring(root, encoding="unicode")
    except (ElementTree.ParseError, RecursionError, LookupError, ValueError) as error:
        reason = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise UnreadableError(f"is not a sound SVG ({reason})", _SAVE_AGAIN) from error


def _check_text(element: ElementTree.Element) -> None:
    # A `switch` goes on to its next choice, which is how some editors offer plain text too.
    for part in element[-1:] if _local(element.tag) == "switch" else element:
        if _local(part.tag) in _TEXT_BOXES and "".join(part.itertext()).strip():
            raise UnreadableError(
                f"has text in a `{_local(part.tag)}`, which matrixc cannot draw",
                "convert that text to paths, or save the whole as PNG",
            )


def _count_shapes(root: ElementTree.Element) -> int:
    """Count an SVG's elements, and again for each copy that a `use` makes."""
    named = {f"#{element.get('id')}": element for element in root.iter()}

    @cache
    def count(element: ElementTree.Element) -> int:
        copied = named.get(_link(element)) if _local(element.tag) == "use" else None
        return 1 + sum(map(count, element)) + (0 if copied is None else count(copied))

    return count(root)


def _plain_link(link: str) -> str:
    """Return a link in an SVG, with any picture that it holds read like any other."""
    if link.startswith("#"):
        return link
    if not link.startswith("data:"):
        raise UnreadableError(
            "links to another picture, and matrixc follows no link in an SVG",
            "embed that picture in the SVG, or save the whole as PNG",
        )
    kind, _, content = link.partition(",")
    data = unquote_to_bytes(content)
    data = base64.b64decode(data + b"==") if kind.endswith(";base64") else data
    if _XML.match(data):
        data, kind = _plain_svg(data).encode(), "image/svg+xml"
    else:
        is_jpeg = data.startswith(_JPEG_START)
        data, kind, _, _ = _redrawn(data, lambda size: size, lossless=not is_jpeg)
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _link(element: ElementTree.Element) -> str:
    return next((link.strip() for key, link in element.items() if _local(key) == "href"), "#")
