"""Holds the icons, as SVG paths on a grid of 24 by 24, and picks the one for a card or a hex."""

from collections.abc import Sequence
from math import cos, sin, tau

from matrixc.fight.effects import Effect

ICONS = {
    "move": "M4 6l6 6-6 6M9.5 6l6 6-6 6M15 6l6 6-6 6",
    "attack": "M20.5 3.5l-.7 4.2-9 9-3.5-3.5 9-9zM5 11l8 8M9 15l-5 5M3 19l2 2",
    "block": "M12 3l8 3v6c0 4.5-3.5 7.5-8 9.5C7.5 19.5 4 16.5 4 12V6zM12 3v18.5M4 11h16",
    "set": "M12 3a9 9 0 100 18 9 9 0 000-18zM10 9.5L12.5 7.5v9M10 16.5h5",
    "go": "M12 3a9 9 0 100 18 9 9 0 000-18zM10 8l6 4-6 4z",
    "duel": "M3.5 3.5l4 .6 10 10.4-3 3L4.1 7.5zM13 19l6-6M16 16l4 4M19 21l2-2"
    "M12.2 8.5l4.3-4.4 4-.6-.6 4-4.4 4.3M8.7 12.3L6.5 14.5l3 3 2.3-2.2"
    "M5 13l6 6M8 16l-4 4M3 19l2 2",
    "range": "M12 5a7 7 0 100 14 7 7 0 000-14zM12 2v6M12 16v6M2 12h6M16 12h6M12 12h.01",
    "shoot": "M4.5 4.5C15 3 21 9 19.5 19.5zM4 20L21 3M17 3h4v4M3 17.5h3.5V21",
    "save": "M5 20v-9a7 7 0 0114 0v9l-5 1.5v-7l3-1v-2.5H7v2.5l3 1v7zM12 4v7",
    "heal": "M12 20.5C6 16 3 12.5 3 8.8 3 4 9.5 2.5 12 7.5 14.5 2.5 21 4 21 8.8"
    "c0 3.7-3 7.2-9 11.7z",
    "cure": "M9 3.5h6V9h5.5v6H15v5.5H9V15H3.5V9H9z",
    "poison": "M12 3a8 7.5 0 00-4.5 13.7V21h9v-4.3A8 7.5 0 0012 3zM10.5 21v-2.5"
    "M13.5 21v-2.5M9 10a1.4 1.4 0 100 2.8A1.4 1.4 0 009 10zM15 10a1.4 1.4 0 100 "
    "2.8 1.4 1.4 0 000-2.8z",
    "burn": "M12 2.5c1 5 7 7 7 12.5a7 6.5 0 01-14 0c0-2.5 1-4.5 2.5-6 .3 1.5 1 2.3 2 "
    "2.7C9 8 10 5 12 2.5zM12 21.5c-3.5-1.5-2-5 0-6.5 2 1.5 3.5 5 0 6.5z",
    "paralysis": "M14 2.5L5 13.5h6l-1 8 9-11h-6z",
    "damage": "M12 2.5l2 5.5 5.5-2.5-2.5 5 4.5 2.5-5 1.5 1.5 6-5-3.5-3 4.5"
    "-1-5.5-6 .5 4-4.5-3.5-5 5.5 1.5z",
    "blocked": "M2.5 19.5l4-10 3 3 4-8 8 15zM13.5 4.5l.5 7-3 8",
    "companion": "M12 12c-2.5 0-3 2.5-5 4.5s0 5 2.5 4 2.5-1 5 0 4.5-2 2.5-4-2.5-4.5"
    "-5-4.5zM9.2 3.5a1.8 2.6 0 100 5.2 1.8 2.6 0 000-5.2zM14.8 3.5a1.8 2.6 "
    "0 100 5.2 1.8 2.6 0 000-5.2zM4.2 9a1.6 2.2 0 100 4.4 1.6 2.2 0 000-4.4z"
    "M19.8 9a1.6 2.2 0 100 4.4 1.6 2.2 0 000-4.4z",
    "warrior": "M11 2.5a2.2 2.2 0 100 4.4 2.2 2.2 0 000-4.4zM11 7.5v6.5l-5.5 7.5"
    "M11 14l5 2.5.5 5M11 9l5 1.5 3.5-3M11 9l-4.5 2L9 13M18 6l3 3M19.5 7.5L22.5 3",
    "energy": "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 8.2v.6"
    "M15.5 8.2v.6M12 11.7v.6M8.5 15.2v.6M15.5 15.2v.6",
    "immune": "M12 3l8 3v6c0 4.5-3.5 7.5-8 9.5C7.5 19.5 4 16.5 4 12V6zM8.5 12l2.5 2.5 4.5-5",
    "reroll": "M20 12a8 8 0 11-2.6-5.9M18 2.5v4h-4M9.5 9.5h5v5h-5z",
    "push": "M4 4v16M8 12h13M16 7l5 5-5 5",
    "pull": "M4 4v16M21 12H8M13 7l-5 5 5 5",
    "draw": "M6 3h12v18H6zM12 8.5v7M8.5 12h7",
    "discard": "M6 3h12v18H6zM9.5 9.5l5 5M14.5 9.5l-5 5",
    "uses": "M6 3h12M6 21h12M7.5 3c0 6 4.5 6 4.5 9s-4.5 3-4.5 9M16.5 3c0 6-4.5 6-4.5 9s4.5 3 4.5 9",
    "rule": "M12 6.5C10 4.5 6 4.5 3 5v13.5c3-.5 7-.5 9 1.5 2-2 6-2 9-1.5V5c-3-.5-7-.5-9 1.5z"
    "M12 6.5V20",
    "deck": "M5 7h10.5v14H5zM8.5 7V3.5H19v14h-3.5",
}


RAYS = "".join(
    f"M0 0L{200 * cos(turn):.0f} {200 * sin(turn):.0f}"
    f" {200 * cos(turn + tau / 36):.0f} {200 * sin(turn + tau / 36):.0f}z"
    for turn in ((ray + 0.25) * tau / 18 for ray in range(18))
)
"""The burst behind an emblem, as an SVG path around 0, 0."""


def icon_of(effect: Effect) -> str:
    return effect.verb.icon.format(effect.step.subject)


def emblem_of(effects: Sequence[Effect]) -> tuple[str, str]:
    """Return the icon and the number that sum up a card or a hex: those of its main effect."""
    main = min(effects, key=lambda effect: effect.verb.is_aside, default=None)
    return (icon_of(main), _figure(main)) if main else ("deck", "")


def _figure(effect: Effect) -> str:
    if not effect.is_bare:
        return ""
    return effect.verb.figure.format(effect.step.amount).replace("-", "−")
