"""Refuses text whose columns came apart, which no joining of lines can mend."""

import re
from collections.abc import Iterator
from itertools import pairwise

from matrixc.core.diagnostics import Diagnostic
from matrixc.matrix.parse import errors
from matrixc.matrix.parse.classify import Statement
from matrixc.matrix.parse.lines import WIDE_GAP, Heading, Prose, Row, ends_in_action
from matrixc.matrix.parse.reflow import has_open_column

_SECOND_HEADING = re.compile(r"(\)|\s\s|\t)\s*SET \w+")
# A single sign of scrambled columns is more likely a typo, which has its own message.
_ENOUGH_SIGNS = 3


def find_scrambled_columns(statements: list[Statement]) -> Diagnostic | None:
    """Return one error for a file whose columns came apart, in place of one for every row."""
    for signs, enough, how in (
        (_headings_side_by_side(statements), 1, "two tables stand side by side"),
        (_lone_actions(statements), _ENOUGH_SIGNS, "the actions are cut off from their rows"),
        (_wrapped_in_columns(statements), _ENOUGH_SIGNS, "rows go on below their own actions"),
    ):
        found = list(signs)
        if len(found) >= enough:
            return errors.columns_came_apart(found[0].line, how)
    return None


def _headings_side_by_side(statements: list[Statement]) -> Iterator[Statement]:
    for statement in statements:
        if isinstance(statement.phrase, Heading) and _SECOND_HEADING.search(statement.line.text):
            yield statement


def _lone_actions(statements: list[Statement]) -> Iterator[Statement]:
    """Yield the first of any three consecutive lines that hold nothing but an action."""
    for first, second, third in zip(statements, statements[1:], statements[2:], strict=False):
        if _is_lone_action(first) and _is_lone_action(second) and _is_lone_action(third):
            yield first


def _is_lone_action(statement: Statement) -> bool:
    phrase = statement.phrase
    if not isinstance(phrase, Prose) or not ends_in_action(statement.line.text, phrase):
        return False
    return phrase.cells.actions[-1].start == 0


def _wrapped_in_columns(statements: list[Statement]) -> Iterator[Statement]:
    """Yield the indented lines that go on with one column of the row above."""
    for above, below in pairwise(statements):
        text, row = above.line.text, above.phrase
        if not (isinstance(row, Row) and below.is_indented and isinstance(below.phrase, Prose)):
            continue
        has_columns = WIDE_GAP in text[row.text_start :]
        if has_columns and (has_open_column(above, row) or ends_in_action(text, row)):
            yield below
