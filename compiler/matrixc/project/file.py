"""One source file: which game it is for, if either, and its syntax tree or compiled sheet."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse, islice
from typing import TYPE_CHECKING

from matrixc.core.diagnostics import Severity, has_errors
from matrixc.core.document import Document
from matrixc.matrix.allowing import allowance
from matrixc.matrix.compile import Entry, Sheet, compile_sheet
from matrixc.matrix.parse.lines.grammar import parse_line
from matrixc.matrix.parse.lines.phrases import Row
from matrixc.matrix.parse.parser import has_set_heading
from matrixc.project.book import is_page
from matrixc.project.find import CARDS, SHEET, FoundFile, default_folder, is_about_the_folder
from matrixc.project.settings import NO_SETTINGS, Settings, load_settings
from matrixc.readers.card_columns import is_header

if TYPE_CHECKING:
    from matrixc.fight.syntax import CardFile

_CARD_HEADING = re.compile(
    r"\W*(type: *)?(warrior|weapon|equipment|action|companion|arena|deck|duelist)( |$)"
    r"|.* \(?(warrior|weapon|equipment|action|companion) card\)?$",
    re.IGNORECASE,
)
_ROWS_OF_A_TABLE = 5
"""Notes may quote a row or two. This many are a table, however much text surrounds them."""
_MOST_LINES_A_ROW = 3
_MOST_LINES_PARSED = 500
_NUMBER_NEAR_START = re.compile(r".{0,40}\d")


@dataclass(frozen=True, eq=False)
class File:
    """One version of a file's text, which is compiled at most once."""

    found: FoundFile
    document: Document
    holds_cards: bool
    settings: Settings = NO_SETTINGS

    @classmethod
    def read(cls, found: FoundFile) -> File:
        return cls.of(found, found.read(), settings_for(found))

    @classmethod
    def of(cls, found: FoundFile, document: Document, settings: Settings = NO_SETTINGS) -> File:
        """Decide which game a file is for: by its suffix, or else by its content.

        Of the other files in a folder, only a table that has a card in it is read as cards.
        """
        if found.suffix in (SHEET, CARDS) or is_page(found.path, settings):
            return cls(found, document, found.suffix == CARDS, settings)
        file = cls(found, document, holds_cards=True, settings=settings)
        is_table = any(is_header(line.text) for line in document.lines)
        if found.named:
            # `Deck` or `Weapon` may as well head a table of rolls.
            is_cards = is_table or (file.has_card_heading and not _has_table(file))
        else:
            is_cards = is_table and not is_about_the_folder(found.path) and _has_card(file)
        # A card may be called `Set Trap`.
        if is_cards and (
            not has_set_heading(document) or (_has_card(file) and not _has_table(file))
        ):
            return file
        return replace(file, holds_cards=False)

    @property
    def has_card_heading(self) -> bool:
        return any(_CARD_HEADING.match(line.text) for line in self.document.lines)

    @cached_property
    def holds_sheet(self) -> bool:
        """Whether it is read as a sheet. A file that holds neither this nor cards is skipped."""
        if self.holds_cards or is_page(self.found.path, self.settings):
            return False
        return not self.found.is_loose or _reads_as_sheet(self)

    @cached_property
    def sheet(self) -> Sheet:
        return compile_sheet(self.document, self.settings.game.modes)

    @property
    def entries(self) -> Sequence[Entry]:
        """Its characters, compiled without any other file."""
        return self.sheet.entries if self.holds_sheet else ()

    @property
    def borrows(self) -> bool:
        return any(entry.syntax.borrows for entry in self.entries)

    @cached_property
    def cards(self) -> CardFile:
        from matrixc.fight.parse.parser import parse_cards

        return parse_cards(self.document)


def settings_for(found: FoundFile) -> Settings:
    return load_settings(default_folder() if found.is_stdin else found.path.parent)


def _reads_as_sheet(file: File) -> bool:
    """Return whether a file has a set heading, and holds tables rather than notes about them."""
    if not (file.found.suffix and has_set_heading(file.document)):
        return False
    if is_about_the_folder(file.found.path):
        return not has_errors(file.sheet.diagnostics)
    # Words that cannot be played are a sheet's mistake, and no sign of notes.
    is_sound = any(
        not has_errors(filterfalse(allowance, at.diagnostics)) for at in file.sheet.entries
    )
    # A fault of the whole file, such as scrambled columns, says more than a note could.
    return is_sound or bool(file.sheet.tree.faults) or _has_table(file)


def why_skipped(file: File) -> str | None:
    """Return the reason and the remedy, or None for a file that nobody meant to be read."""
    found, document = file.found, file.document
    if is_page(found.path, file.settings):
        return "it is one of the game's `pages`" if found.named else None
    if is_about_the_folder(found.path):
        is_like_sheet = has_set_heading(document) and _has_table(file)
        return "its tables read as examples; name the file to check them" if is_like_sheet else None
    if errors := [each for each in document.diagnostics if each.severity is Severity.ERROR]:
        return f"{errors[0].message}; {errors[0].hint}" if found.suffix else None
    if found.meant_suffix == CARDS or (file.has_card_heading and _has_card(file)):
        return f"cards are read only from {CARDS} files and tables; {found.renaming(CARDS)}"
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
        rows += isinstance(phrase, Row) and phrase.rest.ends_in_action(text[:comment_start])
        if rows >= min(_ROWS_OF_A_TABLE, len(lines) / _MOST_LINES_A_ROW):
            return True
    return False


def _has_card(file: File) -> bool:
    """Return whether a card's heading has a card's line under it. "Action items" has none."""
    from matrixc.fight.syntax import MapStart, Stat

    return any(
        card.lines(Stat) or card.lines(MapStart) or card.effects or card.references
        for card in file.cards.definitions
    )
