"""A tagged PDF says which text is a heading, a paragraph or a cell, so nothing is guessed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from matrixc.readers.passages import PAGE_BREAK, Passage, table_passages
from matrixc.readers.pdf.lines import is_wrapped, lines_of, rejoined, unwrapped
from matrixc.readers.pdf.page import ARTIFACT, Drawn, Run
from matrixc.readers.pdf.tags import Tag

_HEADING = re.compile(r"H\d*|Title")
_INLINE = {"Span", "Link", "Em", "Strong", "Code", "Quote", "Reference", "Lbl", "Sub", "Formula"}
_ROW_GROUPS = ("THead", "TBody", "TFoot")
_BULLETS = set("•‣◦▪·–-\uf0b7\uf0a7")
# As a share of the page's width. Shorter lines were broken on purpose.
_NARROWEST_PARAGRAPH = 0.3


@dataclass(slots=True)
class Row:
    cells: dict[int, list[Passage]]
    began_earlier: bool
    """Some of it is on the page before."""


@dataclass(slots=True)
class Table:
    rows: list[Row]
    began_earlier: bool


Block = Passage | Table


class TaggedPage:
    def __init__(self, drawn: Drawn, passed: Counter[str]) -> None:
        self._narrowest = _NARROWEST_PARAGRAPH * drawn.width
        self._passed = passed
        self._unread: dict[int, list[Run]] = {}
        for run in drawn.runs:
            self._unread.setdefault(run.mark, []).append(run)

    def blocks(self, root: Tag) -> list[Block]:
        blocks = list(self._blocks(root, in_cell=False))
        self._passed["line of page decoration"] += len(lines_of(self._unread.pop(ARTIFACT, [])))
        # Text that the tags miss, such as what was added later in a PDF editor.
        rest = [run for runs in self._unread.values() for run in runs]
        return [*blocks, *(Passage(line.text.strip()) for line in lines_of(rest))]

    def _blocks(self, tag: Tag, in_cell: bool) -> Iterator[Block]:
        if tag.is_described:
            self._passed["figure"] += bool(self._take(tag))
        elif tag.kind == "Table":
            yield from self._table(tag)
        elif _HEADING.fullmatch(tag.kind):
            yield Passage(unwrapped(lines_of(self._take(tag))), is_heading=True)
        elif tag.kind == "LI" and not _holds(tag, ("L", "Table", "Figure")):
            runs = self._take(tag)
            bulleted = bool(runs) and runs[0].text.strip() in _BULLETS
            yield from self._paragraph(runs[bulleted:], in_cell)
        else:
            children = (child for child in tag.children if child is not None)
            for inline, group in groupby(children, _is_inline):
                if inline:
                    yield from self._paragraph(self._take(Tag("P", list(group))), in_cell)
                    continue
                for child in group:
                    yield from self._blocks(child, in_cell) if isinstance(child, Tag) else ()

    def _paragraph(self, runs: list[Run], in_cell: bool) -> Iterator[Passage]:
        lines = lines_of(runs)
        # A description can stand in a narrow column, beside a table.
        is_quoted = bool(lines) and lines[0].text.startswith(">")
        if in_cell or is_wrapped(lines, 0 if is_quoted else self._narrowest):
            yield Passage(unwrapped(lines))
        else:
            yield from (Passage(line.text.strip()) for line in lines)

    def _table(self, table: Tag) -> Iterator[Block]:
        rows = []
        for child in _ungrouped(table):
            if child.kind == "TR":
                rows.append(self._row(child))
            else:
                yield from self._blocks(child, in_cell=False)
        yield Table(rows, began_earlier=None in table.children[:2] or _began_earlier(table))

    def _row(self, row: Tag) -> Row:
        cells, column, began_earlier = {}, 0, False
        for cell in row.children:
            if isinstance(cell, Tag):
                cells[column] = list(flattened(self._blocks(cell, in_cell=True)))
                began_earlier |= _began_earlier(cell)
            column += cell.columns if isinstance(cell, Tag) else 1
        return Row(cells, began_earlier)

    def _take(self, tag: Tag) -> list[Run]:
        runs = []
        for child in tag.children:
            if isinstance(child, Tag):
                runs += self._take(child)
            elif child is not None:
                runs += self._unread.pop(child, ())
        return runs


def add_page(blocks: list[Block], page: list[Block], root: Tag) -> None:
    """Add a page's blocks, mending a paragraph, table or row that the page break cut in two."""
    last, first = blocks[-1] if blocks else None, page[0] if page else None
    if isinstance(last, Passage) and isinstance(first, Passage) and _starts_mid_paragraph(root):
        blocks[-1:] = [_mended(last, first), *page[1:]]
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
                cell[0] = _mended(cell[0], rest[0])
            else:
                cell += rest
    last.rows += rows
    blocks += page[1:]


def flattened(blocks: Iterable[Block]) -> Iterator[Passage]:
    for block in blocks:
        if isinstance(block, Table):
            yield from table_passages(row.cells for row in block.rows)
        else:
            yield block


def _mended(start: Passage, rest: Passage) -> Passage:
    return start._replace(text=rejoined(start.text, rest.text))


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


def _ungrouped(tag: Tag) -> Iterator[Tag]:
    for child in tag.children:
        if isinstance(child, Tag):
            yield from _ungrouped(child) if child.kind in _ROW_GROUPS else (child,)


def _starts_mid_paragraph(tag: Tag) -> bool:
    if tag.kind == "P" or _HEADING.fullmatch(tag.kind):
        return _began_earlier(tag)
    first = next((child for child in tag.children if isinstance(child, Tag)), None)
    return first is not None and _starts_mid_paragraph(first)


def _began_earlier(tag: Tag) -> bool:
    first = tag.children[0] if tag.children else 0
    return _began_earlier(first) if isinstance(first, Tag) else first is None
