"""Tells the `//` that is part of a cell's text from the one that starts a comment."""

import re

from matrixc.core.source import Line
from matrixc.matrix.parse.lines import (
    Header,
    Heading,
    Prose,
    Row,
    ends_in_action,
    parse_line,
    prose_of,
)

_SLASH = re.compile(r"/(?=/(?!\s*allow\s*:))", re.IGNORECASE)


def with_slashes_as_text(line: Line) -> Line:
    """Escape the `//` in a line of cells, unless it starts a cell or follows all that matters."""
    phrase, start = parse_line(line.text) if line.is_cells and "//" in line.text else (None, None)
    if start is None:
        return line
    before, rest = line.text[:start].rstrip(" "), line.text[start:]
    if isinstance(phrase, Row | Prose):
        later_cells = _SLASH.sub(" ", rest.partition("\t")[2])
        is_done = ends_in_action(before, phrase) and not prose_of(later_cells).cells.actions
    else:
        is_done = isinstance(phrase, Header) or (isinstance(phrase, Heading) and bool(phrase.dice))
    if is_done or not before or before.endswith("\t") or not _SLASH.match(rest):
        return line
    return line.slice(0, start).join([line.slice(start).sub(_SLASH, lambda _: "/\\")], "")
