"""Checks for effects that could never happen, and numbers that make no sense."""

from collections.abc import Iterator, Mapping

from matrixc.core.checks import TOO_LARGE
from matrixc.core.diagnostics import Check, Diagnostic, Label, Severity
from matrixc.core.prose import listed, shortened
from matrixc.fight import effects as fx
from matrixc.fight.effects import Box, Place
from matrixc.fight.parse.remedies import working_in
from matrixc.fight.syntax import Definition, EffectLine, Kind, Name, StatName
from matrixc.fight.tables import MAX_BONUS_DICE, MAX_ENERGY
from matrixc.fight.verbs.standing import RANGE, SHOOT, USES

BAD_NUMBER = Check(
    "bad-number",
    Severity.ERROR,
    finds="Energy or an effect of 0, a weapon with a range of 1, or an `if` that can never hold.",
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
    yield from faults
    if faults or not definition.is_whole:
        return
    yield from check_bonus_total(definition.bonus_dice, definition.name)
    yield from _check_ranged(definition, rules)
    is_idle = all(rule.effect.verb is USES for rule in definition.lines(EffectLine))
    if is_idle and place is not Place.ARENA and (rules or place is not Place.WARRIOR):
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
            hint = f"this fighter begins each turn with 1 to {most} energy"
            yield BAD_NUMBER.at(span, f"energy is never {effect.bound}", hint=hint)


def _fault(rule: EffectLine, place: Place) -> Diagnostic | None:
    effect, step, verb = rule.effect, rule.effect.step, rule.effect.verb
    if verb.counts_dice and (dice := abs(step.amount)) > fx.MAX_DICE:
        hint = f"the limit is {fx.MAX_DICE}"
        return TOO_LARGE.at(rule.span, f"{dice:,} dice are too many for one effect", hint=hint)
    if verb is USES and step.amount > fx.MAX_USES:
        hint = f"the limit is {fx.MAX_USES}; leave the line out for a card that never runs out"
        return TOO_LARGE.at(rule.span, f"{step.amount:,} uses are too many to tick off", hint=hint)
    if step.amount == 0 or not verb.is_valid(step):
        return BAD_NUMBER.at(rule.span, f"`{effect}` does nothing", hint="use 1 or more")
    if place not in fx.places_for(effect):
        return _wrong_timing(rule, place)
    if place is Place.WEAPON and effect.unguarded == RANGE(1):
        hint = "one hex away is contact: use 2 or more, or remove the line"
        return BAD_NUMBER.at(rule.span, "a weapon with range 1 can never shoot", hint=hint)
    return None


def _wrong_timing(rule: EffectLine, place: Place) -> Diagnostic:
    effect = rule.effect
    places = [_PLACE_NAMES[each] for each in Place if each in fx.places_for(effect)]
    hint = (
        f"it works on {listed(places, 'or', most=11)}" if places else "remove it: it works nowhere"
    )
    if forms := working_in(rule, place):
        is_retargeted = forms[0].effect.step != effect.step
        why = "the ground acts on the fighter who stands on it: write"
        lines = listed((f"`{form}`" for form in forms), "or")
        hint = f"{why if is_retargeted else 'say when it happens:'} {lines}"
    elif place in fx.ON_GROUND and effect.verb.shoves:
        hint = "only a fighter can push or pull; people can play a current after `rule:`"
    message = f"`{effect}` would never happen on {_PLACE_NAMES[place]}"
    return WRONG_TIMING.at(rule.span, message, hint=hint)


def _check_ranged(card: Definition, rules: list[EffectLine]) -> Iterator[Diagnostic]:
    if card.kind is Kind.WEAPON and card.bonus_dice[Box.ATTACK] < 1:
        needy, cure = [rule for rule in rules if rule.effect.verb is RANGE], "+2 attack"
    elif card.kind is Kind.COMPANION and all(effect.verb is not SHOOT for effect in card.effects):
        needy = [rule for rule in rules if rule.effect.verb is RANGE or rule.effect.moment]
        cure = "shoot 2 dice"
    else:
        return
    if needy:
        yield RANGED_WITHOUT_DICE.at(
            card.name.span,
            f"{shortened(card.name.text)} has no dice to shoot with",
            hint=f"a ranged attack rolls only the card's own dice: add a line like `{cure}`",
            related=[Label(rule.span, "this needs them") for rule in needy[:3]],
        )
