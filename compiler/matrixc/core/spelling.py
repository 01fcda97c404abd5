"""Spells amounts and conditions as `fmt` writes them. Each game names its variables and facts."""

from collections.abc import Callable
from typing import NamedTuple, assert_never

from matrixc.core.dice import Dice
from matrixc.core.rule import (
    Amount,
    AnyOf,
    Arithmetic,
    Condition,
    Fact,
    Guard,
    Not,
    Relation,
    Test,
    Variable,
    Who,
)


class Spelling(NamedTuple):
    variable: Callable[[str], str]
    fact: Callable[[Fact], str]

    def amount(self, amount: Amount) -> str:
        match amount:
            case int():
                return str(amount)
            case Dice():
                return f"{'1' * (amount.count == 1 and not amount.is_d66)}{amount}"
            case Variable(name, who):
                return self.variable(name) if who is Who.SELF else f"other's {self.variable(name)}"
            case Arithmetic(left, operator, right):
                return f"{self.amount(left)} {operator} {self.amount(right)}"
            case _:
                assert_never(amount)

    def guard(self, guard: Guard) -> str:
        return " and ".join(map(self._test, guard))

    def _test(self, test: Test) -> str:
        match test:
            case Condition(left, Relation.PARITY, odd):
                return f"{self.amount(left)} is {'odd' if odd else 'even'}"
            case Condition(left, relation, right):
                bound = "" if relation is Relation.IS else f" {relation}"
                return f"{self.amount(left)} is {self.amount(right)}{bound}"
            case Fact():
                return self.fact(test)
            case Not():
                return f"not {self._test(test.test)}"
            case AnyOf():
                return " or ".join(map(self.guard, test.options))
            case _:
                assert_never(test)
