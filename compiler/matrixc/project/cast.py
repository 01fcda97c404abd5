"""A game's cast: all its characters, whichever of its files or folders a command is given."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from matrixc.core.diagnostics import has_errors
from matrixc.core.errors import MatrixcError
from matrixc.core.files import real_path
from matrixc.core.game import Game
from matrixc.core.names import name_key
from matrixc.core.prose import listed
from matrixc.matrix.compile import Entry, Sheet
from matrixc.matrix.tables import Character, Mode
from matrixc.project.file import File
from matrixc.project.find import cast_files
from matrixc.project.load import bundled_characters, load_files
from matrixc.project.project import Project, by_name, characters_of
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
        return characters_of([*self.members, *self.guests])

    @property
    def notes(self) -> list[str]:
        left_out = listed([*self.missing.values(), *self.copies])
        note = f"left out {left_out}, for errors that `matrixc lint` will show"
        return [note] if self.missing or self.copies else []

    def included(self, project: Project) -> list[Entry]:
        """Return the bundled members that a project lacks, in the order of `include`."""
        bundled = by_name(each for each in self.members if each in bundled_characters())
        wanted, own = (
            dict.fromkeys(map(name_key, self.settings.game.include)),
            by_name(project.entries),
        )
        return [bundled[key] for key in wanted if key in bundled and key not in own]

    def with_drafts(self, game: Game, shown: Iterable[Character]) -> Game:
        """Return `game`, knowing which of those who are shown are outside its cast."""
        drafts = rivals(self.characters, shown) if self.settings.path else []
        return replace(game, drafts=tuple(each.name for each in drafts))

    def require_whole(self, edited: Iterable[Entry]) -> None:
        """Refuse to save edits that would be measured without some of the opponents."""
        own = by_name(edited)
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
        return replace(cast_of(settings, ()), guests=())
    files = cast_files(settings)
    read = {real_path(sheet.document.source.path) for sheet in project.sheets}
    if read != {real_path(file.path) for file in files}:
        project = load_files(map(File.read, files))
    return cast_of(settings, project.entries, project.sheets)


def with_bundled(own: Iterable[Entry] = ()) -> list[Character]:
    """Return the author's valid characters, and each bundled one whose name they have not taken."""
    return characters_of(by_name([*own, *bundled_characters()]).values())


def rivals(characters: Iterable[Character], roster: Iterable[Character]) -> list[Character]:
    """Return the roster without those named as `characters` are, which are drafts of them."""
    taken = {name_key(each.name) for each in characters}
    return [each for each in roster if name_key(each.name) not in taken]


def default_opponents(own: Sequence[Character]) -> list[Character]:
    """Return the bundled opponents of a lone character, first those who can play both modes."""
    found = rivals(own, with_bundled()) if len(own) == 1 else []
    return sorted(found, key=lambda each: -len(each.modes))


def able_to_play(
    characters: Sequence[Character], mode: Mode, game: Game, tell: Callable[[str], None]
) -> list[Character]:
    """Return those who have a column for `mode`, and `tell` of the rest."""
    if unable := [each.name for each in characters if mode not in each.modes]:
        have = "has" if len(unable) == 1 else "have"
        tell(f"left out {listed(unable)}, who {have} no `If {game.modes.of(mode)}` column")
    return [each for each in characters if mode in each.modes]
