"""Lists the edits that can be made to a set, and applies them to drafts of a character.

An edit only moves rolls between rows. A row's text and action stay together, so the sheet still
tells its story. A fixed row neither gives nor takes. Sets are numbered as in `Original.sets`.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, groupby
from typing import NamedTuple, TypeVar

from matrixc.core.prose import listed, shortened
from matrixc.matrix.odds.chain import Chain, Layout
from matrixc.matrix.odds.results import Edit
from matrixc.matrix.tables import Character, Mode, Row

_T = TypeVar("_T")

# A table of 20d100 has millions of edits; an even sample of its rows and rolls serves as well.
_SAMPLE = 100

_QUOTATION = re.compile(r'["“„]([^"“”„]*)["”“]')


class Original:
    """A character before any edit, in the kinds of match that are being balanced.

    `fixed` holds the set's name and the rolls of each row that must stay as it is.
    """

    def __init__(
        self,
        character: Character,
        modes: Iterable[Mode],
        fixed: Collection[tuple[str, tuple[int, ...]]] = (),
    ) -> None:
        self.name = character.name
        self.chains: dict[Mode, Chain] = {}
        """The chain of each kind of match. Kinds that play alike share one."""
        for mode in modes:
            chain = Chain(character, mode)
            alike = (
                each for each in self.chains.values() if each.moves and each.moves == chain.moves
            )
            self.chains[mode] = next(alike, chain)
        names = (each.name for chain in self.chains.values() for each, _ in chain.tables)
        self.sets = [character.set_named[name] for name in dict.fromkeys(names)]
        self.free = [
            {at for at, row in enumerate(each.rows) if (each.name, row.rolls) not in fixed}
            for each in self.sets
        ]
        """The rows of each set that may be edited."""
        self.kinds = [self._kinds(each.name) for each in self.sets]
        """For each row of each set, the first row that always leads where it does."""
        self.followers: dict[int, list[tuple[Original, int]]] = {}
        """For each lent set, the borrowers that its edits change too, and their numbers for it."""

    def lend(self, name: str, borrower: Original, their_name: str) -> None:
        """Record that a set's free rows are rows of a borrower's set too, with the same rolls."""
        ours, theirs = ([each.name for each in one.sets] for one in (self, borrower))
        if name in ours and their_name in theirs and self.free[ours.index(name)]:
            follower = borrower, theirs.index(their_name)
            self.followers.setdefault(ours.index(name), []).append(follower)

    def _kinds(self, name: str) -> list[int]:
        chains, first = self.chains.values(), dict[object, int]()
        if not all(chain.moves for chain in chains):
            rows = next(each.rows for each in self.sets if each.name == name)
            cells = ([replace(row.outcome(mode), text="") for mode in self.chains] for row in rows)
            return [first.setdefault(tuple(each), row) for row, each in enumerate(cells)]
        moves = (
            [move._replace(paid=True) for move in made]
            for chain in chains
            for position, made in chain.moves.items()
            if position.coin == name
        )
        return [first.setdefault(each, row) for row, each in enumerate(zip(*moves, strict=True))]


class Move(NamedTuple):
    """A possible edit, which moves `throws` from the kind of row `source` to the kind `sink`."""

    set_number: int
    row: int
    other: int
    given: tuple[int, ...]
    """The rolls that `row` gives to `other`, or none if the two swap."""
    source: int
    sink: int
    throws: int
    splits: int = 0
    """The number of commas that it adds to the table's rolls, by breaking up ranges."""
    empties: bool = False
    loses: bool = False
    """Whether it empties a row that no other row repeats, so that a maneuver is lost."""
    follows: bool = False
    """Whether it only repeats, in a borrower, an edit that is made in the lender's sheet."""

    def applied_to(self, layout: Layout) -> Layout:
        rows = list(layout)
        if self.given:
            rows[self.row] = tuple(sorted(set(rows[self.row]).difference(self.given)))
            rows[self.other] = tuple(sorted(rows[self.other] + self.given))
        else:
            rows[self.row], rows[self.other] = rows[self.other], rows[self.row]
        return tuple(rows)


def has_a_row_for_each_roll(rows: Iterable[tuple[int, ...]]) -> bool:
    """Return whether a table has no ranges, like the rulebook's.

    In such a table, a maneuver that gains a roll is written out again.
    """
    return all(len(rolls) == 1 for rolls in rows)


def moves(original: Original, number: int, layout: Layout, *, ranges: bool = False) -> list[Move]:
    """Return the tidiest edit for each effect that an edit can have on a set.

    With `ranges`, one edit may give away many rolls from the end of a range.
    """
    table = _MoveFinder(original, number, layout)
    best: dict[tuple[int, int, int, int], Move] = {}
    for move in (*table.swaps(), *table.gifts(), *(table.range_gifts() if ranges else ())):
        effect = (move.source, move.sink, move.throws, move.row if move.empties else -1)
        if effect not in best or move.splits < best[effect].splits:
            best[effect] = move
    return list(best.values())


class _MoveFinder:
    """Lists the edits of one set. `at` indexes the dice's results, which for d66 have gaps."""

    def __init__(self, original: Original, number: int, layout: Layout) -> None:
        self._number, self._layout, self._kinds = number, layout, original.kinds[number]
        move_set = original.sets[number]
        self._dice = move_set.dice
        self._free = original.free[number]
        self._results = tuple(self._dice.ways)
        owner = {roll: row for row, rolls in enumerate(layout) for roll in rolls}
        self._owners = [owner[roll] for roll in self._results]
        kept = [row for row, rolls in enumerate(layout) if rolls]
        self._rows = sample([row for row in kept if row in self._free])
        first: dict[int, int] = {}
        for row in self._rows:
            first.setdefault(self._kinds[row], row)
        self._one_of_each_kind = list(first.values())
        self._outcomes = [(row.friend, row.enemy) for row in move_set.rows]
        self._has_ranges = not has_a_row_for_each_roll(row.rolls for row in move_set.rows)
        self._copies = Counter(self._outcomes[row] for row in kept)

    def swaps(self) -> Iterator[Move]:
        """Yield the swaps of two rows' rolls that change the odds."""
        throws = {row: self._dice.count_throws(self._layout[row]) for row in self._rows}
        for pair in combinations(self._rows, 2):
            other, row = sorted(pair, key=throws.__getitem__)
            source, sink, gap = self._kinds[row], self._kinds[other], throws[row] - throws[other]
            if source != sink and gap:
                yield Move(self._number, row, other, (), source, sink, gap)

    def gifts(self) -> Iterator[Move]:
        """Yield the edits that give one roll to another row."""
        ends = [at for run in self._runs() if len(run) > 1 for at in (run[0], run[-1])]
        for at in sorted({*sample(range(len(self._results))), *sample(ends)}):
            yield from self._gifts_of(at, at + 1)

    def range_gifts(self) -> Iterator[Move]:
        """Yield the edits that give either end of a range to another row."""
        for run in self._runs():
            for cut in sample(run[1:]):
                yield from self._gifts_of(run[0], cut)
                yield from self._gifts_of(cut, run[-1] + 1)

    def _runs(self) -> list[list[int]]:
        """Return the runs of neighbouring results that belong to one row."""
        return [list(run) for _, run in groupby(range(len(self._owners)), self._owners.__getitem__)]

    def _gifts_of(self, start: int, stop: int) -> Iterator[Move]:
        """Yield the edits that give the results `start:stop` to another row."""
        row, given = self._owners[start], self._results[start:stop]
        if row not in self._free:
            return
        source, throws = self._kinds[row], self._dice.count_throws(given)
        empties = len(given) == len(self._layout[row])
        loses = empties and self._copies[self._outcomes[row]] == 1
        beside = [self._owners[at] for at in (start - 1, stop) if 0 <= at < len(self._owners)]
        # Rows of one kind take a roll to the same effect, and a neighbour takes it most tidily.
        for other in dict.fromkeys(beside + self._one_of_each_kind):
            if other in self._free and (sink := self._kinds[other]) != source:
                splits = (beside.count(row) - beside.count(other) + empties) * self._has_ranges
                yield Move(
                    self._number, row, other, given, source, sink, throws, splits, empties, loses
                )


def sample(items: Sequence[_T], most: int = _SAMPLE) -> list[_T]:
    """Return at most `most` items, evenly spaced."""
    count = min(len(items), most)
    return [items[at * (len(items) - 1) // max(count - 1, 1)] for at in range(count)]


@dataclass(eq=False)
class Draft:
    """A node of the search: a character with the edits of its parent, and then `move`."""

    original: Original
    parent: Draft | None = None
    move: Move | None = None
    estimate: float = field(default=0.0, init=False)
    """Its strength to about 1e-4, once `Evaluator.estimate` has set it."""
    penalty: tuple[int, int] = field(default=(0, 0), init=False)
    """The numbers of maneuvers lost and of ranges broken. A lower penalty is a tidier draft."""
    removed: frozenset[tuple[int, int]] = field(default=frozenset(), init=False)
    """The set and row numbers of the rows that have given away their last roll."""
    changes: dict[tuple[int, int], int] = field(default_factory=dict, init=False)
    """The throws gained or lost since the original character, by set and kind of row."""

    def __post_init__(self) -> None:
        parent, move = self.parent, self.move
        if not (parent and move):
            return
        self.penalty = parent.penalty_after(move)
        self.removed, self.changes = parent.removed, parent.changes.copy()
        if move.empties:
            self.removed |= {(move.set_number, move.row)}
        for kind, gain in (move.source, -move.throws), (move.sink, move.throws):
            key = move.set_number, kind
            if total := self.changes.pop(key, 0) + gain:
                self.changes[key] = total

    def penalty_after(self, move: Move) -> tuple[int, int]:
        lost, splits = self.penalty
        return lost + move.loses, max(0, splits + move.splits)

    @cached_property
    def layouts(self) -> dict[int, Layout]:
        """The layout of each set that has changed, by the set's number."""
        if not (self.parent and self.move):
            return {}
        number = self.move.set_number
        return self.parent.layouts | {number: self.move.applied_to(self.parent.layout(number))}

    def layout(self, number: int) -> Layout:
        return self.layouts.get(number) or tuple(
            row.rolls for row in self.original.sets[number].rows
        )

    @property
    def effect(self) -> object:
        """A key that is equal for drafts with the same odds and the same rows removed."""
        return frozenset(self.changes.items()), self.removed

    def edited(self, chain: Chain) -> Chain:
        """Return a chain of the original character, in any kind of match, with the edits made."""
        sets = self.original.sets
        return chain.with_rolls({sets[at].name: layout for at, layout in self.layouts.items()})

    def following(self, lender: Draft) -> Draft:
        """Return this draft with a lender's last edit made in each set that it borrows."""
        draft, move = self, lender.move
        assert move is not None
        lent = lender.original.sets[move.set_number].rows
        for original, number in lender.original.followers.get(move.set_number, ()):
            if original is self.original:
                rolls, kinds = (
                    [row.rolls for row in original.sets[number].rows],
                    original.kinds[number],
                )
                row, other = (rolls.index(lent[at].rolls) for at in (move.row, move.other))
                same = Move(number, row, other, move.given, kinds[row], kinds[other], move.throws)
                draft = Draft(original, draft, same._replace(empties=move.empties, follows=True))
        return draft

    @property
    def edits(self) -> tuple[Edit, ...]:
        if not (self.parent and self.move):
            return ()
        own = () if self.move.follows else (_describe(self.parent, self.move),)
        return *self.parent.edits, *own


def _describe(draft: Draft, move: Move) -> Edit:
    """Put into words a move that is about to be made in `draft`."""
    move_set, layout = draft.original.sets[move.set_number], draft.layout(move.set_number)
    ours, theirs = layout[move.row], layout[move.other]
    one, other = (
        f"{_quoted(move_set.rows[row])} ({move_set.dice.spell(layout[row])})"
        for row in (move.row, move.other)
    )
    where = f"In set {move_set.name}"
    if followers := draft.original.followers.get(move.set_number):
        where += f" (shared with {listed(dict.fromkeys(each.name for each, _ in followers))})"
    if not move.given:
        words = f"{where}, swap the rolls of {one} and {other}."
        return Edit("swap", move_set.name, ours, theirs, words)
    if move.loses:
        words = f"{where}, drop {one} and give its roll to {other}."
    else:
        given = move_set.dice.spell(move.given)
        words = f"{where}, give the {given} from {one} to {other}."
    return Edit("give", move_set.name, move.given, theirs, words)


def _quoted(row: Row) -> str:
    outcome = row.enemy or row.friend
    assert outcome is not None
    spoken = _QUOTATION.fullmatch(outcome.text)
    text = spoken[1] if spoken else _QUOTATION.sub(r"'\1'", outcome.text)
    return f'"{shortened(text, 50) or outcome.orders}"'
