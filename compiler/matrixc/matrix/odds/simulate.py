"""Plays real matches, roll by roll, thousands at a time, over the transitions of `states`."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from matrixc.core.dice import new_seed
from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.machine import ENDS, Ints
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.matchups import float_matchup
from matrixc.matrix.odds.results import Simulation
from matrixc.matrix.odds.solver import Solver
from matrixc.matrix.play import MAX_ROLLS
from matrixc.matrix.tables import Character, Mode

_AT_ONCE = 1 << 14
_ROLLS_A_SWEEP = 4
_LONGEST_MATCH = 20 * MAX_ROLLS
_MOST_ROLLS_IN_ALL = 1e11
_USE_ODDS = "`matrixc odds` works out who would win, however long the match"

_DRAWS, _UNDECIDED = 1 << 12, -1
# A state is the index of its first transition, above the index of its set's first draw.
_SHIFT = 32


def simulate(
    first: Character,
    second: Character,
    mode: Mode,
    matches: int,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play `matches` matches and count the wins. A new seed is drawn if none is given."""
    if matches < 1 or (seed is not None and seed < 0):
        raise UsageError("there must be at least one match, and a seed cannot be negative")
    seed = new_seed() if seed is None else seed
    _refuse_if_too_long(float_matchup(first, second, mode, progress).rolls, matches)
    batch = _Matches(Solver(Chain(first, mode), Chain(second, mode)), 0, seed)
    first_wins = done = 0
    for winners, _ in batch.play(matches):
        first_wins, done = first_wins + int(np.count_nonzero(winners == 0)), done + len(winners)
        if progress:
            progress(done, matches)
    return Simulation(matches, first_wins, batch.rolls / matches, seed)


def sampled_turns(solver: Solver, matches: int) -> Ints:
    """Return the turns of some matches in each order, the same every time."""
    orders = (_Matches(solver, first, seed=first).play(matches, timed=True) for first in (0, 1))
    return np.concatenate([turns for order in orders for _, turns in order])


def _refuse_if_too_long(mean_rolls: float, matches: int) -> None:
    if mean_rolls > MAX_ROLLS:
        raise UsageError(
            f"these matches are too long to play out: one takes about {mean_rolls:.2g} rolls,"
            f" and the limit is {MAX_ROLLS:,}",
            _USE_ODDS,
        )
    most = int(_MOST_ROLLS_IN_ALL / mean_rolls)
    if matches > most:
        raise UsageError(
            "so many matches would take hours to play out",
            f"ask for at most {most:,}, or use `matrixc odds`, which is exact",
        )


class _Dice:
    """Picks a branch for each of many throws. Each has a table of draws, one after another.

    A few random bits look the branch up. The rare draw that straddles two branches is settled by a
    random float, so dice of any size are fair.
    """

    def __init__(self, tables: list[Floats], seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._branches = np.concatenate([np.arange(len(chances)) for chances in tables])
        starts = (at + np.append(0, chances[:-1].cumsum()) for at, chances in enumerate(tables))
        self._edges = _DRAWS * np.maximum.accumulate(np.concatenate(list(starts)))
        draws = np.arange(_DRAWS * len(tables))
        first = self._edges.searchsorted(draws, "right") - 1
        last = self._edges.searchsorted(draws + 1, "left") - 1
        self._lookup = np.where(first == last, self._branches[first], _UNDECIDED).astype(np.int16)

    def throw(self, first_draws: NDArray[np.int32]) -> NDArray[np.int16]:
        bits = self._random.bit_generator.random_raw(len(first_draws) // 4 + 1).view(np.uint16)
        draws = first_draws + (bits[: len(first_draws)] & _DRAWS - 1)
        branches = self._lookup.take(draws)
        undecided = np.flatnonzero(branches == _UNDECIDED)
        exact = draws[undecided] + self._random.random(len(undecided))
        branches[undecided] = self._branches[self._edges.searchsorted(exact, "right") - 1]
        return branches


class _Matches:
    """Matches in which one seat goes first."""

    def __init__(self, solver: Solver, first: int, seed: int) -> None:
        self.rolls = 0
        throws = list(solver.space.throws)
        tables = {(each.seat, each.coin): solver.chances(each) for each in throws}
        # Table 0 is for the ends of the match, whose one branch stays there.
        self._dice = _Dice([np.ones(1), *tables.values()], seed)
        first_draws = {key: _DRAWS * number for number, key in enumerate(tables, start=1)}
        offsets = accumulate((each.targets.size for each in throws), initial=ENDS)
        parts = [np.arange(ENDS) << _SHIFT]
        for (seat, coin, _, targets, _), offset in zip(throws, offsets, strict=False):
            transitions = np.arange(offset, offset + targets.size, len(targets))
            parts.append(transitions << _SHIFT | first_draws[seat, coin])
        states = np.concatenate(parts)
        self._start = states[solver.space.starts[first]]
        self._targets = states[np.hstack([range(ENDS), *(t.targets.T.ravel() for t in throws)])]
        self._begins_turn = np.hstack([[False] * ENDS, *(t.begins_turn.T.ravel() for t in throws)])

    def play(self, matches: int, timed: bool = False) -> Iterator[tuple[Ints, Ints]]:
        """Yield the winners' seats as matches end, and their turns if they are `timed`.

        As one match ends, the next begins in its place.
        """
        states = np.full(min(matches, _AT_ONCE), self._start)
        turns = np.ones(len(states), np.int64)
        to_begin, longest = matches - len(states), 0
        while len(states):
            if longest >= _LONGEST_MATCH:
                message = f"a match was stopped, still going, after {_LONGEST_MATCH:,} rolls"
                raise UsageError(message, _USE_ODDS)
            for _ in range(_ROLLS_A_SWEEP):
                first_draws = states.astype(np.int32)
                self.rolls += int(np.count_nonzero(first_draws))
                transitions = (states >> _SHIFT) + self._dice.throw(first_draws)
                states = self._targets.take(transitions)
                if timed:
                    turns += self._begins_turn.take(transitions)
            ended = np.flatnonzero(states < ENDS << _SHIFT)
            yield states[ended] >> _SHIFT, turns[ended]
            reused, spare = ended[:to_begin], ended[to_begin:]
            states[reused], turns[reused] = self._start, 1
            to_begin -= len(reused)
            longest = 0 if len(reused) else longest + _ROLLS_A_SWEEP
            if len(spare):
                states, turns = np.delete(states, spare), np.delete(turns, spare)
