"""Plain text: a line of the file is a line for the grammar."""

import re
from collections.abc import Iterator
from dataclasses import replace

from matrixc.core.source import Anchor, Line, Source
from matrixc.readers.normalise import is_normal, normalise

# Breaks that editors do not count as line ends: form feeds, and word processors' line breaks.
_PIECE = re.compile("(\f?)([^\f\v\x85\u2028\u2029]+)")


def plain_lines(source: Source) -> list[Line]:
    lines: list[Line] = []
    new_page = False
    for number, text in enumerate(source.lines, 1):
        line = Line(text, source, (Anchor(0, number, 1),))
        if not new_page and is_normal(text):
            lines.append(line)
            continue
        for piece in _pieces(line):
            new_page |= piece.starts_page
            if new_page and piece.text.strip():
                piece, new_page = replace(piece, starts_page=True), False
            lines.append(normalise(piece))
        new_page |= text.endswith("\f")
    return lines


def _pieces(line: Line) -> Iterator[Line]:
    if not line.text:
        yield line
    for match in _PIECE.finditer(line.text):
        yield replace(line.slice(*match.span(2)), starts_page=bool(match[1]))
