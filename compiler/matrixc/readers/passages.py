"""Text taken out of a PDF, docx or xlsx. With no lines of its own, it becomes its own source."""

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
from matrixc.readers import limits, mojibake
from matrixc.readers.grid import reading_order
from matrixc.readers.normalise import normalise


class Passage(NamedTuple):
    """A paragraph, or a row of a table with tabs between its cells."""

    text: str
    is_heading: bool = False
    is_row: bool = False
    starts_page: bool = False


PAGE_BREAK = Passage("", starts_page=True)
_LOST = "\ufffd"

TableRow = Mapping[int, Sequence[Passage]]
"""The contents of each cell, by column."""


def table_passages(rows: Iterable[TableRow]) -> Iterator[Passage]:
    """A table's rows. Where it only lays out the page, its cells come one after the other."""
    for is_layout, run in groupby(map(_without_blanks, rows), _is_layout):
        if is_layout:
            yield from (passage for row in run for cell in row.values() for passage in cell)
            continue
        for cells in reading_order(list(run), _cell_text):
            if len(cells) == 1:
                yield from cells[0] or ()
            else:
                yield Passage("\t".join(_cell_text(cell or ()) for cell in cells), is_row=True)


def passages_document(path: str, passages: Iterable[Passage], passed: Counter[str]) -> Document:
    kept = list(_paged(passages))
    texts = [passage.text for passage in kept]
    limits.check_line_lengths(path, texts)
    read = Source(path, texts)
    lines = mojibake.repair([Line.of(read, number) for number in range(1, len(kept) + 1)])
    source = Source(path, [normalise(line).text.rstrip() for line in lines])
    marked = [
        Line(text, source, (Anchor(0, number, 1),), passage.is_heading, passage.starts_page)
        for number, (text, passage) in enumerate(zip(source.lines, kept, strict=True), 1)
    ]
    return Document(source, marked, _lost_letters(marked), notes(passed))


def notes(passed: Counter[str]) -> tuple[str, ...]:
    """What a reader passed over, in words."""
    return tuple(counted(count, noun, _plural(noun)) for noun, count in passed.items() if count)


def _lost_letters(lines: Sequence[Line]) -> list[Diagnostic]:
    """One warning for the file, since one missing font spoils many lines."""
    spoilt = [line for line in lines if _LOST in line.text]
    if not spoilt:
        return []
    at = spoilt[0].text.index(_LOST)
    others = f", nor on {counted(len(spoilt) - 1, 'later line')}" if spoilt[1:] else ""
    found = UNREADABLE.at(
        spoilt[0].span(at, at + 1),
        f"the file does not say which letter stands here{others}",
        hint=f"its font was missing or symbolic; import the file, and retype each `{_LOST}`",
    )
    # The tables can still be played, since a lost roll or action is an error of its own.
    return [replace(found, severity=Severity.WARNING)]


def _plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    return f"{head}s{of}{rest}"


def _paged(passages: Iterable[Passage]) -> Iterator[Passage]:
    """The passages with text, each page break moved on to the first that follows it."""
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
    """Whether a cell holds a table of its own, drawn or typed with tabs."""
    return any(
        any(passage.is_row for passage in cell)
        or sum("\t" in passage.text.strip() for passage in cell) > 1
        for cell in row.values()
    )


def _cell_text(cell: Sequence[Passage]) -> str:
    return " ".join(passage.text.replace("\t", " ").strip() for passage in cell)
