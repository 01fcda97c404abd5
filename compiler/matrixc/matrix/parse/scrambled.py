"""Recognising text whose columns came apart when it was copied, which no joining can mend."""

import re
from collections.abc import Iterator
from itertools import pairwise

from matrixc.core.checks import UNREADABLE
from matrixc.core.diagnostics import Diagnostic
from matrixc.matrix.parse.classify import Statement
from matrixc.matrix.parse.lines import Heading, Prose, Row, ends_in_action

WIDE_GAP = "   "
WAY_OUT = "give matrixc the PDF, Word or spreadsheet file itself, or put each row on one line"
_WAY_OUT_OF_PDF = "give matrixc the file that the PDF was made from, or fit each table to the page"

_SECOND_HEADING = re.compile(r"(\)|\s\s|\t)\s*SET \w+")
_INNER_GAP = re.compile(rf"(?<=\S){WIDE_GAP}")
# A single oddity is more likely a slip, which gets a message of its own.
_ENOUGH = 3


def has_open_column(statement: Statement, row: Row) -> bool:
    """Whether a wide gap cuts off some text before its action has come."""
    ends = {deed.end for deed in row.cells.deeds}
    gaps = _INNER_GAP.finditer(statement.line.text, row.text_start + 1)
    return any(gap.start() not in ends for gap in gaps)


def scrambled(statements: list[Statement]) -> Diagnostic | None:
    """One error for the whole file, in place of one for nearly every row."""
    for signs, enough, how in (
        (_headings_abreast(statements), 1, "two tables stand side by side"),
        (_actions_adrift(statements), _ENOUGH, "the actions are cut off from their rows"),
        (_wrapped_in_columns(statements), _ENOUGH, "rows go on below their own actions"),
    ):
        found = list(signs)
        if len(found) >= enough:
            span = found[0].line.span()
            is_pdf = span.source.path.lower().endswith(".pdf")
            where = "in this PDF" if is_pdf else "when this text was copied"
            return UNREADABLE.at(
                span,
                f"the columns came apart {where}: {how}",
                label="first seen here",
                hint=_WAY_OUT_OF_PDF if is_pdf else WAY_OUT,
            )
    return None


def _headings_abreast(statements: list[Statement]) -> Iterator[Statement]:
    for statement in statements:
        if isinstance(statement.phrase, Heading) and _SECOND_HEADING.search(statement.line.text):
            yield statement


def _actions_adrift(statements: list[Statement]) -> Iterator[Statement]:
    for first, second, third in zip(statements, statements[1:], statements[2:], strict=False):
        if _is_lone_action(first) and _is_lone_action(second) and _is_lone_action(third):
            yield first


def _is_lone_action(statement: Statement) -> bool:
    phrase = statement.phrase
    if not isinstance(phrase, Prose) or not ends_in_action(statement.line.text, phrase):
        return False
    return phrase.cells.deeds[-1].start == 0


def _wrapped_in_columns(statements: list[Statement]) -> Iterator[Statement]:
    for above, below in pairwise(statements):
        row = above.phrase
        is_under_row = isinstance(row, Row) and WIDE_GAP in above.line.text[row.text_start :]
        if is_under_row and below.is_indented and isinstance(below.phrase, Prose):
            assert isinstance(row, Row)
            if has_open_column(above, row) or ends_in_action(above.line.text, row):
                yield below
