"""Reading an Excel workbook: each worksheet, in order."""

import io
import re
import warnings
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell import Cell, MergedCell, ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils import coordinate_to_tuple, get_column_letter
from openpyxl.utils.datetime import from_excel
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.worksheet import Worksheet

from matrixc.core.checks import BROKEN_CELL, HIDDEN_CELLS
from matrixc.core.diagnostics import Check
from matrixc.core.document import Aside, Document
from matrixc.readers import limits
from matrixc.readers.doubts import without_allowed
from matrixc.readers.errors import TooLargeError, UnreadableError
from matrixc.readers.office_xml import links, load_part, read_part, words_in
from matrixc.readers.passages import (
    PAGE_BREAK,
    Passage,
    merged_across,
    passages_document,
    table_passages,
)
from matrixc.readers.skipped import HIDDEN, STRUCK, Skipped

_CELL = re.compile(rb"<(?:\w+:)?c[\s/>]")
_PICTURE_CELL = re.compile(rb'<c r="(\w+)"[^<>]*? vm=')
_RANGE = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref=["']([^"']+)""")
# openpyxl does not know that these formats, of Chinese, Japanese and Korean Excel, show dates.
_ASIAN_DATES = {*range(27, 32), *range(34, 37), *range(50, 59)}
_ESCAPED_CONTROL = re.compile("_x(00[0-9A-F]{2})_", re.IGNORECASE)
_DECIMAL_ROLL = re.compile(r"[1-9]\d?\.\d\d?")
_THREAD_NOTICE = re.compile(r"\A\[[^\]]*\][^\n]*\n+[^\n]*linkid=870924\s*[^\n]*")
_PRINT_CODE = re.compile(r"(?:Page )?&\[?[A-Z]\w*\]?")
_DRAWINGS = {"xl/media/": "picture", "xl/charts/chart": "chart"}


def excel_document(archive: ZipFile, main: str, path: str) -> Document:
    skipped = Skipped()
    for name in archive.namelist():
        for folder, noun in _DRAWINGS.items():
            skipped.add(noun, count=name.startswith(folder))
        if name.startswith(("xl/drawings/drawing", "xl/charts/chart")) and name.endswith(".xml"):
            part = load_part(archive, name)
            for shape in part.iter("txBody"):
                skipped.add("drawn shape", words_in(shape))
            for title in part.iter("title"):
                skipped.keep(Aside("chart", words_in(title)))
    every = list(_worksheets(archive, main, skipped))
    passages = (each for sheet in every if sheet.rows for each in sheet.passages())
    for aside in (aside for sheet in every if not sheet.rows for *_, aside in sheet.asides):
        skipped.keep(Aside("comment", " ".join(aside.footnotes)))
    document = passages_document(path, passages, skipped)
    # A worksheet of nothing but errors has no line at which to warn.
    asides = (aside for sheet in every if not sheet.rows for *_, aside in sheet.asides[:1])
    lost = [doubt(document.source.start) for aside in asides for doubt in aside.doubts]
    return without_allowed(replace(document, diagnostics=[*lost, *document.diagnostics]))


class _Sheet:
    """A worksheet's cells that have text, by row and column, with its warnings and comments."""

    def __init__(
        self, worksheet: Worksheet, typed: list[Any], xml: bytes, skipped: Skipped
    ) -> None:
        """`typed` holds the cells that are not empty, with formulas in place of their results."""
        self.rows: dict[int, dict[int, list[Passage]]] = {}
        self.asides: list[tuple[int, int, Passage]] = []
        """Passages without text that carry a warning or a comment, each with its row and column."""
        self._worksheet = worksheet
        self._name = f"the worksheet `{worksheet.title}`"
        self._skipped = skipped
        self._pictures = {name.decode() for name in _PICTURE_CELL.findall(xml)}
        self._widths = Counter(each.row for each in typed)
        formulas = (self._cell(each) for each in typed if each.data_type == "f")
        self._is_calculated = any(cell.value is not None for cell in formulas)
        limits.check_text_size(sum(len(str(each.value)) for each in typed))
        for each in typed:
            self._read(each)
        for noun, margin in (("header", worksheet.oddHeader), ("footer", worksheet.oddFooter)):
            parts = (margin.left, margin.center, margin.right) if margin else ()
            words = _PRINT_CODE.sub(" ", " ".join(part.text or "" for part in parts)).strip()
            skipped.add(f"page {noun}", words, count=bool(words))
        self._warn_of_hidden()
        self._spread_merged()

    def passages(self) -> Iterator[Passage]:
        numbers = list(self.rows)
        for number, column, aside in self.asides:
            # A row without text has no line, so the next one takes what is said of it.
            row = self.rows[numbers[min(bisect_left(numbers, number), len(numbers) - 1)]]
            at = column if column in row else min(row)
            row[at] = [row[at][0].with_asides([aside])]
        yield PAGE_BREAK._replace(tab=self._worksheet.title)
        yield from table_passages(self.rows.values())

    def _cell(self, typed: Any) -> Cell | MergedCell:
        return self._worksheet.cell(typed.row, typed.column)

    def _read(self, typed: Any) -> None:
        cell = self._cell(typed)
        if isinstance(cell, MergedCell):
            self._skipped.add_unseen(str(typed.value), f"{HIDDEN} under a merged cell")
        elif cell.coordinate in self._pictures:
            pass  # Older programs are shown an error in its place.
        elif cell.data_type == "e":
            hint = "if you typed text that starts with =, + or -, put `'` before it"
            fault = f"holds the error `{cell.value}`, and is read as empty"
            self._warn_of_cell(cell, fault, f"mend its formula; {hint}")
        elif cell.value is None:
            # A result that is empty text looks like one that was never saved.
            if not (cell.data_type == "str" and self._is_calculated):
                hint = "open the workbook in a spreadsheet program, and save it again"
                fault = "holds a formula whose result was never saved, and is read as empty"
                self._warn_of_cell(cell, fault, hint)
        elif text := self._text(cell, typed.style_array.numFmtId in _ASIAN_DATES):
            if cell.row not in self.rows and self._is_decimal_roll(cell, text):
                rolls = text.replace(".", ",")
                fault = f"holds the decimal number {text}, which is read as the rolls {rolls}"
                self._warn_of_cell(
                    cell, fault, "format the column as text, and type the rolls again"
                )
                text = rolls
            self.rows.setdefault(cell.row, {})[cell.column] = [Passage(text)]

    def _text(self, cell: Cell, is_date: bool) -> str:
        """Return the text of a cell, without the parts that are struck out."""
        value: object = cell.value
        if is_date and isinstance(value, int | float):
            value = from_excel(value, cell.base_date)
        if isinstance(value, date):
            value = value.isoformat()[:10]
        elif cell.data_type == "n" and isinstance(value, int | float):
            is_percent = cell.number_format.endswith("%")
            value = f"{value * 100:.6g}%" if is_percent else f"{value:.15g}"
        kept = []
        for run in value if isinstance(value, CellRichText) else [value]:
            if (run.font if isinstance(run, TextBlock) else cell.font).strike:
                self._skipped.add_unseen(str(run), STRUCK)
            else:
                kept.append(str(run))
        return _one_line("".join(kept), "\n")

    def _is_decimal_roll(self, cell: Cell, text: str) -> bool:
        """Return whether a row's first cell is what `2,3` becomes where a comma marks decimals."""
        is_decimal = cell.data_type == "n" and _DECIMAL_ROLL.fullmatch(text)
        return bool(is_decimal) and self._widths[cell.row] > 2

    def _spread_merged(self) -> None:
        """Give each merged cell its width, and repeat it in each row with text that it covers."""
        numbers = list(self.rows)
        for merged in self._worksheet.merged_cells.ranges:
            left, top, right, bottom = merged.bounds
            if cell := self.rows.get(top, {}).get(left):
                for number in numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]:
                    self.rows[number][left] = merged_across(cell, right - left + 1)

    def _warn_of_hidden(self) -> None:
        columns = (each for each in self._worksheet.column_dimensions.values() if each.hidden)
        unwarned = {n for each in columns for n in range(each.min or 0, (each.max or 0) + 1)}
        hidden = []
        for number, row in self.rows.items():
            if self._worksheet.row_dimensions[number].hidden:
                hidden.append((number, f"row {number} of "))
            for column in sorted(unwarned.intersection(row)):
                hidden.append((number, f"column {get_column_letter(column)} of "))
                unwarned.remove(column)
        if self.rows and self._worksheet.sheet_state != "visible":
            hidden.append((0, ""))
        for number, what in hidden:
            message = f"{what}{self._name} is hidden, but is read like the rest"
            hint = "unhide it if it is part of the sheet, or else delete it"
            self._warn(HIDDEN_CELLS, number, 0, message, hint)

    def _warn_of_cell(self, cell: Cell, fault: str, hint: str) -> None:
        message = f"cell {cell.coordinate} of {self._name} {fault}"
        self._warn(BROKEN_CELL, cell.row, cell.column, message, hint)

    def _warn(self, check: Check, number: int, column: int, message: str, hint: str) -> None:
        doubt = partial(check.at, message=message, hint=hint)
        self.asides.append((number, column, Passage("", doubts=(doubt,))))


def _worksheets(archive: ZipFile, main: str, skipped: Skipped) -> Iterator[_Sheet]:
    file = _within_limits(archive)
    parts = links(archive, main)
    tabs = load_part(archive, main).iterfind("sheets/sheet")
    # openpyxl passes over a worksheet that it cannot find, so each is asked for by name.
    wanted = {tab.attrib["name"]: parts[tab.attrib["id"]] for tab in tabs}
    wanted = {title: part for title, part in wanted.items() if part.kind == "worksheet"}
    try:
        with warnings.catch_warnings(action="ignore"):
            results = load_workbook(file, data_only=True, rich_text=True, keep_links=False)
            formulas = load_workbook(file, read_only=True, keep_links=False)
            loaded = [
                (results[title], _typed_cells(formulas[title], read_part(archive, part.name)))
                for title, part in wanted.items()
            ]
    except Exception as error:  # openpyxl has no one error for a file that it cannot read.
        raise UnreadableError(
            "this Excel workbook is damaged, or in an unusual form such as Strict Open XML",
            "open it in a spreadsheet program, and save it as an Excel Workbook (.xlsx)",
        ) from error
    for (worksheet, typed), part in zip(loaded, wanted.values(), strict=True):
        sheet = _Sheet(worksheet, typed, read_part(archive, part.name), skipped)
        sheet.asides += _comments(archive, part.name)
        yield sheet


def _within_limits(archive: ZipFile) -> io.BytesIO:
    """Return a copy of the workbook for openpyxl, which trusts sizes and fills every range."""
    file, cells = io.BytesIO(), 0
    with ZipFile(file, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            content = read_part(archive, name)
            copy.writestr(name.replace("\\", "/"), content)
            ranges = (CellRange(found.decode()).size for found in _RANGE.findall(content))
            cells += len(_CELL.findall(content)) + sum(it["rows"] * it["columns"] for it in ranges)
    if cells > limits.WORKBOOK_CELLS:
        raise TooLargeError(
            f"this workbook fills, formats or merges more than {limits.WORKBOOK_CELLS:,} cells",
            "copy the tables into a new workbook",
        )
    return file


def _typed_cells(worksheet: Any, xml: bytes) -> list[Any]:
    """Return the cells that are not empty. Only a read-only worksheet can skip the rest."""
    worksheet.reset_dimensions()
    cells = [cell for row in worksheet.rows for cell in row if isinstance(cell, ReadOnlyCell)]
    if len(cells) != len(_CELL.findall(xml)):
        raise ValueError("openpyxl has passed over cells that are out of order")
    return [cell for cell in cells if cell.value not in (None, "")]


def _comments(archive: ZipFile, worksheet: str) -> Iterator[tuple[int, int, Passage]]:
    """Yield each comment's row, column and words. openpyxl runs these into the author's name."""
    for kind, name in links(archive, worksheet).values():
        for comment in load_part(archive, name).iter("comment") if kind == "comments" else ():
            texts = [*comment.iterfind("text/t"), *comment.iterfind("text/r/t")]
            runs = [each.text for each in texts if each.text]
            # Excel puts the author's name in a run of its own, or a notice before a thread.
            text = "".join(runs[1:] if runs[1:] and runs[0].strip().endswith(":") else runs)
            words = _one_line(_THREAD_NOTICE.sub("", text))
            yield *coordinate_to_tuple(comment.attrib["ref"]), Passage("", footnotes=(words,))


def _one_line(text: str, glue: str = " ") -> str:
    text = _ESCAPED_CONTROL.sub(lambda code: chr(int(code[1], 16)), text)
    return glue.join(filter(None, map(str.strip, text.splitlines())))
