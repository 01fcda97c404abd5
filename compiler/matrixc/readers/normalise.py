"""One spelling for text that word processors and PDFs spell in many ways."""

import re
import unicodedata
from functools import lru_cache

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
# Joiners shape Persian, Indic scripts and emoji. Beside an ASCII character they do nothing.
_IDLE_JOINERS = re.compile("(?<![^ -~\t])[\u200c\u200d]+|[\u200c\u200d]+(?![^ -~\t])")
# ASCII never joins what precedes it, so each such stretch can be normalised by itself.
_UNUSUAL = re.compile("[ -~]?[^ -~\t]+")


def normalise(line: Line) -> Line:
    text = line.text
    if is_normal(text):
        return line
    return line.sub(_UNUSUAL, lambda match: _normal(match[0]))


def is_normal(text: str) -> bool:
    return all(_normal(found) == found for found in _UNUSUAL.findall(text))


@lru_cache(maxsize=1024)
def _normal(text: str) -> str:
    plain = _IDLE_JOINERS.sub("", text.translate(_PLAIN))
    return unicodedata.normalize("NFC", printable(plain))
