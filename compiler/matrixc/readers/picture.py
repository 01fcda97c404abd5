"""Pictures: a PNG, JPEG or SVG file as upright, plain pixels of the size that print needs.

An SVG is drawn once, here, so nothing of it but its look ever reaches a page or a PDF.
"""

from __future__ import annotations

import base64
import hashlib
import io
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from matrixc.core.game import Picture
from matrixc.readers import limits
from matrixc.readers.errors import TooLargeError, UnreadableError

Size = tuple[int, int]
DrawSvg = Callable[[str, Size], bytes]

_XML = re.compile(rb"[\xef\xbb\xbf\xfe\xff\s\0]*+<")
_SVG = "http://www.w3.org/2000/svg"
_TEXT_BOXES = ("foreignObject", "flowRoot")
_SAVE_AGAIN = "open it in a picture editor, and save it again as PNG or JPEG"
# A drawing has few colours and sharp edges, which PNG keeps. A photo is far smaller as JPEG.
_MOST_COLOURS_OF_A_DRAWING = 4096


def read_picture(data: bytes, size: Size, draw_svg: DrawSvg) -> Picture:
    """Return a picture with enough pixels to fill `size`, or raise `UnreadableError`."""
    digest = hashlib.sha256(data + repr(size).encode()).hexdigest()[:20]
    if _XML.match(data):
        try:
            data = draw_svg(_checked_svg(data), size)
        except (OSError, ValueError) as error:
            raise UnreadableError(f"cannot be drawn ({error})", _SAVE_AGAIN) from error
    try:
        image = _decode(data, size)
    except (OSError, SyntaxError, ValueError) as error:
        raise UnreadableError("is damaged, or only partly copied", _SAVE_AGAIN) from error
    saved = io.BytesIO()
    if image.mode == "RGBA" or image.getcolors(_MOST_COLOURS_OF_A_DRAWING):
        image.save(saved, "PNG")
        return Picture(saved.getvalue(), "image/png", *image.size, digest)
    image.save(saved, "JPEG", quality=90, subsampling=0)
    return Picture(saved.getvalue(), "image/jpeg", *image.size, digest)


def _open(data: bytes) -> Image.Image:
    """Read a picture's header, and refuse it before decoding if it has too many pixels."""
    with warnings.catch_warnings(action="ignore"), suppress(Image.DecompressionBombError):
        try:
            image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])
        except UnidentifiedImageError as error:
            message = "is not a PNG, JPEG or SVG inside, or is damaged" if data else "is empty"
            raise UnreadableError(message, _SAVE_AGAIN) from error
        if image.width * image.height <= limits.PICTURE_PIXELS:
            return image
    raise TooLargeError(
        f"has more than the limit of {limits.PICTURE_PIXELS // 10**6} million pixels",
        "scale it down; 2,550 by 3,300 pixels fill a page",
    )


def _decode(data: bytes, size: Size) -> Image.Image:
    image = _open(data)
    image.draft(None, (max(size), max(size)))
    with warnings.catch_warnings(action="ignore"):  # Pillow warns of faults in a camera's notes.
        ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # Converting 16-bit greys would clip them to white.
        image = image.point(lambda grey: grey / 256).convert("L")
    if image.has_transparency_data:
        image = image.convert("RGBA")
    elif image.mode not in ("L", "CMYK"):
        image = image.convert("RGB")
    image = image.resize(_scaled(image.size, size), Image.Resampling.LANCZOS, reducing_gap=3)
    image = _in_srgb(image, profile)
    image.info.clear()
    is_opaque = image.mode != "RGBA" or image.getchannel("A").getextrema()[0] == 255
    return image.convert("RGB") if is_opaque else image


def _scaled(actual: Size, needed: Size) -> Size:
    """Return the size that just covers `needed`. A long strip is not kept at any cost."""
    across, down = needed[0] / actual[0], needed[1] / actual[1]
    scale = min(1, max(across, down), 2 * min(across, down))
    return max(1, round(actual[0] * scale)), max(1, round(actual[1] * scale))


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        # Viewers ignore a profile that is damaged or does not fit the picture, and so do we.
        with suppress(ImageCms.PyCMSError):
            mode = "RGBA" if image.mode == "RGBA" else "RGB"
            srgb = ImageCms.createProfile("sRGB")
            return (
                ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode)
                or image
            )
    return image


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
        _open(data)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _link(element: ElementTree.Element) -> str:
    return next((link.strip() for key, link in element.items() if _local(key) == "href"), "#")
