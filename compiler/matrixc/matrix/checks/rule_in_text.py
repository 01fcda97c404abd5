"""Warns of free text that reads like a rule. Only a cell's brackets and its action are played."""

import re
from collections.abc import Collection, Container, Iterator, Mapping
from dataclasses import replace

from matrixc.core.diagnostics import Diagnostic, Fix
from matrixc.core.prose import shortened, singular
from matrixc.core.source import Line, Span
from matrixc.core.text import DASHES
from matrixc.matrix.effects import Action, counters_in, steps_in
from matrixc.matrix.parse.errors import RULE_IN_TEXT, UNPLAYED_DICE, messages, played_forms
from matrixc.matrix.parse.errors.advice import advice_on, advice_on_paragraph
from matrixc.matrix.parse.errors.rules import is_plain
from matrixc.matrix.parse.errors.unplayed import free_words, unread_brackets
from matrixc.matrix.parse.errors.vocabulary import (
    IN_A_ROW,
    IN_PROSE,
    PLAYER,
    find_rule,
    in_whole_clauses,
    names_the_game,
)
from matrixc.matrix.parse.lines.grammar import cell_extents, parse_line, titles_of
from matrixc.matrix.parse.lines.phrases import Header
from matrixc.matrix.syntax import (
    Cell,
    CharacterSyntax,
    CounterNames,
    Extent,
    RowSyntax,
    SetSyntax,
    Text,
)
from matrixc.matrix.tables import Outcome

CHECKS = (RULE_IN_TEXT,)

# What is added to a name or a title, after a mark or a gap.
_TAG = re.compile(r"(?<=[\w)])(?: *[(\[,|]| +[-–—] |  |\t| (?=\w+:)).*|^[(\[,].*")
_STARTS_WITH = re.compile(r"(?:start|begin)s? with (\d+) (\w+)", re.IGNORECASE)
_OTHER_SENT = re.compile(rf"\b(?:{PLAYER}|them) (?:\w+ )?to\b", re.IGNORECASE)
_SHORT = 20
_WINS = r"you win|wins? the \w+"
# The words for each action, which a maneuver may repeat.
_SAID = {
    Action.GOTO: "(?:go|roll) again",
    Action.AGAIN: "(?:go|roll) again|re-?roll",
    Action.PASS: "(?:end|lose|pass)s? (?:your |the )?turn|other turn",
    Action.WIN: _WINS,
    Action.KILL: _WINS,
    Action.LOSE: r"you (?:lose|die)|lose the \w+",
    Action.DRAW: "a (?:draw|tie)",
}
_TO_KEEP = f"to keep the words as flavour, add `// allow: {RULE_IN_TEXT.code}`"
_TO_QUOTE = "to keep the words as flavour, put them in double quotation marks"


def check(character: CharacterSyntax, sets: Mapping[str, SetSyntax]) -> Iterator[Diagnostic]:
    names = CounterNames(character.fields)
    # Rows that could not be read or borrowed may have named any field.
    is_whole = not (character.faults or any(each.loan and each.lost_row for each in character.sets))
    excused = character.unplayed_fields if is_whole else character.fields
    told = {each.line.span for each in excused} | {each.line.span for each in character.rules}
    told |= {each.span for each in character.faults}
    fields = {each.line.span: each.counter.name for each in character.fields}
    for lines in character.loose_rules:
        if lines[0].span not in told:
            yield _loose(lines, fields.get(lines[0].span), sets, names)
    for bracket in (at for at, _ in character.brackets if at.is_kept_as_text):
        message = f"`{shortened(bracket.span.text)}` is only printed, because of the `// allow:`"
        hint = "to play it, delete that comment\nif it is only words, put them in round brackets"
        yield RULE_IN_TEXT.at(bracket.span, message, label="not played", hint=hint)
    yield from _in_text(_tag(character.name), "a name", sets)
    for line in (each for each in character.prose if each.span not in told):
        least = IN_PROSE if len(line.text) > _SHORT else IN_A_ROW
        yield from _in_text(line, "a description", sets, least)
    remarks = (line for move_set in sets.values() for line in move_set.remarks)
    for note in (*character.notes, *remarks, *character.afterword):
        yield from _in_text(note, "a note", sets)
    for move_set in sets.values():
        for column in titles_with_rules(move_set, sets)[:1]:
            yield from _in_text(column, "a header", sets)
        if (heading := move_set.heading) and move_set.dice:
            title = _tag(Text(move_set.title, heading.span(), move_set.heading_comments))
            if not (titles_of(title.text).dice or title.comments.allow(UNPLAYED_DICE.code)):
                yield from _in_text(title, "a title", sets)
        for row in move_set.rows:
            if not (row.borrowed or row.comments.allow(RULE_IN_TEXT.code)):
                yield from _in_row(row, sets, names)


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
        and kinds.isdisjoint({"FRIEND_TITLE", "ENEMY_TITLE", "dice"})
        and find_rule(title.text, sets, least=IN_PROSE)
    ]


def _tag(name: Text) -> Text:
    """Return the `(2 lives)` of `Old Pete (2 lives)`. `The Cat With 9 Lives` is all name."""
    found = _TAG.search(name.text)
    return name._replace(text=f"({found[0].strip(DASHES + ' ,()')})" if found else "")


def _loose(
    lines: tuple[Text, ...], field: str | None, sets: Collection[str], names: CounterNames
) -> Diagnostic:
    """Explain a paragraph that is printed as a special rule, and offer the form that is played."""
    text, span = " ".join(each.text for each in lines), lines[0].span.to(lines[-1].span)
    message, fix = f"`{shortened(text)}` is printed as a special rule, but is not played", None
    if meant := played_forms.as_special_rule(text, sets, names):
        advice, fix = f"to play it, write `{meant}`", Fix(f"Write `{meant}`", span, meant)
    elif field:
        message = f"no row uses or gains {shortened(field)}, so this line is only printed"
        one = singular(field)
        advice = f"to count it, put `[use 1 {one}]` or `[gain 1 {one}]` before a row's action"
    elif stock := _STARTS_WITH.search(text):
        name = stock[2].capitalize()
        advice = f"to count them, write `{name}: {stock[1]}` on a line of its own, and put "
        advice += f"`[use 1 {singular(name)}]` before a row's action"
    else:
        advice = advice_on_paragraph(text)
    hint = f"{advice}\nif it is only flavour, start it with `>`"
    return RULE_IN_TEXT.at(span, message, label="left out of the odds", hint=hint, fix=fix)


def _in_text(
    text: Text, what: str, sets: Container[str], least: int = IN_A_ROW
) -> Iterator[Diagnostic]:
    rule = find_rule(text.text, sets, least=least)
    if rule and not text.comments.allow(RULE_IN_TEXT.code):
        words, span = in_whole_clauses(text.text, rule).of(text.text), text.span
        if words in span.text:
            column = span.column + span.text.index(words)
            span = Span(span.source, span.line, column, span.line, column + len(words))
        yield _warning(span, words, f"{what} is never played", advice_on(text.text))


def _in_row(row: RowSyntax, sets: Collection[str], names: CounterNames) -> Iterator[Diagnostic]:
    # An `// allow:` would take the row's other effects with it.
    can_allow = all(is_plain(at) for cell in row.cells for at in cell.brackets if at.is_played)
    for cell in row.cells:
        yield from _in_cell(row.line, cell, sets, names, _TO_KEEP if can_allow else _TO_QUOTE)
    # A column of bare numbers has one warning, at its title.
    for note in (each for each in row.notes if not each.span.text.isdigit()):
        text = note.text
        for cell in row.cells:
            text = _unsaid(text, cell.outcome, names)
        yield from _in_text(note._replace(text=text), "a note", sets)


def _in_cell(
    line: Line, cell: Cell, sets: Collection[str], names: CounterNames, way_out: str
) -> Iterator[Diagnostic]:
    # Speech counts as one word of flavour.
    text = re.sub('"[^"]*"', lambda found: "_" * len(found[0]), free_words(line, cell))
    text = _unsaid(text, cell.outcome, names)
    rule = find_rule(text, sets, names)
    rule = rule and in_whole_clauses(text, rule)
    clause = None
    if rule or names_the_game(text, sets, names):
        clause = played_forms.last_clause(line, cell.start, cell.action_start, sets, names)
    # Words that would be played in brackets are a rule, unless they are all the maneuver's name.
    if clause and clause.of(text) == clause.of(line.text) and (rule or clause.start > cell.start):
        found: Extent | None = clause
        advice, fix = f"to play it, write `{clause.meant}`", clause.fix(line)
    else:
        found = rule or next((at for at, _ in unread_brackets(line, cell, sets, names)), None)
        advice, fix = advice_on(text, names) if rule else messages.EFFECTS, None
    if found is None:
        return
    span, words = found.span(line), found.of(line.text).rstrip(",")
    fact = f"this row only does `{cell.outcome.orders}`"
    yield replace(_warning(span, words, fact, advice, way_out), fix=fix)


def _unsaid(text: str, outcome: Outcome, names: CounterNames) -> str:
    """Blank out the words that say what a cell does play, as in `Drink 2 Rum [use 2 Rum]`."""
    said = [_SAID.get(outcome.action, "")]
    if outcome.target and not _OTHER_SENT.search(text):
        said.append(rf"(?:to|on|>|→) *(?:set |table )?{outcome.target}")
    amounts = "".join(
        f"{at.amount}|" for at in steps_in(outcome.effects) if isinstance(at.amount, int)
    )
    named = filter(names.get, counters_in(outcome.effects))
    said += (rf"(?:{amounts}[^\W\d]+) {re.escape(name)}" for name in named)
    pattern = rf"(?<!\w)(?:{'|'.join(filter(None, said))})(?!\w)"
    return re.sub(pattern, lambda found: " " * len(found[0]), text, flags=re.IGNORECASE)


def _warning(span: Span, words: str, fact: str, advice: str, way_out: str = _TO_KEEP) -> Diagnostic:
    return RULE_IN_TEXT.at(
        span,
        f"`{shortened(' '.join(words.split()), 70)}` reads like a rule, but {fact}",
        label="only text",
        hint=f"{advice}\n{way_out}".lstrip(),
    )
