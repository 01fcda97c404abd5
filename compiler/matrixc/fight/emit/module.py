"""Writes cards as a Python module that imports nothing. `fight.stored` reads it back."""

from dataclasses import fields

from matrixc.fight.effects import Moment
from matrixc.fight.show import facts, look_of
from matrixc.fight.stored_lines import effect_record
from matrixc.fight.tables import Catalogue
from matrixc.fight.verbs.table import VERBS
from matrixc.output import python

_DOCSTRING = """\
Fight Dice cards: a table for each kind, by name. Decks and duelists name the cards that they use.

A map has one character a hex: "." is plain, "A" and "B" are the start zones, and "hexes" gives the
effects of the others. Each effect is one of these; with "when", it waits for that moment:

"""

_SINCE_FORMAT_2 = """
With "if", an effect holds only when the pool at Ready is at most "energy" or, with "or_more", at
least that. A warrior may have "effects", an arena "names" for its kinds of hex, and a card "art",
the path of its picture, and an "icon". An arena has those of its hexes in "looks".
"""


_SINCE_FORMAT_3 = """
A line with "steps" does those effects in order. It is in play in the turns that it "lasts", and is
done in the turns of "then": each is a first and a last turn, counting the present one as 0. Its
"guard" is judged at Ready, and its "check" at its "when". It may also have "may" and "otherwise".
A step's "size" is a number, a throw, a quantity or counter by "name", or [left, operator, right].
A test is [left, relation, right], a "fact", "not" a test, or "any" of some lists of tests.
"""


def table_module(catalogue: Catalogue) -> str:
    version = _oldest_format(catalogue)
    shelves = {
        shelf.name.upper(): {
            name: {**facts(table, effect_record), "flavour": table.flavour}
            for name, table in getattr(catalogue, shelf.name).items()
        }
        for shelf in fields(catalogue)
        if shelf.name != "terrain" or version > 2
    }
    return python.module(_docstring(version), {"FORMAT_VERSION": version, **shelves})


def _docstring(version: int) -> str:
    verbs = sorted(VERBS.values(), key=lambda verb: verb.legend)
    legend = [f"    {v.name:9} {v.legend.text}\n" for v in verbs if v.legend.format <= version]
    return "".join([_DOCSTRING, *legend, *(_SINCE_FORMAT_2, _SINCE_FORMAT_3)[: version - 1]])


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
        or any(map(look_of, (*tables, *terrain)))
        or any(effect.guard or effect.moment is Moment.ENTER for effect in effects)
    )
    if catalogue.terrain or any(effect.is_composed for effect in effects):
        return 3
    return max([2 if needs_2 else 1, *(effect.verb.legend.format for effect in effects)])
