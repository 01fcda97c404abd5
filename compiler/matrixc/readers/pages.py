"""An author's Markdown as a tree of plain data, which the books and the pages both print."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from matrixc.core.game import Block, Picture, Run
from matrixc.readers.errors import UnreadableError

# Indented text is a paragraph here, as it is to anyone but a programmer.
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
_DEEPEST = 16
_FRONT_MATTER = re.compile(r"\A---\n\w+:.*?\n---$", re.DOTALL | re.MULTILINE)
# A word processor leaves these among the marks that start a line.
_MARKS = re.compile(r"^[ \xa0#>*+•\d.)-]+", re.MULTILINE)
_PLAIN_MARKS = str.maketrans("\xa0•", " -")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:https?://|mailto:)\S{1,2000}", re.IGNORECASE)
_STYLES = ("strong", "em", "s")

Pictures = Callable[[str, int], Picture | None]
"""Loads the picture at a path, given the line of the text that names it."""


def read_markdown(text: str, pictures: Pictures) -> tuple[Block, ...]:
    """Return a text's blocks. HTML is only text, but for comments and `<br>`."""
    tree, inner = _parse(text)

    def runs(node: SyntaxTreeNode) -> Iterator[Run]:
        depth: Counter[str] = Counter()
        link, line = "", node.map[0] + 1 if node.map else 1
        for token in inner[id(node.token)]:
            words, picture = token.content, None
            depth[token.tag] += token.nesting
            match token.type:
                case "link_open" | "link_close":
                    link = href if _ADDRESS.fullmatch(href := str(token.attrGet("href"))) else ""
                case "softbreak" | "hardbreak":
                    words, line = " " if token.type == "softbreak" else "\n", line + 1
                case "html_inline":
                    words = _as_text(words)
                case "image":
                    picture = pictures(unquote(str(token.attrGet("src"))), line)
            styles = [each for each in _STYLES if depth[each]] + ["code"] * (token.tag == "code")
            if words or picture:
                yield Run(words, tuple(styles), link, picture)

    def blocks(parent: SyntaxTreeNode) -> Iterator[Block]:
        for node in parent.children:
            match node.type:
                case "thead" | "tbody":
                    yield from blocks(node)
                case "paragraph" | "heading" | "th" | "td":
                    side = str(node.attrs.get("style", "")).removeprefix("text-align:")
                    if (found := tuple(runs(node.children[0]))) or node.tag in ("th", "td"):
                        yield Block(node.tag, found, align=side)
                case "fence":
                    yield Block("pre", (Run(node.content.rstrip("\n")),))
                case "html_block":
                    if words := _as_text(node.content).strip():
                        yield Block("p", (Run(words),))
                case _:
                    start = int(node.attrs.get("start", 1))
                    yield Block(node.tag, children=tuple(blocks(node)), start=start)

    return tuple(blocks(tree))


@lru_cache(maxsize=64)
def _parse(text: str) -> tuple[SyntaxTreeNode, dict[int, list[Token]]]:
    """Return the tree of blocks, and the tokens inside each, by the `id` of its own."""
    text = _MARKS.sub(lambda found: found[0].translate(_PLAIN_MARKS), text)
    tokens = _MARKDOWN.parse(_FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text))
    if any(token.level > _DEEPEST for token in tokens):
        raise UnreadableError("has too many lists or quotations inside each other", "flatten them")
    # Emphasis can nest without limit, so it stays out of the tree.
    inner = {id(token): token.children or [] for token in tokens}
    for token in tokens:
        token.children = None
    return SyntaxTreeNode(tokens), inner


def _as_text(html: str) -> str:
    return _BREAK.sub("\n", _COMMENT.sub("", html))
