"""Reading Markdown, as people type it and as pandoc, Obsidian and Homebrewery write it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, groupby, pairwise, zip_longest

from matrixc.core.source import Line
from matrixc.core.text import width
from matrixc.readers.errors import UnreadableError
from matrixc.readers.formats import SET_HEADING
from matrixc.readers.grid import joined
from matrixc.readers.markdown_inline import WIKI_LINK, plain_text

Row = list[Line]

_FENCE = re.compile(r"\s*(`{3,}+(?!.*`)|~{3,})")
_HEADING = re.compile(r" {0,3}#{1,6}\s++(.*)")
_HEADING_END = re.compile(r"\s(?:#+|\{[#.-][^{}]*\})$")
# In a pasted table, `#` heads the first column.
_TABLE_HEADER = re.compile(
    r"\s*#(?:\s++(?:man\w{1,3}uv\w+\s+go\s*to|if\s+(?:friend|enemy)\b)|\s++[^\t]+\t++\S)",
    re.IGNORECASE,
)
_UNDERLINE = re.compile(r" {0,3}(?:={2,}|-{2,})\s*")
_RULE = re.compile(r"\s*+(?:[-*_=]\s*+){3,}")
_BULLET = re.compile(r"\s*+[-*+]\s++(?:\[[ xX]\] )?")
_QUOTE = re.compile(r"\A {0,3}(?:> ?)++")
_CALLOUT = re.compile(r" {0,3}(?:> ?)++\[![\w-]+\]")
# These are Homebrewery's blocks, breaks, gaps and styles, pandoc's divs, and tables of contents.
_LAYOUT = re.compile(
    r"""\s*+(?:\{\{(?:"[^"]*+"|[^\s{}"])*+ | \}\}
    | \\(?:page|column|newpage)(?:break)?(?:[ ]?\{.*\})?
    | :++(?:(?<=:::).*)? | \{[\w-]++:[^{}]*+\} | \[toc\] | \^[\w-]++)\s*""",
    re.VERBOSE | re.IGNORECASE,
)
_LINK_DEFINITION = re.compile(r""" {0,3}\[([^\[\]^]++)\]:\s*+\S++(?:\s++["'(].*)?\s*""")
_FOOTNOTE = re.compile(r" {0,3}\[\^[^\[\]]++\]:")
_HIDDEN = (
    ("<!--", "-->", "HTML comment"),
    (r"(?<!\d)%%", "%%", "comment"),
    ("<style", "</style>", "style"),
)
_NOT_TEXT = ("css", "metadata", "mermaid", "dataview")
_FIELD = re.compile(r"[\w-]+:")
_HTML_TABLE = re.compile(r"\s*(?:<(?!table)[^<>]*+>\s*)*+<table\b", re.IGNORECASE)
_HTML_HEADING = re.compile(r"\s*<h[1-6]\b", re.IGNORECASE)
_TAB = re.compile("\t")

_PIPES = "|│┃║"
_CELL = re.compile(rf"(?:{WIKI_LINK}|[^{_PIPES}\\]|\\.?)*+")
_PIPE_RULE = re.compile(r"(?=.*\|)(?=.*[-=])[-=+:|\s]+")
_GRID_RULE = re.compile(r"\s*(?:\+[-=:+]+\+|[┌-╏╒-╬][─-╿]+)\s*")
_COLUMN_RULE = re.compile(r"(?=.*[-=]{3}) *[-=]+(?: +[-=]+)+\s*")
_DASHES = re.compile(r"\s*-{3}[- ]*")
_TALLEST_HEADER = 4


def markdown_lines(lines: Sequence[Line], skipped: Counter[str]) -> Iterator[Line]:
    """Yield the lines of a Markdown file without markup, counting in `skipped` what is left out."""
    lines = _without_front_matter(lines, skipped)
    for opening, closing, noun in _HIDDEN:
        lines = list(_without_hidden(lines, opening, closing, noun, skipped))
    lines = list(_unquoted(_without_footnotes(lines), skipped))
    definitions = (_LINK_DEFINITION.fullmatch(line.text) for line in lines)
    references = {found[1].lower() for found in definitions if found}
    plain = partial(plain_text, references=references, skipped=skipped)
    at = 0
    while at < len(lines):
        if fence := _FENCE.match(lines[at].text):
            later = range(at + 1, len(lines))
            end = next(
                (n for n in later if lines[n].text.lstrip().startswith(fence[1])), len(lines)
            )
            yield from _fenced(lines[at + 1 : end], lines[at].text, skipped)
            at = end + 1
        elif table := _table_at(lines, at):
            rows, at = table
            for row in _unfolded(_spread_down(rows)):
                yield joined([plain(cell).sub(_TAB, lambda _: " ").strip() for cell in row])
        else:
            yield _text_line(lines, at, plain)
            at += 1


def _fenced(lines: Sequence[Line], fence: str, skipped: Counter[str]) -> Iterator[Line]:
    """Yield the lines inside a code fence, read as Markdown if the fence says that they are."""
    language = fence.strip("`~ ").lower()
    if language in _NOT_TEXT:
        skipped[f"block of {language}"] += 1
        return iter(())
    if language in ("md", "markdown"):
        return markdown_lines([line for line in lines if not _FENCE.match(line.text)], skipped)
    return _verbatim(lines)


def _verbatim(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield lines as they stand, except that a drawn table is split into its cells."""
    at = 0
    while at < len(lines):
        if table := _table_at(lines, at):
            rows, at = table
            yield from map(joined, _unfolded(rows))
        else:
            yield lines[at]
            at += 1


def _text_line(lines: Sequence[Line], at: int, plain: Callable[[Line], Line]) -> Line:
    """Return a line that is outside any table, without its markup."""
    line = lines[at]
    if any(form.fullmatch(line.text) for form in (_RULE, _UNDERLINE, _LAYOUT, _LINK_DEFINITION)):
        return line.slice(0, 0)
    if _HTML_TABLE.match(line.text):
        raise UnreadableError(
            "this table is written in HTML",
            "show it in a browser, then copy it from there into a text file",
            line.span(),
        )
    if _TABLE_HEADER.match(line.text):
        return plain(line)
    if heading := _HEADING.match(line.text):
        title = line.slice(*heading.span(1)).strip().sub(_HEADING_END, lambda _: "")
        return replace(plain(title).strip(), is_heading=True)
    if _HTML_HEADING.match(line.text):
        return replace(plain(line).strip(), is_heading=True)
    if bullet := _BULLET.match(line.text):
        return plain(line.slice(bullet.end()))
    return replace(plain(line), is_heading=_is_underlined(lines, at))


def _is_underlined(lines: Sequence[Line], at: int) -> bool:
    """Return whether a line is a heading by virtue of the `===` or `---` below it."""
    alone = bool(lines[at].text.strip()) and (at == 0 or not lines[at - 1].text.strip())
    underlined = at + 1 < len(lines) and _UNDERLINE.fullmatch(lines[at + 1].text)
    return alone and bool(underlined) and not lines[at].text.startswith(">")


def _without_front_matter(lines: Sequence[Line], skipped: Counter[str]) -> Sequence[Line]:
    if len(lines) > 2 and lines[0].text.rstrip() == "---" and _FIELD.match(lines[1].text):
        for at, line in enumerate(lines[1:], 2):
            if line.text.rstrip() in ("---", "..."):
                skipped["front matter block"] += 1
                return lines[at:]
            if line.text[:1].isalnum() and not _FIELD.match(line.text):
                break
    return lines


def _without_hidden(
    lines: Sequence[Line], opening: str, closing: str, noun: str, skipped: Counter[str]
) -> Iterator[Line]:
    """Remove what stands between a match of `opening` and `closing`, on one line or several."""
    # A mark that is never closed stays, or it would hide the rest of the file.
    last_close = max((n for n, line in enumerate(lines) if closing in line.text), default=-1)
    hidden = re.compile(f"{opening}.*?(?:({closing})|$)")
    inside = False
    for at, line in enumerate(lines):
        if inside:
            if closing not in line.text:
                continue
            line, inside = line.slice(line.text.index(closing) + len(closing)), False
        ends = hidden.findall(line.text)
        if ends and (at < last_close or ends[-1]):
            skipped[noun] += len(ends)
            line, inside = line.sub(hidden, lambda _: ""), not ends[-1]
        yield line


def _without_footnotes(lines: Sequence[Line]) -> Iterator[Line]:
    """Leave out the text of each footnote, which runs on while its lines are indented."""
    inside = False
    for line in lines:
        inside = bool(_FOOTNOTE.match(line.text)) or (inside and not line.text[:2].strip())
        yield line.slice(0, 0) if inside else line


def _unquoted(lines: Iterable[Line], skipped: Counter[str]) -> Iterator[Line]:
    """Take tables out of the quotes and callouts that frame them. Other quotes are descriptions."""
    for is_quote, run in groupby(lines, lambda line: bool(_QUOTE.match(line.text))):
        quoted = list(run)
        if is_quote and _CALLOUT.match(quoted[0].text):
            title = quoted.pop(0).sub(_CALLOUT, lambda _: "").strip()
            if SET_HEADING.match(title.text):
                yield title
            else:
                skipped["callout title"] += 1
        bare = [line.sub(_QUOTE, lambda _: "") for line in quoted] if is_quote else []
        yield from bare if any(_PIPE_RULE.fullmatch(line.text) for line in bare) else quoted


def _spread_down(rows: list[Row]) -> list[Row]:
    """Fill each cell that is only `^`, which Homebrewery merges with the cell above it."""
    for above, row in pairwise(rows):
        for column, (upper, cell) in enumerate(zip(above, row, strict=False)):
            if cell.text in ("^", "^^"):
                row[column] = upper
    return rows


def _unfolded(rows: list[Row]) -> list[Row]:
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


def _table_at(lines: Sequence[Line], start: int) -> tuple[list[Row], int] | None:
    """If a table starts at this line, return its rows and the index of the line after it."""
    text = lines[start].text
    if _GRID_RULE.fullmatch(text):
        return _grid_table(lines, start)
    if _COLUMN_RULE.fullmatch(text):
        return _column_table(lines, start)
    ruled = any(_PIPE_RULE.fullmatch(line.text) for line in lines[start : start + 2])
    if "|" in text and (ruled or text.lstrip().startswith("|")):
        end = next((n for n in range(start, len(lines)) if not _has_pipe(lines[n])), len(lines))
        rows = [
            _split_at_pipes(line)
            for line in lines[start:end]
            if not _PIPE_RULE.fullmatch(line.text)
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
