"""The general solver: any match as one absorbing Markov chain, solved in floats a layer at a time.

A layer is solved by iteration, whose error is at most the residual times the expected throws within
the layer. A small layer is inverted instead, and so is one too slow for the iteration to converge.
"""

from collections.abc import Iterable
from contextlib import suppress
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.krylov import refine
from matrixc.matrix.odds.machine import ENDS, Ints
from matrixc.matrix.odds.markov import Floats, absorb
from matrixc.matrix.odds.states import Bools, Layer, StateSpace, Throw
from matrixc.matrix.play import endless_match

_ERROR = 1e-11
_MOST_THROWS_FOR_LU = 20_000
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
        values, scratch = np.zeros((2, self.space.size, len(_Value)))
        values[0, _Value.WINS] = 1
        for number, layer in enumerate(self.space.layers):
            if _size(layer) <= _SMALL_LAYER or not self._iterate(layer, values, scratch):
                self._inverted.add(number)
                values[layer.states] = 0
                values[layer.states] = self._inverse(layer) @ self._residual(layer, values)
            values[layer.states, _Value.THROWS_IN_LAYER] = scratch[layer.states] = 0
        return values

    def _residual(self, layer: Layer, values: Floats) -> Floats:
        """Return what one more throw would add to a layer's values."""
        parts = []
        for throw in layer.throws:
            # Summing differences keeps the digits that decide a slow match.
            rises = values.take(self._targets(throw), axis=0) - values[throw.states]
            part = _mean(self.chances(throw), rises)
            part[:, _Value.NEW_TURNS] += self.chances(throw) @ throw.begins_turn
            part[:, _Value.THROWS :] += 1
            parts.append(part)
        return np.concatenate(parts)

    def _iterate(self, layer: Layer, values: Floats, scratch: Floats) -> bool:
        """Solve a layer, with Gauss-Seidel sweeps as the preconditioner. `scratch` is all zero."""
        own, start = values[layer.states], layer.states.start
        throws = [(each.states, self.chances(each), self._targets(each)) for each in layer.throws]

        def sweep(guess: Floats, added: Floats | None = None) -> Floats:
            self.space.tick()
            scratch[layer.states] = guess
            for states, chances, targets in reversed(throws):
                scratch[states] = _mean(chances, scratch.take(targets, axis=0))
                if added is not None:
                    scratch[states] += added[states.start - start : states.stop - start]
            return scratch[layer.states].copy()

        def tolerance(correction: Floats) -> tuple[Floats, float]:
            # A chance is held to so many decimals, and a count to so many digits.
            sizes = np.maximum(np.abs(own[0] + correction[0]), 1)
            counts = own[:, _Value.THROWS_IN_LAYER] + correction[:, _Value.THROWS_IN_LAYER]
            return _ERROR * sizes, max(float(np.abs(counts).max()), 1)

        def residual() -> Floats:
            return sweep(np.zeros_like(own), self._residual(layer, values))

        with np.errstate(all="ignore"):
            return refine(own, residual, sweep, tolerance)

    def _inverse(self, layer: Layer) -> Floats:
        """Return the expected visits to each state of a layer, from each."""
        size = _size(layer)
        if size > _LARGEST_INVERTED:
            one, other = (each.name for each in self.chains)
            raise UsageError(
                f"a match between {one} and {other} is too long to measure",
                "give either sheet a likelier way to win, or smaller counters",
            )
        sources, targets, chances, _ = self.transitions(layer.throws)
        # The last column is for all that lies outside the layer.
        columns = np.where(targets < layer.states.start, size, targets - layer.states.start)
        cells = (sources - layer.states.start) * (size + 1) + columns
        table = np.bincount(cells, chances, size * (size + 1)).reshape(size, size + 1)
        with suppress(np.linalg.LinAlgError):
            visits = np.linalg.inv(np.eye(size) - table[:, :size]).astype(float)
            if np.abs(visits).sum(axis=1).max() < _MOST_THROWS_FOR_LU:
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
        most_throws = float(self._values[:, _Value.THROWS].max())
        visits = self.toss
        for number, layer in reversed(list(enumerate(self.space.layers))):
            moves, start = self.transitions(layer.throws), layer.states.start
            entering, leaves = visits[layer.states], moves.targets < start
            inner = moves.where(~leaves)
            inner = inner._replace(sources=inner.sources - start, targets=inner.targets - start)
            found = None if number in self._inverted else _visits(inner, entering, most_throws)
            visits[layer.states] = entering @ self._inverse(layer) if found is None else found
            visits += moves.where(leaves).forward(visits)
        return visits


def _visits(moves: Transitions, entering: Floats, most_throws: float) -> Floats | None:
    """Return the visits that follow from what enters some states, or None if iteration fails."""
    visits = np.zeros_like(entering)

    def residual() -> Floats:
        return entering + moves.forward(visits) - visits

    def tolerance(correction: Floats) -> tuple[Floats, float]:
        return _ERROR * np.abs(visits + correction).max(), most_throws

    with np.errstate(all="ignore"):
        return np.maximum(visits, 0) if refine(visits, residual, moves.forward, tolerance) else None


def _mean(chances: Floats, values: Floats) -> Floats:
    """Return the mean of some values along their first axis."""
    return (chances @ values.reshape(len(chances), -1)).reshape(values.shape[1:])


def _size(layer: Layer) -> int:
    return int(layer.states.stop - layer.states.start)


def _shares(throws: list[int]) -> Floats:
    total = sum(throws)
    return np.array([each / total for each in throws])
