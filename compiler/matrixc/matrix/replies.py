"""What a player gives at a pause: dice, or the answer to a `may`."""

import re
from collections.abc import Sequence
from typing import SupportsIndex

from matrixc.core.dice import read_result
from matrixc.core.errors import UsageError
from matrixc.core.prose import listed, shortened
from matrixc.matrix.program import Label, Pause

Reply = int | tuple[int, ...] | bool
"""The total of the dice, or their faces, or an answer."""

_ANSWERS = {"yes": True, "y": True, "no": False, "n": False}
_DICE = re.compile(r"[0-9]{1,9}(\+[0-9]{1,9})*")


def read_reply(given: SupportsIndex | Sequence[int] | str) -> Reply:
    """Return the reply that a value stands for, or a word such as `7`, `3+4` or `yes`."""
    if isinstance(given, SupportsIndex):
        return given if isinstance(given, bool) else int(given)
    word = "+".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
    word = re.sub(r"\s*\+\s*", "+", word.strip())
    if word.lower() in _ANSWERS:
        return _ANSWERS[word.lower()]
    if not _DICE.fullmatch(word):
        raise UsageError(
            f"`{shortened(word)}` is not a roll",
            "give a total such as `7`, each die as in `3+4`, or `yes` or `no`",
        )
    return tuple(map(read_result, word.split("+"))) if "+" in word else read_result(word)


def read_replies(text: str) -> list[Reply]:
    """Return the replies in a list that has commas or spaces between them."""
    words = re.sub(r"\s*\+\s*", "+", text).replace(",", " ").split()
    return [read_reply(word) for word in words]


def spell_reply(reply: Reply) -> str:
    if isinstance(reply, tuple):
        return "+".join(map(str, reply))
    return ("no", "yes")[reply] if isinstance(reply, bool) else str(reply)


def totals(pause: Pause, faces: Sequence[int]) -> tuple[int, ...]:
    """Return what each group of a pause's dice shows."""
    remaining = iter(faces)
    return tuple(dice.total([next(remaining) for _ in dice.each]) for dice in pause.dice)


def entries(pause: Pause, reply: Reply) -> set[Label]:
    """Return everywhere that a reply may lead. It fits if that is just one place."""
    if isinstance(reply, bool):
        return {list(pause.branches)[reply]} if pause.question else set()
    if isinstance(reply, int):
        return {label for (shown, _), label in pause.results.items() if sum(shown) == reply}
    sides = [each for dice in pause.dice for each in dice.each]
    if len(reply) != len(sides) or not all(0 < a <= b for a, b in zip(reply, sides, strict=True)):
        return set()
    shown = totals(pause, reply)
    return {pause.results[shown, len(set(reply)) < len(reply) and (shown, True) in pause.results]}


def dice_label(pause: Pause) -> str:
    return listed(each.label for each in pause.dice)


def results_in_words(pause: Pause) -> str:
    """Return the totals that a pause's dice can show, such as `2 to 12`."""
    if len(pause.dice) == 1:
        return pause.dice[0].results_in_words
    return f"{sum(d.lowest for d in pause.dice)} to {sum(d.highest for d in pause.dice)}"


def example_faces(pause: Pause) -> str:
    return spell_reply(tuple(min(3, sides) for dice in pause.dice for sides in dice.each))


def misfit(pause: Pause, reply: Reply, number: int, name: str) -> UsageError:
    """Return the error for a fighter's reply that does not fit, the `number`th of its match."""
    given, dice = f"roll number {number} is {spell_reply(reply)}", dice_label(pause)
    if pause.question:
        return UsageError(f"{given}, which is not yes or no", f"{name} has a choice then")
    place = f"is in set {pause.set}" if pause.set else "throws dice for a bracket"
    if entries(pause, reply):
        hint = f"{name} {place} then: give each die, as in {example_faces(pause)}"
        return UsageError(f"{given}, but it matters how {dice} fell", hint)
    hint = f"{name} {place} then, where a roll is {results_in_words(pause)}"
    return UsageError(f"{given}, which {dice} cannot show", hint)
