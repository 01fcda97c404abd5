"""Reading Markdown, as people type it and as pandoc and chat programs write it."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise, zip_longest

from matrixc.core.source import Line
from matrixc.core.text import width
from matrixc.readers.errors import UnreadableError
from matrixc.readers.grid import joined

Row = list[Line]

_FENCE = re.compile(r"\s*(`{3,}+(?!.*`)|~{3,})")
_HEADING = re.compile(r" {0,3}#{1,6}[ \t]++(.*)")
_HEADING_END = re.compile(r"\s(?:#+|\{[#.-][^{}]*\})$")
# In a pasted table, `#` heads the first column.
_TABLE_HEADER = re.compile(
    r"\s*#(?:\s++(?:man\w{1,3}uv\w+\s+go\s*to|if\s+(?:friend|enemy)\b)|\s++[^\t]+\t++\S)",
    re.IGNORECASE,
)
_UNDERLINE = re.compile(r" {0,3}(?:={2,}|-{2,})\s*")
_RULE = re.compile(r"\s*+(?:[-*_=]\s*+){3,}")
_BULLET = re.compile(r"\s*+[-*+] ++")
_COMMENT = re.compile("<!--.*?(?:-->|$)")
_FIELD = re.compile(r"[\w-]+:")
_HTML_TABLE = re.compile(r"\s*<table\b", re.IGNORECASE)
_PICTURE = re.compile(r"!\[[^\[\]]*+\]\(|<img ")
_TAB = re.compile("\t")

_PIPES = "|│┃║"
_CELL = re.compile(rf"(?:[^{_PIPES}\\]|\\.?)*+")
_PIPE_RULE = re.compile(r"(?=.*\|)(?=.*[-=])[-=+:|\s]+")
_GRID_RULE = re.compile(r"\s*(?:\+[-=:+]+\+|[┌-╏╒-╬][─-╿]+)\s*")
_COLUMN_RULE = re.compile(r"(?=.*[-=]{3}) *[-=]+(?: +[-=]+)+\s*")
_DASHES = re.compile(r"\s*-{3}[- ]*")
_TALLEST_HEADER = 4

_INLINE_MARKUP = re.compile(
    r"""(?P<escape>\\(?=[!-/:-@\[-`{-~ ]).|\\$)
    | (?P<address>\bhttps?://[^\s*|<>\\\]]++)
    | (?<!`)(?P<ticks>`{1,3}+)(?P<code>[^`]++)(?P=ticks)
    | (?P<entity>&\#?\w{1,32};)
    | (?P<gap>[ ]?<br[ ]?/?>[ ]?)
    | (?P<markup></?(?:[abiup]|em|strong|span|div|center|code|font|mark|small|su[bp]|img)
                 (?:[ ]++\w++=[^<>]*+)?/?>
        | !\[[^\[\]]*+\]\([^()]*+\)(?:\{[^{}]*+\})?)
    | (?P<link>\[(?=(?:[^\[\]\\]|\\.|\[[^\[\]]*+\])*+\](?:\([^()\s]*+\)|\{\.[^{}]*+\})))
    | (?P<target>\](?:\([^()\s]*+\)|\{\.[^{}]*+\}))
    | (?<!-)(?P<dash>---?)(?![->])
    | (?P<emphasis>\*++|_++)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MARKUP_CHARACTER = re.compile(r"[\\`&<\[*_]|--")


def markdown_lines(lines: Sequence[Line], skipped: Counter[str]) -> Iterator[Line]:
    """Yield the lines of a Markdown file without markup, counting in `skipped` what is left out."""
    lines = list(_without_comments(_without_front_matter(lines, skipped), skipped))
    skipped["picture"] += sum(len(_PICTURE.findall(line.text)) for line in lines)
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
            for row in rows:
                yield joined([_strip_inline(cell).sub(_TAB, lambda _: " ").strip() for cell in row])
        else:
            yield _text_line(lines, at)
            at += 1


def _fenced(lines: Sequence[Line], fence: str, skipped: Counter[str]) -> Iterator[Line]:
    """Yield the lines inside a code fence, read as Markdown if the fence says that they are."""
    if fence.strip("`~ ").lower() in ("md", "markdown"):
        return markdown_lines([line for line in lines if not _FENCE.match(line.text)], skipped)
    return _verbatim(lines)


def _verbatim(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield lines as they stand, except that a drawn table is split into its cells."""
    at = 0
    while at < len(lines):
        rows, at = _table_at(lines, at) or ([[lines[at]]], at + 1)
        yield from map(joined, rows)


def _text_line(lines: Sequence[Line], at: int) -> Line:
    """Return a line that is outside any table, without its markup."""
    line = lines[at]
    if _RULE.fullmatch(line.text) or _UNDERLINE.fullmatch(line.text):
        return line.slice(0, 0)
    if _HTML_TABLE.match(line.text):
        raise UnreadableError(
            "this table is written in HTML",
            "show it in a browser, then copy it from there into a text file",
            line.span(),
        )
    if _TABLE_HEADER.match(line.text):
        return _strip_inline(line)
    if heading := _HEADING.match(line.text):
        title = line.slice(*heading.span(1)).strip().sub(_HEADING_END, lambda _: "")
        return replace(_strip_inline(title).strip(), is_heading=True)
    if bullet := _BULLET.match(line.text):
        return _strip_inline(line.slice(bullet.end()))
    return replace(_strip_inline(line), is_heading=_is_underlined(lines, at))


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


def _without_comments(lines: Sequence[Line], skipped: Counter[str]) -> Iterator[Line]:
    # A comment that is never closed stays, or it would hide the rest of the file.
    last_close = max((n for n, line in enumerate(lines) if "-->" in line.text), default=-1)
    inside = False
    for at, line in enumerate(lines):
        if inside:
            if "-->" not in line.text:
                continue
            line, inside = line.slice(line.text.index("-->") + 3), False
        comments = _COMMENT.findall(line.text)
        if comments and (at < last_close or comments[-1].endswith("-->")):
            skipped["HTML comment"] += len(comments)
            line, inside = line.sub(_COMMENT, lambda _: ""), not comments[-1].endswith("-->")
        yield line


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


def _strip_inline(line: Line) -> Line:
    """Remove the markup within a line: emphasis, code, links, escapes and entities."""
    if not _MARKUP_CHARACTER.search(line.text):
        return line
    paired = set(_paired_marks(_INLINE_MARKUP.finditer(line.text)))
    return line.sub(
        _INLINE_MARKUP, lambda token: "" if token.start() in paired else _token_text(token)
    )


def _token_text(token: re.Match[str]) -> str:
    """Return the text that a piece of inline markup stands for."""
    match token.lastgroup:
        case "escape":
            return token[0][1:]
        case "code":
            return token["code"]
        case "entity":
            return re.sub(r"\s", " ", html.unescape(token[0]))
        case "gap":
            return " "
        case "markup":
            return ""
        case "dash":
            return "–" if token[0] == "--" else "—"
    return token[0]


def _paired_marks(tokens: Iterable[re.Match[str]]) -> Iterator[int]:
    """Yield the offsets of the marks that open and close emphasis or a link. A lone `*` is text."""
    opened: dict[str, list[tuple[int, int]]] = {"*": [], "_": [], "[": []}
    for token in tokens:
        if token.lastgroup == "link":
            opened["["].append(token.span())
        elif token.lastgroup == "target" and opened["["]:
            yield from (opened["["].pop()[0], token.start())
        elif token.lastgroup == "emphasis":
            stack = opened[token[0][0]]
            opens, closes = _can_open_and_close(token)
            if closes and stack:
                yield token.start()
                yield from _close_emphasis(stack, len(token[0]))
            elif opens:
                stack.append(token.span())


def _close_emphasis(stack: list[tuple[int, int]], marks: int) -> Iterator[int]:
    """Pop the opening marks that `marks` closing ones match, and yield their offsets."""
    # `***` may be closed by `*` and then `**`, and may itself close both.
    while marks and stack:
        start, end = stack.pop()
        yield start
        if end - start > marks:
            stack.append((start, end - marks))
        marks -= min(marks, end - start)


def _can_open_and_close(token: re.Match[str]) -> tuple[bool, bool]:
    """Return whether a run of `*` or `_` can open emphasis, and whether it can close it."""
    before = token.string[token.start() - 1] if token.start() else " "
    after = token.string[token.end() : token.end() + 1] or " "
    if before.isalnum() and after.isalnum() and token[0] != "**":
        return False, False  # The marks in `Vitani_Fyrewolf` and `2*3` are text.
    return not after.isspace(), not before.isspace()
