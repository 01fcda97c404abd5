"""Decoding and scaling PNG and JPEG, with Pillow. The playground has a stand-in for this module."""

import io
import math
import warnings
from collections.abc import Callable
from contextlib import suppress

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

Size = tuple[int, int]

# A drawing has few colours and sharp edges, which PNG keeps. A photo is far smaller as JPEG.
_MOST_COLOURS_OF_A_DRAWING = 4096


def count(data: bytes) -> float | None:
    """Return how many pixels a PNG or JPEG has, or None if this is neither."""
    try:
        return math.prod(_open(data).size)
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        return math.inf


def redraw(data: bytes, size: Size, scaled: Callable[[Size], Size]) -> tuple[bytes, str, int, int]:
    """Return a picture upright and in sRGB, with its media type, width and height.

    It is to fill `size`, and `scaled` turns its own size into the one that does.
    """
    image, saved = _decode(data, size, scaled), io.BytesIO()
    if image.mode == "RGBA" or image.getcolors(_MOST_COLOURS_OF_A_DRAWING):
        image.save(saved, "PNG")
        return saved.getvalue(), "image/png", *image.size
    image.save(saved, "JPEG", quality=90, subsampling=0)
    return saved.getvalue(), "image/jpeg", *image.size


def _open(data: bytes) -> Image.Image:
    with warnings.catch_warnings(action="ignore"):
        return Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])


def _decode(data: bytes, size: Size, scaled: Callable[[Size], Size]) -> Image.Image:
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
    image = image.resize(scaled(image.size), Image.Resampling.LANCZOS, reducing_gap=3)
    image = _in_srgb(image, profile)
    image.info.clear()
    is_opaque = image.mode != "RGBA" or image.getchannel("A").getextrema()[0] == 255
    return image.convert("RGB") if is_opaque else image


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
