"""The chance to win from the pools that a turn leaves."""

from functools import lru_cache

import numpy as np

from matrixc.fight.odds.contact import ContactGame, solve_contact
from matrixc.fight.odds.hit_table import Floats
from matrixc.fight.players.expert.stance import Stance

# Chances are rounded before they are compared. Their last digits differ from one processor to
# another, and would decide ties, so that a seed played another match there.
DIGITS = 9

# Each is solved only when needed. The last is as many as leave time to answer within a second.
_SOLVED_POOLS = (12, 20, 32)

# How fast a lead becomes a win. The first is fitted to the solved game; cards add luck.
_SHARPNESS = 2.7
_SHARPNESS_WITH_CARDS = 1.6

# Counting the margin a little keeps the expert trying where best play would have it sure to lose.
_MARGIN = 0.04


def solved_game(me: Stance, other: Stance) -> ContactGame | None:
    """The solved contact game, if these fighters have nothing but their pools."""
    if me == Stance(me.pool) and other == Stance(other.pool):
        for most in _SOLVED_POOLS:
            if max(me.pool, other.pool) <= most:
                return _solved(most)
    return None


def prospects(me: Stance, other: Stance, mine: Floats, theirs: Floats) -> Floats:
    """My chance for each pair of pools. A pool may be a fraction: poison counts for one."""
    mine, theirs = np.maximum(mine, 0), np.maximum(theirs, 0)
    ours, others = np.maximum(mine + me.edge, 0.1), np.maximum(theirs + other.edge, 0.1)
    if game := solved_game(me, other):
        chance = game.value[mine.astype(np.intp), theirs.astype(np.intp)]
    else:
        sharpness = _SHARPNESS_WITH_CARDS if me.holds_cards or other.holds_cards else _SHARPNESS
        chance = 0.5 + 0.5 * np.tanh(sharpness / 2 * (ours - others) / np.sqrt(ours + others))
    chance += _MARGIN * (ours / (ours + others) - chance)
    knocked_out = 0.5 + 0.5 * np.sign(mine - theirs)
    return np.where(mine * theirs > 0, chance, knocked_out)


@lru_cache(maxsize=8192)
def standing(me: Stance, other: Stance) -> tuple[float, float]:
    """My chance if nobody is hurt this turn, and what one more die would add to it."""
    mine = np.array([me.pool, me.pool - 1, me.pool], dtype=np.float64)
    theirs = np.array([other.pool, other.pool, other.pool - 1], dtype=np.float64)
    level, behind, ahead = prospects(me, other, mine, theirs).round(DIGITS).tolist()
    return level, (ahead - behind) / 2


@lru_cache(maxsize=len(_SOLVED_POOLS))
def _solved(most: int) -> ContactGame:
    return solve_contact(most, most)
