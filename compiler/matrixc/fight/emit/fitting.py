"""Making any text fit a card: first smaller type, then more cards.

A page cannot measure its fonts without a script, so widths here are generous guesses that hold for
the usual fonts. Lengths are in points, and match `cards.css` and `cards.typ`.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

WIDTH = 148
HEIGHT = 186
SIZES = (10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6)
LEADING = 1.22
GAP = 0.5
"""Below each line of a card, in ems."""

_SCALES = {"name": 1.55, "rule": 1.0, "flavour": 0.92}
_ICON_EMS = 1.75
_WORD = re.compile(r"[^ ]+ *")


@dataclass(frozen=True, slots=True)
class Text:
    style: Literal["name", "rule", "flavour"]
    words: str
    icon: str = ""


def height(texts: Sequence[Text], size: float) -> float:
    return sum(len(_wrap(text, size)) * _line_height(text, size) + GAP * size for text in texts)


def best_size(texts: Sequence[Text], room: float) -> float | None:
    return next((size for size in SIZES if height(texts, size) <= room), None)


def spread(texts: Sequence[Text]) -> Iterator[list[Text]]:
    """The texts in the smallest type, over as many cards as they need."""
    size, room = SIZES[-1], float(HEIGHT)
    card: list[Text] = []
    for text in texts:
        lines = _wrap(text, size)
        while lines:
            fitting = max(0, int((room - GAP * size) // _line_height(text, size)))
            taken, lines = lines[:fitting], lines[fitting:]
            if taken:
                card.append(replace(text, words="".join(taken).strip()))
                room -= len(taken) * _line_height(text, size) + GAP * size
            if lines:
                yield card
                card, room = [], HEIGHT
    yield card


def abridged(label: str, ems: float) -> str:
    """For a label that only repeats a name which stands whole elsewhere."""
    used = 0.0
    for at, char in enumerate(label):
        used += _ems(char)
        if used > ems:
            return f"{label[:at].rstrip()}…"
    return label


def _line_height(text: Text, size: float) -> float:
    return size * _SCALES[text.style] * LEADING


def _wrap(text: Text, size: float) -> list[str]:
    room = (WIDTH / size - (_ICON_EMS if text.icon else 0)) / _SCALES[text.style]
    room *= 0.92 if text.style == "name" else 1
    lines, used = [""], 0.0
    for word in _WORD.findall(text.words):
        if used and used + sum(map(_ems, word.rstrip())) > room:
            lines.append("")
            used = 0
        for char in word:
            if char != " " and used + _ems(char) > room:
                lines.append("")
                used = 0
            lines[-1] += char
            used += _ems(char)
    return lines


def _ems(char: str) -> float:
    if char in " ijlft.,:;!'|Ir()-":
        return 0.34
    if char in "mwMW@%":
        return 1.0
    if char.isascii():
        return 0.76 if char.isupper() or not char.isalnum() else 0.57
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    # Alphabets come first in Unicode; ideographs, symbols and emoji are wider.
    if char >= "\u0900":
        return 1.3
    return 0.95 if char.isupper() else 0.72
