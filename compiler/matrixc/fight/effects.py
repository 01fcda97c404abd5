"""An effect is one line of a card: a rule of `core.rule`, whose steps name `fight.verbs`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, cast

from matrixc.core import rule
from matrixc.core.dice import Dice
from matrixc.core.prose import counted
from matrixc.core.rule import Amount, Guard, Relation, Rule, Variable, Who, dice_in, terms, tests_in
from matrixc.fight.quantities import (
    CARDS,
    COMBAT_ZONE,
    DISTANCE,
    ENERGY,
    FACTS,
    QUANTITIES,
    SPELLING,
    STANDS_ON,
    usual,
)

if TYPE_CHECKING:
    from matrixc.fight.verbs.verb import Verb

MAX_DICE = 60
MAX_USES = 20

MAX_COUNTER = 99

_ENERGY = Variable(ENERGY)
_STAND_IN = 987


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

ANSWERED_BY = {Place.MOVE: Place.MOVE, Place.ATTACK: Place.BLOCK, Place.BLOCK: Place.ATTACK}

Places = frozenset[Place]

NOWHERE, EVERYWHERE = Places(), Places(Place)
ON_GEAR = Places({Place.WARRIOR, Place.WEAPON, Place.EQUIPMENT})
ON_GROUND = Places({Place.HEX, Place.ARENA})
ALL_DUEL = ON_GEAR | ON_GROUND
AT_GO = Places({Place.GO, Place.COMPANION})
IN_DECK = AT_GO | set(TIMINGS)


class Moment(StrEnum):
    """What a line can wait for. Authors know it as a trigger."""

    HIT = "on hit"
    BLOCK = "on block"
    END_OF_TURN = "at end of turn"
    ENTER = "on enter"
    START_OF_TURN = "at start of turn"
    ATTACK = "on attack"
    DEFENCE = "on defence"
    STRUCK = "when hit"
    CONTACT = "on contact"
    KNOCKED_OUT = "when knocked out"


FIRST_MOMENTS = (Moment.HIT, Moment.BLOCK, Moment.END_OF_TURN, Moment.ENTER)
"""Those that format 2 of the stored tables has."""
IN_A_THROW = (Moment.ATTACK, Moment.DEFENCE)
IN_AN_ATTACK = (*IN_A_THROW, Moment.HIT, Moment.BLOCK, Moment.STRUCK)


class Stay(NamedTuple):
    """A duration: its first and last turns, counting the present one as 0."""

    first: int
    last: int

    def __str__(self) -> str:
        if self.first:
            return "next turn"
        return "for the duel" if self == THE_DUEL else f"for {counted(self.last + 1, 'turn')}"


NEXT_TURN, THE_DUEL = Stay(1, 1), Stay(0, 10**9)


@dataclass(frozen=True, slots=True)
class Step(rule.Step):
    """A verb of Fight Dice with its parts. The subject is a box, a condition, a name or a text."""

    verb: Verb
    amount: int = 1
    """With a `formula`, this is only its sign and its usual size."""
    lowest: int = 0
    """The lowest face on which a die that it rolls succeeds."""
    formula: Amount | None = None
    """Its size, if that is not known until it happens."""
    limit: int = 0
    """The most that a counter holds, or the face that another counts as."""
    ground: tuple[Effect, ...] = ()
    """The effects of the terrain that it places."""

    def __str__(self) -> str:
        if self.formula is None:
            return self.verb.spell(self)
        size = SPELLING.amount(self.formula)
        if isinstance(self.formula, Dice) and self.verb.counts_d6 and self.formula.sides == 6:
            size = f"a roll of {size}"
        if self.verb.spell_formula:
            return self.verb.spell_formula(self, size)
        return self.worded(self.verb.spell, size)

    def worded(self, words: Callable[[Step], str], size: str) -> str:
        """Return the step's `words`, with `size` in the place of its number."""
        return words(self.sized(_STAND_IN)).replace(str(_STAND_IN), size)

    def sized(self, size: int) -> Step:
        return replace(self, amount=-size if self.amount < 0 else size, formula=None)

    def of(self, size: Amount) -> Step:
        if isinstance(size, int):
            return self.sized(max(0, size))
        return replace(self.sized(max(1, min(usual(size), MAX_DICE))), formula=size)

    @property
    def box(self) -> Box:
        return cast(Box, self.subject)

    @property
    def condition(self) -> Condition:
        return cast(Condition, self.subject)

    @property
    def on_self(self) -> bool:
        return self.who is Who.SELF

    @property
    def is_turned(self) -> bool:
        """Return whether it falls on the fighter whom its verb does not usually mean."""
        return self.who is not self.verb.who and "target" not in self.verb.parts

    @property
    def serves_attacker(self) -> bool | None:
        """Return whether it changes its owner's attack or the opponent's, if it changes either."""
        if self.verb.happens or self.subject not in (Box.ATTACK, Box.BLOCK):
            return not self.on_self if "lowest" in self.verb.parts else None  # A save.
        is_own_box = self.on_self and not self.verb.is_forced
        return is_own_box == (self.subject is Box.ATTACK)

    def alone(self, moment: Moment | None = None) -> Effect:
        return Effect(moment, (), (self,))


@dataclass(frozen=True)
class Effect(Rule[Moment | None]):
    """A line: `lasts: if guard: moment: otherwise, if check, may: prices, then: steps`.

    The guard is judged at Ready, or as the card is played. With no moment, instants happen then
    too, and other steps stand for the turn.
    """

    steps: tuple[Step, ...]
    check: Guard = ()
    """The guard that is judged at the moment."""
    lasts: Stay | None = None
    """The turns in which the line is in play."""
    then: Stay | None = None
    """The turns in which its steps are done, once it has happened."""

    def __str__(self) -> str:
        early, late = (self.guard, self.check) if self.moment else ((), self.guard)
        gate = ["otherwise" * self.otherwise, _if(late), "may" * self.may]
        opening = [self.lasts, _if(early), self.moment, ", ".join(filter(None, gate))]
        deeds = ", ".join(map(str, self.deeds))
        body = [*map(str, self.prices), f"{self.then}: {deeds}" if self.then else deeds]
        return ": ".join(map(str, filter(None, [*opening, ", ".join(filter(None, body))])))

    def __hash__(self) -> int:
        # The expert's caches hash effects all the time, and these parts tell nearly all apart.
        return hash((self.verb, self.step.amount, self.step.subject))

    @cached_property
    def prices(self) -> tuple[Step, ...]:
        return tuple([step for step in self.steps if step.verb.is_price])

    @cached_property
    def deeds(self) -> tuple[Step, ...]:
        return tuple([step for step in self.steps if not step.verb.is_price])

    @cached_property
    def step(self) -> Step:
        """Return the main step, which is the only one of a simple line."""
        return (self.deeds or self.steps)[0]

    @cached_property
    def verb(self) -> Verb:
        return self.step.verb

    @cached_property
    def is_simple(self) -> bool:
        """Return whether it is one fixed step, with no more than a trigger and an `if` on energy.

        The rules read such a line as it stands. Any other they first judge, into simple ones.
        """
        step, verb = self.step, self.verb
        parts = (
            self.may or self.otherwise or self.check or self.lasts or self.then or self.steps[1:]
        )
        return (
            not (parts or step.formula is not None or step.is_turned or verb.is_judged)
            and (not self.guard or is_threshold(self.guard))
            and (not self.moment or verb.is_instant)
        )

    @cached_property
    def is_bare(self) -> bool:
        return self.is_simple and not (self.guard or self.moment)

    @cached_property
    def is_composed(self) -> bool:
        """Return whether it needs format 3 of the stored tables, and the rules that go with it."""
        is_new = self.verb.legend.format > 2 or self.moment not in (None, *FIRST_MOMENTS)
        return is_new or not self.is_simple

    @property
    def threshold(self) -> tuple[int, bool]:
        """Return the energy in a simple line's guard, and whether it holds from there upwards."""
        _, relation, energy = cast(rule.Condition, self.guard[0])
        return cast(int, energy), relation is Relation.OR_MORE

    @cached_property
    def unguarded(self) -> Effect:
        return replace(self, guard=(), lasts=None) if self.guard or self.lasts else self

    @cached_property
    def aimed_at_self(self) -> Effect:
        return replace(self, steps=tuple([replace(step, who=Who.SELF) for step in self.steps]))

    def does(self, name: str) -> bool:
        """Return whether a step has the verb of this name, which the rules cannot import."""
        return any(step.verb.name == name for step in self.steps)

    def holds(self, pool: int) -> bool:
        """Return whether the guard holds with this energy, if that alone decides it."""
        if not is_threshold(self.guard):
            return True
        energy, or_more = self.threshold
        return pool >= energy if or_more else pool <= energy

    def at(self, moment: Moment | None) -> Effect:
        return replace(self, moment=moment)

    def if_energy(self, energy: int, or_more: bool) -> Effect:
        relation = Relation.OR_MORE if or_more else Relation.OR_LESS
        return replace(self, guard=(rule.Condition(_ENERGY, relation, energy),))

    @property
    def tests(self) -> list[rule.Condition | rule.Fact]:
        return list(tests_in(self.guard + self.check))

    @property
    def amounts(self) -> list[Amount | rule.Condition]:
        """Return all that the line works out: its comparisons, and its steps' formulas."""
        compared = [test for test in self.tests if isinstance(test, rule.Condition)]
        return [*compared, *(step.formula for step in self.steps if step.formula is not None)]

    @cached_property
    def reads(self) -> set[str]:
        """Return the names of the quantities, counters and facts that it reads."""
        read = {t.name for each in self.amounts for t in terms(each) if isinstance(t, Variable)}
        return read | {test.name for test in self.tests if isinstance(test, rule.Fact)}

    @cached_property
    def reads_other(self) -> bool:
        """Return whether it asks anything about the opponent, or how far off that is."""
        named = [t for each in self.amounts for t in terms(each) if isinstance(t, Variable)]
        facts = [test for test in self.tests if isinstance(test, rule.Fact)]
        return DISTANCE in self.reads or Who.OTHER in [t.who for t in named] + [
            t.who for t in facts
        ]

    @property
    def counters(self) -> set[str]:
        """Return the names of the counters that it reads or changes."""
        changed = {s.subject for s in self.steps if "counter" in s.verb.parts and s.verb.happens}
        return (self.reads | changed) - {*QUANTITIES, *FACTS, CARDS}

    @property
    def terrain(self) -> list[str]:
        """Return the names of the terrain that it places, ignores or asks about."""
        named = [step.subject for step in self.steps if "terrain" in step.verb.parts]
        facts = [test for test in self.tests if isinstance(test, rule.Fact)]
        named += [fact.subject for fact in facts if fact.name == STANDS_ON]
        return [name for name in named if name != COMBAT_ZONE]

    @property
    def can_be_thrown(self) -> bool:
        return all(dice.can_be_rolled for each in self.amounts for dice in dice_in(each))


def _if(guard: Guard) -> str:
    return f"if {SPELLING.guard(guard)}" if guard else ""


def is_threshold(guard: Guard) -> bool:
    """Return whether a guard only sets a bound to its owner's energy."""
    match guard:
        case (rule.Condition(left, Relation.OR_LESS | Relation.OR_MORE, int()),):
            return left == _ENERGY
    return False


def holding(effects: Iterable[Effect], pool: int) -> list[Effect]:
    """Return the lines that may hold in a turn begun with `pool` dice, simple ones unguarded."""
    return [e.unguarded if e.is_simple else e for e in effects if not e.guard or e.holds(pool)]


def steps_of(effects: Iterable[Effect], verb: Verb) -> list[Step]:
    """Return the steps of `verb` that wait for nothing."""
    return [e.step for e in effects if e.verb is verb and e.is_bare]


def steps_at(effects: Iterable[Effect], moment: Moment) -> tuple[Step, ...]:
    """Return the steps that wait for `moment` and for no guard at Ready, at their usual sizes."""
    due = [e for e in effects if e.moment is moment and not e.guard]
    return tuple([step for effect in due for step in effect.deeds if not step.is_turned])


def uses_verb(effects: Iterable[Effect], verb: Verb) -> bool:
    return any(step.verb is verb for effect in effects for step in effect.steps)


def spelled(effects: Iterable[Effect]) -> str:
    """Return a card's lines as one, without its `text:`."""
    lines = [effect for effect in effects if effect.verb.name != "text"]
    return (", " if all(each.is_simple for each in lines) else "; ").join(map(str, lines))
