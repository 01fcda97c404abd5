"""An author's text, and lines that remember where in it they came from."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import NamedTuple
from unicodedata import normalize

_OFFSET = itemgetter(0)
_MOST_ACCENTS = 3


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """A file as its author sees it; for a PDF, docx or xlsx, the text that was read from it."""

    path: str
    lines: Sequence[str] = field(default=(), repr=False)

    @property
    def start(self) -> Span:
        """The place to report a fault of the whole file."""
        return Span(self, 1, 1, 1, 1)


class Span(NamedTuple):
    """A stretch of a source. Lines and columns count characters from 1; the end is exclusive."""

    source: Source
    line: int
    column: int
    end_line: int
    end_column: int

    def to(self, last: Span) -> Span:
        return Span(self.source, self.line, self.column, last.end_line, last.end_column)

    @property
    def text(self) -> str:
        """What the author wrote here, as far as the end of the first line."""
        if self.line > len(self.source.lines):
            return ""
        end = self.end_column - 1 if self.end_line == self.line else None
        return self.source.lines[self.line - 1][self.column - 1 : end]


class Anchor(NamedTuple):
    """From `offset` on, a line's text runs in step with the source from `line` and `column`."""

    offset: int
    line: int
    column: int


@dataclass(frozen=True, slots=True)
class Line:
    """Text for a grammar to read. It can be cut, joined and rewritten without losing its place.

    The cells of a table are separated by tabs, whatever separated them in the file.
    """

    text: str
    source: Source
    anchors: tuple[Anchor, ...]
    is_heading: bool = False
    """The document marks it as a heading or a title."""
    starts_page: bool = False

    @classmethod
    def of(cls, source: Source, number: int) -> Line:
        """Line `number` of a source, unchanged."""
        return cls(source.lines[number - 1], source, (Anchor(0, number, 1),))

    @property
    def number(self) -> int:
        return self.anchors[0].line

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Where `text[start:end]` stands in the source."""
        end = len(self.text) if end is None else end
        line, column = self._place(start)
        if end <= start:
            return Span(self.source, line, column, line, column)
        end_line, last_column = self._place(end - 1)
        if len(self.anchors) > 1 and not self.text[end - 1 : end].isascii():
            last_column += self._composed(end - 1, end_line, last_column)
        return Span(self.source, line, column, end_line, last_column + 1)

    def slice(self, start: int, end: int | None = None) -> Line:
        text = self.text[start:end]
        first = bisect_right(self.anchors, start, key=_OFFSET)
        last = bisect_right(self.anchors, start + len(text) - 1, key=_OFFSET)
        later = (Anchor(at - start, line, column) for at, line, column in self.anchors[first:last])
        return replace(self, text=text, anchors=(Anchor(0, *self._place(start)), *later))

    def strip(self) -> Line:
        return self.slice(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))

    def join(self, others: Sequence[Line], glue: str) -> Line:
        """This line and then the others, with `glue` before each."""
        anchors = list(self.anchors)
        length = len(self.text)
        for other in others:
            length += len(glue)
            anchors += (Anchor(at + length, line, column) for at, line, column in other.anchors)
            length += len(other.text)
        text = glue.join([self.text, *(other.text for other in others)])
        return replace(self, text=text, anchors=tuple(anchors))

    def sub(self, pattern: re.Pattern[str], rewrite: Callable[[re.Match[str]], str]) -> Line:
        """Like `re.sub`. A replacement takes the place of what it replaces."""
        pieces: list[Line] = []
        done = 0
        for match in pattern.finditer(self.text):
            new = rewrite(match)
            if new != match[0]:
                pieces += (self.slice(done, match.start()), self._stand_in(new, *match.span()))
                done = match.end()
        if not pieces:
            return self
        return pieces[0].join([*pieces[1:], self.slice(done)], "")

    def _stand_in(self, text: str, start: int, end: int) -> Line:
        # Pinning the last character keeps a span's end right when the lengths differ.
        anchors = [Anchor(0, *self._place(start))]
        if len(text) > 1:
            anchors.append(Anchor(len(text) - 1, *self._place(max(start, end - 1))))
        return Line(text, self.source, tuple(anchors))

    def _composed(self, offset: int, line: int, column: int) -> int:
        """How many loose accents of the source the character at `offset` has taken in."""
        written = self.source.lines[line - 1][column - 1 : column + _MOST_ACCENTS]
        composed = (normalize("NFC", written[: count + 1]) for count in range(len(written)))
        return next((count for count, char in enumerate(composed) if char == self.text[offset]), 0)

    def _place(self, offset: int) -> tuple[int, int]:
        at, line, column = self.anchors[bisect_right(self.anchors, offset, key=_OFFSET) - 1]
        return line, column + offset - at
