"""The way out of an error about unplayed words: an `// allow:`, which has them only printed."""

from dataclasses import replace

from matrixc.core.diagnostics import Diagnostic, Fix, Severity
from matrixc.core.source import Span
from matrixc.matrix.syntax import ALLOWED_ERRORS
from matrixc.readers import formats


def allowance(found: Diagnostic) -> Fix | None:
    """Return the edit that lifts an error, if an `// allow:` can."""
    source, number = found.span.source, found.span.end_line
    is_allowable = found.severity is Severity.ERROR and found.code in ALLOWED_ERRORS
    if not is_allowable or number > len(source.lines):
        return None
    title, comment = "Only print these words, and do not play them", f"// allow: {found.code}"
    if formats.suffix(source.path) in formats.DELIMITED_SUFFIXES:
        # At the end of the line, it would be part of the last cell.
        return Fix(title, Span(source, number, 1, number, 1), f"{comment}\n")
    end = len(source.lines[number - 1].rstrip()) + 1
    return Fix(title, Span(source, number, end, number, end), f"  {comment}")


def with_way_out(found: Diagnostic) -> Diagnostic:
    """Return an error with that way out in its hint, and as the last of its fixes."""
    if (fix := allowance(found)) is None:
        return found
    hint = f"{found.hint}\nto have the words only printed, add `// allow: {found.code}`"
    return replace(found, hint=hint).offering([fix])
