"""Solves a large layer by iteration, on as few of its states as will do.

A state with one branch, such as a `may` once it is answered, is skipped. Of the throws that remain,
the core is those that another leads to. The other states follow from the core in a step.
"""

from collections.abc import Iterable

import numpy as np

from matrixc.matrix.odds.krylov import refine
from matrixc.matrix.odds.machine import Ints
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.states import Group, Layer

STEPS = -1
"""The last column of the values counts the steps until the layer is left."""


def iterate(layer: Layer, rewards: Floats, values: Floats, errors: Floats) -> bool:
    """Improve a layer's `values`, and return whether each column is within its `errors`."""
    own, (onward, gained) = values[layer.states], _shortcuts(layer, rewards)
    throws, rewards = [], rewards.copy()
    for each in (each for each in layer.groups if len(each.targets) > 1):
        places = _places(layer, each.targets)
        rewards[layer.rows(each)] += _mean(each.chances, gained.take(places, axis=0))
        throws.append(each._replace(targets=np.where(places, onward.take(places), each.targets)))
    core = _Core(layer, throws, values.shape[1])
    estimate, left = own[core.rows], np.zeros_like(own)

    def residual() -> Floats:
        own[core.rows] = estimate
        for each in throws:
            left[layer.rows(each)] = rewards[layer.rows(each)] + rises([each], values)
        return core.sweep(np.zeros_like(estimate), left[core.rows])

    def tolerance(correction: Floats) -> tuple[Floats, float]:
        # A chance is held to so many decimals, and a count to so many digits.
        sizes = np.maximum(np.abs(estimate[0] + correction[0]), 1)
        steps = float(np.abs(estimate[:, STEPS] + correction[:, STEPS]).max())
        return errors * sizes, max(steps, 1)

    if not len(estimate):
        residual()
    elif not refine(estimate, residual, core.sweep, tolerance):
        return False
    left[core.rows] = 0
    own += left
    own[:] = values.take(onward[1:], axis=0) + gained[1:]
    return True


def rises(groups: Iterable[Group], values: Floats) -> Floats:
    """Return how much the values rise in a step, on average, from each state of some groups."""
    # Summing differences keeps the digits that decide a slow match.
    return np.concatenate(
        [_mean(g.chances, values.take(g.targets, axis=0) - values[g.states]) for g in groups]
    )


class _Core:
    """The throws that another leads to, at some `rows` of a layer, and their transitions."""

    def __init__(self, layer: Layer, throws: list[Group], columns: int) -> None:
        targets = [_places(layer, each.targets) for each in throws]
        is_core = np.zeros(layer.size + 1, bool)
        for places in targets:
            is_core[places] = True
        is_core[0] = False
        self.rows, numbers = np.flatnonzero(is_core) - 1, is_core.cumsum() * is_core
        self._scratch, self._parts = np.zeros((len(self.rows) + 1, columns)), []
        for each, places in zip(throws, targets, strict=True):
            rows = layer.rows(each)
            part = slice(*self.rows.searchsorted([rows.start, rows.stop]))
            if len(kept := self.rows[part] - rows.start):
                self._parts.append((part, each.chances, numbers.take(places.take(kept, axis=1))))

    def sweep(self, guess: Floats, added: Floats | None = None) -> Floats:
        """Take a Gauss-Seidel step, which is the preconditioner."""
        found = self._scratch[1:]
        found[:] = guess
        for part, chances, targets in reversed(self._parts):
            found[part] = _mean(chances, self._scratch.take(targets, axis=0))
            if added is not None:
                found[part] += added[part]
        return found.copy()


def _places(layer: Layer, states: Ints) -> Ints:
    """Number a layer's states from 1, and all others 0."""
    return np.asarray(np.maximum(states - (layer.states.start - 1), 0))


def _shortcuts(layer: Layer, rewards: Floats) -> tuple[Ints, Floats]:
    """Follow the states that have one branch. Return where each place leads, and what it gains."""
    onward = np.append(0, np.arange(layer.states.start, layer.states.stop))
    gained = np.zeros((len(onward), rewards.shape[1]))
    for each in (each for each in layer.groups if len(each.targets) == 1):
        rows = layer.rows(each)
        onward[1:][rows], gained[1:][rows] = each.targets[0], rewards[rows]
    while True:
        places = _places(layer, onward)
        further = np.where(places, onward.take(places), onward)
        if (further == onward).all():
            return onward, gained
        onward, gained = further, gained + gained.take(places, axis=0)


def _mean(chances: Floats, values: Floats) -> Floats:
    """Return the mean over a group's branches, which are the first axis of `values`."""
    if len(values) == 1:
        return np.asarray(values[0])
    return (chances @ values.reshape(len(values), -1)).reshape(values.shape[1:])
