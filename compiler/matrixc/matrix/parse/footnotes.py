"""Gives each footnote, and each comment on a cell or a paragraph, to the line that it is about."""

from bisect import bisect_right
from collections.abc import Sequence

from matrixc.core.diagnostics import allowances
from matrixc.core.document import Footnote
from matrixc.matrix.parse.cells import free_text
from matrixc.matrix.parse.classify import Statement
from matrixc.matrix.parse.lines import Row
from matrixc.matrix.syntax import Comments, Text


def attach_footnotes(statements: Sequence[Statement], footnotes: Sequence[Footnote]) -> None:
    """Add the words to a line's notes. Only a row has a column for them; others get a comment."""
    if not (statements and footnotes):
        return
    in_order = sorted(statements, key=lambda each: each.line.span().start)
    starts = [each.line.span().start for each in in_order]
    for mark, line in footnotes:
        statement = in_order[max(bisect_right(starts, mark.start) - 1, 0)]
        words, comments = allowances(line.text)
        if words and not isinstance(statement.phrase, Row):
            comments = (f"// {words}", *comments)
        statement.comments = Comments(comments).then(statement.comments)
        if words:
            statement.notes += (Text(free_text(words), line.span(), statement.comments),)
