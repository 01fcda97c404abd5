"""Solves Markov chains in floats, without subtraction.

`1 - p` rounds away the very chance that decides a slow match. Sums, products and quotients of
positive numbers lose nothing, however small they are.

In a round, each fighter takes one turn. Sums over all rounds are made by repeated squaring, so 50
steps cover 1e15 rounds. Every function here also takes stacks of matrices, which broadcast.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

NEGLIGIBLE = 1e-20


WON, LOST = -2, -1
"""The last two states of a fighter's chain, which are never left."""


def with_endings(turns: Floats) -> Floats:
    """Add the rows of `WON` and `LOST` to a table of chances, which makes it square."""
    endings = np.zeros((*turns.shape[:-2], 2, turns.shape[-1]))
    endings[..., WON, WON] = endings[..., LOST, LOST] = 1
    return np.concatenate([turns, endings], axis=-2)


def absorb(table: Floats, rewards: int = 0) -> Floats:
    """Return, for each state, the chance to leave by each exit, and the expected rewards.

    This is the GTH algorithm, by blocks. A row of `table` holds the chances of each state, then of
    each exit, then the `rewards` for a visit. A state with no way out gives NaN.
    """
    size = table.shape[-2]
    if size == 1:
        leaving = table[..., 1 : table.shape[-1] - rewards].sum(axis=-1, keepdims=True)
        return np.asarray(table[..., 1:] / leaving)
    # To the first half of the states, the second half are just more exits.
    half = size // 2
    first = absorb(table[..., :half, :], rewards)
    second = absorb(table[..., half:, half:] + table[..., half:, :half] @ first, rewards)
    first = first[..., size - half :] + first[..., : size - half] @ second
    return np.concatenate([first, second], axis=-2)


def squarings(chances: Floats) -> Iterator[Floats]:
    """Yield the chances after 1, 2, 4, 8... steps."""
    while True:
        yield chances
        chances = chances @ chances
        # Left alone, the rounding error in a row's sum would double with every squaring.
        chances /= chances.sum(axis=-1, keepdims=True)


def first_steps(chances: Floats, count: int) -> tuple[Floats, Floats]:
    """Return where state 0 leads in 0 to `count - 1` steps, and the chances after `count` steps.

    `count` must be a power of two.
    """
    walk = np.zeros((*chances.shape[:-2], count, chances.shape[-1]))
    walk[..., 0, 0] = 1
    powers = squarings(chances)
    done = 1
    while done < count:
        np.matmul(walk[..., :done, :], next(powers), out=walk[..., done : 2 * done, :])
        done *= 2
    return walk, next(powers)


def rounds_begun(first: Floats, second: Floats, negligible: float = NEGLIGIBLE) -> Floats:
    """Return the expected number of rounds that begin with the coins on each pair of sets."""
    rounds = np.zeros((first.shape[-1] - 2, second.shape[-1] - 2))
    rounds[0, 0] = 1
    for ours, theirs in _powers(first, second, negligible):
        rounds = rounds + ours.mT @ rounds @ theirs
    return rounds


def win_chances(first: Floats, second: Floats) -> Floats:
    """Return the first fighter's chance to win when about to roll, for each pair of sets."""
    passes = first[..., :WON, :WON].sum(axis=-1, keepdims=True)
    wins: Floats = first[..., :WON, WON, None] + passes * second[..., None, :WON, -1]
    for ours, theirs in _powers(first, second, NEGLIGIBLE):
        wins = wins + ours @ wins @ theirs.mT
    return wins


def _powers(first: Floats, second: Floats, negligible: float) -> Iterator[tuple[Floats, Floats]]:
    """Yield both transition matrices for 1, 2, 4... rounds, until the mass left is negligible."""
    for ours, theirs in zip(squarings(first), squarings(second), strict=False):
        ours, theirs = ours[..., :WON, :WON], theirs[..., :WON, :WON]
        yield ours, theirs
        going = ours.sum(axis=-1).max(axis=-1) * theirs.sum(axis=-1).max(axis=-1)
        if going.max() <= negligible:
            return
