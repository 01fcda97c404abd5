"""The questions that an editor asks and the answers that it gets, in no protocol's terms.

Each game's `ide` module answers them, and `lsp/` translates.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from matrixc.core.diagnostics import Check, Severity
from matrixc.core.source import Source, Span

_WORD_START = re.compile(r"(?<!\w)[^\s]")
# An accent can be a character of its own, and `\w` leaves those out.
_LETTER = r"[\w\u0300-\u036f-]"
_LAST_WORD = re.compile(rf"(?<!{_LETTER}){_LETTER}*\Z")
_ALLOWING = re.compile(r"//\s*allow\s*:[\w\s,-]*\Z", re.IGNORECASE)

SymbolKind = Literal["character", "table", "card", "arena", "deck", "duelist"]
CompletionKind = Literal["keyword", "name", "effect"]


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


class Analysis(Protocol):
    """What a game knows about one open file."""

    def complete(self, cursor: Cursor) -> Completions: ...

    def hover(self, cursor: Cursor) -> Hover | None: ...

    def mention(self, cursor: Cursor) -> Mention | None: ...

    def outline(self) -> list[Symbol]: ...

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


def in_comment(before: str, checks: Sequence[Check]) -> Completions:
    """Offer the codes of the warnings, after `// allow:`."""
    if not _ALLOWING.search(before):
        return Completions()
    warnings = (check for check in checks if check.severity is Severity.WARNING)
    return Completions(
        last_word(before), [Completion(check.code, check.finds) for check in warnings], True
    )
