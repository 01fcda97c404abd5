"""Deals with what stands in a page's margins: banners, page numbers, footnotes and asides."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from textwrap import wrap

from matrixc.core.diagnostics import allowances
from matrixc.core.document import Aside, Footnote
from matrixc.core.text import printable
from matrixc.matrix.parse.errors import DROPPED_TEXT, messages
from matrixc.matrix.parse.lines.phrases import PageMark
from matrixc.matrix.parse.lines.statements import Statement, free_text
from matrixc.matrix.syntax import Comments, SheetSyntax, Text

_COMMENT_WIDTH = 96


def without_page_marks(statements: list[Statement], tree: SheetSyntax) -> list[Statement]:
    """Move banners and page numbers to `tree`, and hand their comments to the next statement."""
    pages = {each.text for each in statements if isinstance(each.phrase, PageMark)}
    kept: list[Statement] = []
    waiting: list[str] = []
    marks: list[PageMark] = []
    for statement in statements:
        mark = statement.phrase
        if isinstance(mark, PageMark) and mark.is_kept:
            waiting += (*statement.comments.all, f"// {' '.join(statement.text.split())}")
            marks += [mark] * mark.is_banner
            continue
        if not isinstance(mark, PageMark):
            statement.add_comments_above(waiting)
            statement.tops_page |= bool(marks)
            statement.follows_banner = any(each.is_banner for each in marks)
            kept.append(statement)
            waiting, marks = [], []
            continue
        text, span = statement.text, statement.line.span()
        (tree.banners if mark.is_banner else tree.page_numbers).append(Text(text, span))
        is_doubtful = mark.is_in_text and not _has_next_page(text, pages)
        if is_doubtful and not statement.comments.allow(DROPPED_TEXT.code):
            kept[-1].faults += (messages.DROPPED_NUMBER.at(span, number=text),)
        waiting += statement.comments.all
        marks.append(mark)
    tree.closing_comments = (*waiting, *tree.closing_comments)
    return kept


def _has_next_page(text: str, pages: set[str]) -> bool:
    """Return whether the file also has the page number before or after this one."""
    _, number, rest = re.split(r"(\d+)", text, maxsplit=1)
    return ":" in rest or any(f"{int(number) + step}{rest}" in pages for step in (-1, 1))


def attach_asides(
    statements: Sequence[Statement], asides: Sequence[Aside], tree: SheetSyntax
) -> None:
    """Keep each as a comment: above the first line from its own on, or else at the file's end."""
    in_order = sorted(statements if asides else (), key=lambda each: each.line.number)
    numbers = [each.line.number for each in in_order]
    closing: list[str] = []
    for kind, text, line in dict.fromkeys(each[:3] for each in asides):
        # Words that were out of sight must not silence a check.
        words = printable(" ".join(allowances(text)[0].split()))
        lines = wrap(
            f"{kind}: {words}", _COMMENT_WIDTH, break_long_words=False, break_on_hyphens=False
        )
        comments = tuple(f"// {each}" for each in lines)
        if line and (at := bisect_left(numbers, line)) < len(in_order):
            in_order[at].comments = in_order[at].comments.then(Comments(comments))
        else:
            closing += comments
    tree.closing_comments += tuple(closing)


def attach_footnotes(statements: Sequence[Statement], footnotes: Sequence[Footnote]) -> None:
    """Add each to its line's notes. Only a row has a column for them; others get a comment."""
    if not (statements and footnotes):
        return
    in_order = sorted(statements, key=lambda each: each.line.span().start)
    starts = [each.line.span().start for each in in_order]
    for mark, line in footnotes:
        statement = in_order[max(bisect_right(starts, mark.start) - 1, 0)]
        words, comments = allowances(line.text)
        statement.add_comments_above(
            (f"// {words}", *comments) if words and not statement.row else comments
        )
        if words:
            statement.notes += (Text(free_text(words), line.span(), statement.comments),)
