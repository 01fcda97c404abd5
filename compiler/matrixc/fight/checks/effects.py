"""Checks for effects that could never happen, and numbers that make no sense."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from matrixc.core.checks import TOO_LARGE
from matrixc.core.diagnostics import Check, Diagnostic, Label, Severity
from matrixc.core.dice import MAX_COUNT, MAX_SIDES
from matrixc.core.prose import listed, shortened
from matrixc.fight import effects as fx
from matrixc.fight.effects import Box, Moment, Place
from matrixc.fight.fit import misfit, places_for
from matrixc.fight.parse.clauses import TRIGGERS
from matrixc.fight.parse.remedies import working_in
from matrixc.fight.quantities import SPELLING
from matrixc.fight.syntax import Definition, EffectLine, Kind, Name, StatName
from matrixc.fight.tables import MAX_BONUS_DICE, MAX_ENERGY
from matrixc.fight.verbs.modifiers import COUNTER, TEXT
from matrixc.fight.verbs.standing import RANGE, SHOOT, USES

BAD_NUMBER = Check(
    "bad-number",
    Severity.ERROR,
    finds="Energy or an effect of 0, a weapon with a range of 1, an `if` that can never hold, "
    "or a counter or dice past their limits.",
    why="A warrior with no energy is already out, and an effect of 0 does nothing. "
    "One hex away is contact, where a weapon cannot shoot.",
    bad="WARRIOR Ghost\n  energy 0\n",
    good="WARRIOR Ghost\n  energy 1\n",
)

WRONG_TIMING = Check(
    "wrong-timing",
    Severity.ERROR,
    finds="An effect on a card, hex or arena where it would never happen.",
    why="Each card is used at one moment of the turn. A Block card, for one, is turned over "
    "after the fighters have moved, too late to add Move dice.",
    bad="ACTION Sprint (block)\n  +3 move\n",
    good="ACTION Sprint (move)\n  +3 move\n",
)

RANGED_WITHOUT_DICE = Check(
    "ranged-without-dice",
    Severity.ERROR,
    finds="A weapon with a range and no attack dice, or a companion with a range or an `on hit` "
    "that does not shoot.",
    why="A ranged attack rolls only the card's own dice, so this one could never hit.",
    bad="WEAPON Sling\n  costs 1\n  range 4\n",
    good="WEAPON Sling\n  costs 1\n  +1 attack\n  range 4\n",
)

NO_EFFECT = Check(
    "no-effect",
    Severity.WARNING,
    finds="A weapon, equipment, Action or Companion card that does nothing.",
    why="It takes up points or a place in the deck. If it is a bluff, add `// allow: no-effect`.",
    bad="ACTION Sprint (move)\n> Run!\n",
    good="ACTION Sprint (move)\n> Run!\n  +3 move\n",
)

_PLACE_NAMES = {
    **{timing: f"a ({timing}) card" for timing in fx.TIMINGS},
    Place.ATTACK: "an (attack) card",
    Place.COMPANION: "a companion",
    Place.WARRIOR: "a warrior",
    Place.WEAPON: "a weapon",
    Place.EQUIPMENT: "equipment",
    Place.HEX: "a hex",
    Place.ARENA: "a whole arena",
}


def check_effects(definition: Definition) -> Iterator[Diagnostic]:
    if definition.kind is Kind.WARRIOR:
        yield from _check_energy(definition)
    if (place := definition.place) is None:
        return
    rules = [rule for rule in definition.lines(EffectLine) if place is Place.ARENA or not rule.hex]
    faults = [found for rule in rules if (found := _fault(rule, Place.HEX if rule.hex else place))]
    faults += _check_ifs(definition, rules)
    faults += _check_chains(rules)
    faults += _check_durations(definition, rules)
    yield from faults
    if faults or not definition.is_whole:
        return
    yield from check_bonus_total(definition.bonus_dice, definition.name)
    yield from _check_ranged(definition, rules)
    is_idle = all(
        rule.effect.verb in (USES, COUNTER, TEXT) for rule in definition.lines(EffectLine)
    )
    if is_idle and place not in fx.ON_GROUND and (rules or place is not Place.WARRIOR):
        message = f"{shortened(definition.name.text)} does nothing"
        yield NO_EFFECT.at(definition.name.span, message, hint="add an effect on a line below it")


def check_bonus_total(totals: Mapping[Box, int], name: Name) -> Iterator[Diagnostic]:
    for box, total in totals.items():
        if total > MAX_BONUS_DICE:
            message = f"{shortened(name.text)} adds {total:,} dice to {box.title()}"
            yield TOO_LARGE.at(name.span, message, hint=f"the limit is {MAX_BONUS_DICE} bonus dice")


def _check_energy(warrior: Definition) -> Iterator[Diagnostic]:
    energy = warrior.stat(StatName.ENERGY)
    hint = f"energy is from 1 to {MAX_ENERGY}; the rulebook's fighters have 12"
    if energy and energy.value == 0:
        yield BAD_NUMBER.at(energy.span, "a warrior with no energy is already out", hint=hint)
    elif energy and energy.value > MAX_ENERGY:
        yield TOO_LARGE.at(energy.span, f"{energy.value:,} energy is too much", hint=hint)


def _check_ifs(definition: Definition, rules: list[EffectLine]) -> Iterator[Diagnostic]:
    most = definition.number(StatName.ENERGY) or MAX_ENERGY
    for effect, _, span in rules:
        if not (effect.holds(1) or effect.holds(most)):
            message = f"energy is never {SPELLING.guard(effect.guard).removeprefix('energy is ')}"
            hint = f"this fighter begins each turn with 1 to {most} energy"
            yield BAD_NUMBER.at(span, message, hint=hint)


def _check_durations(definition: Definition, rules: list[EffectLine]) -> Iterator[Diagnostic]:
    """Yield an error for each duration that would not count the turns that it seems to."""
    shoots = definition.place in fx.AT_GO and fx.uses_verb(definition.effects, SHOOT)
    for effect, _, span in (rule for rule in rules if rule.effect.lasts):
        if definition.kind is Kind.TERRAIN and effect.lasts != fx.THE_DUEL:
            message = "this would count from the duel's start, and not from when it is placed"
            hint = "leave it out; terrain stays until `clear this hex`, or the end of the duel"
            yield WRONG_TIMING.at(span, message, hint=hint)
        elif shoots and effect.moment is fx.Moment.HIT:
            message = "this `on hit` belongs to the card's own shots, and has no duration"
            yield WRONG_TIMING.at(span, message, hint="start the line with `on hit:`")


def _check_chains(rules: list[EffectLine]) -> Iterator[Diagnostic]:
    """Yield an error for each `otherwise` that does not go on from a line which can fail."""
    for above, rule in pairwise([None, *rules]):
        if not (rule and rule.effect.otherwise):
            continue
        first = above.effect if above else rule.effect
        can_fail = first.guard or first.check or first.may or first.prices
        if not (above and can_fail and _opening(above) == _opening(rule)):
            hint = "put it just below a line with an `if`, a `may` or a price, and the same trigger"
            yield WRONG_TIMING.at(rule.span, "this `otherwise` follows from nothing", hint=hint)
            continue
        # In a turn when an `if` before its trigger fails, the line above is not in play at all.
        earlier = [each.effect.moment for each in rules[: rules.index(above)]]
        if first.moment and first.guard and not first.otherwise and first.moment in earlier:
            message = "this `otherwise` could also follow from an earlier line"
            hint = f"move it and its `if` above the card's other `{first.moment}:` lines"
            yield WRONG_TIMING.at(rule.span, message, hint=hint)


def _opening(rule: EffectLine) -> tuple[object, ...]:
    return rule.hex and rule.hex.text, rule.effect.moment, rule.effect.lasts


def _fault(rule: EffectLine, place: Place) -> Diagnostic | None:
    effect = rule.effect
    if fault := next(filter(None, (_bad_number(rule, step) for step in effect.steps)), None):
        return fault
    if not effect.can_be_thrown:
        hint = f"a throw has 1 to {MAX_COUNT} dice, of up to {MAX_SIDES} sides, and keeps no more"
        return BAD_NUMBER.at(rule.span, "these dice cannot be thrown", hint=hint)
    if (reason := misfit(effect, place)) is not None:
        return _wrong_timing(rule, place, reason)
    if place is Place.WEAPON and effect.unguarded == RANGE(1):
        hint = "one hex away is contact: use 2 or more, or remove the line"
        return BAD_NUMBER.at(rule.span, "a weapon with range 1 can never shoot", hint=hint)
    return None


def _bad_number(rule: EffectLine, step: fx.Step) -> Diagnostic | None:
    verb, span = step.verb, rule.span
    if verb.counts_dice and (dice := abs(step.amount)) > fx.MAX_DICE:
        hint = f"the limit is {fx.MAX_DICE}"
        return TOO_LARGE.at(span, f"{dice:,} dice are too many for one effect", hint=hint)
    if verb is USES and step.amount > fx.MAX_USES:
        hint = f"the limit is {fx.MAX_USES}; leave the line out for a card that never runs out"
        return TOO_LARGE.at(span, f"{step.amount:,} uses are too many to tick off", hint=hint)
    if verb is COUNTER and not verb.is_valid(step):
        hint = f"give its start and then its most, up to {fx.MAX_COUNTER}, as in `Rage: 0 of 3`"
        return BAD_NUMBER.at(span, f"{shortened(step.subject)} cannot hold so much", hint=hint)
    if (step.amount == 0 and verb.is_signed) or not verb.is_valid(step):
        hint = "name two different faces" if "face" in verb.parts else "use 1 or more"
        return BAD_NUMBER.at(span, f"`{step}` does nothing", hint=hint)
    return None


def _wrong_timing(rule: EffectLine, place: Place, reason: str) -> Diagnostic:
    effect = rule.effect
    places = [_PLACE_NAMES[each] for each in Place if each in places_for(effect)]
    hint = reason or f"it works on {listed(places, 'or', most=len(Place))}"
    if forms := working_in(rule, place):
        lines = listed((f"`{form}`" for form in forms), "or")
        hint = f"{reason}: write {lines}" if reason else f"say when it happens: {lines}"
    elif not reason and effect.verb.happens and place in effect.verb.places:
        hint = f"say when it happens: the triggers are {TRIGGERS}"
    message = f"`{shortened(str(effect), 80)}` would never happen on {_PLACE_NAMES[place]}"
    return WRONG_TIMING.at(rule.span, message, hint=hint)


def _check_ranged(card: Definition, rules: list[EffectLine]) -> Iterator[Diagnostic]:
    if card.kind is Kind.WEAPON and card.bonus_dice[Box.ATTACK] < 1:
        needy, cure = [rule for rule in rules if rule.effect.verb is RANGE], "+2 attack"
    elif card.place in fx.AT_GO and not fx.uses_verb(card.effects, SHOOT):
        needy, cure = [rule for rule in rules if rule.effect.verb is RANGE], "shoot 2 dice"
        if card.kind is Kind.COMPANION:
            needy += [r for r in rules if r.effect.moment is Moment.HIT and not r.effect.lasts]
    else:
        return
    if needy:
        yield RANGED_WITHOUT_DICE.at(
            card.name.span,
            f"{shortened(card.name.text)} has no dice to shoot with",
            hint=f"a ranged attack rolls only the card's own dice: add a line like `{cure}`",
            related=[Label(rule.span, "this needs them") for rule in needy[:3]],
        )
