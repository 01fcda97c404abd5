"""The questions that an editor asks and the answers that it gets, in no protocol's terms.

Each game's `ide` module answers them, and `lsp/` translates.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, Protocol

from matrixc.core.diagnostics import Check, Fix, Severity
from matrixc.core.source import Line, Source, Span

_WORD_START = re.compile(r"(?<!\w)[^\s]")
# An accent can be a character of its own, and `\w` leaves those out.
_LETTER = r"[\w\u0300-\u036f-]"
_LAST_WORD = re.compile(rf"(?<!{_LETTER}){_LETTER}*\Z")
_ALLOWING = re.compile(r"//\s*allow\s*:[\w\s,-]*\Z", re.IGNORECASE)

SymbolKind = Literal["character", "table", "card", "arena", "deck", "duelist"]
CompletionKind = Literal["keyword", "name", "effect"]
HighlightKind = Literal[
    "name",
    "heading",
    "number",
    "keyword",
    "reference",
    "effect",
    "ending",
    "field",
    "text",
    "comment",
]


class Cursor(NamedTuple):
    """A place in a file, counted as in a `Span`, with the whole text of its line."""

    line: int
    column: int
    text: str

    @property
    def before(self) -> str:
        return self.text[: self.column - 1]

    def touches(self, span: Span) -> bool:
        return span.start <= (self.line, self.column) <= span.end

    def is_level_with(self, span: Span) -> bool:
        return span.line <= self.line <= span.end_line


class Mention(NamedTuple):
    """The name under the cursor, where it is defined, and everywhere else that it stands."""

    span: Span
    definition: Span
    uses: Sequence[Span]


class Hover(NamedTuple):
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


class Completion(NamedTuple):
    text: str
    detail: str = ""
    kind: CompletionKind = "keyword"


class Completions(NamedTuple):
    """Choices that each replace the line from the offset `start` up to the cursor."""

    start: int = 0
    choices: Sequence[Completion] = ()
    is_certain: bool = False
    """Little else could come next, so they are worth showing unasked."""


class Highlight(NamedTuple):
    """Words on one line, and what they were understood as."""

    span: Span
    kind: HighlightKind


class Highlighter:
    """Collects the highlights of a file, in any order. A later one covers an earlier one."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._kinds: dict[int, list[HighlightKind | None]] = {}

    def mark(self, kind: HighlightKind | None, span: Span) -> None:
        """Mark a span, as far as the end of its first line. None makes it plain again."""
        if span.line not in self._kinds:
            self._kinds[span.line] = [None] * len(self._source.lines[span.line - 1])
        start, length = span.column - 1, len(span.text)
        self._kinds[span.line][start : start + length] = [kind] * length

    def mark_in(
        self, kind: HighlightKind | None, line: Line, start: int = 0, end: int | None = None
    ) -> None:
        """Mark `line.text[start:end]`, which may have been joined from several lines."""
        end = len(line.text) if end is None else end
        for before, anchor in zip(line.anchors, line.anchors[1:], strict=False):
            if start < anchor.offset < end and anchor.line != before.line:
                words = line.text[start : anchor.offset].rstrip()
                self.mark(kind, line.span(start, start + len(words)))
                start = anchor.offset
        self.mark(kind, line.span(start, end))

    def highlights(self) -> Iterator[Highlight]:
        """Yield them in reading order. None overlaps another, or has a space at either end."""
        for number, kinds in sorted(self._kinds.items()):
            text, end = self._source.lines[number - 1], 0
            for kind, run in groupby(kinds):
                start, end = end, end + len(list(run))
                if kind and (words := text[start:end].strip()):
                    column = text.index(words, start) + 1
                    span = Span(self._source, number, column, number, column + len(words))
                    yield Highlight(span, kind)


class Analysis(Protocol):
    """What a game knows about one open file."""

    def complete(self, cursor: Cursor) -> Completions: ...

    def hover(self, cursor: Cursor) -> Hover | None: ...

    def mention(self, cursor: Cursor) -> Mention | None: ...

    def outline(self) -> list[Symbol]: ...

    def highlights(self) -> Iterable[Highlight]:
        """Return what was understood, as a `Highlighter` gives it. The rest stays plain."""

    def additions(self, cursor: Cursor) -> list[Fix]:
        """Return what can be added at the cursor, though nothing is wrong there."""

    def renameable(self, cursor: Cursor) -> Span | None:
        """Return the name under the cursor. Raise `UsageError` if it cannot be renamed."""

    def rename(self, cursor: Cursor, name: str) -> list[Edit]:
        """Return the edits. Raise `UsageError` if they would change what anything means."""


def apply_edits(source: Source, edits: Iterable[Edit]) -> str:
    """Return the text of `source` after those of the edits that are in it. None spans two lines."""
    lines = list(source.lines)
    own = (edit for edit in edits if edit.span.source is source)
    for span, text in sorted(own, key=lambda edit: edit.span.column, reverse=True):
        line = lines[span.line - 1]
        lines[span.line - 1] = line[: span.column - 1] + text + line[span.end_column - 1 :]
    return "\n".join(lines)


def last_word(before: str) -> int:
    """Return the offset at which the word under the cursor starts."""
    found = _LAST_WORD.search(before)
    return found.start() if found else len(before)


def complete_phrase(before: str, choices: Sequence[Completion]) -> Completions:
    """Offer the choices that continue the most typed words, as `YOU WIN` does `Jab  you w`.

    If none continues them, offer all.
    """
    longest = max((len(choice.text) for choice in choices), default=0)
    for word in _WORD_START.finditer(before, max(0, len(before) - longest)):
        typed = before[word.start() :].casefold()
        if begun := [choice for choice in choices if choice.text.casefold().startswith(typed)]:
            return Completions(word.start(), begun, is_certain=True)
    return Completions(last_word(before), choices)


def in_comment(before: str, checks: Sequence[Check], errors: Sequence[str] = ()) -> Completions:
    """Offer the codes of the warnings, and of those `errors` that it lifts, after `// allow:`."""
    if not _ALLOWING.search(before):
        return Completions()
    warnings = (
        check for check in checks if check.severity is Severity.WARNING or check.code in errors
    )
    return Completions(
        last_word(before), [Completion(check.code, check.finds) for check in warnings], True
    )
