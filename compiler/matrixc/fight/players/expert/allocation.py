"""Chooses how to allocate dice, by solving the matrix game of both fighters' secret choices."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from matrixc.fight.odds.contact import ContactGame
from matrixc.fight.odds.zero_sum import best_mixes
from matrixc.fight.players.distance import Spacing
from matrixc.fight.players.expert.forecast import ME, THEM, Turn
from matrixc.fight.players.expert.profile import Profile
from matrixc.fight.players.expert.win_chance import DIGITS, Splits, current_chance, with_bonus
from matrixc.fight.rules.choices import Allocate

# How finely the dice left after Move are split between Attack and Block. A fighter who stands in
# contact weighs every split.
_PARTS_STANDING = 6
_PARTS_MOVING = 4

# The opponent is taken to choose at random, or to charge regardless, this often. That costs
# little against best play, and of two sound plans prefers the one that punishes a mistake.
_PLAYS_AT_RANDOM = 0.02
_ALWAYS_CHARGES = 0.06
# The share of its chance that the expert pays to keep moving while out of reach: waiting is dull.
_IDLE_PENALTY = 0.05


class Plan(NamedTuple):
    """An allocation, and what the expert expects of it."""

    allocation: Allocate
    contact: float
    """The chance that the turn ends in contact."""


Mix = tuple[list[float], list[Plan]]
"""A mixed strategy: the probability of each plan, and the plans."""


def contact_mix(game: ContactGame, mine: int, theirs: int) -> Mix:
    """Return the solved game's best play for these pools."""
    plans = [Plan(Allocate(0, attack, mine - attack), 1) for attack in range(mine + 1)]
    return game.attack[mine, theirs].tolist(), plans


@lru_cache(maxsize=16384)
def best_mix(
    me: Profile,
    other: Profile,
    spacing: Spacing,
    impatience: float,
    set_chance: float,
    ground_gain: float,
    shown: Splits | None = None,
) -> Mix:
    """Return the optimal mixed strategy over allocations for this turn.

    `set_chance` is my chance to win the Set, and `ground_gain` the value in dice of leaving this
    hex. `shown` is the opponent's allocation, if I make mine after it has been shown.
    """
    mine, theirs = _candidate_splits(me, spacing), shown or _candidate_splits(other, spacing)
    turn = Turn((me, other), (mine, theirs), spacing, impatience)
    first, second = turn.play(ME), turn.play(THEM)
    payoff = set_chance * first + (1 - set_chance) * second
    chance, per_die = current_chance(me.standing, other.standing)
    # The weaker shooter has to close in, so the stronger can wait for a while.
    waits = spacing.distance > 1 and me.firepower > other.firepower and impatience < _IDLE_PENALTY
    reach = max([1, *(shot.reach + spacing.detour for shot in me.shots)])
    if spacing.distance > reach and not waits:
        payoff[with_bonus(mine.move) == 0] -= _IDLE_PENALTY * chance
    if ground_gain:
        free_to_go = set_chance if spacing.distance == 1 else 1
        moving = with_bonus(mine.move, me.move) > 0
        payoff += (free_to_go * ground_gain * per_die * moving)[:, None]
    against_mistakes = _PLAYS_AT_RANDOM * np.add.reduce(payoff, 1) / len(theirs.move)
    charges = (with_bonus(theirs.move, other.move) >= spacing.distance - 1).nonzero()[0]
    if len(charges):
        leading, following = (turn.in_contact[won][:, charges[0]] for won in (ME, THEM))
        against_mistakes += _ALWAYS_CHARGES * (set_chance * leading + (1 - set_chance) * following)
    rows, columns = best_mixes(payoff + against_mistakes.round(DIGITS)[:, None])
    meets = set_chance * (first == turn.in_contact[ME])
    meets += (1 - set_chance) * (second == turn.in_contact[THEM])
    contact = meets @ columns
    used = (rows > 1e-9).nonzero()[0].tolist()
    plans = [Plan(Allocate(*(box[i] for box in mine)), float(contact[i])) for i in used]
    return rows[used].tolist(), plans


def _candidate_splits(fighter: Profile, spacing: Spacing) -> Splits:
    """Return the allocations that are worth weighing for a fighter."""
    if fighter.paralyzed:
        return _sample_splits(0, 0, (0,), 1)
    gap = spacing.distance - 1
    # Try enough steps to back off, to reach the opponent, to catch one who backs off, and to shoot.
    steps = {1, gap // 2, gap, gap + 1} if gap else {1}
    steps.update(spacing.distance - spacing.detour - shot.reach for shot in fighter.shots)
    moves = {min(max(1, n - fighter.move), fighter.standing.pool) for n in steps if n > 0}
    parts = _PARTS_STANDING if gap else fighter.standing.pool
    return _sample_splits(fighter.standing.pool, fighter.self_damage, (0, *sorted(moves)), parts)


@lru_cache(maxsize=4096)
def _sample_splits(
    pool: int, self_damage: int, moves: tuple[int, ...], parts_standing: int
) -> Splits:
    """Return splits for each of `moves`: the fewest Move dice first, then the largest attack."""
    splits = []
    for move in moves:
        rest, parts = pool - move, _PARTS_MOVING if move else parts_standing
        # One die in a box is enough to bring its bonus dice in.
        attacks = {min(1 + self_damage, rest), max(0, rest - 1)}
        attacks.update(round(rest * part / parts) for part in range(parts + 1))
        splits += [(move, attack, rest - attack) for attack in sorted(attacks, reverse=True)]
    return Splits(*zip(*splits, strict=True))
