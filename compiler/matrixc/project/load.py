"""Reading and compiling a set of files together, whichever game each is for."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from matrixc.core.bundled import bundled
from matrixc.core.checks import NO_SHEETS
from matrixc.core.diagnostics import Diagnostic, in_reading_order
from matrixc.core.document import Document
from matrixc.core.errors import UsageError
from matrixc.core.names import loose_key, match_name, name_key
from matrixc.core.prose import listed
from matrixc.core.source import Source
from matrixc.matrix.checks.counters import different_ends, unused_by_all
from matrixc.matrix.checks.names import duplicate_character
from matrixc.matrix.compile import Entry, Sheet, compile_sheet, compile_tree
from matrixc.project.file import File, why_skipped
from matrixc.project.find import (
    CARDS,
    SHEET,
    Found,
    FoundFile,
    cast_files,
    find_files,
    own_files,
    own_paths,
)
from matrixc.project.lenders import Lenders
from matrixc.project.pictures import load_artwork
from matrixc.project.project import Project, require_clean
from matrixc.project.settings import (
    NO_SETTINGS,
    Settings,
    load_settings,
    unknown_includes,
    unused_targets,
)
from matrixc.readers.read import read_file

if TYPE_CHECKING:
    from matrixc.fight.compile import CompiledCards
    from matrixc.fight.syntax import CardFile


def require_something(project: Project) -> None:
    """Raise `SourceError` if a project has errors, or has neither characters nor cards."""
    project.require_clean()
    if not (project.entries or project.card_files):
        require_clean([_nothing_found(Found(folders=list(project.folders)))])


def load_project(paths: Iterable[str | os.PathLike[str]]) -> Project:
    """Load files and folders. Their faults are in the result; only a missing path raises."""
    project = read_project(paths)
    project.diagnostics = all_diagnostics(project)
    return project


def all_diagnostics(project: Project) -> list[Diagnostic]:
    """Return a project's diagnostics, with those of its settings and pictures as they are now."""
    of_games = (found for each in project.games for found in check_game(each, project.entries))
    # A wrong setting can be the cause of a sheet's errors, so it comes first.
    pictures = load_artwork(project).diagnostics
    return [*of_games, *in_reading_order([*project.diagnostics, *pictures])]


def check_game(settings: Settings, entries: Iterable[Entry]) -> list[Diagnostic]:
    """Return the faults of a `matrixc.toml`. `entries` are its characters loaded so far."""
    if not (settings.path and (settings.included or settings.targets)):
        return list(settings.diagnostics)
    bundled_names = [entry.name for entry in bundled_characters()]
    names = [*(entry.name for entry in entries), *bundled_names]
    if any(unused_targets(settings, names)):
        files = map(File.read, find_files([settings.path]).files)
        names = [*(entry.name for file in files for entry in file.entries), *names]
    unknown = *unknown_includes(settings, bundled_names), *unused_targets(settings, names)
    return in_reading_order([*settings.diagnostics, *unknown])


def read_project(
    paths: Iterable[str | os.PathLike[str]],
    otherwise: Settings = NO_SETTINGS,
    own: str | os.PathLike[str] | None = None,
) -> Project:
    """Load files and folders, leaving their settings and pictures unchecked.

    A file that is in no game's folder is read with the settings `otherwise`.
    """
    found = find_files(paths)
    files = (
        each if each.settings.path else replace(each, settings=otherwise)
        for each in map(File.read, found.files)
    )
    project = load_files(files, found.folders, own)
    project.notes += passed_over(found)
    if not (project.sheets or project.card_files):
        nothing = _nothing_found(found)
        if project.games and not project.notes:  # A game that has just been started is no error.
            project.notes.append(f"{nothing.message} yet; {nothing.hint}")
        else:
            project.diagnostics.append(nothing)
    return project


def passed_over(found: Found) -> list[str]:
    """Return the notes on the files that a search of some folders has left unread."""
    if not found.unopened:
        return found.notes
    return [
        *found.notes,
        f"passed over {listed(found.unopened, most=len(found.unopened))}: "
        "Word, spreadsheet and PDF files are read only when named, as in "
        f"`matrixc import {found.unopened[0]}`",
    ]


def with_passed_over(error: UsageError, sheets: str | os.PathLike[str] | None) -> UsageError:
    """Add to the error for an unknown name that a file which may define it was skipped."""
    notes = read_project(filter(os.path.isdir, own_paths(sheets))).notes
    note = next((each for each in notes if each.startswith("passed over")), None)
    return UsageError(error.message, f"{error.hint} (matrixc {note})") if note else error


def load_files(
    files: Iterable[File], folders: Sequence[Path] = (), own: str | os.PathLike[str] | None = None
) -> Project:
    """Compile files together, with the checks that look across them. `own` is as in `--sheets`."""
    files = list(files)
    games = dict.fromkeys([*map(load_settings, folders), *(file.settings for file in files)])
    project = Project(games=[each for each in games if each.path], folders=folders)
    sheets: list[File] = []
    cards: list[CardFile] = []
    replaced = _replaced_tables(files)
    for file in _originals_first(files):
        path = file.found.path
        if file in replaced:
            project.notes.append(f"passed over {path}: {replaced[file]}")
        elif file.holds_cards:
            cards.append(file.cards)
            if notes := file.cards.document.notes:
                project.notes.append(f"in {path}, passed over {listed(notes)}")
            project.notes += (f"{path} was {guess}" for guess in file.document.guesses)
        elif file.holds_sheet:
            sheets.append(file)
            if notes := file.sheet.passed_over:
                project.notes.append(f"in {path}, passed over {listed(notes)}")
            project.notes += (f"{path} was {guess}" for guess in file.sheet.document.guesses)
        elif reason := why_skipped(file):
            project.notes.append(f"passed over {path}: {reason}")
    project.sheets = _with_lenders(sheets, own)
    _add_characters(project, sheets)
    if cards:
        project.cards = load_cards(cards)
        project.diagnostics += project.cards.diagnostics
        if not (project.cards.count or project.cards.diagnostics or project.sheets):
            project.diagnostics.append(_no_cards(project.card_files[0]))
    project.diagnostics = in_reading_order(project.diagnostics)
    return project


def card_files(found: Iterable[FoundFile]) -> list[CardFile]:
    """Return the cards among some files, as `load_files` would choose them."""
    files = [File.read(each) for each in found if each.suffix != SHEET]
    replaced = _replaced_tables(files)
    return [file.cards for file in files if file.holds_cards and file not in replaced]


def _replaced_tables(files: Sequence[File]) -> dict[File, str]:
    """Return why each is passed over. A `.cards` wins over the table that it was imported from."""
    own = (file for file in files if file.found.suffix == CARDS)
    paths = {(card.kind, card.key): f.found.path for f in own for card in f.cards.definitions}
    return {
        file: f"{paths[card.kind, card.key]} wins, since both have {card.name.text}"
        for file in files
        if file.holds_cards and file.found.is_loose
        for card in reversed(file.cards.definitions)
        if (card.kind, card.key) in paths
    }


def load_cards(files: Iterable[CardFile]) -> CompiledCards:
    """Compile card files together, on top of the starter set."""
    from matrixc.fight.compile import CompiledCards

    return CompiledCards(list(files), starter_set)


@cache
def bundled_characters() -> list[Entry]:
    paths = sorted(bundled("sheets").glob(f"*{SHEET}"))
    return [entry for path in paths for entry in compile_sheet(read_file(path)).entries]


@cache
def starter_set() -> list[CardFile]:
    paths = sorted((bundled("sheets") / "fight-dice").glob(f"*{CARDS}"))
    return [File.read(FoundFile(path, named=True)).cards for path in paths]


def _originals_first(files: list[File]) -> list[File]:
    """Move each copy of a file to the end, so that a duplicate name is reported in the copy.

    Of the files that define a name, the original is the one called after it, or else the one with
    the shortest name: in any language, a copy's name is the original's with something added.
    """
    holders: dict[tuple[object, str], list[File]] = {}
    for file in files:
        cards = file.cards.definitions if file.holds_cards else ()
        names: list[tuple[object, str]] = [(card.kind, card.key) for card in cards]
        names += ((file.found.is_loose, name_key(entry.name)) for entry in file.entries)
        for name in dict.fromkeys(names):
            holders.setdefault(name, []).append(file)
    copies = set()
    for (_, key), namesakes in holders.items():
        copies.update(sorted(namesakes, key=partial(_unlikeness, key))[1:])
    return sorted(files, key=lambda file: len(file.found.path.stem) if file in copies else 0)


def _unlikeness(name: str, file: File) -> tuple[bool, bool, int]:
    stem = file.found.path.stem
    return loose_key(stem) != loose_key(name), not match_name(stem, [name], "name"), len(stem)


def possible_lenders(files: Iterable[File]) -> list[FoundFile]:
    """Return the files on disk in which `load_files` may look for these files' lenders."""
    folders = dict.fromkeys(file.found.path.parent for file in files if file.borrows)
    own = own_files(None) if folders else []
    games = dict.fromkeys(map(load_settings, folders))
    beside = (found for folder in folders for found in _sheets_in(folder))
    return [*beside, *(found for game in games for found in cast_files(game)), *own]


def _sheets_in(folder: Path) -> list[FoundFile]:
    return [FoundFile(path, named=True) for path in sorted(folder.glob(f"*{SHEET}"))]


def _with_lenders(files: list[File], own: str | os.PathLike[str] | None) -> list[Sheet]:
    """Return each file's sheet, compiled again with its lenders if it has a `same as`."""

    def entries(some: Iterable[File]) -> list[Entry]:
        in_order = sorted(some, key=lambda file: file.found.is_loose)
        return [entry for file in in_order for entry in file.entries]

    @cache
    def lenders(folder: Path | None) -> Lenders:
        return Lenders(
            lambda: entries(file for file in files if file.found.path.parent == folder),
            lambda: entries(files),
            lambda: entries(map(File.read, _sheets_in(folder) if folder else ())),
            lambda: entries(map(File.read, cast_files(load_settings(folder)) if folder else ())),
            lambda: entries(map(File.read, own_files(own))),
            bundled_characters,
        )

    def linked(file: File) -> Sheet:
        if not file.borrows:
            return file.sheet
        folder = None if file.found.is_stdin else file.found.path.parent
        if file.document.unseen or file.document.tabs:
            return compile_sheet(file.document, file.settings.game.modes, lenders(folder))
        return compile_tree(file.document, file.sheet.tree, lenders(folder))

    return list(map(linked, files))


def _add_characters(project: Project, files: list[File]) -> None:
    """Add each file's characters. A `.sheet` wins over the loose text that it was imported from."""
    in_sheets = {
        name_key(entry.name): file.found.path
        for file in files
        for entry in file.sheet.entries
        if file.found.suffix == SHEET
    }
    first: dict[str, Entry] = {}
    games: dict[Path | None, list[Entry]] = {}
    for file, sheet in zip(files, project.sheets, strict=True):
        project.diagnostics += sheet.faults
        for entry in sheet.entries:
            key = name_key(entry.name)
            if file.found.is_loose and key in in_sheets:
                project.notes.append(
                    f"passed over {entry.name} in {file.found.path}: {in_sheets[key]} wins"
                )
                continue
            project.entries.append(entry)
            project.diagnostics += entry.diagnostics
            if first.setdefault(key, entry) is not entry:
                project.diagnostics.append(duplicate_character(first[key].syntax, entry.syntax))
            else:
                games.setdefault(file.settings.path, []).append(entry)
    for entries in games.values():
        characters = [each.filled for each in entries]
        project.diagnostics += (*different_ends(characters), *unused_by_all(characters))


def _no_cards(document: Document) -> Diagnostic:
    hint = "a card starts with a heading such as `WARRIOR White Ninja` or `WEAPON Sai`"
    return NO_SHEETS.at(document.source.start, "there is no card in this file", hint=hint)


def _nothing_found(found: Found) -> Diagnostic:
    hint = "save a character as `NAME.sheet`, or start one with `matrixc new NAME`"
    if found.unopened:
        hint = f"to read {found.unopened[0]}, name that file itself"
    where = Source(str(found.folders[0]) if found.folders else ".")
    return NO_SHEETS.at(where.start, "there are no sheets or cards in this folder", hint=hint)
