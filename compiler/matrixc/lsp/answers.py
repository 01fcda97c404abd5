"""The questions that both languages answer, in the compiler's terms rather than the protocol's."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from lsprotocol.types import SymbolKind

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.document import Document
from matrixc.core.source import Source, Span
from matrixc.lsp.offers import Offers
from matrixc.readers.read import read_text


class Cursor(NamedTuple):
    """Counted like a `Span`. `text` is the whole of its line."""

    line: int
    column: int
    text: str

    @property
    def before(self) -> str:
        return self.text[: self.column - 1]

    def touches(self, span: Span) -> bool:
        here = (self.line, self.column)
        return (span.line, span.column) <= here <= (span.end_line, span.end_column)

    def is_level_with(self, span: Span) -> bool:
        return span.line <= self.line <= span.end_line


class Mention(NamedTuple):
    """The name under the cursor, where it is defined, and everywhere else that it stands."""

    span: Span
    definition: Span
    uses: Sequence[Span]


class Note(NamedTuple):
    span: Span
    lines: Sequence[str]


class Symbol(NamedTuple):
    name: str
    detail: str
    kind: SymbolKind
    label: Span
    whole: Span
    children: Sequence[Symbol] = ()


class Edit(NamedTuple):
    span: Span
    text: str


class View(Protocol):
    """An open file, seen together with the files that `lint` would read with it."""

    def diagnostics(self) -> list[Diagnostic]: ...

    def complete(self, cursor: Cursor) -> Offers: ...

    def hover(self, cursor: Cursor) -> Note | None: ...

    def mention(self, cursor: Cursor) -> Mention | None: ...

    def outline(self) -> list[Symbol]: ...

    def renameable(self, cursor: Cursor) -> Span | None:
        """The name under the cursor. Raises `UsageError` if no new name would do."""

    def rename(self, cursor: Cursor, name: str) -> list[Edit]:
        """Raises `UsageError` unless everything would still mean what it does now."""


def edited(source: Source, edits: Iterable[Edit]) -> Document:
    """The file as it would read after those of the edits that are in it, each within a line."""
    lines = list(source.lines)
    own = (edit for edit in edits if edit.span.source is source)
    for span, text in sorted(own, key=lambda edit: edit.span.column, reverse=True):
        line = lines[span.line - 1]
        lines[span.line - 1] = line[: span.column - 1] + text + line[span.end_column - 1 :]
    return read_text("\n".join(lines), source.path)


def as_read(typed: str) -> str:
    """A name as a file would give it: accents composed, quotes straight and spaces single."""
    return " ".join(word for line in read_text(typed, ".cards").lines for word in line.text.split())
