"""Reading a Word document as it looks with every tracked change accepted.

This walks the XML itself: python-docx leaves out insertions, content controls and text boxes.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from matrixc.core.document import Document
from matrixc.readers.errors import UnreadableError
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
# These hold settings, a copy of a drawing for old programs, and the readings above Japanese text.
_NOT_TEXT = {"pPr", "rPr", "sdtPr", "Fallback", "rt"}
_SKIPPED = {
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
_HEADER_OR_FOOTER = re.compile(r"word/(header|footer)\d*\.xml")
_BREAK = re.compile("([\n\f])")

_HEADING_STYLE = re.compile(r"heading ?\d|title", re.IGNORECASE)
_BODY_LEVEL = "9"
_LONGEST_ANCESTRY = 20
_BLOCK_DEPTH = 2


def word_document(archive: ZipFile, main: str, path: str) -> Document:
    reader = _Reader(_Styles(archive))
    for name in archive.namelist():
        if margin := _HEADER_OR_FOOTER.fullmatch(name):
            has_text = any(text.text for text in _load_part(archive, name).iter("t"))
            reader.skipped[f"page {margin[1]}"] += has_text
    return passages_document(path, reader.blocks(_body_blocks(archive, main)), reader.skipped)


class _Styles:
    """A document's styles, which make a paragraph a heading or give it a number in a list."""

    def __init__(self, archive: ZipFile) -> None:
        styles = _load_part(archive, "word/styles.xml").findall("style")
        self._styles = {style.get("styleId"): style for style in styles}
        numbering = _load_part(archive, "word/numbering.xml")
        self._lists = {found.get("numId"): found for found in numbering.findall("num")}
        self._patterns = {
            found.get("abstractNumId"): found for found in numbering.findall("abstractNum")
        }
        self._counts: Counter[str] = Counter()

    def is_heading(self, paragraph: Element) -> bool:
        if _HEADING_STYLE.fullmatch(self._inherited(paragraph, "name") or ""):
            return True
        return self._inherited(paragraph, "pPr/outlineLvl") not in (None, _BODY_LEVEL)

    def next_number(self, paragraph: Element) -> str:
        """Return the number that Word shows before an item of a plain numbered list, if any."""
        name = self._inherited(paragraph, "pPr/numPr/numId")
        if name is None or name not in self._lists:
            return ""
        if self._inherited(paragraph, "pPr/numPr/ilvl") not in (None, "0"):
            return ""
        pattern = self._patterns.get(_setting(self._lists[name], "abstractNumId"))
        level = None if pattern is None else pattern.find("lvl[@ilvl='0']")
        if level is None or _setting(level, "numFmt") != "decimal":
            return ""
        restart = _setting(self._lists[name], "lvlOverride[@ilvl='0']/startOverride")
        number = int(restart or _setting(level, "start") or 0) + self._counts[name]
        self._counts[name] += 1
        return (_setting(level, "lvlText") or "%1").replace("%1", str(number)) + " "

    def _inherited(self, paragraph: Element, path: str) -> str | None:
        """Return a property of a paragraph, or else of the nearest style that sets it."""
        values = (_setting(holder, path) for holder in self._ancestry(paragraph))
        return next((value for value in values if value is not None), None)

    def _ancestry(self, paragraph: Element) -> Iterator[Element]:
        """Yield a paragraph, its style, and the styles on which that is based."""
        yield paragraph
        name = _setting(paragraph, "pPr/pStyle")
        for _ in range(_LONGEST_ANCESTRY):
            if name is None or name not in self._styles:
                return
            yield self._styles[name]
            name = _setting(self._styles[name], "basedOn")


class _Reader:
    """A walk through a document's body, which counts in `skipped` what it leaves out."""

    def __init__(self, styles: _Styles) -> None:
        self.styles = styles
        self.skipped: Counter[str] = Counter()

    def blocks(self, parent: Iterable[Element]) -> Iterator[Passage]:
        """Yield the passages of the paragraphs and tables below `parent`."""
        for block in self._nearest(parent, "p", "tbl", "altChunk"):
            if block.tag == "p":
                yield from self._paragraph(block)
            elif block.tag == "tbl":
                yield from table_passages(self._rows(block))
            else:
                raise UnreadableError(
                    "part of this Word document is another file, which Word has not merged in yet",
                    "open it in Word, and save it again",
                )

    def _nearest(self, parent: Iterable[Element], *tags: str) -> Iterator[Element]:
        """Yield the nearest descendants with these tags, looking through whatever wraps them."""
        for child in parent:
            if child.tag in tags:
                yield child
            elif reason := _reason_to_skip(child):
                self.skipped[reason] += 1
            elif child.tag not in _NOT_TEXT:
                yield from self._nearest(child, *tags)

    def _paragraph(self, paragraph: Element) -> Iterator[Passage]:
        pieces = list(self._nearest(paragraph, "t", "br", "sym", "txbxContent", *_CHARACTERS))
        text = "".join(map(_text, pieces))
        is_heading = self.styles.is_heading(paragraph)
        if not is_heading and (text or paragraph.find("pPr/rPr/del") is None):
            text = self.styles.next_number(paragraph) + text
        if _is_on(paragraph, "pPr/pageBreakBefore"):
            yield PAGE_BREAK
        for part in _BREAK.split(text):
            yield PAGE_BREAK if part == "\f" else Passage(part, is_heading)
        for piece in pieces:
            if piece.tag == "txbxContent":
                yield from self.blocks(piece)

    def _rows(self, table: Element) -> Iterator[TableRow]:
        above: TableRow = {}
        for row in self._nearest(table, "tr"):
            if row.find("trPr/del") is not None:
                self.skipped["tracked deletion"] += 1
                continue
            cells, merged = {}, {}
            column = int(_setting(row, "trPr/gridBefore") or 0)
            for cell in self._nearest(row, "tc"):
                cells[column] = list(self.blocks(cell))
                if _setting(cell, "tcPr/vMerge") in ("on", "continue"):
                    merged[column] = above.get(column, ())
                column += int(_setting(cell, "tcPr/gridSpan") or 1)
            above = {**cells, **merged}
            # A cell merged down several rows counts for each of them, unless it holds a table.
            if any(passage.text.strip() for own in cells.values() for passage in own):
                repeated = {at: text for at, text in merged.items() if _has_no_table(text)}
                yield {**cells, **repeated}


def _has_no_table(cell: Sequence[Passage]) -> bool:
    return not any(passage.is_row for passage in cell)


def _reason_to_skip(element: Element) -> str | None:
    """Return what to call an element that is left out, or None if it is to be read."""
    if element.tag == "r" and (style := element.find("rPr")) is not None:
        if _is_on(style, "vanish"):
            return "hidden phrase"
        if _is_on(style, "strike") or _is_on(style, "dstrike"):
            return "struck-out phrase"
    return _SKIPPED.get(element.tag)


def _text(piece: Element) -> str:
    match piece.tag:
        case "t":
            return (piece.text or "").replace("\n", " ")
        case "br":
            return "\f" if piece.get("type") == "page" else "\n"
        case "sym":
            return _SYMBOLS.get(piece.get("char", "").upper(), "\ufffd")
    return _CHARACTERS.get(piece.tag, "")


def _load_part(archive: ZipFile, name: str) -> Element:
    """Return a part's XML without namespaces, which differ between editions of the format."""
    if name not in archive.namelist():
        return Element("missing")
    return _without_namespaces(fromstring(archive.read(name)))


def _body_blocks(archive: ZipFile, name: str) -> Iterator[Element]:
    """Yield one paragraph or table at a time, since a whole tree takes 16 times its size."""
    with archive.open(name) as part:
        ancestors: list[Element] = []
        for event, element in iterparse(part, ("start", "end")):
            if event == "start":
                ancestors.append(element)
                continue
            ancestors.pop()
            if len(ancestors) == _BLOCK_DEPTH:
                yield _without_namespaces(element)
                ancestors[-1].remove(element)


def _without_namespaces(root: Element) -> Element:
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.attrib:
            element.attrib = {key.rpartition("}")[2]: text for key, text in element.items()}
    return root


def _setting(element: Element, path: str) -> str | None:
    """Return the value of a property, which is "on" if it is present without a value."""
    found = element.find(path)
    return None if found is None else found.get("val", "on")


def _is_on(element: Element, path: str) -> bool:
    return _setting(element, path) not in (None, "0", "false", "off")
