"""Finds the faults in cards that have been parsed."""

from collections.abc import Iterator
from typing import assert_never

from matrixc.core.diagnostics import Diagnostic
from matrixc.fight.checks import arenas, effects, lines, loadouts, names, starter_set, unplayed
from matrixc.fight.parse.layout.prose import UNPLAYED_TEXT
from matrixc.fight.parse.layout.rows import UNUSED_CELLS
from matrixc.fight.scope import Scope
from matrixc.fight.syntax import Definition, EffectLine, Kind

CHECKS = (
    names.UNKNOWN_NAME,
    names.DUPLICATE_NAME,
    names.NOT_A_DECK_CARD,
    names.WRONG_KIND,
    lines.MISSING_STAT,
    lines.DUPLICATE_STAT,
    lines.MISPLACED_LINE,
    effects.BAD_NUMBER,
    effects.WRONG_TIMING,
    effects.RANGED_WITHOUT_DICE,
    loadouts.OVER_BUDGET,
    loadouts.DECK_SIZE,
    arenas.CROOKED_MAP,
    arenas.START_ZONE,
    arenas.UNUSED_HEX,
    effects.NO_EFFECT,
    unplayed.INDENTED_EFFECT,
    unplayed.EFFECT_IN_TEXT,
    UNPLAYED_TEXT,
    UNUSED_CELLS,
    loadouts.UNFINISHED_DECK,
    loadouts.UNAFFORDABLE,
    loadouts.OUTCLASSED,
    starter_set.BREAKS_STARTER,
)


def check_definition(definition: Definition, scope: Scope) -> Iterator[Diagnostic]:
    """Yield the errors and warnings about one definition."""
    yield from lines.check_lines(definition)
    yield from effects.check_effects(definition)
    yield from unplayed.check_unplayed(definition)
    yield from names.check_references(definition, scope)
    yield from names.check_terrain(definition, scope)
    match definition.kind:
        case Kind.ARENA:
            yield from arenas.check_arena(definition, scope)
        case Kind.DECK:
            yield from loadouts.check_deck(definition, scope)
        case Kind.DUELIST:
            yield from loadouts.check_loadout(definition, scope)
        case Kind.WARRIOR | Kind.WEAPON | Kind.EQUIPMENT | Kind.ACTION | Kind.COMPANION:
            pass
        case Kind.TERRAIN:
            yield from arenas.check_walls(definition.lines(EffectLine))
        case _:
            assert_never(definition.kind)
