"""Builds the amounts and conditions of `grammar/common.lark`, and says which are too large."""

import re
from collections.abc import Callable
from math import prod
from typing import Any, TypeVar

from lark import Token, Transformer, v_args
from lark.visitors import merge_transformers

from matrixc.core.dice import Dice
from matrixc.core.rule import (
    Amount,
    AnyOf,
    Arithmetic,
    Condition,
    Guard,
    Not,
    Operator,
    Relation,
    Test,
    dice_in,
)

_Builder = TypeVar("_Builder", bound=Transformer[Any, Any])
_Comparison = Callable[[Amount], Test]
"""All of a comparison but its left side."""

_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DICE = re.compile(
    r"(?:an? *|(?P<count>\d+|one|two|three) *)?d(?:ic?e|(?P<sides>\d+|%))"
    r"(?P<keep>\D+(?P<kept>\d*))?"
)


def with_amounts(builder: _Builder) -> _Builder:
    """Return a game's transformer, able to build `amount` and `condition` too.

    Its own `variable` must return an `Amount`, and its `fact` a `Test`.
    """
    merge_transformers(builder, common=_AmountBuilder())  # type: ignore[no-untyped-call]
    return builder


def read_number(word: str) -> int:
    return int(word) if word.isdigit() else _WORDS.index(word.casefold())


def read_throw(words: str) -> Dice:
    """Return the dice that the terminal `DICE` matched."""
    found = _DICE.match(words.casefold())
    assert found is not None
    sides = 100 if found["sides"] == "%" else int(found["sides"] or 6)
    kept = int(found["kept"] or 1) if found["keep"] else 0
    is_lowest = re.search("lowest|worst|kl", found["keep"] or "")
    return Dice(read_number(found["count"] or "1"), sides, -kept if is_lowest else kept)


def can_be_thrown(expression: Amount | Condition, most_results: int) -> bool:
    """Return whether all the dice can be rolled, and fall in few enough ways together."""
    every = dice_in(expression)
    is_sound = all(each.can_be_rolled for each in every)
    return is_sound and prod(len(each.ways) for each in every) <= most_results


def _kind(token: Token) -> str:
    return token.type.rpartition("__")[2]


@v_args(inline=True)
class _AmountBuilder(Transformer[Token, object]):
    def arithmetic(self, left: Amount, sign: Token, right: Amount) -> Arithmetic:
        return Arithmetic(left, Operator[_kind(sign)], right)

    def count(self, word: Token) -> int:
        return read_number(word)

    def dice(self, words: Token) -> Dice:
        return read_throw(words)

    def either(self, *options: Guard) -> Guard:
        return options[0] if len(options) == 1 else (AnyOf(options),)

    def all(self, *tests: Test) -> Guard:
        """A game's `fact` may be several tests, as an `AnyOf` with one option."""
        parts = (each.options[0] if isinstance(each, AnyOf) else [each] for each in tests)
        return tuple(test for part in parts for test in part)

    def negation(self, test: Test) -> Test:
        if isinstance(test, AnyOf):
            first, *rest = test.options[0]
            return AnyOf(((self.negation(first), *rest),))
        return test.test if isinstance(test, Not) else Not(test)

    def comparison(self, left: Amount, compare: _Comparison) -> Test:
        return compare(left)

    def denial(self, left: Amount, _: Token, compare: _Comparison) -> Test:
        return self.negation(compare(left))

    def exactly(self, right: Amount, side: Token | None) -> _Comparison:
        return lambda left: Condition(left, Relation[_kind(side)] if side else Relation.IS, right)

    def parity(self, word: Token) -> _Comparison:
        return lambda left: Condition(left, Relation.PARITY, int(_kind(word) == "ODD"))

    def inequality(self, words: Token, right: Amount) -> _Comparison:
        kind = _kind(words)
        is_more, step = kind in ("AT_LEAST", "ABOVE"), {"ABOVE": 1, "BELOW": -1}.get(kind, 0)
        more, less = Relation.OR_MORE, Relation.OR_LESS
        if step and not (isinstance(right, int) and right + step >= 0):
            return lambda left: Not(Condition(left, less if is_more else more, right))
        bound = right + step if isinstance(right, int) else right
        return lambda left: Condition(left, more if is_more else less, bound)
