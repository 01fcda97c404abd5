"""The fewest edits that bring a character to a target strength."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from matrixc.core.errors import UsageError
from matrixc.matrix.balance.drafts import Draft
from matrixc.matrix.balance.judge import ESTIMATE_ERROR, Judge
from matrixc.matrix.balance.rewrite import Rewriter
from matrixc.matrix.balance.search import MOST_EDITS, Goal, Search
from matrixc.matrix.compile import Entry
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.results import Balance, Suggestion
from matrixc.matrix.odds.turn import solve_turn
from matrixc.matrix.tables import Character, Mode

_ALTERNATIVES = 3
_MOST_CHECKED = 40
# Less than this would not show in the figures, and is not worth another edit.
_WORTHWHILE = 5e-4


def balance(
    entry: Entry,
    opponents: Sequence[Character],
    mode: Mode,
    target: float = 0.5,
    within: float = 0.01,
    progress: Callable[[int, int], None] | None = None,
) -> Balance:
    """`entry` must be free of errors, and there must be at least one opponent."""
    assert entry.character is not None
    if not (0 <= target <= 1 and 0 <= within <= 1):
        raise UsageError("the target and its margin must be chances, from 0% to 100%")
    chain = Chain(entry.character, mode)
    solve_turn(chain)  # Refuses a fighter too slow to measure.
    goal, judge, start = Goal(target, within), Judge(opponents, mode), Draft(chain)
    start.estimate = judge.strength(start)
    if goal.is_met(start.estimate):
        return Balance(start.estimate, True, ())
    balancer = _Balancer(start, goal, judge, Rewriter(entry), progress)
    found = balancer.search(ranges=False)
    # On a d100, one roll at a time may never get there.
    if not found.reached and any(
        len(row.rolls) > MOST_EDITS for move_set in chain.sets for row in move_set.rows
    ):
        wider = balancer.search(ranges=True)
        if wider.reached or _miss(wider, goal) < _miss(found, goal) - _WORTHWHILE:
            return wider
    return found


def _miss(found: Balance, goal: Goal) -> float:
    return goal.miss(found.suggestions[0].after if found.suggestions else found.before)


@dataclass
class _Balancer:
    start: Draft
    goal: Goal
    judge: Judge
    rewriter: Rewriter
    progress: Callable[[int, int], None] | None
    edits_tried: int = 0

    def search(self, *, ranges: bool) -> Balance:
        goal, before, self.edits_tried = self.goal, self.start.estimate, 0
        search = Search(
            self.start, goal, self.judge, self.rewriter.may_remove, self._working, ranges=ranges
        )
        nearest: list[Draft] = []
        miss = goal.miss(before)
        for drafts in search.by_number_of_edits():
            self.edits_tried += 1
            hits = [draft for draft in drafts if goal.is_met(draft.estimate, ESTIMATE_ERROR)]
            hits.sort(key=lambda draft: (not goal.is_met(draft.estimate), draft.blemishes))
            if found := self._suggest(filter(search.is_sound, hits), goal.is_met):
                return Balance(before, True, found)
            best = next(filter(search.is_sound, drafts), None)
            if best and goal.miss(best.estimate) < miss - _WORTHWHILE:
                nearest, miss = drafts, goal.miss(best.estimate)
        found = self._suggest(
            filter(search.is_sound, nearest), lambda after: goal.miss(after) < goal.miss(before)
        )
        return Balance(before, bool(found) and goal.is_met(found[0].after), found)

    def _suggest(
        self, drafts: Iterable[Draft], will_do: Callable[[float], bool]
    ) -> tuple[Suggestion, ...]:
        """The first few that differ in effect, are truly good enough, and can be written."""
        found: dict[float, Suggestion] = {}
        different = (draft for draft in drafts if round(draft.estimate, 12) not in found)
        for draft in islice(different, _MOST_CHECKED):
            self._working()
            after = self.judge.strength(draft)
            if will_do(after) and (sheet := self.rewriter.rewrite(draft)):
                suggestion = Suggestion(after, draft.edits, sheet, self.rewriter.diff(sheet))
                found[round(draft.estimate, 12)] = suggestion
            if len(found) == _ALTERNATIVES:
                break
        return tuple(found.values())

    def _working(self) -> None:
        if self.progress:
            self.progress(self.edits_tried, MOST_EDITS)
