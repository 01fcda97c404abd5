"""Explains to a newcomer what events leave unsaid: where dice came from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from matrixc.core.prose import counted
from matrixc.fight.effects import IN_A_THROW, Box, Place, holding
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.bonuses import bonus, guarding, in_force, wielded, working_weapons
from matrixc.fight.rules.choices import Accept, Play, Strike
from matrixc.fight.rules.setup import InForce, Setup
from matrixc.fight.rules.state import State
from matrixc.fight.rules.view import View
from matrixc.fight.sentences import deeds
from matrixc.fight.tables import DeckCard, Weapon

_Terms = list[tuple[int, str]]
"""Numbers of dice, each with its source."""


class Commentary:
    """Listens to a match. It says only what everyone can see, by the event's number."""

    def __init__(self) -> None:
        self.sums: dict[int, list[str]] = {}
        """How the dice of each attack, and of its block, add up."""
        self._heard = 0

    def hear(self, state: State, event: ev.Event) -> None:
        if isinstance(event, ev.Attacked) and event.attack:
            self.sums[self._heard] = list(_sums(state, event))
        self._heard += 1


def bonuses_for_box(view: View, box: Box) -> str:
    """Return what a die in `box` would bring with it, as in `+1 Sai, +2 Flurry`."""
    setup, seat, me = view.setup, view.seat, view.me
    laid = [each for card in view.face_down for each in _effects(card, me.ready_pool)]
    terms = _terms([*in_force(setup, seat, me), *laid], box)
    for weapon in working_weapons(setup, seat, me) if box is Box.ATTACK else ():
        terms += [(dice, f"with {name}") for dice, name in _terms(wielded(me, weapon), box)]
    return ", ".join(f"{_sign(dice)}{abs(dice)} {source}" for dice, source in terms)


def aim_question(view: View) -> str:
    """Return the question that asks for an enemy, without a capital."""
    match view.aiming:
        case Strike():
            return "attack whom?" if view.in_contact else "shoot at whom?"
        case Play(card) if card.place is not Place.SET:  # A card for the Set is still a secret.
            return f"aim {card.name} at whom?"
        case _:
            return "aim your cards at whom?"


def offer(view: View, choice: Accept) -> str:
    """Return what a card asks of its owner, without a capital or a question mark."""
    if choice.hex is not None:
        return f"place {choice.effect.step.subject} on which hex"
    words = deeds(replace(choice.effect, may=True), Place.GO)
    if choice.effect.moment not in IN_A_THROW or not view.engagement:
        return words
    attack, block = (
        " ".join(map(str, sorted(view.fighters[seat].notes.throw))) for seat in view.engagement
    )
    return f"the attack is {attack} against {block or 'no block'}, and {words}"


def enemy_facts(view: View, seat: int) -> str:
    """Return what bears on the choice of an enemy."""
    seen = view.fighters[seat]
    apart = view.setup.arena.distance(view.me.hex, seen.hex)
    facts = [counted(seen.pool, "die", "dice")]
    facts += [f"{counted(seen.hits, 'hit')} taken"] if seen.hits else []
    facts += [f"{seen.attack} in Attack", f"{seen.block} in Block"] if view.set_order else []
    return ", ".join([*facts, "in contact" if apart == 1 else f"{apart} hexes away"])


def _sums(state: State, blow: ev.Attacked) -> Iterator[str]:
    """Yield the sum behind each side's dice, unless they are just those in its box."""
    setup, other = state.setup, blow.target
    attacker, defender = state.fighters[blow.by], state.fighters[other]
    if blow.ranged and blow.using:
        losses = [term for each in attacker.boosts for term in _terms([each], Box.ATTACK)]
        losses = [(dice, source) for dice, source in losses if dice < 0]
        own = len(blow.attack) - sum(dice for dice, _ in losses)
        yield _sum("Shot", own, f"from {blow.using.name}", losses, len(blow.attack))
    else:
        weapon = wielded(attacker, blow.using)
        terms = _terms([*weapon, *in_force(setup, blow.by, attacker)], Box.ATTACK)
        if terms := terms + _thrown_in(setup, attacker.attack, terms, len(blow.attack)):
            yield _sum("Attack", attacker.attack, "in the box", terms, len(blow.attack))
    if defender.block and defender.paralyzed:
        yield "Block: none, while paralyzed"
    elif defender.block:
        terms = _terms(guarding(setup, other, defender, blow.ranged), Box.BLOCK)
        spent = "spent on shots" if len(setup.seats) == 2 else "spent already"
        terms += [(-defender.spent, spent)] if defender.spent else []
        if terms := terms + _thrown_in(setup, defender.block, terms, len(blow.block)):
            yield _sum("Block", defender.block, "in the box", terms, len(blow.block))


def _thrown_in(setup: Setup, first: int, terms: _Terms, rolled: int) -> _Terms:
    """Return the dice that `on attack` or `on defence` added to a throw, or took from it."""
    change = rolled - max(0, first + sum(dice for dice, _ in terms))
    return [(change, "after the roll")] if change and setup.composes else []


def _sum(title: str, first: int, where: str, terms: _Terms, rolled: int) -> str:
    rest = "".join(f" {_sign(dice)}\xa0{abs(dice)}\xa0{source}" for dice, source in terms)
    return f"{title}: {first} {where}{rest}" + (f" =\xa0{rolled}" if terms else "")


def _sign(dice: int) -> str:
    return "−" if dice < 0 else "+"


def _effects(card: Weapon | DeckCard, pool: int) -> list[InForce]:
    return [InForce(card.name, effect) for effect in holding(card.effects, pool)]


def _terms(effects: Iterable[InForce], box: Box) -> _Terms:
    by_source: dict[str, int] = defaultdict(int)
    for source, effect in effects:
        by_source[source] += bonus([effect], box)
    return [(dice, source) for source, dice in by_source.items() if dice]
