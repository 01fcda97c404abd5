"""The colours of a game's theme, each readable on the ground that it is printed on."""

from dataclasses import dataclass
from functools import lru_cache

_LEAST_CONTRAST = 4.6
"""WCAG asks for 4.5, and rounding to hex loses a little."""


@dataclass(frozen=True, slots=True)
class Palette:
    accent: str = "#0a6b47"
    """For text on white or on `wash`, and as a ground for white text."""
    wash: str = "#e4f1e9"
    fill: str = "#0d2b22"
    """The ground of a cover's title: the author's very colour."""
    on_fill: str = "#f6f1e4"
    trim: str = "#e2b04a"
    """A second colour for text on `fill`."""
    dark_accent: str = "#62d6a0"
    """With `dark_wash`, for a dark screen."""
    dark_wash: str = "#173126"


@lru_cache(maxsize=64)
def palette(colour: str) -> Palette:
    """Return the palette for a colour in hex, or our own for none."""
    if not colour:
        return Palette()
    from coloraide import Color  # It is slow to load, and most games do without.

    fill = Color(colour)
    lightness, chroma, hue = fill.convert("oklch").coords(nans=False)
    # A pastel has so little chroma that its darker shades would be grey.
    chroma = max(chroma, min(2.5 * chroma, 0.11))

    def shade(light: float, most_chroma: float = 1) -> str:
        shaded = Color("oklch", [light, min(chroma, most_chroma), hue])
        return shaded.convert("srgb").to_string(hex=True, fit="oklch-chroma")

    def readable(ground: str, start: float, most_chroma: float = 1) -> str:
        """Return the first shade, from a lightness towards black or white, that can be read."""
        under = Color(ground)
        end = int(under.contrast("white") > under.contrast("black"))
        shades = (shade(start + (end - start) * step / 25, most_chroma) for step in range(25))
        found = (each for each in shades if under.contrast(each) >= _LEAST_CONTRAST)
        return next(found, "#ffffff" if end else "#000000")

    wash, dark_wash = shade(0.95, 0.025), shade(0.29, 0.04)
    is_dark = fill.contrast("white") > fill.contrast("black")
    return Palette(
        accent=readable(wash, min(max(lightness, 0.42), 0.55)),
        wash=wash,
        fill=colour,
        on_fill=readable(colour, 0.98 if is_dark else 0.2, 0.015),
        trim=readable(colour, 0.85 if is_dark else 0.36, 0.09),
        dark_accent=readable(dark_wash, max(lightness, 0.76)),
        dark_wash=dark_wash,
    )
