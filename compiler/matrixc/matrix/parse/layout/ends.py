"""Reads the rolls that only their table explains: `0` for the ten of a d10, `6-` for 6 or less."""

from itertools import pairwise

from matrixc.core.dice import Dice
from matrixc.core.text import DASHES
from matrixc.matrix.parse.lines.phrases import Row
from matrixc.matrix.parse.lines.statements import Statement
from matrixc.matrix.syntax import Roll

_WITH_A_ZERO = (Dice(1, 10), Dice(1, 100))


def settle_ends(statements: list[Statement]) -> None:
    """Correct the rolls in place, wherever an end of the dice would otherwise have no row."""
    starts = [at for at, each in enumerate(statements) if each.heading]
    for start, end in pairwise([*starts, len(statements)]):
        top, *lines = statements[start:end]
        rows = [(each, each.row) for each in lines if each.row and not each.label]
        if not (top.heading and rows) or top.heading.loan:
            continue
        named = [*top.heading.named_dice, *(at for x in lines if x.header for at in x.header.dice)]
        dice = named[0].dice if named else Dice()
        if dice and dice.can_be_rolled:
            covered = {n for _, row in rows for roll in row.rolls for n in _results(roll, dice)}
            if dice.highest not in covered and dice in _WITH_A_ZERO:
                _zero_as_highest(rows, dice)
            elif dice.lowest not in covered:
                _dash_as_less(rows)


def _results(roll: Roll, dice: Dice) -> tuple[int, ...]:
    return () if roll.is_backwards else roll.results(dice)


def _zero_as_highest(rows: list[tuple[Statement, Row]], dice: Dice) -> None:
    def settled(roll: Roll) -> Roll:
        return roll._replace(low=roll.low or dice.highest, high=dice.highest)

    for each, row in rows:
        rolls = (settled(at) if at.high == 0 and at.low is not None else at for at in row.rolls)
        each.phrase = row._replace(rolls=tuple(rolls))


def _dash_as_less(rows: list[tuple[Statement, Row]]) -> None:
    """Open the lowest row downwards, unless other rows show that the dash only ends a roll."""
    dashed = [(x, row) for x, row in rows if x.text.startswith(tuple(DASHES), row.rolls[-1].end)]
    if len(dashed) == 1:
        ((each, row),) = dashed
        lowest = min(roll.low or 0 for _, other in rows for roll in other.rolls)
        roll, *others = row.rolls
        if not others and roll.low == roll.high == lowest:
            each.phrase = row._replace(rolls=(roll._replace(low=None, end=roll.end + 1),))
