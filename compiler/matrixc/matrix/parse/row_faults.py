"""What to tell an author about a row that cannot be read."""

from collections.abc import Container, Sequence

from matrixc.core.checks import SYNTAX
from matrixc.core.diagnostics import Diagnostic, Fix
from matrixc.core.prose import shortened
from matrixc.core.source import Line
from matrixc.matrix.checks.columns import MISSING_COLUMN
from matrixc.matrix.parse.lines import Deed, Row, Stretch
from matrixc.matrix.parse.near_miss import NearMiss, is_plain_slip, near_miss
from matrixc.matrix.tables import Action, Mode, Outcome

_ACTIONS = "`[other turn]`, `Go again`, `Go to B`, `YOU WIN` or `YOU LOSE`"


def no_action(line: Line, cell: Stretch, sets: Container[str], *, is_alone: bool) -> Diagnostic:
    """`is_alone`: tabs or pipes show that `cell` was meant to hold only the action."""
    written = line.text[slice(*cell)]
    miss = near_miss(line.text, cell.end, sets, after=cell.start)
    if is_alone and written.upper() in sets:
        miss = NearMiss(*cell, Outcome("", Action.GOTO, written.upper()), slips=3)
    if miss and (is_alone or miss.slips < 3 or not line.text[miss.start : miss.end].islower()):
        return mistyped(line, miss)
    if is_alone:
        return SYNTAX.at(
            line.span(*cell),
            f"`{shortened(written)}` is not an action",
            label="expected an action here",
            hint=f"write one of {_ACTIONS}",
        )
    return _slip_before_the_end(line, cell, sets) or SYNTAX.at(
        line.span(*cell) if written else line.span(),
        "this row does not say what happens next",
        label="expected an action after this",
        hint=f"end it with {_ACTIONS}",
    )


def _slip_before_the_end(line: Line, cell: Stretch, sets: Container[str]) -> Diagnostic | None:
    """An action with words after it, as in `YOU WIN the match`."""
    for end in range(cell.end - 1, max(cell.start, cell.end - 60), -1):
        miss = near_miss(line.text, end, sets, after=cell.start) if line.text[end] == " " else None
        if miss and not miss.slips and is_plain_slip(line.text, miss):
            return words_after(line, Stretch(miss.start, miss.end), cell.end)
    return None


def words_after(line: Line, action: Stretch, end: int) -> Diagnostic:
    return SYNTAX.at(
        line.span(min(action.end + 1, end), end),
        f"the cell goes on after `{line.text[slice(*action)]}`",
        label="an action must end its cell",
        hint="move these words before the action, or put `//` in front to make a comment",
    )


def mistyped(line: Line, miss: NearMiss, *, comma: bool = False) -> Diagnostic:
    span = line.span(miss.start, miss.end)
    meant = miss.meant.instruction + ("," if comma else "")
    return SYNTAX.at(
        span,
        f"`{line.text[miss.start : miss.end]}` is not an action",
        label="expected an action here",
        hint=f"did you mean `{meant}`?",
        fix=Fix(f"Write `{meant}`", span, meant),
    )


def two_readings(line: Line, start: int, first: Deed, last: Deed, ends_text: bool) -> Diagnostic:
    text = line.text
    early, late = text[first.start : first.end], text[last.start : last.end]
    maneuver = shortened(" ".join(text[start : last.start].split()), 70)
    if ends_text and first.action is Action.GOTO and last.action is Action.PASS:
        as_action = f"to move and then pass, write `{early.rstrip('.!')}, {late}`"
    else:
        as_action = (
            f"if `{early}` is the action, end the row there"
            " (two outcomes need the header `#  If Friend  If Enemy`)"
        )
    return SYNTAX.at(
        line.span(first.start, last.end),
        "this row can be read in two ways",
        label=f"`{early}` could be an action, or only words",
        hint=f"{as_action}\nif it is only words, put a tab or `|` first: `{maneuver} | {late}`",
    )


def too_many_cells(
    line: Line, surplus: Stretch, columns: Sequence[Mode], endings: int
) -> Diagnostic:
    if endings == 2 and len(columns) < 2:
        message = "this row has two outcomes, but its table has room for one"
        hint = "put the header `#  If Friend  If Enemy` under the set's heading"
    else:
        message = "this row has more cells than its table has columns"
        hint = "take out the extra tab or `|`; for a `|` in the text, write `\\|`"
    return SYNTAX.at(line.span(*surplus), message, label="no column for this", hint=hint)


def short_of_a_cell(line: Line, row: Row, columns: Sequence[Mode]) -> Diagnostic:
    first, second = (f"`{mode.column}`" for mode in columns)
    return MISSING_COLUMN.at(
        line.span(row.rolls[0].start),
        "this row has one outcome, but its table has two columns",
        label=f"expected one for {first}, then one for {second}",
        hint="give each column its own text and action, even if the two are the same",
    )
