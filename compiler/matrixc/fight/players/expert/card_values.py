"""Adds up the values that the verbs give, counted in dice of the pool."""

from collections.abc import Iterable

from matrixc.fight.effects import Box, Effect, Moment, Step, holding, steps_at, steps_of
from matrixc.fight.tables import MAX_ENERGY
from matrixc.fight.verbs.instants import DAMAGE
from matrixc.fight.verbs.values import (
    BREAKING_OFF,
    NO_IMPACT,
    Health,
    Impact,
    Situation,
    reroll_value,
)

_KNOCK_OUT = 2.0 * MAX_ENERGY
_ATTACKS_THAT_HIT = 0.7
_ATTACKS_ALL_BLOCKED = 0.25


def value_of(effects: Iterable[Effect], situation: Situation) -> float:
    """Return the total value of `effects`, without shots, which depend on the block they meet."""
    total, ready = 0.0, situation.me.ready
    for effect in effects:
        value = _unguarded_value(effect, situation)
        if effect.guard:
            value *= effect.holds(ready) if ready else 0.5
        total += value
    return total


def entry_value(ground: Iterable[Effect], situation: Situation) -> float:
    """Return the value of stepping on to a hex with these effects, without staying there."""
    total, me, other = 0.0, situation.me, situation.other
    for step in steps_at(holding(ground, me.ready or me.pool), Moment.ENTER):
        total += _impact_value(step.verb.impact(step, me, other), situation)
    return total


def impact_of(instants: Iterable[Step], me: Health, other: Health) -> Impact:
    """Return the combined impact of `instants`."""
    total = NO_IMPACT
    for step in instants:
        harm, gain, stops, repels = step.verb.impact(step, me, other)
        total = Impact(
            total.harm + harm, total.gain + gain, total.stops + stops, total.repels or repels
        )
    return total


def self_damage(effects: Iterable[Effect]) -> int:
    """Return the hits that a card deals its own player, which come out of Attack."""
    return sum([step.amount for step in steps_of(effects, DAMAGE) if step.on_self])


def strength(dice: int, rerolls: int, on_hit: Impact) -> float:
    """Return a score by which attacks can be compared."""
    return dice + reroll_value(Box.ATTACK, rerolls) + _ATTACKS_THAT_HIT * on_hit.total


def _unguarded_value(effect: Effect, situation: Situation) -> float:
    step, verb = effect.step, effect.verb
    if not verb.is_instant:
        return verb.value(step, situation)
    impact = verb.impact(step, situation.me, situation.other)
    value = _impact_value(impact, situation)
    match effect.moment:
        case None | Moment.END_OF_TURN:
            return value
        case Moment.HIT:
            breaking_off = BREAKING_OFF * impact.repels * situation.guarding
            return situation.striking * _ATTACKS_THAT_HIT * (value + breaking_off)
        case Moment.BLOCK:
            return situation.guarding * _ATTACKS_ALL_BLOCKED * value
        case Moment.ENTER:
            return 0  # It is over for one who stands there; see `entry_value`.


def _impact_value(impact: Impact, situation: Situation) -> float:
    if -impact.gain >= situation.me.pool > 0:
        return -_KNOCK_OUT
    return _KNOCK_OUT if impact.harm >= situation.other.pool > 0 else impact.harm + impact.gain
