"""Reading a TOML file as people type and save it, with the place of each key and value."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from matrixc.core.source import Source, Span
from matrixc.readers import formats
from matrixc.readers.errors import TooLargeError, UnreadableError
from matrixc.readers.text import decode, split_lines

MOST_BYTES = 64 * 1024
_MOST_FAULTS = 20

Key = tuple[str, ...]

_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_STRAIGHT = str.maketrans("“”„‘’\xa0", '"""\'\' ')
# In `"art\back.png"`, TOML would read `\b` as a backspace.
_PATH = re.compile(
    r'(?i)(?<=["“”])[^"“”]*\.(?:png|jpe?g|webp|gif|svg|md|markdown|txt|[ot]tf|ttc)(?=["“”])'
)
_BACKSLASH = re.compile(r"\\(?!u[0-9a-fA-F]{4})")
_TABLE = re.compile(r"\s*+\[++(?P<key>[^\[\]]++)\]++\s*+(?:#.*)?")
_PAIR = re.compile(
    r"""\s*+(?P<key>(?:"[^"]*+"|'[^']*+'|[^=\#])++) = \s*+
    (?P<value>(?:"[^"]*+"|'[^']*+'|[^\#])*+) .*""",
    re.VERBOSE,
)


class Place(NamedTuple):
    key: Span
    value: Span


@dataclass(frozen=True, slots=True)
class Toml:
    source: Source
    values: dict[str, object]
    """Numbers with a point are `Decimal`s, so that `version = 1.10` keeps its zero."""
    places: dict[Key, Place]
    fault: UnreadableError | None
    """What is wrong with the first line that was left out. Later ones may only follow from it."""

    def place(self, *key: str) -> Place:
        """Return where a key is written, or else the inline table that holds it."""
        nowhere = Place(self.source.start, self.source.start)
        return self.places.get(key) or (self.place(*key[:-1]) if key else nowhere)


def read_toml(data: bytes, path: str) -> Toml:
    """Read a file's content, leaving out lines that are not TOML. Raise if little else is left."""
    if len(data) > MOST_BYTES:
        message = f"this file is larger than the limit of {MOST_BYTES // 1024} KB"
        raise TooLargeError(message, "check that it holds only the game's settings")
    formats.refuse_unsupported(data)
    source = Source(path, split_lines(decode(data)[0]))
    lines = [_PATH.sub(_with_slashes, line) for line in source.lines]
    faults: list[UnreadableError] = []
    while len(faults) < _MOST_FAULTS:
        try:
            values = tomllib.loads("\n".join(lines) + "\n", parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError) as error:
            reason, number, column = _position(str(error), lines)
            # Curly quotes are right inside a text, so only a line that fails loses them.
            line, lines[number - 1] = lines[number - 1], lines[number - 1].translate(_STRAIGHT)
            if line == lines[number - 1]:
                span = Span(source, number, column, number, column + 1)
                faults.append(UnreadableError(*_explain(reason, line), span))
                lines[number - 1] = ""
        else:
            places = dict(reversed(list(_places(source, lines))))
            return Toml(source, values, places, next(iter(faults), None))
    raise faults[0]


def _with_slashes(path: re.Match[str]) -> str:
    return _BACKSLASH.sub("/", path[0])


def _position(error: str, lines: list[str]) -> tuple[str, int, int]:
    """Split tomllib's message into its reason, line and column."""
    found = _POSITION.fullmatch(error)
    if found and found[2]:
        return found[1], min(int(found[2]), len(lines)), int(found[3])
    # The file ended inside a text or a list, which the last line to open one is to blame for.
    opening = re.compile(r"=\s*(\"{3}|'|\[)" if found else "=")
    number = max((n for n, line in enumerate(lines, 1) if opening.search(line)), default=1)
    return "Unterminated" if found else "Invalid value", number, 1


def _explain(reason: str, line: str) -> tuple[str, str]:
    """Return a message and a hint, in an author's words, for what tomllib refused."""
    pair = _PAIR.fullmatch(line)
    key, value = (pair["key"].strip(), pair["value"].strip()) if pair else ("", "")
    if reason.startswith(("Cannot", "Duplicate")):
        return f"`{key or line.strip()}` is given twice", "keep one of the two"
    if reason.startswith(("Unescaped", "Invalid hex", "Escaped")):
        return "a backslash has a special meaning between quotes", "write `\\\\` for one"
    if reason.startswith(("Unterminated", "Unclosed", "Illegal character '\\n'")):
        return (
            "a text or a list is not closed",
            'end a text with `"`, put `"""` before and after a text of several lines, '
            'and write a list as `["Jayman", "Agent"]`',
        )
    if line.lstrip().startswith("//") or (pair and re.search(r'["\]\d]\s*//', value)):
        return "`//` starts no comment in this file", "start a comment with `#`"
    if not pair:
        return (
            "this line is not a setting",
            'write a setting as `title = "Kitchen Wars"`, a section as `[modes]`, '
            "and start a comment with `#`",
        )
    if not _key(key):
        return f"the name `{key}` needs quotes", f'write `"{key}" = {value}`'
    if not value:
        return f"`{key}` has no value", "give it one, or delete the line"
    if re.fullmatch(r"[\d.]+\s*%", value):
        return "a number has no `%` after it", f"write `{key} = {value.rstrip('% ')}`"
    if value.startswith("["):
        return "this list cannot be read", f'write it as `{key} = ["Jayman", "Agent"]`'
    if value.startswith(('"', "'")):
        return (
            "this text goes on after its closing quote, or holds a control code",
            'write a quote inside a text as `\\"`, and start a comment with `#`',
        )
    return f"the value of `{key}` needs quotes", f'write `{key} = "{value}"`'


def _places(source: Source, lines: list[str]) -> Iterator[tuple[Key, Place]]:
    """Yield each key with its place, of which tomllib keeps no record."""

    def span(number: int, found: re.Match[str], group: str) -> Span:
        start = found.start(group) + 1
        return Span(source, number, start, number, start + len(found[group].rstrip()))

    table: Key = ()
    for number, line in enumerate(lines, 1):
        if heading := _TABLE.fullmatch(line):
            key = table = _key(heading["key"]) or table
            place = Place(span(number, heading, "key"), span(number, heading, "key"))
        elif (pair := _PAIR.fullmatch(line)) and (own := _key(pair["key"])):
            key, place = table + own, Place(span(number, pair, "key"), span(number, pair, "value"))
        else:
            continue
        yield from ((key[:length], place) for length in range(1, len(key) + 1))


def _key(written: str) -> Key:
    """Return the parts of a dotted key without their quotes, or none if it is not a key."""
    parts: list[str] = []
    with suppress(tomllib.TOMLDecodeError):
        nested = tomllib.loads(f"{written} = 0")
        while nested:
            ((part, nested),) = nested.items()
            parts.append(part)
    return tuple(parts)
