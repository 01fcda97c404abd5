"""The document that a reader hands to a game's parser."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.source import Line, Source, Span


class Footnote(NamedTuple):
    """The words of a footnote, or of a comment on a cell or a paragraph."""

    mark: Span
    """The place that the words are about."""
    line: Line


class Tab(NamedTuple):
    """A worksheet of a workbook. Its title is not among the document's lines."""

    title: Line
    lines: Sequence[Line]


class Aside(NamedTuple):
    """Words that a file has outside its lines, as in a page header. They are kept as a comment."""

    kind: str
    text: str
    line: int = 0
    """The line at which they stand, or 0 if they belong to the whole file."""
    meaning: Line | None = None
    """What they would be as a line under a name, such as `Portrait: nova.png`."""
    is_title: bool = False
    is_unseen: bool = False


@dataclass(frozen=True, slots=True)
class Document:
    """A file's lines, without its format's markup. An unreadable file has an error instead."""

    source: Source
    lines: Sequence[Line] = ()
    diagnostics: Sequence[Diagnostic] = ()
    notes: Sequence[str] = ()
    """What the reader left out, such as "2 pictures", for `import` to report."""
    guesses: Sequence[str] = ()
    """What the reader had to assume, in words that follow "the file was"."""
    footnotes: Sequence[Footnote] = ()
    tabs: Sequence[Tab] = ()
    asides: Sequence[Aside] = ()

    @property
    def unseen(self) -> list[Aside]:
        """The text that its author has struck out or hidden."""
        return [each for each in self.asides if each.is_unseen]
