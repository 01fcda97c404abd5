"""Renames a set or a counter, and refuses if that would change what a sheet means."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from matrixc.core.errors import UsageError
from matrixc.core.ide import (
    Edit,
    apply_edits,
)
from matrixc.core.prose import shortened
from matrixc.matrix.compile import Entry, Sheet
from matrixc.matrix.effects import START, Effects, counters_in, names_in, renamed
from matrixc.matrix.ide.names import CounterName, set_named, set_names
from matrixc.matrix.parse.lines.grammar import parse_line
from matrixc.matrix.parse.lines.phrases import Heading
from matrixc.matrix.parse.parser import parse_sheet
from matrixc.matrix.syntax import CharacterSyntax, SetSyntax, counter_key
from matrixc.matrix.tables import amount_of
from matrixc.readers.read import as_read, read_text

Meaning = list[tuple[int, object]]
"""What each line says, by its number."""


def require_renameable(entry: Entry, name: str) -> None:
    if name == START:
        raise UsageError(f"set {START} must keep its name", "every fighter starts there")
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
    def as_renamed(effects: Effects) -> Effects:
        return tuple(renamed(each, move_set=lambda name: names.get(name, name)) for each in effects)

    said: Meaning = [(fault.line, fault.code) for fault in character.faults]
    said += ((each.line.span.line, as_renamed(each.rule.effects)) for each in character.rules)
    for move_set in character.sets:
        name = names.get(move_set.name, move_set.name)
        heading = (character.name.text, name, move_set.title, move_set.dice, move_set.columns)
        said.append((move_set.span.line, heading))
        for row in move_set.rows:
            rolls = tuple((roll.low, roll.high) for roll in row.rolls)
            outcomes = tuple(
                replace(
                    outcome,
                    target=names.get(outcome.target or "", outcome.target),
                    effects=as_renamed(outcome.effects),
                )
                for outcome, *_ in row.cells
            )
            said.append((row.line.number, (name, rolls, outcomes)))
    return said


def require_unshared(entry: Entry, name: str, project: Sequence[Sheet]) -> None:
    """Refuse to rename a set that a `same as` depends on."""
    for borrower, move_set, lender in _loans(project):
        assert move_set.loan is not None
        is_own = borrower is entry and name in (move_set.name, *move_set.named_sets)
        is_lent = lender is entry.syntax and name in (move_set.loan.lent, *move_set.named_sets)
        if is_own or is_lent:
            raise _shared(borrower, move_set, f"set {name}")


def _require_unshared_counter(entry: Entry, name: str, project: Sequence[Sheet]) -> None:
    """Refuse to rename a counter that borrowed rows name, on either side of the loan."""
    for borrower, move_set, lender in _loans(project):
        borrowed = replace(move_set, body=[row for row in move_set.rows if row.borrowed])
        named = set(map(counter_key, borrowed.named_counters))
        if (borrower is entry or lender is entry.syntax) and counter_key(name) in named:
            raise _shared(borrower, move_set, name)


def _loans(project: Sequence[Sheet]) -> Iterator[tuple[Entry, SetSyntax, CharacterSyntax | None]]:
    """Yield each borrower with each set that it borrows, and the lender if there is one."""
    for entry in (entry for sheet in project for entry in sheet.entries):
        for move_set in entry.filled.sets:
            if move_set.loan:
                try:
                    lender = entry.find(move_set.loan.lender.text)
                except UsageError:
                    lender = None
                yield entry, move_set, lender


def _shared(borrower: Entry, move_set: SetSyntax, needed: str) -> UsageError:
    message = f"{borrower.name}'s set {move_set.name} is borrowed, and depends on {needed}"
    return UsageError(message, "rename it by hand, in the lender and the borrower")


def rename_counter(
    entry: Entry, counter: CounterName, typed: str, project: Sequence[Sheet]
) -> list[Edit]:
    """Return the edits that rename a counter, after checking that every sheet means the same."""
    old, new = counter.field.counter.name, " ".join(as_read(typed).split())
    _require_unshared_counter(entry, old, project)
    edits = [Edit(span, new) for span in (counter.mention.definition, *counter.mention.uses)]
    source = entry.document.source
    after = entry.redraft(read_text(apply_edits(source, edits), source.path)).entries
    wanted = [new if each == old else each for each in _counter_uses(entry)]
    if entry.syntax.faults or wanted not in (
        _counter_uses(at) for at in after if at.name == entry.name
    ):
        message = f"calling {old} `{shortened(new)}` would change what the sheet means"
        raise UsageError(message, "choose a plain, new name")
    return edits


def _counter_uses(entry: Entry) -> list[str]:
    """Return the names of the counters, and then each name in the dice and the effects."""
    character = entry.filled
    named = [each.counter.name for each in character.counters]
    named += (name for rule in character.special_rules for name in counters_in(rule.effects))
    for move_set in character.sets:
        named += names_in(amount_of(move_set.dice)) if move_set.dice else ()
        named += counters_in(move_set.effects)
    return named
