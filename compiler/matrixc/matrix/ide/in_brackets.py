"""Offers what can be typed next in a bracket: a guard, a condition, a step or a name."""

import re
from collections.abc import Iterator, Sequence

from matrixc.core.ide import Completion, Completions, complete_phrase, last_word
from matrixc.core.rule import Who
from matrixc.matrix.effects import (
    LIVES_LEFT,
    NEXT_ROLL,
    ROLL,
    START,
    Action,
    Effect,
    Moment,
    Verb,
    actions_at,
    effect,
    has_a_roll,
    spell_effect,
)
from matrixc.matrix.syntax import CharacterSyntax, CounterNames

_BEFORE_SET = re.compile(r"\b((go|goes|back) +to|(is|are) +in) +$", re.IGNORECASE)
_BEFORE_COUNTER = re.compile(r"\b(\d+|\d*d\d+|all|other's|set|add|take|from) +$", re.IGNORECASE)
_IN_CONDITION = re.compile(r"\bif\b[^:,]*$", re.IGNORECASE)
_COMPARED = re.compile(r"\bis +\w+ +$", re.IGNORECASE)
_GUARDS = [
    Completion("if", "a condition, and then a colon"),
    Completion("may:", "the player chooses"),
    Completion("otherwise:", "if the bracket before did not happen"),
]


def complete_bracket(
    character: CharacterSyntax | None,
    before: str,
    moment: Moment | None,
    own_actions: Sequence[Completion],
) -> Completions:
    """`own_actions` are those that end a cell, since `[other turn]` starts as a bracket does."""
    sets = {each.name: each.title for each in character.ordered_sets} if character else {}
    counters = CounterNames(character.fields if character else ()).names
    start, opened = last_word(before), before.rfind("[")
    typed = before[opened + 1 : start] if opened > before.rfind("]") else ""
    if _BEFORE_SET.search(typed):
        return Completions(start, [Completion(*each, "name") for each in sets.items()], True)
    if _IN_CONDITION.search(typed):
        words = ["or more", "or less", "and", "or"] if _COMPARED.search(typed) else []
        words = words or [*_tests(counters, moment), "is"]
        return complete_phrase(before, list(map(Completion, words)))
    if _BEFORE_COUNTER.search(typed) and counters and not typed.lstrip().startswith(("+", "-")):
        return Completions(start, [Completion(name, "", "name") for name in counters], True)
    steps = {spell_effect(at, bool(moment)): at for at in _steps(counters, [*sets], moment)}
    if re.search("[:,]", typed):
        offered = [Completion(words, "", "effect") for words in steps]
        return complete_phrase(before, offered + _GUARDS[:2] * (":" not in typed))
    # In a cell, an action cannot stand alone in its brackets.
    alone = (words for words, step in steps.items() if moment or isinstance(step.verb, Verb))
    whole = [Completion(f"[{words}]", "", "effect") for words in alone]
    guards = [each._replace(text=f"[{each.text}") for each in _GUARDS]
    return complete_phrase(before, [*own_actions, *whole, *guards])


def _tests(counters: Sequence[str], moment: Moment | None) -> Iterator[str]:
    yield from ("doubles", "the roll is") if has_a_roll(moment) else ()
    yield from (f"{whose}{name} is" for whose in ("", "other's ") for name in (*counters, "Lives"))
    yield from ("1d6 is", "you are in", "other is in", "not")


def _steps(counters: Sequence[str], sets: Sequence[str], moment: Moment | None) -> Iterator[Effect]:
    """Yield one of each step that can be played here."""
    for name in counters:
        yield from (effect(verb, 1, name) for verb in (Verb.USE, Verb.SET))
        yield from (effect(verb, 1, name, who) for verb in (Verb.GAIN, Verb.LOSE) for who in Who)
    yield from (effect(Verb.GAIN, 1, NEXT_ROLL), effect(Verb.LOSE, 1, NEXT_ROLL, Who.OTHER))
    yield from [effect(Verb.GAIN, 1, ROLL)] if moment and has_a_roll(moment) else ()
    yield from (effect(Verb.GAIN, 1, LIVES_LEFT), *(effect(Verb.SKIP, who=who) for who in Who))
    for name in sets or [START]:
        yield effect(Verb.MOVE, 0, name, Who.OTHER)
        yield effect(Verb.MOVE if moment else Action.GOTO, 0, name)
    yield from (effect(each) for each in Action if each in actions_at(moment) - {Action.GOTO})
