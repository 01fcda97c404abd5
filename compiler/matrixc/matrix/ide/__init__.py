"""What an editor shows for a sheet: colours, names, hovers, completions and renaming.

A set's name means something only within its own character.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from matrixc.core.diagnostics import Fix
from matrixc.core.ide import (
    Completions,
    Cursor,
    Edit,
    Highlight,
    Hover,
    Mention,
    Symbol,
)
from matrixc.core.prose import counted
from matrixc.core.source import Span
from matrixc.matrix.checks.outline import Outline
from matrixc.matrix.checks.rolls import Totals
from matrixc.matrix.compile import Entry, Sheet
from matrixc.matrix.ide.completion import complete
from matrixc.matrix.ide.highlight import highlight
from matrixc.matrix.ide.hovers import counter_hover, row_hover, rule_hover, set_hover
from matrixc.matrix.ide.names import (
    counter_at,
    covering,
    entry_at,
    extent,
    lender_at,
    set_named,
    set_names,
)
from matrixc.matrix.ide.renaming import (
    rename_counter,
    rename_set,
    require_renameable,
    require_unshared,
)
from matrixc.matrix.syntax import SetSyntax


class _Named(NamedTuple):
    entry: Entry
    move_set: SetSyntax
    mention: Mention


class SheetAnalysis:
    def __init__(self, sheet: Sheet, project: Sequence[Sheet] = ()) -> None:
        self._sheet, self._project = sheet, project or [sheet]

    def complete(self, cursor: Cursor) -> Completions:
        entry = entry_at(self._sheet, cursor.line)
        return complete(entry.filled if entry else None, cursor.before)

    def hover(self, cursor: Cursor) -> Hover | None:
        entry, named = entry_at(self._sheet, cursor.line), self._named(cursor)
        if entry and (counter := counter_at(entry, cursor)):
            return Hover(counter.mention.span, counter_hover(counter.field.counter))
        if entry is None:
            return None
        if not named and (found := rule_hover(entry.syntax, cursor)):
            return found
        whole = (each for each in entry.filled.sets if named and each.name == named.move_set.name)
        summary = next((set_hover(entry.syntax, each) for each in whole), [])
        for move_set in entry.filled.sets:
            if move_set.heading and cursor.is_level_with(span := move_set.heading.span()):
                return _hover(span, set_hover(entry.syntax, move_set))
            for row in move_set.rows:
                if cursor.is_level_with(span := row.line.span()):
                    return _hover(
                        named.mention.span if named else span, row_hover(move_set, row), summary
                    )
        return _hover(named.mention.span, summary) if named else None

    def mention(self, cursor: Cursor) -> Mention | None:
        named = self._named(cursor)
        entry = entry_at(self._sheet, cursor.line)
        if named or not entry:
            return named.mention if named else None
        counter = counter_at(entry, cursor)
        return counter.mention if counter else lender_at(entry, cursor)

    def outline(self) -> list[Symbol]:
        return [_character(entry) for entry in self._sheet.entries]

    def highlights(self) -> Iterable[Highlight]:
        return highlight(self._sheet)

    def additions(self, cursor: Cursor) -> list[Fix]:
        entry = entry_at(self._sheet, cursor.line)
        sets = entry.filled.sets if entry else []
        own = (each for each in sets if each.span.source is self._sheet.document.source)
        # Between two tables, the cursor is in the one above.
        above = [each for each in own if each.span.line <= cursor.line]
        here = max(above, key=lambda each: each.span.line, default=None)
        if not (entry and here and here.dice):
            return []
        return Totals(Outline(entry.filled), here, here.dice).table.another_row(cursor.line)

    def renameable(self, cursor: Cursor) -> Span | None:
        entry = entry_at(self._sheet, cursor.line)
        named = self._renameable(cursor) or (counter_at(entry, cursor) if entry else None)
        return named.mention.span if named else None

    def rename(self, cursor: Cursor, name: str) -> list[Edit]:
        entry = entry_at(self._sheet, cursor.line)
        if entry and (counter := counter_at(entry, cursor)):
            return rename_counter(entry, counter, name, self._project)
        named = self._renameable(cursor)
        return rename_set(self._sheet, named.entry, named.move_set.name, name) if named else []

    def _renameable(self, cursor: Cursor) -> _Named | None:
        if named := self._named(cursor):
            require_renameable(named.entry, named.move_set.name)
            require_unshared(named.entry, named.move_set.name, self._project)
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
