"""Hit chances for every pair of pools at once, in floating point: the recurrence of `hits`."""

from functools import lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from matrixc.fight.odds.hits import FACES

Floats = NDArray[np.float64]


@lru_cache(maxsize=4)
def hit_table(most: int) -> Floats:
    """`table[attack, block, hits]`, for up to `most` dice a side.

    Nothing is subtracted, so even the smallest chance is good to nearly every digit.
    """
    size = most + 1
    dice = np.arange(size)
    lead = np.maximum(dice[:, None] - dice, 0)[:, :, None]
    too_few, fewest = dice < lead, dice == lead
    table: Floats = fewest.astype(np.float64)
    for faces in range(2, FACES + 1):
        above = _dice_above_lowest_face(size, faces)
        table = above @ (above @ table.reshape(size, -1)).reshape(table.shape)
        raised = table.sum(axis=2, where=too_few)
        table[too_few] = 0
        table[fewest] += raised.ravel()
    table.flags.writeable = False
    return table


def _dice_above_lowest_face(size: int, faces: int) -> Floats:
    """`[thrown, above]`: the chance that so many of the thrown dice miss the lowest face."""
    return np.array(
        [
            [comb(thrown, above) * (faces - 1) ** above / faces**thrown for above in range(size)]
            for thrown in range(size)
        ]
    )
