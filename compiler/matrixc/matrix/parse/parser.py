"""Runs the parser's passes in order, and divides a file into named characters.

1. `lines` runs the grammar on each line alone, so that a fault cannot spoil the next line.
2. `classify` corrects that reading by the line below, and attaches the comments.
3. `headers` reads each table's header, and puts the cells of its rows in the usual order.
4. `reflow` joins the rows that a paste broke apart.
5. This module sets page numbers aside, and finds where each character starts.
6. `introduction` finds a character's name, byline and description.
7. `sets` gathers a character's lines into sets, and `headings` settles their titles and dice.
8. `cells` divides each row, now that the names and columns of the sets are known.

`errors` words the faults that they find, and `guesses` the warnings. `rule_words` only adds advice
to a message, and never decides how a line is read.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from pathlib import PurePath

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.document import Document
from matrixc.core.game import DEFAULT_GAME, ModeNames
from matrixc.core.names import name_key
from matrixc.core.prose import shortened
from matrixc.core.source import Line, Source
from matrixc.core.text import unescape_slashes
from matrixc.matrix.parse import errors, guesses
from matrixc.matrix.parse.cells import free_text
from matrixc.matrix.parse.classify import Statement, read_statements, set_label
from matrixc.matrix.parse.footnotes import attach_footnotes
from matrixc.matrix.parse.headers import read_headers
from matrixc.matrix.parse.introduction import (
    Introduction,
    has_described_name,
    is_subheading,
    may_be_name,
    name_of,
    read_introduction,
)
from matrixc.matrix.parse.lines import (
    Description,
    Header,
    Heading,
    PageMark,
    Prose,
    Row,
    field_of,
    is_lives_in_words,
)
from matrixc.matrix.parse.reflow import reflow
from matrixc.matrix.parse.scrambled import find_scrambled_columns
from matrixc.matrix.parse.sets import gather_sets
from matrixc.matrix.syntax import CharacterSyntax, Comments, Field, SheetSyntax, Text
from matrixc.matrix.tables import START, Counter

MAX_SETS = 500
_SET_WORD = re.compile(r"[\s|#*]*set\s+(\w+)", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")
_RESULTS_COMPARED = 20


def parse_sheet(document: Document, modes: ModeNames = DEFAULT_GAME.modes) -> SheetSyntax:
    """Parse a document. No input makes this raise: faults are recorded in the tree."""
    if fault := _far_too_many_sets(document.lines):
        return SheetSyntax(faults=[fault])
    statements, closing_comments = read_statements(document.lines, modes)
    read_headers(statements)
    if fault := find_scrambled_columns(statements):
        return SheetSyntax(faults=[fault])
    tree = SheetSyntax()
    statements, left_over = _without_page_marks(reflow(statements, _set_names(statements)), tree)
    tree.closing_comments = (*left_over, *closing_comments)
    attach_footnotes(statements, document.footnotes)
    outlines = _outlines(statements, _stem(document.source))
    tree.characters = [_character(each, document.source, modes) for each in outlines]
    if not tree.characters:
        rows = [each for each in statements if _is_row_or_header(each) or _is_lost_row(each)]
        tree.faults.append(errors.no_character(document.source, statements, rows))
    return tree


def has_set_heading(document: Document) -> bool:
    """Return whether a document names a set, which tells a sheet from notes that say "Set up"."""
    if not any(_SET_WORD.match(line.text) for line in document.lines):
        return False
    statements, _ = read_statements(document.lines)
    return bool(_set_names(statements))


def _stem(source: Source) -> str:
    return free_text(PurePath(source.path).stem.strip("<>"))


def _set_names(statements: list[Statement]) -> set[str]:
    phrases = (statement.phrase for statement in statements)
    return {each.label.name for each in phrases if isinstance(each, Heading | Row) and each.label}


def _far_too_many_sets(lines: Iterable[Line]) -> Diagnostic | None:
    """Refuse a file that plainly has too many sets, before any time goes into parsing it."""
    names: set[str] = set()
    surplus = None
    for line in lines:
        words = _SET_WORD.match(line.text)
        if words is None:
            continue
        if words[1].upper() == START:
            names, surplus = {START}, None
        elif words[0].isupper():
            names.add(words[1])
            # Between two starts lie the sets of at most two characters; after the last, of one.
            if len(names) > MAX_SETS:
                surplus = surplus or line
            if surplus and len(names) > 2 * MAX_SETS:
                break
    return errors.too_many_sets(surplus.span(), MAX_SETS) if surplus else None


def _without_page_marks(
    statements: Iterable[Statement], tree: SheetSyntax
) -> tuple[list[Statement], tuple[str, ...]]:
    """Move banners and page numbers to `tree`, and hand their comments to the next statement.

    Return the other statements, and the comments that had none after them.
    """
    statements = list(statements)
    pages = {each.line.text for each in statements if isinstance(each.phrase, PageMark)}
    kept: list[Statement] = []
    waiting: list[str] = []
    page: list[PageMark] = []
    for statement in statements:
        if isinstance(statement.phrase, PageMark):
            kind = tree.banners if statement.phrase.is_banner else tree.page_numbers
            kind.append(Text(statement.line.text, statement.line.span()))
            is_doubtful = statement.phrase.is_in_text and not _has_next_page(statement, pages)
            if is_doubtful and not statement.comments.allow(guesses.DROPPED_TEXT.code):
                kept[-1].faults += (guesses.dropped_number(statement.line),)
            waiting += statement.comments.all
            page.append(statement.phrase)
            continue
        if waiting:
            statement.comments = Comments(tuple(waiting)).then(statement.comments)
        statement.tops_page |= bool(page)
        statement.follows_banner = any(each.is_banner for each in page)
        kept.append(statement)
        waiting, page = [], []
    return kept, tuple(waiting)


def _has_next_page(number: Statement, pages: set[str]) -> bool:
    """Return whether the file also has the page number before or after this one."""
    first = _DIGITS.match(number.line.text)
    assert first is not None
    rest = number.line.text[first.end() :]
    return ":" in rest or any(f"{int(first[0]) + step}{rest}" in pages for step in (-1, 1))


# Where each character starts


@dataclass(slots=True)
class _Outline:
    """The statements of one character."""

    introduction: Introduction
    tables: list[Statement] = field(default_factory=list)
    """The headings, headers and rows, and any stray text among or after them."""


@dataclass(slots=True)
class _Defined:
    """The headings and rolls that a character has. A repeat after free text starts a new one."""

    headings: set[str] = field(default_factory=set)
    rolls: set[tuple[str, int]] = field(default_factory=set)

    @classmethod
    def in_run(cls, run: list[Statement]) -> _Defined:
        defined, heading = cls(), ""
        for statement in run:
            phrase = statement.phrase
            if isinstance(phrase, Heading):
                heading = phrase.label.name
                defined.headings.update([] if phrase.continued else [heading])
            elif isinstance(phrase, Row):
                name = phrase.label.name if phrase.label else heading
                defined.rolls.update((name, result) for result in _first_results(phrase))
        return defined


def _outlines(statements: list[Statement], stem: str) -> list[_Outline]:
    """Divide the statements into characters, at the free text that introduces each."""
    first_set = next((at for at, each in enumerate(statements) if each.opens_set), None)
    if first_set is None:
        return []
    characters = [_Outline(read_introduction(statements[:first_set], stem))]
    defined = _Defined()
    gap: list[Statement] = []
    runs = [(key, list(run)) for key, run in groupby(statements[first_set:], key=_is_free_text)]
    for is_free_text, run in [*runs, (False, [])]:
        if is_free_text:
            gap = run
            continue
        current, now = characters[-1], _Defined.in_run(run)
        repeats_rolls = not defined.rolls.isdisjoint(now.rolls)
        repeats = repeats_rolls or not defined.headings.isdisjoint(now.headings)
        if run and _is_name_repeated(gap, current) and not repeats_rolls:
            run[0].tops_page = True
        elif _starts_character(gap, run, redefines=repeats):
            following = read_introduction(gap, stem, is_first=False)
            # Only the first character may have prose before it.
            current.tables += following.preface
            following.preface = []
            characters.append(_Outline(following))
            if len(characters) == 2 and not following.has_subtitle:
                # A title that the next character lacks is the file's, not a rival for the name.
                current.introduction.dismiss_rival_above()
            defined = _Defined()
        else:
            current.tables += gap
        characters[-1].tables += run
        defined.headings |= now.headings
        defined.rolls |= now.rolls
        gap = []
    return characters


def _is_free_text(statement: Statement) -> bool:
    return isinstance(statement.phrase, Prose | Description)


def _first_results(row: Row) -> range:
    """Return a few of a row's results, whatever the dice: enough to notice a repeated table."""
    low, high, *_ = row.rolls[0]
    if low is None:
        return range(high or 0, (high or 0) + 1)
    return range(low, min(high or low, low + _RESULTS_COMPARED) + 1)


def _starts_character(gap: list[Statement], run: list[Statement], *, redefines: bool) -> bool:
    """Return whether the free text after a table introduces a new character."""
    if has_described_name(gap):
        return True
    return any(map(may_be_name, gap)) and bool(run) and run[0].opens_set and redefines


def _is_name_repeated(gap: list[Statement], character: _Outline) -> bool:
    """Return whether the text is just the character's name again, at the top of a page."""
    name = character.introduction.name
    if len(gap) != 1 or not gap[0].tops_page or name is None or gap[0].comments.all:
        return False
    return name_key(name_of(gap[0])) == name_key(name_of(name))


# The syntax tree of one character


def _character(parts: _Outline, source: Source, modes: ModeNames) -> CharacterSyntax:
    """Build the syntax tree of one character. Without a name line, it takes the file's name."""
    intro = parts.introduction
    if intro.name:
        name = intro.name.text._replace(text=name_of(intro.name))
    else:
        name = Text(_stem(source) or "unnamed", parts.tables[0].line.span())
    character = CharacterSyntax(name, has_name_line=intro.name is not None, modes=modes)
    character.byline, character.portrait = intro.byline, intro.portrait
    for statement in intro.preface:
        if _is_row_or_header(statement):
            _add_outside_any_set(character, statement)
        else:
            character.preface.append(statement.text)
            if statement.is_field or is_lives_in_words(statement.line.text):
                character.report(guesses.field_above_name(statement.text), statement.comments)
    for statement in intro.description:
        if _is_row_or_header(statement):
            _add_outside_any_set(character, statement)
        else:
            start = statement.phrase.start if isinstance(statement.phrase, Description) else 0
            words = " ".join(unescape_slashes(statement.line.text[start:]).split())
            character.description.append(statement.text._replace(text=words))
            if isinstance(statement.phrase, Prose) and (given := field_of(statement.line.text)):
                written = statement.line.slice(*given.name)
                counter = Counter(free_text(written.text), given.start, given.most)
                character.fields.append(Field(counter, written.span(), character.description[-1]))
    if intro.doubt:
        character.report(intro.doubt, name.comments.then(intro.rival_comments))
    for statement in (*intro.description, *parts.tables):
        for found in statement.faults:
            character.report(found, statement.comments)
    lines = (*intro.preface, intro.name, *intro.description, *parts.tables)
    others = (each for each in lines if each and not isinstance(each.phrase, Row))
    character.notes = [note for each in others for note in each.notes]
    _take_afterword(character, parts.tables)
    if parts.tables:
        parts.tables[0].comments = Comments(intro.closing_comments).then(parts.tables[0].comments)
    else:
        character.preface += [Text(text[3:], name.span) for text in intro.closing_comments]
    gather_sets(character, parts.tables)
    if len(character.sets) > MAX_SETS:
        character.faults.append(errors.too_many_sets(character.sets[MAX_SETS].span, MAX_SETS))
    return character


def _take_afterword(character: CharacterSyntax, tables: list[Statement]) -> None:
    """Move the prose that follows the tables to the character, if a subheading opens it."""
    prose = list(takewhile(_may_be_afterword, reversed(tables)))[::-1]
    if not (prose and is_subheading(prose[0])):
        return
    del tables[-len(prose) :]
    for each in prose:
        mark = "## " if each.line.is_heading and each.line.text[0] != "#" else ""
        character.afterword.append(each.text._replace(text=mark + each.line.text))
    where = f"from `{shortened(name_of(prose[0]))}` on"
    cure = "move it to just under the character's name"
    character.report(guesses.dropped_prose(prose[0].text, where, cure), prose[0].comments)


def _may_be_afterword(statement: Statement) -> bool:
    is_played = statement.ends_row or statement.is_field or set_label(statement.line.text)
    return _is_free_text(statement) and not is_played


def _is_lost_row(statement: Statement) -> bool:
    """Return whether a line is a row that was taken for prose, for want of a table."""
    text = statement.line.text
    return statement.ends_row and text[0].isdigit() and not text.endswith(".")


def _is_row_or_header(statement: Statement) -> bool:
    # A numbered sentence of a rulebook's prose may end in "Go to B."
    return isinstance(statement.phrase, Row | Header) and not statement.line.text.endswith(".")


def _add_outside_any_set(character: CharacterSyntax, statement: Statement) -> None:
    # One missing heading is one fault, however many rows are under it.
    if not character.strays:
        character.faults.append(errors.outside_any_set(statement))
    character.strays.append(statement.text)
