"""Which effects apply to a fighter, and how many dice they come to."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from matrixc.fight.arena import Hex
from matrixc.fight.effects import Bonus, Box, Effect, Range, Target
from matrixc.fight.rules.setup import InForce, Setup


class Standing(Protocol):
    """As much of a fighter as anyone at the table can see, so that players can count too."""

    @property
    def hex(self) -> Hex: ...
    @property
    def paralyzed(self) -> bool: ...
    @property
    def boosts(self) -> tuple[InForce, ...]: ...


def in_force(setup: Setup, seat: int, fighter: Standing) -> tuple[InForce, ...]:
    """The effects of the fighter's gear, this turn's cards and the hex underfoot."""
    gear = () if fighter.paralyzed else setup.gear[seat]
    return gear + fighter.boosts + setup.ground[fighter.hex]


def bonus(effects: Iterable[Effect], box: Box) -> int:
    """The dice that `effects` add to their owner's `box`."""
    total = 0
    for effect in effects:
        if isinstance(effect, Bonus) and effect.box is box and effect.target is Target.SELF:
            total += effect.dice
    return total


def dice_for(
    setup: Setup, seat: int, fighter: Standing, box: Box, pool_dice: int, extra: int = 0
) -> int:
    """The dice that `pool_dice` in `box` come to, with every bonus and `extra` more."""
    if pool_dice == 0 or fighter.paralyzed:
        return 0
    if working := in_force(setup, seat, fighter):
        extra += bonus([effect for _, effect in working], box)
    return max(0, pool_dice + extra)


def range_of(effects: Iterable[Effect]) -> int | None:
    return max((effect.hexes for effect in effects if isinstance(effect, Range)), default=None)
