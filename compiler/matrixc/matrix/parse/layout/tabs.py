"""Decides which worksheets of a workbook are notes, and which are named only on their tabs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from matrixc.core.document import Aside, Document, Tab
from matrixc.core.prose import listed
from matrixc.core.source import Line, Span
from matrixc.matrix.effects import START
from matrixc.matrix.parse.layout.classify import classify
from matrixc.matrix.parse.lines.grammar import caption_of
from matrixc.matrix.parse.lines.statements import Statement, read_lines
from matrixc.readers.formats import SET_HEADING
from matrixc.readers.headings import has_heading

_NOTES = re.compile(r"\b(notes?|ideas|read ?me|to.?do|change ?log)\b", re.IGNORECASE)
_UNTITLED = re.compile(r"sheet|(sheet|tabelle|feuil(le)?|hoja|foglio|blad) ?[0-9]+", re.IGNORECASE)


@dataclass(frozen=True, slots=True, eq=False)
class _Worksheet:
    tab: Tab
    statements: Sequence[Statement]

    @property
    def has_table(self) -> bool:
        return any(each.label or (each.row and each.ends_row) for each in self.statements)

    @property
    def begins_with_first_set(self) -> bool:
        return any(map(_is_first_set, self.statements[:1]))

    def may_name(self, *, is_needed: bool) -> bool:
        """Return whether it may hold the name and description for the tables after it."""
        is_described = any(each.is_description for each in self.statements)
        return is_described or (is_needed and not _NOTES.search(self.tab.title.text))

    def first_rolls(self) -> Iterator[int]:
        """Yield the first number of each row of its first set, if it has that set."""
        is_inside = False
        for each in self.statements:
            is_inside = _is_first_set(each) if each.label else is_inside
            if is_inside and each.row:
                yield each.row.rolls[0].low or 0


def with_tabs_read(document: Document) -> Document:
    """Return a workbook without its worksheets of notes, and with the names that its tabs give."""
    titled = [tab for tab in document.tabs if not _UNTITLED.fullmatch(tab.title.text)]
    titles = (Aside("worksheet", tab.title.text, is_title=_may_be_name(tab)) for tab in titled)
    asides = [*document.asides, *titles]
    if len(document.tabs) < 2:
        return replace(document, asides=asides, tabs=()) if document.tabs else document
    sheets = [_Worksheet(tab, classify(read_lines(tab.lines)[0])) for tab in document.tabs]
    notes = _of_notes(sheets)
    named = _named_by_their_tabs([each for each in sheets if each not in notes])
    lines: list[Line] = []
    for sheet in (each for each in sheets if each not in notes):
        lines += [sheet.tab.title, *sheet.tab.lines] if sheet in named else sheet.tab.lines
    dropped = {line.number for each in notes for line in each.tab.lines}

    def is_dropped(span: Span) -> bool:
        return span.line in dropped and span != document.source.start

    asides += (
        Aside(x.tab.title.text, line.text) for x in sheets if x in notes for line in x.tab.lines
    )
    asides += (Aside("comment", at.line.text) for at in document.footnotes if is_dropped(at.mark))
    passed_over = (f"the worksheet `{each.tab.title.text}`" for each in sheets if each in notes)
    names = listed((f"`{each.tab.title.text}`" for each in named), most=5)
    return replace(
        document,
        lines=lines,
        diagnostics=[found for found in document.diagnostics if not is_dropped(found.span)],
        notes=(*document.notes, *passed_over),
        guesses=[f"read with characters named by their tabs: {names}"] if named else (),
        footnotes=[each for each in document.footnotes if not is_dropped(each.mark)],
        tabs=(),
        asides=asides,
    )


def _may_be_name(tab: Tab) -> bool:
    """Return whether a tab's title may name its tables, unlike `Moves`, `Notes` or `Set A`."""
    title = tab.title.text
    is_other = caption_of(title).kind or _NOTES.search(title) or SET_HEADING.match(title)
    return not is_other and has_heading(line.text for line in tab.lines)


def _of_notes(sheets: Sequence[_Worksheet]) -> set[_Worksheet]:
    """Return the worksheets that have no table, and do not introduce the character after them."""
    notes: set[_Worksheet] = set()
    waiting: list[_Worksheet] = []
    is_first = True
    for sheet in sheets:
        if not sheet.has_table:
            waiting.append(sheet)
            continue
        lacks_name = is_first or sheet.begins_with_first_set
        notes.update(each for each in waiting if not each.may_name(is_needed=lacks_name))
        waiting, is_first = [], False
    return set() if is_first else notes.union(waiting)


def _named_by_their_tabs(sheets: Sequence[_Worksheet]) -> list[_Worksheet]:
    """Return the worksheets that begin one of several characters, and lack its name."""
    # One set may also carry on from tab to tab, but then its rolls do not begin again.
    rolls = [roll for sheet in sheets for roll in set(sheet.first_rolls())]
    if len(set(rolls)) == len(rolls):
        return []
    pairs = zip([None, *sheets], sheets, strict=False)
    return [
        sheet
        for before, sheet in pairs
        if sheet.begins_with_first_set and (before is None or before.has_table)
    ]


def _is_first_set(statement: Statement) -> bool:
    heading = statement.heading
    return heading is not None and heading.label.name == START and not heading.continued
