"""Guesses which action, or which set's label, some mistyped words were meant to be.

A guess only goes into a message or decides where a broken row ends. It is never compiled.
"""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from matrixc.core.names import edit_distance
from matrixc.matrix.effects import Action
from matrixc.matrix.parse.lines.phrases import SetLabel
from matrixc.matrix.syntax import Extent
from matrixc.matrix.tables import Outcome

OTHER_WORDING = 3
"""The typos that another wording counts as, such as `reroll` for `Go again`."""

_RUN_TOGETHER = re.compile(r"[#* ]*(SET)[-_:]?([A-Z][X0-9]?)(?![^\s:.])")
_TWO_WORDS = re.compile(r"[#* ]*(\w{2,4})\s+([^\W_]+)(?![^\s:.])")
_WORDS = re.compile(r"[\[(]?\w+[^\w\s\[(]*|[\])]")
_TAIL = 60
_SPELLINGS = {
    "otherturn": Action.PASS,
    "goagain": Action.AGAIN,
    "youwin": Action.WIN,
    "youkillwin": Action.KILL,
    "youlose": Action.LOSE,
}
_OTHER_WORDINGS = {
    **dict.fromkeys(("pass", "endturn", "nextturn", "theirturn", "endofturn"), Action.PASS),
    **dict.fromkeys(("opponentsturn", "opponentturn", "enemysturn", "enemyturn"), Action.PASS),
    **dict.fromkeys(("again", "rollagain", "reroll", "anotherturn", "extraturn"), Action.AGAIN),
    **dict.fromkeys(("draw", "tie"), Action.DRAW),
    **dict.fromkeys(("youkill", "killwin", "youwinkill"), Action.KILL),
    **dict.fromkeys(("win", "iwin", "victory", "youwon", "opponentloses"), Action.WIN),
    **dict.fromkeys(
        ("lose", "youdie", "defeat", "opponentwins", "otherwins", "enemywins", "foewins"),
        Action.LOSE,
    ),
}
_VERBS = {"goto": False, "backto": True}
_OTHER_VERBS = ("go", "to", "gotoset", "moveto", "returnto", "backtoset", "jumpto", "back")


@dataclass(frozen=True, slots=True)
class NearMiss(Extent):
    """Some words of a line, and the action that they were probably meant to be."""

    meant: Outcome
    typos: int


def near_miss(text: str, end: int, sets: Container[str], *, after: int = 0) -> NearMiss | None:
    """Return the action that the last words of `text[after:end]` are most like, if any."""
    words = list(_WORDS.finditer(text, max(after, end - _TAIL), end))[-4:]
    misses = (
        NearMiss(words[first].start(), words[-1].end(), meant, typos)
        for first in range(len(words))
        for meant, typos in _similar_actions([_letters(word[0]) for word in words[first:]], sets)
    )
    return min(misses, key=lambda miss: miss.typos, default=None)


def clear_typo(text: str, end: int, sets: Container[str], *, after: int = 0) -> NearMiss | None:
    """Return the near miss only if it is too like an action, capitals included, to be story."""
    miss = near_miss(text, end, sets, after=after)
    if miss is None:
        return None
    written = miss.of(text)
    if miss.meant.target:
        is_clear = miss.typos <= 1 and miss.meant.target in written[2:]
    else:
        is_clear = miss.typos <= 2 and (written.isupper() or written.startswith(("[", "G")))
    return miss if is_clear else None


def possible_targets(text: str, sets: Container[str]) -> frozenset[str] | None:
    """Return the sets that a broken row mentions, or None if its action cannot even be guessed."""
    if near_miss(text, len(text), sets) is None:
        return None
    return frozenset(word for word in re.findall(r"\w+", text.upper()) if word in sets)


def set_label(text: str, targets: Container[str] = ()) -> SetLabel | None:
    """Return the set that an unparsed line seems to name, as in `SET B (2 dise)` or `STE B`.

    `targets` are the names that rows go to, which tell `SETT GUNS` from `SETB GUNS`.
    """
    for words in filter(None, (_TWO_WORDS.match(text), _RUN_TOGETHER.match(text))):
        keyword, name = words.groups()
        is_name = (len(name) <= 2 or name in targets) and not (
            keyword[3:] and keyword[3:] in targets
        )
        is_cased = keyword.isupper() or (keyword.startswith("S") and name.isupper())
        if edit_distance(keyword.upper(), "SET") <= int(is_name and is_cased):
            return SetLabel(words.start(1), words.end(2), name.upper(), keyword.isupper())
    return None


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word.casefold()))


def _similar_actions(words: list[str], sets: Container[str]) -> Iterator[tuple[Outcome, int]]:
    """Yield each action that the words resemble, with the number of typos between them."""
    letters = "".join(words)
    if letters in _OTHER_WORDINGS:
        # `another turn` is two letters from `other turn`, and means the opposite.
        yield Outcome("", _OTHER_WORDINGS[letters]), OTHER_WORDING
        return
    for spelling, action in _SPELLINGS.items():
        if (typos := _typos(letters, spelling)) is not None:
            yield Outcome("", action), typos
    # The name may have run into the word before it, as in `Go toB`.
    for cut in range(len(letters) - len(words[-1]), len(letters)):
        verb, name = letters[:cut], letters[cut:].upper()
        if name in sets:
            for spelling, back in _VERBS.items():
                if (typos := _typos(verb, spelling)) is not None:
                    yield Outcome("", Action.GOTO, name, back), typos
            if verb in _OTHER_VERBS and len(name) == len(words[-1]):
                yield Outcome("", Action.GOTO, name), OTHER_WORDING


def _typos(typed: str, spelling: str) -> int | None:
    """Count the typos between two spellings, or return None if there are too many."""
    allowed = 1 if len(spelling) < 8 else 2
    if abs(len(typed) - len(spelling)) > allowed or len(set(typed) - set(spelling)) > allowed:
        return None
    typos = edit_distance(typed, spelling)
    return typos if typos <= allowed else None
