"""Files that have been compiled together, with their diagnostics."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from matrixc.core.diagnostics import Diagnostic, Severity
from matrixc.core.document import Document
from matrixc.core.errors import SourceError
from matrixc.core.names import name_key
from matrixc.core.prose import counted
from matrixc.matrix.compile import Entry, Sheet
from matrixc.matrix.tables import Character
from matrixc.project.settings import NO_SETTINGS, Settings

if TYPE_CHECKING:
    from matrixc.fight.compile import CompiledCards


@dataclass(slots=True)
class Project:
    sheets: list[Sheet] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    """The characters, with or without errors."""
    cards: CompiledCards | None = None
    diagnostics: list[Diagnostic] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was skipped and why, and what was assumed."""
    games: list[Settings] = field(default_factory=list)
    """Each `matrixc.toml` that applies to some of the files."""
    folders: Sequence[Path] = ()
    """The folders that were asked for."""

    @property
    def settings(self) -> Settings:
        """The settings with which the project is printed."""
        return self.games[0] if self.games else NO_SETTINGS

    @property
    def card_files(self) -> list[Document]:
        return [file.document for file in self.cards.files] if self.cards else []

    @property
    def characters(self) -> list[Character]:
        return characters_of(self.entries)

    def require_clean(self) -> None:
        require_clean(self.diagnostics)


def require_clean(diagnostics: Sequence[Diagnostic], subject: str = "") -> None:
    """Raise `SourceError` if there are errors. `subject` says what has them."""
    if errors := sum(found.severity is Severity.ERROR for found in diagnostics):
        count = counted(errors, "error")
        raise SourceError(f"{subject} has {count}" if subject else f"found {count}", diagnostics)


def characters_of(entries: Iterable[Entry]) -> list[Character]:
    """Return the tables of those that have no errors."""
    return [entry.character for entry in entries if entry.character]


def by_name(entries: Iterable[Entry]) -> dict[str, Entry]:
    """Return the first character of each name, by its `name_key`."""
    found: dict[str, Entry] = {}
    for entry in entries:
        found.setdefault(name_key(entry.name), entry)
    return found
