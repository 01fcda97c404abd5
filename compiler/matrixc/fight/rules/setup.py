"""Holds the terms of a match, which never change during it, and checks that they are legal.

Card files get fuller diagnostics from `checks`; this check stops tables that were built in code.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from matrixc.core.errors import UsageError
from matrixc.core.seats import Seats
from matrixc.fight.arena import MAX_HEXES, START_ZONES, Arena, Hex, Terrain
from matrixc.fight.effects import TIMINGS, Effect, Moment, Place, Step, steps_of
from matrixc.fight.fit import misfit
from matrixc.fight.tables import (
    DECK_SIZE,
    MAX_ENERGY,
    Action,
    Companion,
    Deck,
    DeckCard,
    Duelist,
    Gear,
    Warrior,
    Weapon,
)
from matrixc.fight.verbs.modifiers import COUNTER
from matrixc.fight.verbs.standing import USES, WIN_SET

MAX_TURNS = 100
MAX_FIGHTERS = len(START_ZONES)


class InForce(NamedTuple):
    """An effect that applies to a fighter, with the name that events give as its source."""

    source: str
    effect: Effect


def chains(lines: Iterable[InForce]) -> list[tuple[InForce, ...]]:
    """Group each line with the `otherwise` lines that follow it."""
    found: list[tuple[InForce, ...]] = []
    for line in lines:
        chain = found[-1] if found and line.effect.otherwise else ()
        if chain and chain[0].source == line.source and not any(e is line.effect for _, e in chain):
            found[-1] += (line,)
        else:
            found.append((line,))
    return found


class CounterKey(NamedTuple):
    card: str
    """It is empty for a counter of the arena."""
    name: str


@dataclass(frozen=True, eq=False)
class Setup:
    """The duelists, arena and rules of a match, checked when it is made.

    Reuse one from match to match, since legal moves are cached against it.
    """

    duelists: tuple[Duelist, ...]
    arena: Arena
    advanced: bool = False
    max_turns: int = MAX_TURNS
    discreet: bool = False
    """Whether to ask a seat that has no card to play, where not asking would reveal its hand."""
    side_of: tuple[int, ...] = ()
    """The side of each duelist. Without this, each is a side of its own."""
    original: "Setup | None" = None
    """The terms with which each duel begins, if cards have since changed the ground."""

    def __post_init__(self) -> None:
        if self.original:
            return
        if self.max_turns < 1:
            raise UsageError("a duel needs at least one turn")
        require_legal(self.duelists, self.arena, self.advanced)
        if (count := len(self.duelists)) > MAX_FIGHTERS:
            raise UsageError(f"a duel has {MAX_FIGHTERS} fighters at most, and these are {count}")
        if count < 2 or len(self.seats.sides) < 2 or not all(self.seats.sides):
            raise UsageError("a duel needs two sides or more, with a fighter on each")
        if (room := len(self.arena.floor)) < count:
            message = f"{self.arena.name} has {room} open hexes, too few for {count} fighters"
            raise UsageError(message, "choose a larger arena")

    def with_hex(self, at: Hex, terrain: Terrain | None) -> "Setup":
        """Return these terms with terrain placed on a hex or, with None, cleared from it."""
        original = self.original or self
        return _on(original, self.arena.with_hex(at, terrain, original.arena))

    @cached_property
    def cards(self) -> dict[str, Warrior | Gear | DeckCard]:
        """Return every card in the match, by name."""
        return {card.name: card for cards in (*self.decks, *self.laid_out) for card in cards}

    @cached_property
    def composes(self) -> bool:
        """Return whether any line in the match is composed. If none is, much can be skipped."""
        drawn = [effect for cards in self.decks for card in cards for effect in card.effects]
        lasting = [effect for cards in self.laid_out for card in cards for effect in card.effects]
        lasting += [effect for _, effect in self.ground_lines]
        return (
            bool(self.original)
            or any(effect.is_composed for effect in drawn + lasting)
            or any(e.verb is WIN_SET or not (e.moment or e.step.on_self) for e in lasting)
        )

    @cached_property
    def counters(self) -> dict[CounterKey, Step]:
        owners = {"": self.arena.effects, **{n: card.effects for n, card in self.cards.items()}}
        return {
            CounterKey(owner, step.subject): step
            for owner, effects in owners.items()
            for step in steps_of(effects, COUNTER)
        }

    @cached_property
    def ground_lines(self) -> tuple[InForce, ...]:
        """Return each line of the arena and of its terrain, once."""
        shared = len(self.arena.effects)
        kinds = dict.fromkeys(lines[shared:] for lines in self.ground)
        own = dict.fromkeys(chain for lines in kinds for chain in chains(lines))
        return (*self.ground[0][:shared], *(line for chain in own for line in chain))

    @cached_property
    def seats(self) -> Seats:
        return Seats(self.side_of or range(len(self.duelists)))

    @property
    def line_up(self) -> tuple[tuple[str, ...], ...]:
        """Return the names of the duelists on each side."""
        return tuple(tuple(self.duelists[seat].name for seat in side) for side in self.seats.sides)

    @property
    def wins_needed(self) -> int:
        return 2 if self.advanced else 1

    @property
    def best_of(self) -> int:
        """Return the most duels in a match: enough that some side wins it, unless one is drawn."""
        return len(self.seats.sides) * (self.wins_needed - 1) + 1

    def fits_start_zones(self, sides: Iterable[Sequence[int]]) -> bool:
        """Return whether each side, in this order, has a zone with a hex for each fighter."""
        pairs = zip_longest(sides, self.arena.start_zones, fillvalue=())
        return all(len(side) <= len(zone) for side, zone in pairs)

    @cached_property
    def weapons(self) -> tuple[tuple[Weapon, ...], ...]:
        """Return the different weapons that each seat may attack with."""
        return tuple(
            tuple(dict.fromkeys(card for card in cards if isinstance(card, Weapon)))
            for cards in self.laid_out
        )

    @cached_property
    def decks(self) -> tuple[tuple[DeckCard, ...], ...]:
        return tuple(
            duelist.deck.cards if self.advanced and duelist.deck else ()
            for duelist in self.duelists
        )

    @cached_property
    def gear(self) -> tuple[tuple[InForce, ...], ...]:
        """Return each seat's abilities, and its gear's effects whichever weapon is in use."""
        return tuple(map(lines_of, self.laid_out))

    @cached_property
    def laid_out(self) -> tuple[tuple[Warrior | Gear, ...], ...]:
        """Return the cards whose effects each seat has all duel: its warrior and its gear."""
        return tuple(
            (each.warrior, *_numbered(each.gear)) if self.advanced else () for each in self.duelists
        )

    @cached_property
    def uses(self) -> tuple[dict[str, int], ...]:
        """Return the uses that each seat's cards have in a duel, by name, if they are limited."""
        # Copies of a weapon are used one after the other, and copies of equipment together.
        return tuple(
            {
                card.name: limit.amount * (cards.count(card) if isinstance(card, Weapon) else 1)
                for card in cards
                for limit in steps_of(card.effects, USES)
            }
            for cards in self.laid_out
        )

    @cached_property
    def spent_by_attacks(self) -> tuple[frozenset[str], ...]:
        """Return the names of each seat's weapons whose uses count attacks, and nothing else."""
        return tuple(
            frozenset(each.name for each in weapons if any(map(_serves_attacks, each.effects)))
            for weapons in self.weapons
        )

    @cached_property
    def is_steady(self) -> bool:
        """Return whether gear and ground give the same in every turn, with no `if` or `uses`."""
        lasting = (effect for effects in (*self.gear, *self.ground) for _, effect in effects)
        return not (self.composes or any(each.guard or each.verb is USES for each in lasting))

    @cached_property
    def weapon_names(self) -> tuple[frozenset[str], ...]:
        return tuple(frozenset(weapon.name for weapon in weapons) for weapons in self.weapons)

    @cached_property
    def ground(self) -> tuple[tuple[InForce, ...], ...]:
        """Return the effects that each hex has on a fighter who stands there."""
        arena, shared = self.arena, len(self.arena.effects)
        return tuple(
            tuple(
                InForce(self._ground_name(name if name and at >= shared else arena.name), effect)
                for at, effect in enumerate(effects)
            )
            for name, effects in zip(arena.terrain_names, arena.effects_at, strict=True)
        )

    def _ground_name(self, name: str) -> str:
        """Return a name that no card in play has, since the rules and the log go by names."""
        return self._ground_name(f"{name} (ground)") if name in self.cards else name


@lru_cache(maxsize=64)
def _on(original: Setup, arena: Arena) -> Setup:
    return (
        original if arena == original.arena else replace(original, arena=arena, original=original)
    )


def _numbered(gear: Sequence[Gear]) -> Iterator[Gear]:
    """Number the further copies of composed gear, since its counters and throws go by its name."""
    for at, card in enumerate(gear):
        earlier = gear[:at].count(card) if any(each.is_composed for each in card.effects) else 0
        yield replace(card, name=f"{card.name} ({earlier + 1})") if earlier else card


def lines_of(cards: Iterable[Warrior | Gear]) -> tuple[InForce, ...]:
    """Return the cards' lines, but for those that are known to need their weapon wielded."""
    return tuple(
        InForce(card.name, effect)
        for card in cards
        for effect in card.effects
        if not (isinstance(card, Weapon) and only_when_wielded(effect))
        or not (effect.is_simple or effect.moment)
    )


def only_when_wielded(effect: Effect) -> bool:
    """Return whether a weapon has this effect only while its owner attacks with it."""
    if effect.moment:
        return effect.moment in (Moment.HIT, Moment.ATTACK)
    return effect.step.on_self and bool(effect.step.serves_attacker)


def _serves_attacks(effect: Effect) -> bool:
    return any(only_when_wielded(step.alone(effect.moment)) for step in effect.steps)


def require_legal(duelists: Iterable[Duelist], arena: Arena, advanced: bool) -> None:
    """Raise `UsageError` for the first thing that the rules do not allow."""
    for duelist in duelists:
        if advanced and duelist.deck is None:
            raise UsageError(
                f"{duelist.name} has no deck, and the advanced game needs one",
                f"add a line such as `plays Shadow` under `DUELIST {duelist.name}`, "
                "or play the basic game",
            )
        for fault in _duelist_faults(duelist):
            raise UsageError(f"{duelist.name} cannot enter the arena: {fault}")
    for fault in _arena_faults(arena):
        raise UsageError(f"nobody can fight in {arena.name}: {fault}")


def _duelist_faults(duelist: Duelist) -> Iterator[str]:
    warrior = duelist.warrior
    if not 1 <= warrior.energy <= MAX_ENERGY:
        yield f"energy is {warrior.energy}, and must be 1 to {MAX_ENERGY}"
    yield from _effect_faults(warrior.name, Place.WARRIOR, warrior.effects)
    for place, cards, points in (
        (Place.WEAPON, duelist.weapons, warrior.weapon_points),
        (Place.EQUIPMENT, duelist.equipment, warrior.equipment_points),
    ):
        for card in cards:
            if getattr(card, "place", None) is not place or card.cost < 0:
                yield f"{card.name} is not a legal {place} card"
            yield from _effect_faults(card.name, place, card.effects)
        if (cost := sum(card.cost for card in cards)) > points:
            yield f"the gear costs {cost} {place} points, and {warrior.name} has {points}"
    if duelist.deck:
        yield from _deck_faults(duelist.deck)


def _deck_faults(deck: Deck) -> Iterator[str]:
    if (size := sum(max(0, count) for count, _ in deck.entries)) != DECK_SIZE:
        yield f"a deck has {DECK_SIZE} cards, and {deck.name} has {size}"
    for _, card in deck.entries:
        if not (
            isinstance(card, Companion) or (isinstance(card, Action) and card.timing in TIMINGS)
        ):
            yield f"{card.name} is not an Action or Companion card, so it cannot be in a deck"
        yield from _effect_faults(card.name, card.place, card.effects)


def _arena_faults(arena: Arena) -> Iterator[str]:
    if len(arena.cells) > MAX_HEXES:
        yield f"it has more than {MAX_HEXES:,} hexes"
    if len({(row + column) % 2 for row, column, _ in arena.cells}) > 1:
        yield "its map is crooked"
    yield from _effect_faults(arena.name, Place.ARENA, arena.effects)
    for terrain in arena.terrain:
        yield from _effect_faults(
            f"hex {terrain.symbol}", Place.HEX, terrain.effects, arena.effects
        )
    if not all(arena.start_zones):
        yield "it needs both start zones, A and B"
    if any(map(set(arena.floor).isdisjoint, arena.start_zones)):
        yield "its start zones are cut off from each other"


def _effect_faults(
    owner: str, place: Place, effects: tuple[Effect, ...], shared: tuple[Effect, ...] = ()
) -> Iterator[str]:
    counters = {step.subject for step in steps_of(effects + shared, COUNTER)}
    for effect in effects:
        is_sound = all(step.verb.is_valid(step) for step in effect.steps) and effect.can_be_thrown
        if misfit(effect, place) is not None or not is_sound or effect.counters - counters:
            yield f"{owner} cannot have `{effect}`"
        for step in effect.steps:
            yield from _effect_faults(step.subject, Place.HEX, step.ground)
