"""One spelling for text that word processors and PDFs spell in many ways."""

import re
import unicodedata
from dataclasses import replace

from matrixc.core.source import Line
from matrixc.core.text import printable

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("‘’‚‛", "'"),
        **dict.fromkeys("“”„‟", '"'),
        "…": "...",
        **{char: unicodedata.normalize("NFKC", char) for char in "ﬀﬁﬂﬃﬄﬅﬆ"},
        **dict.fromkeys(map(chr, (0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F)), " "),
        "\u3000": " ",
        # Soft hyphens, spaces of no width, and the marks of direction that Word adds.
        **dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff", ""),
        # A no-break hyphen, and pdfium's mark for a hyphen at the end of a line.
        **dict.fromkeys("\u2011\ufffe", "-"),
    }
)
_UNUSUAL = re.compile("[^ -~\t]")
# Joiners shape Persian, Indic scripts and emoji. After an ASCII character they do nothing.
_IDLE_JOINERS = re.compile("(?<![^ -~\t])[\u200c\u200d]+")
# ASCII never combines with what precedes it, so each such stretch composes by itself.
_COMPOSABLE = re.compile("[ -~]?[^ -~\t]+")


def normalise(line: Line) -> Line:
    if is_normal(line.text):
        return line
    if all(len(_plain(char)) == 1 for char in set(_UNUSUAL.findall(line.text))):
        line = replace(line, text=_plain(line.text))  # Nothing moves, so the anchors hold.
    else:
        line = line.sub(_UNUSUAL, lambda match: _plain(match[0]))
    line = line.sub(_IDLE_JOINERS, lambda _: "")
    if unicodedata.is_normalized("NFC", line.text):
        return line
    return line.sub(_COMPOSABLE, lambda match: unicodedata.normalize("NFC", match[0]))


def is_normal(text: str) -> bool:
    if not _UNUSUAL.search(text):
        return True
    return (
        _plain(text) == text
        and unicodedata.is_normalized("NFC", text)
        and not _IDLE_JOINERS.search(text)
    )


def _plain(text: str) -> str:
    return printable(text.translate(_PLAIN))
