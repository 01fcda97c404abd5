"""The checks of a parsed character. Each module holds its checks and what `explain` says."""

from matrixc.core.diagnostics import Diagnostic
from matrixc.matrix.checks import columns, flow, guesses, names, rolls, rule_in_text, story
from matrixc.matrix.syntax import CharacterSyntax

CHECKS = (
    *rolls.CHECKS,
    *names.CHECKS,
    *flow.CHECKS,
    *columns.CHECKS,
    *story.CHECKS,
    *rule_in_text.CHECKS,
    *guesses.CHECKS,
)


def check_character(character: CharacterSyntax) -> list[Diagnostic]:
    """Return every fault of a character that the parser has not already reported."""
    # Built backwards, so that the first of two sets with one name is the one that counts.
    named = {move_set.name: move_set for move_set in reversed(character.sets)}
    sets = {name: named[name] for name in (move_set.name for move_set in character.sets)}
    targets = names.guess_targets(character, sets)
    return [
        *(found for move_set in sets.values() for found in rolls.check(character, move_set)),
        *names.check(character, sets, targets),
        *flow.check(character, sets, targets),
        *columns.check(sets),
        *story.check(sets),
        *rule_in_text.check(character, sets),
        *guesses.check(sets),
    ]
