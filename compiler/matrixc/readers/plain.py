"""Plain text: a line of the file is a line for the grammar."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from matrixc.core.source import Anchor, Line, Source
from matrixc.readers.normalise import is_normal, normalise

# Breaks that editors do not count as line ends: form feeds, and word processors' line breaks.
_PIECE = re.compile("[^\f\v\x85\u2028\u2029]+")


def source_lines(source: Source) -> list[Line]:
    """The lines as they stand, but one for each run of empty ones."""
    texts = source.lines
    return [
        Line(text, source, (Anchor(0, number, 1),))
        for number, text in enumerate(texts, 1)
        if text or number == 1 or texts[number - 2]
    ]


def plain_lines(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines normalised, and with page breaks marked on the first text that follows them."""
    new_page = False
    for line in lines:
        if not line.text or (not new_page and is_normal(line.text)):
            yield line
            continue
        done = 0
        for match in _PIECE.finditer(line.text):
            new_page |= "\f" in line.text[done : match.start()]
            piece, done = normalise(line.slice(*match.span())), match.end()
            if new_page and piece.text.strip():
                piece, new_page = replace(piece, starts_page=True), False
            yield piece
        new_page |= "\f" in line.text[done:]
