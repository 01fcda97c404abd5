"""Showing and aligning users' text on a terminal or in a fixed-width editor."""

import re
from collections.abc import Callable, Iterable, Sequence

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\uff0d"

# Control codes, overrides of the writing direction, and the surrogates of undecodable file names.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_ADDRESS_OR_DOUBLED_SLASH = re.compile(r"((?<=\w)://[^\s|\\]*)|/(?=\\*/)")
_ESCAPED_SLASH = re.compile(r"/\\(?=\\*/)")


def escape_slashes(text: str) -> str:
    """Write each `//` outside a web address as `/\\/`, which starts no comment."""
    return _ADDRESS_OR_DOUBLED_SLASH.sub(lambda match: match[1] or "/\\", text)


def unescape_slashes(text: str) -> str:
    """Undo `escape_slashes`."""
    return _ESCAPED_SLASH.sub("/", text)


def printable(text: str) -> str:
    """Replace each control code with a visible mark, so that text cannot steer a terminal."""
    return _UNPRINTABLE.sub(_mark, text)


def _mark(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(0x2400 + code) if code < 0x20 else "\ufffd"


def width(text: str) -> int:
    """Return the columns that `text` fills: two for CJK or emoji, none for a combining accent."""
    from rich.cells import cell_len  # The engines use this module, and need no library.

    return cell_len(text)


def pad(text: str, columns: int) -> str:
    """Add spaces to the end of `text` until it fills `columns`."""
    return text + " " * (columns - width(text))


def table(
    rows: Iterable[Sequence[str]],
    gap: str = "  ",
    *,
    aligns: str = "",
    measure: Callable[[str], int] = width,
    fit: Callable[[Iterable[int]], int] = max,
) -> list[str]:
    """Line up cells in columns. `aligns` has `<` or `>` for each column, and `<` is the default.

    `fit` chooses a column's width from those of its cells. A cell that is wider sticks out.
    """
    columns = []
    for at, cells in enumerate(zip(*rows, strict=True)):
        room = fit(map(measure, cells))
        spaced = ((cell, " " * (room - measure(cell))) for cell in cells)
        is_right = aligns[at : at + 1] == ">"
        columns.append([space + cell if is_right else cell + space for cell, space in spaced])
    return [gap.join(line).rstrip(gap) for line in zip(*columns, strict=True)]
