"""Works out the odds of every pairing in a roster, in floats."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.race.roster import race_figures
from matrixc.matrix.odds.race.turn import solve_resting
from matrixc.matrix.odds.solver import Solver
from matrixc.matrix.odds.states import StateSpace
from matrixc.matrix.tables import Character, Mode


@dataclass(frozen=True, eq=False)
class Grid:
    """The odds of every ordered pair of a roster. The row is the fighter who goes first."""

    names: tuple[str, ...]
    first_wins: Floats
    turns: Floats
    rolls: Floats
    gaps: dict[tuple[int, int], UsageError]
    """Why some pairs have no odds, such as that the match may never end. Their figures are NaN."""

    def gap(self, one: int, other: int) -> UsageError | None:
        """Return why a pair has no odds in one order or both, or None if it has them."""
        return self.gaps.get((one, other)) or self.gaps.get((other, one))

    @cached_property
    def wins(self) -> Floats:
        """The row's chance to beat the column, when a toss decides who goes first."""
        return (self.first_wins + (1 - self.first_wins.T)) / 2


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
    turns = [solve_resting(chain) for chain in chains]
    alone = np.flatnonzero([not chain.touches for chain in chains])
    totals = np.full((3, len(chains), len(chains)), np.nan)
    totals[:, alone[:, None], alone] = race_figures([turns[at] for at in alone], progress)
    gaps = {}
    pairs = np.argwhere(np.triu(np.isnan(totals[0]), 0 if mirrors else 1)).tolist()
    for done, (one, other) in enumerate(pairs):
        tick = partial(progress, done, len(pairs)) if progress else None
        space = StateSpace(chains[one].routine, chains[other].routine, tick)
        solver = Solver(chains[one], chains[other], space)
        for seat, order in enumerate([(one, other), (other, one)]):
            try:
                totals[:, *order] = solver.figures(seat)
            except UsageError as error:
                gaps[order] = error.with_traceback(None)
    names = tuple(chain.name for chain in chains)
    return Grid(names, np.minimum(totals[0], 1), totals[1], totals[2], gaps)
