"""Hebrew and Arabic are drawn from right to left; this puts them back as they were typed."""

import re
from itertools import accumulate

from matrixc.readers.pdf.page import RIGHT_TO_LEFT

_LETTER = RIGHT_TO_LEFT.pattern
_PHRASE = re.compile(rf"{_LETTER}(?:[\W\d_]*?{_LETTER})*+")
_NUMBER = re.compile(r"\d+(?:[-.,:/]\d+)*")
_QUOTE_MARK = re.compile(r"\A<(?=\s)")
_PAIRS = ("()", "[]", "{}")


def in_typing_order(drawn: str) -> str:
    """`drawn` is a line's characters from left to right."""
    text = _PHRASE.sub(lambda phrase: _NUMBER.sub(_backwards, _backwards(phrase)), drawn)
    for pair in _PAIRS:
        text = _face_brackets(text, pair)
    return _QUOTE_MARK.sub(">", text)


def _backwards(match: re.Match[str]) -> str:
    return match[0][::-1]


def _face_brackets(text: str, pair: str) -> str:
    """Brackets may have been mirrored once, twice or not at all, so go by where they stand."""
    brackets = re.compile(f"[{re.escape(pair)}]+")
    if _is_nested("".join(brackets.findall(text)), pair):
        return text
    depth = 0

    def faced(run: re.Match[str]) -> str:
        nonlocal depth
        before, after = text[: run.start()][-1:].strip(), text[run.end() :][:1].strip()
        if before or after:
            opens = bool(after) and (not before or (depth == 0 and after.isalnum()))
        else:
            opens = depth == 0
        depth = max(depth + (len(run[0]) if opens else -len(run[0])), 0)
        return pair[0 if opens else 1] * len(run[0])

    return brackets.sub(faced, text)


def _is_nested(brackets: str, pair: str) -> bool:
    depths = list(accumulate((1 if char == pair[0] else -1 for char in brackets), initial=0))
    return min(depths) == depths[-1] == 0
