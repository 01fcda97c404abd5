"""Warns of text that reads like a rule. matrixc plays only the action that ends a cell."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from matrixc.core.diagnostics import Check, Diagnostic, Fix, Severity
from matrixc.core.prose import shortened
from matrixc.core.source import Span
from matrixc.matrix.checks.rule_words import BONUS, RuleWords, find_qualifier, find_rules
from matrixc.matrix.parse.lines import prose_of, titles_of
from matrixc.matrix.syntax import Cell, CharacterSyntax, CounterNames, RowSyntax, SetSyntax, Text
from matrixc.matrix.tables import Action, Outcome

_AIM = """\
SET A
2-9    Jab       [other turn]
10-11  Take aim  {}
12     Haymaker  YOU WIN
"""

RULE_IN_TEXT = Check(
    "rule-in-text",
    Severity.WARNING,
    finds="Words that read like a rule, in a maneuver, a title, a description or a note.",
    why="Only a cell's action and its effects in square brackets are played. Any other "
    "condition, bonus or cost is printed as flavour, and the odds take no account of it.",
    bad=_AIM.format("+1 to next roll, Go again"),
    good=_AIM.format("Go to B")
    + "\nSET B – AIMED\n2-8    Jab       Go to A, [other turn]\n9-12   Haymaker  YOU WIN\n",
)

CHECKS = (RULE_IN_TEXT,)

_LAST_CLAUSE = re.compile(
    r"(?:(?<=[,;.!–] )|(?<=  )|(?<=\t)|(?=\())"
    r"(?P<whole>\(?(?P<words>[\w+]+(?: [\w']+)+)[).,]*)[\s|–]*$"
)
_WHAT_HAPPENS = {
    Action.GOTO: "moves your own coin to {}",
    Action.AGAIN: "has you roll again",
    Action.PASS: "ends your turn",
    Action.WIN: "wins you the match",
    Action.KILL: "wins you the match",
    Action.LOSE: "loses you the match",
}


def check(character: CharacterSyntax, sets: Mapping[str, SetSyntax]) -> Iterator[Diagnostic]:
    code, names = RULE_IN_TEXT.code, CounterNames(character.fields)
    # Rows that could not be borrowed may have named any field.
    is_whole = not any(each.loan and each.lost_row for each in character.sets)
    excused = character.unplayed_fields if is_whole else character.fields
    field_lines = {each.line.span for each in excused}
    for line in character.prose:
        if not (line.span in field_lines or line.comments.allow(code)):
            yield from _first(line, find_rules(line.text, sets), "a description")
    for note in character.notes:
        if not note.comments.allow(code):
            yield from _first(note, find_rules(note.text, sets), "a note")
    for move_set in sets.values():
        if move_set.heading and not move_set.heading_comments.allow(code):
            title = Text(move_set.title, move_set.heading.span())
            rules = find_rules(title.text, sets)
            yield from _first(title, (at for at in rules if _is_odd_in(title.text, at)), "a title")
        for row in move_set.rows:
            if not (row.borrowed or row.comments.allow(code)):
                yield from _in_row(row, sets, names)


def _is_odd_in(title: str, rule: RuleWords) -> bool:
    """Return whether a rule is neither the whole title nor dice, which are checked apart."""
    if rule.kind is BONUS:
        return not any(word.dice for word in titles_of(title))
    return not (rule.kind.is_action and rule.end - rule.start == len(title))


def _first(text: Text, rules: Iterator[RuleWords], what: str) -> Iterator[Diagnostic]:
    for rule in islice(rules, 1):
        words = text.text[rule.start : rule.end]
        yield _warning(_narrowed(text.span, words), words, rule, f"{what} is never played")


def _in_row(
    row: RowSyntax, sets: Mapping[str, SetSyntax], names: CounterNames
) -> Iterator[Diagnostic]:
    yield from filter(None, (_in_cell(row, cell, sets, names) for cell in row.cells))
    for note in row.notes:
        rules = find_rules(note.text, sets)
        unplayed = (at for at in rules if not any(at.is_played_by(c.outcome) for c in row.cells))
        yield from _first(note, unplayed, "a note")


def _in_cell(
    row: RowSyntax, cell: Cell, sets: Mapping[str, SetSyntax], names: CounterNames
) -> Diagnostic | None:
    text = row.line.text
    for bracket in cell.brackets:
        # A bracket that is surely meant, and names no counter, has a warning of its own.
        if bracket.is_played or bracket.is_meant:
            text = text[: bracket.start].ljust(bracket.end) + text[bracket.end :]
    before, action = text[cell.start : cell.action_start], text[cell.action_start : cell.end]
    unplayed = (
        each for each in find_rules(before.rstrip(), sets) if not each.is_played_by(cell.outcome)
    )
    ends = [*(at.start for at in cell.brackets if at.is_played), cell.action_start]
    qualifiers = (find_qualifier(text[cell.start : end], action) for end in ends)
    rule = next(unplayed, None) or next(filter(None, qualifiers), None)
    if rule is None:
        return None
    words = before[rule.start : rule.end].rstrip()
    start = cell.start + rule.start
    span = row.line.span(start, start + len(words))
    found = _warning(span, words, rule, f"this row always just {_what_happens(cell.outcome)}")
    return replace(found, fix=_as_effect(row, cell, sets, names))


def _as_effect(
    row: RowSyntax, cell: Cell, sets: Mapping[str, SetSyntax], names: CounterNames
) -> Fix | None:
    """Offer brackets for a cell's last clause, if it spells an effect and nothing qualifies it."""
    clause = _LAST_CLAUSE.search(
        row.line.text, max(cell.start, cell.action_start - 80), cell.action_start
    )
    brackets = prose_of(f"[{clause['words']}]").cells.brackets if clause else ()
    effects = [names.bind(effect) for bracket in brackets for effect in bracket.effects]
    if not (clause and effects and all(effects)):
        return None
    before = row.line.text[cell.start : clause.start()]
    if any(find_rules(before, sets)) or find_qualifier(before, "["):
        return None
    written = " ".join(map(str, effects))
    return Fix(f"Write `{written}`", row.line.span(*clause.span("whole")), written)


def _what_happens(outcome: Outcome) -> str:
    happens = _WHAT_HAPPENS[outcome.action].format(outcome.target)
    if outcome.action is Action.PASS and outcome.target:
        return f"{_WHAT_HAPPENS[Action.GOTO].format(outcome.target)} and {happens}"
    return happens


def _narrowed(span: Span, words: str) -> Span:
    """Return the place of some words within a span, or the whole span if they are not found."""
    at = span.text.find(words)
    if at < 0:
        return span
    column = span.column + at
    return Span(span.source, span.line, column, span.line, column + len(words))


def _warning(span: Span, words: str, rule: RuleWords, fact: str) -> Diagnostic:
    return RULE_IN_TEXT.at(
        span,
        f"`{shortened(' '.join(words.split()))}` reads like a rule, but {fact}",
        label="only text",
        hint=f"{rule.advice}\nto keep the words as flavour, add `// allow: {RULE_IN_TEXT.code}`",
    )
