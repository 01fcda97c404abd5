"""Finds the fewest edits that bring a character, or a whole roster, to a target strength.

`edits` lists what may be changed, `fixed` what may not, and `rewrite` puts the chosen edits into
the author's file. For one character, `strength` measures and `search` chooses. For a `roster`,
where each edit moves everyone, `lineups` measures and `roster_search` chooses.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from matrixc.core.errors import UsageError
from matrixc.core.game import DEFAULT_GAME, Game
from matrixc.core.progress import Progress
from matrixc.matrix.balance.edits import Draft, Original
from matrixc.matrix.balance.fixed import BorrowedRow, fixed_rows, left_alone
from matrixc.matrix.balance.rewrite import Rewriter
from matrixc.matrix.balance.search import EVEN, MOST_EDITS, WORTHWHILE, Goal, Search
from matrixc.matrix.balance.strength import Evaluator
from matrixc.matrix.compile import Entry
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.matchups import beatable
from matrixc.matrix.odds.race.turn import solve_turn
from matrixc.matrix.odds.results import Balance, rules_left_out
from matrixc.matrix.odds.strength import counted_opponents
from matrixc.matrix.tables import Character, Mode


def balance(
    entry: Entry,
    opponents: Sequence[Character],
    mode: Mode,
    target: float | None = None,
    within: float = 0.01,
    progress: Progress | None = None,
    *,
    other_opponents: Sequence[Character] = (),
    game: Game = DEFAULT_GAME,
    borrowed: Sequence[BorrowedRow] = (),
) -> Balance:
    """Suggest edits for a character. It must have no errors.

    The target is by default the game's. `other_opponents` are those of the other kind of match,
    which is measured but not aimed at. Rows that are `borrowed` from it are left alone.
    """
    character = entry.character
    assert character is not None
    fixed = fixed_rows(entry, [*opponents, *other_opponents], borrowed)
    original = Original(character, [mode], fixed)
    evaluator = _evaluator(original, character, opponents, mode, game)
    goal = Goal.checked((game.target_of(entry.name) or EVEN) if target is None else target, within)

    in_other_mode = cache(
        partial(_evaluator, original, character, other_opponents, mode.other, game)
    )

    def other(draft: Draft) -> float | None:
        with suppress(UsageError):  # That kind of match cannot be played, or measured.
            return in_other_mode().strength(draft)
        return None

    start = Draft(original)
    start.estimate = evaluator.strength(start)
    found = Balance(start.estimate, True, ())
    if not goal.is_met(start.estimate):
        search = partial(Search, start, goal, evaluator, other, Rewriter(entry), progress)
        found = search(ranges=False).run()
        # On a d100, one roll at a time may never get there.
        rows = (row for move_set in original.sets for row in move_set.rows)
        if not found.reached and any(len(row.rolls) > MOST_EDITS for row in rows):
            wider = search(ranges=True).run()
            if wider.reached or _miss(wider, goal) < _miss(found, goal) - WORTHWHILE:
                found = wider
    return replace(
        found,
        other_before=other(start),
        target=goal.target,
        left_alone=left_alone(character, fixed),
        left_out=rules_left_out([character, *opponents]),
    )


def _evaluator(
    original: Original, character: Character, opponents: Sequence[Character], mode: Mode, game: Game
) -> Evaluator:
    opponents = counted_opponents(beatable(character, opponents, mode)[0], game)
    chain = Chain(character, mode)
    if chain.moves:
        solve_turn(chain)  # Refuses a fighter too slow to measure.
    return Evaluator(original, chain, [Chain(each, mode) for each in opponents])


def _miss(found: Balance, goal: Goal) -> float:
    """Return how far the best suggestion is from the target."""
    return goal.miss(found.suggestions[0].after if found.suggestions else found.before)
