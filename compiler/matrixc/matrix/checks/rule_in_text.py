"""Warns of text that reads like a rule. Only a cell's brackets and its action are played."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from itertools import islice

from matrixc.core.diagnostics import Check, Diagnostic, Fix, Severity
from matrixc.core.prose import shortened
from matrixc.core.source import Span
from matrixc.core.text import DASHES
from matrixc.matrix.effects import Action, counters_in
from matrixc.matrix.parse.errors.rule_words import (
    BESIDE,
    BONUS,
    BRACKET,
    COUNTER,
    DICE,
    HARM,
    LIMIT,
    LIVES,
    RUN_ON,
    Kind,
    RuleWords,
    find_qualifier,
    find_rules,
)
from matrixc.matrix.parse.errors.unbracketed import Clause, effect_clause, effect_ending_in_move
from matrixc.matrix.parse.lines.grammar import cell_extents, parse_line, prose_of, titles_of
from matrixc.matrix.parse.lines.phrases import Header
from matrixc.matrix.syntax import (
    Cell,
    CharacterSyntax,
    CounterNames,
    Field,
    RowSyntax,
    SetSyntax,
    Text,
)
from matrixc.matrix.tables import Outcome

_AIM = """\
SET A
2-9    Jab       [other turn]
10-11  Take aim  {}
12     Haymaker  YOU WIN
"""

RULE_IN_TEXT = Check(
    "rule-in-text",
    Severity.WARNING,
    finds="Words that read like a rule, in a maneuver, a title, a description or a note, "
    "and square brackets that cannot be played.",
    why="Only a cell's action and its effects in square brackets are played. Any other "
    "condition, bonus or cost is printed as flavour, and the odds take no account of it.",
    bad=_AIM.format("+1 to next roll, Go again"),
    good=_AIM.format("[+1 to next roll] Go again"),
)

CHECKS = (RULE_IN_TEXT,)

# A cry, a quotation, a footnote's number, `[sic]` and part of a sentence are plainly flavour.
_BRACKET = re.compile(
    r"""\[(?!sic\]|["'*]|\^?\d+\])(?=[^\[\]]*\w)[^\[\]]*[^\[\]!?…]\]"""
    r"(?! (?!(?:or|and|then)\b)[a-z])"
)
_ONE_SPACE = re.compile(r"\w ")
_ASIDE = re.compile(r"\((?:\w+ )?\w+\)|\((?=[^()]*\d)[^()]*\)")
_AMOUNT = re.compile(r"[-+]?\b\d+ +\w+|\b\w+ *[-+=] ?\d+\b")
_TAG = re.compile(r"(?<=\w)(?: *[(\[,|]| +[-–—] |  |\t| (?=\w+:))")
_RUNS_ON = re.compile(r"\w+ (?!(?:and|then|so) $)[\w']+ $")
_OWN_CELL = re.compile(r"(?:\t|(?<!\\)\|) *+(?!(?:and|then)\b)(?P<words>[^\t|]*\w[^\t|]*)$", re.I)
_TO_KEEP = f"to keep the words as flavour, add `// allow: {RULE_IN_TEXT.code}`"
_WHAT_HAPPENS = {
    Action.GOTO: "sends you yourself to set {}",
    Action.AGAIN: "has you roll again",
    Action.PASS: "ends your turn",
    Action.WIN: "wins you the match",
    Action.KILL: "wins you the match",
    Action.LOSE: "loses you the match",
    Action.DRAW: "ends the match in a draw",
    Action.OTHERS_SET: "has you roll on the other's set",
}


def check(character: CharacterSyntax, sets: Mapping[str, SetSyntax]) -> Iterator[Diagnostic]:
    code, names = RULE_IN_TEXT.code, CounterNames(character.fields)
    # Rows that could not be read or borrowed may have named any field.
    is_whole = not (character.faults or any(each.loan and each.lost_row for each in character.sets))
    excused = character.unplayed_fields if is_whole else character.fields
    field_lines = {each.line.span for each in excused} | {at.line.span for at in character.rules}
    fields = {each.line.span: each for each in character.playable_fields}
    yield from _in_name(character.name, sets)
    for line in character.prose:
        if line.span in field_lines or line.comments.allow(code):
            continue
        if line.span in fields and _is_meant_to_count(fields[line.span], sets):
            yield _never_counted(fields[line.span])
        else:
            yield from _first(line, find_rules(line.text, sets), "a description")
    remarks = (line for move_set in sets.values() for line in move_set.remarks)
    for note in (*character.notes, *remarks, *character.afterword):
        if not note.comments.allow(code):
            yield from _first(note, find_rules(note.text, sets), "a note")
    has_gaps = sets_actions_apart(character)
    for move_set in sets.values():
        for column in titles_with_rules(move_set, sets)[:1]:
            yield from _first(column, find_rules(column.text, sets), "a header")
        if move_set.heading and not move_set.heading_comments.allow(code):
            title = Text(move_set.title, move_set.heading.span())
            rules = find_rules(title.text, sets)
            yield from _first(title, (at for at in rules if _is_odd_in(title.text, at)), "a title")
        for row in move_set.rows:
            if not (row.borrowed or row.comments.allow(code)):
                yield from _in_row(row, sets, names, has_gaps)


def _in_name(name: Text, sets: Container[str]) -> Iterator[Diagnostic]:
    """Warn of `Old Pete (2 lives)`, but not of `The Cat With 9 Lives`."""
    tag = _TAG.search(name.text)
    if tag and not name.comments.allow(RULE_IN_TEXT.code):
        rest = name._replace(text=name.text[tag.end() :].strip())
        tallies = (at for at in find_rules(rest.text, sets) if at.kind in (LIVES, HARM, COUNTER))
        yield from _first(rest, tallies, "a name")


def _is_meant_to_count(field: Field, sets: Container[str]) -> bool:
    """Return whether a field that no row names looks like a counter, unlike `Height: 6`."""
    counter = field.counter
    is_plainly = counter.start == 0 < counter.most or {counter.wins_at, counter.loses_at} != {None}
    return is_plainly or any(at.kind is COUNTER for at in find_rules(field.line.text, sets))


def _never_counted(field: Field) -> Diagnostic:
    name = shortened(field.counter.name)
    return RULE_IN_TEXT.at(
        field.line.span,
        f"no row uses or gains {name}, so this line is only description",
        label="not a counter",
        hint=f"to count it, put `[use 1 {name}]` or `[gain 1 {name}]` before a row's action\n"
        + _TO_KEEP,
    )


def titles_with_rules(move_set: SetSyntax, sets: Container[str]) -> list[Text]:
    """Return the titles of a set's columns that read like rules."""
    header = move_set.header
    is_borrowed = any(row.borrowed for row in move_set.rows)
    if header is None or is_borrowed or move_set.header_comments.allow(RULE_IN_TEXT.code):
        return []
    if isinstance(parse_line(header.text).phrase, Header):
        return []  # The rulebook's own titles.
    titles = (at.slice(header).strip() for at in cell_extents(header.text))
    return [
        Text(title.text, title.span())
        for title in titles
        if "WORD" in (kinds := set(titles_of(title.text).kinds))
        and kinds.isdisjoint({"FRIEND_TITLE", "ENEMY_TITLE"})
        and any(_is_odd_in(title.text, rule) for rule in find_rules(title.text, sets))
    ]


def sets_actions_apart(character: CharacterSyntax) -> bool:
    """Return whether the author ever puts a gap or a mark between a maneuver and its action."""
    rows = (row for move_set in character.sets for row in move_set.rows if not row.borrowed)
    return any(
        cell.outcome.text and not _ONE_SPACE.match(row.line.text, cell.action_start - 2)
        for row in rows
        for cell in row.cells
    )


def _is_odd_in(title: str, rule: RuleWords) -> bool:
    """Return whether a rule is neither the whole title nor dice, which are checked apart."""
    if rule.kind in (BONUS, DICE):
        return not titles_of(title).dice
    return not (rule.kind.is_action and rule.end - rule.start == len(title))


def _first(text: Text, rules: Iterator[RuleWords], what: str) -> Iterator[Diagnostic]:
    for rule in islice(rules, 1):
        words = text.text[rule.start : rule.end]
        yield _warning(_narrowed(text.span, words), words, rule, f"{what} is never played")


def _in_row(
    row: RowSyntax, sets: Mapping[str, SetSyntax], names: CounterNames, has_gaps: bool
) -> Iterator[Diagnostic]:
    for cell in row.cells:
        if rule := rule_in_cell(row, cell, sets, has_gaps=has_gaps) or _uncounted(row, cell, names):
            start = cell.start + rule.start
            words = row.line.text[start : cell.start + rule.end].rstrip()
            span = row.line.span(start, start + len(words))
            if rule.kind is RUN_ON:
                yield _runs_on(row, cell, span)
                continue
            fact = f"this row always just {_what_happens(cell.outcome)}"
            if any(each.guard and each.is_played for each in cell.brackets):
                fact = "only this row's brackets and action are played"
            fix = _as_effect(row, cell, sets, names)
            if fix:
                rule = rule._replace(kind=Kind(f"to play it, write `{fix.replacement}`"))
            elif rule.kind in (COUNTER, LIMIT, BRACKET) and (name := names.mentioned_in(words)):
                forms = f"`[use 1 {name}]` or `[gain 1 {name}]`"
                advice = f"to count it, put {forms} before the action, with the number you mean"
                rule = rule._replace(kind=Kind(advice))
            yield replace(_warning(span, words, rule, fact), fix=fix)
    # A column of bare numbers has one warning, at its title.
    for note in (each for each in row.notes if not each.span.text.isdigit()):
        rules = find_rules(note.text, sets)
        unplayed = (at for at in rules if not any(at.is_played_by(c.outcome) for c in row.cells))
        yield from _first(note, unplayed, "a note")


def _runs_on(row: RowSyntax, cell: Cell, span: Span) -> Diagnostic:
    action = row.line.text[cell.action_start : cell.end].rstrip()
    place = row.line.span(cell.action_start, cell.action_start + len(action))
    return RULE_IN_TEXT.at(
        span,
        f"`{action}` is played, though it reads as the end of a sentence",
        label=f"this row {_what_happens(cell.outcome)}",
        hint=RUN_ON.advice,
        fix=Fix("set the action apart", place, f" {action}"),
    )


def rule_in_cell(
    row: RowSyntax, cell: Cell, sets: Container[str], *, has_gaps: bool
) -> RuleWords | None:
    """Return the words of a cell that read like a rule, with offsets from the cell's start."""
    text = row.line.text
    for bracket in cell.brackets:
        # A bracket that is surely meant, and names no counter, has a warning of its own.
        if bracket.is_played or bracket.is_meant:
            text = text[: bracket.start].ljust(bracket.end) + text[bracket.end :]
    before, action = text[cell.start : cell.action_start], text[cell.action_start : cell.end]
    unplayed = (
        each
        for each in find_rules(before.rstrip(DASHES + " \t|"), sets)
        if not each.is_played_by(cell.outcome)
    )
    ends = [*(at.start for at in cell.brackets if at.is_played), cell.action_start]
    qualifiers = (find_qualifier(text[cell.start : end], action) for end in ends)
    rule = next(unplayed, None) or next(filter(None, qualifiers), None)
    if rule:
        return rule
    spelt = {bracket.start - cell.start for bracket in cell.brackets if bracket.counters}
    for found in _BRACKET.finditer(before):
        if found.start() not in spelt:
            return RuleWords(BRACKET, *found.span())
    if "|" not in cell.outcome.text and (beside := _OWN_CELL.search(before)):
        return RuleWords(BESIDE, *beside.span("words"))
    # Among actions that stand apart, the end of `Nobody thinks you win` may be only words.
    if has_gaps and action.startswith(("go", "back", "you")):
        sentence = _RUNS_ON.search(before, max(0, len(before) - 60))
        joint = row.line.span(max(0, cell.action_start - 2), cell.action_start + 1)
        if sentence and joint.line == joint.end_line:
            return RuleWords(RUN_ON, sentence.start(), cell.end - cell.start)
    return None


def _uncounted(row: RowSyntax, cell: Cell, names: CounterNames) -> RuleWords | None:
    """Return words such as `drink 2 Rum` or `(needs Rum)`, where the cell does not count Rum."""
    if not names or any(at.fault or (at.counters and not at.is_played) for at in cell.brackets):
        return None
    counted = set(counters_in(cell.outcome.effects))
    text = row.line.text[cell.start : cell.action_start]
    for found in (*_ASIDE.finditer(text), *_AMOUNT.finditer(text)):
        if names.mentioned_in(found[0]) not in (None, *counted):
            return RuleWords(COUNTER, *found.span())
    return None


def _as_effect(
    row: RowSyntax, cell: Cell, sets: Mapping[str, SetSyntax], names: CounterNames
) -> Fix | None:
    """Offer brackets for a cell's last clause, if it spells an effect and nothing qualifies it."""
    text = row.line.text
    clause = effect_clause(text, cell.start, cell.action_start, sets, names)
    meant = clause.bracketed if clause else ""
    if taken := _taken_for_action(text, cell):
        clause, meant = replace(taken, end=cell.end), f"{taken.bracketed} [other turn]"
    if clause is None or any(at.start == clause.start for at in cell.brackets):
        return None
    before = text[cell.start : clause.start]
    if any(find_rules(before, sets)) or find_qualifier(before, "["):
        return None
    span = row.line.span(clause.start, clause.end)
    return Fix(f"Write `{meant}`", span, meant)


def _taken_for_action(text: str, cell: Cell) -> Clause | None:
    """Return the words `Knock them back to A`, of which the end was taken for the cell's action."""
    moves = (at for at in prose_of(text).actions if at.start == cell.action_start)
    return next((effect_ending_in_move(text, cell.start, move) for move in moves), None)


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
        hint=f"{rule.advice}\n{_TO_KEEP}",
    )
