"""What is drawn on a page: runs of text, with their places and their marks, and pictures."""

import ctypes
import re
from codecs import BOM_UTF16_BE
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

UNMARKED = -1
ARTIFACT = -2
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")

# pdfium's codes for a hyphen at the end of a line, and for a glyph that stands for no letter.
_SPECIAL = {0x02: "-", 0xFFFE: "-", 0x00: "\ufffd", 0x0A: " ", 0x0D: " "}
_DEEPEST_FORM = 15
_LONGEST_SPELLING = 256


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


class Run(NamedTuple):
    """Letters that were drawn together, side by side."""

    text: str
    box: Box
    mark: int
    """The number by which the document's tags refer to it, or UNMARKED, or ARTIFACT."""
    is_shuffled: bool = False
    """Its page has Hebrew or Arabic, around which pdfium reorders letters and mirrors brackets."""
    is_attached: bool = False
    """pdfium saw neither a space nor a break before it."""

    @property
    def height(self) -> float:
        return self.box.top - self.box.bottom

    @property
    def middle(self) -> float:
        return (self.box.top + self.box.bottom) / 2


class _Spelt(NamedTuple):
    """A text object, the mark that spells out what it stands for, and that spelling."""

    owner: bytes
    mark: bytes
    run: Run


@dataclass(slots=True)
class Drawn:
    width: float
    height: float
    runs: list[Run] = field(default_factory=list)
    pictures: list[float] = field(default_factory=list)
    """The share of the page that each covers."""
    shapes: int = 0


def drawn_on(page: pdfium.PdfPage) -> Drawn:
    drawn = Drawn(*page.get_size())
    rotation = page.get_rotation()
    marks: dict[bytes, int] = {}
    spelt: list[_Spelt] = []
    for handle, mark, scale in _objects(page.raw, UNMARKED, 1.0, 0):
        kind = raw.FPDFPageObj_GetType(handle)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            marks[bytes(handle)] = mark
            spelt += _spelt(handle, mark, rotation)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            drawn.pictures.append(scale * _area(handle) / max(drawn.width * drawn.height, 1))
        else:
            drawn.shapes += 1
    text = page.get_textpage()
    drawn.runs.extend(_respelt(_runs(text, marks, rotation), spelt, marks))
    text.close()
    return drawn


def _objects(parent: Any, mark: int, scale: float, depth: int) -> Iterator[tuple[Any, int, float]]:
    """Every object, with the mark and the scale that it takes from the groups around it."""
    count = raw.FPDFFormObj_CountObjects if depth else raw.FPDFPage_CountObjects
    child = raw.FPDFFormObj_GetObject if depth else raw.FPDFPage_GetObject
    for index in range(count(parent)):
        handle = child(parent, index)
        own = _mark(handle) if mark == UNMARKED else mark
        if raw.FPDFPageObj_GetType(handle) != raw.FPDF_PAGEOBJ_FORM:
            yield handle, own, scale
        elif depth < _DEEPEST_FORM:
            yield from _objects(handle, own, scale * _area(handle), depth + 1)


def _area(handle: Any) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, matrix)
    return float(abs(matrix.a * matrix.d - matrix.b * matrix.c))


def _mark(handle: Any) -> int:
    number: int = raw.FPDFPageObj_GetMarkedContentID(handle)
    if number >= 0:
        return number
    name, length = (ctypes.c_ushort * 16)(), ctypes.c_ulong()
    for index in range(raw.FPDFPageObj_CountMarks(handle)):
        mark = raw.FPDFPageObj_GetMark(handle, index)
        raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), length)
        if bytes(name).startswith("Artifact\0".encode("utf-16-le")):
            return ARTIFACT
    return UNMARKED


def _runs(
    text: pdfium.PdfTextPage, marks: dict[bytes, int], rotation: int
) -> Iterator[tuple[bytes, Run]]:
    # On a page that pdfium shuffles, each letter needs its own place.
    singly = bool(RIGHT_TO_LEFT.search(text.get_text_range(errors="ignore")))
    end = -1
    for owner, start, codes in _stretches(text.raw, singly):
        letters = "".join(map(chr, codes)).translate(_SPECIAL)
        whole = letters.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        first, last = (_box(text.raw, at, rotation) for at in (start, start + len(codes) - 1))
        box = first._replace(left=min(first.left, last.left), right=max(first.right, last.right))
        is_attached = start == end and not singly
        yield owner, Run(whole, box, marks.get(owner, UNMARKED), singly, is_attached)
        end = start + len(codes)


def _spelt(handle: Any, number: int, rotation: int) -> Iterator[_Spelt]:
    """pdfium drops letters past U+FFFF, such as emoji, from the text that a mark spells out."""
    for index in range(raw.FPDFPageObj_CountMarks(handle)):
        mark = raw.FPDFPageObj_GetMark(handle, index)
        value, size = (ctypes.c_ubyte * _LONGEST_SPELLING)(), ctypes.c_ulong()
        if raw.FPDFPageObjMark_GetParamBlobValue(mark, b"ActualText", value, len(value), size):
            spelling = bytes(value)[: size.value]
            text = spelling.decode("utf-16", "replace") if spelling[:2] == BOM_UTF16_BE else ""
            if max(text, default="") > "\uffff":
                sides = [ctypes.c_float() for _ in Box._fields]
                raw.FPDFPageObj_GetBounds(handle, *sides)
                box = _upright(Box(*(side.value for side in sides)), rotation)
                yield _Spelt(bytes(handle), bytes(mark), Run(text, box, number))


def _respelt(
    runs: Iterable[tuple[bytes, Run]], spelt: Sequence[_Spelt], marks: dict[bytes, int]
) -> Iterator[Run]:
    """Each spelling takes the place of its glyphs, in the order of drawing."""
    order = {owner: at for at, owner in enumerate(marks)}
    glyphs = {each.owner for each in spelt}
    # One spelling can cover several glyphs.
    waiting = deque(next(group) for _, group in groupby(spelt, attrgetter("mark")))
    after_space = False
    for owner, run in runs:
        while waiting and order[waiting[0].owner] < order.get(owner, 0):
            shuffled = run.is_shuffled
            yield waiting.popleft().run._replace(is_shuffled=shuffled, is_attached=not shuffled)
            # With nothing between two spaces, pdfium has dropped the second.
            run = run._replace(is_attached=run.is_attached and not after_space)
        if owner not in glyphs:
            after_space = run.text.endswith(" ")
            yield run
    yield from (each.run for each in waiting)


def _stretches(text: Any, singly: bool) -> Iterator[tuple[bytes, int, list[int]]]:
    """The characters of each text object, cut where pdfium has guessed at a space or a break."""
    owner, start, codes = b"", 0, list[int]()
    for index in range(raw.FPDFText_CountChars(text)):
        code = raw.FPDFText_GetUnicode(text, index)
        handle = raw.FPDFText_GetTextObject(text, index)
        guessed = not handle or (code <= 0x20 and raw.FPDFText_IsGenerated(text, index) == 1)
        this = b"" if guessed else bytes(handle)
        if this != owner or (singly and not 0xDC00 <= code <= 0xDFFF):
            if owner:
                yield owner, start, codes
            owner, start, codes = this, index, []
        codes.append(code if code <= 0x10FFFF else 0)
    if owner:
        yield owner, start, codes


def _box(text: Any, index: int, rotation: int) -> Box:
    found = raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(text, index, found)
    return _upright(Box(found.left, found.bottom, found.right, found.top), rotation)


def _upright(box: Box, rotation: int) -> Box:
    for _ in range(rotation // 90):
        box = Box(box.bottom, -box.right, box.top, -box.left)
    return box
