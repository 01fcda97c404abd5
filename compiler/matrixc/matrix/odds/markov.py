"""Markov chains in floats, without subtraction.

`1 - p` rounds away the very chance that decides a slow match. Sums, products and quotients of
positive numbers lose nothing, however small they are. Every function here also takes stacks of
matrices.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

NEGLIGIBLE = 1e-20


def absorb(table: Floats, tallies: int = 0) -> Floats:
    """From each state, the chance to leave by each exit, and what is tallied on the way.

    A row of `table` holds the chances of each state, then of each exit, then `tallies` amounts
    that a visit adds. A state with no way out gives NaN.
    """
    size = table.shape[-2]
    if size == 1:
        leaving = table[..., 1 : table.shape[-1] - tallies].sum(axis=-1, keepdims=True)
        return np.asarray(table[..., 1:] / leaving)
    # To the first half of the states, the second half are just more exits.
    half = size // 2
    first = absorb(table[..., :half, :], tallies)
    second = absorb(table[..., half:, half:] + table[..., half:, :half] @ first, tallies)
    first = first[..., size - half :] + first[..., : size - half] @ second
    return np.concatenate([first, second], axis=-2)


def doublings(chances: Floats) -> Iterator[Floats]:
    """The chances after 1, 2, 4, 8... steps."""
    while True:
        yield chances
        chances = chances @ chances
        # Left alone, the rounding error in a row's sum would double with every squaring.
        chances /= chances.sum(axis=-1, keepdims=True)


def first_steps(chances: Floats, count: int) -> tuple[Floats, Floats]:
    """Where state 0 leads in 0 to `count - 1` steps, and the chances after `count` steps.

    `count` is a power of two.
    """
    walk = np.zeros((*chances.shape[:-2], count, chances.shape[-1]))
    walk[..., 0, 0] = 1
    powers = doublings(chances)
    done = 1
    while done < count:
        np.matmul(walk[..., :done, :], next(powers), out=walk[..., done : 2 * done, :])
        done *= 2
    return walk, next(powers)
