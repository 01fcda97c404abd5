"""Rewrites a card file in its canonical layout."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import pairwise
from typing import assert_never

from matrixc.core.diagnostics import has_errors
from matrixc.core.document import Document
from matrixc.core.source import Line, Span
from matrixc.fight.parse.layout import laid_out
from matrixc.fight.parse.lines import read_line
from matrixc.fight.parse.parser import map_lines, parse_cards, row_with_tab
from matrixc.fight.syntax import (
    Art,
    Copies,
    EffectLine,
    Flavour,
    Ground,
    Heading,
    Item,
    MapRow,
    MapStart,
    Stat,
    Statement,
    Timing,
    Unread,
    Use,
)
from matrixc.readers.read import read_text

INDENT = "  "
MAP_INDENT = 2 * INDENT


def format_cards(document: Document) -> str | None:
    """Return the formatted text, or None if a line was not understood."""
    file = parse_cards(document)
    if has_errors(file.diagnostics):
        return None
    lines: list[str] = []
    # Lint warns of these, so their indentation must not be tidied away.
    indented = {rule for definition in file.definitions for rule in definition.indented}
    for items in (file.preamble, *(definition.items for definition in file.definitions)):
        end = _end_of_definition(items)
        lines += [*_inside(items[:end], indented), "", *(item.comment for item in items[end:])]
    spaced = [line for above, line in pairwise(["", *lines]) if above or line]
    return "\n".join(spaced).strip("\n") + "\n" if any(lines) else ""


def as_card_file(document: Document, bring: Callable[[str, Span], str] | None = None) -> str:
    """Return a card file that says what a document does. `bring` gives each picture's new path."""
    lines = (_repathed(line, bring) if bring else line.text for line in laid_out(document).lines)
    text = "\n".join(lines).strip("\n") + "\n"
    return format_cards(read_text(text, ".cards")) or text


def _repathed(line: Line, bring: Callable[[str, Span], str]) -> str:
    match read_line(line):
        case Item(Art(path, _, "art") as art, comment) if (moved := bring(*path)) != path.text:
            return f"{INDENT}{art._replace(path=path._replace(text=moved))}  {comment}"
    return line.text


def _end_of_definition(items: Sequence[Item]) -> int:
    """Return the index after a definition's last statement and the indented comments below it."""
    end = max((at + 1 for at, item in enumerate(items) if item.statement), default=0)
    while 0 < end < len(items) and items[end].comment and items[end].indented:
        end += 1
    return end


def _inside(items: Sequence[Item], indented: Container[Statement]) -> Iterator[str]:
    """Yield the formatted lines of one definition."""
    rows = [item.statement for item in items if isinstance(item.statement, MapRow)]
    # Tabs make a map's shape uncertain, so such rows are left as they are for lint to report.
    drawn = iter(
        [row.text for row in rows]
        if row_with_tab(rows)
        else [MAP_INDENT + line for line in map_lines(rows)]
    )
    for item in items:
        if item.statement is None:
            yield from [INDENT + item.comment] if item.comment else []
        else:
            text = next(drawn) if isinstance(item.statement, MapRow) else _spell(item.statement)
            margin = INDENT if item.statement in indented else ""
            yield f"{margin}{text}  {item.comment}".rstrip()


def _spell(statement: Statement) -> str:
    """Return the canonical text of a statement."""
    match statement:
        case Heading(kind, name, timing):
            return f"{kind.upper()} {statement.typed or name.text}" + (
                f" ({timing})" if timing else ""
            )
        case Timing(place):
            return f"{INDENT}timing ({place})"
        case Flavour(text):
            return f"> {text}".rstrip()
        case Stat(name, value):
            return f"{INDENT}{name} {value}"
        case Use(role, names):
            return f"{INDENT}{role} {', '.join(name.text for name in names)}"
        case Copies(number, name):
            return f"{INDENT}{number} {name.text}"
        case Ground(symbol):
            return f"{INDENT}{symbol}"
        case MapStart():
            return f"{INDENT}map"
        case Art() | EffectLine():
            return f"{INDENT}{statement}"
        case MapRow() | Unread():
            return statement.text
        case _:
            assert_never(statement)
