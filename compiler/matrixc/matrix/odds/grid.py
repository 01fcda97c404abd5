"""Works out the odds of every pairing in a roster, in floats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.race.roster import race_figures
from matrixc.matrix.odds.race.turn import solve_resting
from matrixc.matrix.odds.solver import Solver, TooLargeError
from matrixc.matrix.tables import Character, Mode


@dataclass(frozen=True, eq=False)
class Grid:
    """The odds of every ordered pair of a roster. The row is the fighter who goes first."""

    names: tuple[str, ...]
    first_wins: Floats
    turns: Floats
    rolls: Floats
    draws: Floats
    gaps: dict[tuple[int, int], UsageError]
    """Why some pairs have no odds, such as that the match may never end. Their figures are NaN."""

    def gap(self, one: int, other: int) -> UsageError | None:
        """Return why a pair has no odds in one order or both, or None if it has them."""
        return self.gaps.get((one, other)) or self.gaps.get((other, one))

    @cached_property
    def scores(self) -> Floats:
        """The row's chance to win going first, plus half its chance to draw."""
        return self.first_wins + self.draws / 2

    @cached_property
    def wins(self) -> Floats:
        """The row's score against the column, when a toss decides who goes first."""
        return (self.scores + (1 - self.scores.T)) / 2


def roster_grid(
    characters: Sequence[Character], mode: Mode, progress: Progress | None = None
) -> Grid:
    """Return the odds among one or more characters.

    `progress` is called only if some of the fighters are slow, or touch the other.
    """
    return solve_grid([Chain(character, mode) for character in characters], progress)


def solve_grid(chains: Sequence[Chain], progress: Progress | None, mirrors: bool = True) -> Grid:
    """As `roster_grid`. Without `mirrors`, a fighter's match against itself may be left NaN."""
    # Solving each turn also refuses a fighter who is too slow for floats.
    turns = {at: solve_resting(chain) for at, chain in enumerate(chains) if chain.moves}
    alone = np.flatnonzero([not chain.touches for chain in chains])
    totals = np.full((4, len(chains), len(chains)), np.nan)
    totals[3, alone[:, None], alone] = 0
    totals[:3, alone[:, None], alone] = race_figures([turns[at] for at in alone.tolist()], progress)
    gaps: dict[tuple[int, int], UsageError] = {}
    pairs = np.argwhere(np.triu(np.isnan(totals[0]), 0 if mirrors else 1)).tolist()
    for done, (one, other) in enumerate(pairs):
        tick: Callable[[], None] = partial(progress, done, len(pairs)) if progress else lambda: None
        solver = cache(partial(Solver, chains[one], chains[other], tick=tick))
        for seat, order in enumerate([(one, other), (other, one)]):
            try:
                totals[:, *order] = solver().figures(seat)
            except TooLargeError as error:
                gaps[one, other] = gaps[other, one] = error.with_traceback(None)
                break
            except UsageError as error:
                gaps[order] = error.with_traceback(None)
    names = tuple(chain.name for chain in chains)
    return Grid(names, np.minimum(totals[0], 1), totals[1], totals[2], totals[3], gaps)
