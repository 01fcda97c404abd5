"""The document that a reader hands to a game's parser."""

from collections.abc import Sequence
from dataclasses import dataclass

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.source import Line, Source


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
