"""A character with some edits made."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from matrixc.core.prose import shortened
from matrixc.matrix.balance.moves import Layout, Move
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.results import Edit
from matrixc.matrix.odds.turn import roll_chances
from matrixc.matrix.tables import Row


@dataclass(eq=False)
class Draft:
    chain: Chain
    parent: Draft | None = None
    move: Move | None = None
    estimate: float = field(default=0.0, init=False)
    """Its strength, to about 1e-4, once it has been judged."""
    blemishes: tuple[int, int] = field(default=(0, 0), init=False)
    """What an author would regret: maneuvers lost, and then ranges broken."""

    def __post_init__(self) -> None:
        if self.parent and self.move:
            lost, splits = self.parent.blemishes
            self.blemishes = lost + self.move.loses, max(0, splits + self.move.splits)

    @cached_property
    def layouts(self) -> dict[int, Layout]:
        """For each set that has changed, by its number."""
        if not (self.parent and self.move):
            return {}
        number = self.move.number
        return self.parent.layouts | {number: self.move.made_in(self.parent.layout(number))}

    def layout(self, number: int) -> Layout:
        return self.layouts.get(number) or tuple(row.rolls for row in self.chain.sets[number].rows)

    @cached_property
    def removed(self) -> frozenset[tuple[int, int]]:
        """The set and row numbers of the rows that have given away their last roll."""
        if not (self.parent and self.move):
            return frozenset()
        emptied = [(self.move.number, self.move.row)] if self.move.empties else []
        return self.parent.removed.union(emptied)

    @cached_property
    def changes(self) -> dict[tuple[int, int], int]:
        """By set and place, the throws gained or lost since the first draft."""
        if not (self.parent and self.move):
            return {}
        changes = self.parent.changes.copy()
        move = self.move
        for place, gain in (move.source, -move.throws), (move.sink, move.throws):
            key = move.number, place
            if total := changes.pop(key, 0) + gain:
                changes[key] = total
        return changes

    def chances(self) -> Floats:
        table = roll_chances(self.chain)
        for (number, place), gain in self.changes.items():
            count = self.chain.throws(number)[place] + gain
            table[number, place] = count / self.chain.sets[number].dice.throws
        return table

    @property
    def edits(self) -> tuple[Edit, ...]:
        if not (self.parent and self.move):
            return ()
        return (*self.parent.edits, _edit(self.parent, self.move))


def _edit(draft: Draft, move: Move) -> Edit:
    move_set, layout = draft.chain.sets[move.number], draft.layout(move.number)
    ours, theirs = layout[move.row], layout[move.other]
    one, other = (
        f"{_quoted(move_set.rows[row])} ({move_set.dice.spell(layout[row])})"
        for row in (move.row, move.other)
    )
    if not move.given:
        words = f"In set {move_set.name}, swap the rolls of {one} and {other}."
        return Edit("swap", move_set.name, ours, theirs, words)
    if move.loses:
        words = f"In set {move_set.name}, drop {one} and give its roll to {other}."
    else:
        given = move_set.dice.spell(move.given)
        words = f"In set {move_set.name}, give the {given} from {one} to {other}."
    return Edit("give", move_set.name, move.given, theirs, words)


def _quoted(row: Row) -> str:
    outcome = row.enemy or row.friend
    assert outcome is not None
    return f'"{shortened(outcome.text, 50) or outcome.instruction}"'
