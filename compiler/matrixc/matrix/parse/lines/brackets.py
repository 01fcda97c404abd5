"""Builds what the grammar's `bracket` rule reads, with every name as it is written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from lark import Token, Transformer, v_args

from matrixc.core.amounts import read_throw
from matrixc.core.rule import (
    Amount,
    AnyOf,
    Arithmetic,
    Condition,
    Fact,
    Guard,
    Not,
    Operator,
    Relation,
    Test,
    Variable,
    Who,
)
from matrixc.matrix import effects as model
from matrixc.matrix.effects import Action, Effect, Effects, SendBack, Stun, Use, Verb, effect
from matrixc.matrix.parse.lines.numbers import read_count
from matrixc.matrix.syntax import CounterNames, Extent

# The keys are the grammar's terminals.
_PLAIN = {"SEND_BACK": SendBack(), "STUN": Stun(), "LOST_TURN": effect(Verb.SKIP)}
_PLAIN |= {f"LONE_{name}": each for name, each in _PLAIN.items()}
_ACTIONS = {
    "AGAIN": Action.AGAIN,
    "PASS": Action.PASS,
    "WIN": Action.WIN,
    "KILL": Action.KILL,
    "YIELD": Action.LOSE,
    "TIE": Action.DRAW,
    "THEIR_SET": Action.OTHERS_SET,
    "SURVIVE": Action.SURVIVE,
}
_ROLLS = {"THE_ROLL": model.ROLL, "NEXT_ROLL": model.NEXT_ROLL}
_ENDS = {"RESET": model.ITS_START, "REFILL": model.ITS_MOST}
MAX_WORDS = 100
_BEFORE_STEP = ("OTHERWISE", "_SO", "MAY", "_ALSO", "_AND_ALSO")


class Places(NamedTuple):
    """Where the parts of a bracket are, from its start."""

    guard: Extent | None = None
    steps: tuple[Extent, ...] = ()
    counters: tuple[Extent, ...] = ()
    sets: tuple[Extent, ...] = ()
    words: int = 0

    @classmethod
    def of(cls, tokens: Sequence[Token], rule: model.Bracket | None = None) -> Places:
        def named(*kinds: str) -> tuple[Extent, ...]:
            return tuple(Extent(*extent(each)) for each in tokens if each.type in kinds)

        # A guard may hold commas and `and` too, so the steps are counted from the end.
        cuts = [0, *(at for at, x in enumerate(tokens) if x.type in _BEFORE_STEP), len(tokens) - 1]
        cuts = cuts[-1 - len(rule.steps) :] if rule else [0]
        return cls(
            Extent(*extent(tokens[1], tokens[cuts[0]])) if cuts[0] else None,
            tuple(Extent(*extent(tokens[at + 1], tokens[end - 1])) for at, end in pairwise(cuts)),
            named("COUNTER", "CHANGED", "HELD"),
            named("SET_NAME"),
            len(tokens),
        )


@dataclass(frozen=True, slots=True)
class Bracket(Extent):
    """A bracket that spells effects, or that opens as a guard does. It may still be only text."""

    rule: model.Bracket | None
    """What it says, even if it has no guard, or None if it cannot be read."""
    places: Places
    stops_at: int = 0
    """How far it could be read, from its start."""

    @property
    def effects(self) -> Effects:
        if self.rule is None:
            return ()
        return (self.rule,) if self.places.guard else self.rule.steps

    def played(self, counters: CounterNames) -> Effects:
        """Return its effects with the fields' spellings, or none if a counter has no field."""
        if self.is_too_long:
            return ()
        bound = tuple(filter(None, map(counters.bind, self.effects)))
        return bound if len(bound) == len(self.effects) else ()

    @property
    def is_too_long(self) -> bool:
        """Whether it could be nested too deeply to walk. A list of basic effects never is."""
        return self.places.words > MAX_WORDS and not all(map(model.is_basic, self.effects))

    @property
    def has_price(self) -> bool:
        return any(isinstance(each, Use) for each in self.effects)


def extent(first: Token, last: Token | None = None) -> tuple[int, int]:
    """Return the start and end of a token, or of a run of them."""
    return first.start_pos or 0, (last or first).end_pos or 0


def _who(words: Token | None) -> Who:
    """Return the fighter that words such as `your`, `you are in` or `your foe's` name."""
    first, *rest = words.casefold().split() if words else ["you"]
    is_own = first in ("you", "you're", "in", "on") or (first == "your" and not rest)
    return Who.SELF if is_own else Who.OTHER


@v_args(inline=True)
class BracketBuilder(Transformer[Token, object]):
    """Lark calls the method named after each rule with that rule's parts."""

    def bracket(self, guard: model.Bracket, *steps: Effect) -> model.Bracket:
        return replace(guard, steps=steps)

    def guard(
        self, otherwise: Token | None, tests: Guard | None, may: Token | None
    ) -> model.Bracket:
        return model.Bracket(None, tests or (), (), bool(may), bool(otherwise))

    def use(self, _: Token, amount: Token | None, name: Token) -> Effect:
        return Use(read_count(amount or ""), str(name))

    def some(self, words: Token, change: Token | None = None) -> Amount:
        amount = read_count(words) if words.type == "AMOUNT" else read_throw(words)
        if change is None:
            return amount
        sign = Operator.PLUS if change[0] == "+" else Operator.MINUS
        return Arithmetic(amount, sign, read_count(change))

    def change(self, who: Token | None, verb: Token, amount: Amount | None, name: Token) -> Effect:
        does = Verb.GAIN if verb.type == "GAIN" else Verb.LOSE
        return effect(does, 1 if amount is None else amount, str(name), _who(who))

    def lose_all(self, who: Token | None, _: Token, name: Token) -> Effect:
        held = Variable(str(name), _who(who))
        return effect(Verb.LOSE, held, *held)

    def change_after_name(self, name: Token, change: Token) -> Effect:
        return effect(Verb.GAIN if change[0] == "+" else Verb.USE, read_count(change), str(name))

    def bonus(self, who: Token | None, sign: Token, amount: Amount, roll: Variable) -> Effect:
        whose = Who.OTHER if who and roll.name != model.ROLL else roll.who
        return effect(Verb.GAIN if sign[-1] == "+" else Verb.LOSE, amount, roll.name, whose)

    def add(self, amount: Amount, held: Variable) -> Effect:
        return effect(Verb.GAIN, amount, *held)

    def take(self, amount: Amount, held: Variable) -> Effect:
        return effect(Verb.LOSE, amount, *held)

    def set_to(self, held: Variable, amount: Amount) -> Effect:
        return effect(Verb.SET, amount, *held)

    def set_to_end(self, verb: Token, name: Token) -> Effect:
        return effect(Verb.SET, _ENDS[verb.type], str(name))

    def reroll(self, words: Token) -> Effect:
        return effect(Action.REROLL, who=Who.SELF if words.type == "REROLL" else Who.OTHER)

    def plain_effect(self, words: Token) -> Effect:
        return _PLAIN[words.type]

    def send(self, words: Token, name: Token) -> Effect:
        if words.type == "SEND":
            return effect(Verb.MOVE, 0, name.upper(), Who.OTHER)
        return effect(Action.GOTO, 0, name.upper())

    def act(self, words: Token) -> Effect:
        return effect(_ACTIONS[words.type])

    def variable(self, whose: Token | None, name: Token) -> Variable:
        who = Who.SELF if name.type == "THE_ROLL" else _who(whose)
        return Variable(_ROLLS.get(name.type, str(name)), who)

    def doubles(self, _: Token) -> Test:
        return Fact(model.DOUBLES)

    def is_in(self, words: Token, name: Token) -> Test:
        fact = Fact(model.IN_SET, name.upper(), _who(words))
        return Not(fact) if "not" in words.casefold().split() else fact

    def lacks(self, name: Token) -> Test:
        return self.is_empty(Variable(str(name)))

    def is_empty(self, held: Variable) -> Test:
        return Condition(held, Relation.IS, 0)

    def is_full(self, name: Token) -> Test:
        return Condition(Variable(str(name)), Relation.IS, model.ITS_MOST)

    def holding(self, *parts: Token | None) -> tuple[Token | None, ...]:
        return parts

    def has(self, words: Token, *holdings: tuple[Token | None, Token | None, Token]) -> Test:
        return AnyOf((tuple(self._holds(words, *each) for each in holdings),))

    def _holds(self, words: Token, amount: Token | None, side: Token | None, name: Token) -> Test:
        held, said = Variable(str(name), _who(words)), f"{words} {side or ''}".casefold()
        count = 0 if amount and amount.type == "NONE" else read_count(amount or "")
        if "exactly" in said or not count:
            return Condition(held, Relation.IS, count)
        is_most = any(word in said for word in ("most", "less", "fewer"))
        return Condition(held, Relation.OR_LESS if is_most else Relation.OR_MORE, count)
