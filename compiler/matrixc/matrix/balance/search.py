"""Searches for one character's edits, by a beam search that adds one edit at each depth."""

from collections.abc import Callable, Iterable, Iterator
from heapq import nsmallest
from itertools import islice
from math import isfinite
from typing import NamedTuple

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.matrix.balance.edits import Draft, Move, moves
from matrixc.matrix.balance.rewrite import Rewriter
from matrixc.matrix.balance.strength import ESTIMATE_ERROR, Evaluator
from matrixc.matrix.odds.chain import Layout
from matrixc.matrix.odds.results import Balance, Suggestion

EVEN = 0.5
MOST_EDITS = 10

# This many drafts are tried with each number of edits. The first two figures cover every draft of a
# sheet of the published size.
_EFFORT = (40_000, 60_000, *[5_000] * (MOST_EDITS - 2))
_FEWEST_TRIED = 8
# One edit may overshoot and the next make up for it, so the first few need show no gain.
_PATIENCE = 2
_STALLED = 1e-9
# Once the target is reached, the rest of the search only looks for tidier ways to reach it.
_EFFORT_AFTER_A_HIT = 6_000

_MOST_SUGGESTIONS = 3
_MOST_CHECKED = 40
# A smaller gain than this would not show in the figures, and is not worth another edit.
WORTHWHILE = 5e-4

_WORST_PENALTY = (MOST_EDITS + 1, 0)
"""This penalty is higher than that of any draft."""


class Goal(NamedTuple):
    """A target strength, and how near to it is near enough."""

    target: float
    within: float

    @classmethod
    def checked(cls, target: float, within: float) -> "Goal":
        if not (0 <= target <= 1 and 0 <= within <= 1):
            raise UsageError("the target and its margin must be chances, from 0% to 100%")
        return cls(target, within)

    def miss(self, strength: float) -> float:
        return abs(strength - self.target)

    def is_met(self, strength: float, slack: float = 1e-12) -> bool:
        return self.miss(strength) <= self.within + slack


class Search:
    """One search from `start`, which must be estimated. A hit is a draft that meets the goal."""

    def __init__(
        self,
        start: Draft,
        goal: Goal,
        evaluator: Evaluator,
        in_other_mode: Callable[[Draft], float | None],
        rewriter: Rewriter,
        progress: Progress | None,
        *,
        ranges: bool,
    ) -> None:
        self._start, self._goal, self._evaluator, self._rewriter = start, goal, evaluator, rewriter
        self._in_other_mode, self._progress, self._ranges = in_other_mode, progress, ranges
        self._edits_tried = 0
        self._moves: dict[tuple[int, Layout | None], list[Move]] = {}
        self._seen = {start.effect: start.penalty}

    def run(self) -> Balance:
        """Return the suggestions with the fewest edits that meet the goal, or else the nearest."""
        goal, before = self._goal, self._start.estimate
        nearest: list[Draft] = []
        miss = goal.miss(before)
        for drafts in self._by_number_of_edits():
            self._edits_tried += 1
            hits = [draft for draft in drafts if goal.is_met(draft.estimate, ESTIMATE_ERROR)]
            hits.sort(key=lambda draft: (not goal.is_met(draft.estimate), draft.penalty))
            if found := self._suggest(hits, goal.is_met):
                return Balance(before, True, found)
            best = next(filter(self._is_sound, drafts), None)
            if best and goal.miss(best.estimate) < miss - WORTHWHILE:
                nearest, miss = drafts, goal.miss(best.estimate)
        found = self._suggest(nearest, lambda after: goal.miss(after) < goal.miss(before))
        return Balance(before, bool(found) and goal.is_met(found[0].after), found)

    def _suggest(
        self, drafts: Iterable[Draft], is_good_enough: Callable[[float], bool]
    ) -> tuple[Suggestion, ...]:
        """Return the first few drafts that differ in effect, are good enough and can be written."""
        found: dict[float, Suggestion] = {}
        sound = filter(self._is_sound, drafts)
        different = (draft for draft in sound if round(draft.estimate, 12) not in found)
        for draft in islice(different, _MOST_CHECKED):
            self._show_progress()
            after = self._evaluator.strength(draft)
            if is_good_enough(after) and (sheet := self._rewriter.rewrite(draft)):
                diff, other = self._rewriter.diff(sheet), self._in_other_mode(draft)
                found[round(draft.estimate, 12)] = Suggestion(
                    after, draft.edits, sheet, diff, other
                )
            if len(found) == _MOST_SUGGESTIONS:
                break
        return tuple(found.values())

    def _by_number_of_edits(self) -> Iterator[list[Draft]]:
        """Yield the drafts with one edit, then those with two, and so on, each nearest first."""
        drafts, miss = [self._start], self._goal.miss(self._start.estimate)
        for edits, effort in enumerate(_EFFORT):
            drafts = self._build_on(drafts, self._affordable(effort))
            if not drafts:
                return
            drafts.sort(
                key=lambda draft: (round(self._goal.miss(draft.estimate), 12), draft.penalty)
            )
            yield drafts
            best = next(filter(self._is_sound, drafts), self._start)
            if edits >= _PATIENCE and self._goal.miss(best.estimate) > miss - _STALLED:
                return
            miss = min(miss, self._goal.miss(best.estimate))

    def _is_sound(self, draft: Draft) -> bool:
        self._show_progress()
        return self._rewriter.is_sound(draft)

    def _build_on(self, parents: list[Draft], allowed: int) -> list[Draft]:
        """Return about `allowed` drafts that have one more edit than their parents.

        After a hit, the tidiest parents go first, and drafts less tidy than the hit are skipped.
        """
        found: list[Draft] = []
        waiting, tidiest = parents[::-1], _WORST_PENALTY
        while waiting and allowed > 0:
            parent = waiting.pop()
            if parent.penalty > tidiest or not self._is_sound(parent):
                continue
            self._show_progress()
            possible = [
                m for n in range(len(parent.original.sets)) for m in self._moves_in(parent, n)
            ]
            children = self._children(parent, possible, allowed, tidiest)
            found += children
            # Listing edits takes time even when all of them have been seen before.
            allowed -= max(len(children), len(possible) // 3)
            if hit := self._tidiest_hit(children):
                tidiest = hit.penalty
                allowed = min(allowed, self._affordable(_EFFORT_AFTER_A_HIT))
                waiting.sort(key=lambda draft: draft.penalty, reverse=True)
        return found

    def _tidiest_hit(self, drafts: list[Draft]) -> Draft | None:
        hits = (draft for draft in drafts if self._goal.is_met(draft.estimate))
        return next(filter(self._is_sound, sorted(hits, key=lambda hit: hit.penalty)), None)

    def _affordable(self, effort: int) -> int:
        """Return how many drafts of this character can be estimated with the given effort."""
        return max(int(effort / self._evaluator.cost), _FEWEST_TRIED)

    def _children(
        self, parent: Draft, possible: list[Move], allowed: int, worst: tuple[int, int]
    ) -> list[Draft]:
        """Return the estimated drafts that the moves make of `parent`.

        A draft is left out if its penalty is over `worst`, if it has an endless turn, or if one as
        tidy has had the same effect.
        """
        if len(possible) > allowed:
            possible = self._most_promising(parent, possible, allowed)
        children = []
        for move in possible:
            if parent.penalty_after(move) > worst:
                continue
            child = Draft(parent.original, parent, move)
            if child.penalty < self._seen.get(effect := child.effect, _WORST_PENALTY):
                self._seen[effect] = child.penalty
                children.append(child)
        if children:
            self._evaluator.estimate(children)
        return [child for child in children if isfinite(child.estimate)]

    def _moves_in(self, draft: Draft, number: int) -> list[Move]:
        key = (number, draft.layouts.get(number))
        if key not in self._moves:
            layout = draft.layout(number)
            self._moves[key] = moves(draft.original, number, layout, ranges=self._ranges)
        return self._moves[key]

    def _most_promising(self, draft: Draft, possible: list[Move], count: int) -> list[Move]:
        """Return the `count` moves that the gradient predicts will come nearest to the goal."""
        gradient = self._evaluator.gradient(draft)
        throws = [move_set.dice.throws for move_set in draft.original.sets]

        def expected_miss(move: Move) -> tuple[bool, float]:
            slope = gradient[move.set_number][move.sink] - gradient[move.set_number][move.source]
            expected = draft.estimate + slope * (move.throws / throws[move.set_number])
            return move.loses, self._goal.miss(expected)

        return nsmallest(count, possible, key=expected_miss)

    def _show_progress(self) -> None:
        if self._progress:
            self._progress(self._edits_tried, MOST_EDITS)
