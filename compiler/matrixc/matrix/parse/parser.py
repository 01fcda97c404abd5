"""Runs the parser's stages in order. No input makes one raise: faults are recorded in the tree.

1. `lines` runs the grammar on each line alone.
2. `layout` mends what a paste or a table did to the lines, so that each row is one statement.
3. `structure` finds the characters, with their names, fields and sets.
4. `cells` divides each row, now that the names and columns of the sets are known.
5. `errors` works out what to say of whatever the others could not read.
"""

import re
from collections.abc import Iterable

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.document import Document
from matrixc.core.game import DEFAULT_GAME, ModeNames
from matrixc.core.source import Line
from matrixc.matrix.effects import START
from matrixc.matrix.parse.cells import read_rows
from matrixc.matrix.parse.errors.messages import MAX_SETS, TOO_MANY_SETS
from matrixc.matrix.parse.errors.strays import no_character
from matrixc.matrix.parse.layout import lay_out
from matrixc.matrix.parse.layout.classify import classify
from matrixc.matrix.parse.lines.statements import read_lines, set_names
from matrixc.matrix.parse.structure import read_characters
from matrixc.matrix.syntax import SheetSyntax

_SET_WORD = re.compile(r"[\s|#*]*set\s+(\w+)", re.IGNORECASE)


def parse_sheet(document: Document, modes: ModeNames = DEFAULT_GAME.modes) -> SheetSyntax:
    if fault := _far_too_many_sets(document.lines):
        return SheetSyntax(faults=[fault])
    statements, closing_comments = read_lines(document.lines, modes)
    tree = SheetSyntax(closing_comments=closing_comments)
    statements = lay_out(statements, document, tree)
    if tree.faults:
        return SheetSyntax(faults=tree.faults)
    for character, bodies in read_characters(statements, document.source, modes):
        read_rows(character, bodies)
        if len(character.sets) > MAX_SETS:
            character.faults.append(TOO_MANY_SETS.at(character.sets[MAX_SETS].span))
        tree.characters.append(character)
    if not tree.characters:
        tree.faults.append(no_character(document.source, statements))
    return tree


def has_set_heading(document: Document) -> bool:
    """Return whether a document names a set, which tells a sheet from notes that say "Set up"."""
    may_have = any(_SET_WORD.match(line.text) for line in document.lines)
    return may_have and bool(set_names(classify(read_lines(document.lines)[0])))


def _far_too_many_sets(lines: Iterable[Line]) -> Diagnostic | None:
    """Refuse a file that plainly has too many sets, before any time goes into parsing it."""
    names: set[str] = set()
    surplus = None
    for line in lines:
        words = _SET_WORD.match(line.text)
        if words and words[1].upper() == START:
            names, surplus = {START}, None
        elif words and words[0].isupper():
            names.add(words[1])
            # Between two starts lie the sets of at most two characters; after the last, of one.
            if len(names) > MAX_SETS:
                surplus = surplus or line
            if len(names) > 2 * MAX_SETS:
                break
    return TOO_MANY_SETS.at(surplus.span()) if surplus else None
