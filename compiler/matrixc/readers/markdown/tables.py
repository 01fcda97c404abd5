"""Tables drawn with pipes, as a grid, or in columns under a rule."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise, zip_longest

from matrixc.core.source import Line
from matrixc.core.text import width

Row = list[Line]

_PIPES = "|│┃║"
_CELL = re.compile(rf"(?:[^{_PIPES}\\]|\\.?)*+")
_PIPE_RULE = re.compile(r"(?=.*\|)(?=.*[-=])[-=+:|\s]+")
_GRID_RULE = re.compile(r"\s*(?:\+[-=:+]+\+|[┌-╏╒-╬][─-╿]+)\s*")
_COLUMN_RULE = re.compile(r"(?=.*[-=]{3}) *[-=]+(?: +[-=]+)+\s*")
_DASHES = re.compile(r"\s*-{3}[- ]*")
_TALLEST_HEADER = 4


def table_at(lines: Sequence[Line], start: int) -> tuple[list[Row], int] | None:
    """The rows of the table that starts at this line, if one does, and the line after it."""
    text = lines[start].text
    if _GRID_RULE.fullmatch(text):
        return _grid_table(lines, start)
    if _COLUMN_RULE.fullmatch(text):
        return _column_table(lines, start)
    ruled = any(_PIPE_RULE.fullmatch(line.text) for line in lines[start : start + 2])
    if "|" in text and (ruled or text.lstrip().startswith("|")):
        end = next((n for n in range(start, len(lines)) if not _has_pipe(lines[n])), len(lines))
        rows = [_split(line) for line in lines[start:end] if not _PIPE_RULE.fullmatch(line.text)]
        return rows, max(end, start + 1)
    return None


def _has_pipe(line: Line) -> bool:
    return "|" in line.text and not line.text.lstrip().startswith(">")


def _split(line: Line) -> Row:
    line = line.strip()
    cells = []
    at = 1 if line.text[0] in _PIPES else 0
    while at <= len(line.text) and (cell := _CELL.match(line.text, at)):
        cells.append(line.slice(*cell.span()).strip())
        at = cell.end() + 1
    return cells


def _grid_table(lines: Sequence[Line], start: int) -> tuple[list[Row], int]:
    def belongs(text: str) -> bool:
        return bool(_GRID_RULE.fullmatch(text)) or text.lstrip().startswith(tuple(_PIPES))

    end = next((n for n in range(start, len(lines)) if not belongs(lines[n].text)), len(lines))
    blocks = groupby(lines[start:end], lambda line: not _GRID_RULE.fullmatch(line.text))
    rows = [row for wanted, block in blocks if wanted for row in _unwrap(list(map(_split, block)))]
    return rows, end


def _column_table(lines: Sequence[Line], rule: int) -> tuple[list[Row], int]:
    """The rows under a rule. The header above it has been read as an ordinary line."""
    edges = [run.start() for run in re.finditer("[-=]+", lines[rule].text)][1:]
    framed = _is_framed(lines, rule)
    end = rule + 1
    while end < len(lines) and not _DASHES.fullmatch(lines[end].text):
        if not lines[end].text.strip() and not framed:
            break
        end += 1
    rows = [_cut(line, edges) for line in lines[rule + 1 : end]]
    if None in rows:
        return [], rule + 1  # Typed by eye: the lines are left to be read as they stand.
    blocks = groupby(filter(None, rows), lambda row: any(cell.text for cell in row))
    closed = end < len(lines) and bool(lines[end].text.strip())
    whole = [
        row
        for wanted, block in blocks
        if wanted
        for row in (_unwrap(list(block)) if framed and closed else block)
    ]
    return whole, end + closed


def _is_framed(lines: Sequence[Line], rule: int) -> bool:
    """Whether a rule tops the table. Then another ends it, and blank lines part its rows."""
    above = [line.text for line in lines[max(rule - _TALLEST_HEADER, 0) : rule]]
    if not above or not above[-1].strip():
        return True
    top = next((text for text in reversed(above) if not text.strip("- ")), "")
    return bool(top.strip())


def _cut(line: Line, edges: Sequence[int]) -> Row | None:
    """The cells that start at these columns of the screen, unless that would cut a word."""
    text = line.text
    columns = {column: n for n, column in enumerate(accumulate(map(width, text), initial=0))}
    cuts = [columns.get(edge, len(text)) for edge in edges]
    if "\t" in text or any(0 < cut < len(text) and text[cut - 1] != " " for cut in cuts):
        return None
    if cuts != sorted(cuts):
        return None
    return [line.slice(start, end).strip() for start, end in pairwise([0, *cuts, len(text)])]


def _unwrap(block: list[Row]) -> Iterator[Row]:
    """Lines between two rules are one wrapped row if only one of them has a first cell."""
    if len(block) == 1 or sum(bool(row[0].text) for row in block) != 1:
        yield from block
        return
    columns = ([piece for piece in column if piece] for column in zip_longest(*block))
    yield [_rejoin(pieces) for pieces in columns]


def _rejoin(pieces: list[Line]) -> Line:
    # A backslash at the end of a line is pandoc's line break.
    first, *rest = [
        piece.slice(0, len(piece.text.removesuffix("\\"))) for piece in pieces if piece.text
    ] or pieces[:1]
    return first.join(rest, " ")
