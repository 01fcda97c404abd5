"""Reading and compiling a set of files together, whichever game each is for."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from matrixc.core.checks import NO_SHEETS
from matrixc.core.diagnostics import Diagnostic, Severity, has_errors, in_reading_order
from matrixc.core.document import Document
from matrixc.core.errors import SourceError
from matrixc.core.names import name_key
from matrixc.core.prose import counted, listed
from matrixc.core.source import Source
from matrixc.matrix.checks.names import duplicate_character
from matrixc.matrix.compile import Entry, Sheet, compile_sheet
from matrixc.matrix.parse.parser import has_set_heading
from matrixc.matrix.tables import Character
from matrixc.project.find import CARDS, SHEET, Found, FoundFile, find_files

if TYPE_CHECKING:
    from matrixc.fight.compile import CompiledCards

_CARD_HEADING = re.compile(
    r"\s*(warrior|weapon|equipment|action|companion|arena|deck|duelist) ", re.I
)


@dataclass(slots=True)
class Project:
    sheets: list[Sheet] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    """Every character that counts, sound or not."""
    card_files: list[Document] = field(default_factory=list)
    cards: CompiledCards | None = None
    diagnostics: list[Diagnostic] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was passed over, and why."""

    @property
    def characters(self) -> list[Character]:
        """Those without errors."""
        return [entry.character for entry in self.entries if entry.character]

    def require_clean(self) -> None:
        require_clean(self.diagnostics)


def require_clean(diagnostics: Sequence[Diagnostic], subject: str = "") -> None:
    """Raise `SourceError` if there are errors. `subject` says what has them."""
    if errors := sum(found.severity is Severity.ERROR for found in diagnostics):
        count = counted(errors, "error")
        raise SourceError(f"{subject} has {count}" if subject else f"found {count}", diagnostics)


def load_project(paths: Iterable[str | os.PathLike[str]]) -> Project:
    """Faults in the files are in the result; only a missing path raises."""
    found = find_files(paths)
    project = load_files(found.files)
    if found.unopened:
        project.notes.append(
            f"passed over {listed(found.unopened, most=5)}: "
            "Word, spreadsheet and PDF files are read only when named"
        )
    if not (project.sheets or project.card_files):
        project.diagnostics.append(_nothing_found(found))
    return project


def load_files(
    files: Iterable[FoundFile],
    read: Callable[[FoundFile], Document] = FoundFile.read,
    compile: Callable[[Document], Sheet] = compile_sheet,
) -> Project:
    """Whoever loads again and again passes a `read` and a `compile` that remember."""
    project = Project()
    compiled: list[tuple[FoundFile, Sheet]] = []
    for file in files:
        document = read(file)
        if holds_cards(file, document):
            project.card_files.append(document)
        elif not file.is_loose or has_set_heading(document):
            compiled.append((file, compile(document)))
            if document.notes:
                project.notes.append(f"in {file.path}, passed over {listed(document.notes)}")
        elif has_errors(document.diagnostics):
            project.notes.append(f"passed over {file.path}: {document.diagnostics[0].message}")
    _add_characters(project, compiled)
    if project.card_files:
        from matrixc.project.cards import load_cards

        project.cards = load_cards(project.card_files)
        project.diagnostics += project.cards.diagnostics
        if not (project.cards.count or project.cards.diagnostics or project.sheets):
            project.diagnostics.append(_no_cards(project.card_files[0]))
    project.diagnostics = in_reading_order(project.diagnostics)
    return project


def holds_cards(file: FoundFile, document: Document) -> bool:
    """The suffix decides; standard input and a named text file go by what is in them."""
    if file.suffix in (SHEET, CARDS) or not file.named:
        return file.suffix == CARDS
    has_card = any(_CARD_HEADING.match(line.text) for line in document.lines)
    return has_card and not has_set_heading(document)


def _add_characters(project: Project, compiled: list[tuple[FoundFile, Sheet]]) -> None:
    in_sheets = {
        name_key(entry.name): file.path
        for file, sheet in compiled
        for entry in sheet.entries
        if file.suffix == SHEET
    }
    first: dict[str, Entry] = {}
    for file, sheet in compiled:
        project.sheets.append(sheet)
        project.diagnostics += sheet.faults
        for entry in sheet.entries:
            key = name_key(entry.name)
            if file.is_loose and key in in_sheets:
                project.notes.append(
                    f"passed over {entry.name} in {file.path}: {in_sheets[key]} wins"
                )
                continue
            project.entries.append(entry)
            project.diagnostics += entry.diagnostics
            if first.setdefault(key, entry) is not entry:
                project.diagnostics.append(duplicate_character(first[key].syntax, entry.syntax))


def _no_cards(document: Document) -> Diagnostic:
    hint = "a card starts with a heading such as `WARRIOR White Ninja` or `WEAPON Sai`"
    return NO_SHEETS.at(document.source.start, "there is no card in this file", hint=hint)


def _nothing_found(found: Found) -> Diagnostic:
    hint = "save a character as `NAME.sheet`, or start one with `matrixc new NAME`"
    if found.unopened:
        hint = f"to read {found.unopened[0]}, name that file itself"
    where = Source(str(found.folders[0]) if found.folders else ".")
    return NO_SHEETS.at(where.start, "there are no sheets or cards in this folder", hint=hint)
