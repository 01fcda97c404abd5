"""From bytes to text, and back again in the same form."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from matrixc.core.document import Document
from matrixc.core.source import Line, Source, Span
from matrixc.readers import formats, limits, mojibake, sniff
from matrixc.readers.errors import UnreadableError
from matrixc.readers.passages import notes
from matrixc.readers.plain import plain_lines, source_lines

# UTF-32's mark starts like UTF-16's, so it goes first.
_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LINE_END = re.compile(r"\r\n?|\n")
_DOS_END = "\x1a"
_SAMPLE = 8192
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
# What PowerShell's `>>` leaves at the end of a UTF-8 file.
_APPENDED_UTF16 = re.compile("(?:[ -~]\0){4}")
# UTF-8 that Windows-1252 text does not form by chance: a Latin letter, punctuation or an emoji.
_SURELY_UTF8 = re.compile(
    rb"(?<![A-Z])[\xc2-\xc5][\x80-\xbf](?![\x80-\xff])|\xe2\x80[\x90-\xa6]|\xf0\x9f[\x80-\xbf]{2}"
)
# Any bytes decode as Windows-1252, but those of other code pages spell what no language does.
_NOT_WESTERN = re.compile(
    """[^\x00-\x7f\xa0‘’“”«»–—…•·×]{4}  # Cyrillic, Greek, Hebrew, Arabic, Chinese
    | ƒ.ƒ | \ufffd                      # Japanese; a byte with no meaning
    | (?<=[a-z])[À-ÖØ-ÞŽŸ‚ƒ] | (?<=[ 0-9])Ð(?=[ 0-9])  # old Macs and DOS
    | (?<=[A-Za-z])[„†‡ˆ‰‹˜¡-¥¨¬¯±³¹¼-¿](?=[a-z])      # Central Europe
    """,
    re.VERBOSE,
)


class TextFormat(NamedTuple):
    """How a text file was saved."""

    encoding: str = "utf-8"
    bom: bytes = b""
    newline: str = "\n"

    def encode(self, text: str) -> bytes:
        """`text` in this encoding, with the line ends that it has."""
        try:
            return self.bom + text.encode(self.encoding)
        except UnicodeEncodeError:
            # Better another encoding than a lost letter; the mark tells Windows programs which.
            return codecs.BOM_UTF8 + text.encode()

    def encode_lines(self, text: str) -> bytes:
        """`text` in this encoding, with this format's line end for each `\\n`."""
        return self.encode(text.replace("\n", self.newline))


def decode(data: bytes, path: str = "") -> tuple[str, TextFormat]:
    """The text, with its line ends untouched, and its format. Raises `UnreadableError`."""
    bom, encoding = next((pair for pair in _BOMS if data.startswith(pair[0])), (b"", ""))
    body = data[len(bom) :]
    encoding = encoding or _unmarked_encoding(body[:_SAMPLE])
    _refuse_binary(body[:_SAMPLE].decode(encoding, "replace"))
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as error:
        if bom or encoding != "utf-8" or _SURELY_UTF8.search(body):
            offset = len(body[: error.start].decode(encoding))
            raise _mixed(_place(path, body.decode(encoding, "replace"), offset)) from None
        text, encoding = _western(body, path), "cp1252"
    if "\0" in text and (appended := _APPENDED_UTF16.search(text)):
        raise _mixed(_place(path, text, appended.start()))
    line_end = _LINE_END.search(text)
    return text, TextFormat(encoding, bom, line_end[0] if line_end else "\n")


def split_lines(text: str) -> list[str]:
    """Lines as editors count them; `str.splitlines` also breaks at form feeds and the like."""
    lines = text.removesuffix(_DOS_END).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if not lines[-1]:
        lines.pop()
    return lines


def _unmarked_encoding(sample: bytes) -> str:
    # In UTF-16, every ASCII character has a zero byte, and always on the same side.
    if sample[:6].isascii() and 0 not in sample[:6]:
        return "utf-8"
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) < len(sample) / 10 or min(even, odd) > max(even, odd) / 4:
        return "utf-8"
    encoding = "utf-16-be" if even > odd else "utf-16-le"
    return encoding if _LINE_END.search(sample.decode(encoding, "replace")) else "utf-8"


def _refuse_binary(sample: str) -> None:
    if len(_CONTROL.findall(sample)) > len(sample) / 20 and not _APPENDED_UTF16.search(sample):
        raise UnreadableError(
            "this is a binary file, not text",
            "give matrixc the sheet as text, Markdown, CSV, .pdf, .docx or .xlsx",
        )


def _western(data: bytes, path: str) -> str:
    text = data.decode("cp1252", "replace")
    if odd := _NOT_WESTERN.search(text):
        raise UnreadableError(
            "this file is in an old encoding other than Windows-1252, so letters come out wrong",
            "open it in the program that made it, and save it with the encoding UTF-8",
            _place(path, text, odd.start()),
        )
    return text


def _mixed(span: Span) -> UnreadableError:
    return UnreadableError(
        "the encoding changes here: the file mixes two encodings, or is damaged",
        "retype the letters that look wrong, and save the file with the encoding UTF-8",
        span,
    )


def _place(path: str, text: str, offset: int) -> Span:
    before = split_lines(text[:offset] + "?")
    number, column = len(before), len(before[-1])
    return Span(Source(path, split_lines(text)), number, column, number, column + 1)


def text_document(text: str, path: str) -> Document:
    limits.check_text_size(len(text))
    source = Source(path, split_lines(text))
    limits.check_line_lengths(path, source.lines)
    lines = mojibake.repair(source_lines(source))
    passed: Counter[str] = Counter()
    stripped = list(_stripped(lines, formats.suffix(path), passed))
    return Document(source, stripped, notes=notes(passed))


def _stripped(lines: Sequence[Line], suffix: str, passed: Counter[str]) -> Iterable[Line]:
    if suffix == ".cards":
        return plain_lines(lines)
    if suffix not in formats.MARKDOWN_SUFFIXES:
        expected = suffix in formats.DELIMITED_SUFFIXES
        if delimiter := sniff.find_delimiter(lines, expected=expected):
            from matrixc.readers.delimited import delimited_lines

            return limits.within_length(plain_lines(delimited_lines(lines, delimiter)))
        if not sniff.is_markdown(lines):
            return plain_lines(lines)
    from matrixc.readers.markdown.blocks import markdown_lines

    return limits.within_length(plain_lines(markdown_lines(lines, passed)))
