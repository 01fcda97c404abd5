"""Guessing which action some mistyped words were meant to be."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from matrixc.core.names import edit_distance
from matrixc.matrix.tables import Action, Outcome

_WORDS = re.compile(r"[\[(]?\w+[^\w\s\[(]*|[\])]")
_TAIL = 60
_FIXED = {
    "otherturn": Action.PASS,
    "goagain": Action.AGAIN,
    "youwin": Action.WIN,
    "youkillwin": Action.KILL,
    "youlose": Action.LOSE,
}
_OTHER_WORDINGS = {
    **dict.fromkeys(("pass", "endturn", "nextturn", "theirturn", "endofturn"), Action.PASS),
    **dict.fromkeys(("again", "rollagain", "reroll"), Action.AGAIN),
    **dict.fromkeys(("youkill", "killwin", "youwinkill"), Action.KILL),
    **dict.fromkeys(("win", "wins", "iwin"), Action.WIN),
    **dict.fromkeys(("lose", "youdie"), Action.LOSE),
}
_VERBS = {"goto": False, "backto": True}
_OTHER_VERBS = ("go", "to", "gotoset", "moveto", "returnto", "backtoset", "jumpto", "back")


class NearMiss(NamedTuple):
    start: int
    end: int
    meant: Outcome
    slips: int
    """Letters that differ. A different wording counts as three."""


def near_miss(text: str, end: int, sets: Container[str], *, after: int = 0) -> NearMiss | None:
    """The action that `text[after:end]` most nearly ends in."""
    words = list(_WORDS.finditer(text, max(after, end - _TAIL), end))[-4:]
    misses = (
        NearMiss(words[first].start(), words[-1].end(), meant, slips)
        for first in range(len(words))
        for meant, slips in _readings([_letters(word[0]) for word in words[first:]], sets)
    )
    return min(misses, key=lambda miss: miss.slips, default=None)


def is_plain_slip(text: str, miss: NearMiss) -> bool:
    """Whether it is so like an action, capitals or brackets included, that it is no story text."""
    written = text[miss.start : miss.end]
    if miss.meant.target:
        return miss.slips <= 1 and miss.meant.target in written[2:]
    return miss.slips <= 2 and (written.isupper() or written.startswith(("[", "G")))


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word.casefold()))


def _readings(words: list[str], sets: Container[str]) -> Iterator[tuple[Outcome, int]]:
    letters = "".join(words)
    for spelling, action in _FIXED.items():
        if (slips := _slips(letters, spelling)) is not None:
            yield Outcome("", action), slips
    if letters in _OTHER_WORDINGS:
        yield Outcome("", _OTHER_WORDINGS[letters]), 3
    # The name may have run into the word before it, as in `Go toB`.
    for cut in range(len(letters) - len(words[-1]), len(letters)):
        verb, name = letters[:cut], letters[cut:].upper()
        if name in sets:
            for spelling, back in _VERBS.items():
                if (slips := _slips(verb, spelling)) is not None:
                    yield Outcome("", Action.GOTO, name, back), slips
            if verb in _OTHER_VERBS and len(name) == len(words[-1]):
                yield Outcome("", Action.GOTO, name), 3


def _slips(typed: str, spelling: str) -> int | None:
    allowed = 1 if len(spelling) < 7 else 2
    if abs(len(typed) - len(spelling)) > allowed or len(set(typed) - set(spelling)) > allowed:
        return None
    slips = edit_distance(typed, spelling)
    return slips if slips <= allowed else None
