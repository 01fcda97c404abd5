"""Cleaning up text: repairing garbled letters, and giving look-alikes one spelling."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from matrixc.core.source import Line
from matrixc.core.text import printable
from matrixc.readers.errors import UnreadableError

LOST_LETTER = "\ufffd"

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
_NEEDLESS_JOINERS = re.compile("(?<![^ -~\t])[\u200c\u200d]+")
# ASCII never combines with what precedes it, so each of these runs can be composed alone.
_COMPOSABLE = re.compile("[ -~]?[^ -~\t]+")
# ftfy changes nothing outside these runs. A space or a `?` can stand for a byte that was lost.
_REPAIRABLE = re.compile("[^ -~\t\n][^!->@-~\t\n]*")
_SOUND_RUNS = {mark + space for mark in "–—’" for space in ("", " ")}
SURELY_GARBLED = re.compile("â€|ï»¿|[a-z]Ã[^ -~\t\n]")
"""What sound text never has, unlike the end of `“IRMÃ”`, which looks like a garbled `Ô`."""


def repair_mojibake(lines: Sequence[Line]) -> Sequence[Line]:
    """Undo the garbling of `é` to `Ã©`, and refuse text that is garbled in part or past repair."""
    text = "\n".join(line.text for line in lines)
    if set(_REPAIRABLE.findall(text)) <= _SOUND_RUNS:
        return lines
    from ftfy import fix_encoding  # This takes longer to import than a sheet does to check.

    # Repairing parts of a text would spoil some sound ones.
    fixed = fix_encoding(text, fix_c1_controls=False, decode_inconsistent_utf8=False)
    if fixed == text and not SURELY_GARBLED.search(text):
        return lines
    # Replacing run by run keeps the rest of each line at its place in the file.
    new_runs = iter(_REPAIRABLE.findall(fixed))
    repaired = [line.sub(_REPAIRABLE, lambda _: next(new_runs)) for line in lines]
    for before, after in zip(lines, repaired, strict=True):
        lost = LOST_LETTER not in before.text and re.search(LOST_LETTER, after.text)
        if found := lost or SURELY_GARBLED.search(after.text):
            raise UnreadableError(
                "the text is garbled: it was saved as UTF-8, then opened in another encoding",
                "open the original as UTF-8 and copy it again, or retype the garbled letters",
                after.span(*found.span()),
            )
    return repaired


def normalise(line: Line) -> Line:
    """Give a line plain quotes, spaces and hyphens, composed accents and no control codes."""
    if is_normal(line.text):
        return line
    if all(len(_plain(char)) == 1 for char in set(_UNUSUAL.findall(line.text))):
        line = replace(line, text=_plain(line.text))  # Nothing moves, so the anchors hold.
    else:
        line = line.sub(_UNUSUAL, lambda match: _plain(match[0]))
    line = line.sub(_NEEDLESS_JOINERS, lambda _: "")
    if unicodedata.is_normalized("NFC", line.text):
        return line
    return line.sub(_COMPOSABLE, lambda match: unicodedata.normalize("NFC", match[0]))


def is_normal(text: str) -> bool:
    """Return whether `normalise` would leave this text unchanged."""
    if not _UNUSUAL.search(text):
        return True
    return (
        _plain(text) == text
        and unicodedata.is_normalized("NFC", text)
        and not _NEEDLESS_JOINERS.search(text)
    )


def _plain(text: str) -> str:
    return printable(text.translate(_PLAIN))
