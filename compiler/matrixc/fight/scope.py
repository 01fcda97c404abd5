"""Looks names up among the files that are read together, and then among the bundled cards."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from matrixc.core.names import nearest
from matrixc.fight.effects import Effect
from matrixc.fight.parse.names import bare
from matrixc.fight.syntax import (
    DECK_CARDS,
    GEAR,
    CardFile,
    Definition,
    EffectLine,
    Kind,
    Name,
    Reference,
    Role,
    card_key,
)

Index = dict[str, dict[Kind, Definition]]

# Thousands of wrong names among thousands of cards must not take the square of the time.
_MOST_COMPARISONS = 30_000


def _index(files: Sequence[CardFile]) -> Index:
    index: Index = {}
    for file in files:
        for definition in file.definitions:
            index.setdefault(definition.key, {}).setdefault(definition.kind, definition)
    return index


def _without_marks(index: Index) -> Index:
    loose: Index = {}
    for key, named in index.items():
        loose[bare(key)] = named | loose.get(bare(key), {})
    return loose


class Scope:
    """The definitions that a name can refer to.

    Bundled cards are read only when they are needed.
    """

    def __init__(
        self, files: Sequence[CardFile], bundled: Callable[[], Sequence[CardFile]]
    ) -> None:
        self.files = files
        self.own = [definition for file in files for definition in file.definitions]
        self._own = _index(files)
        self._read_bundled = bundled
        self._comparisons_left = _MOST_COMPARISONS

    @cached_property
    def _bundled(self) -> Index:
        return _index(self._read_bundled())

    @cached_property
    def _own_without_marks(self) -> Index:
        return _without_marks(self._own)

    @property
    def all_files(self) -> list[CardFile]:
        return [*self.files, *self._read_bundled()]

    def resolve(self, reference: Reference) -> Definition | None:
        """Return the definition that a name refers to, if there is one of a kind that fits."""
        return self._find(reference.name.key, reference.kinds)

    def of_any_kind(self, name: str) -> Definition | None:
        return self._find(card_key(name), tuple(Kind))

    def _find(self, key: str, kinds: Sequence[Kind]) -> Definition | None:
        """Prefer the name as it is written, but let `Sigh` find `*Sigh*`, and `*Dash*` `Dash`."""
        return (
            _pick(self._own, key, kinds)
            or _pick(self._bundled, key, kinds)
            or _pick(self._own_without_marks, bare(key), kinds)
            or _pick(self._bundled, bare(key), kinds)
        )

    def may_be_unread(self, name: Name) -> bool:
        """Return whether a heading with a syntax error, already reported, may define this name."""
        return name.key in self._lost_headings

    @cached_property
    def _lost_headings(self) -> str:
        return "\n".join(
            card_key(lost.text) for file in self.all_files for lost in file.lost_headings
        )

    @cached_property
    def gear_with_commas(self) -> dict[str, dict[tuple[str, ...], Definition]]:
        """Return the gear with commas in its name, by the name's first part and then all parts."""
        found: dict[str, dict[tuple[str, ...], Definition]] = {}
        for gear in self.visible(*GEAR):
            parts = tuple(filter(None, map(card_key, re.split("[,;]", gear.name.text))))
            if len(parts) > 1:
                found.setdefault(parts[0], {})[parts] = gear
        return found

    @cached_property
    def terrain(self) -> dict[str, list[Effect]]:
        """Return the effects of every named terrain, on a map or placed by a card, by name."""
        found = {each.name.text: list(each.effects) for each in self.visible(Kind.TERRAIN)}
        for arena in self.visible(Kind.ARENA):
            hexes = [(rule.hex, rule.effect) for rule in arena.lines(EffectLine) if rule.hex]
            names = {symbol.text: symbol.name for symbol, _ in hexes if symbol.name}
            for symbol, effect in hexes:
                if symbol.text in names:
                    found.setdefault(names[symbol.text], []).append(effect)
        return found

    @cached_property
    def played_decks(self) -> set[Definition | None]:
        duelists = self.visible(Kind.DUELIST)
        return {self.resolve(deck) for each in duelists for deck in each.used(Role.PLAYS)}

    def nearest(self, reference: Reference) -> str | None:
        """Return the name that was most likely meant."""
        self._comparisons_left -= len(self.own) + len(self._bundled)
        if self._comparisons_left < 0:
            return None
        names = (definition.name.text for definition in self.visible(*reference.kinds))
        return nearest(reference.name.text, names)

    def visible(self, *kinds: Kind) -> Iterator[Definition]:
        """Yield the author's definitions, then the bundled ones that they do not replace."""
        yield from (definition for definition in self.own if definition.kind in kinds)
        for key, named in self._bundled.items():
            for kind, definition in named.items():
                if kind in kinds and not _pick(self._own, key, interchangeable(kind)):
                    yield definition


def _pick(index: Index, key: str, kinds: Sequence[Kind]) -> Definition | None:
    return next((found for kind, found in index.get(key, {}).items() if kind in kinds), None)


def interchangeable(kind: Kind) -> tuple[Kind, ...]:
    """Return the kinds that can be named wherever `kind` can, and so can replace it."""
    return next((kinds for kinds in (GEAR, DECK_CARDS) if kind in kinds), (kind,))
