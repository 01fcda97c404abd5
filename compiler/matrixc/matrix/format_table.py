"""One table of a sheet in the canonical layout."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from matrixc.core.source import Line, Source
from matrixc.core.text import pad, width
from matrixc.matrix.parse.cells import RowReader, escaped
from matrixc.matrix.parse.lines import Row, parse_line
from matrixc.matrix.syntax import Comments, Roll, RowSyntax, SetSyntax, Text
from matrixc.matrix.tables import Mode, Outcome

GAP = "  "
_BAR = " | "
_ROLL_WIDTH = 4
# One very long maneuver should not push every other row's action off the screen.
_WIDEST_COLUMN = 100


def table_lines(move_set: SetSyntax, sets: Collection[str]) -> Iterator[tuple[str, Comments]]:
    """The header and rows, each with its comments."""
    if move_set.columns is None:
        if move_set.header:
            yield move_set.header.text, move_set.header_comments
        yield from ((_as_written(item), item.comments) for item in move_set.body)
        return
    table = _Table(move_set, [mode for mode in Mode if mode in move_set.columns])
    rows = [row for row in move_set.rows if row.cells]
    header, *lines = table.lined_up(rows, bars=False)
    # Spaces cannot tell the maneuver "Go to B" from the action; pipes always can.
    if not all(table.reads_back(line, row, sets) for line, row in zip(lines, rows, strict=True)):
        header, *lines = table.lined_up(rows, bars=True)
    yield header, move_set.header_comments
    if len(rows) == len(move_set.body):
        in_order = sorted(zip(lines, rows, strict=True), key=lambda pair: _lowest(pair[1]))
        yield from ((line, row.comments) for line, row in in_order)
        return
    # With a broken line among them, the rows stay in the order that the author knows.
    laid_out = iter(lines)
    for item in move_set.body:
        is_read = isinstance(item, RowSyntax) and item.cells
        yield next(laid_out) if is_read else _as_written(item), item.comments


@dataclass(frozen=True, slots=True)
class _Table:
    move_set: SetSyntax
    modes: Sequence[Mode]
    """Empty for a `Go To` table."""

    def lined_up(self, rows: Sequence[RowSyntax], *, bars: bool) -> list[str]:
        cells = [self._titles(bars), *(self._cells(row, bars) for row in rows)]
        widths = [
            max(width(cell) for cell in column if width(cell) <= _WIDEST_COLUMN)
            for column in zip(*cells, strict=True)
        ]
        widths[0] = max(widths[0], _ROLL_WIDTH)
        between = _BAR if bars else GAP
        return [between.join(map(pad, line, widths)).rstrip(" |") for line in cells]

    def reads_back(self, text: str, row: RowSyntax, sets: Collection[str]) -> bool:
        phrase = parse_line(text).phrase
        if not isinstance(phrase, Row) or _rolls(phrase.rolls) != _rolls(row.rolls):
            return False
        cells = RowReader(Line.of(Source("", [text]), 1), phrase, sets).cells(self.modes)
        return isinstance(cells, tuple) and [cell.outcome for cell in cells] == self._outcomes(row)

    def _titles(self, bars: bool) -> list[str]:
        over_action = [""] if bars else []
        titles = [title for mode in self.modes for title in (mode.column, *over_action)]
        return ["#", *(titles or ["Maneuver", "Go To"])]

    def _cells(self, row: RowSyntax, bars: bool) -> list[str]:
        cells = [_rolls(row.rolls)]
        for outcome in self._outcomes(row):
            is_one_cell = self.modes and not bars
            cells += [str(outcome)] if is_one_cell else [outcome.text, outcome.instruction]
        return list(map(escaped, cells))

    def _outcomes(self, row: RowSyntax) -> list[Outcome]:
        cells = [self.move_set.cell(row, mode) for mode in self.modes] or row.cells
        return [cell.outcome for cell in cells if cell]


def _as_written(item: RowSyntax | Text) -> str:
    if isinstance(item, Text):
        return item.text
    rolls = item.line.text[item.rolls[0].start : item.rolls[-1].end]
    rest = item.line.text[item.rolls[-1].end :].lstrip(":. ")
    # A gap after the roll keeps the line above from taking this one in.
    return (
        rolls + rest if rest.startswith("\t") else pad(rolls, _ROLL_WIDTH) + GAP + rest
    ).rstrip()


def _lowest(row: RowSyntax) -> int:
    return min(roll.low or 0 for roll in row.rolls)


def _rolls(rolls: Sequence[Roll]) -> str:
    return ",".join(map(_roll, sorted(rolls, key=lambda roll: roll.low or 0)))


def _roll(roll: Roll) -> str:
    if roll.low is None:
        return f"{roll.high} or less"
    if roll.high is None:
        return f"{roll.low}+"
    return str(roll.low) if roll.low == roll.high else f"{roll.low}-{roll.high}"
