"""Compiles card files to tables. A definition that has an error, or uses one, gives no table."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, assert_never, cast

from matrixc.core.diagnostics import Diagnostic, Severity, in_reading_order
from matrixc.core.errors import SourceError
from matrixc.fight import tables
from matrixc.fight.arena import Arena, Terrain
from matrixc.fight.checks import check_definition
from matrixc.fight.checks.lines import check_preamble
from matrixc.fight.checks.loadouts import check_gear
from matrixc.fight.checks.names import check_duplicates
from matrixc.fight.checks.starter_set import check_starter_duelists
from matrixc.fight.effects import Effect, Place, Step
from matrixc.fight.parse.parser import build_arena
from matrixc.fight.scope import Scope
from matrixc.fight.syntax import (
    CARDS,
    Art,
    CardFile,
    Copies,
    Definition,
    Kind,
    Name,
    Reference,
    Role,
    StatName,
    headings_for,
)
from matrixc.fight.tables import Catalogue, Deck, DeckCard, Duelist, Gear, Warrior
from matrixc.fight.verbs.pieces import PLACE

Table = Warrior | Gear | DeckCard | Arena | Terrain | Deck | Duelist


def art_key(kind: str, name: str, symbol: str = "") -> str:
    """Return the key of a card's or a hex's picture. In two folders, one path may mean two."""
    return f"{kind.lower()}{symbol} {name}"


class CompiledCards:
    """Card files that are compiled together, and may use or replace the bundled cards."""

    def __init__(
        self, files: Sequence[CardFile], bundled: Callable[[], Sequence[CardFile]] = tuple
    ) -> None:
        self.files = tuple(files)
        self.scope = Scope(files, bundled)
        self._faults: dict[Definition, list[Diagnostic]] = {}
        self._errors: dict[Definition, list[Diagnostic]] = {}
        self._tables: dict[Definition, Table] = {}

    @property
    def definitions(self) -> Sequence[Definition]:
        """Return everything that these files define, with or without errors."""
        return self.scope.own

    @property
    def count(self) -> int:
        return len(self.definitions)

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """Return every fault in these files. Faults in the bundled cards are not the author's."""
        found = [fault for file in self.files for fault in file.diagnostics]
        found += (fault for file in self.files for fault in check_preamble(file.preamble))
        found += (fault for own in self.definitions for fault in self._check(own))
        sound = dict.fromkeys(own for own in self.definitions if not self._own_errors(own))
        warnings = (*check_gear(sound, self.scope), *check_starter_duelists(sound, self.scope))
        found += (fault for card, fault in warnings if _is_reported(fault, card))
        return in_reading_order(dict.fromkeys(found))

    @cached_property
    def own(self) -> Catalogue:
        """Return the tables of what these files define."""
        return self._catalogue(self.definitions)

    @cached_property
    def catalogue(self) -> Catalogue:
        """Return the tables of all that can be played: these files' and the bundled ones."""
        return self._catalogue(self.scope.visible(*Kind))

    @property
    def art(self) -> dict[str, Name]:
        """Return the path of each picture that these files name, by its card's `art_key`."""
        named: dict[str, Name] = {}
        # Of two cards with one name, the first is the original.
        originals = {(each.kind, each.key): each for each in reversed(self.definitions)}
        for card in reversed(originals.values()):
            for line in card.lines(Art):
                if line.word == "art" and card.kind in headings_for(line):
                    key = art_key(card.kind, card.name.text, line.hex.text if line.hex else "")
                    named.setdefault(key, line.path)
        return named

    def resolve(self, reference: Reference) -> Definition | None:
        return self.scope.resolve(reference)

    def errors(self, definition: Definition) -> list[Diagnostic]:
        """Return a definition's own errors, and those of the definitions that it uses."""
        if definition not in self._errors:
            used = dict.fromkeys(map(self.resolve, definition.references))
            found = self._own_errors(definition)
            found += (error for other in used if other for error in self.errors(other))
            if None in used and not found:
                # A heading that could not be read may define the name, so that is the error.
                found = [fault for file in self.scope.all_files for fault in file.diagnostics]
            self._errors[definition] = in_reading_order(dict.fromkeys(found))
        return self._errors[definition]

    def table(self, definition: Definition) -> Table:
        """Return a definition's table, or raise `SourceError` if it has errors."""
        if definition not in self._tables:
            if errors := self.errors(definition):
                raise SourceError(f"{definition.name.text} has errors", errors)
            self._tables[definition] = self._build(definition)
        return self._tables[definition]

    @cached_property
    def _duplicates(self) -> dict[Definition, Diagnostic]:
        return dict(check_duplicates(self.definitions))

    def _check(self, definition: Definition) -> list[Diagnostic]:
        if definition not in self._faults:
            found = [*definition.faults, *check_definition(definition, self.scope)]
            found += filter(None, [self._duplicates.get(definition)])
            self._faults[definition] = [fault for fault in found if _is_reported(fault, definition)]
        return self._faults[definition]

    def _own_errors(self, definition: Definition) -> list[Diagnostic]:
        return [fault for fault in self._check(definition) if fault.severity is Severity.ERROR]

    def _catalogue(self, definitions: Iterable[Definition]) -> Catalogue:
        shelves: dict[Kind, dict[str, Any]] = {kind: {} for kind in Kind}
        for definition in definitions:
            if not self.errors(definition):
                shelves[definition.kind][definition.name.text] = self.table(definition)
        return Catalogue(**{kind.plural: shelf for kind, shelf in shelves.items()})

    def _build(self, card: Definition) -> Table:
        name, effects, flavour = card.name.text, self._effects(card), card.flavour
        look = card.look()
        match card.kind:
            case Kind.WARRIOR:
                stats = (StatName.ENERGY, StatName.WEAPON_POINTS, StatName.EQUIPMENT_POINTS)
                energy, weapon_points, equipment_points = map(card.number, stats)
                return Warrior(
                    name, energy, weapon_points, equipment_points, flavour, effects, **look
                )
            case Kind.WEAPON:
                return tables.Weapon(name, card.number(StatName.COSTS), effects, flavour, **look)
            case Kind.EQUIPMENT:
                return tables.Equipment(name, card.number(StatName.COSTS), effects, flavour, **look)
            case Kind.ACTION:
                return tables.Action(
                    name, cast(Place, card.heading.timing), effects, flavour, **look
                )
            case Kind.COMPANION:
                return tables.Companion(name, effects, flavour, **look)
            case Kind.ARENA:
                return build_arena(card, self.resolve)
            case Kind.TERRAIN:
                return Terrain("", effects, name, flavour, **look)
            case Kind.DECK:
                return self._deck(card)
            case Kind.DUELIST:
                return self._duelist(card)
            case _:
                assert_never(card.kind)

    def _effects(self, card: Definition) -> tuple[Effect, ...]:
        """Return a card's effects, with the rules of any terrain that they place."""
        if card.kind not in CARDS or not card.references:
            return card.effects
        placed = {each.name.text: cast(Terrain, self._named(each)) for each in card.references}

        def grounded(step: Step) -> Step:
            if step.verb is not PLACE:
                return step
            terrain = placed[step.subject]
            return replace(step, subject=terrain.name, ground=terrain.effects)

        return tuple(replace(e, steps=tuple(map(grounded, e.steps))) for e in card.effects)

    def _named(self, reference: Reference) -> Table:
        return self.table(cast(Definition, self.resolve(reference)))

    def _deck(self, deck: Definition) -> Deck:
        counts: dict[DeckCard, int] = {}
        for copies in deck.lines(Copies):
            card = cast(DeckCard, self._named(copies.reference))
            counts[card] = counts.get(card, 0) + copies.number
        entries = tuple((count, card) for card, count in counts.items() if count)
        return Deck(deck.name.text, entries, deck.flavour)

    def _duelist(self, duelist: Definition) -> Duelist:
        (warrior,), gear, decks = (list(map(self._named, duelist.used(role))) for role in Role)
        return Duelist(
            duelist.name.text,
            cast(Warrior, warrior),
            tuple(card for card in gear if isinstance(card, tables.Weapon)),
            tuple(card for card in gear if isinstance(card, tables.Equipment)),
            cast(Deck, decks[0]) if decks else None,
            duelist.flavour,
            **duelist.look(),
        )


def _is_reported(fault: Diagnostic, definition: Definition) -> bool:
    """Return whether a fault is shown: an `allow` comment hides a warning, but never an error."""
    return fault.severity is Severity.ERROR or not definition.allows(fault.code)
