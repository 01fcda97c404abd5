"""A card that was found without a heading, and what both ways of finding one share."""

import re
from typing import NamedTuple

from matrixc.core.checks import SYNTAX
from matrixc.core.diagnostics import Diagnostic
from matrixc.core.names import nearest
from matrixc.core.prose import listed, shortened
from matrixc.core.source import Line
from matrixc.fight.effects import TIMINGS
from matrixc.fight.parse.lines import read_line, try_line
from matrixc.fight.syntax import EffectLine, Item, Kind, Stat

TYPE = re.compile(
    rf"(?i)[\s*_#•-]*(?:(?P<timing>{'|'.join(TIMINGS)}) )?(?P<kind>{'|'.join(Kind)})(?P<plural>s)?"
    r"(?P<card>[\s:]+card(?P<cards>s)?)?(?:\s*[-–—:,/(]\s*(?P<rest>\w.*?))?[\s*_.:!)]*(?://.*)?"
)
"""A card's type, as in `Weapon`, `Action Card (Move)` and `Move Action`."""
TYPES = listed((kind.title() for kind in Kind), "or", most=len(Kind))
_OTHER_NAME = re.compile(r"(?i)^(?:(?P<Terrain>ground)|(?P<Equipment>armou?r))\b")


class Record(NamedTuple):
    kind: Kind
    name: Line
    lines: list[Line]
    """Fields such as `Cost: 1`, prose, and any line of a card file."""


class Remark(NamedTuple):
    """A line that is part of no card, such as a title. It is kept as a comment."""

    line: Line


Found = Record | Remark | Line | Diagnostic
"""A `Line` goes to the parser as it is."""


def record_of(name: Line | None, type_: Line, lines: list[Line]) -> Record | Diagnostic:
    """Return a card, with any further words of its type as a last line, or else its fault."""
    type_ = type_.sub(_OTHER_NAME, lambda found: found.lastgroup or "")
    if not (found := TYPE.fullmatch(type_.text)):
        guess = nearest(type_.text.split()[0], [kind.title() for kind in Kind])
        hint = f"did you mean `{guess}`?" if guess else f"the types are {TYPES}"
        return SYNTAX.at(
            type_.span(), f"`{shortened(type_.text)}` is not a type of card", hint=hint
        )
    kind = next(each for each in Kind if re.fullmatch(each, found["kind"], re.IGNORECASE))
    if not name or name.text.casefold() == "card":
        hint = f"put its name on the line above its type, or write `{kind.upper()} name`"
        return SYNTAX.at((name or type_).span(), "this card has no name", hint=hint)
    more = [type_.slice(*found.span(part)) for part in ("timing", "rest") if found[part]]
    timed = [prefixed("sequence: ", each) for each in more]
    more = [a if isinstance(read_line(a), Item) else b for a, b in zip(timed, more, strict=True)]
    return Record(kind, name, [*lines, *more])


def field_sample(label: str) -> Stat | EffectLine | None:
    """Return what the label gives with a number after it, if that makes a line of a card."""
    for item in map(try_line, (f"{label}: 1", f"{label}: +1")):
        if isinstance(item, Item) and isinstance(item.statement, Stat | EffectLine):
            return item.statement
    return None


def prefixed(words: str, line: Line) -> Line:
    """Return a line with words before it, all of which have the place of its first letter."""
    start = line.slice(0, 0).anchors[0]
    anchors = tuple(start._replace(offset=at) for at in range(len(words)))
    return Line(words, line.source, anchors).join([line], "") if words else line


def as_comment(line: Line) -> Line:
    words = line.strip()
    return words if not words.text or words.text.startswith("//") else prefixed("// ", words)
