"""Making a document from the paragraphs and tables of a PDF, docx or xlsx."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from matrixc.core.checks import UNREADABLE
from matrixc.core.diagnostics import Diagnostic, Severity
from matrixc.core.document import Document
from matrixc.core.prose import counted
from matrixc.core.source import Anchor, Line, Source
from matrixc.readers import limits
from matrixc.readers.grid import reading_order
from matrixc.readers.normalise import LOST_LETTER, normalise, repair_mojibake


class Passage(NamedTuple):
    """A paragraph, or a row of a table with tabs between its cells."""

    text: str
    is_heading: bool = False
    is_row: bool = False
    starts_page: bool = False


PAGE_BREAK = Passage("", starts_page=True)

TableRow = Mapping[int, Sequence[Passage]]
"""The contents of each cell, by column."""


def table_passages(rows: Iterable[TableRow]) -> Iterator[Passage]:
    """Yield a table's rows, or its cells one by one where it only lays out the page."""
    for is_layout, run in groupby(map(_without_blanks, rows), _is_layout):
        if is_layout:
            yield from (passage for row in run for cell in row.values() for passage in cell)
            continue
        for cells in reading_order(list(run), _cell_text):
            if len(cells) == 1:
                yield from cells[0] or ()
            else:
                yield Passage("\t".join(_cell_text(cell or ()) for cell in cells), is_row=True)


def passages_document(path: str, passages: Iterable[Passage], skipped: Counter[str]) -> Document:
    """Return a document of the passages. The file has no lines, so they are also its source."""
    kept = list(_with_page_starts(passages))
    texts = [passage.text for passage in kept]
    limits.check_line_lengths(path, texts)
    read = Source(path, texts)
    lines = repair_mojibake([Line.of(read, number) for number in range(1, len(kept) + 1)])
    source = Source(path, [normalise(line).text.rstrip() for line in lines])
    marked = [
        Line(text, source, (Anchor(0, number, 1),), passage.is_heading, passage.starts_page)
        for number, (text, passage) in enumerate(zip(source.lines, kept, strict=True), 1)
    ]
    return Document(source, marked, _lost_letters(marked), notes(skipped))


def notes(skipped: Counter[str]) -> tuple[str, ...]:
    """Put into words the counts of what a reader left out, such as `2 pictures`."""
    return tuple(counted(count, noun, _plural(noun)) for noun, count in skipped.items() if count)


def _lost_letters(lines: Sequence[Line]) -> list[Diagnostic]:
    """Warn of unknown letters once for the file, since one missing font spoils many lines."""
    affected = [line for line in lines if LOST_LETTER in line.text]
    if not affected:
        return []
    at = affected[0].text.index(LOST_LETTER)
    others = f", nor on {counted(len(affected) - 1, 'later line')}" if affected[1:] else ""
    found = UNREADABLE.at(
        affected[0].span(at, at + 1),
        f"the file does not say which letter stands here{others}",
        hint=f"its font was missing or symbolic; import the file, and retype each `{LOST_LETTER}`",
    )
    # The tables can still be played, since a lost roll or action is an error of its own.
    return [replace(found, severity=Severity.WARNING)]


def _plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    return f"{head}s{of}{rest}"


def _with_page_starts(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Yield the passages that have text, marking the first one after each page break."""
    size, new_page = 0, False
    for passage in passages:
        new_page |= passage.starts_page and size > 0
        if passage.text.strip():
            size += len(passage.text)
            limits.check_text_size(size)
            yield passage._replace(starts_page=new_page)
            new_page = False


def _without_blanks(row: TableRow) -> TableRow:
    cells = {at: [passage for passage in cell if passage.text.strip()] for at, cell in row.items()}
    return {at: cell for at, cell in cells.items() if cell}


def _is_layout(row: TableRow) -> bool:
    """Return whether a cell of this row holds a table of its own, drawn or typed with tabs."""
    return any(
        any(passage.is_row for passage in cell)
        or sum("\t" in passage.text.strip() for passage in cell) > 1
        for cell in row.values()
    )


def _cell_text(cell: Sequence[Passage]) -> str:
    return " ".join(passage.text.replace("\t", " ").strip() for passage in cell)
