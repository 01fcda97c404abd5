"""Draws an arena and its fighters in plain characters, for the terminal."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from matrixc.core.text import width
from matrixc.fight.arena import PLAIN, START_ZONES, Arena, Hex, row_label
from matrixc.fight.effects import spelled
from matrixc.fight.rules.setup import Setup
from matrixc.fight.verbs.modifiers import TEXT

Ink = Literal["grid", "terrain", "blocked", "choice"] | int
"""What a stroke shows. A number is a fighter's seat."""

# A larger arena is drawn as its author typed it, without outlines, to keep it on one screen.
_MOST_OUTLINED_ROWS = 13
_MOST_OUTLINED_COLUMNS = 35


class Stroke(NamedTuple):
    """A piece of a line of the picture, and the colour that it is drawn in."""

    text: str
    ink: Ink = "grid"


_Canvas = dict[int, dict[int, Stroke]]


def marks(setup: Setup) -> tuple[str, ...]:
    """Return the fighters' initials, or their seats where initials would not tell them apart."""
    initials = tuple(duelist.name[:1].upper() for duelist in setup.duelists)
    distinct = set(initials) - {terrain.symbol for terrain in setup.arena.terrain}
    letters = "".join(initials)
    if letters.isascii() and letters.isalpha() and len(distinct) == len(initials):
        return initials
    return tuple(str(seat + 1) for seat in setup.seats)


def draw_arena(
    setup: Setup, fighters: Sequence[Hex], choices: Collection[Hex] = ()
) -> list[list[Stroke]]:
    """Return the lines of the picture. Each hex among `choices` shows its label."""
    cells = setup.arena.cells
    left = min(cell.column for cell in cells)
    columns = max(cell.column for cell in cells) - left + 1
    outlined = len(setup.arena.rows) <= _MOST_OUTLINED_ROWS and columns <= _MOST_OUTLINED_COLUMNS
    canvas: _Canvas = {}
    for at, (row, column, _) in enumerate(cells):
        contents = _hex_contents(setup, at, fighters, choices, outlined)
        if outlined:
            x, y = 2 * (column - left) + 5, 2 * row + 1
            _outline(canvas, x, y)
            canvas[y][x - 1] = contents
        else:
            y = row
            canvas.setdefault(y, {})[column - left + 4] = contents
        canvas[y][0] = Stroke(row_label(row))
    return [_line(canvas[y]) for y in sorted(canvas)]


def legend(arena: Arena) -> list[str]:
    """Return a line for each of the arena's special rules."""
    rules = [
        f"{kind.symbol}  {kind.name and f'{kind.name}: '}{spelled(kind.effects) or 'plain'}"
        for kind in arena.terrain
    ]
    return rules + [f"Everywhere, {effect}" for effect in arena.effects if effect.verb is not TEXT]


def _hex_contents(
    setup: Setup, at: Hex, fighters: Sequence[Hex], choices: Collection[Hex], outlined: bool
) -> Stroke:
    arena = setup.arena
    symbol = arena.cells[at].symbol
    special = any(terrain.symbol == symbol for terrain in arena.terrain)
    if at in fighters:
        seat = fighters.index(at)
        mark = marks(setup)[seat]
        return Stroke(f"[{mark}]" if outlined else mark, seat)
    if at in choices:
        label = arena.labels[at] + (symbol if special and width(symbol) == 1 else "")
        return Stroke(label[:3] if outlined else "*", "choice")
    if at in arena.blocked:
        return Stroke("###" if outlined else "#", "blocked")
    if special or symbol not in PLAIN + START_ZONES:
        return Stroke(f" {symbol}" if outlined else symbol, "terrain")
    return Stroke("" if outlined else PLAIN)


def _outline(canvas: _Canvas, x: int, y: int) -> None:
    for down, reach, sides in ((-1, 1, "/\\"), (0, 2, "||"), (1, 1, "\\/")):
        line = canvas.setdefault(y + down, {})
        line[x - reach], line[x + reach] = map(Stroke, sides)


def _line(strokes: dict[int, Stroke]) -> list[Stroke]:
    line, filled = [], 0
    for x, stroke in sorted(strokes.items()):
        gap = max(0, x - filled)
        line.append(stroke._replace(text=" " * gap + stroke.text))
        filled += gap + width(stroke.text)
    return line
