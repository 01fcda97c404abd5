"""Sums over all the rounds of a pair of fighters, without building the chain of pairs.

A value for each pair of positions is a matrix `X`, and one round maps it to a sum of terms
`A @ X @ B.T`. The term in which nobody is sent back is summed by doubling, and GMRES sees to the
others. GMRES loses as many digits as a match has send-backs, so very slow pairs are solved by
elimination instead, which loses none.
"""

from collections.abc import Callable
from itertools import count
from math import hypot

import numpy as np
from numpy.typing import NDArray

from matrixc.matrix.odds.markov import Floats, absorb
from matrixc.matrix.odds.runs import Runs

_NEGLIGIBLE = 1e-17
_RESIDUAL = 1e-14
MOST_SEND_BACKS = 10_000
_MOST_ELIMINATED = 2500
_BASIS = 40_000_000
_LONGEST_BASIS = 300
_RESTARTS = 5

_Terms = list[tuple[Floats, Floats]]


class TooSlowError(Exception):
    """The pair is too slow for GMRES and too large for elimination."""


class Rounds:
    """The rounds of a pair while nobody loses a life. Each fighter has a run, the first first."""

    def __init__(self, first: Runs, second: Runs, tick: Callable[[], None]) -> None:
        self._tick = tick
        ours, theirs = first.run, second.run
        self._quiet = ours.passes, theirs.passes
        self._sending: _Terms = []
        if first.chain.sends_back:
            self._sending.append((ours.sends, theirs.passes[second.homes]))
        if second.chain.sends_back:
            self._sending.append((ours.passes @ first.sent_home, theirs.sends))
        if len(self._sending) == 2:
            self._sending.append((ours.sends @ first.sent_home, theirs.sends[second.homes]))
        self._leaps: _Terms = []
        for doubled in count():
            one, other = first.leap(doubled), second.leap(doubled)
            if one.sum(axis=1).max() * other.sum(axis=1).max() <= _NEGLIGIBLE:
                break
            self._leaps.append((one, other))
        we_fall, they_fall = ((run.wins + run.loses).sum(axis=1) for run in (ours, theirs))
        self._falls = (
            we_fall[:, None]
            + np.outer(ours.passes.sum(axis=1), they_fall)
            + np.outer(ours.sends.sum(axis=1), they_fall[second.homes])
        )
        self.trapped = ~self.leading_to(self._falls > 0)
        """The pairs of positions from which no life can ever be lost."""
        self._inverse: Floats | None = None

    def leading_to(self, marked: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Return the pairs of positions that are marked, or can lead to one that is."""
        while marked.any() and not marked.all():
            more = marked | (_apply([self._quiet, *self._sending], marked.astype(float)) > 0)
            if (more == marked).all():
                break
            marked = more
        return marked

    def total(self, amounts: Floats, *, forward: bool = False) -> Floats:
        """Return, from each pair of positions, the sum of `amounts` over all the rounds to come.

        With `forward`, return the rounds that begin in each, if `amounts` enter there. `amounts` is
        a stack of matrices.
        """
        amounts = amounts * ~self.trapped
        if self._inverse is None:
            if (found := self._iterate(amounts, forward)) is not None:
                return found
            self._inverse = self._eliminate()
        inverse = self._inverse if forward else self._inverse.T
        return np.asarray(amounts.reshape(len(amounts), -1) @ inverse).reshape(amounts.shape)

    def _iterate(self, amounts: Floats, forward: bool) -> Floats | None:
        leaps, sending = (
            [(one.T, other.T) for one, other in terms] if forward else terms
            for terms in (self._leaps, self._sending)
        )

        def quietly(values: Floats) -> Floats:
            self._tick()
            for one, other in leaps:
                values = values + one @ values @ other.T
            return values

        if not sending:
            return quietly(amounts)
        scale = amounts.max(axis=(1, 2), keepdims=True)
        scale[scale == 0] = 1
        amounts = amounts / scale
        found = _gmres(lambda values: values - _apply(sending, quietly(values)), amounts)
        if found is None or not np.abs(found).max() < MOST_SEND_BACKS:
            return None
        return np.asarray(quietly(np.maximum(found, 0)) * scale)

    def _eliminate(self) -> Floats:
        size = self._falls.size
        if size > _MOST_ELIMINATED:
            raise TooSlowError
        chances = sum((np.kron(*term) for term in self._sending), np.kron(*self._quiet))
        leaving = (self._falls + self.trapped).reshape(size, 1)
        return absorb(np.hstack([chances, leaving, np.eye(size)]), tallies=size)[:, 1:]


def _apply(terms: _Terms, values: Floats) -> Floats:
    first, *rest = (one @ values @ other.T for one, other in terms)
    return sum(rest, first)


def _gmres(operator: Callable[[Floats], Floats], wanted: Floats) -> Floats | None:
    """Return what a linear operator maps to `wanted`, or None if that is not found soon."""
    found, left = np.zeros_like(wanted), wanted
    enough = _RESIDUAL * float(np.linalg.norm(wanted))
    for _ in range(_RESTARTS):
        change, residual = _least_residual(operator, left, enough)
        found += change
        if residual <= enough:
            return found
        left = wanted - operator(found)
    return None


def _least_residual(
    operator: Callable[[Floats], Floats], wanted: Floats, enough: float
) -> tuple[Floats, float]:
    """Return the best answer in one Krylov basis, and the norm of what it leaves."""
    goal = [float(np.linalg.norm(wanted))]
    if goal[0] <= enough:
        return np.zeros_like(wanted), goal[0]
    longest = min(_LONGEST_BASIS, _BASIS // wanted.size, wanted.size)
    basis, triangle = np.empty((longest, wanted.size)), np.zeros((longest, longest))
    turns: list[tuple[float, float]] = []
    fresh, length = wanted.ravel(), goal[0]
    for at in range(longest):
        basis[at] = fresh / length
        fresh, known = operator(basis[at].reshape(wanted.shape)).ravel(), basis[: at + 1]
        # One pass of Gram-Schmidt leaves too much rounding error.
        parts = known @ fresh
        fresh = fresh - parts @ known
        again = known @ fresh
        fresh -= again @ known
        length, column = float(fresh @ fresh) ** 0.5, (parts + again).tolist()
        for row, (cos, sin) in enumerate(turns):
            upper, lower = column[row : row + 2]
            column[row : row + 2] = cos * upper + sin * lower, cos * lower - sin * upper
        if not (diagonal := hypot(column[at], length)):
            break
        turns.append((column[at] / diagonal, length / diagonal))
        triangle[: at + 1, at] = *column[:at], diagonal
        goal[at:] = turns[at][0] * goal[at], -turns[at][1] * goal[at]
        if abs(goal[-1]) <= enough:
            break
    size = len(turns)
    weights = np.linalg.solve(triangle[:size, :size], goal[:size])
    return (weights @ basis[:size]).reshape(wanted.shape), abs(goal[-1])
