"""Estimates the value of effects, counted in dice of the pool."""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from matrixc.fight import effects as fx
from matrixc.fight.effects import Box, Condition, Effect, Target, Trigger
from matrixc.fight.tables import MAX_ENERGY

# Poison and burn cost one die on average. This is less, as they may fail to knock out.
CONDITION_COST = 0.9
BLOCK_DIE = 0.7
_MOVE_DIE = 0.8
_THE_SET = 2.0
_KNOCK_OUT = 2.0 * MAX_ENERGY
_ATTACKS_THAT_HIT = 0.7
_ATTACKS_ALL_BLOCKED = 0.25
_HITS_WORTH_SAVING = 3


class Health(NamedTuple):
    pool: int
    """The pool, less the hits already taken this turn."""
    missing: int
    """The dice lost since the duel began, which healing could bring back."""
    conditions: tuple[Condition, ...] = ()


class Situation(NamedTuple):
    """What a fighter expects of this turn. The defaults are those of an ordinary fight."""

    me: Health = Health(8, 4)
    other: Health = Health(8, 4)
    striking: float = 0.8
    """The chance of attacking hand to hand."""
    guarding: float = 0.8
    """The chance of being attacked."""
    steps: int = 1
    """The bonus steps that would be of use."""


class Impact(NamedTuple):
    """The dice that some instants cost the opponent (`harm`) and bring their owner (`gain`)."""

    harm: float = 0
    gain: float = 0
    stops: int = 0
    """The attack dice that the other fighter loses at once."""

    @property
    def total(self) -> float:
        return self.harm + self.gain


NO_IMPACT = Impact()


def value_of(effects: Iterable[Effect], situation: Situation) -> float:
    """Return the total value of `effects`, without shots, which depend on the block they meet."""
    return sum([_effect_value(effect, situation) for effect in effects])


def impact_on(trigger: Trigger, effects: Iterable[Effect], me: Health, other: Health) -> Impact:
    """Return the combined impact of those of `effects` that wait for `trigger`."""
    impacts = [
        _impact(effect.effect, me, other)
        for effect in effects
        if isinstance(effect, fx.Triggered) and effect.trigger is trigger
    ]
    return Impact(*map(sum, zip(*impacts, strict=True)))


def self_damage(effects: Iterable[Effect]) -> int:
    """Return the hits that a card deals its own player, which come out of Attack."""
    return sum([e.dice for e in effects if isinstance(e, fx.Damage) and e.target is Target.SELF])


def strength(dice: int, on_hit: Impact) -> float:
    """Return a score by which attacks can be compared."""
    return dice + _ATTACKS_THAT_HIT * on_hit.total


def _effect_value(effect: Effect, situation: Situation) -> float:
    match effect:
        case fx.Bonus():
            return _bonus_value(effect, situation)
        case fx.Save(hits, lowest):
            return situation.guarding * min(hits, _HITS_WORTH_SAVING) * (7 - lowest) / 6
        case fx.Triggered(trigger, instant):
            return _chance_of(trigger, situation) * _instant_value(instant, situation)
        case fx.Immune() | fx.Reroll() | fx.Uses() | fx.Note() | fx.Conditional():
            return 0
        case fx.Push() | fx.Pull() | fx.Draw() | fx.Discard():
            return _instant_value(effect, situation)
        case fx.Heal() | fx.Cure() | fx.Inflict() | fx.Damage():
            return _instant_value(effect, situation)
        case fx.WinSet():
            return _THE_SET
        case fx.Range() | fx.Shoot() | fx.Blocked():
            return 0
        case _:
            assert_never(effect)


def _bonus_value(bonus: fx.Bonus, situation: Situation) -> float:
    mine = bonus.target is Target.SELF
    dice = bonus.dice if mine else -bonus.dice
    if bonus.box is Box.MOVE:
        return _MOVE_DIE * max(-situation.steps, min(dice, situation.steps))
    chance = situation.striking if mine == (bonus.box is Box.ATTACK) else situation.guarding
    return chance * dice * (BLOCK_DIE if bonus.box is Box.BLOCK else 1)


def _chance_of(trigger: Trigger, situation: Situation) -> float:
    match trigger:
        case Trigger.HIT:
            return situation.striking * _ATTACKS_THAT_HIT
        case Trigger.BLOCK:
            return situation.guarding * _ATTACKS_ALL_BLOCKED
        case Trigger.END_OF_TURN | Trigger.ENTER:
            return 1
        case _:
            assert_never(trigger)


def _instant_value(instant: fx.Instant, situation: Situation) -> float:
    harm, gain, _ = _impact(instant, situation.me, situation.other)
    if -gain >= situation.me.pool:
        return -_KNOCK_OUT
    return _KNOCK_OUT if harm >= situation.other.pool > 0 else harm + gain


def _impact(instant: fx.Instant, me: Health, other: Health) -> Impact:
    match instant:
        case fx.Heal(dice):
            return Impact(gain=min(dice, me.missing))
        case fx.Cure(condition):
            return Impact(gain=_cost_of(condition, other) if condition in me.conditions else 0)
        case fx.Damage(dice, target):
            return Impact(gain=-dice) if target is Target.SELF else Impact(harm=dice, stops=dice)
        case fx.Inflict(condition, target):
            if condition in (me if target is Target.SELF else other).conditions:
                return Impact()
            if target is Target.SELF:
                return Impact(gain=-_cost_of(condition, other))
            stops = MAX_ENERGY if condition is Condition.PARALYSIS else 0
            return Impact(harm=_cost_of(condition, me), stops=stops)
        case fx.Push() | fx.Pull() | fx.Draw() | fx.Discard():
            return Impact()
        case _:
            assert_never(instant)


def _cost_of(condition: Condition, opponent: Health) -> float:
    """Return a condition's cost in dice. Paralysis lets the opponent's whole pool hit unblocked."""
    return max(1, opponent.pool - 1) if condition is Condition.PARALYSIS else CONDITION_COST
