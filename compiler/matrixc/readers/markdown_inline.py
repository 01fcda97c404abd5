"""Removing the markup within a line of Markdown, with that of Obsidian, wikis and Homebrewery."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from markdown_it import MarkdownIt, rules_inline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from matrixc.core.document import Aside
from matrixc.core.source import Line, Span
from matrixc.readers.skipped import HIDDEN, STRUCK, Skipped

WIKI_LINK = r"\[\[[^\[\]]++\]\]"
_TAGS = (
    "[abiup]|em|strong|span|div|center|code|font|mark|small|big|su[bp]|ins|kbd|abbr|cite|tt|nobr"
    "|wbr|hr|h[1-6]|aside|details|summary|section|blockquote"
)
_INVISIBLE = r"(?=[^<>]*?(?:display: ?none|visibility: ?hidden| hidden[ =>]))"
# What CommonMark lacks, or would read otherwise than a sheet means it. The first match wins.
_EXTENSIONS = [
    (kind, re.compile(pattern, re.IGNORECASE))
    for kind, pattern in [
        (STRUCK, r"<(s|del|strike)(?: [^<>]*+)?>(?P<words>(?:(?!</?\1\b).)*+)</\1>"),
        (STRUCK, r"\{--(?P<words>(?:(?!--\}|\{--).)*+)--\}"),
        (HIDDEN, rf"<(span|div|p){_INVISIBLE}[^<>]*+>(?P<words>(?:(?!</?\1\b).)*+)</\1>"),
        (HIDDEN, r"(?<!\d)%%(?P<words>(?:(?!%%)[^\t])*+)%%"),
        ("footnote", r"\[\^(?P<words>[^\[\]\s]++)\]"),
        ("aside", r"\^\[(?P<words>[^\[\]]*+)\]"),
        ("page footer", r"\{\{footnote\b(?P<words>[^{}]*+)\}\}"),
        ("picture", rf"!{WIKI_LINK}|<img [^<>]*+>"),
        (
            "picture",
            r"!\[[^\[\]]*+\](?:\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\])(?: ?\{[^{}]*+\})?",
        ),
        ("gap", r"(?:</?(?:br|li|[ou]l) ?/?>|</p><p>) ?"),
        ("markup", rf"</?(?:{_TAGS})(?: ++(?:[\w-]++=[^<>]*+|open))? ?/?>"),
        ("markup", r"(?<=[*_)}])\{[\w-]++:[^{}\s]++\}|\{: ?[.#][^{}]*+\}"),  # A style.
        ("markup", r"\{\{pageNumber\b[^{}]*+\}\}|\\(?= |$)"),
        ("block name", r"(?<= )\^[a-z\d-]{4,}+$"),
        ("styled", r'\{\{(?:"[^"]*+"|[^\s{}"])*+ (?P<words>(?:\{\{[^{}]*+\}\}|(?!\}\}).)*+)\}\}'),
        ("styled", r"(?<![=<\w])==(?![=>\s])(?P<words>(?:(?!==).)++)(?<!\s)==(?![=>])"),
        ("styled", r"\[(?P<words>(?:[^\[\]\\]|\\.)*+)\]\{\.[^{}]*+\}"),
        # `[[gear/pan|iron pan]]` shows its alias, and `[[#Pan]]` a heading of this page.
        ("literal", r"\[\[(?=[^\]])(?:[^\[\]|]*+\|)*+#*+ *+(?P<words>[^\[\]]*?) *\]\](?!\()"),
        ("literal", r"@\w++\[[^\[\]]*+\]\{(?P<words>[^{}]*+)\}"),  # Foundry's links.
        ("literal", r"`dice: *+(?P<words>[\w+-]++)(?:\\?\|\w++)*+`"),
        ("literal", r"<(?P<words>https?://[^\s<>]++)>"),
        ("literal", r"(?P<words>(?:(?<=\bhttp)|(?<=\bhttps))://(?:(?!~~)[^\s*|<>\\\]])++)"),
        # `[stun]` is no link, even if one has that label, and `2*3*4` has no emphasis.
        ("literal", r"(?P<words>\[(?=[^\[\]\\]*+\](?![(\[]))|(?<=[^\W_])\*(?=[^\W_]))"),
        ("dash", r"(?<!-)---?(?![->])"),
    ]
]
_EXTENSION_STARTS = "<{%[^!\\=:*-@`"
_DASHES = {"--": "–", "---": "—"}
_PICTURE_FILE = re.compile(r"""(?:\]\(<?|!\[\[|src=["'])([^:"'<>|\]]+?\.\w{3,4})[ "'>|)\]]""")
_WHOLE = re.compile(".+")


def _extension(state: rules_inline.StateInline, silent: bool) -> bool:
    for kind, pattern in _EXTENSIONS if state.src[state.pos] in _EXTENSION_STARTS else ():
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                state.push(kind, "", 0).meta = {"match": found, "end": found.end()}
            state.pos = found.end()
            return True
    return False


def _link(state: rules_inline.StateInline, silent: bool) -> bool:
    """Read a link as markdown-it does, and record where it ends."""
    is_link = rules_inline.link(state, silent)
    if is_link and not silent:
        state.tokens[-1].meta["end"] = state.pos
    return is_link


_PARSER = MarkdownIt("zero").enable(["escape", "backticks", "strikethrough", "emphasis", "entity"])
_PARSER.inline.ruler.after("text", "extension", _extension)
_PARSER.inline.ruler.after("emphasis", "link_with_end", _link)


def _placed_tokens(line: Line, env: EnvType) -> Iterator[tuple[Token, int, int]]:
    """Yield each token with its start and end in the line, which markdown-it does not keep."""
    start = 0
    for token in _PARSER.inline.parse(line.text, _PARSER, env, []):
        if token.type == "code_inline":
            words = start + len(token.markup) + len(token.content)
            end = line.text.index(token.markup, words) + len(token.markup)
        elif token.type == "link_open":
            end = start + 1
        else:
            written = token.content if token.type == "text" else token.markup
            end = token.meta.get("end", start + len(written))
        yield token, start, end
        start = end


def _portrait(picture: Line) -> Line | None:
    """Return the line that would make a picture the portrait, unless it is on the web."""
    path = _PICTURE_FILE.search(picture.text)
    return picture.sub(_WHOLE, lambda _: f"Portrait: {unquote(path[1])}") if path else None


class Inline:
    """Removes the markup within a file's lines, and gathers the marks of their footnotes."""

    def __init__(self, skipped: Skipped, env: EnvType) -> None:
        """`env` is where markdown-it keeps the file's link definitions."""
        self.marks: dict[Span, str | Line] = {}
        """Each footnote's mark, with its label or its words."""
        self._skipped = skipped
        self._env = env

    def plain(self, line: Line) -> Line:
        """Return a line as it looks."""
        pieces = [line.slice(0, 0)]
        struck: list[int] = []
        for token, start, end in _placed_tokens(line, self._env):
            if token.type == "s_open":
                struck.append(end)
            elif token.type == "s_close":
                words = line.text[struck.pop() : start]
                if not struck:
                    self._skipped.add_unseen(words, STRUCK, line=line.number)
            if struck:
                continue
            # A space goes with what is left out, so that no wider gap remains.
            leaves_gap = token.type in ("s_close", STRUCK, HIDDEN, "block name")
            if token.type == "gap" or (leaves_gap and not line.text[end : end + 1].isalnum()):
                pieces[-1] = pieces[-1].slice(0, len(pieces[-1].text.removesuffix(" ")))
            if (piece := self._shown(token, line, start, end)) and piece.text:
                pieces.append(piece)
        return pieces[0].join(pieces[1:], "")

    def _shown(self, token: Token, line: Line, start: int, end: int) -> Line | None:
        """Return the text that a token shows, if any, and record what it leaves out."""
        written = line.slice(start, end)
        found = token.meta.get("match")
        words = line.slice(*found.span("words")) if found and found.re.groups else written
        match token.type:
            case "text":
                return written
            case "literal":
                return written.sub(_WHOLE, lambda _: words.text)
            case "styled":
                return self.plain(words)
            case "code_inline" | "text_special":
                return written.sub(_WHOLE, lambda _: re.sub(r"\s", " ", token.content))
            case "gap" | "dash":
                return written.sub(_WHOLE, lambda it: _DASHES.get(it[0], " "))
            case "footnote" | "aside":
                self.marks[written.span()] = words if token.type == "aside" else words.text.lower()
            case "link_open" if (address := " ".join(map(str, token.attrs.values())))[:1] != "#":
                self._skipped.keep(Aside("link", unquote(address), line.number))
            case "page footer":
                self._skipped.add(token.type, words.text, line=line.number)
            case "picture":
                self._skipped.add(token.type, line=line.number)
                self._skipped.keep(Aside(token.type, written.text, line.number, _portrait(written)))
            case how if how in (STRUCK, HIDDEN):
                self._skipped.add_unseen(words.text, how, line=line.number)
        return None
