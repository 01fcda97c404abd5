"""Putting pictures in pages and Typst documents."""

import base64
import math
import re
from functools import lru_cache
from statistics import median_low

from markupsafe import Markup

from matrixc.core.game import Picture
from matrixc.output.raster import blur, shrink, thumbnail

_BLUR = 160
_THUMBNAIL = 64
_PIXELS = re.compile(r'(?<= data-picture=")(\w+)" (?:src|href)="data:[^"]*')


def img(picture: Picture, alt: str = "", css_class: str = "") -> Markup:
    """Return an `<img>` that holds the picture itself, so that its page can be moved or mailed."""
    return Markup(
        '<img class="{}" alt="{}" width="{}" height="{}" data-picture="{}" src="{}">'
    ).format(css_class, alt, picture.width, picture.height, picture.digest, _uri(picture))


def svg_image(picture: Picture) -> Markup:
    """Return an SVG `<image>`, which a page can show many times as `#picture-DIGEST`."""
    return Markup(
        '<image id="picture-{0}" width="{1}" height="{2}" data-picture="{0}" href="{3}"/>'
    ).format(picture.digest, picture.width, picture.height, _uri(picture))


@lru_cache(maxsize=512)
def shrunk(picture: Picture, side: int) -> Picture:
    """Return a picture that fits a square, for a page that shows it only small."""
    scale = side / max(picture.width, picture.height)
    if scale >= 1:
        return picture
    size = math.ceil(picture.width * scale), math.ceil(picture.height * scale)
    return Picture(
        shrink(picture.data, *size), picture.media_type, *size, f"{picture.digest}_{side}"
    )


@lru_cache(maxsize=512)
def blurred(picture: Picture) -> Picture:
    """Return a small, dark blur of an opaque picture, to fill the room that it leaves."""
    png = blur(picture.data, _BLUR, radius=_BLUR / 12, brightness=0.6)
    return Picture(png, "image/png", _BLUR, _BLUR, f"{picture.digest}_blurred")


@lru_cache(maxsize=512)
def ground(picture: Picture) -> Picture | None:
    """Return a patch of the one colour around an opaque icon, or None if the edges vary."""
    rgba, last = thumbnail(picture.data, _THUMBNAIL), _THUMBNAIL - 1
    edges = {at for n in range(_THUMBNAIL) for at in ((n, 0), (n, last), (0, n), (last, n))}
    rim = [rgba[(at := 4 * (y * _THUMBNAIL + x)) : at + 3] for x, y in edges]
    colour = bytes(map(median_low, zip(*rim, strict=True)))
    alike = sum(math.dist(pixel, colour) < 8 for pixel in rim)
    if picture.is_transparent or alike < 0.85 * len(rim):
        return None
    patch = _svg(1, 1, f'<rect width="1" height="1" fill="#{colour.hex()}"/>')
    return Picture(patch.encode(), "image/svg+xml", 1, 1, f"{picture.digest}_ground")


def is_icon(picture: Picture | None) -> bool:
    """Return whether a picture is a shape on a plain ground, which must not be cropped."""
    return bool(picture and (picture.is_transparent or ground(picture)))


def without_pixels(page: str) -> str:
    """Return a page with only the digests of its pictures, which are the same on every machine."""
    return _PIXELS.sub(r"\1", page)


def typst_input(picture: Picture) -> str:
    """Return a picture wrapped in an SVG, because the inputs of a Typst document must be text."""
    image = f'<image width="{picture.width}" height="{picture.height}" href="{_uri(picture)}"/>'
    return _svg(picture.width, picture.height, image)


def _svg(width: int, height: int, body: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}</svg>'


def _uri(picture: Picture) -> str:
    return f"data:{picture.media_type};base64,{base64.b64encode(picture.data).decode()}"
