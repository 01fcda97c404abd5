"""Lowers two sheets to a program. This is the only copy of the rules of the Matrix Dice Game."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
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
    dice_in,
    rewritten,
    simplified,
    thrown,
)
from matrixc.matrix.builder import Builder, throw
from matrixc.matrix.effects import (
    COIN,
    DOUBLES,
    LIVES_LEFT,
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
    FIRST_BONUS,
    OF_THE_THROW,
    SHOWS_DOUBLES,
    Happening,
    Label,
    Pause,
    Result,
    Routine,
)
from matrixc.matrix.tables import Character, Mode, MoveSet, amount_of
from matrixc.matrix.variables import variables, with_loans_from

SELF, OTHER = Who.SELF, Who.OTHER
_NOBODY = Character("", "", ())

_AT_START = {SELF: Moment.YOUR_START, OTHER: Moment.OTHERS_START}
_AFTER_A_ROLL = {SELF: Moment.YOUR_ROLL, OTHER: Moment.OTHERS_ROLL}
_AT_END = {SELF: Moment.YOUR_END, OTHER: Moment.OTHERS_END}


def lower(first: Character, second: Character, mode: Mode) -> tuple[Routine, Routine]:
    """Return a match's program, or raise `UsageError` if either cannot play this kind of match."""
    if first.is_basic and second.is_basic:
        return lower_basic(first, mode), lower_basic(second, mode)
    first.require(mode)
    second.require(mode)
    one, other = with_loans_from(second, first), with_loans_from(first, second)
    return _Lowering(one, other, mode).routine(), _Lowering(other, one, mode).routine()


def lower_basic(character: Character, mode: Mode) -> Routine:
    """Return a basic character's routine, which is the same against any other basic character."""
    character.require(mode)
    return _Lowering(character, _NOBODY, mode).routine()


class _Scope(NamedTuple):
    """Whose brackets are being lowered, as the roller sees it, and at which moment."""

    owner: Who
    moment: Moment | None
    spellings: Mapping[Who, Mapping[str, str]]
    """Each fighter's names for its counters, since two sheets may spell one differently."""
    own_action: Callable[[], Label] | None = None
    """Where `reroll` or `survive` leads."""

    def seat(self, who: Who) -> Who:
        return self.owner if who is SELF else self.owner.opponent

    def variable(self, name: str, who: Who = SELF) -> Variable:
        seat = SELF if name == ROLL else self.seat(who)
        return Variable(self.spellings[seat].get(name_key(name), name), seat)

    def amount(self, amount: Amount) -> Amount:
        return rewritten(amount, lambda t: self.variable(*t) if isinstance(t, Variable) else t)


def _old(variable: Variable) -> Amount:
    """Return what an effect adds to. A new bonus replaces one that is waiting."""
    return 0 if variable.name == NEXT_ROLL else variable


class _Lowering:
    """The roller's routine. The other's special rules are in it too, for they fire in its turns."""

    def __init__(self, roller: Character, other: Character, mode: Mode) -> None:
        self._fighters, self._mode = {SELF: roller, OTHER: other}, mode
        self._is_basic = other is _NOBODY
        self._start, self._bounds = variables(roller, None if self._is_basic else other)
        self._other_bounds = {} if self._is_basic else variables(other, roller)[1]
        self._coins = {
            who: {each.name: number for number, each in enumerate(fighter.sets)}
            for who, fighter in self._fighters.items()
        }
        self._spellings = {
            who: {name_key(each.name): each.name for each in fighter.counters}
            for who, fighter in self._fighters.items()
        }
        moments = {rule.moment for each in (roller, other) for rule in each.rules}
        self._starts_pause = not moments.isdisjoint(_AT_START.values())
        self._has_after_rules = not moments.isdisjoint(_AFTER_A_ROLL.values())
        # The first pauses are for the roller's sets, the start of a turn, and the other's sets.
        self._chart = Builder(
            len(roller.sets) + 1 + len(other.sets), () if self._is_basic else OF_THE_THROW
        )
        self._cell, self._defeat = cache(self._lower_cell), cache(self._lower_defeat)
        self._end_of_turn = cache(self._lower_end_of_turn)

    def routine(self) -> Routine:
        chart, roller, other = self._chart, *self._fighters.values()
        cells = [self._cells(each) for each in roller.sets]
        sets = len(cells)
        chart.pauses[:sets] = [self._table(SELF, each) for each in roller.sets]
        if self._starts_pause:
            chart.pauses[sets] = Pause({self._rules(_AT_START, self._roll_again()): 1})
        if any(each.has_action(Action.OTHERS_SET) for each in (roller, other)):
            tables = [self._table(OTHER, each) for each in other.sets]
            chart.pauses[sets + 1 : sets + 1 + len(tables)] = tables
        return Routine(
            list(chart.labels),
            chart.pauses,
            sets if self._starts_pause else 0,
            list(self._coins[SELF]),
            cells,
            [each.name for each in roller.counters],
            self._start,
            self._bounds,
        )

    # Turns

    def _roll_again(self) -> Label:
        return self._chart.stop(SELF, Variable(COIN))

    def _new_turn(self, who: Who) -> Label:
        pause = len(self._coins[who]) if self._starts_pause else Variable(COIN, who)
        return self._chart.note(Happening.NEW_TURN, who, self._chart.stop(who, pause))

    def _lower_end_of_turn(self) -> Label:
        chart = self._chart

        def turn_of(who: Who, if_lost: Label) -> Label:
            lost = Variable(LOST_TURN, who)
            skip = chart.assign(lost, 0, chart.note(Happening.LOST_TURN, who, if_lost))
            return chart.branch(Condition(lost, Relation.IS, 1), skip, self._new_turn(who))

        back = self._new_turn(SELF) if self._is_basic else turn_of(SELF, self._new_turn(OTHER))
        return self._rules(_AT_END, turn_of(OTHER, back))

    def _lower_defeat(self, loser: Who) -> Label:
        chart, lives = self._chart, Variable(LIVES_LEFT, loser)

        def reset(then: Label) -> Label:
            for name in (each for each in (COIN, LOST_TURN, NEXT_ROLL) if each in self._start):
                then = chart.assign(Variable(name), 0, chart.assign(Variable(name, OTHER), 0, then))
            return then

        def lose_life(then: Label) -> Label:
            goes_on = chart.note(Happening.LOST_LIFE, loser, then)
            then = chart.branch(
                Condition(lives, Relation.IS, 0), chart.end(loser.opponent), goes_on
            )
            return chart.assign(lives, Arithmetic(lives, Operator.MINUS, 1), then)

        resume = self._new_turn(loser)
        if all(rule.moment is not Moment.DEFEAT for rule in self._fighters[loser].rules):
            # The coins of a finished match stay where it ended.
            return lose_life(reset(resume))
        return reset(self._rules({loser: Moment.DEFEAT}, lose_life(resume), lambda: resume))

    def _rules(
        self,
        moments: Mapping[Who, Moment],
        then: Label,
        own_action: Callable[[], Label] | None = None,
    ) -> Label:
        for owner, moment in reversed(list(moments.items())):
            for rule in reversed(self._fighters[owner].rules):
                if rule.moment is moment:
                    scope = _Scope(owner, moment, self._spellings, own_action)
                    then = self._brackets(rule.effects, scope, then, unpaid=then)
        return then

    # Throws on a set

    def _cells(self, move_set: MoveSet) -> list[Label]:
        outcomes = (row.outcome(self._mode) for row in move_set.rows)
        return [self._cell(each.effects, each.action, each.target) for each in outcomes]

    def _table(self, whose: Who, move_set: MoveSet) -> Pause:
        chart, name, roll = self._chart, move_set.name, Variable(ROLL)
        cells = self._cells(move_set)
        if self._is_basic:
            return self._basic_table(move_set, cells)
        rows = [
            chart.note(Happening.ROW, SELF, cell, (whose, name, at), roll)
            for at, cell in enumerate(cells)
        ]
        owners = sorted((r, rows[at]) for at, row in enumerate(move_set.rows) for r in row.rolls)
        follow = self._search(owners)
        amount = _Scope(SELF, None, self._spellings).amount(amount_of(move_set.dice))

        def pause(bonus: Variable, then: Label) -> Pause:
            def entry(result: Result) -> Label:
                total = thrown(amount, result[0])
                if self._bounds[NEXT_ROLL] != (0, 0):
                    total = Arithmetic(total, Operator.PLUS, bonus)
                shown = chart.note(Happening.THROWN, SELF, then, name, roll, sum(result[0]))
                shown = chart.assign(Variable(SHOWS_DOUBLES), int(result[1]), shown)
                return chart.assign(roll, self._within(roll, total), shown)

            return throw(SELF, dice_in(amount), entry, name, chart.reads(then, SHOWS_DOUBLES))

        then = follow
        if self._has_after_rules:
            reroll = cache(lambda: chart.pause(pause(Variable(FIRST_BONUS), follow)))
            then = self._rules(_AFTER_A_ROLL, follow, reroll)
        then = chart.assign(Variable(NEXT_ROLL), 0, then)
        return pause(
            Variable(NEXT_ROLL), chart.assign(Variable(FIRST_BONUS), Variable(NEXT_ROLL), then)
        )

    def _basic_table(self, move_set: MoveSet, cells: list[Label]) -> Pause:
        """Go straight to each row, whose total nothing can change. Like cells share a branch."""
        branches, results = dict.fromkeys(cells, 0), dict[Result, Label]()
        for at, (row, cell) in enumerate(zip(move_set.rows, cells, strict=True)):
            branches[cell] += move_set.dice.count_throws(row.rolls)
            for roll in row.rolls:
                about = SELF, move_set.name, at
                results[(roll,), False] = self._chart.note(Happening.ROW, SELF, cell, about, roll)
        return Pause(branches, SELF, (move_set.dice,), results, move_set.name)

    def _search(self, rows: Sequence[tuple[int, Label]]) -> Label:
        """Find the row of the roll by bisection. One past either end takes the row at that end."""
        if len(rows) == 1:
            return rows[0][1]
        lower, upper = rows[: len(rows) // 2], rows[len(rows) // 2 :]
        is_upper = Condition(Variable(ROLL), Relation.OR_MORE, upper[0][0])
        return self._chart.branch(is_upper, self._search(upper), self._search(lower))

    # Brackets

    def _lower_cell(self, effects: Effects, action: Action, target: str | None) -> Label:
        scope = _Scope(SELF, None, self._spellings)
        then = self._action(action, target, scope)
        if not effects:
            return then
        unpaid = (
            self._chart.note(Happening.UNPAID, SELF, self._end_of_turn())
            if price(effects)
            else then
        )
        return self._brackets(effects, scope, then, unpaid)

    def _brackets(self, effects: Effects, scope: _Scope, then: Label, unpaid: Label) -> Label:
        after_chain = then
        for each in reversed(effects):
            if isinstance(each, Bracket):
                then = self._guarded(each, scope, after_chain, otherwise=then)
            elif not isinstance(each, Use):
                then = self._effect(each, scope, then)
            if not (isinstance(each, Bracket) and each.otherwise):
                after_chain = then
        return self._if_affordable(effects, scope, self._pay(effects, scope, then), unpaid)

    def _guarded(self, bracket: Bracket, scope: _Scope, then: Label, otherwise: Label) -> Label:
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

    def _if_affordable(self, effects: Effects, scope: _Scope, yes: Label, no: Label) -> Label:
        for name, amount in price(effects).items():
            has_enough = Condition(scope.variable(name), Relation.OR_MORE, amount)
            yes = self._chart.branch(has_enough, yes, no)
        return yes

    def _pay(self, effects: Effects, scope: _Scope, then: Label) -> Label:
        uses = [each for each in reversed(effects) if isinstance(each, Use)]
        for use in uses:
            then = self._counter_ends(scope.variable(use.subject), scope, then)
        for use in uses:
            counter = scope.variable(use.subject)
            then = self._chart.note(Happening.DONE, scope.owner, then, (scope.moment, use), counter)
            then = self._chart.assign(
                counter, Arithmetic(counter, Operator.MINUS, use.amount), then
            )
        return then

    def _guard(self, guard: Guard, scope: _Scope, yes: Label, no: Label) -> Label:
        for test in reversed(guard):
            yes = self._test(test, scope, yes, no)
        return yes

    def _test(self, test: Test, scope: _Scope, yes: Label, no: Label) -> Label:
        chart = self._chart
        match test:
            case Condition(left, relation, right):
                return chart.with_dice(
                    scope.owner,
                    (scope.moment, test),
                    [scope.amount(left), scope.amount(right)],
                    lambda a, b: chart.branch(Condition(a, relation, b), yes, no),
                )
            case Fact(name) if name == DOUBLES:
                return chart.branch(Condition(Variable(SHOWS_DOUBLES), Relation.IS, 1), yes, no)
            case Fact(_, name, who):
                coin, number = Variable(COIN, scope.seat(who)), self._coins[scope.seat(who)][name]
                return chart.branch(Condition(coin, Relation.IS, number), yes, no)
            case Not():
                return self._test(test.test, scope, no, yes)
            case AnyOf():
                for option in reversed(test.options):
                    no = self._guard(option, scope, yes, no)
                return no
            case _:
                assert_never(test)

    # Steps

    def _effect(self, effect: Effect, scope: _Scope, then: Label) -> Label:
        chart, who = self._chart, scope.seat(effect.who)
        done = partial(chart.note, Happening.DONE, scope.owner, about=(scope.moment, effect))
        match verb := effect.verb:
            case Action():
                return done(self._action(verb, effect.subject, scope))
            case Verb.MOVE:
                coin = self._coins[who].get(effect.subject, 0)
                return chart.assign(Variable(COIN, who), coin, done(then))
            case Verb.SKIP:
                return chart.assign(Variable(LOST_TURN, who), 1, done(then))
            case Verb.USE | Verb.GAIN | Verb.LOSE | Verb.SET:
                variable = scope.variable(effect.subject, effect.who)
                then = self._counter_ends(variable, scope, then)

                def change(amount: Amount) -> Label:
                    new = self._changed(variable, verb, amount)
                    return done(chart.assign(variable, new, then), amount=new, was=_old(variable))

                amounts = [scope.amount(effect.amount)]
                return chart.with_dice(scope.owner, (scope.moment, effect), amounts, change)
            case _:
                assert_never(verb)

    def _changed(self, variable: Variable, verb: Verb, amount: Amount) -> Amount:
        if verb is not Verb.SET:
            sign = Operator.PLUS if verb is Verb.GAIN else Operator.MINUS
            amount = Arithmetic(_old(variable), sign, Arithmetic(amount, Operator.AT_LEAST, 0))
        return self._within(variable, amount)

    def _within(self, variable: Variable, amount: Amount) -> Amount:
        least, most = self._bounds_of(variable)
        amount = Arithmetic(Arithmetic(amount, Operator.AT_LEAST, least), Operator.AT_MOST, most)
        return simplified(amount, self._bounds_of)

    def _bounds_of(self, variable: Variable) -> tuple[int, int]:
        return (self._bounds if variable.who is SELF else self._other_bounds)[variable.name]

    def _counter_ends(self, variable: Variable, scope: _Scope, then: Label) -> Label:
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

    def _action(self, action: Action, target: str | None, scope: _Scope) -> Label:
        match action:
            case Action.GOTO | Action.AGAIN:
                then = self._roll_again()
            case Action.PASS:
                then = self._end_of_turn()
            case Action.WIN | Action.KILL:
                then = self._defeat(scope.owner.opponent)
            case Action.LOSE:
                then = self._defeat(scope.owner)
            case Action.DRAW:
                then = self._chart.end(None)
            case Action.OTHERS_SET:
                first = len(self._coins[SELF]) + 1
                then = self._chart.stop(
                    SELF, Arithmetic(Variable(COIN, OTHER), Operator.PLUS, first)
                )
            case Action.REROLL | Action.SURVIVE:
                assert scope.own_action is not None
                then = scope.own_action()
            case _:
                assert_never(action)
        # Passing does not send the coin home: the next turn opens where this one ended.
        return (
            self._chart.assign(Variable(COIN), self._coins[SELF][target], then) if target else then
        )
