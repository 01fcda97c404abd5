"""The one canonical layout of a sheet: the rulebook's tables, lined up with spaces."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from matrixc.core.source import Line, Source
from matrixc.core.text import pad, width
from matrixc.matrix.parse.cells import RowReader
from matrixc.matrix.parse.grammar import parse_line
from matrixc.matrix.parse.phrases import Prose, Row
from matrixc.matrix.parse.statements import set_label
from matrixc.matrix.syntax import (
    CharacterSyntax,
    Comments,
    Roll,
    RowSyntax,
    SetSyntax,
    SheetSyntax,
    Text,
)
from matrixc.matrix.tables import Mode, Outcome, heading

_GAP = "  "
_BAR = " | "
_ROLL_WIDTH = 4
# One very long maneuver should not push every other row's action off the screen.
_WIDEST_COLUMN = 100


class _TableLine(NamedTuple):
    cells: Sequence[str]
    """A single cell is a line that is kept as it was written."""
    comments: Comments


def format_sheet(tree: SheetSyntax) -> str:
    """Prose before the first character is kept as comments; page numbers are left out."""
    blocks = []
    banners = deque(tree.banners)
    for character in tree.characters:
        banner = ""
        while banners and banners[0].span.line < character.name.span.line:
            banner = banners.popleft().text
        blocks += [f"{banner}\n"] if banner else []
        preface = (_commented(f"// {text.text}", text.comments) for text in character.preface)
        lines = "".join(f"{line}\n" for line in chain.from_iterable(preface))
        blocks.append(lines + format_character(character))
    if tree.closing_comments:
        blocks.append("\n".join(tree.closing_comments) + "\n")
    return "\n".join(blocks)


def format_character(character: CharacterSyntax) -> str:
    """Lines that could not be read are kept as they are, so nothing is lost or mended by guess."""
    names = {move_set.name for move_set in character.sets}
    blocks = [
        list(_introduction(character)),
        [line for text in character.strays for line in _commented(text.text, text.comments)],
        *(list(_set(move_set, names)) for move_set in character.ordered_sets),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _introduction(character: CharacterSyntax) -> Iterator[str]:
    if character.has_name_line:
        yield from _commented(name_line(character.name.text), character.name.comments)
    for line in character.description:
        yield from _commented(f"> {line.text}".rstrip(), line.comments)


def name_line(name: str) -> str:
    """A name that could pass for a row or a heading, such as `2 FACE`, is marked as a title."""
    phrase = parse_line(name).phrase
    is_plain = isinstance(phrase, Prose) and not (phrase.cells.deeds or set_label(name))
    return _escaped(name if is_plain and not name.startswith("#") else f"# {name}")


def _commented(line: str, comments: Comments) -> Iterator[str]:
    yield from comments.above
    yield f"{line}{_GAP}{comments.beside}" if comments.beside else line


def _set(move_set: SetSyntax, names: set[str]) -> Iterator[str]:
    yield from _commented(_heading(move_set), move_set.heading_comments)
    rows = [row for row in move_set.rows if row.cells]
    is_whole = len(rows) == len(move_set.body)
    body = sorted(rows, key=_lowest) if is_whole else move_set.body
    table = _table(move_set, body, split=False)
    lines = _lined_up(table, _GAP)
    # Spaces cannot tell the maneuver "Go to B" from the action; pipes always can.
    if not all(_reads_back(line, item, move_set, names) for line, item in _paired(lines, body)):
        table = _table(move_set, body, split=True)
        lines = _lined_up(table, _BAR)
    for line, entry in zip(lines, table, strict=True):
        yield from _commented(line, entry.comments)


def _heading(move_set: SetSyntax) -> str:
    if move_set.dice is None:
        assert move_set.heading is not None
        return move_set.heading.text
    return heading(move_set.name, move_set.title, move_set.dice)


def _lowest(row: RowSyntax) -> int:
    return min(roll.low or 0 for roll in row.rolls)


def _table(
    move_set: SetSyntax, body: Sequence[RowSyntax | Text], *, split: bool
) -> list[_TableLine]:
    modes = [mode for mode in Mode if mode in (move_set.columns or ())]
    titles = [mode.column for mode in modes] or ["Maneuver", "Go To"]
    if modes and split:
        titles = [cell for title in titles for cell in (title, "")]
    table = [_TableLine(["#", *titles], move_set.header_comments)]
    if move_set.columns is None:
        table = (
            [_TableLine([move_set.header.text], move_set.header_comments)]
            if move_set.header
            else []
        )
    for item in body:
        if isinstance(item, Text):
            cells = [item.text]
        elif not item.cells:
            cells = [_unread(item)]
        else:
            outcomes = _outcomes(item, move_set)
            rolls = ",".join(_roll(roll) for roll in sorted(item.rolls, key=lambda r: r.low or 0))
            cells = [
                rolls,
                *(cell for each in outcomes for cell in _cells(each, split or not modes)),
            ]
        table.append(_TableLine(cells, item.comments))
    return table


def _unread(row: RowSyntax) -> str:
    """A gap after the roll keeps the line above from taking this one in."""
    rolls = row.line.text[row.rolls[0].start : row.rolls[-1].end]
    rest = row.line.text[row.rolls[-1].end :].lstrip(":.")
    return (
        rolls + rest
        if rest.startswith("\t")
        else f"{pad(rolls, _ROLL_WIDTH)}{_GAP}{rest.lstrip()}".rstrip()
    )


def _outcomes(row: RowSyntax, move_set: SetSyntax) -> list[Outcome]:
    cells = (move_set.cell(row, mode) for mode in Mode) if move_set.columns else row.cells
    return [cell.outcome for cell in cells if cell]


def _roll(roll: Roll) -> str:
    if roll.low is None:
        return f"{roll.high} or less"
    if roll.high is None:
        return f"{roll.low}+"
    return str(roll.low) if roll.low == roll.high else f"{roll.low}-{roll.high}"


def _cells(outcome: Outcome, split: bool) -> list[str]:
    return [_escaped(outcome.text), outcome.instruction] if split else [_escaped(str(outcome))]


def _escaped(text: str) -> str:
    return text.replace("|", "\\|")


def _lined_up(table: list[_TableLine], between: str) -> list[str]:
    rows = [line.cells for line in table if len(line.cells) > 1]
    widths = [
        max(width(cell) for cell in ("", *column) if width(cell) <= _WIDEST_COLUMN)
        for column in zip(*rows, strict=True)
    ]
    widths[:1] = [max([_ROLL_WIDTH, *widths[:1]])]
    return [
        between.join(map(pad, line.cells, widths)).rstrip(" |")
        if len(line.cells) > 1
        else line.cells[0]
        for line in table
    ]


def _paired(lines: list[str], body: Sequence[RowSyntax | Text]) -> Iterator[tuple[str, RowSyntax]]:
    for line, item in zip(lines[len(lines) - len(body) :], body, strict=True):
        if isinstance(item, RowSyntax) and item.cells:
            yield line, item


def _reads_back(text: str, row: RowSyntax, move_set: SetSyntax, names: set[str]) -> bool:
    phrase, comment_start = parse_line(text)
    if not isinstance(phrase, Row) or comment_start is not None:
        return False
    reader = RowReader(Line.of(Source("", [text]), 1), phrase, names)
    cells = reader.cells([mode for mode in Mode if mode in (move_set.columns or ())])
    return (
        isinstance(cells, tuple)
        and [cell.outcome for cell in cells] == _outcomes(row, move_set)
        and sorted(map(_roll, phrase.rolls)) == sorted(map(_roll, row.rolls))
    )
