"""Knowing a table of cards by the titles of its columns."""

import re
from collections.abc import Iterable, Sequence

BREAK = "¶"
"""Stands for a line break in a cell of such a table, where it can part two effects."""

_TITLES = {
    "name": "name",
    "type": "type|kind",
    "effect": "(special )?(effects?|abilit(y|ies)|rules?)( text)?|special",
    "flavour": "flavou?r( text)?|quote|lore",
    "notes": "notes?|comments?|remarks?|id|no|#",
    "quantity": "quantity|qty|copies|count",
    "deck": "deck",
    "cost": "costs?|points?( cost)?",
    "energy": "energy( pool)?( dice)?",
    "sequence": "sequence|timing|phase",
    "icon": "icon|emblem",
    "art": "(art(work)?|image|img|picture|illustration)( file| path)?",
}
# Each of these has the first of its meanings that no other column has.
_LOOSE_TITLES = {
    "title|card": ("name",),
    "category|class": ("type",),
    "text|description": ("effect", "flavour"),
    "amount": ("quantity",),
}
_NEEDED = re.compile("(?i)name|title|card|type")
_FIRST_SET = re.compile(r"(?i)\W*set [a1]\b(?! [a-z])[^\t]*$")
_OF_CARDS = {"type", "cost", "energy", "sequence", "quantity"}
_OF_A_ROLL_TABLE = re.compile(r"rolls?|\d*d\d+|maneuver|then|lives")
_NOT_THE_TITLE = re.compile(r"\(.*|^card (?=\w)|(?<=\D) ?\d+$|[^\w #]")


def is_header(text: str) -> bool:
    """Return whether a line is the header of a table of cards."""
    is_row = "\t" in text and not text.lstrip().startswith((">", "//"))
    return is_row and bool(_NEEDED.search(text) and columns(text.split("\t")))


def columns(titles: Sequence[str]) -> list[str]:
    """Return what each column holds, with "" if unknown, or nothing if this is no such header."""
    plain = [_plain(title) for title in titles]
    if any(map(_OF_A_ROLL_TABLE.fullmatch, plain)):
        return []
    found = [column_of(title) for title in plain]
    for pattern, meanings in _LOOSE_TITLES.items():
        for at, title in enumerate(plain):
            if re.fullmatch(pattern, title):
                found[at] = next((each for each in meanings if each not in found), "")
    # `#`, `Name` and `Effect` may as well head a table of rolls.
    known = _OF_CARDS.intersection(found)
    is_named = "name" in found and (known or ("effect" in found and "#" not in plain))
    return found if is_named or ("type" in known and len(known) > 1) else []


def has_header(rows: Iterable[Iterable[str]]) -> bool:
    """Return whether some rows are a table of cards, and not a sheet with a table of stats."""
    lines = ["\t".join(row).strip("\t") for row in rows]
    return any(map(is_header, lines)) and not any(map(_FIRST_SET.match, lines))


def column_of(title: str) -> str:
    """Return what a column of this title holds, whatever the other columns are."""
    plain = _plain(title)
    return next((role for role, pattern in _TITLES.items() if re.fullmatch(pattern, plain)), "")


def _plain(title: str) -> str:
    spaced = " ".join(re.sub(rf"[_\-{BREAK}\"]", " ", title[:60]).casefold().split())
    return _NOT_THE_TITLE.sub("", spaced).strip()
