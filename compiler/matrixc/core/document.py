"""What a reader hands to a game's parser."""

from collections.abc import Sequence
from dataclasses import dataclass

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.source import Line, Source


@dataclass(frozen=True, slots=True)
class Document:
    """A file with its container syntax stripped. An unreadable one has an error and no lines."""

    source: Source
    lines: Sequence[Line] = ()
    diagnostics: Sequence[Diagnostic] = ()
    notes: Sequence[str] = ()
    """What the reader passed over, for `import` to tell: "2 pictures", "page headers"."""
