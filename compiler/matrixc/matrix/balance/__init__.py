"""Finds the fewest edits that bring a character to a target strength.

`edits` lists what may be changed, `strength` measures the result, `search` chooses, and `rewrite`
puts the chosen edits into the author's file.
"""

from collections.abc import Sequence

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.matrix.balance.edits import Draft
from matrixc.matrix.balance.rewrite import Rewriter
from matrixc.matrix.balance.search import MOST_EDITS, WORTHWHILE, Goal, Search
from matrixc.matrix.balance.strength import Evaluator
from matrixc.matrix.compile import Entry
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.matchups import beatable
from matrixc.matrix.odds.results import Balance
from matrixc.matrix.odds.turn import solve_turn
from matrixc.matrix.tables import Character, Mode


def balance(
    entry: Entry,
    opponents: Sequence[Character],
    mode: Mode,
    target: float = 0.5,
    within: float = 0.01,
    progress: Progress | None = None,
) -> Balance:
    """Suggest edits for a character. It must have no errors."""
    assert entry.character is not None
    opponents, _ = beatable(entry.character, opponents, mode)
    if not (0 <= target <= 1 and 0 <= within <= 1):
        raise UsageError("the target and its margin must be chances, from 0% to 100%")
    chain = Chain(entry.character, mode)
    solve_turn(chain)  # Refuses a fighter too slow to measure.
    goal, evaluator, start = Goal(target, within), Evaluator(chain, opponents, mode), Draft(chain)
    start.estimate = evaluator.strength(start)
    if goal.is_met(start.estimate):
        return Balance(start.estimate, True, ())
    rewriter = Rewriter(entry)
    found = Search(start, goal, evaluator, rewriter, progress, ranges=False).run()
    # On a d100, one roll at a time may never get there.
    if not found.reached and any(
        len(row.rolls) > MOST_EDITS for move_set, _ in chain.tables for row in move_set.rows
    ):
        wider = Search(start, goal, evaluator, rewriter, progress, ranges=True).run()
        if wider.reached or _miss(wider, goal) < _miss(found, goal) - WORTHWHILE:
            return wider
    return found


def _miss(found: Balance, goal: Goal) -> float:
    """Return how far the best suggestion is from the target."""
    return goal.miss(found.suggestions[0].after if found.suggestions else found.before)
