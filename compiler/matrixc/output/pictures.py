"""Putting pictures in pages and Typst documents, and drawing an author's SVG as pixels."""

import base64
import io
import re
import tempfile
from functools import lru_cache

from markupsafe import Markup

from matrixc.core.game import Picture

_BLUR = 160
_PIXELS = re.compile(r'(?<= data-picture=")(\w+)" (?:src|href)="data:[^"]*')
# The drawing is as large as covers the size, up to twice the size that would fit inside it.
_DRAW = b"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(font: sys.inputs.font)
#context {
  let drawing = image.with(bytes(sys.inputs.svg), format: "svg")
  let (width, height) = measure(drawing())
  let across = int(sys.inputs.width) * 1pt / width
  let down = int(sys.inputs.height) * 1pt / height
  let scale = calc.min(calc.max(across, down), 2 * calc.min(across, down))
  // A part of a pixel would leave a half-transparent edge.
  let whole(length) = calc.max(1, calc.round((length * scale).pt())) * 1pt
  drawing(width: whole(width), height: whole(height), fit: "stretch")
}
"""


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
    from PIL import Image, ImageEnhance, ImageFilter

    image = Image.open(io.BytesIO(picture.data)).convert("RGB").resize((_BLUR, _BLUR))
    image = ImageEnhance.Brightness(image.filter(ImageFilter.GaussianBlur(_BLUR / 12))).enhance(0.6)
    saved = io.BytesIO()
    image.save(saved, "PNG")
    return Picture(saved.getvalue(), "image/png", _BLUR, _BLUR, f"{picture.digest}_blurred")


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


def draw_svg(svg: str, size: tuple[int, int]) -> bytes:
    """Return a PNG of an SVG, about `size` pixels large. Raise `ValueError` if Typst cannot."""
    import typst

    from matrixc.output import fonts

    inputs = {"svg": svg, "font": fonts.FAMILY, "width": str(size[0]), "height": str(size[1])}
    # Typst can read only below its root, and this one is empty.
    with tempfile.TemporaryDirectory() as root:
        compiler = typst.Compiler(
            _DRAW, root=root, font_paths=fonts.fonts_for(svg, names_fonts="font-family" in svg)
        )
        try:
            png = compiler.compile(sys_inputs=inputs, format="png", ppi=72)
        except typst.TypstError as error:
            raise ValueError(error.message) from error
    assert isinstance(png, bytes)
    return png
