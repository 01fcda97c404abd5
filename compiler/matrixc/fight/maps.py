"""From the rows that an author drew to the rows of an arena."""

from collections.abc import Sequence
from itertools import pairwise

from matrixc.fight.arena import Arena, Terrain
from matrixc.fight.effects import Effect
from matrixc.fight.syntax import Definition, MapRow, Rule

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
