"""An effect is one line of a card: a rule of `core.rule`, whose step names one of `fight.verbs`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, cast

from matrixc.core import rule
from matrixc.core.rule import Relation, Rule, Variable, Who, evaluate

if TYPE_CHECKING:
    from matrixc.fight.verbs.verb import Verb

MAX_DICE = 60
MAX_USES = 20

_ENERGY = Variable("energy")


class Box(StrEnum):
    """One of the three actions that dice are allocated to."""

    MOVE = "move"
    ATTACK = "attack"
    BLOCK = "block"


class Condition(StrEnum):
    """What the rulebook calls a condition: something that a fighter suffers from."""

    POISON = "poison"
    BURN = "burn"
    PARALYSIS = "paralysis"

    @property
    def verb(self) -> str:
        return "paralyze" if self is Condition.PARALYSIS else self.value

    @property
    def adjective(self) -> str:
        return f"{self.verb.removesuffix('e')}ed"


class Place(StrEnum):
    """Where an effect is written. The first five are the timings of an Action card."""

    SET = "set"
    GO = "go"
    MOVE = "move"
    ATTACK = "attack"
    BLOCK = "block"
    COMPANION = "companion"
    WARRIOR = "warrior"
    WEAPON = "weapon"
    EQUIPMENT = "equipment"
    HEX = "hex"
    ARENA = "arena"


TIMINGS = (Place.SET, Place.GO, Place.MOVE, Place.ATTACK, Place.BLOCK)

WHEN_PLAYED = {
    Place.SET: "Play it instead of the coin flip.",
    Place.GO: "Play it at the start of Go.",
    Place.COMPANION: "Play it at the start of Go.",
    Place.MOVE: "Lay it face down on Move.",
    Place.ATTACK: "Face down on Attack; not for shots.",
    Place.BLOCK: "Lay it face down on Block.",
}

Places = frozenset[Place]

NOWHERE = Places()
ON_GEAR = Places({Place.WARRIOR, Place.WEAPON, Place.EQUIPMENT})
ON_GROUND = Places({Place.HEX, Place.ARENA})
ALL_DUEL = ON_GEAR | ON_GROUND
AT_GO = Places({Place.GO, Place.COMPANION})
IN_DECK = AT_GO | set(TIMINGS)


class Moment(StrEnum):
    """What an instant can wait for. Authors know it as a trigger."""

    HIT = "on hit"
    BLOCK = "on block"
    END_OF_TURN = "at end of turn"
    ENTER = "on enter"

    @property
    def places(self) -> Places:
        return {
            Moment.HIT: ON_GEAR | {Place.ATTACK, Place.COMPANION},
            Moment.BLOCK: ON_GEAR | {Place.BLOCK},
            Moment.END_OF_TURN: ALL_DUEL,
            Moment.ENTER: ON_GROUND,
        }[self]

    def describe(self, place: Place) -> str:
        where = "here" if place is Place.HEX else "anywhere"
        return {
            Moment.HIT: "if it hits" if place in (Place.WEAPON, Place.COMPANION) else "if you hit",
            Moment.BLOCK: "if you block every die of a close attack",
            Moment.END_OF_TURN: "at the end of each turn",
            Moment.ENTER: f"when you step or are pushed {where}",
        }[self]


@dataclass(frozen=True, slots=True)
class Step(rule.Step):
    """A verb of Fight Dice with its parts. The subject is a box, a condition or a text."""

    verb: Verb
    amount: int = 1
    lowest: int = 0
    """The lowest face on which a die that it rolls succeeds."""

    def __str__(self) -> str:
        return self.verb.spell(self)

    @property
    def box(self) -> Box:
        return cast(Box, self.subject)

    @property
    def condition(self) -> Condition:
        return cast(Condition, self.subject)

    @property
    def on_self(self) -> bool:
        return self.who is Who.SELF


class Effect(Rule[Moment | None]):
    """With no moment, an instant happens as its card is played, and any other step stands.

    The guard is an `if` on the owner's energy, which is judged at Ready.
    """

    guard: tuple[rule.Condition, ...]
    steps: tuple[Step, ...]

    def __str__(self) -> str:
        guard = f"if energy is {self.bound}" if self.guard else None
        return ": ".join(filter(None, [guard, self.moment, str(self.step)]))

    def __hash__(self) -> int:
        # The expert's caches hash effects all the time, and these parts tell nearly all apart.
        return hash((self.verb, self.step.amount, self.step.subject))

    @cached_property
    def step(self) -> Step:
        """Return the step: the language gives a line only one."""
        (step,) = self.steps
        return step

    @cached_property
    def verb(self) -> Verb:
        return self.step.verb

    @property
    def threshold(self) -> tuple[int, bool]:
        """Return the energy in the guard, and whether it holds from there upwards."""
        ((_, relation, energy),) = self.guard
        return cast(int, energy), relation is Relation.OR_MORE

    @property
    def bound(self) -> str:
        """Return the words of the guard, as in `4 or less`."""
        return " and ".join(f"{energy} {relation}" for _, relation, energy in self.guard)

    @cached_property
    def unguarded(self) -> Effect:
        return Effect(self.moment, (), self.steps) if self.guard else self

    @cached_property
    def aimed_at_self(self) -> Effect:
        return Effect(self.moment, self.guard, (replace(self.step, who=Who.SELF),))

    def holds(self, pool: int) -> bool:
        return all(evaluate(condition, lambda _: pool) for condition in self.guard)

    def at(self, moment: Moment | None) -> Effect:
        return Effect(moment, self.guard, self.steps)

    def if_energy(self, energy: int, or_more: bool) -> Effect:
        relation = Relation.OR_MORE if or_more else Relation.OR_LESS
        return Effect(self.moment, (rule.Condition(_ENERGY, relation, energy),), self.steps)


def holding(effects: Iterable[Effect], pool: int) -> list[Effect]:
    """Return the effects that hold in a turn begun with `pool` dice, without their guards."""
    return [effect.unguarded for effect in effects if not effect.guard or effect.holds(pool)]


def steps_of(effects: Iterable[Effect], verb: Verb) -> list[Step]:
    """Return the steps of `verb` that wait for neither a moment nor a guard."""
    return [e.step for e in effects if e.verb is verb and not (e.moment or e.guard)]


def steps_at(effects: Iterable[Effect], moment: Moment) -> tuple[Step, ...]:
    """Return the steps that wait for `moment`, and for no guard."""
    return tuple([e.step for e in effects if e.moment is moment and not e.guard])


def places_for(effect: Effect) -> Places:
    """Return the places where the engine carries `effect` out. Elsewhere it is a mistake."""
    step, verb, moment = effect.step, effect.verb, effect.moment
    if (effect.guard and not verb.takes_guard) or (moment and not verb.is_instant):
        return NOWHERE
    places = (moment.places if moment else verb.places(step)) - verb.barred(step, moment)
    # The ground acts on the fighter who stands on it, and has no opponent.
    return places if step.on_self else places - ON_GROUND


def sentence(effect: Effect, place: Place) -> str:
    """Return a sentence that tells a card's owner what `effect` does in `place`."""
    clause = effect.verb.describe(effect.step, place)
    if effect.moment:
        clause = f"{effect.moment.describe(place)}, {clause}"
    elif effect.verb.shoves > 0 and place in (Place.ATTACK, Place.BLOCK):
        clause += "; the attack is still rolled"
    if effect.guard:
        clause = f"if your energy at Ready is {effect.bound}: {clause}"
    return clause if effect.verb.is_text else f"{clause[0].upper()}{clause[1:]}."
