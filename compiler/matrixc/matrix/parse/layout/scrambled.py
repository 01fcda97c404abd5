"""Refuses text whose columns came apart, which no joining of lines can mend."""

import re
from itertools import pairwise

from matrixc.core.diagnostics import Diagnostic
from matrixc.matrix.parse.errors import messages
from matrixc.matrix.parse.layout.reflow import has_open_column
from matrixc.matrix.parse.lines.phrases import WIDE_GAP
from matrixc.matrix.parse.lines.statements import Statement

_SECOND_HEADING = re.compile(r"(\)|\s\s|\t)\s*SET \w+")
# A single sign of scrambled columns is more likely a typo, which has its own message.
_ENOUGH_SIGNS = 3


def find_scrambled_columns(lines: list[Statement]) -> Diagnostic | None:
    """Return one error for a file whose columns came apart, in place of one for every row."""
    doubled = [each for each in lines if each.heading and _SECOND_HEADING.search(each.text)]
    threes = zip(lines, lines[1:], lines[2:], strict=False)
    lone_actions = [three[0] for three in threes if all(map(_is_lone_action, three))]
    wrapped = [below for above, below in pairwise(lines) if _continues_column(above, below)]
    for signs, enough, how in (
        (doubled, 1, "two tables stand side by side"),
        (lone_actions, _ENOUGH_SIGNS, "the actions are cut off from their rows"),
        (wrapped, _ENOUGH_SIGNS, "rows go on below their own actions"),
    ):
        if len(signs) >= enough:
            span = signs[0].line.span()
            is_pdf = span.source.path.lower().endswith(".pdf")
            return (messages.SCRAMBLED_PDF if is_pdf else messages.SCRAMBLED).at(span, how=how)
    return None


def _is_lone_action(line: Statement) -> bool:
    return bool(line.prose) and line.ends_row and line.words.actions[-1].start == 0


def _continues_column(above: Statement, below: Statement) -> bool:
    if not (below.is_indented and below.prose and above.row):
        return False
    has_columns = WIDE_GAP in above.text[above.row.text_start :]
    return has_columns and (has_open_column(above.text, above.row) or above.ends_row)
