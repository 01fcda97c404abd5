"""The inks of cards and mats, and the way that an author's picture is fitted to its place."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import cos, sin, tau
from types import MappingProxyType

from matrixc.core.game import Picture, Theme
from matrixc.fight.icons import ICONS
from matrixc.output.pictures import shrunk
from matrixc.output.theme import palette

Pictures = Mapping[str, Picture]
"""The art of cards and terrain, by `art_key`."""
NO_PICTURES: Pictures = MappingProxyType({})

INKS = {
    "duelist": "#1d2024",
    "warrior": "#2b3566",
    "weapon": "#44505c",
    "equipment": "#6a4a2c",
    "companion": "#633a86",
    "set": "#8a5a00",
    "go": "#8e2a5c",
    "move": "#0a6b47",
    "attack": "#a8321f",
    "block": "#1f5c99",
    "floor": "#6a4a2c",
}
"""The colour of each kind of card. It only repeats the label, so a grey print loses nothing."""

_RAYS = "".join(
    f"M0 0L{200 * cos(turn):.0f} {200 * sin(turn):.0f}"
    f" {200 * cos(turn + tau / 36):.0f} {200 * sin(turn + tau / 36):.0f}z"
    for turn in ((ray + 0.25) * tau / 18 for ray in range(18))
)
"""The burst behind an emblem, as an SVG path around 0, 0."""
_THUMBNAIL = 320


@dataclass(frozen=True, slots=True)
class Art:
    """A picture in its place: one layer is cropped to fill it, and one is shown whole on top."""

    filling: Picture | None
    whole: Picture | None
    keeps_top: bool = True
    """Whether the filling is cropped from the bottom alone, since faces are near the top."""


def looks(theme: Theme) -> dict[str, object]:
    """Return what every template needs, whatever it draws."""
    colours = palette(theme.colour)
    own = dict.fromkeys(("duelist", "warrior", "floor"), colours.accent) if theme.colour else {}
    return {
        "theme": theme,
        "icons": ICONS,
        "rays": _RAYS,
        "inks": INKS | own,
        "frame": colours if theme.colour else None,
        "low_ink": theme.is_low_ink,
    }


def thumbnail(picture: Picture | None) -> Art | None:
    """Return a picture fitted to a small round place."""
    if picture is None:
        return None
    small = shrunk(picture, _THUMBNAIL)
    return Art(None, small) if picture.is_transparent else Art(small, None)
