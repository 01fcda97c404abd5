"""Checks that an arena's map can be played on."""

from collections.abc import Iterator
from itertools import pairwise

from matrixc.core.checks import TOO_LARGE
from matrixc.core.diagnostics import Check, Diagnostic, Label, Severity
from matrixc.core.prose import shortened
from matrixc.fight.arena import MAX_HEXES, PLAIN, START_ZONES
from matrixc.fight.checks.effects import WRONG_TIMING
from matrixc.fight.checks.lines import DUPLICATE_STAT, MISPLACED_LINE, MISSING_STAT
from matrixc.fight.checks.names import DUPLICATE_NAME, UNKNOWN_NAME
from matrixc.fight.parse.parser import build_arena, map_lines, row_with_tab
from matrixc.fight.scope import Scope
from matrixc.fight.syntax import Definition, EffectLine, Flavour, MapRow, MapStart, Mark, Symbol
from matrixc.fight.verbs.standing import BLOCKED
from matrixc.fight.verbs.verb import Duration

_PIT = "ARENA Pit\n  map\n     A A\n    . . .\n     B B\n"

CROOKED_MAP = Check(
    "crooked-map",
    Severity.ERROR,
    finds="A map whose hexes do not interlock.",
    why="Each hex sits below the gap between two others, so every row is set one character "
    "to the side of the row above. Otherwise nobody can tell which hexes touch.",
    bad=_PIT.replace("     B B", "    B B"),
    good=_PIT,
)

START_ZONE = Check(
    "start-zone",
    Severity.ERROR,
    finds="A map with no open `A` or `B` hex, or with start hexes that are cut off from the rest.",
    why="Wherever the fighters start, they must be able to reach each other on foot.",
    bad=_PIT.replace(". . .", "# # #") + "  hex #: blocked\n",
    good=_PIT.replace(". . .", "# . #") + "  hex #: blocked\n",
)

UNUSED_HEX = Check(
    "unused-hex",
    Severity.WARNING,
    finds="A `hex` rule for a symbol that is not on the map.",
    why="Nobody can ever stand there.",
    bad=_PIT + "  hex L: at end of turn: burn self\n",
    good=_PIT.replace(". . .", ". L .") + "  hex L: at end of turn: burn self\n",
)

_MOST_LABELS = 4


def check_arena(arena: Definition, scope: Scope) -> Iterator[Diagnostic]:
    rows = arena.lines(MapRow)
    marks = [mark for row in rows for mark in row.marks]
    yield from _check_hex_rules(arena)
    if len(marks) > MAX_HEXES:
        message = f"this map has {len(marks):,} hexes"
        yield TOO_LARGE.at(arena.name.span, message, hint=f"the limit is {MAX_HEXES:,}")
    elif not arena.is_whole or len(arena.lines(MapStart)) > 1:
        return
    elif found := _missing_map(arena, rows):
        yield found
    else:
        yield from _check_symbols(arena, marks)
        if found := _crooked(rows) or _start_zones(arena, marks, scope):
            yield found


def _missing_map(arena: Definition, rows: list[MapRow]) -> Diagnostic | None:
    statements = [item.statement for item in arena.items if item.statement]
    for above, below in pairwise(line for line in statements if not isinstance(line, Flavour)):
        if isinstance(below, MapRow) and not isinstance(above, MapStart | MapRow):
            hint = "keep the rows together, below a line that says `map`"
            return MISPLACED_LINE.at(below.span, "this row of hexes is outside the map", hint=hint)
    if rows:
        return None
    hint = "add a line that says `map`, and draw the hexes below it, as in `A . . B`"
    return MISSING_STAT.at(arena.name.span, f"{shortened(arena.name.text)} has no map", hint=hint)


def _check_hex_rules(arena: Definition) -> Iterator[Diagnostic]:
    rules = [(rule.hex, rule) for rule in arena.lines(EffectLine) if rule.hex]
    for drawn in dict.fromkeys(symbol.text for symbol, _ in rules):
        yield from check_walls([rule for symbol, rule in rules if symbol.text == drawn])
    spellings: dict[str, Symbol] = {}
    named: dict[str, Symbol] = {}
    for symbol in arena.hexes:
        if symbol.name and (other := named.setdefault(symbol.text, symbol)).name != symbol.name:
            yield DUPLICATE_STAT.at(
                symbol.span,
                f"`{symbol.typed}` is already called {shortened(other.name)}",
                hint="name it once, or use another character for another kind of hex",
                related=[Label(other.span, "first named here")],
            )
        first = spellings.setdefault(symbol.text, symbol)
        if first.typed != symbol.typed:
            yield DUPLICATE_NAME.at(
                symbol.span,
                f"`{symbol.typed}` and `{first.typed}` are the same symbol",
                hint="letter case never matters: use another character for another kind of hex",
                related=[Label(first.span, "first used here")],
            )


def check_walls(rules: list[EffectLine]) -> Iterator[Diagnostic]:
    """Yield an error for each line of one terrain that needs a fighter, if it is blocked."""
    wall = next((rule for rule in rules if rule.effect.verb is BLOCKED), None)
    for rule in rules:
        if wall and rule.effect.verb.duration is not Duration.OF_THE_CARD:
            yield WRONG_TIMING.at(
                rule.span,
                f"`{rule.effect}` would never happen, as nobody can stand on a blocked hex",
                hint="remove one of the two lines",
                related=[Label(wall.span, "blocked here")],
            )


def _check_symbols(arena: Definition, marks: list[Mark]) -> Iterator[Diagnostic]:
    defined = {symbol.text: symbol for symbol in reversed(arena.hexes)}
    drawn = {mark.symbol: mark for mark in reversed(marks)}
    unknown = [mark for at, mark in drawn.items() if at not in (*defined, PLAIN, *START_ZONES)]
    unused = [name for symbol, name in defined.items() if symbol not in drawn]
    for mark in unknown:
        hint = f"add a line like `hex {mark.symbol}: blocked`, or draw a plain hex as `{PLAIN}`"
        related = [Label(name.span, "this is not on the map") for name in unused[:_MOST_LABELS]]
        message = f"nothing says what a `{mark.symbol}` hex is"
        yield UNKNOWN_NAME.at(mark.span, message, hint=hint, related=related)
    for name in () if unknown else unused:
        message = f"the map has no `{name.text}` hex"
        yield UNUSED_HEX.at(name.span, message, hint="draw one, or remove this line")


def _crooked(rows: list[MapRow]) -> Diagnostic | None:
    """Return an error if the map's hexes do not interlock."""
    if row := row_with_tab(rows):
        hint = "draw the map with spaces: editors do not agree on the width of a tab"
        return CROOKED_MAP.at(row.span, "a tab hides where these hexes are", hint=hint)
    sides: tuple[list[tuple[MapRow, Mark]], ...] = ([], [])
    for down, (row, line) in enumerate(zip(rows, map_lines(rows), strict=True)):
        shift = len(line) - len(row.text)
        for mark in row.marks:
            sides[(down + mark.offset + shift) % 2].append((row, mark))
    # The smaller group of hexes is the one out of step; in a tie, the top row is right.
    strays = min(sides, key=lambda side: (len(side), bool(side) and side[0][0] is rows[0]))
    if not strays:
        return None
    by_row: dict[int, list[Mark]] = {}
    for row, mark in strays:
        by_row.setdefault(id(row), []).append(mark)
    first, *others = (marks[0].span.to(marks[-1].span) for marks in by_row.values())
    return CROOKED_MAP.at(
        first,
        "these hexes are out of step with the rest of the map",
        hint="add or remove a space before them: each hex sits below a gap in the row above",
        related=[Label(span, "and these") for span in others[:_MOST_LABELS]],
    )


def _start_zones(definition: Definition, marks: list[Mark], scope: Scope) -> Diagnostic | None:
    """Return an error if a start zone is missing, or cut off from another."""
    arena = build_arena(definition, scope.resolve)
    if BLOCKED() in arena.effects:
        return None
    name = definition.name
    zones = dict(zip(arena.zone_letters, arena.start_zones, strict=True))
    if empty := [letter for letter, hexes in zones.items() if not hexes]:
        message = f"{shortened(name.text)} has no open start hex for {' or '.join(empty)}"
        hint = "draw the first fighter's start hexes as `A`, and the second's as `B`"
        return START_ZONE.at(name.span, message, hint=hint)
    first, *rest = arena.start_zones
    for own, other in ((first, rest[0][0]), *((zone, first[0]) for zone in rest)):
        reach = arena.walk([other])
        if cut_off := [at for at in own if at not in reach]:
            return START_ZONE.at(
                marks[cut_off[0]].span,
                "fighters who start on these two hexes can never meet",
                hint="open a path between them, of hexes that are not blocked",
                related=[Label(marks[other].span, "cut off from this one")],
            )
    return None
