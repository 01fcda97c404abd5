"""What a cell or a special rule can do, as instances of `core.rule`, and how each is written."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import assert_never

from matrixc.core.dice import Dice
from matrixc.core.prose import singular
from matrixc.core.rule import (
    Amount,
    Arithmetic,
    Condition,
    Fact,
    Rule,
    Step,
    Test,
    Variable,
    Who,
    terms,
    tests_in,
    with_tests,
)
from matrixc.core.spelling import Spelling

START = "A"

# These are variables besides the counters, whose names hold no brackets.
COIN, LIVES_LEFT, LOST_TURN, NEXT_ROLL = "[coin]", "[lives]", "[lost turn]", "[next roll]"
ROLL = "[roll]"
"""The total just thrown on a set. It belongs to neither fighter, so its `who` is always self."""

ITS_START, ITS_MOST = Variable("[start]"), Variable("[most]")
"""The amounts of `reset` and `refill`, until the counter's field gives their numbers."""

# These are the names of a guard's facts.
DOUBLES, IN_SET = "doubles", "in"


class Then(StrEnum):
    """What an action means to the match."""

    ROLL_AGAIN = "roll"
    OTHER_TURN = "pass"
    WIN = "win"
    LOSE = "lose"
    DRAW = "draw"


class Action(StrEnum):
    """What a cell tells the player to do next."""

    GOTO = "goto"
    AGAIN = "again"
    PASS = "pass"
    WIN = "win"
    KILL = "kill"
    LOSE = "lose"
    DRAW = "draw"
    OTHERS_SET = "others_set"
    REROLL = "reroll"
    """Only a special rule has this, or `SURVIVE`."""
    SURVIVE = "survive"

    @property
    def then(self) -> Then:
        match self:
            case Action.GOTO | Action.AGAIN | Action.OTHERS_SET | Action.REROLL | Action.SURVIVE:
                return Then.ROLL_AGAIN
            case Action.PASS:
                return Then.OTHER_TURN
            case Action.WIN | Action.KILL:
                return Then.WIN
            case Action.LOSE:
                return Then.LOSE
            case Action.DRAW:
                return Then.DRAW
            case _:
                assert_never(self)


ACTION_WORDS = {
    Action.GOTO: "Go to",
    Action.AGAIN: "Go again",
    Action.PASS: "other turn",
    Action.WIN: "YOU WIN",
    Action.KILL: "YOU KILL/WIN",
    Action.LOSE: "YOU LOSE",
    Action.DRAW: "DRAW",
    Action.OTHERS_SET: "Roll on other's set",
    Action.REROLL: "reroll",
    Action.SURVIVE: "survive",
}


class Moment(StrEnum):
    """When a special rule fires. "You" is the sheet's owner."""

    YOUR_START = "At the start of your turn"
    OTHERS_START = "At the start of the other's turn"
    YOUR_ROLL = "After you roll"
    OTHERS_ROLL = "After the other rolls"
    YOUR_END = "At the end of your turn"
    OTHERS_END = "At the end of the other's turn"
    DEFEAT = "When you would lose"

    @property
    def actions(self) -> frozenset[Action]:
        """The actions that a rule can have then. `PASS` is written `end the turn`."""
        endings = frozenset({Action.WIN, Action.KILL, Action.LOSE, Action.DRAW})
        match self:
            case Moment.YOUR_START | Moment.OTHERS_START:
                return endings | {Action.PASS}
            case Moment.YOUR_ROLL | Moment.OTHERS_ROLL:
                return endings | {Action.PASS, Action.REROLL}
            case Moment.YOUR_END | Moment.OTHERS_END:
                return endings
            case Moment.DEFEAT:
                return frozenset({Action.SURVIVE})
            case _:
                assert_never(self)


def actions_at(moment: Moment | None) -> frozenset[Action]:
    """Return the actions that a bracket can end in, at a moment or else in a cell."""
    return moment.actions if moment else frozenset(Action) - {Action.REROLL, Action.SURVIVE}


def has_a_roll(moment: Moment | None) -> bool:
    """Return whether a set's dice have just been thrown, at a moment or else in a cell."""
    return moment in (None, Moment.YOUR_ROLL, Moment.OTHERS_ROLL)


class Verb(StrEnum):
    """What an effect does. The first four act on a counter; `GAIN` and `LOSE` also on a roll."""

    USE = "use"
    GAIN = "gain"
    LOSE = "take"
    SET = "set"
    MOVE = "move"
    """Moves a coin to the set that is the subject."""
    SKIP = "skip"
    """Makes a fighter lose a turn."""


@dataclass(frozen=True)
class Effect(Step):
    """A step of a bracket. If its verb is an `Action`, its subject is the target, if any.

    Make one with `effect`, which gives the four oldest their own classes.
    """

    verb: Verb | Action
    is_singular: bool = field(default=False, compare=False, repr=False)
    """Whether the author named the counter in the singular, as in `use 1 Knife`."""

    @property
    def kind(self) -> str:
        """Its name in JSON."""
        return _KINDS.get(type(self), "add" if self.verb is Verb.GAIN else self.verb.value)

    @property
    def counter(self) -> str | None:
        """The counter that it changes, spelled as in `Counter.name`."""
        counts = self.verb in (Verb.USE, Verb.GAIN, Verb.LOSE, Verb.SET)
        return self.subject if counts and is_counter(self.subject) else None

    @property
    def names_a_set(self) -> bool:
        return bool(self.subject) and self.verb in (Verb.MOVE, Action.GOTO, Action.PASS)

    def __str__(self) -> str:
        return f"[{spell_effect(self)}]"


class Use(Effect):
    """A price. A row whose uses cannot all be paid only passes the turn."""

    amount: int

    def __init__(self, amount: int, counter: str, is_singular: bool = False) -> None:
        super().__init__(Verb.USE, amount, counter, Who.SELF, is_singular)


class Gain(Effect):
    """Adds a plain number to one's own counter, up to its most."""

    amount: int

    def __init__(self, amount: int, counter: str, is_singular: bool = False) -> None:
        super().__init__(Verb.GAIN, amount, counter, Who.SELF, is_singular)


class SendBack(Effect):
    """Moves the other's coin to the start."""

    def __init__(self) -> None:
        super().__init__(Verb.MOVE, 0, START, Who.OTHER)


class Stun(Effect):
    """Makes the other lose a turn."""

    def __init__(self) -> None:
        super().__init__(Verb.SKIP, 0, "", Who.OTHER)


_KINDS: dict[type, str] = {Use: "use", Gain: "gain", SendBack: "send_back", Stun: "stun"}


def effect(
    verb: Verb | Action,
    amount: Amount = 0,
    subject: str = "",
    who: Who = Who.SELF,
    is_singular: bool = False,
) -> Effect:
    if verb is Verb.MOVE and (subject, who) == (START, Who.OTHER):
        return SendBack()
    if verb is Verb.SKIP and who is Who.OTHER:
        return Stun()
    is_simple = who is Who.SELF and is_counter(subject)
    if verb in (Verb.USE, Verb.GAIN) and isinstance(amount, int) and is_simple:
        return (Use if verb is Verb.USE else Gain)(amount, subject, is_singular)
    return Effect(verb, amount, subject, who, is_singular)


def is_counter(name: str) -> bool:
    return not name.startswith("[")


class Bracket(Rule[None]):
    """A bracket with a guard: `otherwise`, `if` or `may`. One without is just its effects."""

    kind = "bracket"
    steps: tuple[Effect, ...]

    def __str__(self) -> str:
        return spell([self])


Effects = tuple[Effect | Bracket, ...]
"""All the brackets of a cell or of a special rule, in order."""


@dataclass(frozen=True, slots=True)
class SpecialRule:
    """A rule under the name."""

    moment: Moment
    effects: Effects

    def __str__(self) -> str:
        return f"{self.moment}: {spell(self.effects, in_rule=True)}"


def steps_in(effects: Iterable[Effect | Bracket]) -> Iterator[Effect]:
    """Yield every effect, whether it is guarded or not."""
    for each in effects:
        yield from each.steps if isinstance(each, Bracket) else [each]


def expressions_in(effects: Iterable[Effect | Bracket]) -> Iterator[Amount | Condition]:
    """Yield every comparison and every step's amount."""
    for each in effects:
        tests = tests_in(each.guard) if isinstance(each, Bracket) else ()
        yield from (test for test in tests if isinstance(test, Condition))
        yield from (step.amount for step in steps_in([each]))


def facts_in(effects: Iterable[Effect | Bracket]) -> Iterator[Fact]:
    guards = (each.guard for each in effects if isinstance(each, Bracket))
    return (test for guard in guards for test in tests_in(guard) if isinstance(test, Fact))


def names_in(expression: Amount | Condition) -> list[str]:
    return [term.name for term in terms(expression) if isinstance(term, Variable)]


def counters_in(effects: Iterable[Effect | Bracket]) -> Iterator[str]:
    """Yield the counters that effects read or change, whoever holds them."""
    for each in effects:
        yield from (step.counter for step in steps_in([each]) if step.counter)
        yield from (
            name for at in expressions_in([each]) for name in names_in(at) if is_counter(name)
        )


def sets_in(effects: Iterable[Effect | Bracket]) -> Iterator[str]:
    """Yield the sets that effects ask about or move a coin to."""
    for each in effects:
        yield from (fact.subject for fact in facts_in([each]) if fact.subject)
        yield from (step.subject for step in steps_in([each]) if step.names_a_set)


def with_names(amount: Amount, counter: Callable[[str], str]) -> Amount:
    """Return an amount with each counter called something else."""
    if isinstance(amount, Arithmetic):
        left, operator, right = amount
        return Arithmetic(with_names(left, counter), operator, with_names(right, counter))
    if isinstance(amount, Variable) and is_counter(amount.name):
        return amount._replace(name=counter(amount.name))
    return amount


def renamed(
    each: Effect | Bracket,
    counter: Callable[[str], str] = str,
    move_set: Callable[[str], str] = str,
) -> Effect | Bracket:
    """Return an effect with each counter and each set called something else."""

    def step(old: Effect) -> Effect:
        name = counter if old.counter else move_set if old.names_a_set else str
        new, amount = name(old.subject), with_names(old.amount, counter)
        is_one = amount == 1 and old.verb is not Verb.SET and new != old.subject
        is_singular = is_one and singular(new).casefold() == old.subject.casefold()
        return effect(old.verb, amount, new, old.who, old.is_singular or is_singular)

    def test(old: Condition | Fact) -> Test:
        if isinstance(old, Fact):
            return replace(old, subject=old.subject and move_set(old.subject))
        left, relation, right = old
        return Condition(with_names(left, counter), relation, with_names(right, counter))

    if isinstance(each, Effect):
        return step(each)
    return replace(each, guard=with_tests(each.guard, test), steps=tuple(map(step, each.steps)))


def price(effects: Iterable[Effect | Bracket]) -> dict[str, int]:
    """Return the total of the unguarded uses of each counter."""
    total: dict[str, int] = {}
    for use in (each for each in effects if isinstance(each, Use)):
        total[use.subject] = total.get(use.subject, 0) + use.amount
    return total


def is_basic(each: Effect | Bracket) -> bool:
    """Return whether an effect is one of the four that depend on nothing but a price."""
    return type(each) in _KINDS


# The spelling that `fmt` writes


def spell(effects: Iterable[Effect | Bracket], in_rule: bool = False) -> str:
    spelt: list[str] = []
    for each in effects:
        words = _bracket(each, in_rule)
        # In a cell, an action in brackets of its own would be text, or the cell's own action.
        if spelt and not in_rule and isinstance(each, Effect) and isinstance(each.verb, Action):
            words = f"{spelt.pop()}, {words}"
        spelt.append(words)
    return " ".join(f"[{words}]" for words in spelt)


def _bracket(each: Effect | Bracket, in_rule: bool) -> str:
    steps = ", ".join(spell_effect(step, in_rule) for step in steps_in([each]))
    if isinstance(each, Effect):
        return steps
    parts = "otherwise" * each.otherwise, f"if {spell_guard(each.guard)}" * bool(each.guard)
    return f"{', '.join(filter(None, (*parts, 'may' * each.may)))}: {steps}"


def spell_effect(each: Effect, in_rule: bool = False) -> str:
    is_own, amount = each.who is Who.SELF, spell_amount(each.amount)
    subject = spell_amount(Variable(_as_written(each), each.who))
    match verb := each.verb:
        case Action.PASS if in_rule:
            return "end the turn"
        case Action.PASS if each.subject:
            return f"Go to {each.subject}, other turn"
        case Action():
            return f"{ACTION_WORDS[verb]} {each.subject}".strip()
        case Verb.USE:
            return f"use {amount} {subject}"
        case Verb.GAIN | Verb.LOSE:
            return _change(each, amount, subject)
        case Verb.SET:
            return f"set {subject} to {amount}"
        case Verb.MOVE if is_own:
            return f"go to {each.subject}"
        case Verb.MOVE:
            return f"other {'back' if each.subject == START else 'goes'} to {each.subject}"
        case Verb.SKIP:
            return "lose a turn" if is_own else "other loses a turn"
        case _:
            assert_never(verb)


def _as_written(each: Effect) -> str:
    return singular(each.subject) if each.is_singular else each.subject


def _change(each: Effect, amount: str, subject: str) -> str:
    gains, is_own = each.verb is Verb.GAIN, each.who is Who.SELF
    if each.subject in (ROLL, NEXT_ROLL):
        if isinstance(each.amount, int):
            own = spell_amount(Variable(each.subject))
            return f"{'' if is_own else 'other '}{'+' if gains else '-'}{amount} to {own}"
    elif (is_all := amount == subject and not gains) or isinstance(each.amount, int | Dice):
        name = _as_written(each) if each.counter else "Life" if each.amount == 1 else "Lives"
        verb = "gain" if gains else "lose"
        return f"{verb if is_own else f'other {verb}s'} {'all' if is_all else amount} {name}"
    return f"add {amount} to {subject}" if gains else f"take {amount} from {subject}"


def _variable(name: str) -> str:
    return {ROLL: "the roll", NEXT_ROLL: "next roll", LIVES_LEFT: "Lives"}.get(name, name)


def _fact(fact: Fact) -> str:
    whose = "you are" if fact.who is Who.SELF else "other is"
    return fact.name if fact.name == DOUBLES else f"{whose} in {fact.subject}"


_SPELLING = Spelling(_variable, _fact)
spell_amount, spell_guard = _SPELLING.amount, _SPELLING.guard
