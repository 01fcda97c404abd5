"""Making pixels from an SVG or another picture, on the page's canvas."""

import re
from xml.etree import ElementTree

from playground.stand_ins.pixels import paint

_LENGTH = re.compile(r"\s*([\d.]+)\s*(in|cm|mm|pt|pc|px|)\s*")
_PIXELS = {"in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 4 / 3, "pc": 16, "px": 1, "": 1}


def draw_svg(svg: str, size: tuple[int, int]) -> bytes:
    root = ElementTree.fromstring(svg)
    box = root.get("viewBox", "0 0 100 100").replace(",", " ").split()[2:]
    lengths = (_LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height"))
    width, height = (
        float(length[1]) * _PIXELS[length[2]] if length else float(in_box)
        for length, in_box in zip(lengths, box, strict=True)
    )
    if min(width, height) <= 0:
        raise ValueError("it has no size")
    across, down = size[0] / width, size[1] / height
    scale = min(max(across, down), 2 * min(across, down))
    pixels = [max(1, round(side * scale)) for side in (width, height)]
    # Browsers differ on the size of a drawing that does not state it.
    root.attrib.setdefault("viewBox", f"0 0 {width} {height}")
    root.attrib.update(width=str(pixels[0]), height=str(pixels[1]), preserveAspectRatio="none")
    return _png(ElementTree.tostring(root), size=pixels)


def shrink(picture: bytes, width: int, height: int) -> bytes:
    is_png = picture.startswith(b"\x89PNG")
    small: bytes = paint(picture, lossless=is_png, size=[width, height]).data.to_bytes()
    return small


def blur(picture: bytes, side: int, *, radius: float, brightness: float) -> bytes:
    # Not every browser's canvas can blur, but each smooths a small picture as it enlarges it.
    small = _png(picture, size=[round(side / radius / 2)] * 2, shade=1 - brightness)
    return _png(small, size=[side, side])


def thumbnail(picture: bytes, side: int) -> bytes:
    rgba: bytes = paint(picture, size=[side, side], raw=True).data.to_bytes()
    return rgba


def opaque_png(picture: bytes, dpi: int) -> bytes:
    # Only tabletops get their pictures here, and they mind neither alpha nor resolution.
    return picture


def _png(data: bytes, **how: object) -> bytes:
    png: bytes = paint(data, lossless=True, **how).data.to_bytes()
    return png
