"""Explains a cell that cannot be read because of how or where an effect is written."""

import re

from matrixc.core.checks import SYNTAX
from matrixc.core.diagnostics import Diagnostic, Fix
from matrixc.core.prose import shortened
from matrixc.core.source import Line
from matrixc.matrix.parse.lines import ActionWords, Cells, Extent, prose_of
from matrixc.matrix.parse.rule_words import find_qualifier
from matrixc.matrix.parse.unbracketed import effect_clause, push_clause
from matrixc.matrix.syntax import CounterNames
from matrixc.matrix.tables import Action, Outcome, Use

_AND = re.compile(r"[ ,;&+]*(?:(?:and|then) +)?")
_OTHERWISE = re.compile(r"\W*(?:otherwise|(?:or +)?else|if +(?:not?|you +can(?:'t|not)))\b", re.I)
_SHARED_BRACKET = re.compile(
    r"\[(?P<effects>[^\[\]]+?)(?:[,;]| and| then) (?P<action>[^\[\],;]+)\]$"
)
_PASS = Outcome("", Action.PASS).instruction


def in_unended_cell(
    line: Line, cells: Cells, cell: Extent, names: CounterNames
) -> Diagnostic | None:
    """Return the fault of a cell that ends in something other than its action."""
    text = line.text
    if fault := _action_in_bracket(line, cell):
        return fault
    actions = [each for each in cells.actions if cell.start <= each.start < cell.end]
    if actions and _has_otherwise(line, cells, actions[0]):
        return _otherwise(line, Extent(actions[0].end, cell.end), may_remove=False)
    start, is_played = cell.end, True
    for bracket in reversed(cells.brackets):
        if cell.start <= bracket.start and _AND.fullmatch(text, bracket.end, start):
            start = bracket.start
            is_played &= all(map(names.bind, bracket.effects))
    effects = text[start : cell.end]
    if not effects:
        clause = effect_clause(text, cell.start, cell.end, names)
        if clause is None or find_qualifier(text[cell.start : clause.start], "["):
            return None
        start, effects = clause.start, clause.bracketed
    where = Extent(start, cell.end)
    before = [each for each in actions if each.start < start]
    if not before:
        return _alone(line, where, effects) if is_played else None
    is_next = _AND.fullmatch(text, before[-1].end, start)
    return _after_action(line, before[-1], where, effects) if is_next else None


def between_actions(
    line: Line, cells: Cells, start: int, first: ActionWords, last: ActionWords
) -> Diagnostic | None:
    """Return the fault of the cell at `start`, if an effect is why it seems to have two actions."""
    if _has_otherwise(line, cells, first):
        passes = last.action is Action.PASS and not last.target
        return _otherwise(line, Extent(first.end, last.end), may_remove=passes)
    clause = push_clause(line.text, start, first)
    if clause is None or first.action is not Action.GOTO:
        return None
    where = Extent(clause.start, max(clause.end, first.end))
    message = "an effect on the other needs square brackets"
    label = "without them, this could move your own coin"
    return _rewritten(line, where, clause.bracketed, message, label)


def _action_in_bracket(line: Line, cell: Extent) -> Diagnostic | None:
    """Return the fault of `[use 1 Ammo, go again]`."""
    found = _SHARED_BRACKET.search(line.text, *cell)
    if found is None:
        return None
    action = _PASS if f"[{found['action'].lower()}]" == _PASS else found["action"]
    meant = f"[{found['effects']}] {action}"
    cells = prose_of(meant).cells
    if not (cells.brackets and cells.actions and cells.actions[-1].end == len(meant)):
        return None
    message = "an action cannot share the brackets of an effect"
    return _rewritten(line, Extent(*found.span()), meant, message, "expected only effects in here")


def _has_otherwise(line: Line, cells: Cells, action: ActionWords) -> bool:
    effects = (each for at in cells.brackets if at.end <= action.start for each in at.effects)
    has_cost = any(isinstance(effect, Use) for effect in effects)
    return has_cost and bool(_OTHERWISE.match(line.text, action.end))


def _otherwise(line: Line, words: Extent, *, may_remove: bool) -> Diagnostic:
    span = line.span(*words)
    return SYNTAX.at(
        span,
        "a row has one action, and no `otherwise`",
        hint="drop these words: a row that cannot be paid for always passes the turn",
        fix=Fix("Remove the words", span, "") if may_remove else None,
    )


def _alone(line: Line, words: Extent, effects: str) -> Diagnostic:
    span, meant = line.span(*words), f"{effects} {_PASS}"
    return SYNTAX.at(
        span,
        f"`{shortened(line.text[slice(*words)])}` is an effect, and needs an action after it",
        label="this does not say what you do next",
        hint=f"write `{meant}`, or end it with another action, such as `Go again`",
        fix=Fix(f"Write `{meant}`", span, meant),
    )


def _after_action(line: Line, action: ActionWords, words: Extent, effects: str) -> Diagnostic:
    written = line.text[action.start : action.end]
    message, label = f"an effect goes before `{written}`", "an action must end its cell"
    return _rewritten(line, Extent(action.start, words.end), f"{effects} {written}", message, label)


def _rewritten(line: Line, words: Extent, meant: str, message: str, label: str) -> Diagnostic:
    span = line.span(*words)
    fix = Fix(f"Write `{meant}`", span, meant)
    return SYNTAX.at(span, message, label=label, hint=f"write `{meant}`", fix=fix)
