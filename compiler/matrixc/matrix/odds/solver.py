"""The general solver: any match as one absorbing Markov chain, solved in floats a layer at a time.

A layer is solved by iteration, whose error is at most the last change times the expected throws
within the layer. A small layer is inverted instead, and so is one too slow for that bound.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import IntEnum
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.fixed_point import iterates
from matrixc.matrix.odds.machine import ENDS, Ints
from matrixc.matrix.odds.markov import Floats, absorb
from matrixc.matrix.odds.states import Bools, Layer, StateSpace, Throw
from matrixc.matrix.play import endless_match

_ERROR = 1e-11
# Past this many throws in a layer, rounding alone would use up the error allowed.
_MOST_THROWS = 20_000
_MOST_SWEEPS = 20_000
_SMALL_LAYER, _LARGEST_INVERTED = 200, 5_000


class _Value(IntEnum):
    """What is solved for each state: seat 0's chance to win, and three expected counts."""

    WINS = 0
    NEW_TURNS = 1
    THROWS = 2
    THROWS_IN_LAYER = 3


class Transitions(NamedTuple):
    """A sparse matrix of transitions, with an entry at each index."""

    sources: Ints
    targets: Ints
    chances: Floats
    begins_turn: Bools

    def where(self, chosen: Bools) -> "Transitions":
        return Transitions(*(each[chosen] for each in self))  # type: ignore[arg-type]

    def forward(self, shares: Floats) -> Floats:
        """Return where one step takes a distribution over the states."""
        moved = shares.take(self.sources) * self.chances
        return np.bincount(self.targets, moved, len(shares)).astype(float, copy=False)


class Solver:
    """A match between the fighters of seats 0 and 1. `space` is theirs, if it is known already."""

    def __init__(self, one: Chain, other: Chain, space: StateSpace | None = None) -> None:
        self.chains = one, other
        self.space = space or StateSpace(one.routine, other.routine)
        self._chances = [
            [_shares(chain.branch_throws(coin)) for coin in range(len(chain.routine.sets))]
            for chain in self.chains
        ]
        self._inverted: set[int] = set()

    def chances(self, throw: Throw) -> Floats:
        """Return the chance of each branch of a throw."""
        return self._chances[throw.seat][throw.coin]

    def transitions(self, throws: Iterable[Throw]) -> Transitions:
        """Return the transitions of some throws. An endless state leads to an end instead."""
        parts = [
            (
                np.tile(np.arange(each.states.start, each.states.stop), len(each.targets)),
                self._targets(each).ravel(),
                self.chances(each).repeat(each.targets.shape[1]),
                each.begins_turn.ravel(),
            )
            for each in throws
        ]
        return Transitions(*map(np.concatenate, zip(*parts, strict=True)))

    # Matches that may never end

    @cached_property
    def endless(self) -> Bools:
        """Whether the match may never end, from each state."""
        trapped = ~self._leading_to(np.arange(self.space.size) < ENDS)
        return self._leading_to(trapped) if trapped.any() else trapped

    def is_endless(self, first: int) -> bool:
        """Return whether the match may never end, if this seat goes first."""
        return bool(self.endless[self.space.starts[first]])

    def _leading_to(self, marked: Bools) -> Bools:
        """Mark each state from which a marked one can be reached."""
        for states, throws in self.space.layers:
            count = -1
            while count < (count := int(marked[states].sum())) < states.stop - states.start:
                for each in reversed(throws):
                    marked[each.states] |= marked[each.targets[self.chances(each) > 0]].any(axis=0)
        return marked

    def _targets(self, throw: Throw) -> Ints:
        # This keeps every figure finite. No other state leads to these, so theirs are still right.
        endless = self.endless[throw.states]
        return np.where(endless, 0, throw.targets) if endless.any() else throw.targets

    # Values, from the ends back

    def figures(self, first: int) -> tuple[float, float, float]:
        """Return the chance that the seat which goes first wins, the turns and the rolls.

        Raises `UsageError` if the match may never end, or is too slow to measure.
        """
        if self.is_endless(first):
            raise endless_match(*(each.name for each in self.chains))
        wins, new_turns, rolls, _ = self._values[self.space.starts[first]].tolist()
        return min(max(1 - wins if first else wins, 0.0), 1.0), 1 + new_turns, rolls

    @property
    def after_toss(self) -> float:
        """Seat 0's chance to win when a toss decides who goes first. Raises as `figures` does."""
        return (self.figures(0)[0] + 1 - self.figures(1)[0]) / 2

    @cached_property
    def wins(self) -> Floats:
        """Seat 0's chance to win from each state, or NaN if the match may never end."""
        return np.where(self.endless, np.nan, self._values[:, _Value.WINS])

    @cached_property
    def _values(self) -> Floats:
        values = np.zeros((self.space.size, len(_Value)))
        values[0, _Value.WINS] = 1
        for number, layer in enumerate(self.space.layers):
            parts = [self._equations(each, values) for each in layer.throws]
            if _size(layer) <= _SMALL_LAYER or not self._iterate(layer, parts, values):
                self._inverted.add(number)
                values[layer.states] = 0
                first_throw = np.concatenate([part() for part in parts])
                values[layer.states] = self._inverse(layer) @ first_throw
            values[layer.states, _Value.THROWS_IN_LAYER] = 0
        return values

    def _equations(self, throw: Throw, values: Floats) -> Callable[[], Floats]:
        """Return a function that gives the values before a throw, from those after it."""
        chances, targets = self.chances(throw), self._targets(throw)
        counts = np.ones((targets.shape[1], len(_Value)))
        counts[:, _Value.WINS], counts[:, _Value.NEW_TURNS] = 0, chances @ throw.begins_turn

        def before() -> Floats:
            after = values.take(targets, axis=0).reshape(len(chances), -1)
            return counts + (chances @ after).reshape(counts.shape)

        return before

    def _iterate(self, layer: Layer, parts: list[Callable[[], Floats]], values: Floats) -> bool:
        """Solve a layer by Gauss-Seidel sweeps, and return whether that was precise enough."""

        def sweep(guess: Floats) -> Floats:
            self.space.tick()
            values[layer.states] = guess
            for throw, before in zip(layer.throws[::-1], parts[::-1], strict=True):
                values[throw.states] = before()
            return values[layer.states]

        for estimate, change in islice(iterates(sweep, values[layer.states].copy()), _MOST_SWEEPS):
            throws = estimate[:, _Value.THROWS_IN_LAYER].max()
            if not abs(throws) < _MOST_THROWS:
                return False
            # A count is held to a share of its size. One state rules out most sweeps cheaply.
            allowed = _ERROR / max(throws, 1) * np.maximum(np.abs(estimate[0]), 1)
            if (np.abs(change[0]) <= allowed).all() and (np.abs(change) <= allowed).all():
                return True
        return False

    def _inverse(self, layer: Layer) -> Floats:
        """Return the expected visits to each state of a layer, from each."""
        size = _size(layer)
        if size > _LARGEST_INVERTED:
            one, other = (each.name for each in self.chains)
            raise UsageError(
                f"a match between {one} and {other} is too long to measure:"
                f" one life can take over {_MOST_THROWS:,} rolls",
                "give either sheet a likelier way to win, or smaller counters",
            )
        sources, targets, chances, _ = self.transitions(layer.throws)
        # The last column is for all that lies outside the layer.
        columns = np.where(targets < layer.states.start, size, targets - layer.states.start)
        cells = (sources - layer.states.start) * (size + 1) + columns
        table = np.bincount(cells, chances, size * (size + 1)).reshape(size, size + 1)
        with suppress(np.linalg.LinAlgError):
            visits = np.linalg.inv(np.eye(size) - table[:, :size]).astype(float)
            if np.abs(visits).sum(axis=1).max() < _MOST_THROWS:
                return visits
        # LU loses a digit for each digit in the count of throws. This is slower, and loses none.
        return absorb(np.hstack([table, np.eye(size)]), rewards=size)[:, 1:]

    # Visits, from the start on

    @property
    def toss(self) -> Floats:
        """The distribution of the first state, when a toss decides who goes first."""
        shares = np.zeros(self.space.size)
        shares[self.space.starts] = 0.5
        return shares

    @cached_property
    def visits(self) -> Floats:
        """The expected throws in each state, after a toss. The match must always end."""
        most_throws = self._values[:, _Value.THROWS].max()
        visits = self.toss
        for number, layer in reversed(list(enumerate(self.space.layers))):
            moves, start = self.transitions(layer.throws), layer.states.start
            entering, leaves = visits[layer.states], moves.targets < start
            if number in self._inverted:
                visits[layer.states] = entering @ self._inverse(layer)
            else:
                inner = moves.where(~leaves)
                inner = inner._replace(sources=inner.sources - start, targets=inner.targets - start)
                visits[layer.states] = _total(inner, entering, min(most_throws, _MOST_THROWS))
            visits += moves.where(leaves).forward(visits)
        return visits


def _total(moves: Transitions, entering: Floats, most_throws: float) -> Floats:
    """Return the visits that follow from what enters some states."""
    steps = iterates(lambda visits: entering + moves.forward(visits), entering)
    for visits, change in islice(steps, _MOST_SWEEPS):
        if np.abs(change).sum() * most_throws <= _ERROR * max(visits.sum(), 1):
            break
    return np.maximum(visits, 0)


def _size(layer: Layer) -> int:
    return int(layer.states.stop - layer.states.start)


def _shares(throws: list[int]) -> Floats:
    total = sum(throws)
    return np.array([each / total for each in throws])
