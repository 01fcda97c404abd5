"""From bytes to text, and back again in the same form."""

import codecs
import re
from typing import NamedTuple

from matrixc.readers.refusal import UnreadableError

_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LINE_END = re.compile(r"\r\n?|\n")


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


def decode(data: bytes) -> tuple[str, TextFormat]:
    """The text, with its line ends untouched, and its format. Raises `UnreadableError`."""
    bom, encoding = next((pair for pair in _BOMS if data.startswith(pair[0])), (b"", "utf-8"))
    try:
        text = data[len(bom) :].decode(encoding)
    except UnicodeDecodeError:
        try:
            text, encoding = data.decode("cp1252"), "cp1252"
        except UnicodeDecodeError:
            raise UnreadableError("this is not a text file", "save it as UTF-8") from None
    line_end = _LINE_END.search(text)
    return text, TextFormat(encoding, bom, line_end[0] if line_end else "\n")


def split_lines(text: str) -> list[str]:
    """Lines as editors count them; `str.splitlines` also breaks at form feeds and the like."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if not lines[-1]:
        lines.pop()
    return lines
