"""Writes cards as a Python module that imports nothing. `fight.stored` reads it back."""

from dataclasses import asdict, fields

from matrixc.fight import effects as fx
from matrixc.fight.effects import Effect, Triggered
from matrixc.fight.show import art_of, facts
from matrixc.fight.stored import FORMAT_VERSION
from matrixc.fight.tables import Catalogue
from matrixc.output import python

_DOCSTRING = """\
Fight Dice cards: a table for each kind, by name. Decks and duelists name the cards that they use.

A map has one character a hex: "." is plain, "A" and "B" are the start zones, and "hexes" gives the
effects of the others. Each effect is one of these; with "when", it waits for that moment:

    bonus     "dice" more, or fewer, in the "box" of the "target"
    range     shoots up to so many "hexes"
    save      a die for each of up to so many "hits": "lowest" or more cancels it
    shoot     a companion's attack with so many "dice"
    heal      so many "dice" come back
    damage    the "target" takes so many "dice" of hits
    inflict   the "target" gets the "condition"
    cure      the "condition" ends
    win_set   wins the Set
    blocked   nobody can enter
"""

_FORMAT_2 = """\
    immune    the "condition" never starts
    reroll    up to so many of the lowest "dice" of the "box" are rolled again
    push      the opponent goes so many "hexes" straight back
    pull      the opponent comes so many "hexes" straight nearer
    draw      so many "cards" are drawn
    discard   the "target" discards so many "cards" at random
    uses      the card works in "count" turns of a duel
    rule      a "text" for people, which is not played

With "if", an effect holds only when the pool at Ready is at most "energy" or, with "or_more", at
least that. A warrior may have "effects", an arena "names" for its kinds of hex, and a card "art",
the path of its picture.
"""

_IN_FORMAT_1 = (
    *(fx.Bonus, fx.Range, fx.Save, fx.Shoot, fx.WinSet, fx.Blocked),
    *(fx.Heal, fx.Cure, fx.Inflict, fx.Damage),
)


def table_module(catalogue: Catalogue) -> str:
    shelves = {
        shelf.name.upper(): {
            name: {**facts(table, _effect), "flavour": table.flavour}
            for name, table in getattr(catalogue, shelf.name).items()
        }
        for shelf in fields(catalogue)
    }
    if _fits_format_1(catalogue):
        return python.module(_DOCSTRING, {"FORMAT_VERSION": 1, **shelves})
    return python.module(_DOCSTRING + _FORMAT_2, {"FORMAT_VERSION": FORMAT_VERSION, **shelves})


def _fits_format_1(catalogue: Catalogue) -> bool:
    terrain = [each for arena in catalogue.arenas.values() for each in arena.terrain]
    if any(each.name for each in terrain) or any(w.effects for w in catalogue.warriors.values()):
        return False
    tables = [
        table for shelf in fields(catalogue) for table in getattr(catalogue, shelf.name).values()
    ]
    effects = (effect for each in (*tables, *terrain) for effect in getattr(each, "effects", ()))
    return all(map(_is_in_format_1, effects)) and not any(map(art_of, tables))


def _is_in_format_1(effect: Effect) -> bool:
    if isinstance(effect, Triggered):
        return effect.trigger is not fx.Trigger.ENTER and _is_in_format_1(effect.effect)
    return isinstance(effect, _IN_FORMAT_1)


def _effect(effect: Effect) -> dict[str, object]:
    if isinstance(effect, fx.Conditional):
        return {
            "if": {"energy": effect.energy, "or_more": effect.or_more},
            **_effect(effect.effect),
        }
    if isinstance(effect, Triggered):
        return {"when": effect.trigger.value, **_effect(effect.effect)}
    return {"effect": effect.word, **asdict(effect)}
