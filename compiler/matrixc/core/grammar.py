"""Loading a Lark grammar, and reading a line with it.

Working out a grammar's LALR tables takes longer than checking six characters, so Lark caches them.
It makes the cache again if it is damaged or out of date, and does without if it cannot be written.
"""

import os
import re
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedToken
from lark.lexer import TerminalDef
from platformdirs import user_cache_path

from matrixc.core.bundled import bundled

_IGNORED = "SPACING"
"""The terminal that each grammar names in its `%ignore`."""


class ParseFailure:
    """The offset at which a grammar could go no further, and the terminals that it wanted."""

    def __init__(self, offset: int, find_wanted: Callable[[], set[str]]) -> None:
        self.offset, self._find_wanted = offset, find_wanted

    @cached_property
    def wanted(self) -> frozenset[str]:
        # This is slow, and most failures are only prose that was tried as something else.
        return frozenset(self._find_wanted())


class Grammar:
    """An LALR parser for `grammar/NAME.lark`.

    It picks tokens as Lark's contextual lexer does. That lexer compiles a terminal again for each
    state that takes it, and all of them at the first failure, which was a quarter of a `lint`.
    """

    def __init__(
        self, name: str, starts: Sequence[str], transformer: Transformer[Any, Any] | None = None
    ) -> None:
        path = bundled("grammar") / f"{name}.lark"
        self.lark = Lark.open(
            str(path),
            parser="lalr",
            lexer="basic",
            start=list(starts),
            transformer=transformer,
            cache=_cache(path),
        )
        self.terminals = {each.name: each for each in sorted(self.lark.terminals, key=_precedence)}
        self._patterns: dict[tuple[str, ...], list[tuple[str, re.Pattern[str]]]] = {}

    def parse(self, text: str, start: str, tokens: list[Token] | None = None) -> Any:
        """Return a rule's result, or a `ParseFailure`, adding what it reads to `tokens`."""
        parser: Any = self.lark.parse_interactive("", start)
        at = 0
        try:
            while token := self._next_token(tuple(parser.choices()), text, at):
                at = token.start_pos or 0
                if tokens is not None:
                    tokens.append(token)
                parser.feed_token(token)
                at += len(token)
            at = len(text.rstrip())
            return parser.feed_eof()
        except UnexpectedToken:
            return ParseFailure(at, parser.accepts)

    def _next_token(self, choices: tuple[str, ...], text: str, at: int) -> Token | None:
        """Return the token after any spacing. If no terminal fits, the parser will refuse it."""
        if at == len(text):
            return None
        patterns = self._patterns.get(choices) or self._compile(choices)
        while at < len(text):
            for name, pattern in patterns:
                if found := pattern.match(text, at):
                    if name != _IGNORED:
                        return Token(name, found[0], at, end_pos=found.end())
                    at = found.end()
                    break
            else:
                return Token("UNEXPECTED", text[at], at, end_pos=at + 1)
        return None

    def _compile(self, choices: tuple[str, ...]) -> list[tuple[str, re.Pattern[str]]]:
        names = {*choices, _IGNORED}
        terminals = (each for each in self.terminals.values() if each.name in names)
        patterns = [(each.name, re.compile(each.pattern.to_regexp())) for each in terminals]
        return self._patterns.setdefault(choices, patterns)


def _precedence(terminal: TerminalDef) -> tuple[int, int, int, str]:
    """Return a key for the order in which Lark's manual says that terminals are tried."""
    pattern = terminal.pattern
    return -terminal.priority, -pattern.max_width, -len(pattern.value), terminal.name


def _cache(grammar: Path) -> str | bool:
    """Return the path of a grammar's cache file, or False if the user has no cache folder."""
    # Lark's `cache=True` would unpickle from a folder that other users can write to.
    with suppress(OSError, RuntimeError):
        chosen = os.getenv("MATRIXC_CACHE_DIR")
        folder = Path(chosen).absolute() if chosen else user_cache_path("matrixc", appauthor=False)
        # With no home, the path starts with a bare `~`, which would mean the current folder.
        if folder.is_absolute():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Each installation has its own file, as Lark checks imported grammars by their paths.
            return str(folder / f"{grammar.stem}-{zlib.crc32(bytes(grammar)):08x}.pickle")
    return False
