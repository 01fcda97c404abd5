"""Rewrites an effect so that it works where, and when, its author put it."""

from dataclasses import replace

from matrixc.fight import effects as fx
from matrixc.fight.effects import Effect, Place
from matrixc.fight.syntax import Rule


def working_in(rule: Rule, place: Place) -> list[Rule]:
    """Return the rule if it works in `place`, or else each form of it that does.

    An instant may need a trigger, and the ground acts only on the fighter who stands on it.
    """
    place = Place.HEX if rule.hex else place
    effect = fx.unconditional(rule.effect)
    if place in (Place.HEX, Place.ARENA):
        effect = _aimed_at_self(effect)
    forms = [effect]
    if isinstance(effect, fx.Instant) and place not in effect.places:
        forms = [fx.Triggered(trigger, effect) for trigger in fx.Trigger]
    lines = (_with_if_of(rule.effect, form) for form in forms)
    return [rule._replace(effect=line) for line in lines if place in fx.places_for(line)]


def governed_by(above: Rule, rule: Rule) -> Rule:
    """Return `rule` with the hex, the `if` and the trigger of `above`, as far as it takes them."""
    effect, opener = rule.effect, fx.unconditional(above.effect)
    if isinstance(opener, fx.Triggered) and isinstance(effect, fx.Instant):
        effect = replace(opener, effect=effect)
    if not isinstance(effect, fx.Conditional | fx.Blocked | fx.Uses | fx.Note):
        effect = _with_if_of(above.effect, effect)
    return rule._replace(effect=effect, hex=above.hex and above.hex._replace(name=""))


def _with_if_of(written: Effect, effect: fx.Unconditional) -> Effect:
    return replace(written, effect=effect) if isinstance(written, fx.Conditional) else effect


def _aimed_at_self(effect: fx.Unconditional) -> fx.Unconditional:
    if isinstance(effect, fx.Triggered):
        instant = _aimed_at_self(effect.effect)
        return replace(effect, effect=instant) if isinstance(instant, fx.Instant) else effect
    if isinstance(effect, fx.Bonus | fx.Inflict | fx.Damage | fx.Discard):
        return replace(effect, target=fx.Target.SELF)
    return effect
