"""Mends the lines above each character's tables, so that each is a name, a field or prose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from pathlib import PurePath

from matrixc.core.document import Aside
from matrixc.core.names import name_key
from matrixc.core.prose import shortened
from matrixc.core.source import Line
from matrixc.matrix.effects import START
from matrixc.matrix.parse.errors import messages
from matrixc.matrix.parse.layout.classify import counted_keys
from matrixc.matrix.parse.lines.grammar import cells_of, field_of, prose_of
from matrixc.matrix.parse.lines.phrases import PageMark
from matrixc.matrix.parse.lines.statements import Statement
from matrixc.matrix.syntax import counter_key

_LONGEST_NAME = 8
_OVER_VALUES = re.compile("value|amount|score|number|rating|start|count|total", re.IGNORECASE)


def mend_openings(statements: list[Statement], asides: Sequence[Aside]) -> list[Aside]:
    """Mend the statements in place. Return the asides that found no place among them."""
    openings, left = list(_openings(statements)), list(asides)
    _mark_banners(statements, [statements[at] for at in openings])
    keys = counted_keys(statements) if asides else set()
    for at in reversed(openings):
        lines, top = list(_without_tables(statements[at])), statements[at.stop]
        is_first = at.start == 0
        below = next((x.line.number for x in lines if _is_like_name(x)), top.line.number)
        for aside in (each for each in asides if each.meaning):
            is_here = below <= aside.line < top.line.number or (is_first and not aside.line)
            if is_here and _take(aside, lines, keys):
                left.remove(aside)
        if is_first and not any(map(_is_like_name, lines)):
            _doubt_name(top, left)
        statements[at] = lines
    return left


def _openings(statements: Sequence[Statement]) -> Iterator[slice]:
    """Yield the lines before the first set, and those between a table and a later set A."""
    start, is_first = 0, True
    for at, each in enumerate(statements):
        heading = each.heading
        starts_again = heading and heading.label.name == START and not heading.continued
        if (each.label and is_first) or starts_again:
            yield slice(start, at)
            is_first = False
        if each.label or (each.ends_row and not is_first):
            start = at + 1


def _is_like_name(line: Statement) -> bool:
    if not line.prose or line.caption.kind not in ("", "NAME_LABEL", "FILE_TITLE"):
        return False
    is_short = len(line.text.split()) <= _LONGEST_NAME and not line.text.endswith(".")
    return is_short or line.line.is_heading or line.text.isupper() or "\t" in line.text


def _mark_banners(statements: list[Statement], openings: list[list[Statement]]) -> None:
    """Take a line for a banner if it opens several characters, each with a name below it."""
    counts = Counter(text for lines in openings for text in {x.text for x in lines if x.prose})

    def recurs(line: Statement) -> bool:
        says_what_it_is = line.field or line.rule or line.caption.kind == "SECTION"
        return isinstance(line.phrase, PageMark) or (counts[line.text] > 1 and not says_what_it_is)

    first, banners = {each.text for lines in openings[:1] for each in lines}, set()
    for lines in openings[1:]:
        above = list(takewhile(recurs, lines))
        turns_page = any(each.tops_page or not each.prose for each in lines[: len(above) + 1])
        if any(map(_is_like_name, lines[len(above) :])):
            banners |= {x.text for x in above if x.prose and (turns_page or x.text in first)}
    for each in statements:
        if each.text in banners:
            each.phrase = PageMark(is_banner=True, is_kept=True)


def _without_tables(lines: list[Statement]) -> Iterator[Statement]:
    """Turn each table of stats, whether it runs down or across, into a field to a line."""
    for width, group in groupby(lines, _width):
        run = list(group)
        if width < 2 or any(each.ends_row for each in run):
            yield from run
            continue
        table = [cells_of(each.line) for each in run]
        labelled = [
            [_labelled(*pair) for pair in zip(row[::2], row[1::2], strict=False)] for row in table
        ]
        across = [_labelled(*pair) for pair in zip(table[0], table[-1], strict=False)]
        has_numbers = any(cell.text.isdigit() for cell in table[0])
        if width % 2 == 0 and _are_fields([at for row in labelled for at in row]):
            for each, row, cells in zip(run, labelled, table, strict=True):
                if each is run[0] and _OVER_VALUES.fullmatch(cells[1].text):
                    yield replace(each, phrase=PageMark(is_kept=True))
                elif width == 2 and not each.field and (each is run[0] or not cells[1].text):
                    yield each  # A name, with a byline beside it.
                else:
                    yield from _in_place_of(each, row)
        elif len(run) == 2 and not has_numbers and _are_fields(across):
            run[0].comments = run[0].comments.then(run[1].comments)
            yield from _in_place_of(replace(run[0], notes=run[0].notes + run[1].notes), across)
        else:
            if run[1:]:
                run[-1].faults += (messages.TABLE_AS_PROSE.at(run[0].line.span()),)
            yield from run


def _width(line: Statement) -> int:
    """Count the cells of a line of a table. Text that is typed with tabs is left as it is."""
    is_of_table = line.line.is_cells and "\t" in line.text and (line.prose or line.row)
    return len(cells_of(line.line)) if is_of_table and not line.rule else 0


def _labelled(label: Line, value: Line) -> Line:
    return label.slice(0, len(label.text.rstrip(": "))).join([value], ": " * bool(label.text))


def _are_fields(lines: Sequence[Line]) -> bool:
    return any(line.text[:1].isalpha() and field_of(line.text) for line in lines)


def _in_place_of(old: Statement, lines: Sequence[Line]) -> Iterator[Statement]:
    first, *others = (line.strip() for line in lines if line.text)
    yield replace(old, line=first).as_prose()
    yield from (Statement(line, prose_of(line.text)) for line in others)


def _take(aside: Aside, lines: list[Statement], keys: set[str]) -> bool:
    """Add what an aside means, if that is something which the character lacks."""

    def subject(line: Statement) -> str:
        return counter_key(line.field.name.of(line.text)) if line.field else line.caption.kind

    assert aside.meaning is not None
    new = Statement(aside.meaning, prose_of(aside.meaning.text))
    if new.caption.kind == "NAME_LABEL":
        if any(map(_is_like_name, lines)):
            return False
        lines.insert(0, new)
    elif subject(new) in {"BY", "PORTRAIT", *keys} - set(map(subject, lines)):
        lines.append(new)
    else:
        return False
    return True


def _doubt_name(top: Statement, asides: Sequence[Aside]) -> None:
    """Warn that a character takes its file's name, if its own may stand outside the text."""
    stem = PurePath(top.line.source.path).stem
    titles = [each for each in asides if each.is_title]
    if titles and not any(name_key(stem) == name_key(each.text) for each in titles):
        values = {"kind": titles[0].kind, "words": shortened(titles[0].text)}
        top.faults += (messages.NAME_IN_MARGIN.at(top.line.span(), **values),)
