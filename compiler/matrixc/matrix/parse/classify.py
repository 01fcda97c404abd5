"""Each line of a document with its phrase and comments, corrected by its neighbours."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from matrixc.core.names import edit_distance
from matrixc.core.source import Line
from matrixc.matrix.parse.lines import (
    Header,
    Heading,
    Phrase,
    Prose,
    Row,
    SetLabel,
    Stretch,
    ends_in_action,
    parse_line,
    prose_of,
)
from matrixc.matrix.syntax import Comments, Text


@dataclass(slots=True)
class Statement:
    """`line` has no comment, and no spacing at either end."""

    line: Line
    phrase: Phrase
    comments: Comments
    is_indented: bool = False
    tops_page: bool = False
    follows_banner: bool = False

    @property
    def text(self) -> Text:
        return Text(self.line.text, self.line.span(), self.comments)

    @property
    def is_bare_number(self) -> bool:
        return self.line.text.isdigit()

    def as_prose(self) -> Statement:
        return replace(self, phrase=prose_of(self.line.text))


def read_statements(lines: Sequence[Line]) -> tuple[list[Statement], tuple[str, ...]]:
    """The statements, and the comments left over after the last."""
    statements: list[Statement] = []
    waiting: list[str] = []
    tops_page = False
    for whole in lines:
        tops_page |= whole.starts_page
        text = whole.text.strip()
        if not text:
            continue
        line = whole if len(text) == len(whole.text) else whole.strip()
        phrase, comment_start = parse_line(text)
        comment = ""
        if comment_start is not None:
            comment = _as_written(line.slice(comment_start))
            line = line.slice(0, comment_start).strip()
        if phrase is None:
            waiting += [comment] if comment else []
            continue
        comments = Comments(tuple(waiting), comment)
        statements.append(Statement(line, phrase, comments, whole.text[0] == " ", tops_page))
        waiting, tops_page = [], False
    below = Below()
    for statement in reversed(statements):
        statement.phrase = reconsidered(statement.line.text, statement.phrase, below)
        below = Below(statement.line.text, statement.phrase)
    return statements, tuple(waiting)


def _as_written(comment: Line) -> str:
    """The readers straighten quotes and the like, which the formatter must not do to a comment."""
    span = comment.span()
    return span.text if span.line == span.end_line and span.text.startswith("//") else comment.text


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
