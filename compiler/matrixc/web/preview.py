"""What the pages show: the latest save, with the last good version of whatever it broke."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path

from matrixc.core.diagnostics import Diagnostic, Severity, has_errors
from matrixc.core.errors import UsageError
from matrixc.core.game import Game
from matrixc.core.names import name_key
from matrixc.core.prose import listed
from matrixc.fight.compile import CompiledCards
from matrixc.fight.tables import Catalogue
from matrixc.matrix.compile import Entry, Sheet
from matrixc.project.cache import Cache
from matrixc.project.find import Found, FoundFile, find_files
from matrixc.project.load import (
    Project,
    all_diagnostics,
    load_cards,
    load_files,
)
from matrixc.project.pictures import Artwork, load_artwork
from matrixc.project.settings import load_settings
from matrixc.web.odds import RosterOdds


@dataclass(frozen=True, slots=True)
class Shown:
    """One of the author's characters."""

    name: str
    path: str
    entry: Entry | None
    """The last version without errors, if there has been one."""
    broken: bool
    copies: tuple[str, ...] = ()
    """The files of the namesakes that are left out in favour of this one."""

    @property
    def file_name(self) -> str:
        return Path(self.path).name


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

    def __init__(self, path: Path) -> None:
        self.path = path
        self.snapshot = Snapshot()
        self._cache = Cache()
        self._loaded: tuple[object, ...] = ()
        self._project = Project()
        self._seen: tuple[object, ...] = ()
        self._cards_in: dict[str, set[str]] = {}
        self._renamed: dict[str, str] = {}
        self.refresh()

    def refresh(self, touched: Collection[Path] = ()) -> bool:
        """Look at the files again, and say whether anything has changed."""
        found, notes = _find(self.path)
        files = [self._cache.read(each, touched=each.path.absolute() in touched) for each in found]
        self._cache.keep_only(found)
        folders = [self.path] if self.path.is_dir() else []
        loaded = files, notes, [load_settings(folder) for folder in folders]
        if loaded != self._loaded:
            self._project, self._loaded = load_files(files, folders), loaded
        project, artwork = self._project, load_artwork(self._project)
        pictures = artwork.game, artwork.portraits, artwork.art
        seen = loaded, pictures, [(str(each), each.hint) for each in artwork.diagnostics]
        if seen == self._seen:
            return False
        self._seen = seen
        before = self.snapshot
        characters = _characters(project, before.characters)
        self._note_renamings(before.characters, characters)
        entries = tuple(shown.entry for shown in characters.values() if shown.entry)
        odds, earlier = before.odds, before.earlier_odds
        if entries != odds.own:
            odds, earlier = RosterOdds(entries), odds if odds.own else None
        cards = project.cards or load_cards([])
        self._cards_in = _card_names(cards, self._cards_in)
        own, every = cards.own, cards.catalogue
        if has_errors(cards.diagnostics):
            names = set().union(*self._cards_in.values())
            own = _overlaid(sifted(before.own_cards, lambda _, name: name in names), own)
            every = _overlaid(own, every, own)
        self.snapshot = Snapshot(
            diagnostics=all_diagnostics(project),
            artwork=artwork,
            notes=project.notes + notes,
            characters=characters,
            odds=odds,
            earlier_odds=earlier,
            own_cards=own,
            all_cards=every,
            card_paths=self._cards_in.keys(),
            renamed=self._renamed,
        )
        return True

    def _note_renamings(self, before: Mapping[str, Shown], now: Mapping[str, Shown]) -> None:
        """Record a renaming for each file that has lost one name and gained one."""
        lost = [before[key] for key in before.keys() - now.keys()]
        gained = [now[key] for key in now.keys() - before.keys()]
        for path in {each.path for each in lost}:
            match [[each.name for each in some if each.path == path] for some in (lost, gained)]:
                case [old], [new]:
                    earlier = [key for key, name in self._renamed.items() if name == old]
                    self._renamed = self._renamed | dict.fromkeys([*earlier, name_key(old)], new)


def _characters(project: Project, before: Mapping[str, Shown]) -> dict[str, Shown]:
    """Return the characters of a save. Only the save before it lends a last good version."""
    shown: dict[str, Shown] = {}
    for entry in project.entries:
        key, path = name_key(entry.name), entry.document.source.path
        if key in shown:
            shown[key] = replace(shown[key], copies=(*shown[key].copies, path))
        elif entry.character:
            shown[key] = Shown(entry.name, path, entry, broken=False)
        else:
            last_good = before[key].entry if key in before else None
            shown[key] = Shown(entry.name, path, last_good, broken=True)
    sheets = {sheet.document.source.path: sheet for sheet in project.sheets}
    for key, old in before.items():
        if key not in shown and old.path in sheets and _may_hide(sheets[old.path], key):
            shown[key] = Shown(old.name, old.path, old.entry, broken=True)
    return shown


def _may_hide(sheet: Sheet, key: str) -> bool:
    """Whether a sheet's errors hide all its characters, or one whose name still has its line."""
    lines = (name_key(line.text.strip("#*: ")) for line in sheet.document.lines)
    return has_errors(sheet.diagnostics) and (not sheet.entries or key in lines)


def _card_names(cards: CompiledCards, before: Mapping[str, set[str]]) -> dict[str, set[str]]:
    """Return the names in each card file, with those that it had and that an error now hides."""
    names = {}
    for file in cards.files:
        path, unread = file.document.source.path, not file.definitions
        names[path] = {each.name.text for each in file.definitions} | {
            name
            for name in before.get(path, ())
            if unread or any(name in heading.text for heading in file.lost_headings)
        }
    return names


def sifted(catalogue: Catalogue, keep: Callable[[str, str], bool]) -> Catalogue:
    """Return the tables for which `keep` is true, given the names of their shelf and their own."""
    shelves = {shelf.name: getattr(catalogue, shelf.name) for shelf in fields(Catalogue)}
    return Catalogue(
        *(
            {name: table for name, table in tables.items() if keep(shelf, name)}
            for shelf, tables in shelves.items()
        )
    )


def _overlaid(*layers: Catalogue) -> Catalogue:
    """Merge catalogues. The first to hold a name gives its place, and the last its card."""
    return Catalogue(
        *(
            {name: card for layer in layers for name, card in getattr(layer, shelf.name).items()}
            for shelf in fields(Catalogue)
        )
    )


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
