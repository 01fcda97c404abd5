"""Allocating dice: the matrix game of both fighters' secret choices."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from matrixc.fight.odds.contact import ContactGame
from matrixc.fight.odds.matrix_game import best_mixes
from matrixc.fight.players.expert.exchange import Splits, with_bonus
from matrixc.fight.players.expert.footing import Footing
from matrixc.fight.players.expert.prospects import standing
from matrixc.fight.players.expert.stance import Stance
from matrixc.fight.players.expert.turn import ME, THEM, Turn
from matrixc.fight.rules.choices import Allocate

# How finely the dice left after Move are split between Attack and Block. A fighter who stands in
# contact weighs every split.
_PARTS_STANDING = 6
_PARTS_MOVING = 4

# The opponent is taken to choose at random, or to charge come what may, this often. That costs
# little against best play, and of two sound plans prefers the one that punishes a mistake.
_SLIPS = 0.02
_CHARGES = 0.06
# The share of its chance that the expert pays to keep moving while out of reach: waiting is dull.
_IDLING = 0.05


class Plan(NamedTuple):
    allocation: Allocate
    contact: float
    """The chance that the turn comes to blows."""


Mix = tuple[list[float], list[Plan]]
"""How often to follow each plan."""


def solved_mix(game: ContactGame, mine: int, theirs: int) -> Mix:
    plans = [Plan(Allocate(0, attack, mine - attack), 1) for attack in range(mine + 1)]
    return game.attack[mine, theirs].tolist(), plans


@lru_cache(maxsize=16384)
def best_mix(
    me: Stance, other: Stance, footing: Footing, impatience: float, initiative: float, lure: float
) -> Mix:
    """`initiative` is my chance to win the Set; `lure`, the dice gained by leaving this hex."""
    mine, theirs = _splits(me, footing), _splits(other, footing)
    turn = Turn((me, other), (mine, theirs), footing, impatience)
    first, second = turn.play(ME), turn.play(THEM)
    payoff = initiative * first + (1 - initiative) * second
    level, per_die = standing(me, other)
    if footing.distance > max([1, *(shot.reach + footing.detour for shot in me.shots)]):
        payoff[mine.move == 0] -= _IDLING * level
    if lure:
        free_to_go = initiative if footing.distance == 1 else 1
        moving = (mine.move > 0) & (mine.move + me.move > 0)
        payoff += (free_to_go * lure * per_die * moving)[:, None]
    mistakes = _SLIPS * payoff.mean(axis=1)
    charges = np.flatnonzero(with_bonus(theirs.move, other.move) >= footing.distance - 1)
    if len(charges):
        leading, following = turn.in_contact[:, :, charges[0]]
        mistakes += _CHARGES * (initiative * leading + (1 - initiative) * following)
    rows, columns = best_mixes(payoff + mistakes[:, None])
    meets = initiative * (first == turn.in_contact[ME])
    meets += (1 - initiative) * (second == turn.in_contact[THEM])
    contact = meets @ columns
    used = np.flatnonzero(rows > 1e-9)
    plans = [Plan(Allocate(*(int(box[i]) for box in mine)), float(contact[i])) for i in used]
    return rows[used].tolist(), plans


def _splits(fighter: Stance, footing: Footing) -> Splits:
    if fighter.paralyzed:
        return _spread(0, 0, (0,), 1)
    gap = footing.distance - 1
    # Enough to step away, to reach the opponent, to catch one who steps away, and to shoot.
    steps = {1, gap // 2, gap, gap + 1} if gap else {1}
    steps.update(footing.distance - footing.detour - shot.reach for shot in fighter.shots)
    moves = {min(max(1, n - fighter.move), fighter.pool) for n in steps if n > 0}
    parts = _PARTS_STANDING if gap else fighter.pool
    return _spread(fighter.pool, fighter.price, (0, *sorted(moves)), parts)


@lru_cache(maxsize=4096)
def _spread(pool: int, price: int, moves: tuple[int, ...], parts_standing: int) -> Splits:
    """The fewest Move dice first, and for each the largest attack first."""
    splits = []
    for move in moves:
        rest, parts = pool - move, _PARTS_MOVING if move else parts_standing
        # One die in a box is enough to bring its bonus dice in.
        attacks = {min(1 + price, rest), max(0, rest - 1)}
        attacks.update(round(rest * part / parts) for part in range(parts + 1))
        splits += [(move, attack, rest - attack) for attack in sorted(attacks, reverse=True)]
    return Splits(*np.array(splits, dtype=np.intp).T.copy())
