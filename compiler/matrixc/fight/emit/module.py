"""Writes cards as a Python module that imports nothing. `fight.stored` reads it back."""

from dataclasses import asdict, fields

from matrixc.fight.effects import Effect, Triggered
from matrixc.fight.show import facts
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


def table_module(catalogue: Catalogue) -> str:
    shelves = {
        shelf.name.upper(): {
            name: {**facts(table, _effect), "flavour": table.flavour}
            for name, table in getattr(catalogue, shelf.name).items()
        }
        for shelf in fields(catalogue)
    }
    return python.module(_DOCSTRING, {"FORMAT_VERSION": FORMAT_VERSION, **shelves})


def _effect(effect: Effect) -> dict[str, object]:
    if isinstance(effect, Triggered):
        return {"when": effect.trigger.value, **_effect(effect.effect)}
    return {"effect": effect.word, **asdict(effect)}
