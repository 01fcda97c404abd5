"""Making pixels from an SVG or another picture. The playground has a stand-in for this module."""

import io
import tempfile

import typst
from PIL import Image, ImageEnhance, ImageFilter

from matrixc.output import fonts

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


def draw_svg(svg: str, size: tuple[int, int]) -> bytes:
    """Return a PNG of an SVG, about `size` pixels large. Raise `ValueError` if Typst cannot."""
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


def thumbnail(picture: bytes, side: int) -> bytes:
    """Return a picture squeezed into a square, as the red, green, blue and alpha of each pixel."""
    image = Image.open(io.BytesIO(picture)).convert("RGBA")
    return image.resize((side, side), Image.Resampling.BOX).tobytes()


def shrink(picture: bytes, width: int, height: int) -> bytes:
    """Return a smaller copy of a picture, in its own format."""
    image, saved = Image.open(io.BytesIO(picture)), io.BytesIO()
    image.resize((width, height)).save(saved, image.format)
    return saved.getvalue()


def blur(picture: bytes, side: int, *, radius: float, brightness: float) -> bytes:
    """Return a square PNG of a picture, blurred and dimmed."""
    image = Image.open(io.BytesIO(picture)).convert("RGB").resize((side, side))
    image = image.filter(ImageFilter.GaussianBlur(radius))
    saved = io.BytesIO()
    ImageEnhance.Brightness(image).enhance(brightness).save(saved, "PNG")
    return saved.getvalue()


def opaque_png(picture: bytes, dpi: int) -> bytes:
    """Return a PNG with no alpha channel, which states its resolution."""
    saved = io.BytesIO()
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    image.save(saved, "PNG", dpi=(dpi, dpi), compress_level=3)
    return saved.getvalue()
