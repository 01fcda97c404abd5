"""Splitting the tables of a Markdown file into cells that keep their places."""

import re
from collections.abc import Sequence
from itertools import pairwise

from matrixc.core.source import Line
from matrixc.readers.errors import UnreadableError
from matrixc.readers.markdown_inline import WIKI_LINK

Row = list[Line]

_PIPES = "|│┃║"
_CELL = re.compile(rf"(?:{WIKI_LINK}|[^{_PIPES}\\]|\\.?)*+")
_BOX_RULE = r" *(?:\+[-=:+]+\+|[┌-╏╒-╬][─-╿]+) *"
TABLE_RULE = re.compile(rf"(?=.*\|)(?=.*[-=])[-=+:|\s]+|{_BOX_RULE}")
_ROW = re.compile(rf"(?!\s*>).*\||\s*[{_PIPES}]|{_BOX_RULE}$")
_WRAPPING = {
    "grid": re.compile(rf"^{_BOX_RULE}\n(?: *[{_PIPES}].*\n)+? *[{_PIPES}] +[{_PIPES}].*\w", re.M),
    "multiline": re.compile(r"^ *-{3,} *\n(?: *\S.*\n){1,3} *-+(?: +-+)+ *$", re.M),
}


def refuse_wrapped_tables(lines: Sequence[Line]) -> None:
    """Refuse the kinds of table in which a cell runs on over several lines."""
    text = "\n".join(line.text for line in lines)
    for kind, pattern in _WRAPPING.items():
        if found := pattern.search(text):
            raise UnreadableError(
                f"this is pandoc's {kind} table, in which a cell can run over several lines",
                "convert the file with `pandoc -t gfm`, or give matrixc the document that it was "
                "made from, or put each row on one line with `|` between its cells",
                lines[text.count("\n", 0, found.start())].span(),
            )


def unfolded(rows: list[Row]) -> list[Row]:
    """Return a table's rows. If its header repeats along the line, read each part in turn."""
    titles = [cell.text for cell in rows[0]] if rows else []
    starts = [
        at for at, title in enumerate(titles[:-1]) if title and titles[at : at + 2] == titles[:2]
    ]
    if len(starts) < 2:
        return rows
    parts: list[list[Row]] = [[] for _ in starts]
    for row in rows[1:]:
        edges = [at for at in starts[: len(row)] if at < len(row)]
        for part, (start, end) in zip(parts, pairwise([*edges, len(row)]), strict=False):
            part.append(row[start:end])
    return [rows[0][: starts[1]], *(row for part in parts for row in part)]


def table_at(lines: Sequence[Line], start: int) -> tuple[list[Row], int] | None:
    """If a table starts at this line, return its rows and the index of the line after it."""
    text = lines[start].text
    is_ruled = any(TABLE_RULE.fullmatch(line.text) for line in lines[start : start + 2])
    if not (_ROW.match(text) and (is_ruled or text.lstrip().startswith("|"))):
        return None
    end = next((n for n in range(start, len(lines)) if not _ROW.match(lines[n].text)), len(lines))
    rows = (line for line in lines[start:end] if not TABLE_RULE.fullmatch(line.text))
    return list(map(_split_at_pipes, rows)), end


def _split_at_pipes(line: Line) -> Row:
    line = line.strip()
    cells = []
    at = 1 if line.text[0] in _PIPES else 0
    while at <= len(line.text) and (cell := _CELL.match(line.text, at)):
        cells.append(line.slice(*cell.span()).strip())
        at = cell.end() + 1
    return cells
