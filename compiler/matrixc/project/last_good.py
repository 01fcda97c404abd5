"""The last error-free version of each character and card, kept from save to save."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from matrixc.core.diagnostics import has_errors
from matrixc.core.names import name_key
from matrixc.fight.compile import CompiledCards
from matrixc.fight.tables import Catalogue
from matrixc.matrix.compile import Entry
from matrixc.project.catalogues import filtered, merged
from matrixc.project.load import load_cards
from matrixc.project.project import Project


@dataclass(frozen=True, slots=True)
class Shown:
    """One of the author's characters, as the preview shows it."""

    name: str
    path: str
    entry: Entry | None
    """The last version without errors, if there has been one."""
    broken: bool
    copies: tuple[str, ...] = ()
    """The other files that define the same name, and are ignored."""

    @property
    def file_name(self) -> str:
        return Path(self.path).name


@dataclass(frozen=True, eq=False)
class LastGood:
    characters: Mapping[str, Shown] = field(default_factory=dict)
    """By `name_key`."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """What a character is called now, by the `name_key` of a name that it has had."""
    own_cards: Catalogue = field(default_factory=Catalogue)
    all_cards: Catalogue = field(default_factory=Catalogue)
    """The author's, on top of the starter set."""
    card_paths: Mapping[str, set[str]] = field(default_factory=dict)
    """The card files, each with the names that it defines."""

    def after(self, project: Project) -> Self:
        """Return the versions that follow these, given the project of the next save."""
        characters = _characters(project, self.characters)
        cards = project.cards or load_cards([])
        card_paths = _card_names(cards, self.card_paths)
        own, every = cards.own, cards.catalogue
        if has_errors(cards.diagnostics):
            names = set().union(*card_paths.values())
            own = merged(filtered(self.own_cards, lambda _, name: name in names), own)
            every = merged(own, every, own)
        return replace(
            self,
            characters=characters,
            renamed=self._renamings(characters),
            own_cards=own,
            all_cards=every,
            card_paths=card_paths,
        )

    def _renamings(self, now: Mapping[str, Shown]) -> dict[str, str]:
        """Return `renamed`, with one more for each file that has lost one name and gained one."""
        before, renamed = self.characters, dict(self.renamed)
        lost = [before[key] for key in before.keys() - now.keys()]
        gained = [now[key] for key in now.keys() - before.keys()]
        for path in {each.path for each in lost}:
            match [[each.name for each in some if each.path == path] for some in (lost, gained)]:
                case [old], [new]:
                    earlier = [key for key, name in renamed.items() if name == old]
                    renamed |= dict.fromkeys([*earlier, name_key(old)], new)
        return renamed


def _characters(project: Project, before: Mapping[str, Shown]) -> dict[str, Shown]:
    """Return the characters of a save. A broken one keeps its entry from the save before."""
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
    broken = {
        sheet.document.source.path: sheet
        for sheet in project.sheets
        if has_errors(sheet.diagnostics)
    }
    for key, old in before.items():
        if key in shown or not (sheet := broken.get(old.path)):
            continue
        lines = (name_key(line.text.strip("#*: ")) for line in sheet.document.lines)
        # Errors may hide all of a sheet's characters, or one whose name still has its line.
        if not sheet.entries or key in lines:
            shown[key] = Shown(old.name, old.path, old.entry, broken=True)
    return shown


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
