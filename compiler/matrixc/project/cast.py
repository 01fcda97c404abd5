"""Who meets whom: the cast of a game, which is the same from whichever folder it is asked for."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from matrixc.core.diagnostics import has_errors
from matrixc.core.errors import MatrixcError
from matrixc.core.game import Game
from matrixc.core.names import name_key
from matrixc.core.prose import listed
from matrixc.matrix.compile import Entry, Sheet
from matrixc.matrix.tables import Character
from matrixc.project.find import cast_files
from matrixc.project.load import File, Project, bundled_characters, load_files
from matrixc.project.settings import NO_SETTINGS, Settings


@dataclass(frozen=True, slots=True)
class Cast:
    """Everybody's opponents. The paths that are asked for choose only who is shown or edited."""

    settings: Settings = NO_SETTINGS
    members: Sequence[Entry] = ()
    """The author's sound characters, and the bundled ones that the game includes."""
    guests: Sequence[Entry] = ()
    """The other bundled characters, outside a game or until it has two members."""
    missing: dict[str, str] = field(default_factory=dict)
    """Where each member is that errors keep out, by `name_key`."""
    copies: Sequence[str] = ()
    """Where each character is whose name an earlier one has."""

    @property
    def characters(self) -> list[Character]:
        return [each.character for each in (*self.members, *self.guests) if each.character]

    @property
    def notes(self) -> list[str]:
        left_out = listed([*self.missing.values(), *self.copies])
        note = f"left out {left_out}, for errors that `matrixc lint` will show"
        return [note] if self.missing or self.copies else []

    def with_drafts(self, game: Game, shown: Iterable[Character]) -> Game:
        """Return `game`, knowing which of those who are shown are outside its cast."""
        drafts = rivals(self.characters, shown) if self.settings.path else []
        return replace(game, drafts=tuple(each.name for each in drafts))

    def require_whole(self, edited: Iterable[Entry]) -> None:
        """Refuse to save edits that would be measured without some of the opponents."""
        own = {name_key(entry.name) for entry in edited}
        if missing := [place for key, place in self.missing.items() if key not in own]:
            raise MatrixcError(
                f"nothing was written, because errors keep {listed(missing)} out of the opponents",
                "mend the errors that `matrixc lint` shows, and balance again",
            )


def cast_of(settings: Settings, entries: Iterable[Entry], sheets: Iterable[Sheet] = ()) -> Cast:
    """Return the cast that the `entries` and `sheets` of a game's `cast_files` make."""

    def place(path: str) -> str:
        return os.path.relpath(path, settings.path.parent) if settings.path else path

    own: dict[str, Entry] = {}
    missing, copies = {}, []
    for entry in entries:
        key, where = name_key(entry.name), f"{entry.name} in {place(entry.document.source.path)}"
        if own.setdefault(key, entry) is not entry:
            copies.append(where)
        elif not entry.character:
            missing[key] = where
    for sheet in sheets:
        if not sheet.entries and has_errors(sheet.faults):
            missing[sheet.document.source.path] = place(sheet.document.source.path)
    included = set(map(name_key, settings.game.include))
    members, guests = [each for each in own.values() if each.character], list[Entry]()
    for entry in bundled_characters():
        if (key := name_key(entry.name)) not in own:
            (members if key in included else guests).append(entry)
    is_enough = settings.path and len(members) > 1
    return Cast(settings, members, [] if is_enough else guests, missing, copies)


def load_cast(project: Project) -> Cast:
    """Return the cast of a project's game. Outside a game, a project has only itself to meet."""
    settings = project.settings
    if not (settings.path and project.entries):
        return Cast()
    files = cast_files(settings)
    read = {os.path.realpath(sheet.document.source.path) for sheet in project.sheets}
    if read != {os.path.realpath(file.path) for file in files}:
        project = load_files(map(File.read, files))
    return cast_of(settings, project.entries, project.sheets)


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
