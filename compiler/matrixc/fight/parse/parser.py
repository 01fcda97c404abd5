"""A document's lines, gathered under their headings. Parsing always returns."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from matrixc.core.checks import SYNTAX, TOO_LARGE
from matrixc.core.diagnostics import Diagnostic
from matrixc.core.document import Document
from matrixc.core.source import Line
from matrixc.fight.arena import Arena, Terrain
from matrixc.fight.effects import Effect
from matrixc.fight.parse.lines import Stumble, read_line, read_map_row
from matrixc.fight.slips import Slip, mistaken
from matrixc.fight.syntax import (
    CardFile,
    Definition,
    Flavour,
    Heading,
    Item,
    Kind,
    MapRow,
    MapStart,
    Rule,
    Statement,
    Unread,
)

MOST_SYNTAX_ERRORS = 1000

_IN_CAPITALS = re.compile(r"\W*[A-Z]{3,}\b.*[a-z]")
_HAS_A_WORD = re.compile(r"([^\W\d])(?!\1)[^\W\d]{2}")


def parse_cards(document: Document) -> CardFile:
    reading = _Reading(document)
    for at, line in enumerate(document.lines):
        if len(reading.file.diagnostics) >= MOST_SYNTAX_ERRORS:
            return CardFile(document, [], [], [], [*reading.file.diagnostics, _given_up(line)])
        reading.take(line, partial(_statement_after, document, at))
    return reading.file


class _Reading:
    def __init__(self, document: Document) -> None:
        self.file = CardFile(document, [], [], [], list(document.diagnostics))
        self.items = self.file.preamble
        self.definition: Definition | None = None
        self.in_map = False
        self.is_lost = False
        """The last heading could not be read, so the lines below it belong to nothing."""

    @property
    def kind(self) -> Kind | None:
        return self.definition.kind if self.definition else None

    def take(self, line: Line, following: Callable[[], Statement | None]) -> None:
        found = self._map_row(line) or read_line(line)
        if isinstance(found, Stumble):
            # A sound file is read without loading this.
            from matrixc.fight.stumbles import diagnose

            self._take_slip(line, diagnose(line, found, self.kind), found)
        elif isinstance(found, Slip):
            self._take_slip(line, found)
        elif not self.is_lost and (slip := mistaken(line, found.statement, self.kind, following)):
            self._take_slip(line, slip)
        else:
            self._take_item(found)

    def _take_item(self, item: Item) -> None:
        statement = item.statement
        if isinstance(statement, Heading):
            self.items, self.is_lost = [], False
            self.definition = Definition(statement, self.items)
            self.file.definitions.append(self.definition)
        if statement and not isinstance(statement, Flavour | Unread):
            self.in_map = isinstance(statement, MapStart | MapRow)
        self.items.append(item)

    def _take_slip(self, line: Line, slip: Slip, stumble: Stumble | None = None) -> None:
        self.file.diagnostics.append(slip.diagnostic)
        unread = Unread(line.text, line.strip().span())
        heading = stumble and not slip.meant and self._could_be_a_heading(line, stumble)
        # With no gap above it, a lost heading may be a line of the last definition after all.
        if not (heading and self._after_gap()):
            self._take_item(
                Item(slip.meant if isinstance(slip.meant, Heading) else unread, "", False)
            )
            if self.definition:
                self.definition.faults.append(slip.diagnostic)
        if heading:
            self.file.lost_headings.append(unread)
            self.items, self.definition, self.is_lost = [], None, True

    def _after_gap(self) -> bool:
        return not self.items or self.items[-1].statement is None

    def _could_be_a_heading(self, line: Line, stumble: Stumble) -> bool:
        if line.text.split()[0].strip(":").casefold() in tuple(Kind):
            return "NUMBER" not in stumble.wanted
        stands_out = self._after_gap() and not line.text[0].isspace()
        return "KIND" in stumble.wanted and bool(stands_out or _IN_CAPITALS.match(line.text))

    def _map_row(self, line: Line) -> Item | Slip | None:
        if self.kind is not Kind.ARENA and not (self.is_lost or self.in_map):
            return None
        if not self.in_map and line.text.lstrip().startswith(">"):
            return None
        if item := read_map_row(line):
            return item
        drawn = line.slice(0, len(line.text.partition("//")[0])).strip()
        # Outside a map, `7+` would pass for a line of a deck, and `-----` is only a ruled line.
        suspect = drawn.text[:1] not in ">" if self.in_map else drawn.text[:1].isdigit()
        if suspect and not self.is_lost and not _HAS_A_WORD.search(drawn.text):
            hint = "draw each hex as one character, with a space between neighbours: `. . # .`"
            return Slip(SYNTAX.at(drawn.span(), "these hexes run into each other", hint=hint))
        return None


def _statement_after(document: Document, at: int) -> Statement | None:
    for below in range(at + 1, len(document.lines)):
        line = document.lines[below]
        item = read_line(line)
        if isinstance(item, Stumble):
            return Unread(line.text, line.span())
        if item.statement:
            return item.statement
    return None


def _given_up(line: Line) -> Diagnostic:
    message = f"this file has more than {MOST_SYNTAX_ERRORS:,} lines that cannot be read"
    return TOO_LARGE.at(line.span(), message, hint="check that it is a card file")


DEFAULT_ARENA = "Courtyard"
"""The name of a plain arena in the starter set."""


def map_lines(rows: Sequence[MapRow]) -> tuple[str, ...]:
    """The map without its margin. One that has lost all its indentation is centred again."""
    shifts = _centring(rows) or [-min((row.marks[0].offset for row in rows), default=0)] * len(rows)
    lines = []
    for row, shift in zip(rows, shifts, strict=True):
        line = [" "] * (row.marks[-1].offset + shift + 1)
        for mark in row.marks:
            line[mark.offset + shift] = mark.symbol
        lines.append("".join(line))
    return tuple(lines)


def _centring(rows: Sequence[MapRow]) -> list[int] | None:
    if not rows or any(row.marks[0].offset for row in rows):
        return None
    widths = [row.marks[-1].offset for row in rows]
    if any(abs(above - below) != 2 for above, below in pairwise(widths)):
        return None
    widest = max(widths)
    return [(widest - width) // 2 for width in widths]


def row_with_tab(rows: Sequence[MapRow]) -> MapRow | None:
    """A row whose place depends on the width of a tab. Tabs that start every row do no harm."""
    shared = min((len(row.text) - len(row.text.lstrip("\t")) for row in rows), default=0)
    return next((row for row in rows if "\t" in row.text[shared:]), None)


def build_arena(definition: Definition) -> Arena:
    by_symbol: dict[str, list[Effect]] = {}
    for rule in definition.lines(Rule):
        if rule.hex:
            by_symbol.setdefault(rule.hex.text, []).append(rule.effect)
    rows = map_lines(definition.lines(MapRow))
    terrain = tuple(Terrain(symbol, tuple(effects)) for symbol, effects in by_symbol.items())
    return Arena(definition.name.text, rows, terrain, definition.effects, definition.flavour)
