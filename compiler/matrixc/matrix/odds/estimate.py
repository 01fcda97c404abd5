"""Simulated strengths, to show while a roster is being solved.

The matches are played one by one: on arrays, the first figure of each pair would take far longer.
"""

from collections import deque
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from random import Random
from time import monotonic
from typing import NamedTuple

import numpy as np

from matrixc.core.game import DEFAULT_GAME, Game
from matrixc.core.prose import counted
from matrixc.core.rule import Who
from matrixc.core.sampling import interval
from matrixc.matrix.lower import lower
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.grid import solve_grid
from matrixc.matrix.odds.pairings import known
from matrixc.matrix.odds.solver import Program, answering
from matrixc.matrix.odds.strength import who_counts
from matrixc.matrix.program import End, run

# Among more, the intervals would be too wide to say anything.
_MOST_FIGHTERS = 100
_MOST_STEPS = 5_000


class Strength(NamedTuple):
    """A fighter's estimated strength, and its 95% interval."""

    name: str
    wins: float
    low: float
    high: float


class Estimate:
    """The strengths in a roster, from those pairings that are solved and matches of the rest."""

    def __init__(self, chains: Sequence[Chain], game: Game = DEFAULT_GAME) -> None:
        self._chains = chains = chains if len(chains) <= _MOST_FIGHTERS else []
        self._game, self._random = game, Random(0)
        # A pairing that is solved counts as infinitely many matches.
        self._scores, self._matches = np.full((len(chains),) * 2, 0.5), np.zeros((len(chains),) * 2)
        np.fill_diagonal(self._scores, np.nan)
        if alone := [at for at, chain in enumerate(chains) if not chain.touches]:
            races = np.ix_(alone, alone)
            self._scores[races] = solve_grid([chains[at] for at in alone]).wins
            self._matches[races] = np.inf
        pairs = combinations(range(len(chains)), 2)
        self._unsolved = [(a, b) for a, b in pairs if chains[a].meets(chains[b])]
        self._random.shuffle(self._unsolved)
        self._to_play, self._played = deque(self._unsolved), 0
        self._program = cache(self._lower)

    def refine(self, seconds: float) -> list[Strength]:
        """Play for a while, and return the strengths, the greatest first."""
        deadline, chains = monotonic() + seconds, self._chains
        solved = known([(chains[one], chains[other]) for one, other in self._unsolved])
        for pair, each in zip(self._unsolved, solved, strict=True):
            if each:
                self._record(pair, each.after_toss[0] if each.after_toss else np.nan, np.inf)
        self._unsolved = [pair for pair in self._unsolved if self._matches[pair] < np.inf]
        while self._to_play and monotonic() < deadline:
            if (count := self._matches[pair := self._to_play.popleft()] + 1) == np.inf:
                continue
            if (score := _play(self._program(*pair), self._random)) is None:
                # Only the solver can tell a long match from an endless one.
                self._record(pair, 0.5, 0)
            else:
                self._record(pair, (self._scores[pair] * (count - 1) + score) / count, count)
                self._to_play.append(pair)
                self._played += 1
        return sorted(self._strengths(), key=lambda each: -each.wins)

    @property
    def caveats(self) -> list[str]:
        """Sentences that say what the figures rest on; none if they are exact."""
        if not self._unsolved:
            return []
        played = counted(self._played, "simulated match", "simulated matches")
        found = [f"{played} stand in for {counted(len(self._unsolved), 'pairing')} still to solve."]
        if any(each.chooses for each in self._chains if not each.routine):
            found.append("They say yes at every `may`, so best play can lie outside the intervals.")
        return found

    def _lower(self, one: int, other: int) -> Program:
        a, b = self._chains[one], self._chains[other]
        if a.routine and b.routine:
            return a.routine, b.routine
        return answering(lower(a.character, b.character, a.mode), {0: True, 1: True})

    def _record(self, pair: tuple[int, int], score: float, matches: float) -> None:
        self._scores[pair], self._scores[pair[::-1]] = score, 1 - score
        self._matches[pair] = self._matches[pair[::-1]] = matches

    def _strengths(self) -> list[Strength]:
        names, found = [each.name for each in self._chains], []
        met = ~np.isnan(self._scores) & ~np.eye(len(names), dtype=bool)
        for at, counts in enumerate(who_counts(met, names, self._game)):
            if counts.any():
                wins, matches = float(self._scores[at, counts].mean()), self._matches[at, counts]
                # The mean varies no more than that of so many tosses of one coin.
                variance = float((1 / matches[matches > 0]).sum()) / len(matches) ** 2
                low, high = interval(wins / variance, 1 / variance) if variance else (wins, wins)
                # A pairing that has not been played yet could go either way.
                doubt = float((matches == 0).mean()) / 2
                found.append(Strength(names[at], wins, max(low - doubt, 0), min(high + doubt, 1)))
        return found


def _play(program: Program, random: Random) -> float | None:
    """Return seat 0's score in a match after a toss, or None if it shows no sign of ending."""
    variables, seat = [dict(each.start) for each in program], random.getrandbits(1)
    pause = program[seat].opening
    for _ in range(_MOST_STEPS):
        branches = program[seat].pauses[pause].branches
        (label,) = random.choices(list(branches), list(branches.values()))
        stop, _notes = run(program[seat], label, variables[seat], variables[1 - seat])
        if isinstance(stop, End):
            return 0.5 if stop.winner is None else float((stop.winner is Who.SELF) == (seat == 0))
        assert isinstance(stop.pause, int)
        seat, pause = seat ^ (stop.who is Who.OTHER), stop.pause
    return None
