"""Writes cards as a Python module that imports nothing. `fight.stored` reads it back."""

from dataclasses import fields

from matrixc.fight.effects import Effect, Moment
from matrixc.fight.show import art_of, facts
from matrixc.fight.tables import Catalogue
from matrixc.fight.verbs.table import VERBS
from matrixc.fight.verbs.verb import PARTS
from matrixc.output import python

_DOCSTRING = """\
Fight Dice cards: a table for each kind, by name. Decks and duelists name the cards that they use.

A map has one character a hex: "." is plain, "A" and "B" are the start zones, and "hexes" gives the
effects of the others. Each effect is one of these; with "when", it waits for that moment:

"""

_SINCE_FORMAT_2 = """
With "if", an effect holds only when the pool at Ready is at most "energy" or, with "or_more", at
least that. A warrior may have "effects", an arena "names" for its kinds of hex, and a card "art",
the path of its picture.
"""


def table_module(catalogue: Catalogue) -> str:
    shelves = {
        shelf.name.upper(): {
            name: {**facts(table, _effect), "flavour": table.flavour}
            for name, table in getattr(catalogue, shelf.name).items()
        }
        for shelf in fields(catalogue)
    }
    version = _oldest_format(catalogue)
    return python.module(_docstring(version), {"FORMAT_VERSION": version, **shelves})


def _docstring(version: int) -> str:
    verbs = sorted(VERBS.values(), key=lambda verb: verb.legend)
    legend = [f"    {v.name:9} {v.legend.text}\n" for v in verbs if v.legend.format <= version]
    return "".join([_DOCSTRING, *legend, _SINCE_FORMAT_2 if version > 1 else ""])


def _oldest_format(catalogue: Catalogue) -> int:
    """Return the oldest format that can hold the cards."""
    terrain = [each for arena in catalogue.arenas.values() for each in arena.terrain]
    tables = [
        table for shelf in fields(catalogue) for table in getattr(catalogue, shelf.name).values()
    ]
    effects = [effect for each in (*tables, *terrain) for effect in getattr(each, "effects", ())]
    needs_2 = (
        any(each.name for each in terrain)
        or any(warrior.effects for warrior in catalogue.warriors.values())
        or any(map(art_of, tables))
        or any(effect.guard or effect.moment is Moment.ENTER for effect in effects)
    )
    return max([2 if needs_2 else 1, *(effect.verb.legend.format for effect in effects)])


def _effect(effect: Effect) -> dict[str, object]:
    record: dict[str, object] = {}
    if effect.guard:
        energy, or_more = effect.threshold
        record["if"] = {"energy": energy, "or_more": or_more}
    if effect.moment:
        record["when"] = effect.moment.value
    parts = {key: getattr(effect.step, PARTS[key].field) for key in effect.verb.parts}
    return {**record, "effect": effect.verb.name, **parts}
