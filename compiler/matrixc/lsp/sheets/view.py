"""An open sheet. A set's name means something only within its own character."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lsprotocol.types import SymbolKind

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.names import name_key
from matrixc.core.prose import counted
from matrixc.core.source import Span
from matrixc.lsp.answers import Cursor, Edit, Mention, Note, Symbol
from matrixc.lsp.offers import Offers
from matrixc.lsp.sheets.complete import complete
from matrixc.lsp.sheets.names import covering, entry_at, extent, set_named, set_names
from matrixc.lsp.sheets.notes import row_note, set_note
from matrixc.lsp.sheets.rename import rename_set, require_renameable
from matrixc.lsp.workspace import File
from matrixc.matrix.compile import Entry
from matrixc.matrix.syntax import SetSyntax
from matrixc.project.find import FoundFile
from matrixc.project.load import load_files


class _Named(NamedTuple):
    entry: Entry
    move_set: SetSyntax
    mention: Mention


class SheetView:
    def __init__(self, file: File, project: Sequence[File]) -> None:
        self._file, self._project = file, project

    def diagnostics(self) -> list[Diagnostic]:
        sheet, own = self._file.sheet, _characters(self._file)
        # Only a namesake bears on another character, and the rest need not be compiled again.
        rivals = [file for file in self._project if own & _characters(file)]
        if len(rivals) <= 1 and len(own) == len(sheet.entries):
            return sheet.diagnostics
        documents = {Path(file.document.source.path): file.document for file in rivals}
        files = (FoundFile(path, named=True) for path in documents)
        project = load_files(files, read=lambda file: documents[file.path])
        path = self._file.document.source.path
        return [found for found in project.diagnostics if found.path == path]

    def complete(self, cursor: Cursor) -> Offers:
        entry = entry_at(self._file.sheet, cursor.line)
        return complete(entry.syntax if entry else None, cursor.before)

    def hover(self, cursor: Cursor) -> Note | None:
        entry, named = entry_at(self._file.sheet, cursor.line), self._named(cursor)
        summary = set_note(named.move_set) if named else []
        for move_set in entry.syntax.sets if entry else ():
            if move_set.heading and cursor.is_level_with(span := move_set.heading.span()):
                return _note(span, set_note(move_set))
            for row in move_set.rows:
                if cursor.is_level_with(span := row.line.span()):
                    return _note(
                        named.mention.span if named else span, row_note(move_set, row), summary
                    )
        return _note(named.mention.span, summary) if named else None

    def mention(self, cursor: Cursor) -> Mention | None:
        named = self._named(cursor)
        return named.mention if named else None

    def outline(self) -> list[Symbol]:
        return [_character(entry) for entry in self._file.sheet.entries]

    def renameable(self, cursor: Cursor) -> Span | None:
        named = self._renameable(cursor)
        return named.mention.span if named else None

    def rename(self, cursor: Cursor, name: str) -> list[Edit]:
        named = self._renameable(cursor)
        return rename_set(self._file.sheet, named.entry, named.move_set.name, name) if named else []

    def _renameable(self, cursor: Cursor) -> _Named | None:
        if named := self._named(cursor):
            require_renameable(named.entry, named.move_set.name)
        return named

    def _named(self, cursor: Cursor) -> _Named | None:
        if not (entry := entry_at(self._file.sheet, cursor.line)):
            return None
        names = set_names(entry)
        here = next((found for found in names if cursor.touches(found.span)), None)
        if not (here and (move_set := set_named(entry, here.name))):
            return None
        spans = [span for name, span in names if name == here.name]
        defined = next((span for span in spans if span[3:] == move_set.span[3:]), move_set.span)
        uses = [span for span in spans if span != defined]
        return _Named(entry, move_set, Mention(here.span, defined, uses))


def _characters(file: File) -> set[str]:
    return {name_key(entry.name) for entry in file.sheet.entries}


def _note(span: Span, first: list[str], second: Sequence[str] = ()) -> Note | None:
    lines = [*first, *([""] if first and second else []), *second]
    return Note(span, lines) if lines else None


def _character(entry: Entry) -> Symbol:
    sets = [_set(move_set) for move_set in entry.syntax.sets]
    label = entry.syntax.name.span
    whole = covering([label, *(each.whole for each in sets)])
    name = entry.name.strip() or "(no name)"
    return Symbol(name, counted(len(sets), "set"), SymbolKind.Class, label, whole, sets)


def _set(move_set: SetSyntax) -> Symbol:
    dice = f"({move_set.dice.label})" if move_set.dice else ""
    detail = f"{move_set.title} {dice}".strip()
    return Symbol(
        f"SET {move_set.name}", detail, SymbolKind.Struct, move_set.span, extent(move_set)
    )
