"""Words the chances of a row or a set, for an editor to show."""

from collections.abc import Iterator

from matrixc.core.dice import Dice
from matrixc.core.prose import percent
from matrixc.matrix.syntax import CharacterSyntax, RowSyntax, SetSyntax
from matrixc.matrix.tables import (
    Mode,
    heading,
)

# Past this, a count of throws says less than the percentage does.
_MOST_THROWS = 10**6


def row_hover(move_set: SetSyntax, row: RowSyntax) -> list[str]:
    dice = move_set.dice
    if dice is None or not (results := row.results(dice)):
        return []
    chance = percent(dice.chance(results), 1)
    if dice.throws <= _MOST_THROWS:
        chance += f" ({dice.count_throws(results):,} of {dice.throws:,} throws)"
    return [f"Rolling {dice.spell(results)} on {dice.label}: {chance}"]


def set_hover(character: CharacterSyntax, move_set: SetSyntax) -> list[str]:
    dice = move_set.dice
    if dice is None:
        return []
    lines = [heading(move_set.name, move_set.title, dice)]
    for mode in move_set.columns or [Mode.FRIEND]:
        lines += [character.column(mode)] if move_set.columns else []
        lines += _chances(move_set, dice, mode)
    return lines


def _chances(move_set: SetSyntax, dice: Dice, mode: Mode) -> Iterator[str]:
    results: dict[str, set[int]] = {}
    for row in move_set.rows:
        if cell := move_set.cell(row, mode):
            results.setdefault(cell.outcome.orders, set()).update(row.results(dice))
    for instruction in sorted(results, key=lambda each: -dice.chance(results[each])):
        yield f"{percent(dice.chance(results[instruction]), 1):>7}  {instruction}"
