"""Strip the markup within a line: emphasis, code, links, escapes and entities."""

import html
import re
from collections.abc import Iterable, Iterator

from matrixc.core.source import Line

_TOKEN = re.compile(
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
_MARKER = re.compile(r"[\\`&<\[*_]|--")


def strip_markup(line: Line) -> Line:
    if not _MARKER.search(line.text):
        return line
    paired = set(_paired(_TOKEN.finditer(line.text)))
    return line.sub(_TOKEN, lambda token: "" if token.start() in paired else _meaning(token))


def _meaning(token: re.Match[str]) -> str:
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


def _paired(tokens: Iterable[re.Match[str]]) -> Iterator[int]:
    """Where the marks stand that open and close emphasis or a link. A lone `*` is text."""
    opened: dict[str, list[tuple[int, int]]] = {"*": [], "_": [], "[": []}
    for token in tokens:
        if token.lastgroup == "link":
            opened["["].append(token.span())
        elif token.lastgroup == "target" and opened["["]:
            yield from (opened["["].pop()[0], token.start())
        elif token.lastgroup == "emphasis":
            stack = opened[token[0][0]]
            opens, closes = _flanks(token)
            if closes and stack:
                yield token.start()
                yield from _close(stack, len(token[0]))
            elif opens:
                stack.append(token.span())


def _close(stack: list[tuple[int, int]], marks: int) -> Iterator[int]:
    # `***` may be closed by `*` and then `**`, and may itself close both.
    while marks and stack:
        start, end = stack.pop()
        yield start
        if end - start > marks:
            stack.append((start, end - marks))
        marks -= min(marks, end - start)


def _flanks(token: re.Match[str]) -> tuple[bool, bool]:
    before = token.string[token.start() - 1] if token.start() else " "
    after = token.string[token.end() : token.end() + 1] or " "
    if before.isalnum() and after.isalnum() and token[0] != "**":
        return False, False  # As in `Vitani_Fyrewolf` and `2*3`.
    return not after.isspace(), not before.isspace()
