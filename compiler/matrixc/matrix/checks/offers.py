"""Gives a character's errors the fixes that depend on the rest of its sheet."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from matrixc.core.diagnostics import Diagnostic, Fix
from matrixc.matrix.checks.outline import Outline
from matrixc.matrix.checks.rolls import DUPLICATE_ROLL, IMPOSSIBLE_ROLL, Totals
from matrixc.matrix.fixes import new_counter
from matrixc.matrix.parse.errors.messages import NO_ROLL
from matrixc.matrix.syntax import CharacterSyntax

# Each offer reads the whole character. Later errors get theirs as the first are mended.
_MOST_OFFERS = 10


def with_offers(character: CharacterSyntax, faults: list[Diagnostic]) -> list[Diagnostic]:
    offered = []
    for found in faults[:_MOST_OFFERS]:
        rolls = list(_rolls(character, found))
        # A roll of its own spares a row that the other fixes would turn into a comment.
        bare = replace(found, fix=None, other_fixes=())
        offered.append(bare.offering([*rolls, *found.fixes, *_counters(character, found)]))
    return offered + faults[_MOST_OFFERS:]


def _rolls(character: CharacterSyntax, found: Diagnostic) -> Iterable[Fix]:
    """Mend a row whose roll is missing, impossible, or all that another row has."""
    span, has_none = found.span, found.label == NO_ROLL.label
    if not (has_none or found.code in (DUPLICATE_ROLL.code, IMPOSSIBLE_ROLL.code)):
        return ()
    above = (
        at for at in character.sets if at.span.source is span.source and at.span.line <= span.line
    )
    move_set = max(above, key=lambda each: each.span.line, default=None)
    if not (move_set and move_set.dice):
        return ()
    totals = Totals(Outline(character), move_set, move_set.dice)
    if has_none:
        start = span._replace(end_line=span.line, end_column=span.column)
        return totals.table.roll_for(start, totals.free)
    rows = [row for row in move_set.rows if not row.borrowed]
    row = next((each for each in rows if each.line.number == span.line), None)
    if row is None or any(roll.is_backwards for each in rows for roll in each.rolls):
        return ()
    own = totals.of_row(row)
    if own and found.code == IMPOSSIBLE_ROLL.code:
        return totals.table.clipped(row)
    if own and not any(totals.of_row(each) == own for each in rows if each is not row):
        return ()
    return totals.table.roll_for(row.rolls_span, totals.free)


def _counters(character: CharacterSyntax, found: Diagnostic) -> Iterator[Fix]:
    """Define the counter that an error says is lacking."""
    if not (character.has_name_line and found.span.source is character.name.span.source):
        return
    for written, span in character.counter_names:
        name = written.removeprefix("the ")
        is_here = found.span.start <= span.start and span.end <= found.span.end
        # The hint asks for the line only where the words could be a new counter's name.
        if is_here and f"`{name}: 0 of 3`" in found.hint:
            around = (
                at.span for at, _ in character.brackets if at.span.start <= span.start < at.span.end
            )
            # With a sign and no verb, as in `[+2 damage]`, it is more often a bonus.
            if not (bracket := next(around, span).text).startswith("[+"):
                yield new_counter(character, name, bracket)
            return
