"""Adds up the values that the verbs give, counted in dice of the pool."""

from collections.abc import Iterable
from dataclasses import replace
from math import prod
from typing import assert_never

from matrixc.core.dice import Dice
from matrixc.core.rule import AnyOf, Condition, Fact, Guard, Not, Test, dice_in, evaluate
from matrixc.fight.effects import (
    IN_AN_ATTACK,
    Box,
    Effect,
    Moment,
    Stay,
    Step,
    holding,
    is_threshold,
    steps_at,
    steps_of,
)
from matrixc.fight.rules.amounts import Reader
from matrixc.fight.tables import MAX_ENERGY
from matrixc.fight.verbs.instants import DAMAGE
from matrixc.fight.verbs.standing import SHOOT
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
_TURNS_THAT_MAKE_CONTACT = 0.4
_HITS_IN_A_TURN = 4
_ANOTHER_TURN = 0.7
_USUAL = Situation()


def value_of(effects: Iterable[Effect], situation: Situation) -> float:
    """Return the total value of `effects`, but for plain shots, which depend on a block."""
    total, ready = 0.0, situation.me.ready
    for effect in effects:
        if not effect.is_simple:
            total += _composed_value(effect, situation)
            continue
        if effect.verb is SHOOT:
            continue
        value = _step_value(effect.step, effect.moment, situation)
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


def chance_of(guard: Guard, ready: int, reader: Reader | None = None) -> float:
    """Return the chance that a guard holds: exact for a throw, and even for what is not known."""
    return prod(_chance(test, ready, reader) for test in guard)


def _chance(test: Test, ready: int, reader: Reader | None) -> float:
    match test:
        case Not():
            return 1 - _chance(test.test, ready, reader)
        case AnyOf():
            return 1 - prod(1 - chance_of(option, ready, reader) for option in test.options)
        case Fact() if reader:
            return reader.is_so(test)
        case Condition(Dice() as dice, relation, int() as right):
            wins = [n for n in dice.ways if evaluate(Condition(n, relation, right), len)]
            return float(dice.chance(wins))
        case Condition() if reader and not dice_in(test):
            return evaluate(test, reader.number)
        case Condition() if ready and is_threshold((test,)):
            return evaluate(test, lambda _: ready)
    return 0.5


def _composed_value(effect: Effect, situation: Situation) -> float:
    """Return a line's value in this turn, and in the later turns for which it stays."""
    moment, then = effect.moment, effect.then
    now = situation
    if moment in (Moment.ATTACK, Moment.HIT):
        now = situation._replace(striking=1)
    elif moment in IN_AN_ATTACK:
        now = situation._replace(guarding=1)

    def worth(steps: Iterable[Step], when: Situation) -> float:
        return sum([_step_value(step, None, when) for step in steps])

    value = worth(effect.deeds, now)
    if then:
        value = value * (not then.first) + worth(effect.deeds, _USUAL) * _later_turns(then)
    value += worth(effect.prices, now)
    value = max(0, value) if effect.may else value
    value *= _frequency(moment, situation) * (0.5 if effect.otherwise else 1)
    value *= chance_of(effect.guard + effect.check, situation.me.ready)
    if lasts := effect.lasts:
        later = _composed_value(replace(effect, lasts=None), _USUAL) * _later_turns(lasts)
        return value * (not lasts.first and moment is not Moment.START_OF_TURN) + later
    return value


def _later_turns(stay: Stay) -> float:
    """Return how many of a duration's later turns are likely to be played."""
    return _ANOTHER_TURN * (1 - _ANOTHER_TURN**stay.last) / (1 - _ANOTHER_TURN)


def _frequency(moment: Moment | None, situation: Situation) -> float:
    """Return the chance that a moment comes in this turn."""
    match moment:
        case None | Moment.START_OF_TURN | Moment.END_OF_TURN:
            return 1
        case Moment.ATTACK:
            return situation.striking
        case Moment.HIT:
            return situation.striking * _ATTACKS_THAT_HIT
        case Moment.DEFENCE:
            return situation.guarding
        case Moment.STRUCK:
            return situation.guarding * _ATTACKS_THAT_HIT
        case Moment.BLOCK:
            return situation.guarding * _ATTACKS_ALL_BLOCKED
        case Moment.CONTACT:
            return _TURNS_THAT_MAKE_CONTACT
        case Moment.KNOCKED_OUT:
            return situation.guarding * min(1, _HITS_IN_A_TURN / max(1, situation.me.pool)) ** 2
        case Moment.ENTER:
            return 0  # It is over for one who stands there; see `entry_value`.
        case _:
            assert_never(moment)


def _step_value(step: Step, moment: Moment | None, situation: Situation) -> float:
    verb = step.verb
    if step.is_turned and not verb.shoves:  # It is the opponent's gain, and so my loss.
        theirs = Situation(situation.other, situation.me, situation.guarding, situation.striking)
        return -_step_value(replace(step, who=verb.who), moment, theirs)
    if not verb.happens:
        return verb.value(step, situation)
    impact = verb.impact(step, situation.me, situation.other)
    value = _impact_value(impact, situation)
    if moment is Moment.HIT:
        value += BREAKING_OFF * impact.repels * situation.guarding
    return _frequency(moment, situation) * value


def _impact_value(impact: Impact, situation: Situation) -> float:
    if -impact.gain >= situation.me.pool > 0:
        return -_KNOCK_OUT
    return _KNOCK_OUT if impact.harm >= situation.other.pool > 0 else impact.harm + impact.gain
