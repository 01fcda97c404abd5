"""Finding the characters that someone means by names and paths, and choosing their opponents."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.errors import SourceError, UsageError
from matrixc.core.game import Game
from matrixc.core.names import loose_key, match_name, name_key, nearest, told_apart, unknown_name
from matrixc.core.progress import Progress
from matrixc.core.prose import listed
from matrixc.matrix.checks.names import duplicate_character
from matrixc.matrix.compile import Entry
from matrixc.matrix.tables import Character, Mode
from matrixc.project.cache import Cache
from matrixc.project.cast import Cast, able_to_play, cast_of, rivals
from matrixc.project.file import File
from matrixc.project.find import CARDS, FoundFile, cast_files, default_folder, find_files, own_files
from matrixc.project.load import (
    all_diagnostics,
    bundled_characters,
    check_game,
    load_files,
    passed_over,
    read_project,
    require_something,
    with_passed_over,
)
from matrixc.project.project import Project, characters_of, require_clean
from matrixc.project.settings import Settings, load_settings
from matrixc.readers.formats import SUFFIXES
from matrixc.readers.read import STDIN, read_text

Who = Character | str | os.PathLike[str]
"""A character, or a name, file or folder that stands for some."""


def is_file(who: str) -> bool:
    """Whether `who` is meant as a file rather than a name."""
    return who == "-" or os.path.isfile(who) or who.lower().endswith(SUFFIXES)  # noqa: PTH113


def is_name(who: str) -> bool:
    """Whether `who` is meant as a name, and not as a file or a folder."""
    return bool(who) and not (os.path.lexists(who) or _is_path(who))


def _is_path(who: str) -> bool:
    return is_file(who) or "/" in who or os.sep in who


class CharacterLookup:
    """Finds names in `sheets`, else in ./sheets, and then among the bundled characters.

    `tell` is given the warnings of each character that is found, and notes of who is left out.
    """

    def __init__(
        self,
        sheets: str | os.PathLike[str] | None = None,
        tell: Callable[[Diagnostic | str], None] = lambda _: None,
    ) -> None:
        self._own_files = own_files(sheets)
        self.sheets = sheets
        self._tell = tell
        self._in_files: dict[str, Entry] = {}
        self._found: set[Entry] = set()
        self._games: list[Settings] = []
        self._casts: dict[Settings, Cast] = {}
        self._cache = Cache()

    @property
    def settings(self) -> Settings:
        """The settings of the first character found that has any, or else of the own folder."""
        if self._games:
            return self._games[0]
        place = Path(self.sheets or default_folder())
        return load_settings(place if place.is_dir() else place.parent)

    @property
    def game(self) -> Game:
        """The game that is being played. Raises `SourceError` if its settings have errors."""
        return self._use_settings(self.settings).game

    def _use_settings(self, settings: Settings) -> Settings:
        if settings.path and settings not in self._games:
            faults = check_game(settings, ())
            require_clean(faults, str(settings.path))
            self._games.append(settings)
            for warning in faults:
                self._tell(warning)
        return settings

    @cached_property
    def own(self) -> Project:
        """The author's own characters, broken ones included."""
        return load_files(self._read_sheets(self._own_files))

    @property
    def everyone(self) -> list[Entry]:
        return [*self.own.entries, *bundled_characters()]

    def _read_sheets(
        self, files: Iterable[FoundFile], progress: Progress | None = None
    ) -> Iterator[File]:
        sheets = [file for file in files if file.suffix != CARDS]
        for done, file in enumerate(sheets):
            if progress:
                progress(done, len(sheets))
            yield self._cache.read(file)

    def quietly(self) -> CharacterLookup:
        """Return a copy that shares what has been read, and gives no warnings or notes."""
        quiet = copy(self)
        quiet._tell = lambda _: None
        return quiet

    def join_game_of(self, character: Character) -> None:
        """Use the settings of the game that a character was loaded from."""
        if character.path:
            self._use_settings(load_settings(Path(character.path).parent))

    def has_found_in_game(self) -> bool:
        """Return whether any character found so far is from the game's own folders."""
        folders = {Path(each.document.source.path).parent for each in self._found}
        game = self.settings.path
        homes = (load_settings(folder).path for folder in folders)
        return bool(game and any(home and home.samefile(game) for home in homes))

    def character(self, who: str) -> Character:
        return characters_of([self.entry(who)])[0]

    def pair(self, first: str, second: str, mode: Mode) -> tuple[Character, Character]:
        """Return two characters who can both play `mode`."""
        both = self.character(first), self.character(second)
        for each in both:
            each.require(mode, self.game.modes)
        return both

    def entry(self, who: str) -> Entry:
        """Raise `UsageError` if there is no such character, and `SourceError` if it is broken."""
        entry = self._in_file(who) if is_file(who) else self._by_name(who)
        if not is_file(who) and entry in self.own.entries:
            self._use_settings(load_settings(Path(entry.document.source.path).parent))
        require_clean(entry.diagnostics, entry.name)
        self._warn_of(entry)
        return entry

    def has_name(self, name: str) -> bool:
        """Return whether a character has just this name."""
        return bool(_called(name, self.everyone))

    def named_among(self, name: str, entries: list[Entry]) -> Entry:
        """Look a name up, preferring a namesake among `entries` to whoever else has it."""
        if entry := _called(name, entries):
            return entry
        entry = self._by_name(name)
        return _called(entry.name, entries) or entry

    def chosen(
        self, given: Sequence[Who], mode: Mode, progress: Progress | None = None
    ) -> list[Character]:
        """Return those of `given` who can play `mode`, with namesakes numbered."""
        return _told_apart(self._gather(given, mode, progress))

    def opponents(
        self,
        characters: Sequence[Character],
        against: Sequence[Who] | None,
        mode: Mode,
        progress: Progress | None = None,
    ) -> list[Character]:
        """Return those of `against`, or else of the whole roster, whom `characters` are to meet."""
        if against is None:
            return able_to_play(
                rivals(characters, self.cast(progress).characters), mode, self.game, self._tell
            )
        named = self._gather(against, mode, progress)
        # With nobody else named, another draft is the very opponent that was asked for.
        found = rivals(characters, named) or [each for each in named if each not in characters]
        return _told_apart([*characters, *found])[len(characters) :]

    def cast(self, progress: Progress | None = None) -> Cast:
        """Return the cast of the game or, outside any, the own and the bundled characters."""
        settings = self._use_settings(self.settings)
        if settings not in self._casts:
            files = cast_files(settings) if settings.path else self._own_files
            project = load_files(self._read_sheets(files, progress), own=self.sheets)
            self._casts[settings] = cast_of(settings, project.entries, project.sheets)
            for note in self._casts[settings].notes:
                self._tell(note)
        return self._casts[settings]

    def _gather(
        self, given: Sequence[Who], mode: Mode, progress: Progress | None
    ) -> list[Character]:
        """Return each character once. It is an error to name one who cannot play `mode`."""
        characters = [who for who in given if isinstance(who, Character)]
        entries: dict[tuple[str, str], Entry] = {}
        for who in dict.fromkeys(os.fspath(who) for who in given if not isinstance(who, Character)):
            is_folder = os.path.isdir(who)  # noqa: PTH112
            is_path = is_folder or _is_path(who)
            found = self._in_path(who, progress) if is_path else [self.entry(who)]
            # More than two files are likely a wildcard, which singles nobody out.
            is_singled_out = len(given) <= 2 and len(found) == 1 and not is_folder
            if is_singled_out or not is_path:
                characters_of(found)[0].require(mode, self.game.modes)
            for entry in found:
                key = os.path.realpath(entry.document.source.path), entry.name
                self._warn_of(entries.setdefault(key, entry))
        characters += [each for each in characters_of(entries.values()) if each not in characters]
        if characters and not any(mode in each.modes for each in characters):
            raise UsageError(
                f"none of these characters has an `If {self.game.modes.of(mode)}` column",
                f"use --{characters[0].modes[0]}, or add that column to each finish table",
            )
        return able_to_play(characters, mode, self.game, self._tell)

    def _warn_of(self, entry: Entry) -> None:
        if entry not in self._found:
            self._found.add(entry)
            for warning in entry.diagnostics:
                self._tell(warning)

    def _in_path(self, path: str, progress: Progress | None) -> list[Entry]:
        found = find_files([path])
        project = load_files(self._read_sheets(found.files, progress), own=self.sheets)
        self._use_settings(project.settings)
        project.require_clean()
        if not project.entries:
            if path != "-":
                require_something(read_project([path]))
            hint = "see `matrixc fight odds --help`"
            raise UsageError(f"{path} holds cards, not characters", hint)
        for note in (*project.notes, *passed_over(found)):
            self._tell(note)
        return project.entries

    def _in_file(self, path: str) -> Entry:
        # Standard input can be read only once, even for a mirror match.
        if path not in self._in_files:
            hint = f"give the name of one, and add `--sheets {path}`"
            project = read_project([path], own=self.sheets)
            self._use_settings(project.settings)
            self._in_files[path] = _only_entry(project, path, hint)
        return self._in_files[path]

    def _by_name(self, who: str) -> Entry:
        if entry := _called(who, self.own.entries):
            return entry
        files = [
            sheet
            for sheet in self.own.sheets
            if loose_key(Path(sheet.document.source.path).stem) == loose_key(who)
        ]
        for sheet in files:
            # Falling back on a bundled namesake would hide that the author's file is unreadable.
            if not sheet.entries:
                require_clean(sheet.diagnostics, sheet.document.source.path)
        if entry := _called(who, bundled_characters()):
            return entry
        for sheet in files:
            if len(sheet.entries) == 1 and sheet.entries[0] in self.own.entries:
                return sheet.entries[0]
        groups = self.own.entries, bundled_characters()
        own, bundled = ([each.name for each in entries] for entries in groups)
        if name := match_name(who, own, "character", bundled):
            return self._by_name(name)
        raise self._unknown(who)

    def _unknown(self, who: str) -> UsageError:
        if "\n" in who:
            return UsageError("a name or a path is one line", "give a sheet's text to `loads`")
        names = [entry.name for entry in self.everyone]
        error = unknown_name(who, names, "character")
        for suffix in SUFFIXES:
            if os.path.isfile(who + suffix):  # noqa: PTH113
                return UsageError(error.message, f"did you mean the file `{who}{suffix}`?")
        folders = sorted(path.name for path in Path().glob("*") if path.is_dir())
        if not nearest(who, names) and (folder := nearest(who, folders)):
            message = f"there is no character, file or folder `{who}`"
            return UsageError(message, f"did you mean `{folder}`?")
        return with_passed_over(error, self.sheets)


def load_paths_and_names(given: Sequence[str]) -> tuple[Project, list[Path]]:
    """Load files, folders and named characters together. Return the paths among them too."""
    names = list(filter(is_name, given))
    paths = [path for path in given if path not in names]
    project = read_project(paths) if paths else Project()
    lookup = CharacterLookup()
    for name in names:
        entry = lookup.named_among(name, project.entries)
        if entry not in project.entries:
            project.entries.append(entry)
            project.diagnostics += entry.diagnostics
    if names and not project.games and lookup.settings.path:
        project.games.append(lookup.settings)
    project.diagnostics = all_diagnostics(project)
    return project, [Path(path) for path in paths]


def character_in_text(text: str) -> Character:
    """Return the one character in some text, which is read as standard input would be."""
    file = File.of(FoundFile(Path("-"), named=True), read_text(text, "<text>"))
    entry = _only_entry(load_files([file]), "the text", "give one character at a time")
    require_clean(entry.diagnostics, entry.name)
    return characters_of([entry])[0]


def _only_entry(project: Project, subject: str, hint: str) -> Entry:
    """Return the one character of a project. `hint` says what to do if it has several."""
    if not project.entries:
        require_clean(project.diagnostics, subject)
        raise UsageError(f"{subject} holds cards, not a character", "see `matrixc fight --help`")
    if len(project.entries) > 1:
        names = listed(entry.name for entry in project.entries)
        raise UsageError(f"{subject} holds more than one character: {names}", hint)
    return project.entries[0]


def with_path(entry: Entry) -> Character:
    """Return a valid character with the path of its file, unless it is a bundled one."""
    character, path = characters_of([entry])[0], entry.document.source.path
    is_own = path != STDIN and entry not in bundled_characters()
    return replace(character, path=os.path.abspath(path)) if is_own else character  # noqa: PTH100


def _told_apart(characters: list[Character]) -> list[Character]:
    names = told_apart(each.name for each in characters)
    return [replace(each, name=name) for each, name in zip(characters, names, strict=True)]


def _called(name: str, entries: list[Entry]) -> Entry | None:
    match [entry for entry in entries if name_key(entry.name) == name_key(name)]:
        case [only]:
            return only
        case [first, second, *_]:
            twice = duplicate_character(first.syntax, second.syntax)
            raise SourceError(f"cannot tell which {first.name} is meant", [twice])
    return None
