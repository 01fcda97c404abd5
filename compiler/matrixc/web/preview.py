"""What the pages show: the latest save, with the last good version of whatever it broke."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from matrixc.core.diagnostics import Diagnostic, Severity
from matrixc.core.errors import UsageError
from matrixc.core.game import Game
from matrixc.core.names import name_key
from matrixc.core.prose import listed
from matrixc.fight.tables import Catalogue
from matrixc.matrix.compile import Entry
from matrixc.matrix.tables import Character
from matrixc.project.cache import Cache
from matrixc.project.cast import cast_files, rivals, whole_roster
from matrixc.project.find import Found, FoundFile, find_files
from matrixc.project.last_good import LastGood, Shown
from matrixc.project.load import Project, all_diagnostics, load_files, possible_lenders
from matrixc.project.pictures import Artwork, load_artwork
from matrixc.project.settings import NO_SETTINGS, Settings, load_settings
from matrixc.web.odds import RosterOdds


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The project after one save. It never changes, so a request sees one save throughout."""

    diagnostics: Sequence[Diagnostic] = ()
    notes: Sequence[str] = ()
    artwork: Artwork = field(default_factory=Artwork)
    characters: Mapping[str, Shown] = field(default_factory=dict)
    """By `name_key`."""
    odds: RosterOdds = field(default_factory=RosterOdds)
    earlier_odds: RosterOdds | None = None
    own_cards: Catalogue = field(default_factory=Catalogue)
    all_cards: Catalogue = field(default_factory=Catalogue)
    """The author's, on top of the starter set."""
    card_paths: Collection[str] = ()
    renamed: Mapping[str, str] = field(default_factory=dict)
    """What a character is called now, by the `name_key` of a name that it has had."""
    left_out: Sequence[str] = ()
    """The characters of the game that are outside the preview, and have errors."""
    version: str = field(default_factory=lambda: secrets.token_hex(8))
    """Not a count, so that a page left open across a restart is seen to be out of date."""

    @property
    def game(self) -> Game:
        return self.artwork.game

    @cached_property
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
        self._cast: list[Entry] = []
        self._seen: tuple[object, ...] = ()
        self._last_good = LastGood()
        if at_once:
            self.refresh()

    def refresh(self, touched: Collection[Path] = ()) -> bool:
        """Look at the files again, and say whether anything has changed."""
        found, notes = _find(self.path)
        files = [self._cache.read(each, touched=each.path.absolute() in touched) for each in found]
        nearby = possible_lenders(files)
        lenders = [self._cache.read(each) for each in nearby]
        folders = [self.path] if self.path.is_dir() else []
        games = [*map(load_settings, folders), *(file.settings for file in files)]
        settings = next((each for each in games if each.path), NO_SETTINGS)
        cast = [self._cache.read(each) for each in _cast_files(settings)]
        self._cache.keep_only([*found, *nearby, *(file.found for file in cast)])
        loaded = files, lenders, cast, notes, games
        if loaded != self._loaded:
            self._project, self._loaded = load_files(files, folders), loaded
            self._cast = load_files(cast).entries
        project, artwork = self._project, load_artwork(self._project)
        pictures = artwork.game, artwork.portraits, artwork.art
        seen = loaded, pictures, [(str(each), each.hint) for each in artwork.diagnostics]
        if seen == self._seen:
            return False
        self._seen = seen
        before = self.snapshot
        good = self._last_good
        good.update(project)
        entries = tuple(shown.entry for shown in good.characters.values() if shown.entry)
        odds, earlier = before.odds, before.earlier_odds
        latest = RosterOdds(entries, self._roster(entries, settings), settings.game)
        if (latest.own, latest.characters, latest.game) != (odds.own, odds.characters, odds.game):
            odds, earlier = latest, odds if odds.own else None
        self.snapshot = Snapshot(
            diagnostics=all_diagnostics(project),
            artwork=artwork,
            notes=project.notes + notes,
            characters=good.characters,
            odds=odds,
            earlier_odds=earlier,
            own_cards=good.own_cards,
            all_cards=good.all_cards,
            card_paths=good.cards_in.keys(),
            renamed=good.renamed,
            left_out=[
                each.name
                for each in self._cast
                if not each.character and name_key(each.name) not in good.characters
            ],
        )
        return True

    def _roster(self, own: Sequence[Entry], settings: Settings) -> tuple[Character, ...]:
        """Return the own characters and their opponents. A last good version stays in the cast."""
        shown = {name_key(each.name): each for each in own}
        cast = [shown.get(name_key(each.name), each) for each in self._cast]
        cast += [each for each in own if self._last_good.characters[name_key(each.name)].broken]
        characters = [each.character for each in own if each.character]
        roster = whole_roster(cast if settings.path else own, settings)
        return (*characters, *rivals(characters, roster))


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
