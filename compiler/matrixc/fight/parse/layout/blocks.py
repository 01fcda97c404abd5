"""Finds the cards that are set out as the rulebook's are: a name, with its type under it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from matrixc.core.source import Line
from matrixc.fight.effects import TIMINGS
from matrixc.fight.parse.layout.records import TYPE, Found, Record, Remark, as_comment, record_of
from matrixc.fight.parse.lines import read_line
from matrixc.fight.syntax import Copies, Heading, Item, Kind

_TYPE_LABEL = re.compile(r"(?i)\W*(card )?type\s*:\s*(?=\w)")
_NAME = re.compile(r"(?i)\s*(?:(?:card )?name\s*:\s*|#+ +)?(.*?)\s*")
_UNKNOWN_TYPE = re.compile(r"[A-Z]\w+ (Card|CARD)")
_KIND_CARD = rf"(?P<type>(?:{'|'.join(Kind)}) card)"
_ONE_LINE = (
    re.compile(rf"(?i)(?P<name>[^:]+?)(?: [-–—] | \(|[:,] ){_KIND_CARD}\)?"),
    re.compile(rf"(?i){_KIND_CARD}: (?!({'|'.join(TIMINGS)})$)(?P<name>[^:]+)"),
)
_SENTENCE = re.compile(r".*[a-z]{3}\.")


class _Opening(NamedTuple):
    """A card's name and type, which stand in the lines from `start` up to `end`."""

    start: int
    end: int
    name: Line | None
    type: Line


def cards_in_blocks(lines: Sequence[Line]) -> Iterator[Found]:
    """Yield each such card with its lines, and any line that is under a heading as it is."""
    openings: list[_Opening] = []
    for at in range(len(lines)):
        if opening := _opening(lines, at, openings[-1].end if openings else 0):
            openings.append(opening)
    if not openings:
        yield from lines
        return
    top = _without_title(lines[: openings[0].start])
    yield from top if any(map(is_heading, top)) else map(Remark, top)
    ends = [*(each.start for each in openings[1:]), len(lines)]
    for opening, end in zip(openings, ends, strict=True):
        below = _without_title(lines[opening.end : end])
        gaps = pairwise([opening.type, *below])
        own = next((at for at, pair in enumerate(gaps) if _ends_card(*pair)), len(below))
        yield (found := record_of(opening.name, opening.type, below[:own]))
        if not isinstance(found, Record):
            yield from map(as_comment, lines[opening.start : opening.end + own])
        yield from below[own:]


def is_heading(line: Line) -> bool:
    return isinstance(item := read_line(line), Item) and isinstance(item.statement, Heading)


def _opening(lines: Sequence[Line], at: int, first: int) -> _Opening | None:
    """Return the opening whose type is on line `at`. Its name is not above line `first`."""
    text = lines[at].text.strip()
    if text.startswith((">", "//")) or not (TYPE.match(text) or re.search("(?i)card|type", text)):
        return None
    line = lines[at].strip()
    if found := next(filter(None, (pattern.fullmatch(text) for pattern in _ONE_LINE)), None):
        name, type_ = (line.slice(*found.span(part)) for part in ("name", "type"))
        if not _TYPE_LABEL.match(text) and (found.start("type") == 0 or not _is_statement(name)):
            return _Opening(at, at + 1, name, type_)
    label = _TYPE_LABEL.match(text)
    type_ = line.slice(label.end()) if label else line
    known = TYPE.fullmatch(type_.text)
    if known and not label:
        # `Weapon: Sai` is a heading, and `Weapon Cards` a title.
        is_named = known["rest"] and not (known["card"] or text.endswith(")"))
        if is_named or known["plural"] or known["cards"]:
            return None
    elif not (label or _UNKNOWN_TYPE.fullmatch(text)) or (not label and _is_statement(line)):
        return None
    above = next((n for n in range(at - 1, first - 1, -1) if re.search(r"\w", lines[n].text)), None)
    is_begun = lines[at].text[0].isspace() and text.islower() and text.isalpha()
    if is_begun and above is not None and is_heading(lines[above]):
        return None  # An indented `weapon` under a heading is the start of `weapon points`.
    if above is not None and _is_name(lines, above, at):
        words = _NAME.fullmatch(lines[above].text)
        return _Opening(above, at + 1, lines[above].slice(*words.span(1)) if words else None, type_)
    return _Opening(at, at + 1, None, type_) if known and known["card"] else None


def _is_name(lines: Sequence[Line], at: int, type_at: int) -> bool:
    """Return whether a line is a name, and not the last line of the card before."""
    text = lines[at].text.strip()
    if text.startswith((">", "//")) or _SENTENCE.fullmatch(text):
        return False
    is_after_gap, is_next = at == 0 or not lines[at - 1].text.strip(), at + 1 == type_at
    is_marked = lines[at].is_heading or (is_after_gap and is_next)
    return is_marked or ((is_after_gap or is_next) and not _is_statement(lines[at]))


def _is_statement(line: Line) -> bool:
    return isinstance(item := read_line(line), Item) and not isinstance(item.statement, Copies)


def _ends_card(above: Line, line: Line) -> bool:
    """Return whether a line is a heading, unlike the sentence `Weapon attacks miss you.`."""
    stands_out = not above.text.strip() and not _SENTENCE.fullmatch(line.text.strip())
    return is_heading(line) and (stands_out or line.text.split()[0].isupper())


def _without_title(lines: Sequence[Line]) -> list[Line]:
    """Make a comment of a last line such as `Weapon Cards`, which heads the cards after it."""
    last = next((line for line in reversed(lines) if line.text.strip()), None)
    return [as_comment(x) if x is last and TYPE.fullmatch(x.text) else x for x in lines]
