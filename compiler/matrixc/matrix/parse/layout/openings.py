"""Mends the lines above each character's tables, so that each is a name, a field or prose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, takewhile
from pathlib import PurePath

from matrixc.core.document import Aside
from matrixc.core.names import name_key
from matrixc.core.prose import shortened
from matrixc.core.source import Line
from matrixc.matrix.effects import START
from matrixc.matrix.parse.errors import messages
from matrixc.matrix.parse.layout.classify import counted_keys
from matrixc.matrix.parse.layout.weights import has_outcome
from matrixc.matrix.parse.lines.grammar import cells_of, field_of, prose_of
from matrixc.matrix.parse.lines.phrases import PageMark
from matrixc.matrix.parse.lines.statements import Statement
from matrixc.matrix.syntax import counter_key
from matrixc.readers.skipped import DECORATION

_LONGEST_NAME = 8
_OF_A_PAGE = re.compile(r"©|\b(?:[Pp]age +[0-9]|(?:v|[Vv]ersion +)[0-9]+\.[0-9])")
_OVER_VALUES = re.compile("value|amount|score|number|rating|start|count|total", re.IGNORECASE)


def mend_openings(statements: list[Statement], asides: Sequence[Aside]) -> list[Aside]:
    """Mend the statements in place. Return the asides that found no place among them."""
    openings, left = list(_openings(statements)), list(asides)
    if openings:
        _mark_banners(statements, openings, asides)
    keys = counted_keys(statements)
    for at in reversed(openings):
        lines, top = list(_without_tables(statements[at], keys)), statements[at.stop]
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
        if each.label or (not is_first and (each.ends_row or has_outcome(each))):
            start = at + 1


def _is_like_name(line: Statement) -> bool:
    if not line.prose or line.caption.kind not in ("", "NAME_LABEL", "FILE_TITLE"):
        return False
    if line.ends_row:
        return line.line.is_heading or line.text.startswith("#") or bool(line.caption.kind)
    is_short = len(line.text.split()) <= _LONGEST_NAME and not line.text.endswith(".")
    return is_short or line.line.is_heading or line.text.isupper() or "\t" in line.text


def _mark_banners(
    statements: list[Statement], openings: list[slice], asides: Sequence[Aside]
) -> None:
    """Mark the author's own banners: lines above a name that recur, or that speak of the page."""
    first, *later = (statements[at] for at in openings)
    ending = takewhile(lambda each: not (each.ends_row or each.label), reversed(statements))
    counts = Counter(at for lines in (first, *later, ending) for at in {x.text for x in lines})
    # A reader leaves the first of the running heads, in case it is the only name.
    heads = {each.text.strip() for each in asides if each.kind == DECORATION and later}
    banners: set[str] = set()
    for lines in (first, *later):
        turns_page = any(each.tops_page or _is_page_mark(each) for each in lines)
        recurring = {x.text for x in (lines if turns_page else first) if counts[x.text] > 1}
        known = heads if lines is first else recurring
        above = list(takewhile(partial(_is_of_margin, known), lines))
        if any(map(_is_like_name, lines[len(above) :])):
            banners |= {each.text for each in above if each.prose}
    for each in statements:
        if each.text in banners:
            each.phrase = PageMark(is_banner=True, is_kept=True)


def _is_page_mark(line: Statement) -> bool:
    return isinstance(line.phrase, PageMark) or line.text.isdigit()


def _is_of_margin(known: set[str], line: Statement) -> bool:
    if not line.prose or line.field or line.rule or line.caption.kind == "SECTION":
        return _is_page_mark(line)
    return line.text in known or bool(_OF_A_PAGE.search(line.text))


def _without_tables(lines: list[Statement], keys: set[str]) -> Iterator[Statement]:
    """Turn each table of stats, whether it runs down or across, into a field to a line."""
    for width, group in groupby(lines, _width):
        run = list(group)
        if width < 2 or any(each.ends_row for each in run):
            yield from run
            continue
        table = [cells_of(each.line) for each in run]
        filled = [[cell for cell in row if cell.text] for row in table]
        labelled = [list(map(_labelled, row[::2], row[1::2])) for row in filled]
        across = [_labelled(*pair) for pair in zip(table[0], table[-1], strict=False)]
        has_numbers = any(cell.text.isdigit() for cell in table[0])
        has_pairs = not any(len(row) % 2 for row in filled)
        has_pairs &= keys.isdisjoint(counter_key(cell.text) for cell in filled[0][1::2])
        if has_pairs and _are_fields([at for row in labelled for at in row]):
            for each, row, cells in zip(run, labelled, filled, strict=True):
                if each is run[0] and _OVER_VALUES.fullmatch(cells[1].text):
                    yield replace(each, phrase=PageMark(is_kept=True))
                elif width == 2 and each is run[0] and not each.field:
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
    """Count the cells of a line of a table. In a field or a rule, more tabs are only spacing."""
    is_of_table = "\t" in line.text and (line.prose or line.row) and not line.rule
    width = len(cells_of(line.line)) if is_of_table else 0
    return 0 if width > 2 and line.field else width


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
