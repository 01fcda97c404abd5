"""Telling the keyword `SET` from the English word, by the look of a line and the one below it."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from matrixc.core.names import edit_distance
from matrixc.matrix.parse.grammar import parse_line, prose_of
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
_UNREAD_DICE = re.compile(
    r"(\b[0-9]{0,9}d[0-9%]+( *[-+x] *[0-9]+)?|([0-9]|[(\[（]\w+) *(dice|die))\W*$", re.IGNORECASE
)


class Below(NamedTuple):
    """The next line that is not blank."""

    text: str = ""
    phrase: Phrase | None = None


def reconsidered(text: str, phrase: Phrase, below: Below) -> Phrase:
    """`set fire to it` is no heading, and a mistyped heading must still start its table."""
    match phrase:
        case Heading() if not _is_heading(text, phrase, below):
            return prose_of(text)
        case Heading(dice=None, title=Stretch()) if _UNREAD_DICE.search(text):
            return Heading(phrase.label, is_damaged=True)
        case Row(label=SetLabel() as label, has_mark=False):
            return _row_or_not(text, phrase, label)
        case Prose() if not ends_in_action(text, phrase):
            return _damaged_heading(text, below) or phrase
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


def _row_or_not(text: str, row: Row, label: SetLabel) -> Phrase:
    if not row.cells.deeds:
        # `SET A 2 FISTS (2 dice)` reads well with a colon in place of the space after its name.
        end = label.where.end
        heading = parse_line(f"{text[:end]}:{text[end + 1 :]}").phrase
        if isinstance(heading, Heading) and heading.dice and label.in_capitals:
            return heading
    is_row = label.in_capitals or (len(label.name) <= _SHORT_NAME and bool(row.cells.deeds))
    return row if is_row else prose_of(text)


def _damaged_heading(text: str, below: Below) -> Heading | None:
    label = set_label(text)
    if label and (_is_table(below) or (label.in_capitals and "(" in text)):
        return Heading(label, is_damaged=True)
    forgotten = parse_line(f"SET {text}").phrase if _is_table(below) else None
    if (
        isinstance(forgotten, Heading)
        and forgotten.dice
        and len(forgotten.label.name) <= _SHORT_NAME
    ):
        where = Stretch(0, forgotten.label.where.end - len("SET "))
        return Heading(replace(forgotten.label, where=where), is_damaged=True)
    return None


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
            return header.has_hash or header.titles > 1 or bool(header.columns)
        case Row(label=None) as row:
            return ends_in_action(below.text, row) or row.text_start == len(below.text)
    return False
