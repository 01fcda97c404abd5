"""Reading CSV and TSV. Python's `csv` module cannot say where in the file a cell stood."""

import re
from collections.abc import Iterator, Sequence
from operator import attrgetter

from matrixc.core.source import Line
from matrixc.readers.card_columns import BREAK, has_header
from matrixc.readers.formats import SEPARATOR_LINE
from matrixc.readers.grid import in_columns, joined, reading_order

# Chat programs put a code fence around the CSV that they write.
_FENCE = re.compile(r"```\w*\s*")
_DOUBLED_QUOTE = re.compile('""')
_BREAK = re.compile(r"(?<! ) *+(?:[\t\n\v\f\x85\u2028\u2029]|\\n|<br ?/?>)\s*")
# These are the ways to stop a spreadsheet from taking `2-5` for a date, or `=` for a formula.
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([=+@-].*|\d[^']{0,12})""")


def delimited_lines(lines: Sequence[Line], delimiter: str) -> Iterator[Line]:
    """Yield a line for each row, in reading order, with tabs between its cells."""
    lines = [line for line in lines if not _FENCE.fullmatch(line.text)]
    if lines and SEPARATOR_LINE.fullmatch(lines[0].text):
        lines = lines[1:]
    if not lines:
        return
    rows = list(_rows(lines[0].join(lines[1:], "\n"), delimiter))
    is_of_cards = has_header([cell.text for cell in row.values()] for row in rows)
    glue = f" {BREAK} " if is_of_cards else " "
    rows = [{at: cell.sub(_BREAK, lambda _: glue) for at, cell in row.items()} for row in rows]
    for cells in in_columns(rows) if is_of_cards else reading_order(rows, attrgetter("text")):
        if first := next(filter(None, cells), None):
            yield joined([cell or first.slice(0, 0) for cell in cells])


def _rows(whole: Line, delimiter: str) -> Iterator[dict[int, Line]]:
    """Yield each row as a mapping from column numbers to the cells that have text."""
    # A quote that is not closed at the end of a cell is only text, so it cannot swallow rows.
    field = re.compile(
        rf'(?: *+"(?P<quoted>(?:[^"]++|"")*+)" *+|(?P<bare>[^{delimiter}\n]*+))'
        rf"(?:(?P<gap>{delimiter}++)|\n|\Z)"
    )
    row: dict[int, Line] = {}
    column = 0
    for match in field.finditer(whole.text):
        kind = "bare" if match["quoted"] is None else "quoted"
        if match[kind].strip():
            cell = whole.slice(*match.span(kind))
            row[column] = _tidy(
                cell.sub(_DOUBLED_QUOTE, lambda _: '"') if kind == "quoted" else cell
            )
        if match["gap"]:
            column += len(match["gap"])
        else:
            yield row
            row, column = {}, 0


def _tidy(cell: Line) -> Line:
    """Remove a cell's padding, and any marks that only keep it as text."""
    if cell.text != cell.text.strip():
        cell = cell.strip()
    if kept := _KEPT_AS_TEXT.fullmatch(cell.text):
        cell = cell.slice(*kept.span(kept.lastindex or 0))
    return cell
