"""Whether a text file that was met in a folder is a sheet, and what to say if it is passed over."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING

from matrixc.core.diagnostics import Severity, has_errors
from matrixc.matrix.parse.lines import Row, ends_in_action, parse_line
from matrixc.matrix.parse.parser import has_set_heading
from matrixc.project.find import CARDS, SHEET, is_about_the_folder

if TYPE_CHECKING:
    from matrixc.project.load import File

_ROWS_OF_A_TABLE = 5
"""Notes may quote a row or two. This many are a table, however much text surrounds them."""
_MOST_LINES_A_ROW = 3
_MOST_LINES_PARSED = 500
_NUMBER_NEAR_START = re.compile(r".{0,40}\d")


def is_sheet(file: File) -> bool:
    """Return whether a file has a set heading, and holds tables rather than notes about them."""
    if not (file.found.suffix and has_set_heading(file.document)):
        return False
    if is_about_the_folder(file.found.path):
        return not has_errors(file.sheet.diagnostics)
    is_sound = any(entry.character for entry in file.sheet.entries)
    # A fault of the whole file, such as scrambled columns, says more than a note could.
    return is_sound or bool(file.sheet.tree.faults) or _has_table(file)


def why_passed_over(file: File) -> str | None:
    """Return the reason and the remedy, or None for a file that nobody meant to be read."""
    found, document = file.found, file.document
    if is_about_the_folder(found.path):
        is_like_sheet = has_set_heading(document) and _has_table(file)
        return "its tables read as examples; name the file to check them" if is_like_sheet else None
    if errors := [each for each in document.diagnostics if each.severity is Severity.ERROR]:
        return f"{errors[0].message}; {errors[0].hint}" if found.suffix else None
    if found.meant_suffix == CARDS or _has_card(file):
        return f"cards are read only from {CARDS} files; {found.renaming(CARDS)}"
    has_heading, has_table = has_set_heading(document), _has_table(file)
    if has_heading and has_table:
        return f"its name has no ending; {found.renaming(SHEET)}"
    if has_table:
        return "it has rows, but no set heading; put `SET A` above the first row"
    if has_heading or found.meant_suffix == SHEET:
        return f"it reads as notes, not as tables; if it is a sheet, {found.renaming(SHEET)}"
    return None


def _has_table(file: File) -> bool:
    lines = [line.text.strip() for line in file.document.lines if line.text.strip()]
    # Parsing all of a long text, or of a file of figures, would slow every command.
    numbered = islice(filter(_NUMBER_NEAR_START.match, lines), _MOST_LINES_PARSED)
    rows = 0
    for text in numbered:
        phrase, comment_start = parse_line(text)
        rows += isinstance(phrase, Row) and ends_in_action(text[:comment_start], phrase)
        if rows >= min(_ROWS_OF_A_TABLE, len(lines) / _MOST_LINES_A_ROW):
            return True
    return False


def _has_card(file: File) -> bool:
    """Return whether a card's heading has a line of that card under it, as "Action items" lacks."""
    if not file.has_card_heading:
        return False
    from matrixc.fight.syntax import MapStart, Stat

    return any(
        card.lines(Stat) or card.lines(MapStart) or card.effects or card.references
        for card in file.cards.definitions
    )
