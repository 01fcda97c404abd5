"""Diagnostics, which describe the faults in an author's files, and the checks that make them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from matrixc.core.source import Span
from matrixc.core.text import DASHES

_ALLOW = re.compile(r"//\s*allow\s*:(.*)")


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Label(NamedTuple):
    """A note on another place that helps to explain a diagnostic."""

    span: Span
    text: str


class Fix(NamedTuple):
    """An edit that an editor can offer: put `replacement` in place of `span`."""

    title: str
    span: Span
    replacement: str


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """A fault in an author's file: where it is, what is wrong and what to do."""

    code: str
    severity: Severity
    span: Span
    message: str
    hint: str
    label: str = ""
    related: tuple[Label, ...] = ()
    fix: Fix | None = None
    other_fixes: tuple[Fix, ...] = ()

    @property
    def fixes(self) -> tuple[Fix, ...]:
        """Every way to mend it, the likeliest first."""
        return (self.fix, *self.other_fixes) if self.fix else ()

    def offering(self, fixes: Iterable[Fix]) -> Diagnostic:
        """Return it with some more fixes, after those that it has."""
        first, *rest = (*self.fixes, *fixes) or (None,)
        return replace(self, fix=first, other_fixes=tuple(filter(None, rest)))

    @property
    def path(self) -> str:
        return self.span.source.path

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    def to_json(self) -> dict[str, str | int]:
        return {
            "path": self.path,
            "line": self.line,
            "column": self.column,
            "code": self.code,
            "severity": self.severity.value,
            "message": self.message,
            "label": self.label,
            "hint": self.hint,
        }

    def __str__(self) -> str:
        return (
            f"{self.path}:{self.line}:{self.column}: {self.severity}[{self.code}]: {self.message}"
        )


@dataclass(frozen=True, slots=True)
class Check:
    """A kind of fault, with the text from which `explain` and the manual describe it."""

    code: str
    severity: Severity
    finds: str
    why: str
    bad: str = ""
    """A whole file that gets this diagnostic and no other, where a file can show it."""
    good: str = ""

    def at(
        self,
        span: Span,
        message: str,
        *,
        hint: str,
        label: str = "",
        related: Iterable[Label] = (),
        fix: Fix | None = None,
    ) -> Diagnostic:
        """Return a diagnostic of this kind at `span`."""
        return Diagnostic(self.code, self.severity, span, message, hint, label, tuple(related), fix)


def is_allowed(code: str, comments: Iterable[str]) -> bool:
    """Return whether one of the comments says `// allow: CODE`, alone or in a list."""
    lists = (codes for comment in comments for codes in _ALLOW.findall(comment.lower()))
    return any(code in re.split(r"[\s,;.]+", re.sub(f"[{DASHES}]", "-", codes)) for codes in lists)


def allowances(text: str) -> tuple[str, tuple[str, ...]]:
    """Split text into its words and the `// allow:` comment that may end it."""
    found = _ALLOW.search(text)
    return (text[: found.start()].strip(), (found[0],)) if found else (text.strip(), ())


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(diagnostic.severity is Severity.ERROR for diagnostic in diagnostics)


def in_reading_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(diagnostics, key=lambda found: (found.path, found.line, found.column))
