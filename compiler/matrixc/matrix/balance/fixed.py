"""Finds the rows that balancing must leave as they are, and the reason for each."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from matrixc.core.prose import listed
from matrixc.matrix.compile import Entry
from matrixc.matrix.syntax import Comments
from matrixc.matrix.tables import Character, MoveSet, Origin

# The word starts the comment or a clause of it, so `// allow: never-wins, keep` counts too.
_KEEP = re.compile(r"(?:[/,;.(–—]|\s-)\s*(?:please\s+)?keep\b", re.IGNORECASE)

KEPT = "marked `// keep`"
_BALANCE_ALL = "to edit a set for all who share it, balance their whole folder"

Place = tuple[str, tuple[int, ...]]
"""A row, by its set's name and its rolls."""
Fixed = dict[Place, str]
"""The rows that may not be edited, each with the words that say why."""


class Copy(NamedTuple):
    """A borrower's set, of which some rows are written in the lender's set `lent`."""

    lent: MoveSet
    origin: Origin
    borrower: int
    move_set: MoveSet


class BorrowedRow(NamedTuple):
    """Some rolls that a character takes from the set `origin`."""

    borrower: str
    origin: Origin
    rolls: tuple[int, ...]


def borrowed_rows(entry: Entry) -> Iterator[BorrowedRow]:
    """Yield what a character borrows, even while it has errors."""
    for move_set in entry.filled.sets:
        for row in move_set.rows:
            if row.origin and move_set.dice:
                yield BorrowedRow(entry.name, row.origin, row.totals(move_set.dice))


def rows_borrowed_by(characters: Iterable[Character]) -> Iterator[BorrowedRow]:
    rows = ((each, row) for each in characters for table in each.sets for row in table.rows)
    return (BorrowedRow(each.name, row.origin, row.rolls) for each, row in rows if row.origin)


def copies_of(entry: Entry, others: Sequence[Character]) -> Iterator[Copy]:
    """Yield each set that one of `others` borrows from a character, directly or not."""
    assert entry.character is not None
    written = {entry.syntax.origin(each.name): each for each in entry.character.sets}
    for at, other in enumerate(others):
        for move_set in other.sets:
            for origin in {row.origin for row in move_set.rows}:
                if origin and origin in written:
                    yield Copy(written[origin], origin, at, move_set)


def fixed_rows(
    entries: Sequence[Entry],
    opponents: Iterable[Character] = (),
    borrowed: Iterable[BorrowedRow] = (),
) -> list[Fixed]:
    """Return each character's rows that are marked `// keep`, are borrowed, or are lent for good.

    An edit to a lent row is made in its borrowers too. That cannot be done if a borrower keeps the
    row or replaces any of its rolls, or is the lender. Nor is it done to the `opponents`, or to
    whoever else has `borrowed` the row.
    """
    borrowed = [*rows_borrowed_by(opponents), *borrowed]
    characters = [entry.character for entry in entries if entry.character]
    own = list(map(_kept_or_borrowed, entries))

    def held(at: int) -> Iterator[tuple[str, Place]]:
        for lent, origin, borrower, move_set in copies_of(entries[at], characters):
            whole = {row.rolls for row in move_set.rows if row.origin == origin}
            for rolls in (row.rolls for row in lent.rows):
                is_kept = own[borrower].get((move_set.name, rolls)) == KEPT
                if rolls not in whole or is_kept or borrower == at:
                    yield characters[borrower].name, (lent.name, rolls)

    remedy = "to allow edits, write the set out in place of that `same as`"
    return [
        _joined(_joined(own[at], _lent(entry, borrowed), _BALANCE_ALL), held(at), remedy)
        for at, entry in enumerate(entries)
    ]


def _lent(entry: Entry, borrowed: Iterable[BorrowedRow]) -> Iterator[tuple[str, Place]]:
    """Yield each of a character's rows that is among the `borrowed`, with its borrower's name."""
    assert entry.character is not None
    written = {entry.syntax.origin(each.name): each for each in entry.character.sets}
    for borrower, origin, rolls in borrowed:
        for row in written[origin].rows if origin in written else ():
            if not set(rolls).isdisjoint(row.rolls):
                yield borrower, (origin.set, row.rolls)


def _kept_or_borrowed(entry: Entry) -> Fixed:
    fixed: Fixed = {}
    for move_set in entry.filled.sets:
        assert move_set.dice is not None
        over = entry.syntax.name.comments, move_set.heading_comments, move_set.header_comments
        for row in move_set.rows:
            place = move_set.name, row.totals(move_set.dice)
            if says_keep([*over, row.comments]):
                fixed[place] = KEPT
            elif row.origin:
                fixed[place] = f"borrowed from {row.origin.character}"
    return fixed


def _joined(fixed: Fixed, lent: Iterable[tuple[str, Place]], remedy: str) -> Fixed:
    """Add the lent rows, each given with a borrower, under a reason that says who borrows what."""
    lent = [(name, place) for name, place in lent if place not in fixed]
    sets: dict[str, dict[str, None]] = {}
    for name, (set_name, _) in lent:
        sets.setdefault(name, {})[set_name] = None
    borrowers = listed(
        f"{name} ({'set' if len(names) == 1 else 'sets'} {listed(names)})"
        for name, names in sets.items()
    )
    return fixed | {place: f"lent to {borrowers}; {remedy}" for _, place in lent}


def left_alone(entry: Entry, fixed: Fixed) -> tuple[str, ...]:
    """Say how many of a character's rows are fixed for each reason, and which other lines."""
    assert entry.character is not None
    rows, syntax = sum(len(each.rows) for each in entry.character.sets), entry.syntax
    lines = [(each.counter.name, each.line) for each in syntax.playable_fields]
    lines += [(f'rule "{each.rule.moment}"', each.line) for each in syntax.rules]
    kept = [name for name, line in lines if says_keep([line.comments])]
    found = tuple(
        f"its whole sheet is {reason}"
        if count == rows
        else f"{count:,} of its {rows:,} rows {'is' if count == 1 else 'are'} {reason}"
        for reason, count in Counter(fixed.values()).items()
    )
    return found + (f"its {listed(kept)} {'are' if kept[1:] else 'is'} {KEPT}",) * bool(kept)


def says_keep(comments: Iterable[Comments]) -> bool:
    """Return whether any of these comments protects what it is beside."""
    return any(_KEEP.search(comment) for each in comments for comment in each.all)
