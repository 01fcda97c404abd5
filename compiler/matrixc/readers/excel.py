"""Reading an Excel workbook: each worksheet, in order.

This walks the XML itself. Calamine gives neither errors, struck-out text nor hidden rows, and
openpyxl gives them only by loading every cell of every range.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from matrixc.core.checks import BROKEN_CELL, HIDDEN_CELLS
from matrixc.core.document import Document
from matrixc.readers import limits
from matrixc.readers.doubts import without_allowed
from matrixc.readers.office_xml import is_on, links, load_part, setting, stream_part
from matrixc.readers.passages import (
    PAGE_BREAK,
    Doubt,
    Passage,
    merged_across,
    passages_document,
    table_passages,
)
from matrixc.readers.skipped import STRUCK, Skipped

_ADDRESS = re.compile(r"([A-Z]{1,3})(\d+)")
_ESCAPED_CONTROL = re.compile("_x(00[0-9A-F]{2})_", re.IGNORECASE)
_BUILT_IN_DATES = {*range(14, 18), 22, *range(27, 32), *range(34, 37), *range(50, 59)}
_FORMAT_LITERAL = re.compile(r'"[^"]*"|\[[^\[\]]*\]|\\.|general', re.IGNORECASE)
_EPOCHS = {False: date(1899, 12, 30), True: date(1904, 1, 1)}
_ROW_DEPTH = 2
_COLUMNS = 16_384
_LAST_DAY = 2_900_000
_TEXTS = ("str", "inlineStr")
_FORMAT_AS_TEXT = "format the column as text, and type the rolls again"
_DECIMAL_ROLL = re.compile(r"[1-9]\d?\.\d\d?")
_THREAD_NOTICE = re.compile(r"\A\[[^\]]*\][^\n]*\n+[^\n]*linkid=870924\s*[^\n]*")
_DRAWINGS = {"xl/media/": "picture", "xl/charts/chart": "chart"}


def excel_document(archive: ZipFile, main: str, path: str) -> Document:
    skipped = Skipped()
    workbook = _Workbook(archive, main, skipped)
    for name in archive.namelist():
        for folder, noun in _DRAWINGS.items():
            skipped.add(noun, name.startswith(folder))
        if name.startswith("xl/drawings"):
            skipped.add("drawn shape", archive.read(name).count(b"<xdr:txBody"))
    every = list(workbook.worksheets())
    passages = (each for sheet in every if sheet.rows for each in sheet.passages())
    document = passages_document(path, passages, skipped)
    # A worksheet of nothing but errors has no line at which to warn.
    lost = [doubt(document.source.start) for sheet in every for doubt in sheet.lost_doubts[:1]]
    found = [*lost, *document.diagnostics]
    return without_allowed(replace(document, diagnostics=found))


class _Run(NamedTuple):
    """A stretch of a cell's text in one font."""

    text: str
    is_struck: bool | None = None
    """Whether it is struck out, or None if it has the font of its cell."""


@dataclass(slots=True, eq=False)
class _Worksheet:
    """A worksheet's cells that have text, and their warnings and comments, by row number."""

    title: str
    rows: dict[int, dict[int, list[Passage]]] = field(default_factory=dict)
    asides: list[tuple[int, int, Passage]] = field(default_factory=list)
    """Passages without text that carry a warning or a comment, each with its row and column."""

    @property
    def lost_doubts(self) -> list[Doubt]:
        return [] if self.rows else [doubt for *_, each in self.asides for doubt in each.doubts]

    def passages(self) -> Iterator[Passage]:
        numbers = list(self.rows)
        asides: dict[tuple[int, int], list[Passage]] = {}
        for number, column, aside in self.asides:
            # A row without text has no line, so the next one takes what is said of it.
            nearest = numbers[min(bisect_left(numbers, number), len(numbers) - 1)]
            at = column if column in self.rows[nearest] else min(self.rows[nearest])
            asides.setdefault((nearest, at), []).append(aside)
        for (number, column), found in asides.items():
            self.rows[number][column] = [self.rows[number][column][0].with_asides(found)]
        yield PAGE_BREAK._replace(tab=self.title or "Sheet")
        yield from table_passages(self.rows.values())

    def warn_of_cell(self, number: int, column: int, fault: str, hint: str) -> None:
        message = f"cell {_letters(column)}{number} of the worksheet `{self.title}` {fault}"
        doubt = partial(BROKEN_CELL.at, message=message, hint=hint)
        self.asides.append((number, column, Passage("", doubts=(doubt,))))

    def warn_of_hidden(self, number: int, what: str) -> None:
        message = f"{what}the worksheet `{self.title}` is hidden, but is read like the rest"
        hint = "unhide it if it is part of the sheet, or else delete it"
        doubt = partial(HIDDEN_CELLS.at, message=message, hint=hint)
        self.asides.append((number, 0, Passage("", doubts=(doubt,))))


class _Workbook:
    """A workbook's shared texts and styles. It records in `skipped` what it leaves out."""

    def __init__(self, archive: ZipFile, main: str, skipped: Skipped) -> None:
        self._skipped = skipped
        self._archive = archive
        self._size = 0
        self._root = load_part(archive, main)
        self._links = links(archive, main)
        parts = {"styles": "xl/styles.xml", "sharedStrings": "xl/sharedStrings.xml"}
        parts.update(self._links.values())
        self._strings: list[list[_Run]] = []
        if parts["sharedStrings"] in archive.namelist():
            self._strings += map(_runs, stream_part(archive, parts["sharedStrings"], 1))
        self._epoch = _EPOCHS[
            any(is_on(it.get("date1904")) for it in self._root.iter("workbookPr"))
        ]
        styles = load_part(archive, parts["styles"])
        fonts = enumerate(styles.iterfind("fonts/font"))
        struck = {number for number, font in fonts if is_on(setting(font, "strike"))}
        dates = set(_BUILT_IN_DATES)
        for custom in styles.iterfind("numFmts/numFmt"):
            if re.search("[dy]|mmm", _FORMAT_LITERAL.sub("", custom.get("formatCode", "")).lower()):
                dates.add(int(custom.attrib["numFmtId"]))
        looks = list(enumerate(styles.iterfind("cellXfs/xf")))
        self._struck = {str(n) for n, look in looks if int(look.get("fontId", 0)) in struck}
        self._dates = {str(n) for n, look in looks if int(look.get("numFmtId", 0)) in dates}

    def worksheets(self) -> Iterator[_Worksheet]:
        for tab in self._root.iterfind("sheets/sheet"):
            link = self._links[tab.attrib["id"]]
            if link.kind == "worksheet":
                sheet = _Worksheet(tab.get("name", ""))
                self._fill(sheet, link.name)
                sheet.asides += _comments(self._archive, link.name)
                if sheet.rows and tab.get("state", "visible") != "visible":
                    sheet.warn_of_hidden(0, "")
                yield sheet

    def _fill(self, sheet: _Worksheet, part: str) -> None:
        hidden: set[int] = set()
        numbers: list[int] = []
        number = 0
        for element in stream_part(self._archive, part, _ROW_DEPTH):
            if element.tag == "col" and is_on(element.get("hidden")):
                columns = range(int(element.attrib["min"]), int(element.attrib["max"]) + 1)
                hidden.update(columns[:_COLUMNS])
            elif element.tag == "row":
                number = int(element.get("r", number + 1))
                if row := self._row(element, sheet, number):
                    sheet.rows[number] = row
                    numbers.append(number)
                    if is_on(element.get("hidden")):
                        sheet.warn_of_hidden(number, f"row {number} of ")
                    for column in sorted(hidden.intersection(row)):
                        sheet.warn_of_hidden(number, f"column {_letters(column)} of ")
                        hidden.remove(column)
            elif element.tag == "mergeCell":
                self._merge(sheet, numbers, element.get("ref", ""))

    def _row(self, row: Element, sheet: _Worksheet, number: int) -> dict[int, list[Passage]]:
        cells: dict[int, list[Passage]] = {}
        column = 0
        for cell in row.iterfind("c"):
            column = _position(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            if not len(cell):
                continue
            text = self._text(cell)
            if fault := _fault(cell):
                sheet.warn_of_cell(number, column, *fault)
            elif not cells and _is_decimal_roll(cell, row, text):
                typed = text.replace(".", ",")
                message = f"holds the decimal number {text}, which is read as the rolls {typed}"
                sheet.warn_of_cell(number, column, message, _FORMAT_AS_TEXT)
                text = typed
            if text:
                self._count(text)
                cells[column] = [Passage(text)]
        return cells

    def _merge(self, sheet: _Worksheet, numbers: Sequence[int], cells: str) -> None:
        """Give a merged cell its width, and repeat it in each row with text that it covers."""
        start, _, end = cells.partition(":")
        (top, left), (bottom, right) = _position(start), _position(end or start)
        if cell := sheet.rows.get(top, {}).get(left):
            for number in numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]:
                self._count(cell[0].text if number > top else "")
                sheet.rows[number][left] = merged_across(cell, right - left + 1)

    def _count(self, text: str) -> None:
        self._size += len(text)
        limits.check_text_size(self._size)

    def _text(self, cell: Element) -> str:
        """Return the text of a cell, without the parts that are struck out."""
        kept = []
        for text, is_struck in self._runs(cell):
            if cell.get("s", "0") in self._struck if is_struck is None else is_struck:
                self._skipped.add_unseen(text, STRUCK)
            else:
                kept.append(text)
        return _one_line("".join(kept))

    def _runs(self, cell: Element) -> Sequence[_Run]:
        if (inline := cell.find("is")) is not None:
            return _runs(inline)
        value, kind = cell.findtext("v"), cell.get("t", "n")
        if not value or kind == "e":
            return []
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            value = str(is_on(value))
        elif kind == "d":
            value = value[:10]
        elif kind == "n":
            value = self._number(value, is_date=cell.get("s", "0") in self._dates)
        return [_Run(value)]

    def _number(self, value: str, *, is_date: bool) -> str:
        try:
            number = float(value)
        except ValueError:
            return value  # Some programs write text without marking it as text.
        if is_date and 0 < number < _LAST_DAY:
            return (self._epoch + timedelta(number)).isoformat()
        return f"{number:.15g}"


def _one_line(text: str) -> str:
    text = _ESCAPED_CONTROL.sub(lambda code: chr(int(code[1], 16)), text)
    return " ".join(filter(None, map(str.strip, text.splitlines())))


def _comments(archive: ZipFile, worksheet: str) -> Iterator[tuple[int, int, Passage]]:
    """Yield the row, the column and the words of each comment on a worksheet's cells."""
    for kind, name in links(archive, worksheet).values():
        for comment in load_part(archive, name).iter("comment") if kind == "comments" else ():
            runs = [run.text for text in comment for run in _runs(text) if not run.is_struck]
            # Excel puts the author's name in a run of its own, or a notice before a thread.
            text = "".join(runs[1:] if runs[1:] and runs[0].strip().endswith(":") else runs)
            words = _one_line(_THREAD_NOTICE.sub("", text))
            yield *_position(comment.attrib["ref"]), Passage("", footnotes=(words,))


def _runs(text: Element) -> list[_Run]:
    """Return the runs of a piece of rich text, without the readings above Japanese."""
    runs = [_Run(text.findtext("t", ""))]
    for run in text.iterfind("r"):
        struck = None if run.find("rPr") is None else is_on(setting(run, "rPr/strike"))
        runs.append(_Run(run.findtext("t", ""), struck))
    return [run for run in runs if run.text]


def _fault(cell: Element) -> tuple[str, str] | None:
    """Return what is wrong with a cell and what to do, if it has lost what was typed in it."""
    value, kind = cell.findtext("v"), cell.get("t", "n")
    if kind == "e":
        hint = "mend its formula; if you typed text that starts with =, + or -, put `'` before it"
        return f"holds the error `{value}`, and is read as empty", hint
    if cell.find("f") is not None and not value and (kind not in _TEXTS or len(cell) == 1):
        hint = "open the workbook in a spreadsheet program, and save it again"
        return "holds a formula whose result was never saved, and is read as empty", hint
    return None


def _is_decimal_roll(cell: Element, row: Element, text: str) -> bool:
    """Return whether a row's first cell is what `2,3` becomes where the comma is a decimal mark."""
    is_decimal = cell.get("t", "n") == "n" and _DECIMAL_ROLL.fullmatch(text)
    return bool(is_decimal) and sum(len(each) > 0 for each in row) > 2


def _position(address: str) -> tuple[int, int]:
    """Return the row and column of an address such as `B14`, counting from 1."""
    letters, digits = _ADDRESS.findall(address.upper().replace("$", ""))[0]
    return int(digits), sum((ord(each) - 64) * 26**n for n, each in enumerate(reversed(letters)))


def _letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
