"""Rewrites an effect so that it works where, and when, its author put it."""

from matrixc.fight.effects import ON_GROUND, Effect, Moment, Place
from matrixc.fight.fit import misfit
from matrixc.fight.syntax import EffectLine

# The triggers that are most likely to be meant.
_ON_GEAR = (Moment.HIT, Moment.BLOCK, Moment.END_OF_TURN)
_ON_GROUND = (Moment.END_OF_TURN, Moment.ENTER)


def working_in(rule: EffectLine, place: Place) -> list[EffectLine]:
    """Return the rule if it works in `place`, or else each form of it that does.

    An instant may need a trigger, and the ground acts only on the fighter who stands on it.
    """
    place, effect = Place.HEX if rule.hex else place, rule.effect
    if place in ON_GROUND and "target" in effect.verb.parts:
        effect = effect.aimed_at_self
    is_untimed = not effect.moment and misfit(effect, place) == ""
    is_untimed &= effect.verb.happens and effect.is_simple
    forms = (
        map(effect.at, _ON_GROUND if place in ON_GROUND else _ON_GEAR) if is_untimed else [effect]
    )
    return [rule._replace(effect=form) for form in forms if misfit(form, place) is None]


def governed_by(above: EffectLine, rule: EffectLine) -> EffectLine:
    """Return `rule` with the hex, the `if` and the trigger of `above`, as far as it takes them."""
    effect = rule.effect
    if effect.is_simple and not effect.guard and effect.verb.takes_guard:
        moment = effect.moment or (above.effect.moment if effect.verb.is_instant else None)
        check = above.effect.check if moment is above.effect.moment else ()
        effect = Effect(
            moment, above.effect.guard, effect.steps, check=check, lasts=above.effect.lasts
        )
    return rule._replace(effect=effect, hex=above.hex and above.hex._replace(name=""))
