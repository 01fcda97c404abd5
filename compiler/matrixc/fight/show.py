"""Shows cards as they were understood, as JSON for programs and as text for people."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from dataclasses import fields
from itertools import combinations
from typing import Any, assert_never

from matrixc.core.prose import counted, listed
from matrixc.core.text import pad, width
from matrixc.fight.arena import Arena, Terrain
from matrixc.fight.compile import Table
from matrixc.fight.effects import Effect, Place, uses_verb
from matrixc.fight.sentences import composed
from matrixc.fight.tables import (
    Action,
    Catalogue,
    Companion,
    Deck,
    Duelist,
    Equipment,
    Warrior,
    Weapon,
)
from matrixc.fight.verbs.modifiers import TEXT
from matrixc.fight.verbs.standing import RULE

_WIDEST = 48


def cards_json(catalogue: Catalogue) -> dict[str, list[dict[str, Any]]]:
    """Return a list for each kind. Effects are in the card language, and other cards go by name."""
    return {
        shelf.name: [
            {"name": name, "flavour": table.flavour, **facts(table, str)}
            for name, table in getattr(catalogue, shelf.name).items()
        ]
        for shelf in fields(catalogue)
        if shelf.name != "terrain" or catalogue.terrain
    }


def facts(table: Table, spell: Callable[[Effect], object]) -> dict[str, Any]:
    """Return a table as plain data, without its name and flavour. `spell` converts each effect."""
    return _rules(table, spell) | look_of(table)


def look_of(table: Table) -> dict[str, str]:
    """Return a table's `art` and `icon`, where it has them."""
    if isinstance(table, Arena | Deck):
        return {}
    return _if_any("art", table.art) | _if_any("icon", table.icon)


def _rules(table: Table, spell: Callable[[Effect], object]) -> dict[str, Any]:
    match table:
        case Warrior(_, energy, weapons, equipment):
            stats = {"energy": energy, "weapon_points": weapons, "equipment_points": equipment}
            return stats | _if_any("effects", list(map(spell, table.effects)))
        case Weapon() | Equipment():
            return {"cost": table.cost, "effects": list(map(spell, table.effects))}
        case Action():
            return {"timing": table.timing.value, "effects": list(map(spell, table.effects))}
        case Companion() | Terrain():
            return {"effects": list(map(spell, table.effects))}
        case Arena(_, rows, terrain, effects):
            hexes = {each.symbol: list(map(spell, each.effects)) for each in terrain}
            names = _if_any("names", {each.symbol: each.name for each in terrain if each.name})
            return {
                "map": list(rows),
                "hexes": hexes,
                **names,
                **_if_any("looks", {e.symbol: look_of(e) for e in terrain if look_of(e)}),
                "effects": list(map(spell, effects)),
            }
        case Deck():
            return {"cards": [{"count": count, "name": card.name} for count, card in table.entries]}
        case Duelist():
            return {
                "warrior": table.warrior.name,
                "weapons": [card.name for card in table.weapons],
                "equipment": [card.name for card in table.equipment],
                "deck": table.deck.name if table.deck else None,
            }
        case _:
            assert_never(table)


def _if_any(key: str, values: Sized) -> dict[str, Any]:
    """Return an entry that is left out when it is empty, as format 1 of the tables has none."""
    return {key: values} if values else {}


def cards_text(catalogue: Catalogue) -> list[str]:
    """Return the lines that describe every definition, with a blank line between definitions."""
    shelves = (getattr(catalogue, shelf.name).values() for shelf in fields(catalogue))
    tables = [table for shelf in shelves for table in shelf]
    lines = [line for table in tables for line in (*describe(table), "")]
    return [*lines, notice] if (notice := unplayed_rules(tables)) else lines[:-1]


def unplayed_rules(tables: Iterable[Table]) -> str:
    """Return a sentence that names the cards and arenas with a `rule:`; empty if none has one."""
    names = dict.fromkeys(name for table in tables for name in _with_rules(table))
    if not names:
        return ""
    return f"The computer plays {listed(names, most=len(names))} without the `rule:` text."


def _with_rules(table: Table) -> list[str]:
    """Return the names of whatever has a `rule:`, among a table and those that it uses."""
    parts: list[Table]
    match table:
        case Duelist():
            parts = [table.warrior, *table.gear, *filter(None, [table.deck])]
        case Deck():
            parts = [card for _, card in table.entries]
        case _:
            terrain = table.terrain if isinstance(table, Arena) else ()
            effects = (*table.effects, *(effect for each in terrain for effect in each.effects))
            placed = [each for effect in effects for step in effect.steps for each in step.ground]
            return [table.name] if uses_verb([*effects, *placed], RULE) else []
    return [name for part in parts for name in _with_rules(part)]


def describe(table: Table) -> list[str]:
    """Return a table's heading, its flavour text, and the meaning of each of its lines."""
    timing = f" ({table.timing})" if isinstance(table, Action) else ""
    heading = f"{type(table).__name__.upper()} {table.name}{timing}"
    flavour = [f"> {table.flavour}"] if table.flavour else []
    art = [f"{word} {name}" for word, name in look_of(table).items()]
    return [heading, *flavour, *(f"  {line}" for line in (*art, *_body(table)))]


def _body(table: Table) -> Iterator[str]:
    match table:
        case Warrior(_, energy, weapons, equipment):
            points = counted(weapons, "weapon point"), counted(equipment, "equipment point")
            yield listed([f"{energy} energy", *points])
            yield from ["has, in the advanced game:"] if table.effects else []
            yield from _columns(_explained(table.effects, table.place))
        case Arena():
            yield from _arena(table)
        case Deck():
            yield from _columns(
                (f"{count:>2} {card.name}", f"({card.place}) {'; '.join(map(str, card.effects))}")
                for count, card in table.entries
            )
        case Duelist():
            yield from _duelist(table)
        case Weapon() | Equipment() | Action() | Companion() | Terrain():
            if isinstance(table, Weapon | Equipment):
                yield f"costs {table.cost}"
            yield from _columns(_explained(table.effects, table.place))
        case _:
            assert_never(table)


def _explained(effects: Sequence[Effect], place: Place, prefix: str = "") -> list[tuple[str, str]]:
    """Return each line in the card language, and its meaning."""
    words = dict(composed(effects, place))
    notes = {RULE: "Printed, and not played", TEXT: "Printed in place of the sentences"}
    return [
        (f"{prefix}{effect.verb.name}", f"{notes[effect.verb]}: {effect.step.subject}")
        if effect.verb in notes
        else (f"{prefix}{effect}", words.get(effect, ""))
        for effect in effects
    ]


def _arena(arena: Arena) -> Iterator[str]:
    yield from (f"  {row}" for row in arena.rows)
    zones = arena.start_zones
    gaps = [min(map(arena.walk(one).__getitem__, other)) for one, other in combinations(zones, 2)]
    apart = counted(max(gaps), "step")
    apart = apart if min(gaps) == max(gaps) else f"{min(gaps)} to {apart}"
    yield f"{counted(len(arena.cells), 'hex', 'hexes')}; the start zones are {apart} apart"
    rules = [
        row
        for terrain in arena.terrain
        for row in _explained(terrain.effects, Place.HEX, f"hex {terrain.title}: ")
    ]
    yield from _columns([*rules, *_explained(arena.effects, Place.ARENA)])


def _duelist(duelist: Duelist) -> Iterator[str]:
    warrior = duelist.warrior
    yield f"is {warrior.name}, with {warrior.energy} energy"
    for gear, points, pool in (
        (duelist.weapons, warrior.weapon_points, "weapon point"),
        (duelist.equipment, warrior.equipment_points, "equipment point"),
    ):
        if gear:
            spent = f"{sum(card.cost for card in gear)} of {counted(points, pool)}"
            yield f"carries {', '.join(card.name for card in gear)} ({spent})"
    yield f"plays {duelist.deck.name}" if duelist.deck else "has no deck: for the basic game only"


def _columns(rows: Iterable[tuple[str, str]]) -> list[str]:
    pairs = list(rows)
    widest = max((width(left) for left, _ in pairs if width(left) <= _WIDEST), default=0)
    lines = []
    for left, right in pairs:  # A long line has its meaning below it.
        is_long = width(left) > _WIDEST
        lines += [left] * is_long + [f"{pad('' if is_long else left, widest)}   {right}".rstrip()]
    return lines
