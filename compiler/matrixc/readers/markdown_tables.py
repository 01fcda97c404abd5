"""Finding the tables of a Markdown file, however they are drawn, and splitting them into cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise, zip_longest

from matrixc.core.source import Line
from matrixc.core.text import width
from matrixc.readers.markdown_inline import WIKI_LINK

Row = list[Line]

_PIPES = "|│┃║"
_CELL = re.compile(rf"(?:{WIKI_LINK}|[^{_PIPES}\\]|\\.?)*+")
PIPE_RULE = re.compile(r"(?=.*\|)(?=.*[-=])[-=+:|\s]+")
_GRID_RULE = re.compile(r"\s*(?:\+[-=:+]+\+|[┌-╏╒-╬][─-╿]+)\s*")
_COLUMN_RULE = re.compile(r"(?=.*[-=]{3}) *[-=]+(?: +[-=]+)+\s*")
_DASHES = re.compile(r"\s*-{3}[- ]*")
_TALLEST_HEADER = 4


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
    if _GRID_RULE.fullmatch(text):
        return _grid_table(lines, start)
    if _COLUMN_RULE.fullmatch(text):
        return _column_table(lines, start)
    ruled = any(PIPE_RULE.fullmatch(line.text) for line in lines[start : start + 2])
    if "|" in text and (ruled or text.lstrip().startswith("|")):
        end = next((n for n in range(start, len(lines)) if not _has_pipe(lines[n])), len(lines))
        rows = [
            _split_at_pipes(line) for line in lines[start:end] if not PIPE_RULE.fullmatch(line.text)
        ]
        return rows, max(end, start + 1)
    return None


def _has_pipe(line: Line) -> bool:
    return "|" in line.text and not line.text.lstrip().startswith(">")


def _split_at_pipes(line: Line) -> Row:
    line = line.strip()
    cells = []
    at = 1 if line.text[0] in _PIPES else 0
    while at <= len(line.text) and (cell := _CELL.match(line.text, at)):
        cells.append(line.slice(*cell.span()).strip())
        at = cell.end() + 1
    return cells


def _grid_table(lines: Sequence[Line], start: int) -> tuple[list[Row], int]:
    """Read a table whose cells are boxed in by `+---+` or box-drawing characters."""

    def belongs(text: str) -> bool:
        return bool(_GRID_RULE.fullmatch(text)) or text.lstrip().startswith(tuple(_PIPES))

    end = next((n for n in range(start, len(lines)) if not belongs(lines[n].text)), len(lines))
    blocks = groupby(lines[start:end], lambda line: not _GRID_RULE.fullmatch(line.text))
    rows = [
        row
        for wanted, block in blocks
        if wanted
        for row in _unwrap_row(list(map(_split_at_pipes, block)))
    ]
    return rows, end


def _column_table(lines: Sequence[Line], rule: int) -> tuple[list[Row], int]:
    """Read the rows under a rule of dashes. The header above was read as an ordinary line."""
    edges = [run.start() for run in re.finditer("[-=]+", lines[rule].text)][1:]
    framed = _is_framed(lines, rule)
    end = rule + 1
    while end < len(lines) and not _DASHES.fullmatch(lines[end].text):
        if not lines[end].text.strip() and not framed:
            break
        end += 1
    rows = [_split_at_columns(line, edges) for line in lines[rule + 1 : end]]
    if None in rows:
        return [], rule + 1  # The columns do not line up, so the lines are read as text.
    blocks = groupby(filter(None, rows), lambda row: any(cell.text for cell in row))
    closed = end < len(lines) and bool(lines[end].text.strip())
    whole = [
        row
        for wanted, block in blocks
        if wanted
        for row in (_unwrap_row(list(block)) if framed and closed else block)
    ]
    return whole, end + closed


def _is_framed(lines: Sequence[Line], rule: int) -> bool:
    """Return whether a table has a rule on top. If so, another ends it, and blanks part rows."""
    above = [line.text for line in lines[max(rule - _TALLEST_HEADER, 0) : rule]]
    if not above or not above[-1].strip():
        return True
    top = next((text for text in reversed(above) if not text.strip("- ")), "")
    return bool(top.strip())


def _split_at_columns(line: Line, edges: Sequence[int]) -> Row | None:
    """Split a line into cells at these screen columns, or return None if that cuts a word."""
    text = line.text
    columns = {column: n for n, column in enumerate(accumulate(map(width, text), initial=0))}
    cuts = [columns.get(edge, len(text)) for edge in edges]
    if "\t" in text or any(0 < cut < len(text) and text[cut - 1] != " " for cut in cuts):
        return None
    if cuts != sorted(cuts):
        return None
    return [line.slice(start, end).strip() for start, end in pairwise([0, *cuts, len(text)])]


def _unwrap_row(block: list[Row]) -> Iterator[Row]:
    """Join the lines between two rules into one row if only one of them has a first cell."""
    if len(block) == 1 or sum(bool(row[0].text) for row in block) != 1:
        yield from block
        return
    columns = ([piece for piece in column if piece] for column in zip_longest(*block))
    yield [_join_cell(pieces) for pieces in columns]


def _join_cell(pieces: list[Line]) -> Line:
    # A backslash at the end of a line is pandoc's line break.
    first, *rest = [
        piece.slice(0, len(piece.text.removesuffix("\\"))) for piece in pieces if piece.text
    ] or pieces[:1]
    return first.join(rest, " ")
