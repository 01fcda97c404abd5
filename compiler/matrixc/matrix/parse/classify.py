"""Decides what each line is, given the line below it, and attaches its comments.

Alone, `set fire to it` parses as a heading and `STE B (2 dice)` as prose. Whether a table follows
settles which they are.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from matrixc.core.names import edit_distance
from matrixc.core.source import Line
from matrixc.matrix.parse.lines import (
    Description,
    Extent,
    Header,
    Heading,
    PageMark,
    Phrase,
    Prose,
    Row,
    SetLabel,
    ends_in_action,
    is_roll_alone,
    parse_line,
    prose_of,
)
from matrixc.matrix.parse.slashes import with_slashes_as_text
from matrixc.matrix.syntax import Comments, Text

_SHORT_NAME = 2
_RUN_TOGETHER = re.compile(r"[#* ]*(SET)[-_:]?([A-Z][X0-9]?)(?![^\s:.])")
_TWO_WORDS = re.compile(r"[#* ]*(\w{2,4})\s+([^\W_]+)(?![^\s:.])")
_UNREAD_DICE = re.compile(
    r"(\b[0-9]{0,9}d[0-9%]+( *[-+x] *[0-9]+)?|([0-9]|[(\[（]\w+) *(dice|die))\W*$", re.IGNORECASE
)


@dataclass(slots=True)
class Statement:
    """A line with its phrase and its comments. `line` has no comment and no outer spaces."""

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

    @property
    def opens_set(self) -> bool:
        """Whether it names a set, as a heading or a one-line row does."""
        return isinstance(self.phrase, Heading | Row) and self.phrase.label is not None

    def as_prose(self) -> Statement:
        return replace(self, phrase=prose_of(self.line.text))


def read_statements(lines: Sequence[Line]) -> tuple[list[Statement], tuple[str, ...]]:
    """Return a statement for each line that has text, and the comments after the last one."""
    statements: list[Statement] = []
    waiting: list[str] = []
    tops_page = False
    for whole in lines:
        tops_page |= whole.starts_page
        text = whole.text.strip()
        if not text:
            continue
        line = whole if len(text) == len(whole.text) else whole.strip()
        line = with_slashes_as_text(line)
        phrase, comment_start = parse_line(line.text)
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
    below = None
    for statement in reversed(statements):
        statement.phrase = _in_context(statement.line.text, statement.phrase, below)
        below = statement
    return statements, tuple(waiting)


def _as_written(comment: Line) -> str:
    """Return a comment as it was typed, before the reader straightened quotes and the like."""
    span = comment.span()
    return span.text if span.line == span.end_line and span.text.startswith("//") else comment.text


def _in_context(text: str, phrase: Phrase, below: Statement | None) -> Phrase:
    """Correct a phrase: prose may parse as a heading, and a mistyped heading as prose."""
    match phrase:
        case Heading() if not _is_heading(text, phrase, below):
            return prose_of(text)
        case Heading(dice=None, title=Extent()) if _UNREAD_DICE.search(text):
            return Heading(phrase.label, is_damaged=True)
        case Row(label=SetLabel() as label, has_mark=False):
            return _unmarked_one_line_row(text, phrase, label)
        case Prose() if not ends_in_action(text, phrase):
            return _damaged_heading(text, below) or phrase
        case Heading() | Header() | Row() | Description() | PageMark() | Prose():
            return phrase
        case _:
            assert_never(phrase)


def _unmarked_one_line_row(text: str, row: Row, label: SetLabel) -> Phrase:
    """Decide whether `SET A 2 ...`, with no colon after the 2, is a row, a heading or prose."""
    if not row.cells.actions:
        # `SET A 2 FISTS (2 dice)` reads well with a colon in place of the space after its name.
        end = label.where.end
        heading = parse_line(f"{text[:end]}:{text[end + 1 :]}").phrase
        if isinstance(heading, Heading) and heading.dice and label.in_capitals:
            return heading
    is_row = label.in_capitals or (len(label.name) <= _SHORT_NAME and bool(row.cells.actions))
    return row if is_row else prose_of(text)


def _damaged_heading(text: str, below: Statement | None) -> Heading | None:
    """Return the heading that prose was meant to be, if it is mistyped or lacks the word `SET`."""
    label = set_label(text)
    if label and (_starts_table(below) or (label.in_capitals and "(" in text)):
        return Heading(label, is_damaged=True)
    forgotten = parse_line(f"SET {text}").phrase if _starts_table(below) else None
    if (
        isinstance(forgotten, Heading)
        and forgotten.dice
        and len(forgotten.label.name) <= _SHORT_NAME
    ):
        where = Extent(0, forgotten.label.where.end - len("SET "))
        return Heading(replace(forgotten.label, where=where), is_damaged=True)
    return None


def _is_heading(text: str, heading: Heading, below: Statement | None) -> bool:
    """Return whether a line that parses as a heading is one, and not a sentence."""
    label = heading.label
    if heading.dice is not None:
        return True
    if ends_in_action(text, prose_of(text)):
        # `SET A – GO TO TOWN` has a title, but `set it alight – YOU WIN` ends a row.
        return label.in_capitals and "[" not in text and _starts_table(below)
    is_bare = heading.has_mark or not heading.title
    is_short = len(label.name) <= _SHORT_NAME
    if label.in_capitals and (is_bare or is_short):
        return True
    is_above_row = below is not None and isinstance(below.phrase, Row)
    return _starts_table(below) or (is_bare and is_short and is_above_row)


def _starts_table(statement: Statement | None) -> bool:
    """Return whether a line is clearly a header, or a row of the table under a heading."""
    if statement is None:
        return False
    text, phrase = statement.line.text, statement.phrase
    match phrase:
        case Header():
            return phrase.has_hash or phrase.titles > 1 or bool(phrase.columns)
        case Row(label=None):
            return ends_in_action(text, phrase) or is_roll_alone(text, phrase)
        case Row() | Heading() | Description() | PageMark() | Prose():
            return False
        case _:
            assert_never(phrase)


def set_label(text: str) -> SetLabel | None:
    """Return the set that an unparsed line seems to name, as in `SET B (2 dise)` or `STE B`."""
    words = _RUN_TOGETHER.match(text) or _TWO_WORDS.match(text)
    if words is None:
        return None
    keyword, name = words.groups()
    may_be_typo = keyword.isupper() and len(name) <= _SHORT_NAME
    if edit_distance(keyword.upper(), "SET") > int(may_be_typo):
        return None
    return SetLabel(name.upper(), Extent(words.start(1), words.end(2)), keyword.isupper())
