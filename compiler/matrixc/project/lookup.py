"""Finding the character that someone means by a name or a file."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from matrixc.core.bundled import bundled
from matrixc.core.errors import SourceError, UsageError
from matrixc.core.names import match_name, name_key, unknown_name
from matrixc.core.prose import listed
from matrixc.matrix.checks.names import duplicate_character
from matrixc.matrix.compile import Entry
from matrixc.matrix.tables import Character
from matrixc.project.find import CARDS, find_files
from matrixc.project.load import Project, load_files, load_project, require_clean
from matrixc.readers.formats import SUFFIXES

OWN_FOLDER = Path("sheets")


def is_path(who: str) -> bool:
    """Whether `who` is meant as a file rather than a name."""
    return who == "-" or os.path.isfile(who) or who.lower().endswith(SUFFIXES)  # noqa: PTH113


class Lookup:
    """Names are looked up in `sheets`, else in ./sheets, and then among the bundled characters."""

    def __init__(self, sheets: str | os.PathLike[str] | None = None) -> None:
        has_own = sheets is not None or OWN_FOLDER.is_dir()
        self._found = find_files([OWN_FOLDER if sheets is None else sheets] if has_own else [])
        self._files: dict[str, Entry] = {}

    @cached_property
    def own(self) -> Project:
        """The author's own characters, broken ones included."""
        return load_files(file for file in self._found.files if file.suffix != CARDS)

    def character(self, who: str) -> Character:
        character = self.entry(who).character
        assert character is not None
        return character

    def entry(self, who: str) -> Entry:
        """Raises `UsageError` if there is no such character, and `SourceError` if it is broken."""
        entry = self._in_file(who) if is_path(who) else self._by_name(who)
        require_clean(entry.diagnostics, entry.name)
        return entry

    def roster(self) -> list[Character]:
        return with_bundled(self.own.entries)

    def _in_file(self, path: str) -> Entry:
        # Standard input can be read only once, even for a mirror match.
        if path not in self._files:
            project = load_project([path])
            if not project.entries:
                require_clean(project.diagnostics, path)
                raise UsageError(
                    f"{path} holds cards, not a character", "see `matrixc fight --help`"
                )
            if len(project.entries) > 1:
                raise UsageError(
                    f"{path} holds more than one character: "
                    + listed(entry.name for entry in project.entries),
                    f"give the name of one, and add `--sheets {path}`",
                )
            self._files[path] = project.entries[0]
        return self._files[path]

    def _by_name(self, who: str) -> Entry:
        key = name_key(who)
        if entry := _called(key, self.own.entries):
            return entry
        for sheet in self.own.sheets:
            # Falling back on a bundled namesake would hide that the author's file is unreadable.
            if not sheet.entries and name_key(Path(sheet.document.source.path).stem) == key:
                require_clean(sheet.diagnostics, sheet.document.source.path)
        if entry := _called(key, _bundled().entries):
            return entry
        for entries in (self.own.entries, _bundled().entries):
            name = match_name(who, dict.fromkeys(each.name for each in entries), "character")
            if name and (entry := _called(name_key(name), entries)):
                return entry
        raise self._unknown(who)

    def _unknown(self, who: str) -> UsageError:
        names = [entry.name for entry in (*self.own.entries, *_bundled().entries)]
        error = unknown_name(who, names, "character")
        for suffix in SUFFIXES:
            if os.path.isfile(who + suffix):  # noqa: PTH113
                return UsageError(error.message, f"did you mean the file `{who}{suffix}`?")
        return error


def with_bundled(own: Iterable[Entry]) -> list[Character]:
    """The author's sound characters, and each bundled one whose name they have not taken."""
    entries: dict[str, Entry] = {}
    for entry in (*own, *_bundled().entries):
        entries.setdefault(name_key(entry.name), entry)
    return [entry.character for entry in entries.values() if entry.character]


def _called(key: str, entries: list[Entry]) -> Entry | None:
    match [entry for entry in entries if name_key(entry.name) == key]:
        case [only]:
            return only
        case [first, second, *_]:
            twice = duplicate_character(first.syntax, second.syntax)
            raise SourceError(f"cannot tell which {first.name} is meant", [twice])
    return None


@cache
def _bundled() -> Project:
    return load_files(
        file for file in find_files([bundled("sheets")]).files if file.suffix != CARDS
    )
