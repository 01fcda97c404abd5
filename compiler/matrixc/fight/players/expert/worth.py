"""What effects are worth, roughly, counted in dice of the pool."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from matrixc.fight.effects import (
    Bonus,
    Box,
    Condition,
    Cure,
    Damage,
    Effect,
    Heal,
    Inflict,
    Instant,
    Save,
    Target,
    Trigger,
    Triggered,
    WinSet,
)
from matrixc.fight.tables import MAX_ENERGY

# Poison and burn cost one die on average. A shade less, since they may fail to knock out.
LINGERING = 0.9
BLOCK_DIE = 0.7
_MOVE_DIE = 0.8
_THE_SET = 2.0
_KNOCK_OUT = 2.0 * MAX_ENERGY
_ATTACKS_THAT_HIT = 0.7
_ATTACKS_ALL_BLOCKED = 0.25
_HITS_WORTH_SAVING = 3


class Health(NamedTuple):
    pool: int
    """Less the hits already taken this turn."""
    missing: int
    conditions: tuple[Condition, ...] = ()


class Moment(NamedTuple):
    """What a fighter expects of this turn. The defaults are those of an ordinary fight."""

    me: Health = Health(8, 4)
    other: Health = Health(8, 4)
    striking: float = 0.8
    """The chance of attacking hand to hand."""
    guarding: float = 0.8
    """The chance of being attacked."""
    steps: int = 1
    """The bonus steps that would be of use."""


class Swing(NamedTuple):
    """What some instant effects do, seen by their owner."""

    harm: float = 0
    gain: float = 0
    stops: int = 0
    """The attack dice that the other fighter loses at once."""

    @property
    def total(self) -> float:
        return self.harm + self.gain


def worth(effects: Iterable[Effect], moment: Moment) -> float:
    """Shots are left out: they depend on the block that they meet."""
    return sum([_worth(effect, moment) for effect in effects])


def swing_on(trigger: Trigger, effects: Iterable[Effect], me: Health, other: Health) -> Swing:
    swings = [
        _swing(effect.effect, me, other)
        for effect in effects
        if isinstance(effect, Triggered) and effect.trigger is trigger
    ]
    return Swing(*map(sum, zip(*swings, strict=True)))


def price(effects: Iterable[Effect]) -> int:
    """The hits that a card deals its own player, which come out of Attack like any others."""
    return sum([e.dice for e in effects if isinstance(e, Damage) and e.target is Target.SELF])


def strength(dice: int, on_hit: Swing) -> float:
    """For choosing between attacks."""
    return dice + _ATTACKS_THAT_HIT * on_hit.total


def _worth(effect: Effect, moment: Moment) -> float:
    match effect:
        case Bonus():
            return _bonus_worth(effect, moment)
        case Save(hits, lowest):
            return moment.guarding * min(hits, _HITS_WORTH_SAVING) * (7 - lowest) / 6
        case Triggered(trigger, instant):
            return _chance_of(trigger, moment) * _instant_worth(instant, moment)
        case Heal() | Cure() | Inflict() | Damage():
            return _instant_worth(effect, moment)
        case WinSet():
            return _THE_SET
        case _:
            return 0


def _bonus_worth(bonus: Bonus, moment: Moment) -> float:
    mine = bonus.target is Target.SELF
    dice = bonus.dice if mine else -bonus.dice
    if bonus.box is Box.MOVE:
        return _MOVE_DIE * max(-moment.steps, min(dice, moment.steps))
    chance = moment.striking if mine == (bonus.box is Box.ATTACK) else moment.guarding
    return chance * dice * (BLOCK_DIE if bonus.box is Box.BLOCK else 1)


def _chance_of(trigger: Trigger, moment: Moment) -> float:
    if trigger is Trigger.HIT:
        return moment.striking * _ATTACKS_THAT_HIT
    return moment.guarding * _ATTACKS_ALL_BLOCKED if trigger is Trigger.BLOCK else 1


def _instant_worth(instant: Instant, moment: Moment) -> float:
    harm, gain, _ = _swing(instant, moment.me, moment.other)
    if -gain >= moment.me.pool:
        return -_KNOCK_OUT
    return _KNOCK_OUT if harm >= moment.other.pool > 0 else harm + gain


def _swing(instant: Instant, me: Health, other: Health) -> Swing:
    match instant:
        case Heal(dice):
            return Swing(gain=min(dice, me.missing))
        case Cure(condition) if condition in me.conditions:
            return Swing(gain=_cost_of(condition, other))
        case Damage(dice, Target.SELF):
            return Swing(gain=-dice)
        case Damage(dice, Target.OTHER):
            return Swing(harm=dice, stops=dice)
        case Inflict(condition, Target.SELF) if condition not in me.conditions:
            return Swing(gain=-_cost_of(condition, other))
        case Inflict(condition, Target.OTHER) if condition not in other.conditions:
            stops = MAX_ENERGY if condition is Condition.PARALYSIS else 0
            return Swing(harm=_cost_of(condition, me), stops=stops)
        case _:
            return Swing()


def _cost_of(condition: Condition, opponent: Health) -> float:
    """A paralyzed fighter must take the opponent's whole pool with no block."""
    return max(1, opponent.pool - 1) if condition is Condition.PARALYSIS else LINGERING
