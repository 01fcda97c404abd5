"""Words a counter, a rule, and the chances of a row or a set, for an editor to show."""

from collections.abc import Iterator

from matrixc.core.dice import Dice
from matrixc.core.ide import Cursor, Hover
from matrixc.core.prose import percent
from matrixc.matrix.effects import is_basic, names_in
from matrixc.matrix.sentences import cell_sentences, say_rule
from matrixc.matrix.syntax import CharacterSyntax, RowSyntax, SetSyntax
from matrixc.matrix.tables import (
    Counter,
    Mode,
    amount_of,
    heading,
)

# Past this, a count of throws says less than the percentage does.
_MOST_THROWS = 10**6


def counter_hover(counter: Counter) -> list[str]:
    ends = {"wins": counter.wins_at, "loses": counter.loses_at}
    return [
        f"{counter.name}: starts at {counter.start}, and holds at most {counter.most}",
        *(f"Its holder {verb} when it reaches {at}" for verb, at in ends.items() if at is not None),
    ]


def rule_hover(character: CharacterSyntax, cursor: Cursor) -> Hover | None:
    """Say the special rule or the bracket under the cursor as it will be printed."""
    for rule, line, *_ in character.rules:
        if rule.effects and cursor.is_level_with(line.span):
            return Hover(line.span, [say_rule(rule)])
    for bracket, _ in character.brackets:
        if cursor.touches(bracket.span) and not all(map(is_basic, bracket.effects)):
            return Hover(bracket.span, cell_sentences(bracket.effects))
    return None


def row_hover(move_set: SetSyntax, row: RowSyntax) -> list[str]:
    dice = move_set.dice
    if dice is None or not (results := row.results(dice)):
        return []
    chance = percent(dice.chance(results), 1)
    if dice.throws <= _MOST_THROWS:
        chance += f" ({dice.count_throws(results):,} of {dice.throws:,} throws)"
    return [f"Rolling {dice.spell(results)} on {dice.label}: {chance}", *_caveat(dice)]


def set_hover(character: CharacterSyntax, move_set: SetSyntax) -> list[str]:
    dice = move_set.dice
    if dice is None:
        return []
    lines = [heading(move_set.name, move_set.title, dice)]
    for mode in move_set.columns or [Mode.FRIEND]:
        lines += [character.column(mode)] if move_set.columns else []
        lines += _chances(move_set, dice, mode)
    return lines + _caveat(dice)


def _caveat(dice: Dice) -> list[str]:
    return ["Chances are with each counter at 0"] if names_in(amount_of(dice)) else []


def _chances(move_set: SetSyntax, dice: Dice, mode: Mode) -> Iterator[str]:
    results: dict[str, set[int]] = {}
    for row in move_set.rows:
        if cell := move_set.cell(row, mode):
            results.setdefault(cell.outcome.orders, set()).update(row.results(dice))
    for instruction in sorted(results, key=lambda each: -dice.chance(results[each])):
        yield f"{percent(dice.chance(results[instruction]), 1):>7}  {instruction}"
