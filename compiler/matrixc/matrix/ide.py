"""What an editor shows for a sheet: names, hovers, completions and renaming.

A set's name means something only within its own character.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from matrixc.core.dice import Dice
from matrixc.core.errors import UsageError
from matrixc.core.ide import (
    Completion,
    Completions,
    Cursor,
    Edit,
    Hover,
    Mention,
    Symbol,
    apply_edits,
    complete_phrase,
    in_comment,
    last_word,
)
from matrixc.core.prose import counted, percent, shortened
from matrixc.core.source import Line, Span
from matrixc.matrix.checks import CHECKS
from matrixc.matrix.compile import Entry, Sheet
from matrixc.matrix.parse.classify import read_statements, set_label
from matrixc.matrix.parse.lines import (
    Description,
    Header,
    Heading,
    Prose,
    Row,
    SetLabel,
    parse_line,
)
from matrixc.matrix.parse.parser import parse_sheet
from matrixc.matrix.syntax import CharacterSyntax, CounterNames, Field, RowSyntax, SetSyntax
from matrixc.matrix.tables import (
    START,
    Action,
    Effect,
    Gain,
    Mode,
    Outcome,
    SendBack,
    Stun,
    Use,
    heading,
)
from matrixc.readers.read import as_read, read_text


class _Named(NamedTuple):
    entry: Entry
    move_set: SetSyntax
    mention: Mention


class SheetAnalysis:
    def __init__(self, sheet: Sheet, project: Sequence[Sheet] = ()) -> None:
        self._sheet, self._project = sheet, project or [sheet]

    def complete(self, cursor: Cursor) -> Completions:
        entry = entry_at(self._sheet, cursor.line)
        return complete(entry.syntax if entry else None, cursor.before)

    def hover(self, cursor: Cursor) -> Hover | None:
        entry, named = entry_at(self._sheet, cursor.line), self._named(cursor)
        if entry and (counter := _counter(entry, cursor)):
            held = counter.field.counter
            return Hover(
                counter.mention.span,
                [f"{held.name}: starts at {held.start}, and holds at most {held.most}"],
            )
        summary = _set_hover(entry.syntax, named.move_set) if entry and named else []
        if entry is None:
            return None
        for move_set in entry.filled.sets:
            if move_set.heading and cursor.is_level_with(span := move_set.heading.span()):
                return _hover(span, _set_hover(entry.syntax, move_set))
            for row in move_set.rows:
                if cursor.is_level_with(span := row.line.span()):
                    return _hover(
                        named.mention.span if named else span, _row_hover(move_set, row), summary
                    )
        return _hover(named.mention.span, summary) if named else None

    def mention(self, cursor: Cursor) -> Mention | None:
        named = self._named(cursor)
        entry = entry_at(self._sheet, cursor.line)
        if named or not entry:
            return named.mention if named else None
        counter = _counter(entry, cursor)
        return counter.mention if counter else _lender(entry, cursor)

    def outline(self) -> list[Symbol]:
        return [_character(entry) for entry in self._sheet.entries]

    def renameable(self, cursor: Cursor) -> Span | None:
        entry = entry_at(self._sheet, cursor.line)
        named = self._renameable(cursor) or (_counter(entry, cursor) if entry else None)
        return named.mention.span if named else None

    def rename(self, cursor: Cursor, name: str) -> list[Edit]:
        entry = entry_at(self._sheet, cursor.line)
        if entry and (counter := _counter(entry, cursor)):
            return _rename_counter(entry, counter, name)
        named = self._renameable(cursor)
        return rename_set(self._sheet, named.entry, named.move_set.name, name) if named else []

    def _renameable(self, cursor: Cursor) -> _Named | None:
        if named := self._named(cursor):
            require_renameable(named.entry, named.move_set.name)
            _require_unshared(named.entry, named.move_set.name, self._project)
        return named

    def _named(self, cursor: Cursor) -> _Named | None:
        if not (entry := entry_at(self._sheet, cursor.line)):
            return None
        names = set_names(entry)
        here = next((found for found in names if cursor.touches(found.span)), None)
        if not (here and (move_set := set_named(entry, here.name))):
            return None
        spans = [span for name, span in names if name == here.name]
        defined = next((span for span in spans if span.end == move_set.span.end), move_set.span)
        uses = [span for span in spans if span != defined]
        return _Named(entry, move_set, Mention(here.span, defined, uses))


class _Counted(NamedTuple):
    field: Field
    mention: Mention


def _counter(entry: Entry, cursor: Cursor) -> _Counted | None:
    """Return the counter whose name is under the cursor, in its field or in a bracket."""
    names, spans = CounterNames(entry.syntax.fields), defaultdict(list)
    for row in (row for move_set in entry.syntax.sets for row in move_set.rows):
        for name, span in (
            at for cell in row.cells for each in cell.brackets for at in each.counters
        ):
            spans[names.get(name)].append(span)
    for field in entry.filled.counters:
        uses = spans[field.counter.name]
        if here := next(filter(cursor.touches, [field.name_span, *uses]), None):
            return _Counted(field, Mention(here, field.name_span, uses))
    return None


def _rename_counter(entry: Entry, counter: _Counted, typed: str) -> list[Edit]:
    old, new = counter.field.counter.name, " ".join(as_read(typed).split())
    edits = [Edit(span, new) for span in (counter.mention.definition, *counter.mention.uses)]
    source = entry.document.source
    after = entry.redraft(read_text(apply_edits(source, edits), source.path)).entries
    wanted = [new if each == old else each for each in _counter_uses(entry)]
    if entry.syntax.faults or wanted not in (
        _counter_uses(at) for at in after if at.name == entry.name
    ):
        message = f"calling {old} `{shortened(new)}` would change what the sheet means"
        raise UsageError(message, "choose a plain, new name; a borrowed row needs the old one")
    return edits


def _counter_uses(entry: Entry) -> list[str]:
    """Return the names of the counters, and then the name in each effect."""
    cells = (cell for each in entry.filled.sets for row in each.rows for cell in row.cells)
    effects = (effect for cell in cells for effect in cell.outcome.effects)
    named = [each.counter for each in effects if isinstance(each, Use | Gain)]
    return [*(each.counter.name for each in entry.filled.counters), *named]


def _lender(entry: Entry, cursor: Cursor) -> Mention | None:
    """Return the `same as` under the cursor, with the lender's set as its definition."""
    for loan in (each.loan for each in entry.syntax.sets if each.loan):
        if cursor.touches(loan.span):
            with suppress(UsageError):
                lender = entry.find(loan.lender.text)
                lent = (each.span for each in lender.sets if each.name == loan.lent)
                return Mention(loan.span, next(lent, lender.name.span), [loan.span])
    return None


def _require_unshared(entry: Entry, name: str, project: Sequence[Sheet]) -> None:
    """Refuse to rename a set that a `same as` depends on."""
    for other in (each for sheet in project for each in sheet.entries if each.syntax.borrows):
        for move_set in (each for each in other.filled.sets if each.loan):
            assert move_set.loan is not None
            is_used = other is entry and name in (move_set.name, *move_set.targets)
            with suppress(UsageError):
                is_lender = other.find(move_set.loan.lender.text) is entry.syntax
                is_used |= is_lender and name in (move_set.loan.lent, *move_set.targets)
            if is_used:
                message = (
                    f"{other.name}'s set {move_set.name} is borrowed, and depends on set {name}"
                )
                raise UsageError(message, "rename it by hand, in the lender and the borrower")


def _hover(span: Span, first: list[str], second: Sequence[str] = ()) -> Hover | None:
    lines = [*first, *([""] if first and second else []), *second]
    return Hover(span, lines) if lines else None


def _character(entry: Entry) -> Symbol:
    sets = [_set(move_set) for move_set in entry.syntax.sets]
    label = entry.syntax.name.span
    whole = covering([label, *(each.whole for each in sets)])
    name = entry.name.strip() or "(no name)"
    return Symbol(name, counted(len(sets), "set"), "character", label, whole, sets)


def _set(move_set: SetSyntax) -> Symbol:
    dice = f"({move_set.dice.label})" if move_set.dice else ""
    detail = f"{move_set.title} {dice}".strip()
    return Symbol(f"SET {move_set.name}", detail, "table", move_set.span, extent(move_set))


# Names


class SetName(NamedTuple):
    name: str
    span: Span


def entry_at(sheet: Sheet, line: int) -> Entry | None:
    """Return the character that a line belongs to."""
    after = bisect_right(sheet.entries, line, key=_first_line)
    return sheet.entries[max(0, after - 1)] if sheet.entries else None


def set_named(entry: Entry, name: str) -> SetSyntax | None:
    return next((move_set for move_set in entry.syntax.sets if move_set.name == name), None)


def set_names(entry: Entry) -> list[SetName]:
    """Return every mention of a set, in headings, one-line rows and actions, in reading order."""
    targets = (
        SetName(cell.outcome.target, cell.target_span)
        for move_set in entry.syntax.sets
        for row in move_set.rows
        for cell in row.cells
        if cell.outcome.target and cell.target_span
    )
    return sorted([*_labels(entry), *targets], key=lambda found: found.span.start)


def extent(move_set: SetSyntax) -> Span:
    """Return the span from a set's first line to its last."""
    lines = (line.span() for line in (move_set.heading, move_set.header) if line)
    spans = [move_set.span, *lines, *(row.line.span() for row in move_set.rows)]
    return covering(spans)


def covering(spans: list[Span]) -> Span:
    return min(spans, key=lambda span: span.start).to(max(spans, key=lambda span: span.end))


def _first_line(entry: Entry) -> int:
    syntax = entry.syntax
    named = [syntax.name.span.line] if syntax.has_name_line else []
    return min([*named, *(move_set.span.line for move_set in syntax.sets)], default=0)


def _labels(entry: Entry) -> Iterator[SetName]:
    # The tree keeps only a set's first heading, and not those that say `(continued)`.
    if not entry.syntax.sets:
        return
    whole = covering([extent(move_set) for move_set in entry.syntax.sets])
    lines = [line for line in entry.document.lines if whole.line <= line.number <= whole.end_line]
    below = (line for line in entry.document.lines if line.number > whole.end_line)
    for statement in read_statements([*lines, *takewhile(_may_continue, below)])[0]:
        if isinstance(statement.phrase, Heading | Row) and (label := statement.phrase.label):
            yield SetName(label.name, _name_span(statement.line, label))


def _may_continue(line: Line) -> bool:
    """Say whether a line below the last row may be a `(continued)` heading with no rows yet."""
    phrase = parse_line(line.text).phrase
    return phrase is None or (isinstance(phrase, Heading) and phrase.continued)


def _name_span(line: Line, label: SetLabel) -> Span:
    start, end = label.where
    # In a damaged heading, such as `SETB`, the name may touch the keyword.
    letters = list(takewhile(str.isalnum, reversed(line.text[start:end])))
    return line.span(end - min(len(letters), len(label.name)), end)


# Hovers

# Past this, a count of throws says less than the percentage does.
_MOST_THROWS = 10**6


def _row_hover(move_set: SetSyntax, row: RowSyntax) -> list[str]:
    dice = move_set.dice
    if dice is None or not (results := row.results(dice)):
        return []
    chance = percent(dice.chance(results), 1)
    if dice.throws <= _MOST_THROWS:
        chance += f" ({dice.count_throws(results):,} of {dice.throws:,} throws)"
    return [f"Rolling {dice.spell(results)} on {dice.label}: {chance}"]


def _set_hover(character: CharacterSyntax, move_set: SetSyntax) -> list[str]:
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


# Completion

_STAYING = {
    Action.PASS: "the other fighter's turn",
    Action.AGAIN: "roll again in this set",
    Action.WIN: "the match ends",
    Action.KILL: "the match ends",
    Action.LOSE: "the other fighter wins",
}
_LINE_STARTS = [
    Completion("SET", "start a table"),
    Completion("#  Maneuver  Go To", "a table's header"),
    Completion("Lives: 2", "under the name"),
]
_DICE = [
    Completion(f"({dice.label})", dice.results_in_words)
    for dice in map(Dice.from_notation, ("2d6", "d6", "3d6", "d20", "d66", "d100"))
]


def complete(character: CharacterSyntax | None, before: str) -> Completions:
    """Offer what can be typed next. The grammar says what kind of line it is so far."""
    titles = {each.name: each.title for each in character.ordered_sets} if character else {}
    columns = [character.column(mode) if character else mode.column for mode in Mode]
    text = " ".join(before.lstrip("\ufeff").split())
    phrase, comment = parse_line(text)
    if comment is not None:
        return in_comment(before, CHECKS)
    if isinstance(phrase, Description):
        return Completions()
    start = last_word(before)
    # With a name in place of the half-typed word, the grammar can tell whether one belongs there.
    named = " ".join(f"{before[:start]}{START}".lstrip("\ufeff").split())
    match parse_line(named).phrase:
        case Heading(label) if label.where.end == len(named):
            return Completions(
                start, _names(_unwritten(character, titles) | titles), is_certain=True
            )
        case Row(cells=cells) | Prose(cells) if cells.actions and cells.actions[-1].end == len(
            named
        ):
            return Completions(start, _names(titles), is_certain=True)
    if isinstance(phrase, Header) or text.startswith("#"):
        return complete_phrase(before, list(map(Completion, ("Maneuver", "Go To", *columns))))
    if not isinstance(phrase, Row) and set_label(text):
        return complete_phrase(before, _DICE)
    if not isinstance(phrase, Row) and not before[:start].strip("\ufeff \t"):
        finish = Completion("  ".join(["#", *columns]), "a finish table's header")
        return complete_phrase(before, [*_LINE_STARTS, finish, *(_actions(titles) if text else ())])
    if before.rfind("[") > before.rfind("]"):
        return complete_phrase(before, [*_actions(titles), *_effects(character)])
    return complete_phrase(before, _actions(titles))


def _effects(character: CharacterSyntax | None) -> list[Completion]:
    names = (
        [each.counter.name for each in character.fields if not each.is_lives] if character else []
    )
    effects: list[Effect] = [SendBack(), Stun()]
    effects += [effect for name in names for effect in (Use(1, name), Gain(1, name))]
    return [Completion(str(effect), "before the action", "effect") for effect in effects]


def _names(titles: dict[str, str]) -> list[Completion]:
    return [Completion(name, title, "name") for name, title in titles.items()]


def _unwritten(character: CharacterSyntax | None, titles: dict[str, str]) -> dict[str, str]:
    """Return the sets that the character leads to and does not have yet."""
    wanted = {START}.union(*(each.targets for each in character.sets)) if character else {START}
    return dict.fromkeys(sorted(wanted - titles.keys()), "not written yet")


def _actions(titles: dict[str, str]) -> list[Completion]:
    staying = [
        Completion(Outcome("", action).instruction, does) for action, does in _STAYING.items()
    ]
    moving = [
        Completion(Outcome("", action, name, back).instruction, title)
        for action, back in ((Action.GOTO, False), (Action.GOTO, True), (Action.PASS, False))
        for name, title in titles.items()
    ]
    return staying + moving


# Renaming

Meaning = list[tuple[int, object]]
"""What each line says, by its number."""


def require_renameable(entry: Entry, name: str) -> None:
    if name == START:
        raise UsageError(f"set {START} must keep its name", "the coin starts there")
    if sum(move_set.name == name for move_set in entry.syntax.sets) > 1:
        raise UsageError(f"{entry.name} has two sets called {name}", "retype one of the headings")
    if entry.syntax.faults:
        line = min(fault.line for fault in entry.syntax.faults)
        raise UsageError(f"line {line} cannot be read, and may name this set", "mend it first")


def rename_set(sheet: Sheet, entry: Entry, old: str, typed: str) -> list[Edit]:
    """Return the edits that rename a set, after checking that the sheet still means the same."""
    new, names = as_read(typed).upper(), set_names(entry)
    heading = parse_line(f"SET {new}").phrase
    if not isinstance(heading, Heading) or heading.label.name != new:
        message = f"`{shortened(new)}` cannot be a set's name"
        raise UsageError(message, "use only letters and digits, as in `BX` or `W1`")
    if new != old and set_named(entry, new):
        raise UsageError(f"{entry.name} already has a set {new}", "choose another name")
    edits = [Edit(span, new) for name, span in names if name == old]
    captured = [span.line for name, span in names if name == new != old]
    if line := min(captured, default=0) or _changed_line(sheet, entry, edits, {old: new}):
        message = f"calling this set {shortened(new)} would change what line {line} means"
        raise UsageError(message, "choose another name, or reword that line first")
    return edits


def _changed_line(sheet: Sheet, entry: Entry, edits: list[Edit], names: dict[str, str]) -> int:
    """Return the first line that the edits would give another meaning, or 0."""
    wanted = {
        said
        for other in sheet.entries
        for said in _meaning(other.syntax, names if other is entry else {})
    }
    source = sheet.document.source
    after = parse_sheet(read_text(apply_edits(source, edits), source.path), entry.syntax.modes)
    found = {said for character in after.characters for said in _meaning(character, {})}
    return min((line for line, _ in wanted ^ found), default=0)


def _meaning(character: CharacterSyntax, names: dict[str, str]) -> Meaning:
    said: Meaning = [(fault.line, fault.code) for fault in character.faults]
    for move_set in character.sets:
        name = names.get(move_set.name, move_set.name)
        heading = (character.name.text, name, move_set.title, move_set.dice, move_set.columns)
        said.append((move_set.span.line, heading))
        for row in move_set.rows:
            rolls = tuple((roll.low, roll.high) for roll in row.rolls)
            outcomes = tuple(
                replace(outcome, target=names.get(outcome.target or "", outcome.target))
                for outcome, *_ in row.cells
            )
            said.append((row.line.number, (name, rolls, outcomes)))
    return said
