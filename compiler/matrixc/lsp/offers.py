"""Completions, and how much of a half-typed line each one replaces."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lsprotocol.types import CompletionItemKind

from matrixc.core.diagnostics import Check, Severity

_WORD_START = re.compile(r"(?<!\w)[^\s]")
# An accent can be a character of its own, and `\w` leaves those out.
_LETTER = r"[\w\u0300-\u036f-]"
_LAST_WORD = re.compile(rf"(?<!{_LETTER}){_LETTER}*\Z")
_ALLOWING = re.compile(r"//\s*allow\s*:[\w\s,-]*\Z", re.IGNORECASE)


class Offer(NamedTuple):
    text: str
    detail: str = ""
    kind: CompletionItemKind = CompletionItemKind.Keyword


class Offers(NamedTuple):
    """Each replaces the line from the offset `start` up to the cursor."""

    start: int = 0
    choices: Sequence[Offer] = ()
    is_certain: bool = False
    """Little else could come next, so they are worth showing unasked."""


def last_word(before: str) -> int:
    """Where the word at the cursor starts."""
    found = _LAST_WORD.search(before)
    return found.start() if found else len(before)


def phrases(before: str, choices: Sequence[Offer]) -> Offers:
    """Those that carry on the most words: after `Jab  you w`, `YOU WIN`. If none does, all."""
    longest = max((len(choice.text) for choice in choices), default=0)
    for word in _WORD_START.finditer(before, max(0, len(before) - longest)):
        typed = before[word.start() :].casefold()
        if begun := [choice for choice in choices if choice.text.casefold().startswith(typed)]:
            return Offers(word.start(), begun, is_certain=True)
    return Offers(last_word(before), choices)


def in_comment(before: str, checks: Sequence[Check]) -> Offers:
    """The warnings that `// allow:` can silence."""
    if not _ALLOWING.search(before):
        return Offers()
    warnings = (check for check in checks if check.severity is Severity.WARNING)
    return Offers(last_word(before), [Offer(check.code, check.finds) for check in warnings], True)
