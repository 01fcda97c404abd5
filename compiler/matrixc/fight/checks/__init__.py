"""What can be wrong with cards that the grammar has read."""

from collections.abc import Iterator

from matrixc.core.diagnostics import Diagnostic
from matrixc.fight.checks import arenas, balance, effects, lines, loadouts, names
from matrixc.fight.scope import Scope
from matrixc.fight.syntax import Definition, Kind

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
    balance.UNAFFORDABLE,
    balance.OUTCLASSED,
)


def check_definition(definition: Definition, scope: Scope) -> Iterator[Diagnostic]:
    """The faults that keep one definition out of the arena, and the warnings about it alone."""
    yield from lines.check_lines(definition)
    yield from effects.check_effects(definition)
    yield from names.check_references(definition, scope)
    if definition.kind is Kind.ARENA:
        yield from arenas.check_arena(definition)
    elif definition.kind is Kind.DECK:
        yield from loadouts.check_deck(definition)
    elif definition.kind is Kind.DUELIST:
        yield from loadouts.check_loadout(definition, scope)
