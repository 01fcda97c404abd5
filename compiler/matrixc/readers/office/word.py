"""Word documents, as they look with every tracked change accepted.

This walks the XML itself: python-docx leaves out insertions, content controls and text boxes.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from matrixc.core.document import Document
from matrixc.readers.errors import UnreadableError
from matrixc.readers.office.word_styles import Styles, body_blocks, is_on, load_part, setting
from matrixc.readers.passages import (
    PAGE_BREAK,
    Passage,
    TableRow,
    passages_document,
    table_passages,
)

_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-"}
# Word corrects `-->` and `==>` to these Wingdings.
_SYMBOLS = {"F0E0": "→", "F0E8": "→"}
# Settings, a second copy of a drawing for old programs, and the readings above Japanese text.
_NOT_TEXT = {"pPr", "rPr", "sdtPr", "Fallback", "rt"}
_PASSED_OVER = {
    "del": "tracked deletion",
    "moveFrom": "tracked deletion",
    "footnoteReference": "footnote",
    "endnoteReference": "footnote",
    "commentReference": "comment",
    "blip": "picture",
    "imagedata": "picture",
    "chart": "chart",
    "relIds": "diagram",
    "OLEObject": "embedded object",
}
_MARGIN_PART = re.compile(r"word/(header|footer)\d*\.xml")
_BREAK = re.compile("([\n\f])")


def word_document(archive: ZipFile, main: str, path: str) -> Document:
    reader = _Reader(Styles(archive))
    for name in archive.namelist():
        if margin := _MARGIN_PART.fullmatch(name):
            has_text = any(text.text for text in load_part(archive, name).iter("t"))
            reader.passed[f"page {margin[1]}"] += has_text
    return passages_document(path, reader.blocks(body_blocks(archive, main)), reader.passed)


class _Reader:
    def __init__(self, styles: Styles) -> None:
        self.styles = styles
        self.passed: Counter[str] = Counter()

    def blocks(self, parent: Iterable[Element]) -> Iterator[Passage]:
        for block in self._within(parent, "p", "tbl", "altChunk"):
            if block.tag == "p":
                yield from self._paragraph(block)
            elif block.tag == "tbl":
                yield from table_passages(self._rows(block))
            else:
                raise UnreadableError(
                    "part of this Word document is another file, which Word has not merged in yet",
                    "open it in Word, and save it again",
                )

    def _within(self, parent: Iterable[Element], *tags: str) -> Iterator[Element]:
        """The nearest elements of these kinds, through whatever wraps them."""
        for child in parent:
            if child.tag in tags:
                yield child
            elif reason := _reason_to_pass(child):
                self.passed[reason] += 1
            elif child.tag not in _NOT_TEXT:
                yield from self._within(child, *tags)

    def _paragraph(self, paragraph: Element) -> Iterator[Passage]:
        pieces = list(self._within(paragraph, "t", "br", "sym", "txbxContent", *_CHARACTERS))
        text = "".join(map(_text, pieces))
        is_heading = self.styles.is_heading(paragraph)
        if not is_heading and (text or paragraph.find("pPr/rPr/del") is None):
            text = self.styles.next_number(paragraph) + text
        if is_on(paragraph, "pPr/pageBreakBefore"):
            yield PAGE_BREAK
        for part in _BREAK.split(text):
            yield PAGE_BREAK if part == "\f" else Passage(part, is_heading)
        for piece in pieces:
            if piece.tag == "txbxContent":
                yield from self.blocks(piece)

    def _rows(self, table: Element) -> Iterator[TableRow]:
        above: TableRow = {}
        for row in self._within(table, "tr"):
            if row.find("trPr/del") is not None:
                self.passed["tracked deletion"] += 1
                continue
            cells, merged = {}, {}
            column = int(setting(row, "trPr/gridBefore") or 0)
            for cell in self._within(row, "tc"):
                cells[column] = list(self.blocks(cell))
                if setting(cell, "tcPr/vMerge") in ("on", "continue"):
                    merged[column] = above.get(column, ())
                column += int(setting(cell, "tcPr/gridSpan") or 1)
            above = {**cells, **merged}
            # A cell merged down several rows speaks for each of them, unless it holds a table.
            if any(passage.text.strip() for own in cells.values() for passage in own):
                repeated = {at: text for at, text in merged.items() if _is_simple(text)}
                yield {**cells, **repeated}


def _is_simple(cell: Sequence[Passage]) -> bool:
    return not any(passage.is_row for passage in cell)


def _reason_to_pass(element: Element) -> str | None:
    if element.tag == "r" and (look := element.find("rPr")) is not None:
        if is_on(look, "vanish"):
            return "hidden phrase"
        if is_on(look, "strike") or is_on(look, "dstrike"):
            return "struck-out phrase"
    return _PASSED_OVER.get(element.tag)


def _text(piece: Element) -> str:
    match piece.tag:
        case "t":
            return (piece.text or "").replace("\n", " ")
        case "br":
            return "\f" if piece.get("type") == "page" else "\n"
        case "sym":
            return _SYMBOLS.get(piece.get("char", "").upper(), "\ufffd")
    return _CHARACTERS.get(piece.tag, "")
