"""Making a document from the paragraphs and tables of a PDF, docx or xlsx."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.document import Document, Footnote, Tab
from matrixc.core.source import Anchor, Line, Source, Span
from matrixc.readers import doubts, limits
from matrixc.readers.card_columns import BREAK, has_header
from matrixc.readers.grid import in_columns, reading_order
from matrixc.readers.headings import with_headings
from matrixc.readers.normalise import normalise, repair_mojibake
from matrixc.readers.skipped import Skipped

Doubt = Callable[[Span], Diagnostic]
"""A warning that still lacks its place, which is known only when the document is made."""

_ROLL = re.compile(r"\W{0,3}\d")
_MODE_TITLE = re.compile(r"\W*(if\s+\w.*|(friend|enemy)\W*)", re.IGNORECASE)


class Passage(NamedTuple):
    """A paragraph, or a row of a table with tabs between its cells."""

    text: str
    is_heading: bool = False
    is_row: bool = False
    starts_page: bool = False
    is_cells: bool = False
    columns: int = 1
    """How many columns its cell is merged across."""
    doubts: tuple[Doubt, ...] = ()
    tab: str = ""
    """The title of the worksheet that it starts, if it starts one."""
    footnotes: tuple[str, ...] = ()

    def with_asides(self, others: Iterable[Passage]) -> Passage:
        """Return this passage with the doubts and footnotes of the others too."""
        every = [self, *others]
        return self._replace(
            doubts=tuple(doubt for each in every for doubt in each.doubts),
            footnotes=tuple(dict.fromkeys(note for each in every for note in each.footnotes)),
        )


PAGE_BREAK = Passage("", starts_page=True)

TableRow = Mapping[int, Sequence[Passage]]
"""The contents of each cell, by column."""


def table_passages(rows: Iterable[TableRow]) -> Iterator[Passage]:
    """Yield a table's rows, or its cells one by one where it only lays out the page."""
    rows = list(map(_without_blanks, rows))
    if has_header(map(_cell_text, row.values()) for row in rows):
        # Without the mark, these rows can be told from those of a table that has no header.
        yield from (_row(each, f" {BREAK} ")._replace(is_cells=False) for each in in_columns(rows))
        return
    for is_layout, run in groupby(_spread_across(rows), _is_layout):
        if is_layout:
            yield from (passage for row in run for cell in row.values() for passage in cell)
            continue
        for cells in reading_order(list(run), _cell_text):
            if len(cells) == 1:
                yield from (passage._replace(is_cells=True) for passage in cells[0] or ())
            else:
                yield _row(cells)


def _row(cells: Sequence[Sequence[Passage] | None], glue: str = " ") -> Passage:
    text = "\t".join(_cell_text(cell or (), glue) for cell in cells)
    parts = (passage for cell in cells for passage in cell or ())
    return Passage(text, is_row=True, is_cells=True).with_asides(parts)


def merged_across(cell: Iterable[Passage], columns: int) -> list[Passage]:
    """Return a cell's passages, marked with the number of columns that the cell covers."""
    return [passage._replace(columns=columns) for passage in cell]


def passages_document(path: str, passages: Iterable[Passage], skipped: Skipped) -> Document:
    """Return a document of the passages. The file has no lines, so they are also its source."""
    kept = _with_page_starts(passages)
    texts = [passage.text.replace("\n", " ") for passage in kept]
    limits.check_line_lengths(path, texts)
    notes = [
        (at, " ".join(note.split())) for at, each in enumerate(kept) for note in each.footnotes
    ]
    starts = [at for at, each in enumerate(kept) if each.tab]
    texts += [*(note for _, note in notes), *(kept[at].tab for at in starts)]
    limits.check_text_size(sum(map(len, texts)))
    read = Source(path, texts)
    lines = repair_mojibake([Line.of(read, number) for number in range(1, len(texts) + 1)])
    source = Source(path, [normalise(line).text.rstrip() for line in lines])
    marked = [
        Line(
            text, source, (Anchor(0, number, 1),), each.is_heading, each.starts_page, each.is_cells
        )
        for number, (text, each) in enumerate(zip(source.lines, kept, strict=False), 1)
    ]
    found = list(doubts.lost_letters(marked))
    for line, passage in zip(marked, kept, strict=True):
        found += (doubt(line.span()) for doubt in passage.doubts)
    footnotes = [
        Footnote(marked[at].span(), Line.of(source, number))
        for number, (at, _) in enumerate(notes, len(kept) + 1)
    ]
    tabs = [
        Tab(replace(Line.of(source, number), is_heading=True), marked[start:end])
        for number, (start, end) in enumerate(
            pairwise([*starts, len(kept)]), len(kept) + len(notes) + 1
        )
    ]
    tabs = [tab._replace(lines=with_headings(tab.lines, tab.title)) for tab in tabs]
    marked = [line for tab in tabs for line in tab.lines] or with_headings(marked)
    document = doubts.text_document(source, marked, found)
    return replace(skipped.told_in(document), footnotes=footnotes, tabs=tabs)


def _with_page_starts(passages: Iterable[Passage]) -> list[Passage]:
    """Return the passages that have text, marking the first one after each page break."""
    kept: list[Passage] = []
    size, new_page, tab = 0, False, ""
    for passage in passages:
        tab = passage.tab or tab
        new_page |= passage.starts_page and size > 0
        if passage.text.strip():
            size += len(passage.text)
            limits.check_text_size(size)
            kept.append(passage._replace(starts_page=new_page, tab=tab))
            new_page, tab = False, ""
        elif passage.footnotes and kept:
            kept[-1] = kept[-1].with_asides([passage])
    return kept


def _without_blanks(row: TableRow) -> TableRow:
    """Return the cells that have text. The first takes the footnotes of those that have none."""
    cells = {at: [passage for passage in cell if passage.text.strip()] for at, cell in row.items()}
    cells = {at: cell for at, cell in cells.items() if cell}
    blanks = [each for cell in row.values() for each in cell if not each.text.strip()]
    if cells and blanks:
        first = cells[min(cells)]
        first[0] = first[0].with_asides(blanks)
    return cells


def _spread_across(rows: Iterable[TableRow]) -> Iterator[TableRow]:
    """Give a cell that is merged across two `If` columns to both of them.

    Any other merged cell, such as a heading or a maneuver with its action, is read once.
    """
    second: dict[int, int] = {}  # Each pair of such columns, from the first to the second.
    for row in rows:
        titles = sorted(at for at, cell in row.items() if _MODE_TITLE.fullmatch(_cell_text(cell)))
        if row and not any(_ROLL.match(cell[0].text) for cell in row.values()):
            second.clear()  # A heading or a header starts another table.
        if not second:
            second.update(zip(titles[::2], titles[1::2], strict=False))
        copies = {
            second[at]: cell
            for at, cell in row.items()
            if at in second and second[at] < at + cell[0].columns and at > min(row)
        }
        yield {**copies, **row} if copies else row


def _is_layout(row: TableRow) -> bool:
    """Return whether a cell of this row holds a table of its own, drawn or typed with tabs."""
    return any(
        any(passage.is_row for passage in cell)
        or sum("\t" in passage.text.strip() for passage in cell) > 1
        for cell in row.values()
    )


def _cell_text(cell: Sequence[Passage], glue: str = " ") -> str:
    """Return a cell's text, with `glue` for each line break."""
    return glue.join(each.text.replace("\t", " ").strip().replace("\n", glue) for each in cell)
