"""Finding what is drawn on a page: runs of text with their positions, and pictures."""

import ctypes
import math
import re
from codecs import BOM_UTF16_BE
from collections import Counter, deque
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

# pdfium has codes for a hyphen at the end of a line, and for a glyph that stands for no letter.
_SPECIAL = {0x02: "-", 0xFFFE: "-", 0x00: "\ufffd", 0x0A: " ", 0x0D: " "}
_LETTERS_SAMPLED = 50
_DEEPEST_FORM = 15
_LONGEST_ACTUAL_TEXT = 256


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
    is_reordered: bool = False
    """Whether its page has Hebrew or Arabic, which makes pdfium reorder letters and brackets."""
    is_attached: bool = False
    """Whether pdfium saw neither a space nor a break before it."""

    @property
    def height(self) -> float:
        return self.box.top - self.box.bottom

    @property
    def middle(self) -> float:
        return (self.box.top + self.box.bottom) / 2


class _ActualText(NamedTuple):
    """The text that the PDF says a text object stands for, whatever its glyphs are."""

    owner: bytes
    mark: bytes
    run: Run


@dataclass(slots=True)
class PageContent:
    """A page's size, and the text, pictures and shapes that are drawn on it."""

    width: float
    height: float
    runs: list[Run] = field(default_factory=list)
    pictures: list[float] = field(default_factory=list)
    """The share of the page that each picture covers."""
    shapes: int = 0


def page_content(page: pdfium.PdfPage) -> PageContent:
    """Return all that is drawn on a page."""
    text = page.get_textpage()
    rotation = _upright_rotation(text)
    if rotation != page.get_rotation():
        # pdfium orders the text as it would be shown, so the page is turned in memory first.
        text.close()
        page.set_rotation(rotation)
        text = page.get_textpage()
    content = PageContent(*page.get_size())
    marks: dict[bytes, int] = {}
    actual_texts: list[_ActualText] = []
    for handle, mark, scale in _objects(page.raw, UNMARKED, 1.0, 0):
        kind = raw.FPDFPageObj_GetType(handle)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            marks[bytes(handle)] = mark
            actual_texts += _actual_texts(handle, mark, rotation)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            content.pictures.append(scale * _area(handle) / max(content.width * content.height, 1))
        else:
            content.shapes += 1
    content.runs.extend(_with_actual_texts(_runs(text, marks, rotation), actual_texts, marks))
    text.close()
    return content


def _upright_rotation(text: pdfium.PdfTextPage) -> int:
    """Return the rotation of the page, in degrees, at which most of its letters stand upright."""
    count, matrix = text.count_chars(), raw.FS_MATRIX()
    votes: Counter[int] = Counter()
    for index in range(0, count, count // _LETTERS_SAMPLED + 1):
        if raw.FPDFText_IsGenerated(text.raw, index) == 0:
            raw.FPDFText_GetMatrix(text.raw, index, matrix)
            votes[round(math.degrees(math.atan2(matrix.b, matrix.a)) / 90) % 4 * 90] += 1
    return max(votes, key=votes.__getitem__, default=0)


def _objects(parent: Any, mark: int, scale: float, depth: int) -> Iterator[tuple[Any, int, float]]:
    """Yield every object, with the mark and the scale that it takes from the groups around it."""
    count = raw.FPDFFormObj_CountObjects if depth else raw.FPDFPage_CountObjects
    child = raw.FPDFFormObj_GetObject if depth else raw.FPDFPage_GetObject
    for index in range(count(parent)):
        handle = child(parent, index)
        own = _mark_number(handle) if mark == UNMARKED else mark
        if raw.FPDFPageObj_GetType(handle) != raw.FPDF_PAGEOBJ_FORM:
            yield handle, own, scale
        elif depth < _DEEPEST_FORM:
            yield from _objects(handle, own, scale * _area(handle), depth + 1)


def _area(handle: Any) -> float:
    """Return the factor by which an object's matrix scales areas."""
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, matrix)
    return float(abs(matrix.a * matrix.d - matrix.b * matrix.c))


def _mark_number(handle: Any) -> int:
    """Return the number by which tags refer to an object, or UNMARKED, or ARTIFACT."""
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
    """Yield each run of text on a page, with the identity of the text object that owns it."""
    # On a page that pdfium reorders, each letter needs its own place.
    by_letter = bool(RIGHT_TO_LEFT.search(text.get_text_range(errors="ignore")))
    end = -1
    for owner, start, codes in _character_groups(text.raw, by_letter):
        letters = "".join(map(chr, codes)).translate(_SPECIAL)
        whole = letters.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        first, last = (_box(text.raw, at, rotation) for at in (start, start + len(codes) - 1))
        box = first._replace(left=min(first.left, last.left), right=max(first.right, last.right))
        is_attached = start == end and not by_letter
        yield owner, Run(whole, box, marks.get(owner, UNMARKED), by_letter, is_attached)
        end = start + len(codes)


def _actual_texts(handle: Any, number: int, rotation: int) -> Iterator[_ActualText]:
    """Yield an object's ActualText if it has letters past U+FFFF, which pdfium would drop."""
    for index in range(raw.FPDFPageObj_CountMarks(handle)):
        mark = raw.FPDFPageObj_GetMark(handle, index)
        value, size = (ctypes.c_ubyte * _LONGEST_ACTUAL_TEXT)(), ctypes.c_ulong()
        if raw.FPDFPageObjMark_GetParamBlobValue(mark, b"ActualText", value, len(value), size):
            encoded = bytes(value)[: size.value]
            text = encoded.decode("utf-16", "replace") if encoded[:2] == BOM_UTF16_BE else ""
            if max(text, default="") > "\uffff":
                sides = [ctypes.c_float() for _ in Box._fields]
                raw.FPDFPageObj_GetBounds(handle, *sides)
                box = _unrotated(Box(*(side.value for side in sides)), rotation)
                yield _ActualText(bytes(handle), bytes(mark), Run(text, box, number))


def _with_actual_texts(
    runs: Iterable[tuple[bytes, Run]], actual_texts: Sequence[_ActualText], marks: dict[bytes, int]
) -> Iterator[Run]:
    """Yield the runs in the order of drawing, with each ActualText in place of its glyphs."""
    order = {owner: at for at, owner in enumerate(marks)}
    glyphs = {each.owner for each in actual_texts}
    # One ActualText can cover several glyphs.
    waiting = deque(next(group) for _, group in groupby(actual_texts, attrgetter("mark")))
    after_space = False
    for owner, run in runs:
        while waiting and order[waiting[0].owner] < order.get(owner, 0):
            reordered = run.is_reordered
            yield waiting.popleft().run._replace(is_reordered=reordered, is_attached=not reordered)
            # With nothing between two spaces, pdfium has dropped the second.
            run = run._replace(is_attached=run.is_attached and not after_space)
        if owner not in glyphs:
            after_space = run.text.endswith(" ")
            yield run
    yield from (each.run for each in waiting)


def _character_groups(text: Any, by_letter: bool) -> Iterator[tuple[bytes, int, list[int]]]:
    """Yield the characters of each text object, split where pdfium guessed a space or break."""
    owner, start, codes = b"", 0, list[int]()
    for index in range(raw.FPDFText_CountChars(text)):
        code = raw.FPDFText_GetUnicode(text, index)
        handle = raw.FPDFText_GetTextObject(text, index)
        guessed = not handle or (code <= 0x20 and raw.FPDFText_IsGenerated(text, index) == 1)
        this = b"" if guessed else bytes(handle)
        if this != owner or (by_letter and not 0xDC00 <= code <= 0xDFFF):
            if owner:
                yield owner, start, codes
            owner, start, codes = this, index, []
        codes.append(code if code <= 0x10FFFF else 0)
    if owner:
        yield owner, start, codes


def _box(text: Any, index: int, rotation: int) -> Box:
    found = raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(text, index, found)
    return _unrotated(Box(found.left, found.bottom, found.right, found.top), rotation)


def _unrotated(box: Box, rotation: int) -> Box:
    for _ in range(rotation // 90):
        box = Box(box.bottom, -box.right, box.top, -box.left)
    return box
