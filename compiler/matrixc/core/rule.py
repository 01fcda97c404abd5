"""The one model of a rule, for sheets and for cards: at a moment, if a guard holds, do some steps.

Each game names its own moments, verbs and variables.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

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
    AT_MOST = "at most"


class Arithmetic(NamedTuple):
    left: Amount
    operator: Operator
    right: Amount


Amount = int | Variable | Arithmetic


class Relation(StrEnum):
    OR_MORE = "or more"
    OR_LESS = "or less"


class Condition(NamedTuple):
    """A comparison, as in `energy is 3 or less`."""

    left: Amount
    relation: Relation
    right: Amount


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
    guard: tuple[Condition, ...]
    steps: tuple[Step, ...]


# Written with operators alone, so that they work alike on a number and on an array of them.
_OPERATIONS: dict[Operator | Relation, Callable[[Any, Any], Any]] = {
    Operator.PLUS: operator.add,
    Operator.MINUS: operator.sub,
    Operator.AT_MOST: lambda amount, most: amount - (amount - most) * (amount > most),
    Relation.OR_MORE: operator.ge,
    Relation.OR_LESS: operator.le,
}


def evaluate(expression: Amount | Condition, read: Callable[[Variable], _Value]) -> _Value | int:
    """Return the value of an amount, or the truth of a condition. `read` gives each variable."""
    if isinstance(expression, int):
        return expression
    if isinstance(expression, Variable):
        return read(expression)
    left, operation, right = expression
    value: _Value | int = _OPERATIONS[operation](evaluate(left, read), evaluate(right, read))
    return value
