"""Reading Markdown, as people type it and as pandoc, Obsidian and Homebrewery write it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise

from matrixc.core.document import Document, Footnote
from matrixc.core.prose import listed
from matrixc.core.source import Line, Source
from matrixc.readers import doubts, limits
from matrixc.readers.errors import UnreadableError
from matrixc.readers.formats import SET_HEADING
from matrixc.readers.grid import joined
from matrixc.readers.markdown_inline import Inline
from matrixc.readers.markdown_tables import PIPE_RULE, Row, table_at, unfolded
from matrixc.readers.normalise import normalise
from matrixc.readers.skipped import Skipped
from matrixc.readers.text import plain_lines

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
_FOOTNOTE = re.compile(r" {0,3}\[\^([^\[\]]++)\]:")
_FIRST_ITEM = re.compile(r"\A {0,3}1(?=[.)]\s)")
_ITEM = re.compile(r" {0,3}\d+[.)]\s|\s|$")
_HIDDEN = (
    ("<!--", "-->", "HTML comment"),
    (r"^\s*%%", "%%", "comment"),
    ("<style", "</style>", "style"),
)
_NOT_TEXT = ("css", "metadata", "mermaid", "dataview")
_FIELD = re.compile(r"[\w-]+:")
_HTML_TABLE = re.compile(r"\s*(?:<(?!table)[^<>]*+>\s*)*+<table\b", re.IGNORECASE)
_HTML_HEADING = re.compile(r"\s*<h[1-6]\b", re.IGNORECASE)
_ROLL = re.compile(r"[\s|*_]*+[<>≤≥=]*+ ?\d(?!\d*+(?:d\d| dice|%))", re.IGNORECASE)
_TAB = re.compile("\t")


def markdown_document(source: Source, lines: Sequence[Line]) -> Document:
    """Return a document of a Markdown file's lines, without their markup."""
    skipped = Skipped()
    reader = _Reader(skipped)
    read = list(limits.within_length(plain_lines(reader.lines(lines))))
    footnotes = [Footnote(mark, normalise(line)) for mark, line in reader.inline.footnotes()]
    found = doubts.unknown_markup(read)
    merged = listed(map(str, dict.fromkeys(reader.merged)), most=5) if reader.merged else ""
    return replace(
        doubts.text_document(source, read, found),
        notes=skipped.notes(),
        unseen=skipped.unseen,
        guesses=[f"read with `^` as a copy of the cell above, on line {merged}"] if merged else (),
        footnotes=footnotes,
    )


class _Reader:
    """A walk through a file's blocks, which records in `skipped` what it leaves out."""

    def __init__(self, skipped: Skipped) -> None:
        self._skipped = skipped
        self.inline = Inline(skipped)
        self.merged: list[int] = []
        """The numbers of the lines that have a cell merged with the one above."""

    def lines(self, lines: Sequence[Line]) -> Iterator[Line]:
        lines = _without_front_matter(lines, self._skipped)
        for opening, closing, noun in _HIDDEN:
            lines = list(_without_hidden(lines, opening, closing, noun, self._skipped))
        lines = list(_counted(_unquoted(self._without_footnotes(lines), self._skipped)))
        definitions = (_LINK_DEFINITION.fullmatch(line.text) for line in lines)
        self.inline.references.update(found[1].lower() for found in definitions if found)
        plain = self.inline.plain
        at = 0
        while at < len(lines):
            if fence := _FENCE.match(lines[at].text):
                later = range(at + 1, len(lines))
                end = next(
                    (n for n in later if lines[n].text.lstrip().startswith(fence[1])), len(lines)
                )
                yield from self._fenced(lines[at + 1 : end], lines[at])
                at = end + 1
            elif table := table_at(lines, at):
                rows, at = table
                for row in unfolded(self._spread_down(rows)):
                    yield joined([plain(cell).sub(_TAB, lambda _: " ").strip() for cell in row])
            else:
                yield _text_line(lines, at, plain)
                at += 1

    def _fenced(self, lines: Sequence[Line], fence: Line) -> Iterator[Line]:
        """Yield the lines inside a code fence, read as Markdown if the fence says that they are."""
        language = fence.text.strip("`~ ").lower()
        # In a chat, people name a language just to colour their text.
        if language in _NOT_TEXT and not any(_is_of_a_sheet(line.text) for line in lines):
            self._skipped.add(f"block of {language}", line=fence.number)
            return iter(())
        if language in ("md", "markdown"):
            return self.lines([line for line in lines if not _FENCE.match(line.text)])
        return _verbatim(lines)

    def _without_footnotes(self, lines: Sequence[Line]) -> Iterator[Line]:
        """Set aside the text of each footnote, which runs on while its lines are indented."""
        note: list[Line] | None = None
        for line in lines:
            if label := _FOOTNOTE.match(line.text):
                note = self.inline.definitions.setdefault(label[1].lower(), [])
            elif line.text[:2].strip():
                note = None
            if note is not None and line.text.strip():
                note.append(line.slice(label.end() if label else 0).strip())
            yield line if note is None else line.slice(0, 0)

    def _spread_down(self, rows: list[Row]) -> list[Row]:
        """Fill each cell that is only `^`, which Homebrewery merges with the cell above it."""
        has_header = bool(rows) and not any(_ROLL.match(cell.text) for cell in rows[0][:1])
        for above, row in pairwise(rows[has_header:]):
            for column, (upper, cell) in enumerate(zip(above, row, strict=False)):
                if cell.text in ("^", "^^") and upper.text not in ("^", "^^"):
                    row[column] = upper
                    self.merged.append(cell.number)
        return rows


def _is_of_a_sheet(text: str) -> bool:
    return bool(SET_HEADING.match(text) or _ROLL.match(text))


def _counted(lines: Iterable[Line]) -> Iterator[Line]:
    """Number the items of a list that are all typed as `1.`, as they are shown."""
    for is_list, run in groupby(lines, lambda line: bool(_ITEM.match(line.text))):
        block = list(run)
        items = [line for line in block if line.text.lstrip()[:1].isdigit()]
        if is_list and all(_FIRST_ITEM.match(line.text) for line in items):
            numbers = iter(range(1, len(items) + 1))
            block = [line.sub(_FIRST_ITEM, partial(_next_number, numbers)) for line in block]
        yield from block


def _next_number(numbers: Iterator[int], _: re.Match[str]) -> str:
    return str(next(numbers))


def _verbatim(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield lines as they stand, except that a drawn table is split into its cells."""
    at = 0
    while at < len(lines):
        if table := table_at(lines, at):
            rows, at = table
            yield from map(joined, unfolded(rows))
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


def _without_front_matter(lines: Sequence[Line], skipped: Skipped) -> Sequence[Line]:
    if len(lines) > 2 and lines[0].text.rstrip() == "---" and _FIELD.match(lines[1].text):
        for at, line in enumerate(lines[1:], 2):
            if line.text.rstrip() in ("---", "..."):
                skipped.add("front matter block", line=lines[0].number)
                return lines[at:]
            if line.text[:1].isalnum() and not _FIELD.match(line.text):
                break
    return lines


def _without_hidden(
    lines: Sequence[Line], opening: str, closing: str, noun: str, skipped: Skipped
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
            skipped.add(noun, len(ends), line=line.number)
            line, inside = line.sub(hidden, lambda _: ""), not ends[-1]
        yield line


def _unquoted(lines: Iterable[Line], skipped: Skipped) -> Iterator[Line]:
    """Take tables out of the quotes and callouts that frame them. Other quotes are descriptions."""
    for is_quote, run in groupby(lines, lambda line: bool(_QUOTE.match(line.text))):
        quoted = list(run)
        if is_quote and _CALLOUT.match(quoted[0].text):
            title = quoted.pop(0).sub(_CALLOUT, lambda _: "").strip()
            if SET_HEADING.match(title.text):
                yield title
            else:
                skipped.add("callout title", line=title.number)
        bare = [line.sub(_QUOTE, lambda _: "") for line in quoted] if is_quote else []
        yield from bare if any(PIPE_RULE.fullmatch(line.text) for line in bare) else quoted
