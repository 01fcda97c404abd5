"""Decoding and scaling pictures, with Pillow. The playground has a stand-in for this module."""

import io
import math
import struct
import warnings
from collections.abc import Callable
from contextlib import suppress

from PIL import ExifTags, Image, ImageCms, PngImagePlugin, UnidentifiedImageError

from matrixc.readers import limits

Size = tuple[int, int]

# A drawing has few colours and sharp edges, which PNG keeps. A photo is far smaller as JPEG.
_MOST_COLOURS_OF_A_DRAWING = 4096
_JFIF_AT_72_DPI = b"\xff\xe0\0\x10JFIF\0\1\1\1\0\x48\0\x48\0\0"
# By EXIF orientation. `ImageOps.exif_transpose` rewrites the other tags, and fails on odd ones.
_TURNS: dict[object, Image.Transpose] = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Pillow's documented setting. Its default of 1 MB is less than a printer's colour profile.
PngImagePlugin.MAX_TEXT_CHUNK = limits.PICTURE_BYTES


def count(data: bytes) -> float | None:
    """Return how many pixels a picture has, or None if it is of no kind that we read."""
    try:
        return math.prod(_open(data).size)
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        return math.inf


def redraw(
    data: bytes, scaled: Callable[[Size], Size], lossless: bool
) -> tuple[bytes, str, int, int]:
    """Return a picture upright and in sRGB, with its media type, width and height.

    `scaled` turns its own size into the one that is wanted. Of an animation, this is the start.
    """
    image, saved = _decode(data, scaled), io.BytesIO()
    if lossless or image.mode == "RGBA" or image.getcolors(_MOST_COLOURS_OF_A_DRAWING):
        image.save(saved, "PNG")
        return saved.getvalue(), "image/png", *image.size
    image.save(saved, "JPEG", quality=90, subsampling=0)
    return saved.getvalue(), "image/jpeg", *image.size


def _open(data: bytes) -> Image.Image:
    with warnings.catch_warnings(action="ignore"):
        with suppress(UnidentifiedImageError):
            return Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP", "GIF"])
        # Pillow gives up on a JPEG with an odd resolution in its EXIF, unless it has another.
        return Image.open(io.BytesIO(data[:2] + _JFIF_AT_72_DPI + data[2:]), formats=["JPEG"])


def _upright(image: Image.Image) -> Image.Image:
    image.load()
    # A fault in a camera's notes is no fault in the picture.
    with warnings.catch_warnings(action="ignore"), suppress(SyntaxError, ValueError, struct.error):
        if (turn := _TURNS.get(image.getexif().get(ExifTags.Base.Orientation))) is not None:
            return image.transpose(turn)
    return image


def _decode(data: bytes, scaled: Callable[[Size], Size]) -> Image.Image:
    image = _open(data)
    # A JPEG decodes faster at a smaller size. Which way up it stands is not yet known.
    image.draft(None, max(scaled(image.size), scaled(image.size[::-1])[::-1]))
    image = _upright(image)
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
