"""Tabulates hit chances for every pair of pools with numpy, by the recurrence in `hits`."""

from functools import lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@lru_cache(maxsize=4)
def hit_table(most: int) -> Floats:
    """Return the chances by `[attack, block, hits]`, for up to `most` dice a side.

    Nothing is subtracted, so even the smallest chance is good to nearly every digit.
    """
    size = most + 1
    dice = np.arange(size)
    lead = np.maximum(dice[:, None] - dice, 0)[:, :, None]
    too_few, fewest = dice < lead, dice == lead
    # Start with dice of one face, and add a face at a time up to six.
    table: Floats = fewest.astype(np.float64)
    for faces in range(2, 7):
        above = _dice_above_lowest_face(size, faces)
        table = above @ (above @ table.reshape(size, -1)).reshape(table.shape)
        raised = table.sum(axis=2, where=too_few)
        table[too_few] = 0
        table[fewest] += raised.ravel()
    table.flags.writeable = False
    return table


def _dice_above_lowest_face(size: int, faces: int) -> Floats:
    """Return the chance that so many dice miss the lowest face, by `[thrown, above]`."""
    return np.array(
        [
            [comb(thrown, above) * (faces - 1) ** above / faces**thrown for above in range(size)]
            for thrown in range(size)
        ]
    )
