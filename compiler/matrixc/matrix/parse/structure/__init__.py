"""Stage 3: divides a file into characters, each with a name, fields, and sets of unread rows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, groupby, takewhile
from pathlib import PurePath
from typing import NamedTuple

from matrixc.core.game import ModeNames
from matrixc.core.names import name_key
from matrixc.core.prose import shortened
from matrixc.core.source import Source
from matrixc.matrix.parse.errors import messages
from matrixc.matrix.parse.errors.typos import set_label
from matrixc.matrix.parse.lines.statements import Statement, free_text
from matrixc.matrix.parse.structure.description import describe, read_special_rules
from matrixc.matrix.parse.structure.names import (
    Introduction,
    has_described_name,
    is_subheading,
    may_be_name,
    name_of,
    read_introduction,
)
from matrixc.matrix.parse.structure.paragraphs import take_paragraphs
from matrixc.matrix.parse.structure.sets import Bodies, gather_sets
from matrixc.matrix.syntax import CharacterSyntax, Text

_RESULTS_COMPARED = 20


class _Outline(NamedTuple):
    """The statements of one character."""

    introduction: Introduction
    tables: list[Statement]
    """The headings, headers and rows, and any stray text among or after them."""


def read_characters(
    statements: list[Statement], source: Source, modes: ModeNames
) -> Iterator[tuple[CharacterSyntax, Bodies]]:
    """Yield each character with the statements of its sets. The file names one that has no name."""
    stem = free_text(PurePath(source.path).stem.strip("<>"))
    for intro, tables in _outlines(statements, stem):
        if intro.name:
            name = intro.name.as_text(name_of(intro.name))
        else:
            name = Text(stem or "unnamed", tables[0].line.span())
        character = CharacterSyntax(name, has_name_line=bool(intro.name), modes=modes)
        for each in tables:
            each.hand_over(character)
        _take_afterword(character, tables)
        intro.below += (replace(each, notes=(), faults=()) for each in take_paragraphs(tables))
        subheadings = describe(character, intro)
        if tables:
            tables[0].add_comments_above(subheadings)
        else:
            character.preface += [Text(text[len("// ") :], name.span) for text in subheadings]
        bodies = gather_sets(character, tables)
        read_special_rules(character, intro)
        yield character, bodies


def _outlines(statements: list[Statement], stem: str) -> list[_Outline]:
    """Divide the statements into characters, at the free text that introduces each."""
    first_set = next((at for at, each in enumerate(statements) if each.label), None)
    if first_set is None:
        return []
    outlines = [_Outline(read_introduction(statements[:first_set], stem), [])]
    runs = [list(run) for _, run in groupby(statements[first_set:], key=lambda x: x.is_free_text)]
    headings: set[str] = set()
    rolls: set[tuple[str, int]] = set()
    # The runs alternate between tables and the free text after them.
    for gap, run in zip([[], *runs[1::2]], [*runs[::2], []], strict=False):
        current, (new_headings, new_rolls) = outlines[-1], _defined_in(run)
        starts_again = bool(run and run[0].label and (rolls & new_rolls or headings & new_headings))
        if run and _is_name_repeated(gap, current.introduction) and not rolls & new_rolls:
            run[0].tops_page = True
        elif run and not starts_again and _is_banner_repeated(gap, current.introduction):
            run[0].add_comments_above(gap[0].comments.all)
            run[0].tops_page = True
            current.introduction.dismiss_rival_above()
        elif has_described_name(gap) or (starts_again and any(map(may_be_name, gap))):
            following = read_introduction(gap, stem, is_first=False)
            # Only the first character may have prose before it.
            current.tables.extend(following.preface)
            following.preface = []
            if len(outlines) == 1 and not following.has_subtitle:
                # A title that the next character lacks is the file's, not a rival for the name.
                current.introduction.dismiss_rival_above()
            outlines.append(_Outline(following, []))
            headings, rolls = set(), set()
        else:
            current.tables.extend(gap)
        outlines[-1].tables.extend(run)
        headings |= new_headings
        rolls |= new_rolls
    return outlines


def _defined_in(run: list[Statement]) -> tuple[set[str], set[tuple[str, int]]]:
    """Return the sets that are headed, and enough of each row's results to notice a repeat."""
    headings = {x.heading.label.name for x in run if x.heading and not x.heading.continued}
    rolls: set[tuple[str, int]] = set()
    open_set = ""
    for statement in run:
        name = statement.label.name if statement.label else open_set
        if statement.heading:
            open_set = name
        elif statement.row:
            low, high, *_ = statement.row.rolls[0]
            first = (high or 0) if low is None else low
            last = min(high or first, first + _RESULTS_COMPARED)
            rolls.update((name, result) for result in range(first, last + 1))
    return headings, rolls


def _is_name_repeated(gap: list[Statement], intro: Introduction) -> bool:
    """Return whether the text is just the character's name again, at the top of a page."""
    if len(gap) != 1 or not gap[0].tops_page or intro.name is None or gap[0].comments.all:
        return False
    return name_key(name_of(gap[0])) == name_key(name_of(intro.name))


def _is_banner_repeated(gap: list[Statement], intro: Introduction) -> bool:
    """Return whether the text is just a line from above the character's name again."""
    return len(gap) == 1 and any(each.text == gap[0].text for each in intro.preface)


def _take_afterword(character: CharacterSyntax, tables: list[Statement]) -> None:
    """Move the prose that follows the tables to the character, if a subheading opens it."""
    prose = list(takewhile(_may_be_afterword, reversed(tables)))[::-1]
    prose = list(dropwhile(lambda each: not each.is_free_text, prose))
    if not (prose and is_subheading(prose[0])):
        return
    if not (tables[-len(prose) - 1].ends_row or all(each.is_free_text for each in prose)):
        return  # These may be the set's own rows, with their actions mistyped.
    del tables[-len(prose) :]
    for each in prose:
        mark = "## " if each.line.is_heading and each.text[0] != "#" else ""
        character.afterword.append(each.as_text(mark + each.text))
    found = messages.DROPPED_AFTERWORD.at(prose[0].line.span(), words=shortened(name_of(prose[0])))
    character.report(found, prose[0].comments)


def _may_be_afterword(each: Statement) -> bool:
    """Return whether a line is not played. With no action, one with a number need be no row."""
    return not (each.label or each.ends_row or each.is_field or set_label(each.text))
