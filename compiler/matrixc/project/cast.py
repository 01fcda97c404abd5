"""Who meets whom: the cast of a game, which is the same from whichever folder it is asked for."""

import os
from collections.abc import Iterable, Sequence

from matrixc.core.names import name_key
from matrixc.matrix.compile import Entry
from matrixc.matrix.tables import Character
from matrixc.project.find import cast_files
from matrixc.project.load import File, Project, bundled_characters, load_files
from matrixc.project.settings import Settings


def whole_roster(cast: Sequence[Entry], settings: Settings) -> list[Character]:
    """Return a game's cast with those that it includes or, until it has two, every bundled one."""
    everyone = with_bundled(cast)
    names = {name_key(name) for name in (*(each.name for each in cast), *settings.game.include)}
    members = [each for each in everyone if name_key(each.name) in names]
    return members if settings.path and len(members) > 1 else everyone


def rest_of_cast(project: Project) -> list[Entry]:
    """Return the sound characters of a project's game that it has not read, nor a draft of."""
    files = cast_files(project.settings) if project.entries else []
    read = {os.path.realpath(sheet.document.source.path) for sheet in project.sheets}
    if all(os.path.realpath(file.path) in read for file in files):
        return []
    taken = {name_key(entry.name) for entry in project.entries}
    rest: dict[str, Entry] = {}
    for entry in load_files(map(File.read, files)).entries:
        rest.setdefault(name_key(entry.name), entry)
    return [entry for key, entry in rest.items() if entry.character and key not in taken]


def with_bundled(own: Iterable[Entry]) -> list[Character]:
    """Return the author's sound characters, and each bundled one whose name they have not taken."""
    entries: dict[str, Entry] = {}
    for entry in (*own, *bundled_characters()):
        entries.setdefault(name_key(entry.name), entry)
    return [entry.character for entry in entries.values() if entry.character]


def rivals(characters: Iterable[Character], roster: Iterable[Character]) -> list[Character]:
    """Return the roster without namesakes, who are earlier drafts and not opponents."""
    taken = {name_key(each.name) for each in characters}
    return [each for each in roster if name_key(each.name) not in taken]


def guests_for(own: Sequence[Character]) -> list[Character]:
    """Return the bundled opponents of a lone character, first those who suit either mode."""
    guests = rivals(own, with_bundled([])) if len(own) == 1 else []
    return sorted(guests, key=lambda guest: -len(guest.modes))
