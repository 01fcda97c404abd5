"""Solves one layer of an absorbing Markov chain, in floats.

A layer is solved by iteration, whose error is at most the residual times the expected steps within
the layer. A small layer is inverted instead, and so is one too slow for the iteration to converge.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from matrixc.matrix.odds.krylov import refine
from matrixc.matrix.odds.machine import Ints
from matrixc.matrix.odds.markov import Floats, absorb
from matrixc.matrix.odds.states import Bools, Group, Layer

_ERROR = 1e-11
_MOST_STEPS_FOR_LU = 20_000
_SMALL_LAYER, _LARGEST_INVERTED = 200, 5_000

STEPS = -1
"""The last column of the values counts the steps until the layer is left."""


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


def solve(layer: Layer, rewards: Floats, values: Floats) -> bool:
    """Fill in a layer's `values`, given those of earlier layers and the `rewards` of each visit.

    Returns whether iteration was used.
    """
    if layer.size > _SMALL_LAYER and _iterate(layer, rewards, values):
        return True
    values[layer.states] = 0
    values[layer.states] = _inverse(layer) @ (rewards + _rises(layer.groups, values))
    return False


def error(layer: Layer, scores: Floats, steps: float) -> float:
    """Return a bound on the error that a layer adds to its scores, which have no rewards."""
    return float(np.abs(_rises(layer.groups, scores)).max()) * steps


def _rises(groups: Iterable[Group], values: Floats) -> Floats:
    # Summing differences keeps the digits that decide a slow match.
    return np.concatenate(
        [_mean(g.chances, values.take(g.targets, axis=0) - values[g.states]) for g in groups]
    )


def _iterate(layer: Layer, rewards: Floats, values: Floats) -> bool:
    """Iterate on the throws that another throw of the layer leads to. The rest follow from them."""
    start, size, own = layer.states.start, layer.size, values[layer.states]

    def place(states: Ints) -> Ints:
        """Number the layer's states from 1, and all others 0."""
        return np.maximum(states - (start - 1), 0)

    onward, gained = _shortcuts(layer, rewards, place)
    throws = [each for each in layer.groups if len(each.targets) > 1]
    targets = [place(each.targets) for each in throws]
    rewards = rewards.copy()
    for at, each in enumerate(throws):
        rows = slice(each.states.start - start, each.states.stop - start)
        rewards[rows] += _mean(each.chances, gained.take(targets[at], axis=0))
        ends = np.where(targets[at], onward.take(targets[at]), each.targets)
        throws[at], targets[at] = each._replace(targets=ends), place(ends)

    is_core = np.zeros(size + 1, bool)
    for each in targets:
        is_core[each] = True
    is_core[0] = False
    core, numbers = np.flatnonzero(is_core) - 1, is_core.cumsum() * is_core
    parts = []
    for each, places in zip(throws, targets, strict=True):
        first, last = core.searchsorted([each.states.start - start, each.states.stop - start])
        if first < last:
            inner = numbers.take(places.take(core[first:last] + start - each.states.start, axis=1))
            parts.append((slice(first, last), each.chances, inner))
    estimate, scratch = own[core], np.zeros((len(core) + 1, values.shape[1]))

    def residual() -> Floats:
        own[core] = estimate
        rises = np.zeros_like(own)
        for each in throws:
            rises[each.states.start - start : each.states.stop - start] = _rises([each], values)
        return np.asarray(rewards + rises)

    def sweep(guess: Floats, added: Floats | None = None) -> Floats:
        """Take a Gauss-Seidel step, which is the preconditioner."""
        found = scratch[1:]
        found[:] = guess
        for rows, chances, inner in reversed(parts):
            found[rows] = _mean(chances, scratch.take(inner, axis=0))
            if added is not None:
                found[rows] += added[rows]
        return found.copy()

    def tolerance(correction: Floats) -> tuple[Floats, float]:
        # A chance is held to so many decimals, and a count to so many digits.
        sizes = np.maximum(np.abs(estimate[0] + correction[0]), 1)
        return _ERROR * sizes, max(
            float(np.abs(estimate[:, STEPS] + correction[:, STEPS]).max()), 1
        )

    left = rewards

    def preconditioned() -> Floats:
        nonlocal left
        left = residual()
        return sweep(np.zeros_like(estimate), left[core])

    if not len(core):
        left = residual()
    elif not refine(estimate, preconditioned, sweep, tolerance):
        return False
    left[core] = 0
    own += left
    own[:] = values.take(onward[1:], axis=0) + gained[1:]
    return True


def _shortcuts(layer: Layer, rewards: Floats, place: Callable[[Ints], Ints]) -> tuple[Ints, Floats]:
    """Follow the states that have one branch. Return where each place leads, and what it gains."""
    start = layer.states.start
    onward = np.append(0, np.arange(start, layer.states.stop))
    gained = np.zeros((len(onward), rewards.shape[1]))
    for each in layer.groups:
        if len(each.targets) == 1:
            rows = slice(each.states.start - start, each.states.stop - start)
            onward[1:][rows], gained[1:][rows] = each.targets[0], rewards[rows]
    while True:
        places = place(onward)
        further = np.where(places, onward.take(places), onward)
        if (further == onward).all():
            return onward, gained
        onward, gained = further, gained + gained.take(places, axis=0)


def visit(layer: Layer, visits: Floats, most_steps: float, iterate: bool) -> None:
    """Turn what enters a layer into its expected visits, and add what then enters the others."""
    moves, start = Transitions.of(layer.groups), layer.states.start
    entering, leaves = visits[layer.states], moves.targets < start
    inner = moves.where(~leaves)
    inner = inner._replace(sources=inner.sources - start, targets=inner.targets - start)
    found = total(inner, entering, most_steps) if iterate else None
    visits[layer.states] = entering @ _inverse(layer) if found is None else found
    leaving = moves.where(leaves)
    np.add.at(visits, leaving.targets, visits.take(leaving.sources) * leaving.chances)


def total(moves: Transitions, entering: Floats, most_steps: float) -> Floats | None:
    """Return the visits that follow from what enters some states, or None if iteration fails."""
    visits = np.zeros_like(entering)

    def residual() -> Floats:
        return entering + moves.forward(visits) - visits

    def tolerance(correction: Floats) -> tuple[Floats, float]:
        return _ERROR * np.abs(visits + correction).max(), most_steps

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


def _mean(chances: Floats, values: Floats) -> Floats:
    """Return the mean over a group's branches, which are the first axis of `values`."""
    if len(values) == 1:
        return np.asarray(values[0])
    return (chances @ values.reshape(len(values), -1)).reshape(values.shape[1:])
