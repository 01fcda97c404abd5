"""Finds the rows that balancing must leave as they are, and the reason for each."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import Enum

from matrixc.matrix.compile import Entry
from matrixc.matrix.syntax import Comments
from matrixc.matrix.tables import Character

# The word starts the comment or a clause of it, so `// allow: never-wins, keep` counts too.
_KEEP = re.compile(r"(?:[/,;.(–—]|\s-)\s*(?:please\s+)?keep\b", re.IGNORECASE)


class Reason(Enum):
    KEPT = "marked `// keep`"
    BORROWED = "borrowed"
    LENT = "shared with another character"
    BUNDLED = "part of matrixc"


Fixed = dict[tuple[str, tuple[int, ...]], Reason]
"""The rows that may not be edited, each by its set's name and its rolls."""


def fixed_rows(entry: Entry) -> Fixed:
    """Return the rows that the author has marked `// keep`, and those that are borrowed."""
    assert entry.character is not None
    fixed: Fixed = {}
    for move_set in entry.syntax.sets:
        assert move_set.dice is not None
        over = entry.syntax.name.comments, move_set.heading_comments, move_set.header_comments
        for row in move_set.rows:
            if _says_keep([*over, row.comments]):
                fixed[move_set.name, row.results(move_set.dice)] = Reason.KEPT
    for each in entry.character.sets:
        fixed |= {(each.name, row.rolls): Reason.BORROWED for row in each.rows if row.borrowed}
    return fixed


def left_alone(character: Character, fixed: Fixed) -> tuple[str, ...]:
    """Say how many of a character's rows are fixed for each reason."""
    rows = sum(len(each.rows) for each in character.sets)
    return tuple(
        f"its whole sheet is {reason.value}"
        if count == rows
        else f"{count:,} of its {rows:,} rows {'is' if count == 1 else 'are'} {reason.value}"
        for reason, count in Counter(fixed.values()).items()
    )


def _says_keep(comments: Iterable[Comments]) -> bool:
    return any(_KEEP.search(comment) for each in comments for comment in each.all)
