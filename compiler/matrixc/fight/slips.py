"""Lines that the grammar reads, but as something that their author cannot have meant."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from matrixc.core.checks import SYNTAX
from matrixc.core.diagnostics import Diagnostic, Fix
from matrixc.core.names import edit_distance
from matrixc.core.source import Line
from matrixc.fight.effects import TIMINGS
from matrixc.fight.parse.lines import read_line
from matrixc.fight.syntax import (
    GEAR,
    Copies,
    Heading,
    Item,
    Kind,
    Role,
    Statement,
    homes_of,
)

_ROLE_FOR = {
    Kind.WARRIOR: Role.IS,
    **dict.fromkeys(GEAR, Role.CARRIES),
    Kind.DECK: Role.PLAYS,
}


class Slip(NamedTuple):
    diagnostic: Diagnostic
    meant: Statement | None = None


def mistaken(
    line: Line,
    statement: Statement | None,
    kind: Kind | None,
    following: Callable[[], Statement | None],
) -> Slip | None:
    """`kind` is that of the heading above the line, and `following` gives the next statement."""
    if isinstance(statement, Heading):
        guesses = _other_than_heading(line, statement, kind, following)
    elif isinstance(statement, Copies) and kind is not Kind.DECK:
        guesses = _other_than_copies(statement)
    else:
        return None
    for text, message in guesses:
        meant = meaning(line, text)
        if meant and not isinstance(meant, Copies) and _is_no_new_heading(meant, statement):
            fix = Fix(f"Change to `{text}`", statement.span, text)
            hint = f"did you mean `{text}`?"
            return Slip(SYNTAX.at(statement.span, message, hint=hint, fix=fix), meant)
    return None


def meaning(line: Line, text: str) -> Statement | None:
    """What `text` would say in the place of `line`."""
    item = read_line(line.sub(re.compile(".+"), lambda _: text))
    return item.statement if isinstance(item, Item) else None


def _is_no_new_heading(meant: Statement, read: Statement) -> bool:
    return isinstance(read, Heading) or not isinstance(meant, Heading)


def _other_than_copies(copies: Copies) -> Iterator[tuple[str, str]]:
    number, words = copies.number, copies.name.text
    yield f"+{number} {words}", "a bonus needs its sign, with no space after a minus"
    yield f"{words.lower().removesuffix(' dice')} {number}", "the number comes after the word"


def _other_than_heading(
    line: Line, heading: Heading, above: Kind | None, following: Callable[[], Statement | None]
) -> Iterator[tuple[str, str]]:
    kind, name = heading.kind, heading.name.text

    def heads_nothing() -> bool:
        if line.text.startswith(kind.upper()):
            return False
        below = following()
        return below is None or isinstance(below, Heading) or kind not in homes_of(below)

    if kind in GEAR:
        word, _, points = name.casefold().rpartition(" ")
        if points.isdigit() and (_is_like_points(word) if word else heads_nothing()):
            yield f"{kind} points {points}", f"this looks like {kind} points, but defines a card"
    if above is Kind.DUELIST and kind in _ROLE_FOR and heads_nothing():
        message = f"this defines {kind.with_article}, and gives the duelist nothing"
        yield f"{_ROLE_FOR[kind]} {name}", message
    if kind is Kind.ACTION and heading.timing is None and (text := _with_timing_last(name)):
        yield f"ACTION {text}", "the timing goes last, in round brackets"


def _is_like_points(word: str) -> bool:
    return word in ("pts", "pool") or edit_distance(word[:9], "points") < 2


def _with_timing_last(name: str) -> str | None:
    """`Dash (move)` from `Dash [move]` and the like. `Counter-attack` has no timing in it."""
    timing = f"(?P<timing>{'|'.join(TIMINGS)})"
    for pattern in (
        rf"(?P<name>.*?\S)( [-–—]+ ?| ?[:,(\[{{] ?){timing}[]}}]?",
        rf"\({timing}\) (?P<name>.+)",
    ):
        if found := re.fullmatch(pattern, name, re.IGNORECASE):
            return f"{found['name']} ({found['timing'].lower()})"
    return None
