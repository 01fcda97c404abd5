"""Reading a Word document as it looks with every tracked change accepted.

This walks the XML itself: python-docx leaves out insertions, content controls and text boxes.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from matrixc.core.document import Aside, Document
from matrixc.readers.errors import UnreadableError
from matrixc.readers.office_xml import is_on, load_part, setting, stream_part, words_in
from matrixc.readers.passages import (
    PAGE_BREAK,
    Passage,
    TableRow,
    merged_across,
    passages_document,
    table_passages,
)
from matrixc.readers.skipped import HIDDEN, STRUCK, Skipped

_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = {f"{kind}Reference": kind for kind in ("footnote", "endnote", "comment")}
_PIECES = ("t", "br", "sym", "txbxContent", *_CHARACTERS, *_NOTES)
_PLAIN_PARAGRAPH = Element("p")
# Word corrects `-->` and `==>` to these Wingdings.
_SYMBOLS = {"F0E0": "→", "F0E8": "→"}
# These hold settings, a copy of a drawing for old programs, and the readings above Japanese text.
_NOT_TEXT = {"pPr", "rPr", "sdtPr", "Fallback", "rt"}
_SKIPPED = {
    "del": "tracked deletion",
    "moveFrom": "tracked deletion",
    "blip": "picture",
    "imagedata": "picture",
    "chart": "chart",
    "relIds": "diagram",
    "OLEObject": "embedded object",
}
_UNSEEN = {"vanish": HIDDEN, "strike": STRUCK, "dstrike": STRUCK}
_OTHER_PARTS = re.compile(
    r"word/(?:(?P<margin>header|footer)|(?P<drawing>chart|diagram)s/(?:chart|data))\d*\.xml"
)
_BREAK = re.compile("([\n\f])")

_HEADING_STYLE = re.compile(r"heading ?\d|title", re.IGNORECASE)
_BODY_LEVEL = "9"
_LONGEST_ANCESTRY = 20
_BLOCK_DEPTH = 2
_CONTINUES = ("on", "continue")


def word_document(archive: ZipFile, main: str, path: str) -> Document:
    skipped = Skipped()
    reader = _Reader(archive, skipped)
    for name in archive.namelist():
        if part := _OTHER_PARTS.fullmatch(name):
            words = words_in(load_part(archive, name))
            if part["margin"]:
                skipped.add(f"page {part['margin']}", words, count=bool(words))
            else:
                skipped.keep(Aside(part["drawing"], words))
    body = stream_part(archive, main, _BLOCK_DEPTH)
    return passages_document(path, reader.blocks(body), skipped)


class _Styles:
    """A document's styles, which hide text, make a heading, or number the items of a list."""

    def __init__(self, archive: ZipFile) -> None:
        styles = load_part(archive, "word/styles.xml").findall("style")
        self._styles = {style.get("styleId"): style for style in styles}
        numbering = load_part(archive, "word/numbering.xml")
        self._lists = {found.get("numId"): found for found in numbering.findall("num")}
        self._patterns = {
            found.get("abstractNumId"): found for found in numbering.findall("abstractNum")
        }
        self._style_lists = {
            setting(pattern, "styleLink"): name for name, pattern in self._patterns.items()
        }
        self._last_numbers: dict[str | None, int] = {}
        self._begun: set[str] = set()
        self._styled = cache(self._look_up)

    def how_unseen(self, look: Element | None, paragraph: Element) -> str | None:
        """Return how text with these run properties is hidden or struck out, if it is."""
        look = Element("rPr") if look is None else look
        styles = setting(look, "rStyle"), setting(paragraph, "pPr/pStyle")
        for effect, how in _UNSEEN.items():
            own = setting(look, effect)
            by_run, by_paragraph = (is_on(self._styled(each, f"rPr/{effect}")) for each in styles)
            # Each style toggles the effect, so two of them cancel out.
            if by_run != by_paragraph if own is None else is_on(own):
                return f"{how} by its style" if own is None else how
        return None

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
        items = self._lists[name]
        shared = self._pattern_name(items)
        level = items.find("lvlOverride/lvl[@ilvl='0']")
        if level is None and shared in self._patterns:
            level = self._patterns[shared].find("lvl[@ilvl='0']")
        if level is None or setting(level, "numFmt") not in ("decimal", "decimalZero"):
            return ""
        # Lists of one pattern count on from each other, unless one is set to start afresh.
        restart = setting(items, "lvlOverride[@ilvl='0']/startOverride")
        if restart and name not in self._begun:
            number = int(restart)
        else:
            number = self._last_numbers.get(shared, int(setting(level, "start") or 0) - 1) + 1
        self._begun.add(name)
        self._last_numbers[shared] = number
        return (setting(level, "lvlText") or "%1").replace("%1", str(number)) + " "

    def _pattern_name(self, items: Element) -> str | None:
        """Return the name of a list's pattern, following a pattern that only names a style."""
        name = setting(items, "abstractNumId")
        style = setting(self._patterns[name], "numStyleLink") if name in self._patterns else None
        return self._style_lists.get(style) if style else name

    def _inherited(self, paragraph: Element, path: str) -> str | None:
        """Return a property of a paragraph, or else of its style."""
        return setting(paragraph, path) or self._styled(setting(paragraph, "pPr/pStyle"), path)

    def _look_up(self, name: str | None, path: str) -> str | None:
        """Return a property of a style, or else of the nearest style on which it is based."""
        for _ in range(_LONGEST_ANCESTRY):
            if name is None or name not in self._styles:
                break
            if (value := setting(self._styles[name], path)) is not None:
                return value
            name = setting(self._styles[name], "basedOn")
        return None


class _Reader:
    """A walk through a document's body, which records in `skipped` what it leaves out."""

    def __init__(self, archive: ZipFile, skipped: Skipped) -> None:
        self.styles = _Styles(archive)
        self.skipped = skipped
        self._notes = {
            (tag, note.get("id")): note
            for tag, kind in _NOTES.items()
            for note in load_part(archive, f"word/{kind}s.xml")
        }

    def blocks(self, parent: Iterable[Element]) -> Iterator[Passage]:
        """Yield the passages of the paragraphs and tables below `parent`."""
        pieces: list[Element] = []
        for block in self._nearest(parent, "p", "tbl", "altChunk"):
            if block.tag == "p":
                pieces += self._nearest(block, *_PIECES, paragraph=block)
                if self._has_mark(block):
                    yield from self._paragraph(block, pieces)
                    pieces = []
            elif block.tag == "tbl":
                yield from self._paragraph(_PLAIN_PARAGRAPH, pieces)
                pieces = []
                yield from table_passages(self._rows(block))
            else:
                raise UnreadableError(
                    "part of this Word document is another file, which Word has not merged in yet",
                    "open it in Word, and save it again",
                )
        yield from self._paragraph(_PLAIN_PARAGRAPH, pieces)

    def _nearest(
        self, parent: Iterable[Element], *tags: str, paragraph: Element = _PLAIN_PARAGRAPH
    ) -> Iterator[Element]:
        """Yield the nearest descendants with these tags, looking through whatever wraps them."""
        for child in parent:
            if child.tag in tags:
                yield child
            elif child.tag in _SKIPPED:
                self.skipped.add(_SKIPPED[child.tag])
            elif child.tag == "docPr":
                self.skipped.keep(Aside("picture", child.get("descr", "")))
            elif child.tag not in _NOT_TEXT and (child.tag != "r" or self._reads(child, paragraph)):
                yield from self._nearest(child, *tags, paragraph=paragraph)

    def _reads(self, run: Element, paragraph: Element) -> bool:
        """Return whether to read a run of text, which may be struck out or hidden."""
        how = self.styles.how_unseen(run.find("rPr"), paragraph)
        if how is None or not (pieces := [each for each in run if each.tag != "rPr"]):
            return True
        self.skipped.add_unseen("".join(map(_text, pieces)), how)
        return False

    def _footnotes(self, pieces: Sequence[Element]) -> Iterator[str]:
        for piece in pieces:
            # Each is read once, since a damaged note may refer to itself.
            if (note := self._notes.pop((piece.tag, piece.get("id")), None)) is not None:
                yield " ".join(passage.text for passage in self.blocks(note))

    def _has_mark(self, paragraph: Element) -> bool:
        """Return whether a paragraph ends. If its mark is deleted or hidden, the next runs on."""
        mark = paragraph.find("pPr/rPr")
        if mark is not None and any(change.tag in ("del", "moveFrom") for change in mark):
            return False
        return HIDDEN not in (self.styles.how_unseen(mark, paragraph) or "")

    def _paragraph(self, paragraph: Element, pieces: Sequence[Element]) -> Iterator[Passage]:
        text = "".join(map(_text, pieces))
        is_heading = self.styles.is_heading(paragraph)
        if not is_heading:
            text = self.styles.next_number(paragraph) + text
        if is_on(setting(paragraph, "pPr/pageBreakBefore")):
            yield PAGE_BREAK
        parts = filter(None, _BREAK.split(text))
        passages = [PAGE_BREAK if part == "\f" else Passage(part, is_heading) for part in parts]
        asides = Passage("", footnotes=tuple(self._footnotes(pieces)))
        if texts := [at for at, passage in enumerate(passages) if passage.text.strip()]:
            passages[texts[-1]] = passages[texts[-1]].with_asides([asides])
        elif asides.footnotes:
            passages.append(asides)
        yield from passages
        for piece in pieces:
            if piece.tag == "txbxContent":
                yield from self.blocks(piece)

    def _rows(self, table: Element) -> Iterator[TableRow]:
        above: TableRow = {}
        for row in self._nearest(table, "tr"):
            if row.find("trPr/del") is not None:
                self.skipped.add("tracked deletion")
                continue
            cells: dict[int, list[Passage]] = {}
            merged = {}
            start = column = int(setting(row, "trPr/gridBefore") or 0)
            for cell in self._nearest(row, "tc"):
                if setting(cell, "tcPr/hMerge") not in _CONTINUES:
                    start = column
                if setting(cell, "tcPr/vMerge") in _CONTINUES:
                    merged[start] = above.get(start, ())
                column += int(setting(cell, "tcPr/gridSpan") or 1)
                content = cells.get(start) or self.blocks(cell)
                cells[start] = merged_across(content, column - start)
            above = {**cells, **merged}
            # A cell merged down several rows counts for each of them, unless it holds a table.
            if any(passage.text.strip() for own in cells.values() for passage in own):
                repeated = {at: text for at, text in merged.items() if _has_no_table(text)}
                yield {**cells, **repeated}


def _has_no_table(cell: Sequence[Passage]) -> bool:
    return not any(passage.is_row for passage in cell)


def _text(piece: Element) -> str:
    match piece.tag:
        case "t":
            return (piece.text or "").replace("\n", " ")
        case "br":
            return "\f" if piece.get("type") == "page" else "\n"
        case "sym":
            return _SYMBOLS.get(piece.get("char", "").upper(), "\ufffd")
    return _CHARACTERS.get(piece.tag, "")
