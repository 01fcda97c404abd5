"""Finding the duelists and arenas that someone means, and choosing who meets whom."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple, cast

from matrixc.core.diagnostics import has_errors
from matrixc.core.errors import SourceError, UsageError
from matrixc.core.names import match_name, nearest, told_apart, unknown_name
from matrixc.core.prose import listed
from matrixc.fight.arena import DEFAULT_ARENA, Arena
from matrixc.fight.compile import CompiledCards, Table
from matrixc.fight.parse.parser import parse_cards
from matrixc.fight.rules.setup import MAX_TURNS, Setup
from matrixc.fight.syntax import Definition, Kind, Role, card_key
from matrixc.fight.tables import Catalogue, Duelist
from matrixc.project.catalogues import filtered
from matrixc.project.find import CARDS, own_files
from matrixc.project.load import card_files, load_cards, with_passed_over
from matrixc.readers.read import read_file

Side = Duelist | str | Sequence[Duelist | str]
"""A duelist, or a team: a list, or names joined by `+`."""


_TEAM = "write a team with no spaces, as in `kage+aldith`"


class Field(NamedTuple):
    """Who takes part in a tournament. With no `opponents`, the entrants all meet each other."""

    entrants: list[Duelist]
    opponents: list[Duelist]
    advanced: bool
    left_out: list[tuple[str, str]]
    """Who on the roster cannot take part, as messages with their hints."""


class CardLookup:
    """Finds duelists and arenas in `sheets`, else in `./sheets`, and then in the starter set."""

    def __init__(self, sheets: str | os.PathLike[str] | None = None) -> None:
        self._sheets = sheets

    @cached_property
    def cards(self) -> CompiledCards:
        return load_cards(card_files(own_files(self._sheets)))

    def duelist(self, who: Duelist | str) -> Duelist:
        """`who` is a duelist, a file that holds one, a duelist's name, or its warrior's."""
        if isinstance(who, Duelist):
            return who
        if not isinstance(who, str | os.PathLike):
            raise UsageError(f"a {type(who).__name__} cannot fight", "give a duelist, or its name")
        return cast(Duelist, self._find(os.fspath(who), Kind.DUELIST))

    def arena(self, which: Arena | str | None = None) -> Arena:
        if isinstance(which, Arena):
            return which
        return cast(Arena, self._find(DEFAULT_ARENA if which is None else which, Kind.ARENA))

    def side(self, who: Side) -> list[Duelist]:
        """Return a side's duelists. A `+` joins a team, unless it is part of a name."""
        if isinstance(who, list | tuple):
            return [self.duelist(each) for each in who]
        if not isinstance(who, str) or "+" not in who or Path(who).is_file():
            return [self.duelist(cast(Duelist | str, who))]
        with suppress(UsageError):
            if "+" in (whole := self.duelist(who)).name:
                return [whole]
        team = [name.strip() for name in who.split("+")]
        if not all(team):
            raise UsageError("a `+` needs a duelist on each side", _TEAM)
        return self.side(team)

    def setup(
        self,
        sides: Iterable[Side],
        arena: Arena | str | None,
        advanced: bool,
        max_turns: int = MAX_TURNS,
    ) -> Setup:
        """Look up whatever is given by name, and check that the match is legal."""
        teams = [self.side(side) for side in sides]
        if not all(teams):
            raise UsageError("a side has nobody on it", "give each a duelist, or a list of them")
        side_of = tuple(side for side, team in enumerate(teams) for _ in team)
        return Setup(tuple(chain(*teams)), self.arena(arena), advanced, max_turns, side_of=side_of)

    def field(
        self,
        duelists: Iterable[Duelist | str],
        against: Iterable[Duelist | str],
        advanced: bool | None,
    ) -> Field:
        """Fill a tournament from the roster, unless two or more duelists are named.

        By default the game is advanced if every duelist that is named has a deck.
        """
        named, others = [*map(self.duelist, duelists)], [*map(self.duelist, against)]
        if others and len(named) != 1:
            raise UsageError(
                "only one duelist at a time can be set against others",
                "name one duelist, or name them all for a round robin",
            )
        if advanced is None:
            advanced = all(duelist.deck for duelist in named + others)
        left_out = []
        if len(named) < 2 and not others:
            taken = {duelist.name for duelist in named}
            roster = [duelist for duelist in self.roster() if duelist.name not in taken]
            others = [duelist for duelist in roster if duelist.deck or not advanced]
            if has_errors(self.cards.diagnostics):
                message = "your cards have errors, and any duelist that they touch is left out"
                left_out.append((message, "`matrixc lint` shows them"))
            if deckless := [duelist.name for duelist in roster if duelist not in others]:
                message = f"left out for want of a deck: {listed(deckless)}"
                left_out.append((message, "--basic needs none"))
        names = told_apart(each.name for each in named + others)
        everyone = [replace(d, name=name) for d, name in zip(named + others, names, strict=True)]
        if len(everyone) < 2:
            hint = "`matrixc lint` may say why not"
            raise UsageError("odds need two duelists who can fight", hint)
        entrants = 1 if len(named) == 1 else len(everyone)
        return Field(everyone[:entrants], everyone[entrants:], advanced, left_out)

    def called(self, name: str) -> Catalogue | None:
        """Return every card, arena, deck or duelist of this name, or None if there is none."""
        found = [each for each in self._visible() if each.key == card_key(name)]
        names = {self.cards.table(definition).name for definition in found}
        return filtered(self.cards.catalogue, lambda _, each: each in names) if found else None

    def nearest_name(self, typed: str) -> str | None:
        return nearest(typed, [each.name.text for each in self._visible()])

    def _visible(self) -> list[Definition]:
        return [each for kind in Kind for each in self.cards.scope.visible(kind)]

    def roster(self) -> list[Duelist]:
        """Return the author's valid duelists, then those of the starter set."""
        return list(self.cards.catalogue.duelists.values())

    def _find(self, typed: str, kind: Kind) -> Table:
        if _is_file(typed):
            cards, definition = self._in_file(Path(typed), kind)
            return cards.table(definition)
        try:
            definition = _named(typed, kind, self.cards)
        except UsageError as error:
            raise with_passed_over(error, self._sheets) from None
        return self.cards.table(definition)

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
    """Find a name. An exact one wins over a beginning, and the author's over the starter set's."""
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
    named = {definition.name.text: definition for definition in reversed(everyone)}
    own_names, names = ([each.name.text for each in among] for among in (own, everyone))
    if name := warrior_name or match_name(typed, own_names, kind, names, by_warrior):
        return named[name] if name in named else _only(by_warrior[name], name)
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
