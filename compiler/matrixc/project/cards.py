"""Fight Dice cards: an author's files on top of the starter set, and finding a duelist by name."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import cast

from matrixc.core.bundled import bundled
from matrixc.core.diagnostics import has_errors
from matrixc.core.document import Document
from matrixc.core.errors import SourceError, UsageError
from matrixc.core.names import match_name, unknown_name
from matrixc.core.prose import listed
from matrixc.fight.arena import Arena
from matrixc.fight.compile import CompiledCards, Table
from matrixc.fight.parse.parser import DEFAULT_ARENA, parse_cards
from matrixc.fight.syntax import CardFile, Definition, Kind, Role, card_key
from matrixc.fight.tables import Duelist
from matrixc.project.find import CARDS, SHEET, find_files
from matrixc.readers.read import read_file


def load_cards(documents: Iterable[Document]) -> CompiledCards:
    """Compile card files together, on top of the starter set."""
    return CompiledCards([parse_cards(document) for document in documents], starter_set)


@cache
def starter_set() -> tuple[CardFile, ...]:
    paths = sorted((bundled("sheets") / "fight-dice").glob(f"*{CARDS}"))
    return tuple(parse_cards(read_file(path)) for path in paths)


class CardLookup:
    """Finds duelists and arenas in `sheets`, else in `./sheets`, and then in the starter set."""

    def __init__(self, sheets: Path | None = None) -> None:
        self._sheets = sheets

    @cached_property
    def cards(self) -> CompiledCards:
        folder = self._sheets or Path("sheets")
        files = find_files([folder]).files if self._sheets or folder.is_dir() else []
        wanted = (file for file in files if file.suffix == CARDS or file.named)
        return load_cards(file.read() for file in wanted if file.suffix != SHEET)

    def duelist(self, who: str) -> Duelist:
        """`who` is a file that holds one duelist, a duelist's name, or its warrior's."""
        return cast(Duelist, self._find(who, Kind.DUELIST))

    def arena(self, which: str | None = None) -> Arena:
        return cast(Arena, self._find(DEFAULT_ARENA if which is None else which, Kind.ARENA))

    def roster(self) -> list[Duelist]:
        """The author's sound duelists, then those of the starter set."""
        return list(self.cards.catalogue.duelists.values())

    def _find(self, typed: str, kind: Kind) -> Table:
        if _is_file(typed):
            cards, definition = self._in_file(Path(typed), kind)
            return cards.table(definition)
        return self.cards.table(_named(typed, kind, self.cards))

    def _in_file(self, path: Path, kind: Kind) -> tuple[CompiledCards, Definition]:
        file = parse_cards(read_file(path))
        cards = CompiledCards([file], lambda: self.cards.scope.all_files)
        found = [definition for definition in file.definitions if definition.kind is kind]
        if len(found) == 1:
            return cards, found[0]
        if found:
            names = listed((definition.name.text for definition in found), "or")
            hint = f"pass `--sheets {path}`, and name {names}"
            raise UsageError(f"{path} holds more than one {kind}", hint)
        if path.suffix.lower() == CARDS and has_errors(file.diagnostics):
            raise SourceError(f"{path} has errors", file.diagnostics)
        raise UsageError(f"{path} holds no {kind}", f"one starts with the heading {kind.upper()}")


def _is_file(typed: str) -> bool:
    path = Path(typed)
    try:
        exists = path.is_file()
    except (OSError, ValueError):
        return False
    if not exists and path.suffix.lower() == CARDS:
        raise UsageError(f"there is no file {typed}", "check the path, or give a name instead")
    return exists


def _named(typed: str, kind: Kind, cards: CompiledCards) -> Definition:
    """An exact name wins over the start of one, and the author's over the starter set's."""
    everyone = list(cards.scope.visible(kind))
    own = [definition for definition in cards.definitions if definition.kind is kind]
    by_warrior: dict[str, list[Definition]] = {}
    for duelist in everyone:
        for warrior in filter(None, map(cards.resolve, duelist.used(Role.IS)[:1])):
            by_warrior.setdefault(warrior.name.text, []).append(duelist)
    key = card_key(typed)
    if exact := [definition for definition in everyone if definition.key == key]:
        return exact[0]
    warrior_name = next((name for name in by_warrior if card_key(name) == key), None)
    if not warrior_name:
        for among in (own, everyone):
            named = {definition.name.text: definition for definition in among}
            if name := match_name(typed, named, kind):
                return named[name]
    if warrior_name := warrior_name or match_name(typed, by_warrior, Kind.WARRIOR):
        return _only(by_warrior[warrior_name], warrior_name)
    raise _not_found(typed, kind, cards, [*(found.name.text for found in everyone), *by_warrior])


def _only(duelists: Sequence[Definition], warrior: str) -> Definition:
    if len(duelists) > 1:
        names = listed((duelist.name.text for duelist in duelists), "or")
        raise UsageError(f"more than one duelist is {warrior}", f"name one: {names}")
    return duelists[0]


def _not_found(typed: str, kind: Kind, cards: CompiledCards, names: list[str]) -> Exception:
    for file in cards.files:
        lost = any(card_key(typed) in card_key(heading.text) for heading in file.lost_headings)
        if lost:
            return SourceError(f"the heading of `{typed}` cannot be read", file.diagnostics)
    other = cards.scope.of_any_kind(typed)
    if other and other.kind is Kind.WARRIOR and kind is Kind.DUELIST:
        hint = f"add the lines `DUELIST Champion` and `is {other.name.text}` to its file"
        return UsageError(f"{other.name.text} is a warrior that no duelist uses", hint)
    error = unknown_name(typed, names, kind)
    if unread := [file.document.source.path for file in cards.files if file.document.diagnostics]:
        return UsageError(f"{error.message}, but {listed(unread)} could not be read", error.hint)
    return error
