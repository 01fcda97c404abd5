"""Finds the rows that balancing must leave as they are, and the reason for each."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum

from matrixc.matrix.compile import Entry
from matrixc.matrix.syntax import Comments
from matrixc.matrix.tables import Character, MoveSet, Row

# The word starts the comment or a clause of it, so `// allow: never-wins, keep` counts too.
_KEEP = re.compile(r"(?:[/,;.(–—]|\s-)\s*(?:please\s+)?keep\b", re.IGNORECASE)


class Reason(Enum):
    KEPT = "marked `// keep`"
    BORROWED = "borrowed"
    LENT = "shared with another character"
    BUNDLED = "part of matrixc"


Fixed = dict[tuple[str, tuple[int, ...]], Reason]
"""The rows that may not be edited, each by its set's name and its rolls."""


def fixed_rows(entry: Entry, others: Iterable[Character] = ()) -> Fixed:
    """Return the rows that are marked `// keep`, borrowed, or lent to one of the `others`.

    An edit to a lent row would change the borrower too, and so the figures that it was chosen by.
    """
    assert entry.character is not None
    fixed: Fixed = {}
    lent = {
        throw
        for other in others
        for each in other.sets
        for row in each.rows
        if row.borrowed
        for throw in _throws(each, row)
    }
    for each in entry.character.sets:
        for own in each.rows:
            if own.borrowed or not lent.isdisjoint(_throws(each, own)):
                fixed[each.name, own.rolls] = Reason.BORROWED if own.borrowed else Reason.LENT
    for move_set in entry.syntax.sets:
        dice = entry.character.set_named[move_set.name].dice
        over = entry.syntax.name.comments, move_set.heading_comments, move_set.header_comments
        for row in move_set.rows:
            if _says_keep([*over, row.comments]):
                fixed[move_set.name, row.results(dice)] = Reason.KEPT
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


def _throws(move_set: MoveSet, row: Row) -> Iterator[object]:
    """Yield what each of a row's rolls does, without the sets' names, which a borrower changes."""
    cells = tuple(cell and (cell.text, cell.action) for cell in (row.friend, row.enemy))
    return ((move_set.dice, roll, cells) for roll in row.rolls)


def _says_keep(comments: Iterable[Comments]) -> bool:
    return any(_KEEP.search(comment) for each in comments for comment in each.all)
