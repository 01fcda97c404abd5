"""What the pages show: the latest save, with the last good version of whatever it broke."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path

from matrixc.core.diagnostics import Diagnostic, Severity
from matrixc.core.errors import UsageError
from matrixc.core.files import real_path
from matrixc.core.game import Game
from matrixc.core.prose import listed
from matrixc.matrix.compile import Entry
from matrixc.matrix.tables import Character
from matrixc.project.cache import Cache
from matrixc.project.cast import cast_of, rivals, with_bundled
from matrixc.project.file import File
from matrixc.project.find import Found, FoundFile, cast_files, find_files
from matrixc.project.last_good import LastGood, Shown
from matrixc.project.load import all_diagnostics, load_files, possible_lenders
from matrixc.project.pictures import Artwork, load_artwork
from matrixc.project.project import Project, characters_of
from matrixc.project.settings import Settings, load_settings
from matrixc.web.odds import RosterOdds

_new_version = partial(secrets.token_hex, 8)


@dataclass(frozen=True, eq=False)
class Snapshot(LastGood):
    """The project after one save. It never changes, so a request sees one save throughout."""

    diagnostics: Sequence[Diagnostic] = ()
    notes: Sequence[str] = ()
    artwork: Artwork = field(default_factory=Artwork)
    rosters: Mapping[Path | None, RosterOdds] = field(default_factory=dict)
    """The odds in each game that has some of the characters, by the path of its settings."""
    left_out: Sequence[str] = ()
    """The characters of a cast that are outside the preview, and have errors."""
    version: str = field(default_factory=_new_version)
    """Not a count, so that a page left open across a restart is seen to be out of date."""

    @property
    def game(self) -> Game:
        return self.artwork.game

    @property
    def odds(self) -> RosterOdds:
        """The odds in the first game, which is most often the only one."""
        return next(iter(self.rosters.values()), None) or RosterOdds((), tuple(with_bundled()))

    def odds_of(self, entry: Entry | None) -> RosterOdds:
        return next((each for each in self.rosters.values() if entry in each.own), self.odds)

    @property
    def players(self) -> list[Character]:
        """Everyone who can be picked for a match."""
        own = characters_of(shown.entry for shown in self.characters.values() if shown.entry)
        return [*own, *rivals(own, self.odds.characters)]

    @property
    def errors(self) -> int:
        return sum(found.severity is Severity.ERROR for found in self.diagnostics)


class Preview:
    """The latest snapshot of a folder or file. One thread refreshes it, and any may read it."""

    def __init__(self, path: Path, *, at_once: bool = True) -> None:
        self.path = path
        self.snapshot = Snapshot()
        self._cache = Cache()
        self._loaded: tuple[object, ...] = ()
        self._project = Project()
        self._casts: dict[Settings, Project] = {}
        self._seen: tuple[object, ...] = ()
        if at_once:
            self.refresh()

    def refresh(self, touched: Collection[Path] = ()) -> bool:
        """Look at the files again, and say whether anything has changed."""
        found, notes = _find(self.path)
        files = [self._cache.read(each, touched=each.path.absolute() in touched) for each in found]
        nearby = possible_lenders(files)
        lenders = [self._cache.read(each) for each in nearby]
        folders = [self.path] if self.path.is_dir() else []
        games = dict.fromkeys([*map(load_settings, folders), *(file.settings for file in files)])
        casts = {game: list(map(self._cache.read, _cast_files(game))) for game in games}
        self._cache.keep_only([*found, *nearby, *(file.found for file in chain(*casts.values()))])
        loaded = files, lenders, casts, notes
        if loaded != self._loaded:
            self._project, self._loaded = load_files(files, folders), loaded
            self._casts = {game: load_files(cast) for game, cast in casts.items()}
        project, artwork = self._project, load_artwork(self._project)
        pictures = artwork.game, artwork.portraits, artwork.art
        seen = loaded, pictures, [(str(each), each.hint) for each in artwork.diagnostics]
        if seen == self._seen:
            return False
        self._seen = seen
        good = self.snapshot.after(project)
        self.snapshot = replace(
            good,
            version=_new_version(),
            diagnostics=all_diagnostics(project),
            artwork=artwork,
            notes=project.notes + notes,
            rosters=self._rosters(files, good),
            left_out=[
                place
                for game, cast in self._casts.items()
                for key, place in cast_of(game, cast.entries).missing.items()
                if key not in good.characters
            ],
        )
        return True

    def _rosters(self, files: Sequence[File], good: LastGood) -> dict[Path | None, RosterOdds]:
        game_of = {file.document.source.path: file.settings for file in files}
        own: dict[Settings, list[Shown]] = {game: [] for game in self._casts}
        for shown in good.characters.values():
            if shown.entry:
                own[game_of[shown.path]].append(shown)
        # A game that has nobody yet still says whom there is to play.
        games = [game for game in own if own[game]] or list(own)[:1]
        before = self.snapshot.rosters
        return {
            game.path: _odds(own[game], self._casts[game], game).after(before.get(game.path))
            for game in games
        }


def _odds(shown: Sequence[Shown], project: Project, settings: Settings) -> RosterOdds:
    """Return the odds of some characters in their game. A last good version stays in the cast."""
    own = tuple(each.entry for each in shown if each.entry)
    mended = [each.entry for each in shown if each.entry and each.broken]
    # A draft's last good version is no more in the cast than the draft is.
    paths = {real_path(sheet.document.source.path) for sheet in project.sheets}
    mended = [each for each in mended if real_path(each.document.source.path) in paths]
    cast = cast_of(settings, [*mended, *project.entries] if settings.path else own)
    characters = characters_of(own)
    game = cast.with_drafts(settings.game, characters)
    return RosterOdds(own, (*characters, *rivals(characters, cast.characters)), game)


def _cast_files(settings: Settings) -> list[FoundFile]:
    """Return those of the cast's files to which no link leads out of the game's folder."""
    if settings.path is None:
        return []
    root = settings.path.parent.resolve()
    with suppress(UsageError):  # A folder that cannot be read, or has gone.
        return [file for file in cast_files(settings) if _is_inside(file.path, root)]
    return []


def _find(path: Path) -> tuple[list[FoundFile], list[str]]:
    """Return the files to show, and notes of those that are passed over."""
    try:
        found = find_files([path])
    except UsageError as error:
        return [], [str(error)]
    root = path.resolve()
    outside = [file for file in found.files if not (file.named or _is_inside(file.path, root))]
    return [file for file in found.files if file not in outside], _notes(found, outside)


def _is_inside(path: Path, root: Path) -> bool:
    try:
        return path.resolve().is_relative_to(root)
    except (OSError, RuntimeError):  # A loop of links.
        return False


def _notes(found: Found, outside: list[FoundFile]) -> list[str]:
    reasons = {
        "the preview follows no link out of its folder": [file.path for file in outside],
        "to preview a Word, spreadsheet or PDF file, run `matrixc serve FILE`": found.unopened,
    }
    return found.notes + [
        f"passed over {listed(paths, most=5)}: {why}" for why, paths in reasons.items() if paths
    ]
