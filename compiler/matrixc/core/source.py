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
    """The lines of a file, or for a PDF, docx or xlsx, the text that was read from it."""

    path: str
    lines: Sequence[str] = field(default=(), repr=False)

    @property
    def start(self) -> Span:
        """The place at which to report a fault of the whole file."""
        return Span(self, 1, 1, 1, 1)


class Span(NamedTuple):
    """A range of a source. Lines and columns count characters from 1; the end is exclusive."""

    source: Source
    line: int
    column: int
    end_line: int
    end_column: int

    @property
    def start(self) -> tuple[int, int]:
        return self.line, self.column

    @property
    def end(self) -> tuple[int, int]:
        return self.end_line, self.end_column

    def to(self, last: Span) -> Span:
        """Return the span from the start of this one to the end of `last`."""
        return Span(self.source, self.line, self.column, last.end_line, last.end_column)

    @property
    def text(self) -> str:
        """The text that the author wrote here, as far as the end of the span's first line."""
        if self.line > len(self.source.lines):
            return ""
        end = self.end_column - 1 if self.end_line == self.line else None
        return self.source.lines[self.line - 1][self.column - 1 : end]


class Anchor(NamedTuple):
    """A record that a line's text from `offset` on came from this `line` and `column`."""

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
    """Whether the document marks this line as a heading or a title."""
    starts_page: bool = False
    is_cells: bool = False
    """Whether it came from the cells of a table or a spreadsheet, where `//` is mostly text."""

    @classmethod
    def of(cls, source: Source, number: int) -> Line:
        """Return line `number` of a source, unchanged."""
        return cls(source.lines[number - 1], source, (Anchor(0, number, 1),))

    @property
    def number(self) -> int:
        return self.anchors[0].line

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Return the place of `text[start:end]` in the source."""
        end = len(self.text) if end is None else end
        line, column = self._position(start)
        if end <= start:
            return Span(self.source, line, column, line, column)
        end_line, last_column = self._position(end - 1)
        if len(self.anchors) > 1 and not self.text[end - 1 : end].isascii():
            last_column += self._accents_merged(end - 1, end_line, last_column)
        return Span(self.source, line, column, end_line, last_column + 1)

    def slice(self, start: int, end: int | None = None) -> Line:
        text = self.text[start:end]
        first = bisect_right(self.anchors, start, key=_OFFSET)
        last = bisect_right(self.anchors, start + len(text) - 1, key=_OFFSET)
        later = (Anchor(at - start, line, column) for at, line, column in self.anchors[first:last])
        return replace(self, text=text, anchors=(Anchor(0, *self._position(start)), *later))

    def strip(self) -> Line:
        return self.slice(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))

    def join(self, others: Sequence[Line], glue: str) -> Line:
        """Return this line followed by the others, with `glue` before each."""
        anchors = list(self.anchors)
        length = len(self.text)
        for other in others:
            length += len(glue)
            anchors += (Anchor(at + length, line, column) for at, line, column in other.anchors)
            length += len(other.text)
        text = glue.join([self.text, *(other.text for other in others)])
        return replace(self, text=text, anchors=tuple(anchors))

    def sub(self, pattern: re.Pattern[str], rewrite: Callable[[re.Match[str]], str]) -> Line:
        """Replace matches as `re.sub` does. New text keeps the source position of the old."""
        pieces: list[Line] = []
        done = 0
        for match in pattern.finditer(self.text):
            new = rewrite(match)
            if new != match[0]:
                pieces += (self.slice(done, match.start()), self._replacement(new, *match.span()))
                done = match.end()
        if not pieces:
            return self
        return pieces[0].join([*pieces[1:], self.slice(done)], "")

    def _replacement(self, text: str, start: int, end: int) -> Line:
        """Return a line of `text` that has the source position of `self.text[start:end]`."""
        # Pinning the last character keeps a span's end right when the lengths differ.
        anchors = [Anchor(0, *self._position(start))]
        if len(text) > 1:
            anchors.append(Anchor(len(text) - 1, *self._position(max(start, end - 1))))
        return Line(text, self.source, tuple(anchors))

    def _accents_merged(self, offset: int, line: int, column: int) -> int:
        """Count the source's combining accents that were merged into the letter at `offset`."""
        written = self.source.lines[line - 1][column - 1 : column + _MOST_ACCENTS]
        composed = (normalize("NFC", written[: count + 1]) for count in range(len(written)))
        return next((count for count, char in enumerate(composed) if char == self.text[offset]), 0)

    def _position(self, offset: int) -> tuple[int, int]:
        """Return the source line and column of the character at `offset`."""
        at, line, column = self.anchors[bisect_right(self.anchors, offset, key=_OFFSET) - 1]
        return line, column + offset - at
