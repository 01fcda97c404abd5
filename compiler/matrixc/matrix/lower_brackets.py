"""Lowers brackets: their prices, guards and effects. `lower` says when, and what actions do."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, assert_never

from matrixc.core.names import name_key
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
    rewritten,
    simplified,
)
from matrixc.matrix.builder import Builder
from matrixc.matrix.effects import (
    COIN,
    DOUBLES,
    LOST_TURN,
    NEXT_ROLL,
    ROLL,
    Action,
    Bracket,
    Effect,
    Effects,
    Moment,
    Use,
    Verb,
    price,
)
from matrixc.matrix.program import (
    SHOWS_DOUBLES,
    Happening,
    Label,
    Pause,
)
from matrixc.matrix.tables import Character
from matrixc.matrix.variables import Bounds


class Scope(NamedTuple):
    """Whose brackets are being lowered, as the roller sees it, and at which moment."""

    owner: Who = Who.SELF
    moment: Moment | None = None
    own_action: Callable[[], Label] | None = None
    """Where `reroll` or `survive` leads."""

    def seat(self, who: Who) -> Who:
        return self.owner if who is Who.SELF else self.owner.opponent


class Brackets:
    """Adds brackets to the roller's flow chart.

    `action` gives where an action leads, with any set that it names. `defeat` takes the loser.
    """

    def __init__(
        self,
        chart: Builder,
        fighters: Mapping[Who, Character],
        bounds: Mapping[Who, Bounds],
        action: Callable[[Action, str | None, Scope], Label],
        defeat: Callable[[Who], Label],
    ) -> None:
        self._chart, self._fighters, self._bounds = chart, fighters, bounds
        self._action, self._defeat = action, defeat
        self.coins = {
            who: {each.name: number for number, each in enumerate(fighter.sets)}
            for who, fighter in fighters.items()
        }
        """What each fighter's coin holds when it is on each set."""
        # Two sheets may spell one counter differently.
        self._spellings = {
            who: {name_key(each.name): each.name for each in fighter.counters}
            for who, fighter in fighters.items()
        }

    def amount(self, scope: Scope, amount: Amount) -> Amount:
        """Return an amount as the roller sees it."""
        return rewritten(
            amount, lambda t: self._variable(scope, *t) if isinstance(t, Variable) else t
        )

    def _variable(self, scope: Scope, name: str, who: Who = Who.SELF) -> Variable:
        seat = Who.SELF if name == ROLL else scope.seat(who)
        return Variable(self._spellings[seat].get(name_key(name), name), seat)

    def lower(self, effects: Effects, scope: Scope, then: Label, unpaid: Label) -> Label:
        """Return where some brackets begin. They lead to `unpaid` if their price cannot be met."""
        after_chain = then
        for each in reversed(effects):
            if isinstance(each, Bracket):
                then = self._guarded(each, scope, after_chain, otherwise=then)
            elif not isinstance(each, Use):
                then = self._effect(each, scope, then)
            if not (isinstance(each, Bracket) and each.otherwise):
                after_chain = then
        return self._if_affordable(effects, scope, self._pay(effects, scope, then), unpaid)

    def _guarded(self, bracket: Bracket, scope: Scope, then: Label, otherwise: Label) -> Label:
        chart, about = self._chart, (scope.moment, bracket)
        for step in reversed(bracket.steps):
            then = then if isinstance(step, Use) else self._effect(step, scope, then)
        then = chart.note(
            Happening.FIRES, scope.owner, self._pay(bracket.steps, scope, then), about
        )
        if bracket.may:
            then = chart.pause(Pause({otherwise: 0, then: 0}, scope.owner, question=about))
        then = self._guard(bracket.guard, scope, then, otherwise)
        return self._if_affordable(bracket.steps, scope, then, otherwise)

    def _if_affordable(self, effects: Effects, scope: Scope, yes: Label, no: Label) -> Label:
        for name, amount in price(effects).items():
            has_enough = Condition(self._variable(scope, name), Relation.OR_MORE, amount)
            yes = self._chart.branch(has_enough, yes, no)
        return yes

    def _pay(self, effects: Effects, scope: Scope, then: Label) -> Label:
        uses = [each for each in reversed(effects) if isinstance(each, Use)]
        for use in uses:
            then = self._counter_ends(self._variable(scope, use.subject), scope, then)
        for use in uses:
            counter = self._variable(scope, use.subject)
            then = self._chart.note(Happening.DONE, scope.owner, then, (scope.moment, use), counter)
            then = self._chart.assign(
                counter, Arithmetic(counter, Operator.MINUS, use.amount), then
            )
        return then

    def _guard(self, guard: Guard, scope: Scope, yes: Label, no: Label) -> Label:
        for test in reversed(guard):
            yes = self._test(test, scope, yes, no)
        return yes

    def _test(self, test: Test, scope: Scope, yes: Label, no: Label) -> Label:
        chart = self._chart
        match test:
            case Condition(left, relation, right):
                return chart.with_dice(
                    scope.owner,
                    (scope.moment, test),
                    [self.amount(scope, left), self.amount(scope, right)],
                    lambda a, b: chart.branch(Condition(a, relation, b), yes, no),
                )
            case Fact(name) if name == DOUBLES:
                return chart.branch(Condition(Variable(SHOWS_DOUBLES), Relation.IS, 1), yes, no)
            case Fact(_, name, who):
                coin, number = Variable(COIN, scope.seat(who)), self.coins[scope.seat(who)][name]
                return chart.branch(Condition(coin, Relation.IS, number), yes, no)
            case Not():
                return self._test(test.test, scope, no, yes)
            case AnyOf():
                for option in reversed(test.options):
                    no = self._guard(option, scope, yes, no)
                return no
            case _:
                assert_never(test)

    def _effect(self, effect: Effect, scope: Scope, then: Label) -> Label:
        chart, who = self._chart, scope.seat(effect.who)
        done = partial(chart.note, Happening.DONE, scope.owner, about=(scope.moment, effect))
        match verb := effect.verb:
            case Action():
                return done(self._action(verb, effect.subject, scope))
            case Verb.MOVE:
                coin = self.coins[who].get(effect.subject, 0)
                return chart.assign(Variable(COIN, who), coin, done(then))
            case Verb.SKIP:
                return chart.assign(Variable(LOST_TURN, who), 1, done(then))
            case Verb.USE | Verb.GAIN | Verb.LOSE | Verb.SET:
                variable = self._variable(scope, effect.subject, effect.who)
                then = self._counter_ends(variable, scope, then)

                def change(amount: Amount) -> Label:
                    new = self._changed(variable, verb, amount)
                    return done(chart.assign(variable, new, then), amount=new, was=_old(variable))

                amounts = [self.amount(scope, effect.amount)]
                return chart.with_dice(scope.owner, (scope.moment, effect), amounts, change)
            case _:
                assert_never(verb)

    def _changed(self, variable: Variable, verb: Verb, amount: Amount) -> Amount:
        if verb is not Verb.SET:
            sign = Operator.PLUS if verb is Verb.GAIN else Operator.MINUS
            amount = Arithmetic(_old(variable), sign, Arithmetic(amount, Operator.AT_LEAST, 0))
        return self.within(variable, amount)

    def within(self, variable: Variable, amount: Amount) -> Amount:
        least, most = self._bounds_of(variable)
        amount = Arithmetic(Arithmetic(amount, Operator.AT_LEAST, least), Operator.AT_MOST, most)
        return simplified(amount, self._bounds_of)

    def _bounds_of(self, variable: Variable) -> tuple[int, int]:
        return self._bounds[variable.who][variable.name]

    def _counter_ends(self, variable: Variable, scope: Scope, then: Label) -> Label:
        name, who = variable
        counter = next((each for each in self._fighters[who].counters if each.name == name), None)
        if counter is None or scope.moment is Moment.DEFEAT:
            return then
        for value, loser in (counter.wins_at, who.opponent), (counter.loses_at, who):
            if value is not None:
                ends = self._chart.assign(variable, counter.start, self._defeat(loser))
                ends = self._chart.note(
                    Happening.COUNTER_ENDS, who, ends, (name, loser is not who), variable
                )
                then = self._chart.branch(Condition(variable, Relation.IS, value), ends, then)
        return then


def _old(variable: Variable) -> Amount:
    """Return what an effect adds to. A new bonus replaces one that is waiting."""
    return 0 if variable.name == NEXT_ROLL else variable
