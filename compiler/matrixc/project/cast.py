"""A game's cast: all its characters, whichever of its files or folders a command is given."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from matrixc.core.files import real_path
from matrixc.core.game import Game
from matrixc.core.names import name_key
from matrixc.core.prose import listed
from matrixc.matrix.compile import Entry
from matrixc.matrix.tables import Character, Mode
from matrixc.project.file import File
from matrixc.project.find import cast_files
from matrixc.project.load import bundled_characters, load_files
from matrixc.project.project import Project, by_name, characters_of
from matrixc.project.settings import Settings


class RestOfCast(NamedTuple):
    """The members of a game that are not in a project. None has errors, or a name that is taken."""

    included: list[Entry]
    """The bundled characters that `include` names, in its order."""
    unread: list[Entry]
    """The characters in the game's other files."""


def rest_of_cast(project: Project) -> RestOfCast:
    files = cast_files(project.settings) if project.entries else []
    read = {real_path(sheet.document.source.path) for sheet in project.sheets}
    is_whole = all(real_path(file.path) in read for file in files)
    cast = by_name([] if is_whole else load_files(map(File.read, files)).entries)
    own = by_name(project.entries)
    wanted = dict.fromkeys(map(name_key, project.settings.game.include))
    bundled = by_name(bundled_characters() if wanted else ())
    return RestOfCast(
        [bundled[key] for key in wanted if key in bundled and key not in own and key not in cast],
        [entry for key, entry in cast.items() if entry.character and key not in own],
    )


def whole_roster(cast: Sequence[Entry], settings: Settings) -> list[Character]:
    """Return a cast with those that its game includes or, until it has two, every bundled one."""
    everyone = with_bundled(cast)
    names = {name_key(name) for name in (*(each.name for each in cast), *settings.game.include)}
    members = [each for each in everyone if name_key(each.name) in names]
    return members if settings.path and len(members) > 1 else everyone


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
