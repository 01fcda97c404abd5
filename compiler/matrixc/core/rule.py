"""The one model of a rule, for sheets and for cards: at a moment, if a guard holds, do some steps.

Each game names its own moments, verbs and variables.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from matrixc.core.dice import Dice

_Moment = TypeVar("_Moment")
_Value = TypeVar("_Value")


class Who(StrEnum):
    """A fighter, as seen by the owner of a rule."""

    SELF = "self"
    OTHER = "other"

    @property
    def opponent(self) -> Who:
        return Who.OTHER if self is Who.SELF else Who.SELF


class Variable(NamedTuple):
    """A number that a fighter holds, such as a counter or its energy."""

    name: str
    who: Who = Who.SELF


class Operator(StrEnum):
    PLUS = "+"
    MINUS = "-"
    TIMES = "x"
    AT_MOST = "at most"
    AT_LEAST = "at least"


class Arithmetic(NamedTuple):
    left: Amount
    operator: Operator
    right: Amount


Amount = int | Variable | Dice | Arithmetic
"""Dice are thrown anew each time that their amount is needed."""


class Relation(StrEnum):
    OR_MORE = "or more"
    OR_LESS = "or less"
    IS = "is"
    PARITY = "parity"
    """The left is odd if the right is 1, and even if it is 0."""


class Condition(NamedTuple):
    """A comparison, as in `energy is 3 or less`."""

    left: Amount
    relation: Relation
    right: Amount


@dataclass(frozen=True, slots=True)
class Fact:
    """A condition in a game's own words, such as that a fighter is in a set."""

    name: str
    subject: str = ""
    who: Who = Who.SELF


@dataclass(frozen=True, slots=True)
class Not:
    test: Test


@dataclass(frozen=True, slots=True)
class AnyOf:
    options: tuple[Guard, ...]


Test = Condition | Fact | Not | AnyOf
Guard = tuple[Test, ...]
"""Tests that must all hold."""


@dataclass(frozen=True, slots=True)
class Step:
    """One effect: a verb of the game, with whichever of these parts that verb takes."""

    verb: Hashable
    amount: Amount = 0
    subject: str = ""
    """What the verb acts on, such as a counter."""
    who: Who = Who.SELF


@dataclass(frozen=True, slots=True)
class Rule(Generic[_Moment]):
    """Steps that are done in order, at a moment, if every condition of the guard holds."""

    moment: _Moment
    guard: Guard
    steps: tuple[Step, ...]
    may: bool = False
    """Whether its owner is asked, and can say no."""
    otherwise: bool = False
    """Whether it continues the rule before it, and is skipped once one of that chain happens."""


# Written with operators alone, so that they work alike on a number and on an array of them.
_OPERATIONS: dict[Operator | Relation, Callable[[Any, Any], Any]] = {
    Operator.PLUS: operator.add,
    Operator.MINUS: operator.sub,
    Operator.AT_MOST: lambda amount, most: amount - (amount - most) * (amount > most),
    Operator.AT_LEAST: lambda amount, least: amount + (least - amount) * (amount < least),
    Operator.TIMES: operator.mul,
    Relation.IS: operator.eq,
    Relation.PARITY: lambda amount, odd: amount % 2 == odd,
    Relation.OR_MORE: operator.ge,
    Relation.OR_LESS: operator.le,
}


def evaluate(expression: Amount | Condition, read: Callable[[Variable], _Value]) -> _Value | int:
    """Return the value of an amount, or the truth of a condition. `read` gives each variable.

    Any dice must have been `thrown` first.
    """
    if isinstance(expression, int):
        return expression
    if isinstance(expression, Variable):
        return read(expression)
    assert not isinstance(expression, Dice)
    left, operation, right = expression
    value: _Value | int = _OPERATIONS[operation](evaluate(left, read), evaluate(right, read))
    return value


def terms(expression: Amount | Condition) -> Iterator[int | Variable | Dice]:
    """Yield the numbers, variables and dice of an expression, from left to right."""
    if isinstance(expression, Arithmetic | Condition):
        yield from terms(expression.left)
        yield from terms(expression.right)
    else:
        yield expression


def dice_in(expression: Amount | Condition) -> list[Dice]:
    return [term for term in terms(expression) if isinstance(term, Dice)]


def rewritten(amount: Amount, change: Callable[[int | Variable | Dice], Amount]) -> Amount:
    """Return an amount with each term changed, and any arithmetic on plain numbers done."""
    if not isinstance(amount, Arithmetic):
        return change(amount)
    left, right = rewritten(amount.left, change), rewritten(amount.right, change)
    if isinstance(left, int) and isinstance(right, int):
        return int(_OPERATIONS[amount.operator](left, right))
    return Arithmetic(left, amount.operator, right)


def thrown(amount: Amount, results: Iterable[int]) -> Amount:
    """Return an amount with these results in place of its dice."""
    remaining = iter(results)
    return rewritten(amount, lambda term: next(remaining) if isinstance(term, Dice) else term)


def bounds(amount: Amount, of: Callable[[Variable], tuple[int, int]]) -> tuple[int, int]:
    """Return the least and the most that an amount can be, given those `of` each variable."""
    if isinstance(amount, int):
        return amount, amount
    if isinstance(amount, Dice):
        return amount.lowest, amount.highest
    if isinstance(amount, Variable):
        return of(amount)
    lefts, rights = bounds(amount.left, of), bounds(amount.right, of)
    corners = [_OPERATIONS[amount.operator](left, right) for left in lefts for right in rights]
    return min(corners), max(corners)


def simplified(amount: Amount, of: Callable[[Variable], tuple[int, int]]) -> Amount:
    """Return an amount without the limits that it can never pass, given each variable's bounds."""
    least, most = bounds(amount, of)
    if least == most or not isinstance(amount, Arithmetic):
        return least if least == most else amount
    left, right = simplified(amount.left, of), simplified(amount.right, of)
    is_limit = amount.operator in (Operator.AT_MOST, Operator.AT_LEAST)
    if is_limit and isinstance(right, int) and bounds(left, of) == (least, most):
        return left
    return Arithmetic(left, amount.operator, right)


def with_tests(guard: Guard, change: Callable[[Condition | Fact], Test]) -> Guard:
    """Return a guard with each comparison and fact changed, however they are joined."""

    def changed(test: Test) -> Test:
        if isinstance(test, AnyOf):
            return AnyOf(tuple(with_tests(option, change) for option in test.options))
        return Not(changed(test.test)) if isinstance(test, Not) else change(test)

    return tuple(map(changed, guard))


def tests_in(guard: Guard) -> Iterator[Condition | Fact]:
    """Yield the comparisons and facts of a guard, however they are joined."""
    for test in guard:
        if isinstance(test, Not):
            yield from tests_in((test.test,))
        elif isinstance(test, AnyOf):
            for option in test.options:
                yield from tests_in(option)
        else:
            yield test
