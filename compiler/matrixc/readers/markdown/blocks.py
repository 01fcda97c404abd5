"""Strip the markup that spans lines: headings, tables, fences, lists and comments."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from matrixc.core.source import Line
from matrixc.readers.errors import UnreadableError
from matrixc.readers.grid import joined
from matrixc.readers.markdown.inline import strip_markup
from matrixc.readers.markdown.tables import table_at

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


def markdown_lines(lines: Sequence[Line], passed: Counter[str]) -> Iterator[Line]:
    """The text of a Markdown file. What is left out is counted in `passed`."""
    lines = list(_without_comments(_without_front_matter(lines, passed), passed))
    passed["picture"] += sum(len(_PICTURE.findall(line.text)) for line in lines)
    at = 0
    while at < len(lines):
        if fence := _FENCE.match(lines[at].text):
            later = range(at + 1, len(lines))
            end = next(
                (n for n in later if lines[n].text.lstrip().startswith(fence[1])), len(lines)
            )
            yield from _fenced(lines[at + 1 : end], lines[at].text, passed)
            at = end + 1
        elif table := table_at(lines, at):
            rows, at = table
            for row in rows:
                yield joined([strip_markup(cell).sub(_TAB, lambda _: " ").strip() for cell in row])
        else:
            yield _text(lines, at)
            at += 1


def _fenced(lines: Sequence[Line], fence: str, passed: Counter[str]) -> Iterator[Line]:
    if fence.strip("`~ ").lower() in ("md", "markdown"):
        return markdown_lines([line for line in lines if not _FENCE.match(line.text)], passed)
    return _verbatim(lines)


def _verbatim(lines: Sequence[Line]) -> Iterator[Line]:
    """Text with no markup in it, though it may draw a table."""
    at = 0
    while at < len(lines):
        rows, at = table_at(lines, at) or ([[lines[at]]], at + 1)
        yield from map(joined, rows)


def _text(lines: Sequence[Line], at: int) -> Line:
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
        return strip_markup(line)
    if heading := _HEADING.match(line.text):
        title = line.slice(*heading.span(1)).strip().sub(_HEADING_END, lambda _: "")
        return replace(strip_markup(title).strip(), is_heading=True)
    if bullet := _BULLET.match(line.text):
        return strip_markup(line.slice(bullet.end()))
    return replace(strip_markup(line), is_heading=_is_underlined(lines, at))


def _is_underlined(lines: Sequence[Line], at: int) -> bool:
    alone = bool(lines[at].text.strip()) and (at == 0 or not lines[at - 1].text.strip())
    underlined = at + 1 < len(lines) and _UNDERLINE.fullmatch(lines[at + 1].text)
    return alone and bool(underlined) and not lines[at].text.startswith(">")


def _without_front_matter(lines: Sequence[Line], passed: Counter[str]) -> Sequence[Line]:
    if len(lines) > 2 and lines[0].text.rstrip() == "---" and _FIELD.match(lines[1].text):
        for at, line in enumerate(lines[1:], 2):
            if line.text.rstrip() in ("---", "..."):
                passed["front matter block"] += 1
                return lines[at:]
            if line.text[:1].isalnum() and not _FIELD.match(line.text):
                break
    return lines


def _without_comments(lines: Sequence[Line], passed: Counter[str]) -> Iterator[Line]:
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
            passed["HTML comment"] += len(comments)
            line, inside = line.sub(_COMMENT, lambda _: ""), not comments[-1].endswith("-->")
        yield line
