"""Works out the odds of every pairing in a roster, in floats."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress, watched
from matrixc.core.prose import counted
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.pairings import Solved, solve
from matrixc.matrix.odds.race.roster import race_figures
from matrixc.matrix.odds.race.turn import solve_resting
from matrixc.matrix.odds.results import rules_left_out
from matrixc.matrix.odds.solver import too_long
from matrixc.matrix.odds.states import MAX_STATES
from matrixc.matrix.tables import Character, Mode

_MOST_GAPS = 5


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
    left_out: tuple[tuple[str, ...], ...]
    """Each fighter's rules for people."""

    def gap(self, one: int, other: int) -> UsageError | None:
        """Return why a pair has no odds in one order or both, or None if it has them."""
        return self.gaps.get((one, other)) or self.gaps.get((other, one))

    @property
    def reasons(self) -> list[str]:
        """Why some pairs of different fighters have no odds, in a few sentences."""
        every = list(dict.fromkeys(gap.message for (a, b), gap in self.gaps.items() if a != b))
        more = [counted(len(every) - _MOST_GAPS, "more pair")] if every[_MOST_GAPS:] else []
        return [f"Left out: {reason}." for reason in (*every[:_MOST_GAPS], *more)]

    @property
    def caveats(self) -> list[str]:
        """Sentences for whoever reads a ranking: how draws count, and which rules do not."""
        drawn = ["A draw counts as half a win."] if np.nansum(self.draws) else []
        return [*drawn, *(f"Left out: {rule}" for rules in self.left_out for rule in rules)]

    @cached_property
    def scores(self) -> Floats:
        """The row's chance to win going first, plus half its chance to draw."""
        return self.first_wins + self.draws / 2

    @cached_property
    def wins(self) -> Floats:
        """The row's score against the column, when a toss decides who goes first."""
        return (self.scores + (1 - self.scores.T)) / 2


def roster_grid(
    characters: Sequence[Character], mode: Mode, progress: Progress | None = None, mirrors: int = 0
) -> Grid:
    """Return the odds among one or more characters, as `solve_grid` does."""
    return solve_grid([Chain(character, mode) for character in characters], progress, mirrors)


def solve_grid(
    chains: Sequence[Chain],
    progress: Progress | None = None,
    mirrors: int = 0,
    given: Mapping[tuple[int, int], Solved] = {},
) -> Grid:
    """Return the odds among some fighters. `progress` is called only if that is slow.

    A mirror match that is no race is solved only up to `mirrors` states, and is otherwise NaN.
    Pairs that are `given`, by their indexes in order, are not solved again.
    """
    # Solving each turn also refuses a fighter who is too slow for floats.
    turns = {at: solve_resting(chain) for at, chain in enumerate(chains) if chain.moves}
    alone = np.flatnonzero([not chain.touches for chain in chains])
    totals = np.full((4, len(chains), len(chains)), np.nan)
    totals[3, alone[:, None], alone] = 0
    totals[:3, alone[:, None], alone] = race_figures([turns[at] for at in alone.tolist()], progress)
    found, limits = dict(given), defaultdict(list)
    for one, other in np.argwhere(np.triu(np.isnan(totals[0]), 0 if mirrors else 1)).tolist():
        if (one, other) not in given:
            limits[mirrors if one == other else MAX_STATES].append((one, other))
    with watched(progress):
        for most, pairs in limits.items():
            solved = solve([(chains[one], chains[other]) for one, other in pairs], most)
            for pair, each in zip(pairs, solved, strict=True):
                if most == MAX_STATES or each.refusal in (None, too_long):
                    found[pair] = each
    gaps: dict[tuple[int, int], UsageError] = {}
    for (one, other), each in sorted(found.items()):
        for order, figures in zip([(one, other), (other, one)], each.figures, strict=True):
            if figures:
                totals[:, *order] = figures
            else:
                gaps[order] = each.gap(chains[one], chains[other])
    names = tuple(chain.name for chain in chains)
    left_out = tuple(rules_left_out([chain.character]) for chain in chains)
    return Grid(names, np.minimum(totals[0], 1), totals[1], totals[2], totals[3], gaps, left_out)
