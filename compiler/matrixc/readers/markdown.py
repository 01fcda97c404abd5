"""Reading Markdown, as people type it and as pandoc, Obsidian and Homebrewery write it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markdown_it.utils import EnvType

from matrixc.core.document import Aside, Document, Footnote
from matrixc.core.prose import listed
from matrixc.core.source import Line, Source
from matrixc.readers import doubts, limits
from matrixc.readers.card_columns import BREAK, has_header
from matrixc.readers.errors import UnreadableError
from matrixc.readers.formats import SET_HEADING
from matrixc.readers.grid import joined
from matrixc.readers.markdown_inline import Inline
from matrixc.readers.markdown_tables import PIPE_RULE, Row, table_at, unfolded
from matrixc.readers.normalise import normalise
from matrixc.readers.skipped import Skipped
from matrixc.readers.text import plain_lines

_HEADING_END = re.compile(r"(?:\s#+|\s?\{[#.-][^{}]*\})$")
# In a pasted table, `#` heads the first column.
_TABLE_HEADER = re.compile(
    r"\s*#(?:\s++(?:man\w{1,3}uv\w+\s+go\s*to|if\s+(?:friend|enemy)\b)|\s++[^\t]+\t++\S)",
    re.IGNORECASE,
)
_RULE = re.compile(r"\s*+(?:[-*_=]\s*+){2,}")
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
_DIV_TITLE = re.compile(r"\s*:::+ ?[\w-]+[ \[](.*)")
_FOOTNOTE = re.compile(r" {0,3}\[\^([^\[\]]++)\]:")
_NUMBER = re.compile(r"\A *\d+")
_HASHES = re.compile(r" {0,3}#+\s++")
_HIDDEN = (
    ("<!--", "-->", "HTML comment"),
    (r"^\s*%%", "%%", "comment"),
    ("<style", "</style>", "style"),
)
_NOT_TEXT = ("css", "metadata", "mermaid", "dataview")
_ENTRY = re.compile(r"""^(?P<key>\w[\w -]{0,30}?)(?::| =) *+(["']?)(?P<value>.*?)\2 *$""")
_TAGS = re.compile(r"(?:#[a-z][\w/-]++ *+)++")
_HTML_TABLE = re.compile(r"\s*(?:<(?!table)[^<>]*+>\s*)*+<table\b", re.IGNORECASE)
_HTML_HEADING = re.compile(r"\s*<h[1-6]\b", re.IGNORECASE)
_ROLL = re.compile(r"[\s|*_]*+[<>≤≥=]*+ ?\d(?!\d*+(?:d\d| dice|%))", re.IGNORECASE)
_DEEP_INDENT = re.compile(r"^(?: {4}| *\t)[ \t]*", re.MULTILINE)
_OF_RULES = re.compile(r"(?i)\brules?\b")
_COLON = re.compile(":$")
_BR = re.compile("(?i)<br ?/?>")
_TAB = re.compile("\t")


def _table(state: StateBlock, start: int, _end: int, _silent: bool) -> bool:
    """Read a table. markdown-it's own rule needs a header, and drops the cells beyond it."""
    if table := table_at(state.env["lines"], start):
        rows, state.line = table
        token = state.push("table", "", 0)
        token.map, token.meta = [start, state.line], {"rows": rows}
    return bool(table)


def _line_end(_state: StateBlock, _start: int, _end: int, silent: bool) -> bool:
    """End every paragraph with its line, since each line of a sheet stands alone."""
    return silent


_PARSER = MarkdownIt("zero", {"inline_definitions": True})
_PARSER.enable(["fence", "hr", "list", "reference", "heading", "lheading"])
_PARSER.block.ruler.before("hr", "any_table", _table)
_PARSER.block.ruler.before("paragraph", "line_end", _line_end, {"alt": ["paragraph", "reference"]})
_BLOCKS = ("table", "fence", "definition", "heading_open", "paragraph_open")


def markdown_document(source: Source, lines: Sequence[Line]) -> Document:
    """Return a document of a Markdown file's lines, without their markup."""
    skipped = Skipped()
    reader = _Reader(skipped)
    read = list(limits.within_length(plain_lines(reader.lines(lines))))
    footnotes = reader.footnotes()
    merged = listed(map(str, dict.fromkeys(reader.merged)), most=5) if reader.merged else ""
    return replace(
        skipped.told_in(doubts.text_document(source, read, is_markdown=True)),
        guesses=[f"read with `^` as a copy of the cell above, on line {merged}"] if merged else (),
        footnotes=footnotes,
    )


class _Reader:
    """A walk through a file's blocks, which records in `skipped` what it leaves out."""

    def __init__(self, skipped: Skipped) -> None:
        self._skipped = skipped
        self._env: EnvType = {}
        self._inline = Inline(skipped, self._env)
        self._footnotes: dict[str, list[Line]] = {}
        self.merged: list[int] = []
        """The numbers of the lines that have a cell merged with the one above."""

    def lines(self, lines: Sequence[Line]) -> Iterator[Line]:
        lines = _without_front_matter(lines, self._skipped)
        for opening, closing, noun in _HIDDEN:
            lines = list(_without_hidden(lines, opening, closing, noun, self._skipped))
        lines = self._env["lines"] = list(_unquoted(self._without_footnotes(lines), self._skipped))
        # Pasted text often has no-break spaces, and a deep indent would continue a paragraph.
        text = "".join(f"{line.text}\n" for line in lines).replace("\xa0", " ")
        text = _DEEP_INDENT.sub("   ", text)
        tokens: list[Token] = []
        _PARSER.block.parse(text, _PARSER, self._env, tokens)
        _number_lists(tokens, lines)
        blocks = {each.map[0]: each for each in tokens if each.map and each.type in _BLOCKS}
        at = 0
        while at < len(lines):
            block = blocks.get(at)
            end = block.map[1] if block and block.map else at + 1
            yield from self._block(block, lines[at:end], at == 0 or not lines[at - 1].text.strip())
            at = end

    def footnotes(self) -> list[Footnote]:
        """Return the footnotes of the lines so far. One without a mark stays where it stands."""
        notes = {key: each[0].join(each[1:], " ") for key, each in self._footnotes.items() if each}
        marks = dict(self._inline.marks)
        used = set(marks.values())
        marks |= {line.span(): line for key, line in notes.items() if key not in used}
        lines = {at: notes.get(to) if isinstance(to, str) else to for at, to in marks.items()}
        plain = cache(lambda line: normalise(self._inline.plain(line)))
        return [Footnote(mark, plain(line)) for mark, line in lines.items() if line]

    def _block(self, block: Token | None, lines: list[Line], is_apart: bool) -> Iterator[Line]:
        """Yield a block's lines. It `is_apart` if no text is just above it."""
        plain, first = self._inline.plain, lines[0]
        match block:
            case Token(type="table"):
                rows = unfolded(self._spread_down(block.meta["rows"]))
                if has_header([cell.text for cell in row] for row in rows[:1]):
                    rows = [[cell.sub(_BR, lambda _: BREAK) for cell in row] for row in rows]
                for row in rows:
                    yield joined([plain(cell).sub(_TAB, lambda _: " ").strip() for cell in row])
            case Token(type="fence"):
                inside = lines[1 : 1 + block.content.count("\n")]
                yield from self._fenced(inside, block.info.strip().lower(), first)
            case Token(type="definition"):
                self._skipped.keep(Aside("link", _words(lines).partition("data:")[0], first.number))
                yield first.slice(0, 0)
            case Token(type="heading_open") if not _TABLE_HEADER.match(first.text) and (
                hashes := _HASHES.match(first.text)
            ):
                title = first.slice(hashes.end()).strip().sub(_HEADING_END, lambda _: "")
                yield replace(plain(title).strip(), is_heading=True)
            case Token(type="heading_open", markup="=" | "-", level=0) if is_apart:
                yield replace(self._text(first), is_heading=not first.text.startswith(">"))
                yield lines[1].slice(0, 0)
            case _:
                yield from map(self._text, lines)

    def _text(self, line: Line) -> Line:
        if _RULE.fullmatch(line.text) or _LAYOUT.fullmatch(line.text):
            if title := _DIV_TITLE.match(line.text):
                self._skipped.add("callout title", title[1], line=line.number)
            return line.slice(0, 0)
        if _TAGS.fullmatch(line.text):
            self._skipped.add("line of tags", line.text, line=line.number)
            return line.slice(0, 0)
        if _HTML_TABLE.match(line.text):
            raise UnreadableError(
                "this table is written in HTML",
                "show it in a browser, then copy it from there into a text file",
                line.span(),
            )
        if _HTML_HEADING.match(line.text):
            return replace(self._inline.plain(line).strip(), is_heading=True)
        bullet = _BULLET.match(line.text)
        return self._inline.plain(line.slice(bullet.end()) if bullet else line)

    def _fenced(self, lines: Sequence[Line], language: str, fence: Line) -> Iterator[Line]:
        """Yield the lines inside a code fence, read as Markdown if the fence says that they are."""
        # In a chat, people name a language just to colour their text.
        if language in _NOT_TEXT and not any(_is_of_a_sheet(line.text) for line in lines):
            self._skipped.add(
                f"block of {language}", _words(lines) * (language != "css"), line=fence.number
            )
            return iter(())
        if language in ("md", "markdown"):
            return self.lines([line for line in lines if not line.text.startswith("```")])
        return _verbatim(lines)

    def _without_footnotes(self, lines: Sequence[Line]) -> Iterator[Line]:
        """Set aside the text of each footnote, which runs on while its lines are indented."""
        note: list[Line] | None = None
        for line in lines:
            if label := _FOOTNOTE.match(line.text):
                note = self._footnotes.setdefault(label[1].lower(), [])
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


def _words(lines: Iterable[Line]) -> str:
    return " ".join(line.text for line in lines)


def _is_of_a_sheet(text: str) -> bool:
    return bool(SET_HEADING.match(text) or _ROLL.match(text))


def _number_lists(tokens: Iterable[Token], lines: list[Line]) -> None:
    """Number the items of each list that are all typed as `1.`, as they are shown."""
    lists: dict[int, list[Token]] = {}
    for token in tokens:
        if token.type == "list_item_open":
            lists.setdefault(token.level - 1, []).append(token)
        elif token.type.endswith("list_close"):
            items = lists.pop(token.level)
            starts = [item.map[0] for item in items if item.map and item.info == "1"]
            for number, at in enumerate(starts if len(starts) == len(items) else (), 1):
                lines[at] = _numbered(lines[at], number)


def _numbered(line: Line, number: int) -> Line:
    return line.sub(_NUMBER, lambda _: str(number))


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


def _without_front_matter(lines: Sequence[Line], skipped: Skipped) -> Sequence[Line]:
    """Set aside the entries of a YAML or TOML block, each with the line that it would make."""
    fence = lines[0].text.rstrip() if len(lines) > 2 and _ENTRY.match(lines[1].text) else ""
    for end, line in enumerate(lines[1:] if fence in ("---", "+++") else (), 1):
        if line.text.rstrip() in (fence, "..."):
            skipped.add("front matter block", line=lines[0].number)
            for entry in lines[1:end]:
                field = normalise(entry.sub(_ENTRY, lambda it: f"{it['key']}: {it['value']}"))
                meaning = field if _ENTRY.match(entry.text) else None
                is_title = field.text.lower().startswith("title:")
                skipped.keep(Aside("front matter", entry.text, 0, meaning, is_title))
            return lines[end + 1 :]
        if line.text[:1].isalnum() and not _ENTRY.match(line.text):
            break
    return lines


def _without_hidden(
    lines: Sequence[Line], opening: str, closing: str, noun: str, skipped: Skipped
) -> Iterator[Line]:
    """Remove what stands between a match of `opening` and `closing`, on one line or several."""
    # A mark that is never closed stays, or it would hide the rest of the file.
    last_close = max((n for n, line in enumerate(lines) if closing in line.text), default=-1)
    hidden = re.compile(f"{opening}(.*?)(?:({closing})|$)")
    inside, has_words = False, noun != "style"
    for at, line in enumerate(lines):
        if inside:
            words, end, _ = line.text.partition(closing)
            skipped.keep(Aside(noun, words * has_words, line.number))
            if not end:
                continue
            line, inside = line.slice(len(words + end)), False
        found = hidden.findall(line.text)
        if found and (at < last_close or found[-1][1]):
            for words, _ in found:
                skipped.add(noun, words * has_words, line=line.number)
            line, inside = line.sub(hidden, lambda _: ""), not found[-1][1]
        yield line


def _unquoted(lines: Iterable[Line], skipped: Skipped) -> Iterator[Line]:
    """Take tables out of the quotes and callouts that frame them. Other quotes are descriptions."""
    for is_quote, run in groupby(lines, lambda line: bool(_QUOTE.match(line.text))):
        quoted = list(run)
        if is_quote and _CALLOUT.match(quoted[0].text):
            title = quoted.pop(0).sub(_CALLOUT, lambda _: "").strip()
            if SET_HEADING.match(title.text):
                yield title
            elif _OF_RULES.search(title.text) and not any("|" in line.text for line in quoted):
                rules = (line.sub(_QUOTE, lambda _: "") for line in quoted)
                yield from _labelled(title.sub(_COLON, lambda _: ""), rules)
                continue
            else:
                skipped.add("callout title", title.text, line=title.number)
        bare = [line.sub(_QUOTE, lambda _: "") for line in quoted] if is_quote else []
        yield from bare if any(PIPE_RULE.fullmatch(line.text) for line in bare) else quoted


def _labelled(title: Line, lines: Iterable[Line]) -> list[Line]:
    """Return a callout's lines, with its title as the label of the first, unless that has one."""
    first, *rest = [line for line in lines if line.text.strip()] or [title.slice(0, 0)]
    if ":" in first.text or not first.text:
        return [title.sub(re.compile(r"\A"), lambda _: "// "), first, *rest]
    return [title.join([first], ": "), *rest]
