"""The general solver in exact fractions.

A block is the states that share the value of every falling variable, such as both fighters' lives.
Blocks are followed from the start on. Most are alike, so each kind is solved only once, in small
integers.
"""

from collections import defaultdict
from functools import cache, cached_property
from math import log10
from typing import NamedTuple, cast

import numpy as np
from flint import fmpq, fmpq_mat, fmpz_mat

from matrixc.core.errors import UsageError
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.layers import Transitions
from matrixc.matrix.odds.machine import DRAW, ENDS
from matrixc.matrix.odds.solver import Solver

_MOST_STATES = 200_000
# These are the seconds for a unit of each kind of work, fitted to timings.
_PAIR, _STATE, _INVERT, _LIFT, _FOLLOW = 0.02, 2e-5, 7e-10, 7e-10, 6e-10

_Entries = tuple[tuple[int, int, int], ...]
"""A sparse matrix: rows, columns, and counts of throws to add there."""


class _Block(NamedTuple):
    states: list[int]
    entrances: list[int]
    """Those of the states that another block, or the start, leads to."""


def small_solver(one: Chain, other: Chain) -> Solver:
    """Return a match's solver, or raise `TooLargeError` if it is far too large for fractions."""
    if choosing := next((each for each in (one, other) if each.chooses), None):
        raise UsageError(
            f"{choosing.name} has a `may`, and best play is not worked out in fractions",
            "leave out --exact: decimals are good to 7 places",
        )
    return Solver(one, other, most=_MOST_STATES)


class ExactSolver:
    """A match in which the seat `first` goes first."""

    def __init__(self, solver: Solver, first: int) -> None:
        self._solver, self._first = solver, first
        self._space, self._blocks = solver.space, _blocks(solver, first)

    @property
    def is_endless(self) -> bool:
        return self._solver.is_endless(self._first)

    @cached_property
    def seconds(self) -> float:
        """An estimate of the time that `figures` takes."""
        digits = np.zeros(self._space.size)
        for each in self._solver.groups:
            digits[each.states] = log10(sum(self._solver.throws(each)))
        shapes = [(len(own), len(doors), digits[own].sum().round()) for own, doors in self._blocks]
        depth = len(self._space.layers)
        # Of blocks that are alike, the one with the most entrances takes most of the time.
        kinds = {(size, long): n for size, n, long in sorted(shapes)}
        return float(
            _PAIR
            + _STATE * self._space.size
            + sum(
                size**2 * (_INVERT * size + _LIFT * long * n) for (size, long), n in kinds.items()
            )
            + sum(_FOLLOW * n * (n + 10) * (long * depth) ** 1.3 for _, n, long in shapes)
        )

    def figures(self) -> tuple[fmpq, ...]:
        """Return the first's wins, the turns, the rolls and the draws. The match must end."""
        transitions, visits = self._transitions(), cache(_visits)

        @cache
        def totals(staying: _Entries, entrances: tuple[int, ...], leaving: _Entries) -> fmpq_mat:
            return visits(staying, entrances) * _matrix(leaving)

        entering: dict[int, fmpq] = defaultdict(fmpq, {self._space.starts[self._first]: fmpq(1)})
        turns, rolls = fmpq(1), fmpq(0)
        for states, entrances in self._blocks:
            number = {state: at for at, state in enumerate(states)}
            # The columns of `leaving` are new turns, rolls, and then each of the `exits`.
            staying, leaving, exits = [], [], dict[int, int]()
            for state, at in number.items():
                for throws, target, begins_turn, is_roll in transitions[state]:
                    staying.append((at, at, throws))
                    leaving += [(at, 0, throws * begins_turn), (at, 1, throws * is_roll)]
                    if target in number:
                        staying.append((number[target], at, -throws))
                    else:
                        leaving.append((at, exits.setdefault(target, 2 + len(exits)), throws))
            found = totals(tuple(staying), tuple(number[at] for at in entrances), tuple(leaving))
            chances = fmpq_mat([[entering.pop(state, 0) for state in entrances]])
            more_turns, more_rolls, *onward = (chances * found).entries()
            turns, rolls = turns + more_turns, rolls + more_rolls
            for target, chance in zip(exits, onward, strict=True):
                entering[target] += chance
        return entering[self._first], turns, rolls, entering[DRAW]

    def _transitions(self) -> dict[int, list[tuple[int, int, bool, bool]]]:
        """Return each state's branches: throws, target, and if a turn or a roll counts."""
        found = {}
        for group in self._solver.groups:
            throws = self._solver.throws(group)
            are_rolls = [self._solver.pause(group).set is not None] * len(throws)
            columns = zip(group.targets.T.tolist(), group.begins_turn.T.tolist(), strict=True)
            for state, (targets, begin) in enumerate(columns, start=group.states.start):
                found[state] = list(zip(throws, targets, begin, are_rolls, strict=True))
        return found


def _blocks(solver: Solver, first: int) -> list[_Block]:
    """Return the blocks in the order in which a match can pass through them."""
    space = solver.space
    block_of = np.unique(space.heights.T, axis=0, return_inverse=True)[1].ravel()
    sources, targets, _, _ = Transitions.of(solver.groups)
    entered = {space.starts[first], *targets[block_of[sources] != block_of[targets]].tolist()}
    blocks = [_Block([], []) for _ in range(block_of.max() + 1)]
    for state in np.flatnonzero(~solver.endless)[ENDS:].tolist():
        blocks[block_of[state]].states.append(state)
        if state in entered:
            blocks[block_of[state]].entrances.append(state)
    return [each for each in reversed(blocks) if each.entrances]


def _visits(staying: _Entries, entrances: tuple[int, ...]) -> fmpq_mat:
    """Return, from each entrance, the visits to each state divided by the throws of its dice."""
    matrix = _matrix(staying)
    starts = fmpz_mat(matrix.nrows(), len(entrances))
    for column, row in enumerate(entrances):
        starts[row, column] = 1
    return cast(fmpq_mat, matrix.solve(starts)).transpose()


def _matrix(entries: _Entries) -> fmpz_mat:
    rows, columns, _ = zip(*entries, strict=True)
    matrix = fmpz_mat(max(rows) + 1, max(columns) + 1)
    for row, column, count in entries:
        matrix[row, column] += count
    return matrix
