"""Compiled cards are frozen and complete, and are all that playing and printing need."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from matrixc.fight.arena import Arena, Terrain
from matrixc.fight.effects import MAX_DICE, Effect, Place

DECK_SIZE = 40
HAND_SIZE = 7
MAX_ENERGY = 60
MAX_BONUS_DICE = MAX_DICE
"""The most that all of a duelist's gear may add to one action."""


@dataclass(frozen=True, slots=True)
class Warrior:
    name: str
    energy: int
    weapon_points: int = 0
    equipment_points: int = 0
    flavour: str = ""
    effects: tuple[Effect, ...] = ()
    """The warrior's abilities, which work as equipment does."""
    art: str = ""
    """The path of the card's picture, as its author wrote it."""
    icon: str = ""
    """One of `icons.ICONS`, if the author chose it."""

    place = Place.WARRIOR


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    cost: int
    effects: tuple[Effect, ...] = ()
    flavour: str = ""
    art: str = ""
    icon: str = ""

    place = Place.WEAPON

    def __hash__(self) -> int:
        return hash(self.name)  # Hashing the effects too would slow the expert's caches.


@dataclass(frozen=True, slots=True)
class Equipment:
    name: str
    cost: int
    effects: tuple[Effect, ...] = ()
    flavour: str = ""
    art: str = ""
    icon: str = ""

    place = Place.EQUIPMENT


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    timing: Place
    """One of `effects.TIMINGS`."""
    effects: tuple[Effect, ...] = ()
    flavour: str = ""
    art: str = ""
    icon: str = ""

    @property
    def place(self) -> Place:
        return self.timing

    def __hash__(self) -> int:
        return hash(self.name)


@dataclass(frozen=True, slots=True)
class Companion:
    name: str
    effects: tuple[Effect, ...] = ()
    flavour: str = ""
    art: str = ""
    icon: str = ""

    place = Place.COMPANION

    def __hash__(self) -> int:
        return hash(self.name)


Gear = Weapon | Equipment
DeckCard = Action | Companion


@dataclass(frozen=True, slots=True)
class Deck:
    name: str
    entries: tuple[tuple[int, DeckCard], ...]
    """Each card with its number of copies, in the author's order."""
    flavour: str = ""

    @property
    def cards(self) -> tuple[DeckCard, ...]:
        return tuple(card for count, card in self.entries for _ in range(count))


@dataclass(frozen=True, slots=True)
class Duelist:
    """A warrior who is ready for the arena. Only the advanced game uses the gear and the deck."""

    name: str
    warrior: Warrior
    weapons: tuple[Weapon, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    deck: Deck | None = None
    flavour: str = ""
    art: str = ""
    icon: str = ""

    @property
    def gear(self) -> tuple[Gear, ...]:
        return self.weapons + self.equipment


@dataclass(frozen=True)
class Catalogue:
    """Everything that a set of card files defines, by name as the author wrote it."""

    warriors: Mapping[str, Warrior] = field(default_factory=dict)
    weapons: Mapping[str, Weapon] = field(default_factory=dict)
    equipment: Mapping[str, Equipment] = field(default_factory=dict)
    actions: Mapping[str, Action] = field(default_factory=dict)
    companions: Mapping[str, Companion] = field(default_factory=dict)
    arenas: Mapping[str, Arena] = field(default_factory=dict)
    decks: Mapping[str, Deck] = field(default_factory=dict)
    duelists: Mapping[str, Duelist] = field(default_factory=dict)
    terrain: Mapping[str, Terrain] = field(default_factory=dict)
