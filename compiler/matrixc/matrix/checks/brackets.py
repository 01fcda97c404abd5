"""Reports the brackets that are meant as rules, and cannot be played."""

from collections.abc import Iterator
from dataclasses import replace
from math import prod

from matrixc.core.checks import TOO_LARGE
from matrixc.core.diagnostics import Diagnostic
from matrixc.core.dice import MAX_FACES
from matrixc.core.rule import dice_in
from matrixc.matrix.checks.names import UNKNOWN_SET
from matrixc.matrix.effects import DOUBLES, START, Moment, facts_in, sets_in
from matrixc.matrix.fixes import new_set
from matrixc.matrix.parse.errors import RULE_IN_TEXT
from matrixc.matrix.syntax import CharacterSyntax
from matrixc.matrix.tables import amount_of

MAX_RULES = 20


def with_bracket_faults(character: CharacterSyntax) -> CharacterSyntax:
    """Return a copy of a character with these faults recorded. Borrowed sets must be filled in."""
    found = replace(character, faults=[*character.faults], guesses=[*character.guesses])
    faults = {at.fault: comments for at, comments in character.brackets if at.fault}
    sets = {span: name for at, _ in character.brackets for name, span in at.sets}
    for fault, comments in faults.items():
        added = [new_set(character, sets[fault.span])] if fault.span in sets else []
        if not comments.keep_as_text:
            found.report(replace(fault, code=RULE_IN_TEXT.code).offering(added), comments)
    found.faults += (*_missing_sets(character), *_too_large(character))
    return found


def _missing_sets(character: CharacterSyntax) -> Iterator[Diagnostic]:
    """Report the sets that only a borrowed row names, or that a loan was expected to bring."""
    named = [each for at, _ in character.brackets if at.is_played for each in at.sets]
    for move_set in (each for each in character.sets if each.loan):
        named += ((name, move_set.span) for name in sets_in(move_set.effects))
    known = {START, *(each.name for each in character.sets)}
    for name, span in dict(reversed(named)).items():
        if name not in known:
            message = f"{character.name.text} has no set {name}"
            hint = f"a bracket names it: add a `SET {name}`"
            yield UNKNOWN_SET.at(span, message, hint=hint, fix=new_set(character, name))


def _too_large(character: CharacterSyntax) -> Iterator[Diagnostic]:
    if len(character.special_rules) > MAX_RULES:
        message = f"{character.name.text} has more than {MAX_RULES} special rules"
        yield TOO_LARGE.at(character.rules[MAX_RULES].moment_span, message, hint="use fewer rules")
    rules = [
        at
        for each in character.special_rules
        if each.moment is Moment.YOUR_ROLL
        for at in each.effects
    ]
    for move_set in character.sets:
        dice = dice_in(amount_of(move_set.dice)) if move_set.dice else []
        faces = prod(each.count_faces for each in dice)
        if faces > MAX_FACES and any(
            at.name == DOUBLES for at in facts_in([*rules, *move_set.effects])
        ):
            message = f"the dice of set {move_set.name} are too many to look for doubles in"
            yield TOO_LARGE.at(move_set.span, message, hint="use fewer dice, or fewer sides")
