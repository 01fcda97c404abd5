"""The fewest edits that bring a character to a target strength."""

from collections.abc import Callable, Iterable, Sequence

from matrixc.core.errors import UsageError
from matrixc.matrix.compile import Entry
from matrixc.matrix.odds.balance.drafts import Draft
from matrixc.matrix.odds.balance.judge import Judge
from matrixc.matrix.odds.balance.rewrite import Rewriter
from matrixc.matrix.odds.balance.search import Goal, Search
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.results import Balance, Suggestion
from matrixc.matrix.odds.turn import solve_turn
from matrixc.matrix.tables import Character, Mode

_ALTERNATIVES = 3
_MOST_REWRITES = 30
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
    goal, judge = Goal(target, within), Judge(opponents, mode)
    chain = Chain(entry.character, mode)
    solve_turn(chain)  # Refuses a fighter too slow to measure.
    start = Draft(chain)
    before = judge.strength(start)
    if goal.is_met(before):
        return Balance(before, True, ())
    rewriter = Rewriter(entry)
    search = Search(start, before, goal, judge, rewriter.may_remove)
    nearest: list[Draft] = []
    miss = goal.miss(before)
    for drafts in search.by_number_of_edits(progress):
        hits = sorted(
            (draft for draft in drafts if goal.is_met(draft.estimate)),
            key=lambda draft: len(draft.removed),
        )
        found = _suggest(filter(search.is_sound, hits), goal, judge, rewriter)
        if reaching := tuple(each for each in found if goal.is_met(each.after)):
            return Balance(before, True, reaching)
        best = next(filter(search.is_sound, drafts), None)
        if best and goal.miss(best.estimate) < miss - _WORTHWHILE:
            nearest, miss = drafts, goal.miss(best.estimate)
    found = _suggest(filter(search.is_sound, nearest), goal, judge, rewriter)
    closer = tuple(each for each in found if goal.miss(each.after) < goal.miss(before))
    return Balance(before, bool(closer) and goal.is_met(closer[0].after), closer)


def _suggest(
    drafts: Iterable[Draft], goal: Goal, judge: Judge, rewriter: Rewriter
) -> list[Suggestion]:
    """The first few drafts that can be written, each further from the target than the last."""
    found: list[Suggestion] = []
    miss, tries = -1.0, 0
    for draft in drafts:
        if goal.miss(draft.estimate) <= miss:
            continue
        if sheet := rewriter.rewrite(draft):
            found.append(
                Suggestion(judge.strength(draft), draft.edits, sheet, rewriter.diff(sheet))
            )
            miss = goal.miss(draft.estimate)
        tries += 1
        if len(found) == _ALTERNATIVES or tries == _MOST_REWRITES:
            break
    return sorted(found, key=lambda each: goal.miss(each.after))
