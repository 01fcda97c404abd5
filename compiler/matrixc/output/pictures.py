"""Putting pictures in pages and Typst documents."""

import base64
import re
from functools import lru_cache

from markupsafe import Markup

from matrixc.core.game import Picture
from matrixc.output.raster import blur

_BLUR = 160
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
def blurred(picture: Picture) -> Picture:
    """Return a small, dark blur of an opaque picture, to fill the room that it leaves."""
    png = blur(picture.data, _BLUR, radius=_BLUR / 12, brightness=0.6)
    return Picture(png, "image/png", _BLUR, _BLUR, f"{picture.digest}_blurred")


def without_pixels(page: str) -> str:
    """Return a page with only the digests of its pictures, which are the same on every machine."""
    return _PIXELS.sub(r"\1", page)


def typst_input(picture: Picture) -> str:
    """Return a picture wrapped in an SVG, because the inputs of a Typst document must be text."""
    size = f'width="{picture.width}" height="{picture.height}"'
    image = f'<image {size} href="{_uri(picture)}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>'


def _uri(picture: Picture) -> str:
    return f"data:{picture.media_type};base64,{base64.b64encode(picture.data).decode()}"
