"""Gathers a document's lines under their headings, and lines up the rows of its maps."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise, takewhile

from matrixc.core.checks import SYNTAX, TOO_LARGE
from matrixc.core.diagnostics import Diagnostic
from matrixc.core.document import Document
from matrixc.core.grammar import ParseFailure
from matrixc.core.source import Line
from matrixc.fight.arena import Arena, Terrain
from matrixc.fight.effects import Effect
from matrixc.fight.parse.clauses import ClauseError, Counters
from matrixc.fight.parse.composed import FIELD, Layout, declared, read_composed, read_counter
from matrixc.fight.parse.errors import Mistake, explain_failure
from matrixc.fight.parse.layout import laid_out
from matrixc.fight.parse.layout.blocks import is_heading
from matrixc.fight.parse.lines import read_line, read_map_row
from matrixc.fight.parse.misreadings import find_misreading, find_shared_limit
from matrixc.fight.syntax import (
    WITH_EFFECTS,
    CardFile,
    Definition,
    EffectLine,
    Flavour,
    Ground,
    Heading,
    Item,
    Kind,
    MapRow,
    MapStart,
    Reference,
    Statement,
    Timing,
    Unread,
)

MOST_SYNTAX_ERRORS = 1000

_IN_CAPITALS = re.compile(r"\W*[A-Z]{3,}\b.*[a-z]")
_HAS_A_WORD = re.compile(r"([^\W\d])(?!\1)[^\W\d]{2}")


def parse_cards(document: Document) -> CardFile:
    """Parse a card file. Syntax errors become diagnostics, and parsing goes on after them."""
    written, document = document, laid_out(document)
    parser = _Parser(document)
    for at, line in enumerate(document.lines):
        if len(parser.file.diagnostics) >= MOST_SYNTAX_ERRORS:
            return CardFile(
                document, [], [], [], [*parser.file.diagnostics, _too_many_errors(line)]
            )
        parser.take(line, partial(_statement_after, document, at))
    for definition in parser.file.definitions:
        if fault := find_shared_limit(definition):
            definition.faults.append(fault)
            parser.file.diagnostics.append(fault)
    return parser.file._replace(document=replace(written, notes=document.notes))


class _Parser:
    """Builds a `CardFile` a line at a time, keeping track of the heading that it is under."""

    def __init__(self, document: Document) -> None:
        self.file = CardFile(document, [], [], [], list(document.diagnostics))
        self.items = self.file.preamble
        self.definition: Definition | None = None
        self.in_map = False
        self.heading_is_lost = False
        """The last heading could not be read, so the lines below it belong to nothing."""
        self._lines_read = self._first_line = 0
        self._declared: Counters | None = None

    @property
    def kind(self) -> Kind | None:
        return self.definition.kind if self.definition else None

    def take(self, line: Line, following: Callable[[], Statement | None]) -> None:
        """Add a line to the file. `following` gives the next statement, if that is needed."""
        self._lines_read += 1
        special = self._map_row(line) or self._deck_line(line) or self._counter(line)
        found = special or read_line(line)
        if isinstance(found, ParseFailure):
            self._take_composed(line, found)
        elif isinstance(found, Mistake):
            self._take_mistake(line, found)
        elif not self.heading_is_lost and (
            mistake := find_misreading(line, found.statement, self.kind, following)
        ):
            self._take_mistake(line, mistake)
        else:
            self._take_item(found)

    def _take_composed(self, line: Line, failure: ParseFailure) -> None:
        """Read a line that is not a plain one, or else report it."""
        fault = None
        if self.heading_is_lost or self.kind in (None, *WITH_EFFECTS):
            effects = (
                e.statement for e in reversed(self.items) if isinstance(e.statement, EffectLine)
            )
            above = next((each.effect for each in effects), None)
            try:
                self._take_item(read_composed(line, self._counters(), above))
                return
            except ClauseError as error:
                fault = error
        self._take_mistake(line, explain_failure(line, failure, self.definition, fault), failure)

    def _counter(self, line: Line) -> Item | None:
        is_field = ":" in line.text and FIELD.fullmatch(Layout.of(line.text).text)
        return read_counter(line, self._counters()) if is_field else None

    def _counters(self) -> Counters:
        """Return the counters of the card that is being read, from all of its lines."""
        if self._declared is None:
            below = islice(self.file.document.lines, self._first_line, None)
            self._declared = declared(list(takewhile(lambda line: not is_heading(line), below)))
        return self._declared

    def _take_item(self, item: Item) -> None:
        statement = item.statement
        if isinstance(statement, Timing) and self._takes_timing(statement):
            self.items += [Item(None, item.comment, True)] if item.comment else []
            return
        if isinstance(statement, Heading):
            self.items, self.heading_is_lost = [], False
            self._first_line, self._declared = self._lines_read, None
            self.definition = Definition(statement, self.items)
            self.file.definitions.append(self.definition)
        if statement and not isinstance(statement, Flavour | Unread):
            self.in_map = isinstance(statement, MapStart | MapRow)
        self.items += [item, *(Item(rule, "", True) for rule in item.more)]

    def _takes_timing(self, timing: Timing) -> bool:
        """Put a timing in the heading above, and return whether that heading could take it."""
        card = self.definition
        if not card or card.kind is not Kind.ACTION or card.place not in (None, timing.place):
            return False
        card.heading = card.heading._replace(timing=timing.place)
        self.items[0] = self.items[0]._replace(statement=card.heading)
        return True

    def _take_mistake(
        self, line: Line, mistake: Mistake, failure: ParseFailure | None = None
    ) -> None:
        """Report a line that was not understood, and decide where the lines below it belong."""
        self.file.diagnostics.append(mistake.diagnostic)
        unread = Unread(line.text, line.strip().span())
        heading = failure and not mistake.meant and self._could_be_a_heading(line, failure)
        # With no gap above it, a lost heading may be a line of the last definition after all.
        if not (heading and self._after_gap()):
            self._take_item(
                Item(mistake.meant if isinstance(mistake.meant, Heading) else unread, "", False)
            )
            if self.definition:
                self.definition.faults.append(mistake.diagnostic)
        if heading:
            self.file.lost_headings.append(unread)
            self.items, self.definition, self.heading_is_lost = [], None, True

    def _after_gap(self) -> bool:
        return not self.items or self.items[-1].statement is None

    def _could_be_a_heading(self, line: Line, failure: ParseFailure) -> bool:
        if line.text.split()[0].strip(":").casefold() in tuple(Kind):
            return "NUMBER" not in failure.wanted
        stands_out = self._after_gap() and not line.text[0].isspace()
        return "KIND" in failure.wanted and bool(stands_out or _IN_CAPITALS.match(line.text))

    def _deck_line(self, line: Line) -> Item | None:
        found = read_line(line, "deck_line") if self.kind is Kind.DECK else None
        return found if isinstance(found, Item) else None

    def _map_row(self, line: Line) -> Item | Mistake | None:
        """Read a line as a row of a map, if it stands where one could be and looks like one."""
        if self.kind is not Kind.ARENA and not (self.heading_is_lost or self.in_map):
            return None
        if not self.in_map and line.text.lstrip().startswith(">"):
            return None
        if item := read_map_row(line):
            return item
        drawn = line.slice(0, len(line.text.partition("//")[0])).strip()
        # Outside a map, `7+` would pass for a line of a deck, and `-----` is only a ruled line.
        suspect = drawn.text[:1] not in ">" if self.in_map else drawn.text[:1].isdigit()
        if suspect and not self.heading_is_lost and not _HAS_A_WORD.search(drawn.text):
            hint = "draw each hex as one character, with a space between neighbours: `. . # .`"
            return Mistake(SYNTAX.at(drawn.span(), "these hexes run into each other", hint=hint))
        return None


def _statement_after(document: Document, at: int) -> Statement | None:
    """Return the first statement below line `at`."""
    for below in range(at + 1, len(document.lines)):
        line = document.lines[below]
        item = read_line(line)
        if isinstance(item, ParseFailure):
            return Unread(line.text, line.span())
        if item.statement:
            return item.statement
    return None


def _too_many_errors(line: Line) -> Diagnostic:
    message = f"this file has more than {MOST_SYNTAX_ERRORS:,} lines that cannot be read"
    return TOO_LARGE.at(line.span(), message, hint="check that it is a card file")


def map_lines(rows: Sequence[MapRow]) -> tuple[str, ...]:
    """Return the map without its margin. A map that has lost all its indentation is centred."""
    shifts = _centring(rows) or [-min((row.marks[0].offset for row in rows), default=0)] * len(rows)
    lines = []
    for row, shift in zip(rows, shifts, strict=True):
        line = [" "] * (row.marks[-1].offset + shift + 1)
        for mark in row.marks:
            line[mark.offset + shift] = mark.symbol
        lines.append("".join(line))
    return tuple(lines)


def _centring(rows: Sequence[MapRow]) -> list[int] | None:
    """Return the indentation that centres each row, if the map seems to have lost its own."""
    if not rows or any(row.marks[0].offset for row in rows):
        return None
    widths = [row.marks[-1].offset for row in rows]
    if any(abs(above - below) != 2 for above, below in pairwise(widths)):
        return None
    widest = max(widths)
    return [(widest - width) // 2 for width in widths]


def row_with_tab(rows: Sequence[MapRow]) -> MapRow | None:
    """Return a row whose place depends on a tab's width. Tabs that start every row do no harm."""
    shared = min((len(row.text) - len(row.text.lstrip("\t")) for row in rows), default=0)
    return next((row for row in rows if "\t" in row.text[shared:]), None)


def build_arena(definition: Definition, resolve: Callable[[Reference], Definition | None]) -> Arena:
    by_symbol: dict[str, list[Effect]] = {symbol.text: [] for symbol in definition.hexes}
    names = {symbol.text: symbol.name for symbol in reversed(definition.hexes) if symbol.name}
    looks = {symbol: definition.look(symbol) for symbol in by_symbol}
    for ground in definition.lines(Ground):
        if defined := resolve(ground.reference):
            symbol = ground.hex.text
            by_symbol[symbol] += defined.effects
            names[symbol], looks[symbol] = defined.name.text, defined.look() | looks[symbol]
    for rule in definition.lines(EffectLine):
        if rule.hex:
            by_symbol[rule.hex.text].append(rule.effect)
    rows = map_lines(definition.lines(MapRow))
    terrain = tuple(
        Terrain(symbol, tuple(effects), names.get(symbol, ""), **looks[symbol])
        for symbol, effects in by_symbol.items()
    )
    return Arena(definition.name.text, rows, terrain, definition.effects, definition.flavour)
