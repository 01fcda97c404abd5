"""Plain text: decoding it, splitting it into lines, and encoding it again as it was saved."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from matrixc.core.source import Line, Source
from matrixc.readers.errors import UnreadableError
from matrixc.readers.normalise import is_normal, normalise

# ftfy's own codecs accept bytes that the standard ones do not, and could not write them back.
_STANDARD = {"utf-8-variants": "utf-8", "sloppy-windows-1252": "cp1252"}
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
    try:
        text = data.decode(encoding := _encoding(data))
    except UnicodeDecodeError:
        raise _not_text() from None
    if text.count("\0") > len(text) / 20:  # One stray zero does not make a file binary.
        raise _not_text()
    bom = _BOM.encode(encoding) if text.startswith(_BOM) else b""
    line_end = LINE_END.search(text)
    newline = line_end[0] if line_end else "\n"
    return text.removeprefix(_BOM), TextFormat(encoding, bom, newline)


def _encoding(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    from ftfy import guess_bytes  # This takes longer to import than a sheet does to check.

    _, encoding = guess_bytes(data)
    order = "le" if data.startswith(codecs.BOM_UTF16_LE) else "be"
    return f"utf-16-{order}" if encoding == "utf-16" else _STANDARD.get(encoding, encoding)


def _not_text() -> UnreadableError:
    return UnreadableError(
        "this file is not in UTF-8, UTF-16 or Windows-1252: it has another encoding, "
        "mixes two, lacks the byte-order mark of UTF-16, or is binary",
        "open it in the program that made it, and save it with the encoding UTF-8; "
        "matrixc also reads .pdf, .docx and .xlsx",
    )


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
