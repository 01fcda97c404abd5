"""Plays real matches, roll by roll, thousands at a time."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from matrixc.core.errors import UsageError
from matrixc.matrix.odds.machine import ENDS, NEW_TURN, Ints, Machine
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.solver import Program, Solver, answering
from matrixc.matrix.play import MAX_ROLLS

_AT_ONCE = 1 << 14
_ROLLS_A_SWEEP = 4
LONGEST_MATCH, LONGEST_UNSOLVED = 20 * MAX_ROLLS, 20_000
USE_ODDS = "`matrixc odds` works out who would win, however long the match"

_DRAWS, _UNDECIDED = 1 << 12, -1
# A state is the index of its first transition, above the index of its set's first draw.
_SHIFT = 32


def sampled_turns(solver: Solver, matches: int) -> Ints:
    """Return the turns of some matches in each order, the same every time."""
    orders = (play(Numbered(solver, n, n), matches, LONGEST_MATCH, timed=True) for n in (0, 1))
    return np.concatenate([turns for order in orders for _, turns in order])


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
        branches = self._lookup.take(draws, mode="wrap")  # Quicker than checking bounds.
        undecided = np.flatnonzero(branches == _UNDECIDED)
        exact = draws[undecided] + self._random.random(len(undecided))
        branches[undecided] = self._branches[self._edges.searchsorted(exact, "right") - 1]
        return branches


class Numbered:
    """Samples the transitions that a solver has listed, under best play."""

    def __init__(self, solver: Solver, first: int, seed: int) -> None:
        self.rolls, groups = 0, list(solver.groups)
        self.policy: Literal["best"] | None = "best" if solver.has_choices else None
        # The ends come first, with one branch that stays there, and the throws on a set come last.
        by_kind = sorted(groups, key=lambda each: solver.pause(each).set is not None)
        tables = {(each.seat, each.pause): each.chances for each in by_kind}
        self._dice = _Dice([np.ones(1), *tables.values()], seed)
        first_draws = {key: _DRAWS * number for number, key in enumerate(tables, start=1)}
        rolling = (first_draws[each[:2]] for each in groups if solver.pause(each).set is not None)
        self._first_roll = min(rolling, default=_DRAWS * (len(tables) + 1))
        offsets = accumulate((each.targets.size for each in groups), initial=ENDS)
        parts = [np.arange(ENDS) << _SHIFT]
        for group, offset in zip(groups, offsets, strict=False):
            transitions = np.arange(offset, offset + group.targets.size, len(group.targets))
            parts.append(transitions << _SHIFT | first_draws[group.seat, group.pause])
        states = np.concatenate(parts)
        self.starts, self.ends = states[solver.space.starts[first] :][:1], states[:ENDS]
        self._targets = states[np.hstack([range(ENDS), *(g.targets.T.ravel() for g in groups)])]
        self._begins_turn = np.hstack([[False] * ENDS, *(g.begins_turn.T.ravel() for g in groups)])

    def step(self, states: Ints, turns: Ints | None) -> Ints:
        first_draws = states.astype(np.int32)
        self.rolls += int(np.count_nonzero(first_draws >= self._first_roll))
        transitions = states >> _SHIFT
        transitions += self._dice.throw(first_draws)
        if turns is not None:
            turns += self._begins_turn.take(transitions)
        return np.asarray(self._targets.take(transitions, mode="wrap"))


class Packed:
    """Runs the program itself, for a match too large to list. Every `may` is answered yes."""

    def __init__(self, program: Program, seed: int) -> None:
        asks = any(pause.question for routine in program for pause in routine.pauses)
        self.policy: Literal["always"] | None = "always" if asks else None
        machine = Machine(*answering(program, {0: True, 1: True}))
        self.rolls, self.starts, self.ends = 0, machine.starts[:1], machine.ends
        self._machine, self._random = machine, np.random.default_rng(seed)

    def step(self, states: Ints, turns: Ints | None) -> Ints:
        going = np.flatnonzero(states > self.ends[-1])
        going, entering = going[np.argsort(states[going])], []
        for seat, number, run in self._machine.at_pauses(states[going]) if len(going) else ():
            pause, places = self._machine.routines[seat].pauses[number], going[run]
            throws = list(pause.branches.values())
            taken = self._random.choice(
                len(throws), len(places), p=[n / sum(throws) for n in throws]
            )
            labels = list(pause.branches)
            for branch in np.unique(taken).tolist():
                those = places[taken == branch]
                entering.append((seat, labels[branch], those, states[those]))
            self.rolls += len(places) * (pause.set is not None)
        return self._machine.run(entering, states.copy()) & ~NEW_TURN


Sampler = Numbered | Packed


def play(
    match: Sampler, matches: int, most_rolls: int, timed: bool = False
) -> Iterator[tuple[list[int], Ints]]:
    """Yield how many more matches have reached each end, and their turns if they are `timed`.

    As one match ends, the next begins in its place.
    """
    states = match.starts.repeat(min(matches, _AT_ONCE))
    turns = np.ones(len(states) * timed, np.int64)
    to_begin, longest = matches - len(states), 0
    while len(states):
        if longest >= most_rolls:
            is_solved = most_rolls != LONGEST_UNSOLVED
            raise UsageError(
                f"a match was stopped, still going, after {longest:,} rolls",
                USE_ODDS
                if is_solved
                else "it may never end, if every `may` is answered yes"
                if match.policy
                else "give either sheet a likelier way to win",
            )
        for _ in range(_ROLLS_A_SWEEP):
            states = match.step(states, turns if timed else None)
        ended = np.flatnonzero(states <= match.ends[-1])
        reached = states.take(ended)
        counts = [int(np.count_nonzero(reached == end)) for end in match.ends]
        yield counts, turns[ended] if timed else turns
        reused, spare = ended[:to_begin], ended[to_begin:]
        states[reused] = match.starts[0]
        to_begin -= len(reused)
        longest = 0 if len(reused) else longest + _ROLLS_A_SWEEP
        if len(spare):
            states = np.delete(states, spare)
        if timed:
            turns[reused] = 1
            turns = np.delete(turns, spare)
