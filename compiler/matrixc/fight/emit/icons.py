"""Holds the icons, as SVG paths on a grid of 24 by 24, and picks the one for a card or a hex."""

from collections.abc import Sequence
from math import cos, sin, tau

from matrixc.fight.effects import Effect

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
