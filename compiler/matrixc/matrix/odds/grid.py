"""Works out the odds of every pairing in a roster, in floats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.core.prose import counted
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.race.roster import race_figures
from matrixc.matrix.odds.race.turn import solve_resting
from matrixc.matrix.odds.results import rules_left_out
from matrixc.matrix.odds.solver import Solver, TooLargeError
from matrixc.matrix.odds.states import MAX_STATES
from matrixc.matrix.play import endless_match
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
    study: Callable[[int, Solver], None] | None = None,
) -> Grid:
    """Return the odds among some fighters. `progress` is called only if that is slow.

    A mirror match that is no race is solved only up to `mirrors` states, and is otherwise NaN.
    `study` is given each other opponent of the first fighter, with the solver of their match.
    """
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
        most = mirrors if one == other else MAX_STATES
        is_studied = study is not None and 0 == one < other
        try:
            solver = Solver(chains[one], chains[other], tick=tick, most=most, tag_rows=is_studied)
            endless = [solver.is_endless(seat) for seat in (0, 1)]
            for seat, order in enumerate([(one, other), (other, one)]):
                if endless[seat]:
                    gaps[order] = endless_match(chains[one].character, chains[other].character)
                else:
                    totals[:, *order] = solver.figures(seat)
            if study and is_studied and not any(endless):
                study(other, solver)
        except UsageError as error:
            totals[:, one, other] = totals[:, other, one] = np.nan
            if most == MAX_STATES or not isinstance(error, TooLargeError):
                gaps[one, other] = gaps[other, one] = error.with_traceback(None)
    names = tuple(chain.name for chain in chains)
    left_out = tuple(rules_left_out([chain.written]) for chain in chains)
    return Grid(names, np.minimum(totals[0], 1), totals[1], totals[2], totals[3], gaps, left_out)
