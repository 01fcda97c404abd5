"""Works out which effects apply to a fighter, and how many dice they add."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from matrixc.fight.arena import Hex
from matrixc.fight.effects import Bonus, Box, Effect, Range, Target
from matrixc.fight.rules.setup import InForce, Setup


class VisibleFighter(Protocol):
    """The open facts that bonuses depend on, which a `Fighter` and a view's `Side` both have."""

    @property
    def hex(self) -> Hex: ...
    @property
    def paralyzed(self) -> bool: ...
    @property
    def block(self) -> int: ...
    @property
    def spent(self) -> int: ...
    @property
    def boosts(self) -> tuple[InForce, ...]: ...


def in_force(setup: Setup, seat: int, fighter: VisibleFighter) -> tuple[InForce, ...]:
    """Return the effects of the fighter's gear, this turn's cards and the hex underfoot."""
    gear = () if fighter.paralyzed else setup.gear[seat]
    return gear + fighter.boosts + setup.ground[fighter.hex]


def guarding(setup: Setup, seat: int, fighter: VisibleFighter, ranged: bool) -> Sequence[InForce]:
    """Return the effects that count for the fighter's block. Weapons are no help against a shot."""
    effects = in_force(setup, seat, fighter)
    if not ranged:
        return effects
    return [each for each in effects if each.source not in setup.weapon_names[seat]]


def bonus(effects: Iterable[Effect], box: Box) -> int:
    """Return the dice that `effects` add to their owner's `box`."""
    total = 0
    for effect in effects:
        if isinstance(effect, Bonus) and effect.box is box and effect.target is Target.SELF:
            total += effect.dice
    return total


def dice_for(
    setup: Setup, seat: int, fighter: VisibleFighter, box: Box, pool_dice: int, extra: int = 0
) -> int:
    """Return the dice that `pool_dice` in `box` come to, with every bonus and `extra` more."""
    if pool_dice == 0 or fighter.paralyzed:
        return 0
    if effects := in_force(setup, seat, fighter):
        extra += bonus([effect for _, effect in effects], box)
    return max(0, pool_dice + extra)


def block_dice(setup: Setup, seat: int, fighter: VisibleFighter, ranged: bool) -> int:
    """Return the dice that the fighter would now roll against a shot, or against a close attack."""
    if fighter.block == 0 or fighter.paralyzed:
        return 0
    extra = bonus([effect for _, effect in guarding(setup, seat, fighter, ranged)], Box.BLOCK)
    return max(0, fighter.block + extra - fighter.spent)


def shot_dice(fighter: VisibleFighter, dice: int) -> int:
    """Return a shot's own `dice`, less the Attack dice that this turn's cards take away."""
    return max(0, dice + sum([min(0, bonus([effect], Box.ATTACK)) for _, effect in fighter.boosts]))


def range_of(effects: Iterable[Effect]) -> int | None:
    """Return the longest range among `effects`, or None if they give none."""
    return max((effect.hexes for effect in effects if isinstance(effect, Range)), default=None)
