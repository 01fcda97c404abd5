"""Each line of a document with its phrase and comments, corrected by its neighbours."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from matrixc.core.source import Line
from matrixc.matrix.parse.grammar import parse_line, prose_of
from matrixc.matrix.parse.phrases import Phrase
from matrixc.matrix.parse.set_word import Below, reconsidered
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
