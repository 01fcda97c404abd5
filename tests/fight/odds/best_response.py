"""What an opponent can make of a known strategy, worked out without the solver's code."""

import numpy as np

from matrixc.fight.odds.hit_table import hit_table


def assured_chances(strategy, most):
    """`[mine, theirs]`: my chance against the best response to `strategy[mine, theirs]`."""
    hits = hit_table(most)
    assured = np.zeros((most + 1, most + 1))
    assured[1:, 0] = 1
    for mine in range(1, most + 1):
        for theirs in range(1, most + 1):
            assured[mine, theirs] = min(
                _against(hits, assured, strategy[mine, theirs], mine, theirs, reply)
                for reply in range(theirs + 1)
            )
    return assured


def _against(hits, assured, mix, mine, theirs, reply):
    dice = np.arange(len(hits))
    joint = np.zeros_like(assured)  # by hits taken, then hits dealt
    for attack in np.flatnonzero(mix):
        block, guard = mine - attack, theirs - reply
        first = hits[attack, guard][:, None] * hits[np.maximum(reply - dice, 0), block]
        second = hits[reply, block][:, None] * hits[np.maximum(attack - dice, 0), guard]
        joint += mix[attack] * (first.T + second) / 2
    joint[0, 0] = 0  # a turn with no hit is played again
    if not joint.any():
        return 0.5  # for ever
    after = assured[np.maximum(mine - dice, 0)][:, np.maximum(theirs - dice, 0)]
    return (joint * after).sum() / joint.sum()
