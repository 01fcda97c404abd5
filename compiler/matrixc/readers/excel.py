"""Reading an Excel workbook: every worksheet, in order."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import BinaryIO
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from matrixc.core.document import Document
from matrixc.readers import formats, limits
from matrixc.readers.errors import TooLargeError
from matrixc.readers.passages import PAGE_BREAK, Passage, passages_document, table_passages

# This matches a cell with something in it. One that is only formatted closes its own tag.
_USED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]+)(\d+)["'][^<>]*+(?<!/)>(?!</)""")


def excel_document(archive: ZipFile, file: BinaryIO, path: str) -> Document:
    skipped: Counter[str] = Counter()
    for name in archive.namelist():
        if name.endswith((".xml", ".rels")):
            # Unpacking each part here also proves its size and its checksum.
            part = archive.read(name)
            _check_extent(part)
            skipped["cell comment"] += part.count(b"<comment ")
            skipped["drawn shape"] += part.count(b"<xdr:txBody")
        skipped["picture"] += name.startswith("xl/media/")
        skipped["chart"] += name.startswith("xl/charts/chart")
    file.seek(0)
    try:
        return passages_document(path, _passages(CalamineWorkbook.from_filelike(file)), skipped)
    except CalamineError as error:
        raise formats.damaged("Excel workbook") from error


def _check_extent(part: bytes) -> None:
    """Refuse a worksheet with a far-off cell, as calamine allocates the whole rectangle."""
    last_row, last_column = 0, b""
    for cell in _USED_CELL.finditer(part):
        last_row = max(last_row, int(cell[2]))
        if (len(cell[1]), cell[1]) > (len(last_column), last_column):
            last_column = cell[1]
    columns = sum((letter - ord("@")) * 26**n for n, letter in enumerate(reversed(last_column)))
    if last_row * columns > limits.WORKSHEET_CELLS:
        raise TooLargeError(
            f"a worksheet reaches to column {last_column.decode()} and row {last_row:,}, "
            f"which is more than the limit of {limits.WORKSHEET_CELLS:,} cells",
            "press Ctrl+End in each worksheet to find the stray cells, and delete them",
        )


def _passages(workbook: CalamineWorkbook) -> Iterator[Passage]:
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            yield PAGE_BREAK
            yield from table_passages(_rows(workbook.get_sheet_by_name(about.name)))


def _rows(sheet: CalamineSheet) -> list[dict[int, list[Passage]]]:
    """Return a worksheet's rows that have text, each as a mapping from columns to cells."""
    if sheet.start is None:
        return []
    top, left = sheet.start
    rows: dict[int, dict[int, list[Passage]]] = {}
    size = 0
    for number, values in enumerate(sheet.to_python(), top):
        texts = {at: _text(value) for at, value in enumerate(values, left) if value != ""}
        size += sum(map(len, texts.values()))
        limits.check_text_size(size)
        if texts:
            rows[number] = {at: [Passage(text)] for at, text in texts.items()}
    # A cell merged down several rows counts for each of them.
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        if cell := rows.get(first, {}).get(column):
            for number in range(first + 1, min(last, top + sheet.height) + 1):
                if number in rows:
                    rows[number][column] = cell
    return list(rows.values())


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, date):
        return value.isoformat()[:10]
    return " ".join(filter(None, map(str.strip, str(value).splitlines())))
