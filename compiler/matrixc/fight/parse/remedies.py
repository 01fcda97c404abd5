"""Rewrites an effect so that it works where, and when, its author put it."""

from matrixc.fight.effects import ON_GROUND, Effect, Moment, Place, places_for
from matrixc.fight.syntax import EffectLine


def working_in(rule: EffectLine, place: Place) -> list[EffectLine]:
    """Return the rule if it works in `place`, or else each form of it that does.

    An instant may need a trigger, and the ground acts only on the fighter who stands on it.
    """
    place, effect = Place.HEX if rule.hex else place, rule.effect
    if place in ON_GROUND and "target" in effect.verb.parts:
        effect = effect.aimed_at_self
    is_untimed = not effect.moment and place not in places_for(effect)
    forms = map(effect.at, Moment) if is_untimed else [effect]
    return [rule._replace(effect=form) for form in forms if place in places_for(form)]


def governed_by(above: EffectLine, rule: EffectLine) -> EffectLine:
    """Return `rule` with the hex, the `if` and the trigger of `above`, as far as it takes them."""
    effect = rule.effect
    if not effect.guard and effect.verb.takes_guard:
        moment = effect.moment or (above.effect.moment if effect.verb.is_instant else None)
        effect = Effect(moment, above.effect.guard, effect.steps)
    return rule._replace(effect=effect, hex=above.hex and above.hex._replace(name=""))
