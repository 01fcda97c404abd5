"""Reads the numbers and dice that the grammar has matched, in digits or in words."""

import re
from math import prod

from matrixc.core.dice import Dice

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELT_OUT = {word: number for number, word in enumerate(_COUNTING, 1)}
_SPELT_OUT |= {"pair": 2, "twelve": 12, "twenty": 20, "hundred": 100, "percentile": 100, "%": 100}
_NUMBER = re.compile("|".join(["[0-9]+", *_SPELT_OUT]))
_NAMES_SIDES = re.compile("d[0-9%]|sided|percentile")
_DATE_PART = re.compile("|".join(["[0-9]+", *_MONTHS]))


def _numbers(words: str) -> list[int]:
    return [_SPELT_OUT.get(word) or int(word) for word in _NUMBER.findall(words.casefold())]


def read_count(words: str) -> int:
    """Return the first number in the words, or 1 if they have none, as `a` does not."""
    return next(iter(_numbers(words)), 1)


def read_dice(words: str) -> Dice:
    """Return the dice that `2d6`, `three dice` or `one 20-sided die` stands for."""
    numbers = _numbers(words)
    sides = numbers.pop() if _NAMES_SIDES.search(words.casefold()) and numbers else 6
    return Dice(prod(numbers), sides)


def read_date(words: str) -> list[int]:
    """Return the numbers of a date such as `2-May-24`, in the order written."""
    parts = _DATE_PART.findall(words.casefold())
    return [int(part) if part.isdigit() else _MONTHS.index(part) + 1 for part in parts]
