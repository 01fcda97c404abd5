"""Says where a line means something and, where it does not, why."""

from matrixc.fight.effects import (
    ALL_DUEL,
    AT_GO,
    IN_A_THROW,
    IN_AN_ATTACK,
    IN_DECK,
    ON_GROUND,
    Box,
    Effect,
    Moment,
    Place,
    Places,
    Step,
)
from matrixc.fight.quantities import ALLOTTED, COMBAT_ZONE, ENERGY, HITS, MOVED, SIXES, WON_SET
from matrixc.fight.verbs.modifiers import REACH
from matrixc.fight.verbs.standing import SHOOT, WIN_SET
from matrixc.fight.verbs.verb import Duration


def places_for(effect: Effect) -> Places:
    """Return the places where the engine carries `effect` out. Elsewhere it is a mistake."""
    return Places(place for place in Place if misfit(effect, place) is None)


def misfit(effect: Effect, place: Place) -> str | None:
    """Return None if `effect` works in `place`, or else the reason, if there is more to say."""
    faults = (_step_fault(effect, step, place) for step in effect.steps)
    found = [_line_fault(effect, place), *faults, _unknown_yet(effect, place)]
    return next((fault for fault in found if fault is not None), None)


def _line_fault(effect: Effect, place: Place) -> str | None:
    moment, is_once = effect.moment, place in IN_DECK and not effect.lasts
    if moment is Moment.ENTER and place not in ON_GROUND:
        return "only ground is entered"
    if (
        moment is Moment.START_OF_TURN
        and place in IN_DECK
        and not (effect.lasts and effect.lasts.last)
    ):
        return "the turn has started before the card is played: start the line with `for 3 turns:`"
    if moment is Moment.CONTACT and is_once and place in (Place.ATTACK, Place.BLOCK):
        return "the card is turned over after contact is made: start the line with `for 3 turns:`"
    if place in ALL_DUEL and effect.lasts and effect.lasts.first:
        return "this is in play all the time, so say what it follows, as in `on hit: next turn:`"
    if place is Place.HEX and not moment and (effect.may or effect.prices or effect.then):
        return "a fighter may come here at any time, so say when, as in `on enter:`"
    verbs = [step.verb.name for step in effect.deeds if step.on_self]
    is_out = moment is Moment.KNOCKED_OUT
    if is_out and any(price.subject == ENERGY for price in effect.prices):
        return "a fighter who is knocked out has no energy to pay with"
    if is_out and "heal" in verbs and "survive" not in verbs[: verbs.index("heal")]:
        return "a fighter who is knocked out cannot heal: put `survive,` before it"
    if not effect.deeds:
        return "a price needs something to buy, after a comma, as in `use 1 energy, +2 attack`"
    return None


def _step_fault(effect: Effect, step: Step, place: Place) -> str | None:
    verb, moment = step.verb, effect.moment
    if step.is_turned and not verb.describe_turned:
        return "it cannot fall on that fighter"
    if place in ON_GROUND and (not step.on_self or verb.shoves or verb is SHOOT):
        return "the ground acts only on the fighter who stands on it"
    is_put_off = bool(effect.then or (effect.lasts and place in IN_DECK and not moment))
    if place in verb.barred(step, moment) or (is_put_off and not verb.can_wait):
        return verb.why_barred
    if place not in verb.places:
        return verb.why_barred
    if verb.duration is Duration.OF_THE_CARD and verb is not SHOOT:
        is_plain = effect.is_simple and (verb.takes_guard or not effect.guard)
        return None if is_plain else "it is a fixed fact of the card, and needs a line to itself"
    if verb.is_price or is_put_off:
        return None
    if not verb.happens:
        return _too_late(step, moment, place)
    if moment or place in (AT_GO if verb is SHOOT and effect.is_simple else IN_DECK):
        return None
    # Gear and arenas do at Ready what has a price, a `may` or a duration.
    is_timed = place in ALL_DUEL - {Place.HEX} and (effect.may or effect.prices or effect.lasts)
    return None if is_timed else ""


def _too_late(step: Step, moment: Moment | None, place: Place) -> str | None:
    """Return why a step that stands for the rest of the turn would come too late to count."""
    if moment is Moment.START_OF_TURN:
        return None
    later = f"put `next turn:` before `{step}`"
    if moment in (Moment.END_OF_TURN, Moment.KNOCKED_OUT):
        return f"the turn is over by then: {later}"
    if step.verb is WIN_SET and (moment or place in IN_DECK - {Place.SET}):
        return f"the Set is decided by then: {later}"
    is_in_a_fight = moment in IN_AN_ATTACK or place in (Place.ATTACK, Place.BLOCK)
    if step.subject in (Box.MOVE, COMBAT_ZONE) and (is_in_a_fight or (moment and step.on_self)):
        return f"the move is made by then: {later}"
    is_attacker = moment in (Moment.ATTACK, Moment.HIT)
    if moment not in IN_AN_ATTACK or step.serves_attacker is not is_attacker:
        return None
    if step.verb is REACH:
        return f"the shot is made by then: {later}"
    if moment in IN_A_THROW:
        return None
    sooner = Moment.ATTACK if moment is Moment.HIT else Moment.DEFENCE
    return f"the hits are counted by then: start with `{sooner}:`, or {later}"


def _unknown_yet(effect: Effect, place: Place) -> str | None:
    """Return why a number or a fact in the line is not known when it is needed."""
    early = Effect(None, effect.guard, () if effect.moment else effect.steps)
    late = Effect(effect.moment, effect.check, effect.steps if effect.moment else ())
    for part in (early, late):
        moment, names = part.moment, part.reads
        if HITS in names and moment not in (Moment.HIT, Moment.STRUCK):
            return "`hits` is known only after `on hit:` or `when hit:`"
        if SIXES in names and moment not in IN_AN_ATTACK:
            return "`sixes` is known only once the dice are rolled, as after `on attack:`"
        if moment not in (None, Moment.START_OF_TURN):
            continue
        is_at_ready = moment or place in ALL_DUEL or (effect.lasts and effect.lasts.first)
        unknown = {*ALLOTTED, WON_SET, MOVED} if is_at_ready else set()
        unknown |= {MOVED} if place in AT_GO | {Place.SET, Place.MOVE} else set()
        unknown |= {WON_SET} if place is Place.SET else set()
        for name in sorted(names & unknown):
            first = Moment.DEFENCE if effect.step.serves_attacker is False else Moment.ATTACK
            return f"`{name}` is not known yet when this is judged: put `{first}:` first"
    return None
