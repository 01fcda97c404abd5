"""Finds the fixed point of a contraction, by iteration with Anderson acceleration.

SciPy has no build that the playground can install, so this needs only numpy.
"""

from collections.abc import Callable, Iterator
from itertools import cycle

import numpy as np

from matrixc.matrix.odds.markov import Floats

_MEMORY = 8
# The latest residuals become nearly parallel. This keeps their least squares problem solvable.
_RIDGE = 1e-12


def iterates(step: Callable[[Floats], Floats], guess: Floats) -> Iterator[tuple[Floats, Floats]]:
    """Yield ever better estimates, each with the change that its last step made.

    The next guess is the mixture of the latest estimates whose change would be least.
    """
    estimates, changes = np.zeros((2, _MEMORY, guess.size))
    products = np.zeros((_MEMORY, _MEMORY))
    for count, slot in enumerate(cycle(range(_MEMORY)), start=1):
        estimates[slot] = step(guess).ravel()
        np.subtract(estimates[slot], guess.ravel(), out=changes[slot])
        yield estimates[slot].reshape(guess.shape), changes[slot].reshape(guess.shape)
        products[slot] = products[:, slot] = changes @ changes[slot]
        known = products[:count, :count]
        weights = np.linalg.solve(known + _RIDGE * np.diag(known.diagonal()), np.ones(len(known)))
        guess = (weights / weights.sum() @ estimates[:count]).reshape(guess.shape)
