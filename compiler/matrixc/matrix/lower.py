"""Lowers two sheets to a program. This and `lower_brackets` are all the rules that play."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import assert_never

from matrixc.core.rule import (
    Arithmetic,
    Condition,
    Operator,
    Relation,
    Variable,
    Who,
    dice_in,
    thrown,
)
from matrixc.matrix.builder import Builder, throw
from matrixc.matrix.effects import (
    COIN,
    LIVES_LEFT,
    LOST_TURN,
    NEXT_ROLL,
    ROLL,
    Action,
    Effects,
    Moment,
    price,
)
from matrixc.matrix.lower_brackets import Brackets, Scope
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


class _Lowering:
    """The roller's routine. The other's special rules are in it too, for they fire in its turns."""

    def __init__(self, roller: Character, other: Character, mode: Mode) -> None:
        self._fighters, self._mode = {SELF: roller, OTHER: other}, mode
        self._is_basic = other is _NOBODY
        self._start, self._bounds = variables(roller, None if self._is_basic else other)
        moments = {rule.moment for each in (roller, other) for rule in each.rules}
        self._starts_pause = not moments.isdisjoint(_AT_START.values())
        self._has_after_rules = not moments.isdisjoint(_AFTER_A_ROLL.values())
        # The first pauses are for the roller's sets, the start of a turn, and the other's sets.
        self._chart = Builder(
            len(roller.sets) + 1 + len(other.sets), () if self._is_basic else OF_THE_THROW
        )
        self._cell, self._defeat = cache(self._lower_cell), cache(self._lower_defeat)
        self._end_of_turn = cache(self._lower_end_of_turn)
        bounds = {SELF: self._bounds, OTHER: {} if self._is_basic else variables(other, roller)[1]}
        self._brackets = Brackets(self._chart, self._fighters, bounds, self._action, self._defeat)
        self._coins = self._brackets.coins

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
                    scope = Scope(owner, moment, own_action)
                    then = self._brackets.lower(rule.effects, scope, then, unpaid=then)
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
        amount = self._brackets.amount(Scope(), amount_of(move_set.dice))

        def pause(bonus: Variable, then: Label) -> Pause:
            def entry(result: Result) -> Label:
                total = thrown(amount, result[0])
                if self._bounds[NEXT_ROLL] != (0, 0):
                    total = Arithmetic(total, Operator.PLUS, bonus)
                shown = chart.note(Happening.THROWN, SELF, then, name, roll, sum(result[0]))
                shown = chart.assign(Variable(SHOWS_DOUBLES), int(result[1]), shown)
                return chart.assign(roll, self._brackets.within(roll, total), shown)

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

    # Cells and actions

    def _lower_cell(self, effects: Effects, action: Action, target: str | None) -> Label:
        scope = Scope()
        then = self._action(action, target, scope)
        if not effects:
            return then
        unpaid = (
            self._chart.note(Happening.UNPAID, SELF, self._end_of_turn())
            if price(effects)
            else then
        )
        return self._brackets.lower(effects, scope, then, unpaid)

    def _action(self, action: Action, target: str | None, scope: Scope) -> Label:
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
