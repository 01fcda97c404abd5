"""The parser's passes, in order."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import PurePath

from matrixc.core.checks import NO_SHEETS, TOO_LARGE
from matrixc.core.diagnostics import Diagnostic
from matrixc.core.document import Document
from matrixc.core.source import Line, Source, Span
from matrixc.matrix.parse import line_faults
from matrixc.matrix.parse.cells import free_text
from matrixc.matrix.parse.classify import Statement, read_statements
from matrixc.matrix.parse.lines import Description, Header, Heading, PageFurniture, Row
from matrixc.matrix.parse.outline import Outline, name_of, outline
from matrixc.matrix.parse.scrambled import scrambled
from matrixc.matrix.parse.sets import gather_sets
from matrixc.matrix.parse.wrapping import unwrap
from matrixc.matrix.syntax import CharacterSyntax, Comments, SheetSyntax, Text
from matrixc.matrix.tables import START

MAX_SETS = 500

_SET_WORD = re.compile(r"[\s|#*]*set\s+(\w+)", re.IGNORECASE)


def parse_sheet(document: Document) -> SheetSyntax:
    if fault := _far_too_many_sets(document.lines):
        return SheetSyntax(faults=[fault])
    statements, closing_comments = read_statements(document.lines)
    if fault := scrambled(statements):
        return SheetSyntax(faults=[fault])
    tree = SheetSyntax()
    statements, left_over = _off_the_page(unwrap(statements, _set_names(statements)), tree)
    tree.closing_comments = (*left_over, *closing_comments)
    tree.characters = [_character(each, document.source) for each in outline(statements)]
    if not tree.characters:
        tree.faults.append(_no_character(document.source, statements))
    return tree


def has_set_heading(document: Document) -> bool:
    """Whether a text file met in a folder is meant as a sheet, unlike notes that say "Set up"."""
    if not any(_SET_WORD.match(line.text) for line in document.lines):
        return False
    statements, _ = read_statements(document.lines)
    return bool(_set_names(statements))


def _set_names(statements: list[Statement]) -> set[str]:
    phrases = (statement.phrase for statement in statements)
    return {each.label.name for each in phrases if isinstance(each, Heading | Row) and each.label}


def _far_too_many_sets(lines: Iterable[Line]) -> Diagnostic | None:
    """Refuses before any row is parsed, where counting the names of sets is proof enough."""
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
    return _too_many_sets(surplus.span()) if surplus else None


def _too_many_sets(span: Span) -> Diagnostic:
    return TOO_LARGE.at(
        span,
        f"this character has more than {MAX_SETS} sets",
        hint="use fewer sets; if these are several characters, give each a name and a set A",
    )


def _off_the_page(
    statements: Iterable[Statement], tree: SheetSyntax
) -> tuple[list[Statement], tuple[str, ...]]:
    """Set banners and page numbers aside, handing their comments on to the next line."""
    kept = []
    waiting: list[str] = []
    page: list[PageFurniture] = []
    for statement in statements:
        if isinstance(statement.phrase, PageFurniture):
            kind = tree.banners if statement.phrase.is_banner else tree.page_numbers
            kind.append(Text(statement.line.text, statement.line.span()))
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


def _character(parts: Outline, source: Source) -> CharacterSyntax:
    if parts.name:
        name = parts.name.text._replace(text=name_of(parts.name))
    else:
        stem = PurePath(source.path).stem.strip("<>")
        name = Text(free_text(stem) or "unnamed", parts.tables[0].line.span())
    character = CharacterSyntax(name, has_name_line=parts.name is not None)
    for statement in parts.preface:
        if _is_table(statement):
            _add_setless(character, statement)
        else:
            character.preface.append(statement.text)
    for statement in parts.description:
        if _is_table(statement):
            _add_setless(character, statement)
        else:
            start = statement.phrase.start if isinstance(statement.phrase, Description) else 0
            words = " ".join(statement.line.text[start:].split())
            character.description.append(statement.text._replace(text=words))
    gather_sets(character, parts.tables)
    if len(character.sets) > MAX_SETS:
        character.faults.append(_too_many_sets(character.sets[MAX_SETS].span))
    return character


def _is_table(statement: Statement) -> bool:
    # A numbered sentence of a rulebook's prose may end in "Go to B."
    return isinstance(statement.phrase, Row | Header) and not statement.line.text.endswith(".")


def _add_setless(character: CharacterSyntax, statement: Statement) -> None:
    # One missing heading is one fault, however many rows are under it.
    if not character.strays:
        character.faults.append(line_faults.setless(statement))
    character.strays.append(statement.text)


def _no_character(source: Source, statements: list[Statement]) -> Diagnostic:
    rows = [statement for statement in statements if _is_table(statement)]
    if rows:
        return NO_SHEETS.at(
            rows[0].line.span(),
            "this file has rows, but no set for them to belong to",
            hint="put a heading such as `SET A – BASIC MOVES (2 dice)` above the first row",
        )
    return NO_SHEETS.at(
        statements[0].line.span() if statements else source.start,
        "there is no character in this file" if statements else "this file is empty",
        hint="a character needs a `SET A` heading with rows under it; `matrixc new NAME` makes one",
    )
