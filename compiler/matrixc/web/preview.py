"""What the pages show: the latest save, with the last good version of whatever it broke."""

from __future__ import annotations

import secrets
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path

from matrixc.core.diagnostics import Diagnostic, Severity
from matrixc.core.errors import UsageError
from matrixc.core.names import name_key
from matrixc.core.prose import listed
from matrixc.fight.tables import Catalogue
from matrixc.matrix.compile import Entry
from matrixc.project.cache import Cache
from matrixc.project.find import Found, FoundFile, find_files
from matrixc.project.load import File, Project, load_cards, load_files
from matrixc.web.odds import RosterOdds


@dataclass(frozen=True, slots=True)
class Shown:
    """One of the author's characters."""

    name: str
    path: str
    entry: Entry | None
    """The last version without errors, if there has been one."""
    broken: bool

    @property
    def file_name(self) -> str:
        return Path(self.path).name


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The project after one save. It never changes, so a request sees one save throughout."""

    diagnostics: Sequence[Diagnostic] = ()
    notes: Sequence[str] = ()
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

    @cached_property
    def errors(self) -> int:
        return sum(found.severity is Severity.ERROR for found in self.diagnostics)


class Preview:
    """The latest snapshot of a folder or file. One thread refreshes it, and any may read it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.snapshot = Snapshot()
        self._cache = Cache()
        self._loaded: tuple[list[File], list[str]] | None = None
        self._last_good: dict[str, Entry] = {}
        self._names_in: dict[str, list[str]] = {}
        self._renamed: dict[str, str] = {}
        self.refresh()

    def refresh(self, touched: Collection[Path] = ()) -> bool:
        """Look at the files again, and say whether anything has changed."""
        found, notes = _find(self.path)
        files = [self._cache.read(each, touched=each.path.absolute() in touched) for each in found]
        self._cache.keep_only(found)
        if (files, notes) == self._loaded:
            return False
        project, self._loaded = load_files(files), (files, notes)
        before = self.snapshot
        broken = {each.path for each in project.diagnostics if each.severity is Severity.ERROR}
        characters = self._characters(project, broken)
        entries = tuple(shown.entry for shown in characters.values() if shown.entry)
        odds, earlier = before.odds, before.earlier_odds
        if entries != odds.own:
            odds, earlier = RosterOdds(entries), odds if odds.own else None
        cards = project.cards or load_cards([])
        card_paths = {document.source.path for document in project.card_files}
        own, every = cards.own, cards.catalogue
        if broken & card_paths:
            own = _overlaid(before.own_cards, own)
            every = _overlaid(own, every, own)
        self.snapshot = Snapshot(
            diagnostics=project.diagnostics,
            notes=project.notes + notes,
            characters=characters,
            odds=odds,
            earlier_odds=earlier,
            own_cards=own,
            all_cards=every,
            card_paths=card_paths,
            renamed=self._renamed,
        )
        return True

    def _characters(self, project: Project, broken: Collection[str]) -> dict[str, Shown]:
        entries_in = defaultdict(list)
        for entry in project.entries:
            entries_in[entry.document.source.path].append(entry)
        present = {name_key(entry.name) for entry in project.entries}
        shown: dict[str, Shown] = {}
        for path in (sheet.document.source.path for sheet in project.sheets):
            names = [entry.name for entry in entries_in[path]]
            for entry in entries_in[path]:
                if (key := name_key(entry.name)) not in shown:
                    if entry.character:
                        self._last_good[key] = entry
                    good = self._last_good.get(key)
                    shown[key] = Shown(entry.name, path, good, broken=good is not entry)
            if path not in broken:
                self._note_renaming(self._names_in.get(path, []), names)
                self._names_in[path] = names
            # The error may be one that hides a name, or the whole file.
            for name in self._names_in.get(path, ()):
                if (key := name_key(name)) not in present:
                    shown[key] = Shown(name, path, self._last_good.get(key), broken=True)
        return shown

    def _note_renaming(self, before: list[str], now: list[str]) -> None:
        """Record a renaming if a file has lost one name and gained one."""
        match list(set(before) - set(now)), list(set(now) - set(before)):
            case [old], [new]:
                earlier = [key for key, name in self._renamed.items() if name == old]
                self._renamed = self._renamed | dict.fromkeys([*earlier, name_key(old)], new)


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
