"""Reading a tagged PDF, whose tags say which text is a heading, a paragraph or a cell."""

import ctypes
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from matrixc.readers.passages import PAGE_BREAK, Passage, merged_across, table_passages
from matrixc.readers.pdf.lines import group_into_lines, is_wrapped, join_lines, join_parts
from matrixc.readers.pdf.page import ARTIFACT, PageContent, Run
from matrixc.readers.skipped import DECORATION, Skipped

_HEADING = re.compile(r"H\d*|Title")
_INLINE = {"Span", "Link", "Em", "Strong", "Code", "Quote", "Reference", "Lbl", "Sub", "Formula"}
_ROW_GROUPS = ("THead", "TBody", "TFoot")
_BULLETS = set("•‣◦▪·–-\uf0b7\uf0a7")
# Our own sheets show rules in English, and keep the exact spelling as alternative text after this.
_AS_WRITTEN = "As written: "
# Lines narrower than this share of the page were broken on purpose, not wrapped.
_NARROWEST_PARAGRAPH = 0.3


class Tag(NamedTuple):
    """An element of a PDF's structure, such as a paragraph, a table or a cell."""

    kind: str
    children: list["Tag | int | None"]
    """The inner tags and the marks of runs. None stands for what is empty or on another page."""
    alt: str = ""
    """A figure's alternative text. Only a figure that has some is taken for a picture."""
    columns: int = 1


@dataclass(slots=True)
class Row:
    cells: dict[int, list[Passage]]
    began_earlier: bool
    """Whether some of the row is on the page before."""


@dataclass(slots=True)
class Table:
    rows: list[Row]
    began_earlier: bool


Block = Passage | Table


class TaggedPage:
    """A page whose runs of text are used up as its tags are read."""

    def __init__(self, content: PageContent, skipped: Skipped) -> None:
        self._narrowest = _NARROWEST_PARAGRAPH * content.width
        self._skipped = skipped
        self._unread: dict[int, list[Run]] = {}
        for run in content.runs:
            self._unread.setdefault(run.mark, []).append(run)

    def blocks(self, root: Tag) -> list[Block]:
        """Return the page's paragraphs and tables in the order of its tags."""
        blocks = list(self._blocks(root, in_cell=False))
        for line in group_into_lines(self._unread.pop(ARTIFACT, [])):
            self._skipped.add(DECORATION, line.text)
        # The tags can miss text, such as what was added later in a PDF editor.
        rest = [run for runs in self._unread.values() for run in runs]
        return [*blocks, *(Passage(line.text.strip()) for line in group_into_lines(rest))]

    def _blocks(self, tag: Tag, in_cell: bool) -> Iterator[Block]:
        if tag.alt.startswith(_AS_WRITTEN):
            self._take_runs(tag)
            if not _began_earlier(tag):
                yield Passage(tag.alt.removeprefix(_AS_WRITTEN).strip())
        elif tag.alt:
            drawn = join_lines(group_into_lines(self._take_runs(tag)))
            self._skipped.add("figure", f"{tag.alt} {drawn}", count=bool(drawn))
        elif tag.kind == "Table":
            yield from self._table(tag)
        elif _HEADING.fullmatch(tag.kind):
            yield Passage(join_lines(group_into_lines(self._take_runs(tag))), is_heading=True)
        elif tag.kind == "LI" and not _holds(tag, ("L", "Table", "Figure")):
            runs = self._take_runs(tag)
            bulleted = bool(runs) and runs[0].text.strip() in _BULLETS
            yield from self._paragraph(runs[bulleted:], in_cell)
        else:
            children = (child for child in tag.children if child is not None)
            for inline, group in groupby(children, _is_inline):
                if inline:
                    yield from self._paragraph(self._take_runs(Tag("P", list(group))), in_cell)
                    continue
                for child in group:
                    yield from self._blocks(child, in_cell) if isinstance(child, Tag) else ()

    def _paragraph(self, runs: list[Run], in_cell: bool) -> Iterator[Passage]:
        lines = group_into_lines(runs)
        # A description can stand in a narrow column, beside a table.
        is_quoted = bool(lines) and lines[0].text.startswith(">")
        if in_cell or is_wrapped(lines, 0 if is_quoted else self._narrowest):
            yield Passage(join_lines(lines))
        else:
            yield from (Passage(line.text.strip()) for line in lines)

    def _table(self, table: Tag) -> Iterator[Block]:
        rows = []
        for child in _table_children(table):
            if child.kind == "TR":
                rows.append(self._row(child))
            else:
                yield from self._blocks(child, in_cell=False)
        yield Table(rows, began_earlier=None in table.children[:2] or _began_earlier(table))

    def _row(self, row: Tag) -> Row:
        cells, column, began_earlier = {}, 0, False
        for cell in row.children:
            if isinstance(cell, Tag):
                cells[column] = merged_across(self._cell(cell), cell.columns)
                began_earlier |= _began_earlier(cell)
            column += cell.columns if isinstance(cell, Tag) else 1
        return Row(cells, began_earlier)

    def _cell(self, cell: Tag) -> Iterable[Passage]:
        match cell:
            case Tag("TH", [Tag(alt=alt)]) if alt:
                self._take_runs(cell)
                return [Passage(alt)]
        return flattened(self._blocks(cell, in_cell=True))

    def _take_runs(self, tag: Tag) -> list[Run]:
        """Return the runs below a tag, and remove them from those that are still unread."""
        runs = []
        for child in tag.children:
            if isinstance(child, Tag):
                runs += self._take_runs(child)
            elif child is not None:
                runs += self._unread.pop(child, ())
        return runs


def add_page(blocks: list[Block], page: list[Block], root: Tag) -> None:
    """Add a page's blocks, mending a paragraph, table or row that the page break cut in two."""
    last, first = blocks[-1] if blocks else None, page[0] if page else None
    if isinstance(last, Passage) and isinstance(first, Passage) and _starts_mid_paragraph(root):
        blocks[-1:] = [_joined(last, first), *page[1:]]
        return
    if not (isinstance(last, Table) and isinstance(first, Table) and first.began_earlier):
        blocks += [PAGE_BREAK, *page]
        return
    header = [row.cells for row in last.rows[:2]]
    rows = [row for at, row in enumerate(first.rows) if at > 1 or row.cells not in header]
    if rows and last.rows and rows[0].began_earlier:
        for column, rest in rows.pop(0).cells.items():
            cell = last.rows[-1].cells.setdefault(column, [])
            if len(cell) == len(rest) == 1 and not cell[0].is_row:
                cell[0] = _joined(cell[0], rest[0])
            else:
                cell += rest
    last.rows += rows
    blocks += page[1:]


def flattened(blocks: Iterable[Block]) -> Iterator[Passage]:
    """Yield the blocks as passages, with each table turned into its rows."""
    for block in blocks:
        if isinstance(block, Table):
            yield from table_passages(row.cells for row in block.rows)
        else:
            yield block


def _joined(start: Passage, rest: Passage) -> Passage:
    return start._replace(text=join_parts(start.text, rest.text))


def _is_inline(child: Tag | int) -> bool:
    if not isinstance(child, Tag):
        return True
    # Browsers use NonStruct both for a piece of text and for a block that holds pieces.
    if child.kind == "NonStruct":
        return not any(isinstance(inner, Tag) for inner in child.children)
    return child.kind in _INLINE and not _holds(child, ("Table", "Figure"))


def _holds(tag: Tag, kinds: tuple[str, ...]) -> bool:
    inner = (child for child in tag.children if isinstance(child, Tag))
    return any(child.kind in kinds or _holds(child, kinds) for child in inner)


def _table_children(tag: Tag) -> Iterator[Tag]:
    """Yield a table's children, looking through its head, body and foot."""
    for child in tag.children:
        if isinstance(child, Tag):
            yield from _table_children(child) if child.kind in _ROW_GROUPS else (child,)


def _starts_mid_paragraph(tag: Tag) -> bool:
    if tag.kind == "P" or _HEADING.fullmatch(tag.kind):
        return _began_earlier(tag)
    first = next((child for child in tag.children if isinstance(child, Tag)), None)
    return first is not None and _starts_mid_paragraph(first)


def _began_earlier(tag: Tag) -> bool:
    """Return whether the start of a tag's content is on an earlier page."""
    first = tag.children[0] if tag.children else 0
    return _began_earlier(first) if isinstance(first, Tag) else first is None


def tags_on(page: pdfium.PdfPage) -> Tag:
    """Return the part of the document's tree of tags that is on this page."""
    tree = raw.FPDF_StructTree_GetForPage(page.raw)
    try:
        count = raw.FPDF_StructTree_CountChildren(tree)
        roots = (raw.FPDF_StructTree_GetChildAtIndex(tree, index) for index in range(count))
        return Tag("Document", [_read_tag(root) for root in roots if root])
    finally:
        raw.FPDF_StructTree_Close(tree)


def _read_tag(element: Any) -> Tag:
    children: list[Tag | int | None] = []
    for index in range(raw.FPDF_StructElement_CountChildren(element)):
        if child := raw.FPDF_StructElement_GetChildAtIndex(element, index):
            children.append(_read_tag(child))
        else:
            mark = raw.FPDF_StructElement_GetChildMarkedContentID(element, index)
            children.append(mark if mark >= 0 else None)
    name = ctypes.create_string_buffer(128)
    raw.FPDF_StructElement_GetType(element, name, len(name))
    kind = name.raw.decode("utf-16-le", "replace").rstrip("\0")
    alt = _alt_text(element) if kind == "Figure" else ""
    return Tag(kind, children, alt, _column_span(element) if kind in ("TD", "TH") else 1)


def _alt_text(figure: Any) -> str:
    text = ctypes.create_string_buffer(raw.FPDF_StructElement_GetAltText(figure, None, 0))
    raw.FPDF_StructElement_GetAltText(figure, text, len(text))
    return text.raw.decode("utf-16-le", "replace").rstrip("\0")


def _column_span(cell: Any) -> int:
    span = ctypes.c_float(1)
    for index in range(raw.FPDF_StructElement_GetAttributeCount(cell)):
        attributes = raw.FPDF_StructElement_GetAttributeAtIndex(cell, index)
        if value := raw.FPDF_StructElement_Attr_GetValue(attributes, b"ColSpan"):
            raw.FPDF_StructElement_Attr_GetNumberValue(value, span)
    return int(span.value) if 1 <= span.value < 1000 else 1
