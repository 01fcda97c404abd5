"""From card files to tables. A definition with an error, or that uses one, gives no table."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, cast

from matrixc.core.diagnostics import Diagnostic, Severity, in_reading_order
from matrixc.core.errors import SourceError
from matrixc.fight import tables
from matrixc.fight.arena import Arena
from matrixc.fight.checks import check_definition
from matrixc.fight.checks.balance import check_gear
from matrixc.fight.checks.lines import check_preamble
from matrixc.fight.checks.names import check_duplicates
from matrixc.fight.effects import Place
from matrixc.fight.parse.parser import build_arena
from matrixc.fight.scope import Scope
from matrixc.fight.syntax import CardFile, Copies, Definition, Kind, Reference, Role, StatName
from matrixc.fight.tables import Catalogue, Deck, DeckCard, Duelist, Gear, Warrior

Table = Warrior | Gear | DeckCard | Arena | Deck | Duelist


class CompiledCards:
    """Card files that are read together, on top of others whose cards they may use or replace."""

    def __init__(
        self, files: Sequence[CardFile], beneath: Callable[[], Sequence[CardFile]] = tuple
    ) -> None:
        self.files = tuple(files)
        self.scope = Scope(files, beneath)
        self._found: dict[Definition, list[Diagnostic]] = {}
        self._errors: dict[Definition, list[Diagnostic]] = {}
        self._tables: dict[Definition, Table] = {}

    @property
    def definitions(self) -> Sequence[Definition]:
        """What these files define, sound or not."""
        return self.scope.own

    @property
    def count(self) -> int:
        return len(self.definitions)

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """Every fault in these files. The cards beneath them are not the author's to mend."""
        found = [fault for file in self.files for fault in file.diagnostics]
        found += (fault for file in self.files for fault in check_preamble(file.preamble))
        found += (fault for own in self.definitions for fault in self._check(own))
        sound = (own for own in self.definitions if not self._own_errors(own))
        found += (fault for card, fault in check_gear(sound, self.scope) if _stands(fault, card))
        return in_reading_order(dict.fromkeys(found))

    @cached_property
    def own(self) -> Catalogue:
        """The tables of what these files define."""
        return self._catalogue(self.definitions)

    @cached_property
    def catalogue(self) -> Catalogue:
        """The tables of all that can be played with: these files' and the ones beneath."""
        return self._catalogue(self.scope.visible(*Kind))

    def resolve(self, reference: Reference) -> Definition | None:
        return self.scope.resolve(reference)

    def errors(self, definition: Definition) -> list[Diagnostic]:
        """What keeps a definition out of the arena: its own errors, and those of what it uses."""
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
        """Raises `SourceError` if the definition has errors."""
        if definition not in self._tables:
            if errors := self.errors(definition):
                raise SourceError(f"{definition.name.text} has errors", errors)
            self._tables[definition] = self._build(definition)
        return self._tables[definition]

    @cached_property
    def _duplicates(self) -> dict[Definition, Diagnostic]:
        return dict(check_duplicates(self.definitions))

    def _check(self, definition: Definition) -> list[Diagnostic]:
        if definition not in self._found:
            found = [*definition.faults, *check_definition(definition, self.scope)]
            found += filter(None, [self._duplicates.get(definition)])
            self._found[definition] = [fault for fault in found if _stands(fault, definition)]
        return self._found[definition]

    def _own_errors(self, definition: Definition) -> list[Diagnostic]:
        return [fault for fault in self._check(definition) if fault.severity is Severity.ERROR]

    def _catalogue(self, definitions: Iterable[Definition]) -> Catalogue:
        shelves: dict[Kind, dict[str, Any]] = {kind: {} for kind in Kind}
        for definition in definitions:
            if not self.errors(definition):
                shelves[definition.kind][definition.name.text] = self.table(definition)
        return Catalogue(**{kind.plural: shelf for kind, shelf in shelves.items()})

    def _build(self, card: Definition) -> Table:
        name, effects, flavour = card.name.text, card.effects, card.flavour
        match card.kind:
            case Kind.WARRIOR:
                stats = (StatName.ENERGY, StatName.WEAPON_POINTS, StatName.EQUIPMENT_POINTS)
                energy, weapon_points, equipment_points = map(card.number, stats)
                return Warrior(name, energy, weapon_points, equipment_points, flavour)
            case Kind.WEAPON:
                return tables.Weapon(name, card.number(StatName.COSTS), effects, flavour)
            case Kind.EQUIPMENT:
                return tables.Equipment(name, card.number(StatName.COSTS), effects, flavour)
            case Kind.ACTION:
                return tables.Action(name, cast(Place, card.heading.timing), effects, flavour)
            case Kind.COMPANION:
                return tables.Companion(name, effects, flavour)
            case Kind.ARENA:
                return build_arena(card)
            case Kind.DECK:
                return self._deck(card)
            case Kind.DUELIST:
                return self._duelist(card)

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
        )


def _stands(fault: Diagnostic, definition: Definition) -> bool:
    return fault.severity is Severity.ERROR or not definition.allows(fault.code)
