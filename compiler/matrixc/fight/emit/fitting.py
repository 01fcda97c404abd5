"""Fits text on a card. Long text gets smaller type, and then more cards.

A page cannot measure its fonts without a script, so widths here are generous guesses that hold for
the usual fonts. Lengths are in points, and match `art.css` and `cards.typ`.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

WIDTH = 148
HEIGHT = 166
"""The room that a card's text and its picture share."""
SIZES = (10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6)
LEADING = 1.22
GAP = 0.5
"""The space below each line of a card, in ems."""

_SCALES = {"name": 1.3, "rule": 1.0, "boxes": 1.15, "flavour": 0.92}
_ICON_EMS = 1.75
_BOLD_WIDENS = 1.08
_TITLE_LEADING = 1.08
_WORD = re.compile(r"[^ ]+ *")


@dataclass(frozen=True, slots=True)
class Text:
    style: Literal["name", "rule", "boxes", "flavour"]
    words: str
    icon: str = ""
    lead: str = ""
    """The start of `words`, which is set in bold."""


def height(texts: Sequence[Text], size: float) -> float:
    return sum(len(_lines(text, size)) * _line_height(text, size) + GAP * size for text in texts)


def best_size(texts: Sequence[Text], room: float, least: float = SIZES[-1]) -> float | None:
    return next((size for size in SIZES if size >= least and height(texts, size) <= room), None)


def spread(texts: Sequence[Text], room: float) -> Iterator[list[Text]]:
    """Yield the texts in the smallest type, over as many cards as they need.

    `room` is what the first card has.
    """
    size = SIZES[-1]
    card: list[Text] = []
    for text in texts:
        lines = _lines(text, size)
        while lines:
            fitting = max(0, int((room - GAP * size) // _line_height(text, size)))
            taken, lines = lines[:fitting], lines[fitting:]
            if taken:
                card.append(replace(text, words="".join(taken).strip(), lead=""))
                room -= len(taken) * _line_height(text, size) + GAP * size
            if lines:
                yield card
                card, room = [], HEIGHT
    yield card


def title_size(title: str, width: float, depth: float, sizes: Sequence[float]) -> float | None:
    """Return the first of `sizes` at which a bold title fits its box with no word broken."""
    longest = max((sum(map(_ems, word)) for word in title.split() if word.isascii()), default=0)
    for size in sizes:
        room = width / size / _BOLD_WIDENS
        if longest <= room and len(_wrap(title, room)) * size * _TITLE_LEADING <= depth:
            return size
    return None


def abridged(label: str, ems: float) -> str:
    """Cut a label to `ems` wide. Use it only for a name that is printed in full elsewhere."""
    used = 0.0
    for at, char in enumerate(label):
        used += _ems(char)
        if used > ems:
            return f"{label[:at].rstrip()}…"
    return label


def _line_height(text: Text, size: float) -> float:
    return size * _SCALES[text.style] * LEADING


def _lines(text: Text, size: float) -> list[str]:
    room = (WIDTH / size - (_ICON_EMS if text.icon else 0)) / _SCALES[text.style]
    return _wrap(text.words, room / _BOLD_WIDENS if text.style == "name" else room)


def _wrap(words: str, room: float) -> list[str]:
    lines, used = [""], 0.0
    for word in _WORD.findall(words):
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
    """Return a generous guess at a character's width."""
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
