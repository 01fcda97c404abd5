"""Plain text: decoding it, splitting it into lines, and encoding it again as it was saved."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from matrixc.core.source import Line, Source
from matrixc.readers.errors import UnreadableError
from matrixc.readers.normalise import is_normal, normalise

# With ASCII in the list, charset-normalizer settles for clean UTF-8 without trying the others.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# The default of 0.2 takes a short sheet in Swedish capitals for noise, and one ESC scores 1.
_MOST_NOISE = 2
_BOM = "\ufeff"
_DOS_END_OF_FILE = "\x1a"
LINE_END = re.compile(r"\r\n?|\n")
# Editors do not count form feeds or word processors' line breaks as line ends, but we do.
_BETWEEN_BREAKS = re.compile("[^\f\v\x85\u2028\u2029]+")


class TextFormat(NamedTuple):
    """The encoding, byte-order mark and line end with which a text file was saved."""

    encoding: str
    bom: bytes
    newline: str

    def encode(self, text: str) -> bytes:
        """Encode `text`, leaving its line ends as they are."""
        try:
            return self.bom + text.encode(self.encoding)
        except UnicodeEncodeError:
            # Changing the encoding is better than losing a letter. The mark tells Windows of it.
            return codecs.BOM_UTF8 + text.encode()

    def encode_lines(self, text: str) -> bytes:
        """Encode `text`, writing this format's line end for each `\\n`."""
        return self.encode(text.replace("\n", self.newline))


def decode(data: bytes) -> tuple[str, TextFormat]:
    """Return a file's text, with its line ends untouched, and the format it was saved in."""
    from charset_normalizer import from_bytes

    found = from_bytes(data, threshold=_MOST_NOISE, cp_isolation=_ENCODINGS)
    matches = [match for match in found if _is_text(str(match), match.encoding, data)]
    if not matches:
        raise UnreadableError(
            "this file is not in UTF-8, UTF-16 or Windows-1252: it has another encoding, "
            "mixes two, or is binary",
            "open it in the program that made it, and save it with the encoding UTF-8; "
            "matrixc also reads .pdf, .docx and .xlsx",
        )
    # Its ranking alone would read Finnish in capitals as Windows-1252, though the file is UTF-8.
    match = min(matches, key=lambda each: (each.encoding != "utf_8", each.encoding != "cp1252"))
    # To save the file as it was, keep its byte order, and leave room in ASCII for new letters.
    order = "le" if data.startswith(codecs.BOM_UTF16_LE) else "be"
    exact = {"ascii": "utf_8", "utf_16": f"utf_16_{order}", "utf_32": f"utf_32_{order}"}
    encoding = exact.get(match.encoding, match.encoding)
    text = data.decode(encoding)
    bom = _BOM.encode(encoding) if text.startswith(_BOM) else b""
    line_end = LINE_END.search(text)
    newline = line_end[0] if line_end else "\n"
    return text.removeprefix(_BOM), TextFormat(encoding, bom, newline)


def _is_text(text: str, encoding: str, data: bytes) -> bool:
    """Return whether a reading is credible: most bytes decode as UTF-16, and zeros as UTF-8."""
    if encoding in ("utf_16_le", "utf_16_be"):
        return 0 in data and (0 in data[:6] or not data[:6].isascii())
    return text.count("\0") <= len(text) / 20


def split_lines(text: str) -> list[str]:
    """Split text into lines as editors do; `str.splitlines` would also split at form feeds."""
    lines = LINE_END.split(text.removesuffix(_DOS_END_OF_FILE))
    if not lines[-1]:
        lines.pop()
    return lines


def source_lines(source: Source) -> list[Line]:
    """Return the lines of a source, keeping only the first of several empty lines in a row."""
    return [
        Line.of(source, number)
        for number, text in enumerate(source.lines, 1)
        if text or number == 1 or source.lines[number - 2]
    ]


def plain_lines(lines: Iterable[Line]) -> Iterator[Line]:
    """Normalise lines, split them at inner breaks, and mark the first text of each new page."""
    new_page = False
    for line in lines:
        if not line.text or (not new_page and is_normal(line.text)):
            yield line
            continue
        done = 0
        for match in _BETWEEN_BREAKS.finditer(line.text):
            new_page |= "\f" in line.text[done : match.start()]
            piece, done = normalise(line.slice(*match.span())), match.end()
            if new_page and piece.text.strip():
                piece, new_page = replace(piece, starts_page=True), False
            yield piece
        new_page |= "\f" in line.text[done:]
