"""The gate to the arena. Card files get fuller diagnostics; this stops tables built in code."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from matrixc.core.errors import UsageError
from matrixc.fight.arena import MAX_HEXES, Arena
from matrixc.fight.effects import (
    TIMINGS,
    Bonus,
    Damage,
    Effect,
    Heal,
    Place,
    Range,
    Save,
    Shoot,
    Triggered,
    places_for,
)
from matrixc.fight.tables import (
    DECK_SIZE,
    MAX_BONUS_DICE,
    MAX_ENERGY,
    Action,
    Companion,
    Deck,
    Duelist,
)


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
        yield from _effect_faults(f"hex {terrain.symbol}", Place.HEX, terrain.effects)
    first, second = arena.start_zones
    if not (first and second):
        yield "it needs both start zones, A and B"
    if arena.walk(first).keys().isdisjoint(second):
        yield "its start zones are cut off from each other"


def _effect_faults(owner: str, place: Place, effects: Iterable[Effect]) -> Iterator[str]:
    for effect in effects:
        if place not in places_for(effect) or not _in_bounds(effect):
            yield f"{owner} cannot have `{effect}`"


def _in_bounds(effect: Effect) -> bool:
    match effect:
        case Triggered(_, instant):
            return _in_bounds(instant)
        case Bonus(_, dice) | Shoot(dice) if abs(dice) > MAX_BONUS_DICE:
            return False
        case Save(hits, lowest):
            return hits > 0 and 1 <= lowest <= 6
        case Shoot(number) | Heal(number) | Damage(number) | Range(number):
            return number > 0
        case _:
            return True
