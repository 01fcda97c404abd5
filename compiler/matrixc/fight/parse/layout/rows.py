"""Finds the cards in a table that has a row for each."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matrixc.core.checks import SYNTAX
from matrixc.core.diagnostics import Check, Diagnostic, Severity
from matrixc.core.prose import shortened
from matrixc.core.source import Line
from matrixc.fight.parse.layout.records import (
    TYPE,
    TYPES,
    Found,
    Record,
    Remark,
    as_comment,
    field_sample,
    prefixed,
    record_of,
)
from matrixc.fight.syntax import Kind, Stat, headings_for
from matrixc.readers.card_columns import BREAK, columns, is_header

UNUSED_CELLS = Check(
    "unused-cells",
    Severity.WARNING,
    finds="In a table of cards: a column with an unknown title, a row that is no card, or "
    "the quantity of a card that goes in no deck.",
    why="They are not played or printed. `import` keeps them as comments.",
    bad="Name\tType\tEffect\tLuck\nOwl\tCompanion\tdraw 1\t3\n",
    good="Name\tType\tEffect\tNotes\nOwl\tCompanion\tdraw 1\tLuck 3\n",
)

_CELL = re.compile(r"(?:^|\t)([^\t]*)")
_EMPTY = re.compile(r"(?i)[-–—]*|n/a|none")
_DECIMALS = re.compile(r"(?<=\d)[.,]00?$")
_PIECE = re.compile(f"[^{BREAK}]+")
_BREAK = re.compile(f" *{BREAK} *")
_ORDER = {"flavour": 0, "": 2, "effect": 3}
_ROLES = {"is|warrior": "is", "plays|deck": "plays", "carries|weapons?|equipment|gear": "carries"}
"""A duelist's columns, and the words that start its lines."""


class _Cell(NamedTuple):
    role: str
    title: Line
    words: Line


def cards_in_rows(lines: Sequence[Line], tab: Line | None) -> Iterator[Found]:
    """Read the rows under each header. A title above them, or the tab, may give their type."""
    titles: list[Line] = []
    roles: list[str] = []
    section = tab if tab and TYPE.fullmatch(tab.text) else None
    yield from [as_comment(tab)] if tab else []
    for line in lines:
        cells = [line.slice(*each.span(1)).strip() for each in _CELL.finditer(line.text)]
        filled = [cell for cell in cells if not _EMPTY.fullmatch(cell.text)]
        if not filled:
            continue
        if is_header(line.text):
            titles, roles = cells, columns([cell.text for cell in cells])
            if "name" not in roles:
                hint = "give the column of the cards' names the title Name"
                yield SYNTAX.at(line.strip().span(), "this table has no Name column", hint=hint)
        elif len(filled) == 1 and TYPE.fullmatch(filled[0].text):
            section = filled[0]
            yield as_comment(line)
        elif "name" not in roles or re.match(r"(?i)//|totals?:?$", filled[0].text):
            yield Remark(line)
        elif line.is_cells and not titles[0].is_cells and len(filled) > 1:
            hint = "join it to the table above, or copy that table's header to its top"
            yield SYNTAX.at(line.strip().span(), "this row's table has no header", hint=hint)
            yield as_comment(line)
        elif stray := next((cell for cell in cells[len(titles) :] if cell in filled), None):
            hint = "give it a title; in a CSV file, a cell that holds a comma needs quotes round it"
            yield SYNTAX.at(stray.span(), "this cell's column has no title", hint=hint)
            yield as_comment(line)
        else:
            row = [each for each in map(_Cell, roles, titles, cells) if each.words in filled]
            yield from _row(line, row, section)


def _row(line: Line, row: list[_Cell], section: Line | None) -> Iterator[Found]:
    name, typed = (next((c.words for c in row if c.role == r), None) for r in ("name", "type"))
    if name and (type_ := typed or section):
        found = record_of(name.sub(_BREAK, lambda _: " "), type_, [])
    elif len(row) < 2:
        hint = "a card needs a name and a type; a note starts with `//`"
        found = UNUSED_CELLS.at(line.strip().span(), "this row is not a card", hint=hint)
    elif name:
        hint = f"in a column called Type, write {TYPES}"
        found = SYNTAX.at(name.span(), f"{shortened(name.text)} has no type", hint=hint)
    else:
        hint = "give each card one row, with all its effects in that row"
        found = SYNTAX.at(line.strip().span(), "this row has no name", hint=hint)
    if not isinstance(found, Record):
        yield from (found, as_comment(line))
        return
    # The order of the columns makes no difference, except among effects.
    cells = sorted(row, key=lambda cell: (_ORDER.get(cell.role, 1), cell.role))
    others = (cell for cell in cells if cell.words not in (name, typed))
    read = [each for cell in others for each in _cell(found.kind, *cell)]
    yield from (each for each in read if isinstance(each, Diagnostic))
    yield found._replace(lines=[*(each for each in read if isinstance(each, Line)), *found.lines])


def _cell(kind: Kind, role: str, title: Line, cell: Line) -> Iterator[Line | Diagnostic]:
    """Yield a cell as lines of a card. Most columns give the line `Title: cell`."""
    pieces = [cell.slice(*each.span()).strip() for each in _PIECE.finditer(cell.text)]
    label = " ".join(re.sub(rf"\(.*|[_:{BREAK}]", " ", title.text).split())
    label = label if role in ("", "notes") else role
    if kind is Kind.DUELIST:
        label = next((_ROLES[each] for each in _ROLES if re.fullmatch(each, label.lower())), label)
    if (kind, role, cell.text.casefold()) == (Kind.COMPANION, "sequence", "go"):
        return  # No companion is played at any other time.
    if role == "effect":
        yield from [*pieces, cell.slice(0, 0)]
    elif role == "flavour":
        yield from (prefixed("> ", piece) for piece in pieces)
    elif label in ("quantity", "deck", "art", "icon", "sequence", *_ROLES.values()):
        yield from (prefixed(f"{label}: ", piece) for piece in pieces)
    elif sample := field_sample(label):
        # A spreadsheet adds decimals and drops a plus, and its author may fill gaps with 0.
        cell = cell.sub(_DECIMALS, lambda _: "")
        sign = "+" * (cell.text.isdigit() and sample.span.text.endswith("+1"))
        if cell.text != "0" or (isinstance(sample, Stat) and kind in headings_for(sample)):
            yield prefixed(f"{label}: {sign}", cell)
    else:
        yield prefixed(f"// {label}: " if label else "// ", cell)
        if role != "notes":
            called = f"the column `{shortened(title.text)}`" if label else "a column with no title"
            hint = "call it Effect if it holds rules, Flavour if it is to be printed, or else Notes"
            yield UNUSED_CELLS.at(title.span(), f"{called} is not played or printed", hint=hint)
