"""Loading a Lark grammar, and reading a line with it.

Working out a grammar's LALR tables takes longer than checking six characters, so Lark caches them.
It makes the cache again if it is damaged or out of date, and does without if it cannot be written.
"""

import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken
from lark.lark import PostLex

from matrixc.core.bundled import bundled
from matrixc.core.cache import cache_folder

_STRAY = "STRAY_LETTER"


class ParseFailure:
    """The offset at which a grammar could go no further, and the terminals that it wanted."""

    def __init__(self, offset: int, find_wanted: Callable[[], set[str]]) -> None:
        self.offset, self._find_wanted = offset, find_wanted

    @cached_property
    def wanted(self) -> frozenset[str]:
        # This is slow, and most failures are only prose that was tried as something else.
        return frozenset(self._find_wanted())


class _StopAtStray(PostLex):
    """Fails at a letter that begins nothing wanted.

    Left to itself, Lark would first compile every terminal, which is a tenth of a short command.
    """

    always_accept = (_STRAY,)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        for token in stream:
            if token.type == _STRAY:
                raise UnexpectedToken(token, set())  # type: ignore[no-untyped-call]
            yield token


class Grammar:
    """An LALR parser for `grammar/NAME.lark`."""

    def __init__(
        self, name: str, starts: Sequence[str], transformer: Transformer[Any, Any] | None = None
    ) -> None:
        path = bundled("grammar") / f"{name}.lark"
        self.lark = Lark(
            f"{path.read_text(encoding='utf-8')}\n{_STRAY}.-9: /./s",
            source_path=str(path),
            postlex=_StopAtStray(),
            parser="lalr",
            start=list(starts),
            transformer=transformer,
            cache=_cache(path),
        )
        self.terminals = {each.name: each for each in self.lark.terminals if each.name != _STRAY}

    def parse(self, text: str, start: str, tokens: list[Token] | None = None) -> Any:
        """Return a rule's result, or a `ParseFailure`, adding what it reads to `tokens`."""
        parser: Any = self.lark.parse_interactive(text, start)
        read = [] if tokens is None else tokens
        try:
            read += parser.iter_parse()
        except UnexpectedInput as error:
            return ParseFailure(error.pos_in_stream or 0, parser.accepts)
        try:
            return parser.feed_eof()
        except UnexpectedInput:
            return ParseFailure(len(text.rstrip()), parser.accepts)


def _cache(grammar: Path) -> str | bool:
    """Return the path of a grammar's cache file, or False if the user has no cache folder."""
    # Lark's `cache=True` would unpickle from a folder that other users can write to.
    folder = cache_folder()
    # Each installation has its own file, as Lark checks imported grammars by their paths.
    name = f"{grammar.stem}-{zlib.crc32(bytes(grammar)):08x}.pickle"
    return str(folder / name) if folder else False
