"""Telling the keyword `SET` from the English word, by the look of a line and the one below it."""

from __future__ import annotations

import re
from typing import NamedTuple

from matrixc.core.names import edit_distance
from matrixc.matrix.parse.grammar import prose_of
from matrixc.matrix.parse.phrases import (
    Header,
    Heading,
    Phrase,
    Prose,
    Row,
    SetLabel,
    Stretch,
    ends_in_action,
)

_SHORT_NAME = 2
_RUN_TOGETHER = re.compile(r"[#* ]*(SET)[-_:]?([A-Z][X0-9]?)(?![^\s:.])")
_TWO_WORDS = re.compile(r"[#* ]*(\w{2,4})\s+([^\W_]+)(?![^\s:.])")


class Below(NamedTuple):
    """The next line that is not blank."""

    text: str = ""
    phrase: Phrase | None = None


def reconsidered(text: str, phrase: Phrase, below: Below) -> Phrase:
    """`set fire to it` is no heading, and a mistyped heading must still start its table."""
    match phrase:
        case Heading():
            return phrase if _is_heading(text, phrase, below) else prose_of(text)
        case Row(label=SetLabel(in_capitals=False) as label, has_mark=False):
            is_row = len(label.name) <= _SHORT_NAME and bool(phrase.cells.deeds)
            return phrase if is_row else prose_of(text)
        case Prose() if not ends_in_action(text, phrase) and (meant := set_label(text)):
            if _is_table(below) or (meant.in_capitals and "(" in text):
                return Heading(meant, is_damaged=True)
    return phrase


def set_label(text: str) -> SetLabel | None:
    """The set that a line which the grammar refused seems to name: `SET B (2 dise)`, `STE B`."""
    words = _RUN_TOGETHER.match(text) or _TWO_WORDS.match(text)
    if words is None:
        return None
    keyword, name = words.groups()
    may_be_slip = keyword.isupper() and len(name) <= _SHORT_NAME
    if edit_distance(keyword.upper(), "SET") > int(may_be_slip):
        return None
    return SetLabel(name.upper(), Stretch(words.start(1), words.end(2)), keyword.isupper())


def _is_heading(text: str, heading: Heading, below: Below) -> bool:
    label = heading.label
    if heading.dice is not None:
        return True
    if ends_in_action(text, prose_of(text)):
        # `SET A – GO TO TOWN` has a title, but `set it alight – YOU WIN` ends a row.
        return label.in_capitals and "[" not in text and _is_table(below)
    is_bare = heading.has_mark or not heading.title
    is_short = len(label.name) <= _SHORT_NAME
    if label.in_capitals and (is_bare or is_short):
        return True
    return _is_table(below) or (is_bare and is_short and isinstance(below.phrase, Row))


def _is_table(below: Below) -> bool:
    match below.phrase:
        case Header() as header:
            return header.is_unmistakable or bool(header.columns)
        case Row(label=None) as row:
            return ends_in_action(below.text, row) or row.text_start == len(below.text)
    return False
