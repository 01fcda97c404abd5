"""Renaming a set. The result is compiled, and must mean what the sheet means now."""

from dataclasses import replace

from matrixc.core.errors import UsageError
from matrixc.core.prose import shortened
from matrixc.lsp.answers import Edit, as_read, edited
from matrixc.lsp.sheets.names import set_named, set_names
from matrixc.matrix.compile import Entry, Sheet
from matrixc.matrix.parse.lines import Heading, parse_line
from matrixc.matrix.parse.parser import parse_sheet
from matrixc.matrix.syntax import CharacterSyntax
from matrixc.matrix.tables import START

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
    """The first line that would be read differently, or 0."""
    wanted = {
        said
        for other in sheet.entries
        for said in _meaning(other.syntax, names if other is entry else {})
    }
    after = parse_sheet(edited(sheet.document.source, edits))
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
