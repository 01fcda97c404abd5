"""Removing the markup within a line of Markdown, with that of Obsidian, wikis and Homebrewery."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from matrixc.core.document import Footnote
from matrixc.core.source import Line, Span
from matrixc.readers.skipped import HIDDEN, STRUCK, Skipped

WIKI_LINK = r"\[\[[^\[\]]++\]\]"

_ADDRESS = r"\((?:[^()\s]|\([^()]*+\))*+(?:[ ]++[\"'][^()]*+)?\)|\(<[^<>]*+>\)"
_TARGET = rf"\](?:{_ADDRESS}|\{{\.[^{{}}]*+\}})"
_LITERAL = r"""(?P<escape>\\(?=[!-/:-@\[-`{-~ ]).|\\$)
    | (?<!`)(?P<ticks>`{1,3}+)(?P<code>[^`]++)(?P=ticks)"""
# A space on one side goes with what is left out, so that no gap remains.
_LEFT_OUT = re.compile(
    rf"""{_LITERAL}
    | (?P<struck>[ ]?(?:(?<!~)~~(?![\s~])(?P<tildes>(?:[^~]|~(?!~))++)(?<!\s)~~
        | <(?P<tag>s|del|strike)(?:[ ][^<>]*+)?>(?P<tagged>(?:(?!</?(?P=tag)\b).)*+)</(?P=tag)>
        | \{{--(?P<cut>(?:(?!--\}}|\{{--).)*+)--\}}))
    | (?P<hidden>[ ]?<(?P<box>span|div|p)
        (?=[^<>]*?(?:display:[ ]?none|visibility:[ ]?hidden|[ ]hidden[ =>]))[^<>]*+>
        (?P<boxed>(?:(?!</?(?P=box)\b).)*+)</(?P=box)>)
    | (?P<comment>[ ]?(?<!\d)%%(?P<remark>(?:(?!%%)[^\t])*+)%%)
    | (?P<footnote>\[\^(?P<label>[^\[\]\s]++)\]|\^\[(?P<aside>[^\[\]]*+)\])
    | (?P<footer>\{{\{{footnote\b[^{{}}]*+\}}\}})
    | (?P<picture>!{WIKI_LINK}|<img[ ][^<>]*+>
        | !\[[^\[\]]*+\](?:\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\])(?:[ ]?\{{[^{{}}]*+\}})?)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NOUNS = {"footer": "page footer", "picture": "picture"}
_UNSEEN = {"struck": STRUCK, "hidden": HIDDEN, "comment": HIDDEN}
_WORDS = ("tildes", "tagged", "cut", "boxed", "remark", "aside")
_REFERENCE = re.compile(r"(?<![\\\[])\[([^\[\]]++)\]\[([^\[\]]*+)\]")
_TAGS = (
    "[abiup]|em|strong|span|div|center|code|font|mark|small|big|su[bp]|ins|kbd|abbr|cite|tt|nobr"
    "|wbr|hr|h[1-6]|details|summary|section|blockquote"
)
_INLINE_MARKUP = re.compile(
    rf"""{_LITERAL}
    | <(?P<autolink>https?://[^\s<>]++)>
    | (?P<address>\bhttps?://[^\s*|<>\\\]]++)
    | (?P<entity>&\#?\w{{1,32}};)
    | (?P<gap>[ ]?(?:</?(?:br|li|[ou]l)[ ]?/?>|</p><p>)[ ]?)
    | (?P<wiki>{WIKI_LINK}(?!\())
    | (?P<markup></?(?:{_TAGS})(?:[ ]++(?:[\w-]++=[^<>]*+|open))?[ ]?/?>
        | \{{\{{pageNumber\b[^{{}}]*+\}}\}}
        | (?<=[*_)}}])\{{[\w-]++:[^{{}}\s]++\}} | \{{:[ ]?[.\#][^{{}}]*+\}}  # a style
        | [ ]\^[a-z\d-]{{4,}}+$)                                 # Obsidian's name for a block
    | (?P<link>\[(?=(?:[^\[\]\\]|\\.|\[[^\[\]]*+\])*+{_TARGET}))
    | (?P<target>{_TARGET})
    | (?P<span>\{{\{{(?:"[^"]*+"|[^\s{{}}"])*+[ ])
    | (?P<span_end>\}}\}})
    | (?<!-)(?P<dash>---?)(?![->])
    | (?P<emphasis>\*++|_++|(?<![=<])==(?![=>]))
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MARKUP_CHARACTER = re.compile(r"[\\`&<\[*_~{^]|--|==|%%")
_CLOSES = {"target": "link", "span_end": "span"}


class Inline:
    """Removes the markup within a file's lines, and gathers their footnotes and unseen text."""

    def __init__(self, skipped: Skipped) -> None:
        self.references: set[str] = set()
        """The labels of the file's link definitions."""
        self.definitions: dict[str, list[Line]] = {}
        """The lines of each footnote, by its label."""
        self._skipped = skipped
        self._marks: dict[Span, str | Line] = {}
        """Each footnote's mark, with its label or its words."""

    def plain(self, line: Line) -> Line:
        """Return a line as it looks."""
        if not _MARKUP_CHARACTER.search(line.text):
            return line
        line = self._seen(line).sub(_REFERENCE, self._linked)
        paired = set(_paired_marks(_INLINE_MARKUP.finditer(line.text)))
        return line.sub(
            _INLINE_MARKUP, lambda token: "" if token.start() in paired else _token_text(token)
        )

    def footnotes(self) -> list[Footnote]:
        """Return the footnotes of the lines so far. One without a mark stays where it stands."""
        notes = {key: each[0].join(each[1:], " ") for key, each in self.definitions.items() if each}
        used = set(self._marks.values())
        marks = self._marks | {line.span(): line for key, line in notes.items() if key not in used}
        lines = {at: notes.get(to) if isinstance(to, str) else to for at, to in marks.items()}
        plain = cache(self.plain)
        return [Footnote(mark, plain(line)) for mark, line in lines.items() if line]

    def _seen(self, line: Line) -> Line:
        """Return a line without its pictures and footnotes, and what is struck out or hidden."""

        def left_out(token: re.Match[str]) -> str:
            kind = token.lastgroup or ""
            group = next((name for name in _WORDS if token[name] is not None), 0)
            if kind in _UNSEEN:
                self._skipped.add_unseen(token[group], _UNSEEN[kind], line=line.number)
            elif kind == "footnote":
                note = line.slice(*token.span(group)) if group else token["label"].lower()
                self._marks[line.span(*token.span())] = note
            elif kind in _NOUNS:
                self._skipped.add(_NOUNS[kind], line=line.number)
            else:
                return token[0]
            following = token.string[token.end() : token.end() + 1]
            return " " if token[0][0] == " " and following.isalnum() else ""

        return line.sub(_LEFT_OUT, left_out)

    def _linked(self, token: re.Match[str]) -> str:
        return token[1] if (token[2] or token[1]).lower() in self.references else token[0]


def _token_text(token: re.Match[str]) -> str:
    """Return the text that a piece of inline markup stands for."""
    match token.lastgroup:
        case "escape":
            return token[0][1:]
        case "code" | "autolink":
            return token[token.lastgroup]
        case "wiki":
            # `[[gear/pan|iron pan]]` shows its alias, and `[[#Pan]]` a heading of this page.
            return token[0][2:-2].rpartition("|")[2].lstrip("#").strip()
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
    """Yield the offsets of the marks that open and close something. A lone `*` is text."""
    opened: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for token in tokens:
        if token.lastgroup in ("link", "span"):
            opened[token.lastgroup].append(token.span())
        elif token.lastgroup in _CLOSES and (stack := opened[_CLOSES[token.lastgroup]]):
            yield from (stack.pop()[0], token.start())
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
    """Return whether a run of `*`, `_` or `=` can open emphasis, and whether it can close it."""
    before = token.string[token.start() - 1] if token.start() else " "
    after = token.string[token.end() : token.end() + 1] or " "
    if before.isalnum() and after.isalnum() and token[0] != "**":
        return False, False  # The marks in `Vitani_Fyrewolf` and `2*3` are text.
    return not after.isspace(), not before.isspace()
