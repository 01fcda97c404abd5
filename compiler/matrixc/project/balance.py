"""Balancing the characters that someone names: one against its opponents, or a whole roster."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.errors import MatrixcError, UsageError
from matrixc.core.names import name_key
from matrixc.core.progress import Progress
from matrixc.matrix.balance.fixed import BorrowedRow, borrowed_rows
from matrixc.matrix.balance.one import Problem
from matrixc.matrix.balance.roster import Roster
from matrixc.matrix.compile import Entry
from matrixc.matrix.tables import Mode
from matrixc.project.cast import able_to_play, load_cast
from matrixc.project.edit import require_rewritable
from matrixc.project.file import File
from matrixc.project.find import CARDS, find_files, own_paths
from matrixc.project.load import (
    bundled_characters,
    check_game,
    load_files,
    read_project,
    require_something,
)
from matrixc.project.lookup.characters import CharacterLookup, Who, is_file
from matrixc.project.project import by_name, characters_of, require_clean
from matrixc.project.settings import load_settings


def load_problem(
    lookup: CharacterLookup,
    who: str,
    against: Sequence[Who] | None,
    mode: Mode,
    progress: Progress | None = None,
    *,
    to_write: bool = False,
) -> Problem:
    """Look up a character and its opponents, who are by default its game's cast.

    With `to_write`, raises `UsageError` if it is in a file that cannot be rewritten.
    """
    entry, character = lookup.entry(who), lookup.character(who)
    character.require(mode, lookup.game.modes)
    if to_write:
        require_rewritable(entry)
    opponents, others = lookup.opponents([character], against, mode, progress), []
    if to_write and against is None:
        lookup.cast().require_whole([entry])
    if mode.other in character.modes:
        with suppress(MatrixcError):
            others = lookup.quietly().opponents([character], against, mode.other)
    borrowed = borrowed_from([entry], lookup.sheets)
    return Problem(entry, mode, lookup.game, tuple(opponents), tuple(others), borrowed)


def is_roster(who: str, lookup: CharacterLookup) -> bool:
    """Return whether `who` is a folder, or a file of several characters, and not just one."""
    if os.path.isdir(who):  # noqa: PTH112
        # A folder of Nova's pictures must not hide Nova.
        return "/" in who or os.sep in who or name_key(who) not in by_name(lookup.everyone)
    return who != "-" and is_file(who) and len(read_project([who]).entries) > 1


def borrowed_from(
    entries: Sequence[Entry], sheets: str | os.PathLike[str] | None = None
) -> tuple[BorrowedRow, ...]:
    """Return the rows of these characters that anyone else borrows, whoever their opponents are.

    It looks in their folders, their games' folders, and where names are looked up.
    """
    paths = (Path(entry.document.source.path) for entry in entries)
    folders = dict.fromkeys(path.parent for path in paths if path.is_file())
    games = [path.parent for each in folders if (path := load_settings(each).path)]
    places = {each.resolve(): each for each in (*folders, *games, *map(Path, own_paths(sheets)))}
    lenders = {entry.syntax.origin() for entry in entries}
    return tuple(
        row
        for place in places.values()
        for other in _characters_if_any_borrow(place, sheets)
        if other.syntax.origin() not in lenders
        for row in borrowed_rows(other)
        if replace(row.origin, set="") in lenders
    )


def _characters_if_any_borrow(folder: Path, sheets: str | os.PathLike[str] | None) -> list[Entry]:
    found = find_files([folder], strict=False).files
    files = [File.read(file) for file in found if file.suffix != CARDS]
    # Compiling a large folder takes seconds, and most have no `same as`.
    lines = (line.text.lower() for file in files for line in file.document.lines)
    return load_files(files, own=sheets).entries if any("same" in line for line in lines) else []


def load_roster(
    paths: Iterable[str | os.PathLike[str]],
    mode: Mode | None,
    tell: Callable[[Diagnostic | str], None] = lambda _: None,
    *,
    to_write: bool = False,
) -> Roster:
    """Load the characters of some folders and files, and the rest of their game's cast.

    Raises `SourceError` if a sheet has errors, and with `to_write`, `UsageError` if one is in a
    file that cannot be rewritten.
    """
    project = read_project(paths)
    # Cards play no part in a Matrix match.
    cards = {each.source.path for each in project.card_files}
    project.diagnostics = [found for found in project.diagnostics if found.path not in cards]
    faults = [found for each in project.games for found in check_game(each, project.entries)]
    require_clean(faults, str(project.settings.path))
    require_something(project)
    for warning in (*faults, *project.diagnostics):
        tell(warning)
    cast = load_cast(project)
    for note in (*project.notes, *cast.notes):
        tell(note)
    if to_write:
        cast.require_whole(project.entries)
        for entry in project.entries:
            require_rewritable(entry)
    included = [each for each in bundled_characters() if each in cast.included(project)]
    shown = by_name([*project.entries, *included])
    rest = [each for each in (*cast.members, *cast.guests) if name_key(each.name) not in shown]
    entries = [*project.entries, *included, *rest]
    game = cast.with_drafts(project.settings.game, project.characters)
    if sum(each not in cast.guests for each in entries) < 2:
        raise UsageError(
            "a roster needs two characters or more, who are each other's opponents",
            "to balance one against the bundled characters, give its file or its name",
        )
    if mode:
        able_to_play(characters_of(entries), mode, game, tell)
    modes = [mode] if mode else list(Mode)
    playing = [e for e in project.entries if e.character and set(modes) & set(e.character.modes)]
    aimed = [*project.entries, *included]
    return Roster(aimed, characters_of(rest), modes, game, borrowed_from(playing), included)
