"""Trying one edit, then two, and so on, building on the drafts that came nearest."""

from collections.abc import Callable, Iterator
from heapq import nsmallest
from math import isfinite
from typing import NamedTuple

from matrixc.matrix.balance.drafts import Draft
from matrixc.matrix.balance.judge import Judge
from matrixc.matrix.balance.moves import Layout, Move, moves

MOST_EDITS = 10

# Drafts to try with each number of edits. The first two cover a sheet of the published size.
_EFFORT = (40_000, 60_000, *[5_000] * (MOST_EDITS - 2))
_FEWEST_TRIED = 8
# One edit may overshoot and the next make up for it, so the first few need show no gain.
_PATIENCE = 2
_STALLED = 1e-9
# Once the target is reached, the rest of the search only looks for tidier ways to reach it.
_EFFORT_AFTER_A_HIT = 6_000
_NO_HIT = (MOST_EDITS + 1, 0)
"""More blemishes than any draft has."""


class Goal(NamedTuple):
    target: float
    within: float

    def miss(self, strength: float) -> float:
        return abs(strength - self.target)

    def is_met(self, strength: float, slack: float = 1e-12) -> bool:
        return self.miss(strength) <= self.within + slack


class Search:
    def __init__(
        self,
        start: Draft,
        goal: Goal,
        judge: Judge,
        may_remove: Callable[[Draft], bool],
        working: Callable[[], None],
        *,
        ranges: bool,
    ) -> None:
        """`start` must have its estimate. `working` is called often, to show progress."""
        self._start, self._goal, self._judge, self._may_remove = start, goal, judge, may_remove
        self._working, self._ranges = working, ranges
        self._moves: dict[tuple[int, Layout | None], list[Move]] = {}
        self._sound = {start.removed: True}
        self._seen = {_effect(start): start.blemishes}

    def by_number_of_edits(self) -> Iterator[list[Draft]]:
        """The drafts with one edit, then those with two..., each time the nearest first."""
        drafts, miss = [self._start], self._goal.miss(self._start.estimate)
        for edits, effort in enumerate(_EFFORT):
            drafts = self._build_on(drafts, self._affordable(effort))
            if not drafts:
                return
            drafts.sort(
                key=lambda draft: (round(self._goal.miss(draft.estimate), 12), draft.blemishes)
            )
            yield drafts
            best = next(filter(self.is_sound, drafts), self._start)
            if edits >= _PATIENCE and self._goal.miss(best.estimate) > miss - _STALLED:
                return
            miss = min(miss, self._goal.miss(best.estimate))

    def is_sound(self, draft: Draft) -> bool:
        """Only a row's removal can change where the coin can go, and so what the checks say."""
        if draft.removed not in self._sound:
            self._working()
            self._sound[draft.removed] = self._may_remove(draft)
        return self._sound[draft.removed]

    def _build_on(self, parents: list[Draft], allowed: int) -> list[Draft]:
        """After the first hit, only on the tidiest parents, and only what is as tidy as a hit."""
        found: list[Draft] = []
        waiting, tidiest = parents[::-1], _NO_HIT
        while waiting and allowed > 0:
            parent = waiting.pop()
            if parent.blemishes > tidiest or not self.is_sound(parent):
                continue
            self._working()
            possible = [m for n in range(parent.chain.size) for m in self._moves_in(parent, n)]
            children = self._children(parent, possible, allowed, tidiest)
            found += children
            # Listing edits takes time even when all of them have been seen before.
            allowed -= max(len(children), len(possible) // 3)
            if hit := self._tidiest_hit(children):
                tidiest = hit.blemishes
                allowed = min(allowed, self._affordable(_EFFORT_AFTER_A_HIT))
                waiting.sort(key=lambda draft: draft.blemishes, reverse=True)
        return found

    def _tidiest_hit(self, drafts: list[Draft]) -> Draft | None:
        hits = (draft for draft in drafts if self._goal.is_met(draft.estimate))
        return next(filter(self.is_sound, sorted(hits, key=lambda hit: hit.blemishes)), None)

    def _affordable(self, effort: int) -> int:
        return max(int(effort / self._judge.cost(self._start.chain.size)), _FEWEST_TRIED)

    def _children(
        self, parent: Draft, possible: list[Move], allowed: int, worst: tuple[int, int]
    ) -> list[Draft]:
        """Judged, and without those that have an endless turn or repeat a draft as tidy."""
        if len(possible) > allowed:
            possible = self._most_promising(parent, possible, allowed)
        children = []
        for move in possible:
            child = Draft(parent.chain, parent, move)
            if child.blemishes > worst:
                continue
            if child.blemishes < self._seen.get(effect := _effect(child), _NO_HIT):
                self._seen[effect] = child.blemishes
                children.append(child)
        if children:
            self._judge.estimate(children)
        return [child for child in children if isfinite(child.estimate)]

    def _moves_in(self, draft: Draft, number: int) -> list[Move]:
        key = (number, draft.layouts.get(number))
        if key not in self._moves:
            layout = draft.layout(number)
            self._moves[key] = moves(draft.chain, number, layout, ranges=self._ranges)
        return self._moves[key]

    def _most_promising(self, draft: Draft, possible: list[Move], count: int) -> list[Move]:
        """When there are too many edits to try, those that the slopes say will come nearest."""
        slopes = self._judge.slopes(draft).tolist()
        throws = [move_set.dice.throws for move_set in draft.chain.sets]

        def promise(move: Move) -> tuple[bool, float]:
            slope = slopes[move.number][move.sink] - slopes[move.number][move.source]
            expected = draft.estimate + slope * (move.throws / throws[move.number])
            return move.loses, self._goal.miss(expected)

        return nsmallest(count, possible, key=promise)


def _effect(draft: Draft) -> tuple[object, object]:
    return frozenset(draft.changes.items()), draft.removed
