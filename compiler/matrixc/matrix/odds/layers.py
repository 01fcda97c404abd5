"""Solves one layer of an absorbing Markov chain, in floats.

A layer is solved by iteration, whose error is at most the residual times the expected steps within
the layer. A small layer is inverted instead, and so is one too slow for the iteration to converge.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from matrixc.matrix.odds.iteration import iterate, rises
from matrixc.matrix.odds.krylov import refine
from matrixc.matrix.odds.machine import Ints
from matrixc.matrix.odds.markov import Floats, absorb
from matrixc.matrix.odds.states import Bools, Group, Layer

ERROR = 1e-11
_MOST_STEPS_FOR_LU = 20_000
_SMALL_LAYER, _LARGEST_INVERTED = 200, 5_000


class TooSlowError(Exception):
    """A layer is too slow for iteration, and too large to invert."""


class Transitions(NamedTuple):
    """A sparse matrix of transitions, with an entry at each index."""

    sources: Ints
    targets: Ints
    chances: Floats
    begins_turn: Bools

    @classmethod
    def of(cls, groups: Iterable[Group]) -> "Transitions":
        parts = [
            (
                np.tile(np.arange(each.states.start, each.states.stop), len(each.targets)),
                each.targets.ravel(),
                each.chances.repeat(each.targets.shape[1]),
                each.begins_turn.ravel(),
            )
            for each in groups
        ]
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, chosen: Bools) -> "Transitions":
        return Transitions(*(each[chosen] for each in self))  # type: ignore[arg-type]

    def forward(self, shares: Floats) -> Floats:
        """Return where one step takes a distribution over the states."""
        moved = shares.take(self.sources) * self.chances
        return np.bincount(self.targets, moved, len(shares)).astype(float, copy=False)


def spread_back(layer: Layer, marked: Bools) -> None:
    """Mark each state of a layer from which a marked one can be reached."""
    count = -1
    while count < (count := int(marked[layer.states].sum())) < layer.size:
        for each in reversed(layer.groups):
            marked[each.states] |= marked[each.targets[each.chances > 0]].any(axis=0)


def solve(layer: Layer, rewards: Floats, values: Floats, errors: Floats) -> bool:
    """Fill in a layer's `values`, given those of earlier layers and the `rewards` of each visit.

    `errors` has the error allowed in each column. Returns whether iteration was used.
    """
    if layer.size > _SMALL_LAYER and iterate(layer, rewards, values, errors):
        return True
    values[layer.states] = 0
    values[layer.states] = _inverse(layer) @ (rewards + rises(layer.groups, values))
    return False


def error(layer: Layer, scores: Floats, steps: float) -> float:
    """Return a bound on the error that a layer adds to its scores, which have no rewards."""
    return float(np.abs(rises(layer.groups, scores)).max()) * steps


def visit(layer: Layer, visits: Floats, most_steps: float, iterated: bool) -> None:
    """Turn what enters a layer into its expected visits, and add what then enters the others."""
    moves, start = Transitions.of(layer.groups), layer.states.start
    entering, leaves = visits[layer.states], moves.targets < start
    inner = moves.where(~leaves)
    inner = inner._replace(sources=inner.sources - start, targets=inner.targets - start)
    found = total(inner, entering, most_steps) if iterated else None
    visits[layer.states] = entering @ _inverse(layer) if found is None else found
    leaving = moves.where(leaves)
    np.add.at(visits, leaving.targets, visits.take(leaving.sources) * leaving.chances)


def total(moves: Transitions, entering: Floats, most_steps: float) -> Floats | None:
    """Return the visits that follow from what enters some states, or None if iteration fails."""
    visits = np.zeros_like(entering)

    def residual() -> Floats:
        return entering + moves.forward(visits) - visits

    def tolerance(correction: Floats) -> tuple[Floats, float]:
        return ERROR * np.abs(visits + correction).max(), most_steps

    return np.maximum(visits, 0) if refine(visits, residual, moves.forward, tolerance) else None


def _inverse(layer: Layer) -> Floats:
    """Return the expected visits to each state of a layer, from each."""
    if (size := layer.size) > _LARGEST_INVERTED:
        raise TooSlowError
    sources, targets, chances, _ = Transitions.of(layer.groups)
    # The last column is for all that lies outside the layer.
    columns = np.where(targets < layer.states.start, size, targets - layer.states.start)
    cells = (sources - layer.states.start) * (size + 1) + columns
    table = np.bincount(cells, chances, size * (size + 1)).reshape(size, size + 1)
    with suppress(np.linalg.LinAlgError):
        visits = np.linalg.inv(np.eye(size) - table[:, :size]).astype(float)
        if np.abs(visits).sum(axis=1).max() < _MOST_STEPS_FOR_LU:
            return visits
    # LU loses a digit for each digit in the count of steps. This is slower, and loses none.
    return absorb(np.hstack([table, np.eye(size)]), rewards=size)[:, 1:]
