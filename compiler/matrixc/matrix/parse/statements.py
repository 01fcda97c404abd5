"""Each line of a document with its phrase and comments, corrected by its neighbours."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from matrixc.core.names import edit_distance
from matrixc.core.source import Line
from matrixc.matrix.parse.grammar import parse_line, parse_prose
from matrixc.matrix.parse.phrases import Header, Heading, Phrase, Prose, Row, SetLabel, Stretch
from matrixc.matrix.syntax import Comments, Text

_SHORT_NAME = 2


@dataclass(slots=True)
class Statement:
    """`line` has no comment, and no spacing at either end."""

    line: Line
    phrase: Phrase
    comments: Comments
    is_indented: bool = False
    tops_page: bool = False

    @property
    def text(self) -> Text:
        return Text(self.line.text, self.line.span(), self.comments)

    def as_prose(self) -> Statement:
        return replace(self, phrase=prose_of(self.line.text))


def prose_of(text: str) -> Prose:
    phrase = parse_prose(text).phrase
    assert isinstance(phrase, Prose)
    return phrase


def ends_in_action(text: str, phrase: Row | Prose) -> bool:
    deeds = phrase.cells.deeds
    return bool(deeds) and not text[deeds[-1].end :].strip(" \t|")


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
    for at, statement in enumerate(statements):
        statement.phrase = _in_context(statement, statements[at + 1 : at + 2])
    return statements, tuple(waiting)


def _as_written(comment: Line) -> str:
    """The readers straighten quotes and the like, which the formatter must not do to a comment."""
    span = comment.span()
    return span.text if span.line == span.end_line and span.text.startswith("//") else comment.text


def _in_context(statement: Statement, following: list[Statement]) -> Phrase:
    """`Set` is also an English word, and a mistyped heading must still start its table."""
    text, phrase = statement.line.text, statement.phrase
    if isinstance(phrase, Heading):
        words = prose_of(text)
        # `SET A – GO TO TOWN` is a title, but `set it alight – YOU WIN` ends a row.
        may_be_title = phrase.label.in_capitals and "[" not in text and _is_table(following)
        is_row = ends_in_action(text, words) and not may_be_title
        is_heading = _is_plainly_heading(phrase) or _is_table(following)
        return phrase if is_heading and not is_row else words
    if (
        isinstance(phrase, Row)
        and phrase.label
        and not (phrase.label.in_capitals or phrase.has_mark)
    ):
        is_row = len(phrase.label.name) <= _SHORT_NAME and bool(phrase.cells.deeds)
        return phrase if is_row else prose_of(text)
    if isinstance(phrase, Prose) and not ends_in_action(text, phrase):
        label = set_label(text)
        if label and (_is_table(following) or (label.in_capitals and "(" in text)):
            return Heading(label, is_damaged=True)
    return phrase


def _is_plainly_heading(heading: Heading) -> bool:
    label = heading.label
    is_brief = heading.has_mark or not heading.title or len(label.name) <= _SHORT_NAME
    return heading.dice is not None or (label.in_capitals and is_brief)


def _is_table(following: list[Statement]) -> bool:
    match following:
        case [Statement(phrase=Header() as header)]:
            return header.has_hash or header.titles > 1 or bool(header.columns)
        case [Statement(line=line, phrase=Row(label=None) as row)]:
            return ends_in_action(line.text, row) or not line.text[row.text_start :]
    return False


def set_label(text: str) -> SetLabel | None:
    """The set that a line which the grammar refused seems to name: `SET B (2 dise)`, `STE B`."""
    words = text.lstrip("#* ").split(maxsplit=2)
    if words and len(words[0]) in (4, 5) and words[0].startswith("SET") and words[0] != "SETH":
        words = ["SET", words[0][3:].lstrip("-_:"), *words[1:]]
    keyword, name, *_ = [*filter(None, words), "", ""]
    name = name.rstrip(":.")
    if not name.isalnum():
        return None
    is_slip = keyword.isupper() and len(name) <= _SHORT_NAME and len(keyword) <= 4
    if keyword.upper() != "SET" and not (is_slip and edit_distance(keyword, "SET") == 1):
        return None
    start = len(text) - len(text.lstrip("#* "))
    end = text.index(name, start + len(keyword)) + len(name)
    return SetLabel(name.upper(), Stretch(start, end), keyword.isupper())
