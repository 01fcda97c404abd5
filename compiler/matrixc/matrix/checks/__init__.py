"""The checks of a parsed character. Each module holds its checks and what `explain` says."""

from matrixc.core.diagnostics import Diagnostic, has_errors
from matrixc.matrix.checks import (
    cell_ends,
    columns,
    conditions,
    counters,
    flow,
    names,
    rolls,
    rule_in_text,
    stalemate,
    story,
)
from matrixc.matrix.checks.outline import Outline
from matrixc.matrix.parse.errors import DROPPED_TEXT, GUESSED_NAME, UNPLAYED_DICE
from matrixc.matrix.syntax import CharacterSyntax

CHECKS = (
    *rolls.CHECKS,
    *names.CHECKS,
    *flow.CHECKS,
    *counters.CHECKS,
    *conditions.CHECKS,
    *stalemate.CHECKS,
    *columns.CHECKS,
    *story.CHECKS,
    *rule_in_text.CHECKS,
    UNPLAYED_DICE,
    GUESSED_NAME,
    DROPPED_TEXT,
    *cell_ends.CHECKS,
)


def check_character(character: CharacterSyntax) -> list[Diagnostic]:
    """Return every fault that the parser has not reported. Borrowed sets must be filled in."""
    # Built backwards, so that the first of two sets with one name is the one that counts.
    named = {move_set.name: move_set for move_set in reversed(character.sets)}
    sets = {name: named[name] for name in (move_set.name for move_set in character.sets)}
    targets = names.guess_targets(character, sets)
    outline = Outline(character)
    found = [
        *(found for move_set in sets.values() for found in rolls.check(outline, move_set)),
        *names.check(character, sets, targets),
        *flow.check(outline, sets, targets),
        *columns.check(sets),
        *counters.check(outline),
        *story.check(sets),
        *rule_in_text.check(character, sets),
        *cell_ends.check(sets),
    ]
    if not has_errors([*character.faults, *found]):
        told = {each.code for each in found}
        found += (each for each in flow.check_counted(outline, sets) if each.code not in told)
        found += (*conditions.check(outline), *stalemate.check(outline, sets))
    # Several borrowed rows can have one fault, at their one `same as`.
    return list(dict.fromkeys(found))
