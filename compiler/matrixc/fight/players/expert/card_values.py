"""Estimates the value of effects, counted in dice of the pool."""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from matrixc.fight import effects as fx
from matrixc.fight.effects import Box, Condition, Effect, Target, Trigger
from matrixc.fight.tables import MAX_ENERGY

# Poison and burn cost one die on average. This is less, as they may fail to knock out.
CONDITION_COST = 0.9
BLOCK_DIE = 0.7
REROLL_GAINS = {Box.ATTACK: 0.25, Box.BLOCK: 0.4}
"""How often a rerolled die wins or stops a hit, if it could. Counted for pools of 2 to 9."""
REROLLS_THAT_COUNT = 4
CARDS_THAT_COUNT = 3
"""Drawing or discarding more cards than this is taken to make no further difference."""

_MOVE_DIE = 0.8
_THE_SET = 2.0
_A_CARD = 0.4
# A push that breaks contact cancels the reply, if the pusher struck first.
_BREAKING_OFF = 1.5
_KNOCK_OUT = 2.0 * MAX_ENERGY
_ATTACKS_THAT_HIT = 0.7
_ATTACKS_ALL_BLOCKED = 0.25
_THREATS_THAT_COME = 0.3
_HITS_WORTH_SAVING = 3


class Health(NamedTuple):
    """All that decides what an effect would do to a fighter."""

    pool: int
    """The pool, less the hits already taken this turn."""
    missing: int
    """The dice lost since the duel began, which healing could bring back."""
    conditions: tuple[Condition, ...] = ()
    ready: int = 0
    """The pool on which an `if` is judged, or 0 for a turn that is yet to come."""
    hand: int = CARDS_THAT_COUNT
    deck: int = CARDS_THAT_COUNT
    threats: tuple[Condition, ...] = tuple(Condition)
    """The conditions that the opponent or the arena could give this fighter."""
    immune: tuple[Condition, ...] = ()
    pushed: tuple[float, ...] = (0,)
    """The dice that the ground would take for a push of 1, 2... hexes, as far as there is room."""
    pulled: tuple[float, ...] = ()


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
    blocking: bool = True
    """Whether the fighter has dice in Block, without which bonus dice there do nothing."""


class Impact(NamedTuple):
    """The dice that some instants cost the opponent (`harm`) and bring their owner (`gain`)."""

    harm: float = 0
    gain: float = 0
    stops: int = 0
    """The attack dice that the other fighter loses at once."""
    repels: bool = False
    """Whether the other fighter is pushed out of contact."""

    @property
    def total(self) -> float:
        return self.harm + self.gain + _BREAKING_OFF * self.repels


NO_IMPACT = Impact()


def value_of(effects: Iterable[Effect], situation: Situation) -> float:
    """Return the total value of `effects`, without shots, which depend on the block they meet."""
    total = 0.0
    for effect in effects:
        total += _effect_value(effect, situation)
    return total


def entry_value(ground: Iterable[Effect], situation: Situation) -> float:
    """Return the value of stepping on to a hex with these effects, without staying there."""
    effects = fx.holding(ground, situation.me.ready or situation.me.pool)
    return value_of(waiting_for(Trigger.ENTER, effects), situation)


def waiting_for(trigger: Trigger, effects: Iterable[Effect]) -> tuple[fx.Instant, ...]:
    return tuple(e.effect for e in effects if isinstance(e, fx.Triggered) and e.trigger is trigger)


def impact_of(instants: Iterable[fx.Instant], me: Health, other: Health) -> Impact:
    """Return the combined impact of `instants`."""
    total = NO_IMPACT
    for instant in instants:
        harm, gain, stops, repels = _impact(instant, me, other)
        total = Impact(
            total.harm + harm, total.gain + gain, total.stops + stops, total.repels or repels
        )
    return total


def self_damage(effects: Iterable[Effect]) -> int:
    """Return the hits that a card deals its own player, which come out of Attack."""
    return sum([e.dice for e in effects if isinstance(e, fx.Damage) and e.target is Target.SELF])


def strength(dice: int, rerolls: int, on_hit: Impact) -> float:
    """Return a score by which attacks can be compared."""
    return dice + _reroll_value(Box.ATTACK, rerolls) + _ATTACKS_THAT_HIT * on_hit.total


def _effect_value(effect: Effect, situation: Situation) -> float:
    match effect:
        case fx.Bonus():
            return _bonus_value(effect, situation)
        case fx.Triggered():
            return _triggered_value(effect, situation)
        case fx.Save():
            saved = min(effect.hits, _HITS_WORTH_SAVING) * (7 - effect.lowest) / 6
            return situation.guarding * saved
        case fx.Heal() | fx.Cure() | fx.Inflict() | fx.Damage():
            return _impact_value(_impact(effect, situation.me, situation.other), situation)
        case fx.Push() | fx.Pull() | fx.Draw() | fx.Discard():
            return _impact_value(_impact(effect, situation.me, situation.other), situation)
        case fx.Conditional():
            share = effect.holds(situation.me.ready) if situation.me.ready else 0.5
            return share * _effect_value(effect.effect, situation)
        case fx.Reroll(box, dice):
            guarding = situation.guarding * situation.blocking
            return (situation.striking if box is Box.ATTACK else guarding) * _reroll_value(
                box, dice
            )
        case fx.Immune(condition):
            me = situation.me
            at_risk = condition in me.threats and condition not in me.immune + me.conditions
            chance = at_risk * situation.guarding * _THREATS_THAT_COME
            return chance * _cost_of(condition, situation.other)
        case fx.WinSet():
            return _THE_SET
        case fx.Range() | fx.Shoot() | fx.Blocked() | fx.Uses() | fx.Note():
            return 0
        case _:
            assert_never(effect)


def _bonus_value(bonus: fx.Bonus, situation: Situation) -> float:
    mine = bonus.target is Target.SELF
    dice = bonus.dice if mine else -bonus.dice
    if bonus.box is Box.MOVE:
        return _MOVE_DIE * max(-situation.steps, min(dice, situation.steps))
    if mine and bonus.box is Box.BLOCK and not situation.blocking:
        return 0
    chance = situation.striking if mine == (bonus.box is Box.ATTACK) else situation.guarding
    return chance * dice * (BLOCK_DIE if bonus.box is Box.BLOCK else 1)


def _reroll_value(box: Box, dice: int) -> float:
    return REROLL_GAINS[box] * min(dice, REROLLS_THAT_COUNT)


def _triggered_value(effect: fx.Triggered, situation: Situation) -> float:
    impact = _impact(effect.effect, situation.me, situation.other)
    value = _impact_value(impact, situation)
    match effect.trigger:
        case Trigger.HIT:
            breaking_off = _BREAKING_OFF * impact.repels * situation.guarding
            return situation.striking * _ATTACKS_THAT_HIT * (value + breaking_off)
        case Trigger.BLOCK:
            return situation.guarding * _ATTACKS_ALL_BLOCKED * value
        case Trigger.END_OF_TURN:
            return value
        case Trigger.ENTER:
            return 0  # It is over for one who stands there; see `entry_value`.
        case _:
            assert_never(effect.trigger)


def _impact_value(impact: Impact, situation: Situation) -> float:
    if -impact.gain >= situation.me.pool > 0:
        return -_KNOCK_OUT
    return _KNOCK_OUT if impact.harm >= situation.other.pool > 0 else impact.harm + impact.gain


def _impact(instant: fx.Instant, me: Health, other: Health) -> Impact:
    match instant:
        case fx.Inflict():
            return _infliction(instant, me, other)
        case fx.Damage(dice, target):
            return Impact(gain=-dice) if target is Target.SELF else Impact(harm=dice, stops=dice)
        case fx.Heal(dice):
            return Impact(gain=min(dice, me.missing))
        case fx.Cure(condition):
            return Impact(gain=_cost_of(condition, other) if condition in me.conditions else 0)
        case fx.Push(hexes):
            return Impact(harm=(0, *other.pushed[:hexes])[-1], repels=bool(other.pushed))
        case fx.Pull(hexes):
            return Impact(harm=(0, *other.pulled[:hexes])[-1])
        case fx.Draw(cards):
            return Impact(gain=_A_CARD * min(cards, me.deck))
        case fx.Discard(cards, target):
            # Cards are counted as a gain or a loss to the owner, since they cannot knock out.
            lost = -min(cards, me.hand) if target is Target.SELF else min(cards, other.hand)
            return Impact(gain=_A_CARD * lost)
        case _:
            assert_never(instant)


def _infliction(instant: fx.Inflict, me: Health, other: Health) -> Impact:
    condition, victim = instant.condition, me if instant.target is Target.SELF else other
    if condition in victim.conditions or condition in victim.immune:
        return NO_IMPACT
    if instant.target is Target.SELF:
        return Impact(gain=-_cost_of(condition, other))
    stops = MAX_ENERGY if condition is Condition.PARALYSIS else 0
    return Impact(harm=_cost_of(condition, me), stops=stops)


def _cost_of(condition: Condition, opponent: Health) -> float:
    """Return a condition's cost in dice. Paralysis lets the opponent's whole pool hit unblocked."""
    return max(1, opponent.pool - 1) if condition is Condition.PARALYSIS else CONDITION_COST
