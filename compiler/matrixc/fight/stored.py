"""Reads a generated table module back into cards. The engine refuses any that are illegal."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from matrixc.core.errors import UsageError
from matrixc.core.prose import shortened
from matrixc.fight import effects as fx
from matrixc.fight import tables
from matrixc.fight.arena import Arena, Terrain
from matrixc.fight.stored_lines import named, read_effects, text, word
from matrixc.fight.tables import Catalogue, DeckCard
from matrixc.fight.verbs.table import VERBS
from matrixc.output.python import DamageError, Stored, field, load

FORMAT_VERSION = max(verb.legend.format for verb in VERBS.values())
"""The newest format. `emit.module` writes the oldest that can hold the cards."""

_T = TypeVar("_T")


def load_card_tables(module: Stored) -> Catalogue:
    """Return the cards in the `cards.py` that `matrixc build` wrote, imported or as a path.

    A path is read as data and never run. Raises `UsageError` if the tables are damaged, or come
    from a newer matrixc.
    """
    return load(module, _catalogue, version=FORMAT_VERSION, key="DUELISTS", refusal=_not_cards)


def _not_cards(where: object) -> UsageError:
    return UsageError(
        f"{where} does not hold Fight Dice cards",
        "give the fight-dice/cards.py that `matrixc build` writes",
    )


def _catalogue(constants: Mapping[str, Any]) -> Catalogue:
    def shelf(key: str, make: Callable[..., _T], read: Callable[[Any], list[Any]]) -> dict[str, _T]:
        made = {}
        for name, record in field(constants, key, dict).items():
            try:
                values = [*read(record), field(record, "flavour", str)]
                look = {} if make in (Arena, tables.Deck) else _look(record)
                made[text(name)] = make(name, *values, **look)
            except DamageError as damage:
                raise DamageError(f"in {shortened(str(name))}, {damage}") from None
        return made

    warriors = shelf("WARRIORS", _warrior, lambda record: [record])
    weapons = shelf("WEAPONS", tables.Weapon, _gear)
    equipment = shelf("EQUIPMENT", tables.Equipment, _gear)
    actions = shelf("ACTIONS", tables.Action, _action)
    companions = shelf("COMPANIONS", tables.Companion, lambda record: [read_effects(record)])
    arenas = shelf("ARENAS", Arena, _arena)
    drawn: dict[str, DeckCard] = {**actions, **companions}
    decks = shelf("DECKS", tables.Deck, lambda record: [_entries(record, drawn)])
    placed = (
        shelf("TERRAIN", _terrain, lambda r: [read_effects(r)]) if "TERRAIN" in constants else {}
    )
    parts = Catalogue(warriors, weapons, equipment, actions, companions, arenas, decks, {}, placed)
    return replace(parts, duelists=shelf("DUELISTS", tables.Duelist, partial(_duelist, parts)))


def _look(record: Any) -> dict[str, str]:
    return {key: field(record, key, str) for key in ("art", "icon") if key in record}


def _warrior(name: str, record: Any, flavour: str, **look: str) -> tables.Warrior:
    keys = ("energy", "weapon_points", "equipment_points")
    energy, weapons, equipment = (field(record, key, int) for key in keys)
    effects = read_effects(record) if "effects" in record else ()
    return tables.Warrior(name, energy, weapons, equipment, flavour, effects, **look)


def _terrain(name: str, effects: tuple[fx.Effect, ...], flavour: str, **look: str) -> Terrain:
    return Terrain("", effects, name, flavour, **look)


def _gear(record: object) -> list[object]:
    return [field(record, "cost", int), read_effects(record)]


def _action(record: object) -> list[object]:
    return [word(record, "timing", fx.Place), read_effects(record)]


def _arena(record: Any) -> list[object]:
    hexes = field(record, "hexes", dict)
    names = field(record, "names", dict) if "names" in record else {}
    looks = field(record, "looks", dict) if "looks" in record else {}
    terrain = tuple(
        Terrain(
            text(symbol),
            read_effects(hexes, symbol),
            text(names.get(symbol, "")),
            **_look(field(looks, symbol, dict) if symbol in looks else {}),
        )
        for symbol in hexes
    )
    return [tuple(map(text, field(record, "map", list))), terrain, read_effects(record)]


def _entries(record: object, drawn: Mapping[str, DeckCard]) -> tuple[tuple[int, DeckCard], ...]:
    return tuple(
        (field(entry, "count", int), named(field(entry, "name", str), drawn))
        for entry in field(record, "cards", list)
    )


def _duelist(parts: Catalogue, record: Any) -> list[object]:
    return [
        named(field(record, "warrior", str), parts.warriors),
        tuple(named(name, parts.weapons) for name in field(record, "weapons", list)),
        tuple(named(name, parts.equipment) for name in field(record, "equipment", list)),
        None if record.get("deck", "") is None else named(field(record, "deck", str), parts.decks),
    ]
