"""Hebrew and Arabic are drawn from right to left; this puts them back as they were typed."""

import re

from matrixc.readers.pdf.page import RIGHT_TO_LEFT

_LETTER = RIGHT_TO_LEFT.pattern
_PHRASE = re.compile(rf"{_LETTER}(?:[\W\d_]*?{_LETTER})*+")
_NUMBER = re.compile(r"\d+(?:[-.,:/]\d+)*")
_PAIRS = ("()", "[]", "{}")


def in_typing_order(drawn: str) -> str:
    """`drawn` is a line's characters from left to right."""
    text = _PHRASE.sub(lambda phrase: _NUMBER.sub(_backwards, _backwards(phrase)), drawn)
    for pair in _PAIRS:
        text = _face_brackets(text, pair)
    return f">{text[1:]}" if text.startswith("< ") else text


def _backwards(match: re.Match[str]) -> str:
    return match[0][::-1]


def _face_brackets(text: str, pair: str) -> str:
    """Brackets may have been mirrored once, twice or not at all, so go by where they stand."""
    letters = list(text)
    depth = 0
    for at, char in enumerate(letters):
        if char in pair:
            before, after = text[at - 1 : at].strip(), text[at + 1 : at + 2].strip()
            opens = bool(after) and (not before or (depth == 0 and after.isalnum()))
            letters[at] = pair[0] if opens else pair[1]
            depth = max(depth + (1 if opens else -1), 0)
    return "".join(letters)
