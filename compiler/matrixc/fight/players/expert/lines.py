"""Judges composed lines on what a view shows, and answers the questions that they ask."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from matrixc.core.rule import evaluate
from matrixc.fight.effects import ANSWERED_BY, IN_A_THROW, MAX_DICE, Box, Effect
from matrixc.fight.players.expert.card_values import chance_of, entry_value, value_of
from matrixc.fight.players.expert.health import health_of_both
from matrixc.fight.quantities import ALLOTTED, DISTANCE, MOVED, STANDS_ON, WON_SET, on_average
from matrixc.fight.rules.amounts import Reader
from matrixc.fight.rules.bonuses import judged, working_weapons
from matrixc.fight.rules.choices import Accept, Choice, Pass
from matrixc.fight.rules.combat import count_hits
from matrixc.fight.rules.setup import InForce
from matrixc.fight.rules.view import View
from matrixc.fight.tables import DeckCard, Weapon
from matrixc.fight.verbs.modifiers import EXTRA_HITS
from matrixc.fight.verbs.standing import BONUS, REROLL
from matrixc.fight.verbs.values import Situation

_STILL_TO_COME = {*ALLOTTED, DISTANCE, MOVED, WON_SET, STANDS_ON}

_Card = TypeVar("_Card", bound=DeckCard)


def as_now(view: View, card: _Card) -> _Card:
    """Return a card with each composed line put as what it would come to if it were played now."""
    if not view.setup.composes or all(effect.is_simple for effect in card.effects):
        return card
    reader = Reader(view, view.seat, view.other_seat, card.name, at_ready=True)
    if card.place in ANSWERED_BY:
        # It is turned over later, so what depends on the moves or the allocations is not known.
        return replace(card, effects=tuple(_settled(card.effects, reader, _STILL_TO_COME)))
    return replace(card, effects=tuple(_settled(card.effects, reader, set())))


def weapons_now(view: View, seat: int) -> tuple[Weapon, ...]:
    """Return the weapons that a seat may attack with, as they are this turn."""
    weapons = working_weapons(view.setup, seat, view.fighters[seat])
    return tuple([weapon_as_now(view, seat, weapon) for weapon in weapons])


def weapon_as_now(view: View, seat: int, weapon: Weapon) -> Weapon:
    if not view.setup.composes:
        return weapon
    lines = judged([InForce(weapon.name, effect) for effect in weapon.effects], view.fighters[seat])
    reader = Reader(view, seat, view.other_seat if seat == view.seat else view.seat, weapon.name)
    payable = [effect for _, effect in lines if reader.can_pay(effect.prices)]
    return replace(weapon, effects=tuple(as_thrown(payable)))


def as_thrown(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Yield the effects, with those that change a throw put as the plain dice most like them."""
    for effect in effects:
        if effect.is_simple and effect.verb is EXTRA_HITS and effect.step.on_self:
            yield BONUS(Box.ATTACK, effect.step.amount)
        elif effect.moment not in IN_A_THROW:
            yield effect
        elif chance := chance_of(effect.guard + effect.check, 0):
            steps = [step.sized(int(abs(step.amount) * chance + 0.5)) for step in effect.deeds]
            plain = [step.alone() for step in steps if step.amount and not step.verb.happens]
            yield from () if effect.then else as_thrown(plain)


def _settled(effects: Sequence[Effect], reader: Reader, unknown: set[str]) -> Iterator[Effect]:
    done = False
    for effect in effects:
        done &= effect.otherwise
        if effect.moment or effect.lasts or effect.reads & unknown:
            yield effect
            continue
        chance = chance_of(effect.guard, 0, reader)
        if done or not chance or not reader.can_pay(effect.prices):
            continue
        done = holds = chance == 1
        steps = [
            step if step.formula is None
            else step.of(min(MAX_DICE, evaluate(on_average(step.formula), reader.number)))
            for step in effect.steps
        ]  # fmt: skip
        if holds and not (effect.then or effect.may):
            yield from (step.alone() for step in steps if step.amount)
        else:
            guard = () if holds else effect.guard
            yield replace(effect, guard=guard, steps=tuple(steps), otherwise=False)


def answer(view: View) -> Choice:
    """Accept what is worth its price, and place bad ground, and no other, in the enemy's way."""
    offers = [option for option in view.options if isinstance(option, Accept)]
    if offers[0].hex is not None:
        ground, usual = offers[0].effect.step.ground, Situation()
        pick = max if value_of(ground, usual) + entry_value(ground, usual) > 0 else min
        return pick(offers, key=lambda o: view.setup.arena.distance(o.hex or 0, view.other.hex))
    if not view.me.pool:
        return offers[0]  # A fighter who is knocked out has nothing to save for.
    me, other, attack = view.me, view.other, view.engagement
    is_near = view.setup.arena.distance(me.hex, other.hex) <= 2
    striking = guarding = 1 if view.in_contact else 0.5 if is_near else 0
    if attack and offers[0].effect.moment in IN_A_THROW:
        thrown, met = (view.fighters[seat].notes.throw for seat in attack)
        hits = count_hits(thrown, met)
        if attack.target == view.seat:
            guarding = hits > 0
        else:  # Nothing is gained by rerolling dice that all hit.
            striking = hits < len(thrown) or offers[0].effect.verb is not REROLL
    steps, blocking = int(not view.in_contact), me.block > 0 or not view.set_order
    situation = Situation(*health_of_both(view), striking, guarding, steps, blocking)
    return offers[0] if value_of([offers[0].effect.at(None)], situation) > 0 else Pass()
