"""The one canonical layout of a sheet: the rulebook's tables, lined up with spaces."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import chain

from matrixc.matrix.format_table import GAP, table_lines
from matrixc.matrix.parse.cells import escaped
from matrixc.matrix.parse.classify import set_label
from matrixc.matrix.parse.lines import Prose, parse_line
from matrixc.matrix.syntax import CharacterSyntax, Comments, SetSyntax, SheetSyntax
from matrixc.matrix.tables import heading


def format_sheet(tree: SheetSyntax) -> str:
    """Prose before the first character is kept as comments; page numbers are left out."""
    blocks = []
    banners = deque(tree.banners)
    for character in tree.characters:
        banner = ""
        while banners and banners[0].span.line < character.name.span.line:
            banner = banners.popleft().text
        blocks += [f"{banner}\n"] if banner else []
        preface = (_commented(f"// {text.text}", text.comments) for text in character.preface)
        lines = "".join(f"{line}\n" for line in chain.from_iterable(preface))
        blocks.append(lines + format_character(character))
    if tree.closing_comments:
        blocks.append("\n".join(tree.closing_comments) + "\n")
    return "\n".join(blocks)


def format_character(character: CharacterSyntax) -> str:
    """Lines that could not be read are kept as they are, so nothing is lost or mended by guess."""
    names = {move_set.name for move_set in character.sets}
    blocks = [
        list(_introduction(character)),
        [line for text in character.strays for line in _commented(text.text, text.comments)],
        *(list(_set(move_set, names)) for move_set in character.ordered_sets),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _introduction(character: CharacterSyntax) -> Iterator[str]:
    if character.has_name_line:
        yield from _commented(name_line(character.name.text), character.name.comments)
    for line in character.description:
        yield from _commented(f"> {line.text}".rstrip(), line.comments)


def name_line(name: str) -> str:
    """A name that could pass for a row or a heading, such as `2 FACE`, is marked as a title."""
    phrase = parse_line(name).phrase
    is_plain = isinstance(phrase, Prose) and not (phrase.cells.deeds or set_label(name))
    return escaped(name if is_plain and not name.startswith("#") else f"# {name}")


def _commented(line: str, comments: Comments) -> Iterator[str]:
    yield from comments.above
    yield f"{line}{GAP}{comments.beside}" if comments.beside else line


def _set(move_set: SetSyntax, names: set[str]) -> Iterator[str]:
    yield from _commented(_heading(move_set), move_set.heading_comments)
    for line, comments in table_lines(move_set, names):
        yield from _commented(line, comments)


def _heading(move_set: SetSyntax) -> str:
    if move_set.dice is None:
        assert move_set.heading is not None
        return move_set.heading.text
    return heading(move_set.name, move_set.title, move_set.dice)
