"""Compiles a document: parses it, checks each character, and freezes the sound ones as tables."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import groupby

from matrixc.core.checks import HIDDEN_TEXT, UNKNOWN_MARKUP
from matrixc.core.diagnostics import Diagnostic, has_errors, in_reading_order, is_allowed
from matrixc.core.document import Document
from matrixc.core.game import DEFAULT_GAME, ModeNames
from matrixc.core.names import name_key, unknown_name
from matrixc.core.prose import listed, shortened
from matrixc.core.source import Span
from matrixc.matrix.allowing import with_way_out
from matrixc.matrix.checks import check_character
from matrixc.matrix.checks.brackets import with_bracket_faults
from matrixc.matrix.checks.offers import with_offers
from matrixc.matrix.freeze import frozen
from matrixc.matrix.loans import FindLender, with_loans
from matrixc.matrix.parse.errors.messages import MAX_SETS
from matrixc.matrix.parse.layout.tabs import with_tabs_read
from matrixc.matrix.parse.parser import parse_sheet
from matrixc.matrix.syntax import CharacterSyntax, SheetSyntax, Text
from matrixc.matrix.tables import Character, Mode


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """One character of a sheet, with its own diagnostics. Its faults do not affect the others."""

    document: Document
    syntax: CharacterSyntax
    diagnostics: tuple[Diagnostic, ...]
    character: Character | None
    """The compiled tables, or None if there are errors."""
    filled: CharacterSyntax
    """The syntax with its borrowed sets filled in."""
    find: FindLender
    """How its lenders were found, for compiling another draft of it."""

    @property
    def name(self) -> str:
        return self.syntax.name.text

    def redraft(self, document: Document) -> Sheet:
        """Compile other text in this character's game, and with its lenders."""
        return compile_sheet(document, self.syntax.modes, self.find)

    @property
    def portrait(self) -> Text | None:
        """The path of the character's picture, as written, with its place."""
        return self.syntax.portrait


@dataclass(frozen=True, slots=True, eq=False)
class Sheet:
    """A compiled file, with an entry for each character in it."""

    document: Document
    tree: SheetSyntax
    entries: tuple[Entry, ...]

    @property
    def faults(self) -> list[Diagnostic]:
        """The diagnostics that belong to the file and to no one character."""
        # Prose before the first character is never printed, so its markup does no harm.
        skipped = {at.span.line for each in self.tree.characters[:1] for at in each.preface}
        doubts = self.document.diagnostics
        kept = (at for at in doubts if at.code != UNKNOWN_MARKUP.code or at.line not in skipped)
        return [*kept, *self.tree.faults]

    @property
    def passed_over(self) -> list[str]:
        """What the reader left out, and any prose before the first character."""
        notes = list(self.document.notes)
        for preface in (each.preface for each in self.tree.characters[:1] if each.preface):
            first, last = preface[0].span.line, preface[-1].span.end_line
            where = f"line {first}" if first == last else f"lines {first} to {last}"
            notes.append(f'{where}, before the first character ("{shortened(preface[0].text)}")')
        return notes

    @property
    def diagnostics(self) -> list[Diagnostic]:
        own = (found for entry in self.entries for found in entry.diagnostics)
        return in_reading_order(dict.fromkeys([*self.faults, *own]))  # Sets may share a header.


def compile_sheet(
    document: Document, modes: ModeNames = DEFAULT_GAME.modes, find: FindLender | None = None
) -> Sheet:
    """Compile every character in a document. Faults are returned as diagnostics.

    `find` finds the lenders that are not in the document.
    """
    document = with_tabs_read(document)
    tree = SheetSyntax() if has_errors(document.diagnostics) else parse_sheet(document, modes)
    sheet = compile_tree(document, tree, find)
    if document.unseen and has_errors(sheet.diagnostics):
        return replace(sheet, document=_naming_unseen(document, sheet.diagnostics[0].span))
    return sheet


def _naming_unseen(document: Document, first_fault: Span) -> Document:
    """Return the document with a warning, ahead of its faults, of the text that was left out."""
    runs = groupby(document.unseen, lambda each: each.kind)
    texts = {" ".join(" ".join(each.text for each in run).split()): how for how, run in runs}
    quoted = (f"`{shortened(text, 60)}` ({how})" for text, how in texts.items())
    found = HIDDEN_TEXT.at(
        first_fault,
        f"left out {listed(quoted, most=3)}",
        label="this may be the result",
        hint="if any of it belongs in the sheet, make it ordinary text",
    )
    if is_allowed(found.code, (line.text for line in document.lines)):
        return document
    return replace(document, diagnostics=[found, *document.diagnostics])


def compile_tree(document: Document, tree: SheetSyntax, find: FindLender | None) -> Sheet:
    """Compile a document that has been parsed already."""
    own = {name_key(each.name.text): each for each in reversed(tree.characters)}

    def lender(name: str) -> CharacterSyntax:
        if name_key(name) in own:
            return own[name_key(name)]
        if find is None:
            raise unknown_name(name, (each.name.text for each in tree.characters[:12]), "character")
        return find(name)

    return Sheet(document, tree, tuple(_entry(document, each, lender) for each in tree.characters))


def _entry(document: Document, syntax: CharacterSyntax, find: FindLender) -> Entry:
    is_small = len(syntax.sets) <= MAX_SETS
    filled = with_loans(syntax, find) if is_small else syntax
    filled = with_bracket_faults(filled)
    checked = check_character(filled) if is_small else []
    found = with_offers(filled, in_reading_order([*filled.faults, *filled.guesses, *checked]))
    diagnostics = tuple(_in_the_games_words(with_way_out(each), syntax) for each in found)
    character = None if has_errors(diagnostics) else frozen(filled)
    return Entry(document, syntax, diagnostics, character, filled, find)


def _in_the_games_words(found: Diagnostic, syntax: CharacterSyntax) -> Diagnostic:
    """Return a diagnostic that calls the kinds of match what the character's game calls them."""

    def reworded(text: str) -> str:
        for mode in Mode:
            text = text.replace(mode.column, syntax.column(mode))
            text = text.replace(f"between {mode.plural}", syntax.modes.phrase(mode))
        return text

    if syntax.modes == DEFAULT_GAME.modes:
        return found
    message, label, hint = map(reworded, (found.message, found.label, found.hint))
    return replace(found, message=message, label=label, hint=hint)
