"""Tells the marks that belong to a name, as in `*Sigh*`, from the punctuation around it.

The grammar skips both alike, so a name's token is widened here.
"""

import re

_DASH = r"\-\u2010-\u2015\u2212"
_MARK = rf"[{_DASH}.,:;=|*!•]"
_SEPARATOR = rf"(?:[{_DASH}]+|[.,:;=|•])"

# What ends the word before the name, as in `Weapon:`, and then any separator that stands alone.
_BEFORE = re.compile(rf"(?:\S*\s+|{_SEPARATOR})?(?:{_SEPARATOR}\s+)*")
_AFTER = re.compile(rf"(?:{_MARK}|\s)*")
_AFTER_IN_A_LIST = re.compile(rf"(?:(?![,;]){_MARK}|\s)*")
_OPENING = re.compile(rf"\s*({_MARK}*)")
_STRAY = re.compile(rf"(?:\s{_SEPARATOR}|[\s.,:;])$")
# A full stop is a name's own if the name has another, or ends in a word as short as `Jr`.
_OWN_END = re.compile(r"(?:\..*\.|\s[^\W\d]{1,2}\.|^:.*:)(?<!\s\.)$")
_LONE_DASH = re.compile(rf"(?<=\s)[{_DASH}]+(?=\s)")
_EDGES = re.compile(rf"^(?:(?![-.]\d){_MARK}|\s)+|(?<![{_DASH}.,:;|*\s])[{_DASH}.,:;|*\s]+$")


def extent(text: str, after: int, start: int, end: int, *, listed: bool) -> tuple[int, int]:
    """Return where the name around `text[start:end]` starts and ends.

    The word before it ends at `after`. A `listed` name stays between its commas.
    """
    if listed:
        after = max(after, text.rfind(",", after, start), text.rfind(";", after, start))
    first = _end_of(_BEFORE.match(text, after, start))
    last = _end_of((_AFTER_IN_A_LIST if listed else _AFTER).match(text, end))
    name = text[first:last].rstrip()
    # In `**WEAPON Sword**`, the marks close the line and not the name.
    if opening := _OPENING.findall(text)[0]:
        name = name.removesuffix(opening[::-1]) if name.count(opening[::-1]) % 2 else name
    while not _OWN_END.search(name) and (stray := _STRAY.search(name, end - first)):
        name = name[: stray.start()]
    return first, max(end, first + len(name))


def as_typed(text: str, after: int, name: str) -> str:
    """Return a name with the dashes and the full stop that may be meant, as in `- 1 Up.`."""
    start = max(after, text.find(name, after))
    stop = "." if text.startswith(".", start + len(name)) else ""
    return " ".join([*_LONE_DASH.findall(text, after, start), *name.split()]) + stop


def bare(name: str) -> str:
    """Return a name without the marks at its ends, which a line that refers to it may leave off."""
    return _EDGES.sub("", name)


def _end_of(match: re.Match[str] | None) -> int:
    assert match, "each pattern matches the empty text"
    return match.end()
