"""Lists the numbers of a sheet that may go up or down: starting amounts, prices and damage."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log

from matrixc.core.dice import Dice
from matrixc.core.source import Span
from matrixc.matrix.balance.edits import Change, Rolls, quoted
from matrixc.matrix.balance.fixed import Fixed, says_keep
from matrixc.matrix.compile import Entry
from matrixc.matrix.effects import steps_in
from matrixc.matrix.odds.results import Edit
from matrixc.matrix.syntax import BracketSyntax, Field

_REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20)
_COST, _COST_OF_A_LIFE = 0.6, 1.5


def number_changes(entry: Entry, fixed: Fixed) -> Iterator[list[Change]]:
    """Yield the changes that can be made to each number, except in the `fixed` rows."""
    syntax, character = entry.filled, entry.character
    assert character is not None
    if says_keep([syntax.name.comments]):
        return
    for field in (*(each for each in syntax.playable_fields if each.is_lives), *syntax.counters):
        if not says_keep([field.line.comments]):
            yield list(_in_field(field))
    for rule in syntax.rules:
        if not says_keep([rule.line.comments]):
            yield from _in_brackets([rule.brackets], f'In the rule "{rule.rule.moment}"', "", ())
    for written in syntax.sets:
        move_set, maneuvers = character.set_named[written.name], defaultdict(list)
        for row in written.rows:
            for at, cell in enumerate(row.cells):
                maneuvers[cell.outcome].append((row.totals(move_set.dice), at, cell.brackets))
        for copies in maneuvers.values():
            rows, columns, brackets = zip(*copies, strict=True)
            if any((move_set.name, rolls) in fixed for rolls in rows):
                continue
            rolls = tuple(sorted({roll for each in rows for roll in each}))
            named = f"{quoted(move_set.row_for[rolls[0]])} ({move_set.dice.spell(rolls)})"
            where = f"In set {move_set.name}, for {named}"
            if written.columns and len(set(columns)) == 1:
                where += f", {syntax.column(written.columns[columns[0]])}"
            yield from _in_brackets(brackets, where, move_set.name, rolls)


def _in_field(field: Field) -> Iterator[Change]:
    counter, span = field.counter, field.line.span
    places = _numbers(span, skip=field.name_span)
    # A second life is a feature of the design, and so is having any of a counter to start with.
    least = 2 if field.is_lives else min(counter.start, 1)
    most = (
        counter.most
        if (places[1:] and counter.loses_at != 0) or counter.start < counter.most
        else None
    )
    for new in _near(counter.start):
        if places and least <= new <= (most or new) and counter.start >= least:
            cost = _COST_OF_A_LIFE if field.is_lives else _COST
            yield _change(span, places[:1], new, cost, "Under the name")
    if counter.start < counter.most and (
        tops := [p for p in places if int(p.text) == counter.most]
    ):
        for new in _near(counter.most):
            if new > counter.start:
                yield _change(span, tops, new, _COST, "Under the name")


def _in_brackets(
    copies: Sequence[Sequence[BracketSyntax]], where: str, set_name: str, rolls: Rolls
) -> Iterator[list[Change]]:
    """Yield the changes to each step of some cells that say the same, and must still do so."""
    steps = steps_in(effect for each in copies[0] for effect in each.effects)
    written = ([span for each in copy if each.effects for span in each.steps] for copy in copies)
    for step, *spans in zip(steps, *written, strict=False):
        amount, values = step.amount, list[int]()
        if isinstance(amount, int) and amount > 0:
            values = [new for new in _near(amount) if new]
        elif isinstance(amount, Dice) and amount.sides in _REAL_DICE:
            at, amount = _REAL_DICE.index(amount.sides), amount.sides
            values = [*_REAL_DICE[max(at - 1, 0) : at], *_REAL_DICE[at + 1 : at + 2]]
        found = [[each for each in _numbers(span) if int(each.text) == amount] for span in spans]
        if all(found):
            places = list({each[-1].start: each[-1] for each in found}.values())
            yield [_change(spans[0], places, new, _COST, where, set_name, rolls) for new in values]


def _near(number: int) -> list[int]:
    """Return the numbers a step or two away. A step is about a tenth, and at least 1."""
    step = max(round(number / 10), 1)
    far = [number - 2 * step, number + 2 * step] if number > 4 else []
    return [each for each in (number - step, number + step, *far) if each >= 0]


def _numbers(span: Span, skip: Span | None = None) -> list[Span]:
    """Return the place of each number in a span's first line."""
    found = (
        Span(span.source, span.line, span.column + at.start(), span.line, span.column + at.end())
        for at in re.finditer("[0-9]+", span.text.partition("//")[0])
    )
    return [each for each in found if not (skip and skip.start <= each.start < skip.end)]


def _change(
    span: Span,
    places: Sequence[Span],
    new: int,
    cost: float,
    where: str,
    set_name: str = "",
    rolls: Rolls = (),
) -> Change:
    old = text = span.text.partition("//")[0].strip()
    for place in reversed([each for each in places if span.start <= each.start < span.end]):
        text = f"{text[: place.column - span.column]}{new}{text[place.end_column - span.column :]}"
    edit = Edit("number", set_name, rolls, (), f'{where}, change "{old}" to "{text}".')
    cost += log(max(new, 0.5) / max(int(places[0].text), 0.5)) ** 2
    return Change(edit, cost, numbers=tuple((place, str(new)) for place in places))
