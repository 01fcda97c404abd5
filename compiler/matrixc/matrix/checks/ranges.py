"""Follows brackets when only a range is known for each number. It misses no way through them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, assert_never

from matrixc.core.dice import Dice
from matrixc.core.rule import (
    Amount,
    AnyOf,
    Condition,
    Fact,
    Guard,
    Not,
    Relation,
    Test,
    Variable,
    Who,
    bounds,
    terms,
)
from matrixc.matrix.effects import (
    DOUBLES,
    LIVES_LEFT,
    ROLL,
    Action,
    Bracket,
    Effect,
    Effects,
    Verb,
    price,
)
from matrixc.matrix.tables import MAX_AMOUNT, MAX_LIVES, Counter

Range = tuple[int, int]
ANY: Range = -(10**12), 10**12
SHOWS_DOUBLES = Variable("[doubles]")
MAX_STATES = 600


class TooManyValuesError(Exception):
    """The listed counters can hold more combinations than are worth following."""


class State(NamedTuple):
    """What is known at some point of a cell or a special rule."""

    known: Mapping[Variable, Range]
    coin: str | None = None
    is_sure: bool = True
    """Whether the dice alone can bring it about. If not, it may never come to pass."""
    others_coin: str | None = None

    def knowing(self, variable: Variable, values: Range) -> State:
        return State({**self.known, variable: values}, *self[1:])

    def unsure(self) -> State:
        return State(self.known, self.coin, False, self.others_coin)


class Exit(NamedTuple):
    """A way out of some brackets. It has no action if it runs past the last of them."""

    state: State
    action: Action | None = None
    target: str | None = None
    is_paid: bool = True


@dataclass
class RangeAnalysis:
    """Follows the brackets of one fighter, against an opponent of whom nothing is known."""

    counters: Mapping[str, Counter]
    lives: int
    is_lent: bool = False
    """Whether it may be the opponent who rolls, with lives and counters of its own."""
    listed: Collection[str] = ()
    """The counters whose values are kept apart, and never joined into ranges."""
    ignores_guards: bool = False
    """Whether every guard and price is taken to go either way."""
    answers: dict[Condition | Fact, set[bool]] = field(default_factory=dict)
    """The answers that each test has given so far."""
    fired: set[Bracket] = field(default_factory=set)

    def bounds(self, amount: Amount, state: State) -> Range:
        return bounds(amount, lambda each: state.known.get(each) or self.limits(each))

    def limits(self, variable: Variable) -> Range:
        name, is_own = variable.name, variable.who is Who.SELF and not self.is_lent
        if name == LIVES_LEFT:
            return 1, self.lives if is_own else MAX_LIVES
        if name in self.counters:
            return 0, self.counters[name].most if is_own else MAX_AMOUNT
        return (0, 1) if variable == SHOWS_DOUBLES else ANY

    def follow(self, effects: Effects, state: State) -> list[Exit]:
        """Return every way out of the brackets of a cell or a special rule."""
        if not effects:
            return [Exit(state)]
        going, unpaid = self._split(_affordable(effects), [state])
        exits = [Exit(each, is_paid=False) for each in unpaid]
        going = self._steps(_uses(effects), going, exits)
        # Those for whom a bracket of the present chain has happened.
        done: list[State] = []
        for each in effects:
            if not (isinstance(each, Bracket) and each.otherwise):
                going, done = self.joined([*going, *done]), []
            if isinstance(each, Bracket):
                yes, going = self._split((*_affordable(each.steps), *each.guard), going)
                if each.may:
                    yes = [state.unsure() for state in yes]
                    going += yes
                if yes:
                    self.fired.add(each)
                rest = (step for step in each.steps if step.verb is not Verb.USE)
                done += self._steps([*_uses(each.steps), *rest], yes, exits)
            elif each.verb is not Verb.USE:
                going = self._steps([each], going, exits)
        return [*map(Exit, self.joined([*going, *done])), *exits]

    def joined(self, states: list[State]) -> list[State]:
        """Join the states that agree on all that is listed, so that they do not multiply."""
        if len(states) < 2:
            return states
        joined: dict[object, State] = {}
        for state in states:
            key = *state[1:], *(state.known[Variable(at)] for at in self.listed)
            first = joined.get(key, state).known
            both = ((at, (*first[at], *state.known[at])) for at in first if at in state.known)
            joined[key] = state._replace(known={at: (min(ends), max(ends)) for at, ends in both})
        if self.listed and len(joined) > MAX_STATES:
            raise TooManyValuesError
        return list(joined.values())

    # Guards

    def _split(self, guard: Guard, yes: list[State]) -> tuple[list[State], list[State]]:
        """Return the states in which a guard holds, and those in which it does not."""
        no: list[State] = []
        for test in guard:
            yes, failed = self._split_by(test, yes)
            no += failed
        return yes, self.joined(no)

    def _split_by(self, test: Test, states: list[State]) -> tuple[list[State], list[State]]:
        yes: list[State] = []
        match test:
            case Not():
                states, yes = self._split_by(test.test, states)
                return yes, states
            case AnyOf():
                for option in test.options:
                    held, states = self._split(option, states)
                    yes += held
                return self.joined(yes), states
            case Condition() | Fact():
                no: list[State] = []
                for state in states:
                    for answer, after in self.answer(test, state).items():
                        (yes if answer else no).append(after)
                        self.answers.setdefault(test, set()).add(answer)
                return yes, no
            case _:
                assert_never(test)

    def answer(self, test: Condition | Fact, state: State) -> dict[bool, State]:
        """Return each answer that a test can give, with what is known after it."""
        if self.ignores_guards:
            return {True: state, False: state}
        if isinstance(test, Fact):
            if test.name == DOUBLES:
                return self.answer(Condition(SHOWS_DOUBLES, Relation.IS, 1), state)
            if coin := state.coin if test.who is Who.SELF else state.others_coin:
                return {coin == test.subject: state}
            return dict.fromkeys((True, False), state.unsure())
        left, right = self.bounds(test.left, state), self.bounds(test.right, state)
        narrowed = zip((True, False), _narrowed(left, test.relation, right), strict=True)
        found = {answer: (low, high) for answer, (low, high) in narrowed if low <= high}
        if len(found) == 1:
            return dict.fromkeys(found, state)
        ranges = (self.bounds(at, state) for at in terms(test) if isinstance(at, Variable))
        if any(low < high for low, high in ranges):
            state = state.unsure()
        if isinstance(test.left, Variable):
            return {answer: state.knowing(test.left, found[answer]) for answer in found}
        return dict.fromkeys(found, state)

    # Steps

    def _steps(
        self, steps: Iterable[Effect], states: list[State], exits: list[Exit]
    ) -> list[State]:
        for step in steps:
            if isinstance(step.verb, Action):
                exits += (Exit(state, step.verb, step.subject or None) for state in states)
                return []
            if step.verb is Verb.MOVE and step.who is Who.SELF:
                states = [state._replace(coin=step.subject) for state in states]
            elif step.verb is Verb.MOVE:
                states = [at._replace(others_coin=at.others_coin and step.subject) for at in states]
            elif step.counter or step.subject in (ROLL, LIVES_LEFT):
                states = self.joined(
                    [at for old in states for at in self._change(step, old, exits)]
                )
        return states

    def _change(self, step: Effect, state: State, exits: list[Exit]) -> Iterable[State]:
        variable = Variable(step.subject, step.who)
        old, (least, most) = self.bounds(variable, state), self.limits(variable)
        amounts = [self.bounds(step.amount, state)]
        if isinstance(step.amount, Dice) and step.subject in self.listed:
            amounts = [(total, total) for total in step.amount.ways]
        for low, high in amounts:
            if step.verb is Verb.GAIN:
                low, high = old[0] + max(low, 0), old[1] + max(high, 0)
            elif step.verb is not Verb.SET:
                low, high = old[0] - max(high, 0), old[1] - max(low, 0)
                if step.amount == variable:
                    low, high = min(old[0], 0), 0
            new = min(max(low, least), most), min(max(high, least), most)
            after = state.knowing(variable, new)
            if endings := self._endings(step, new):
                after = after.unsure()
                exits += (Exit(after, action) for action in endings)
            yield after

    def _endings(self, step: Effect, new: Range) -> list[Action]:
        """Return how a step may end the match, by leaving its counter at one of its ends."""
        counter = self.counters.get(step.subject)
        if counter is None:
            return []
        reached = {
            0: new[0] == 0 and step.verb is not Verb.GAIN,
            counter.most: new[1] >= counter.most and step.verb in (Verb.GAIN, Verb.SET),
        }
        ends = [counter.wins_at, counter.loses_at][:: 1 if step.who is Who.SELF else -1]
        actions = zip(ends, (Action.WIN, Action.LOSE), strict=True)
        return [action for end, action in actions if end is not None and reached.get(end)]


def _uses(effects: Effects) -> Sequence[Effect]:
    return [each for each in effects if isinstance(each, Effect) and each.verb is Verb.USE]


def _affordable(effects: Effects) -> Guard:
    total = price(effects).items()
    return tuple(Condition(Variable(name), Relation.OR_MORE, amount) for name, amount in total)


def _narrowed(left: Range, relation: Relation, right: Range) -> tuple[Range, Range]:
    """Return the left's range if a comparison holds, and if it does not. Either may be empty."""
    (low, high), (least, most) = left, right
    match relation:
        case Relation.OR_MORE:
            return (max(low, least), high), (low, min(high, most - 1))
        case Relation.OR_LESS:
            return (low, min(high, most)), (max(low, least + 1), high)
        case Relation.IS:
            unequal = low + (low == least == most), high - (high == least == most)
            return (max(low, least), min(high, most)), unequal
        case Relation.PARITY:
            up, down = (low - least) % 2, (high - least) % 2
            return (low + up, high - down), (low + 1 - up, high - 1 + down)
        case _:
            assert_never(relation)
