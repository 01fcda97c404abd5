"""Computes my chance to win from a pair of pools, and after an attack and its reply."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from matrixc.fight.effects import Save
from matrixc.fight.odds.contact import ContactGame, solve_contact
from matrixc.fight.odds.hit_table import Floats, hit_table
from matrixc.fight.players.expert.card_values import Impact
from matrixc.fight.players.expert.profile import Attack, Profile

# Chances are rounded before they are compared. Their last digits differ from one processor to
# another, and would decide ties, so that a seed played another match there.
_DIGITS = 9

# The sizes of game to solve, each only when needed. A larger one would take over a second.
_SOLVED_POOLS = (12, 20, 32)

# These set how fast a lead becomes a win. The first is fitted to the solved game; cards add luck.
_SHARPNESS = 2.7
_SHARPNESS_WITH_CARDS = 1.6

# The ratio of the pools counts a little, so that the expert keeps trying in a lost position.
_MARGIN = 0.04

Ints = NDArray[np.intp]

# Dice beyond the largest table are ignored.
_TABLE_SIZES = (20, 32, 64, 96)

# An attack's outcomes: nothing, every die blocked, and then 1, 2, 3... hits.
_NOTHING, _ALL_BLOCKED, _ONE_HIT = range(3)


def solved_game(me: Profile, other: Profile) -> ContactGame | None:
    """Return the solved contact game, if these fighters have nothing but their pools."""
    if me == Profile(me.pool) and other == Profile(other.pool):
        for most in _SOLVED_POOLS:
            if max(me.pool, other.pool) <= most:
                return _solved(most)
    return None


def win_chances(me: Profile, other: Profile, mine: Floats, theirs: Floats) -> Floats:
    """Return my chance for each pair of pools, which may be fractions of a die."""
    mine, theirs = np.maximum(mine, 0), np.maximum(theirs, 0)
    ours, others = np.maximum(mine + me.advantage, 0.1), np.maximum(theirs + other.advantage, 0.1)
    if game := solved_game(me, other):
        chance = game.value[mine.astype(np.intp), theirs.astype(np.intp)]
    else:
        sharpness = _SHARPNESS_WITH_CARDS if me.holds_cards or other.holds_cards else _SHARPNESS
        chance = 0.5 + 0.5 * np.tanh(sharpness / 2 * (ours - others) / np.sqrt(ours + others))
    chance += _MARGIN * (ours / (ours + others) - chance)
    knocked_out = 0.5 + 0.5 * np.sign(mine - theirs)
    return np.where(mine * theirs > 0, chance, knocked_out)


@lru_cache(maxsize=8192)
def current_chance(me: Profile, other: Profile) -> tuple[float, float]:
    """Return my chance if nobody is hurt this turn, and what one more die would add to it."""
    mine = np.array([me.pool, me.pool - 1, me.pool], dtype=np.float64)
    theirs = np.array([other.pool, other.pool, other.pool - 1], dtype=np.float64)
    chance, behind, ahead = win_chances(me, other, mine, theirs).round(_DIGITS).tolist()
    return chance, (ahead - behind) / 2


@lru_cache(maxsize=len(_SOLVED_POOLS))
def _solved(most: int) -> ContactGame:
    return solve_contact(most, most)


class Splits(NamedTuple):
    """Many allocations at once, as an array of pool dice for each box."""

    move: Ints
    attack: Ints
    block: Ints


class _Outcomes(NamedTuple):
    """For each outcome of an attack, the dice that it costs each side and takes from the reply."""

    victim_loses: Floats
    attacker_loses: Floats
    stops: Ints


def exchange(
    fighters: tuple[Profile, Profile],
    attacks: tuple[Attack | None, Attack | None],
    splits: tuple[Splits, Splits],
    stall_cost: float,
) -> Floats:
    """Return my chance after both attack, by `[who won the Set, my split, their split]`.

    Every fall of the dice is weighed. `stall_cost` is taken off where neither side is hit.
    """
    (me, other), (mine, theirs) = fighters, splits
    dealt, taken = _outcomes(attacks[0], other), _outcomes(attacks[1], me)
    after = win_chances(
        me,
        other,
        me.pool - taken.victim_loses[:, None] - dealt.attacker_loses,
        other.pool - taken.attacker_loses[:, None] - dealt.victim_loses,
    )
    after[:_ONE_HIT, :_ONE_HIT] -= stall_cost
    my_throws = _throws(attacks[0], me, other, theirs.block)
    their_throws = _throws(attacks[1], other, me, mine.block)
    first = _striking_first(my_throws[mine.attack], their_throws @ after, theirs.attack, dealt)
    second = _striking_first(their_throws[theirs.attack], my_throws @ after.T, mine.attack, taken)
    return np.array([first, second.T]).round(_DIGITS)


def with_bonus(pool_dice: Ints, bonus: int) -> Ints:
    """Add the bonus to each box that holds at least one die of the pool."""
    return np.maximum(pool_dice + bonus, 0) * (pool_dice > 0) if bonus else pool_dice


def chances_of_hits(attack: int, block: int) -> list[float]:
    """Return the chance of each number of hits, from the cached table."""
    size = _table_size(max(attack, block))
    chances: list[float] = hit_table(size)[min(attack, size), min(block, size)].tolist()
    return chances


def _striking_first(blow: Floats, by_reply: Floats, reply: Ints, outcomes: _Outcomes) -> Floats:
    """Return the mean result when `blow` lands first and weakens the `reply`."""
    weakened = np.maximum(reply[:, None] - outcomes.stops, 0)
    value: Floats = np.einsum("ijo,joi->ij", blow, by_reply[weakened, :, np.arange(blow.shape[2])])
    return value


@lru_cache(maxsize=4096)
def _outcomes(attack: Attack | None, victim: Profile) -> _Outcomes:
    on_hit = attack.on_hit if attack else Impact()
    on_block = victim.on_block if attack and attack.reach == 1 else Impact()
    hits = np.arange(1, victim.pool + 1)
    return _Outcomes(
        np.concatenate(([0.0, -on_block.gain], hits + on_hit.harm)),
        np.array([0.0, on_block.harm] + [-on_hit.gain] * victim.pool),
        np.concatenate(([0, 0], hits + on_hit.stops)),
    )


def _throws(attack: Attack | None, attacker: Profile, victim: Profile, blocks: Ints) -> Floats:
    """Return the chance of each outcome, by `[pool dice in Attack, the victim's split]`."""
    dice = np.arange(attacker.pool + 1)
    if attack and attack.reach == 1:
        dice = with_bonus(np.maximum(dice - attacker.self_damage, 0), attack.dice)
    else:
        dice = (dice > 0) * (attack.dice if attack else 0)
    size = _table_size(max(int(dice[-1]), victim.pool + victim.block))
    table = _outcome_table(size, victim.saves, victim.pool)
    guards = np.minimum(with_bonus(blocks, victim.block), size)
    return table[np.minimum(dice, size)[:, None], guards]


def _table_size(dice: int) -> int:
    return next((size for size in _TABLE_SIZES if dice <= size), _TABLE_SIZES[-1])


@lru_cache(maxsize=128)
def _outcome_table(size: int, saves: tuple[Save, ...], pool: int) -> Floats:
    """Return the chances by `[attack, block, outcome]`, against a victim with these saves."""
    left = np.identity(size + 1)
    for save in saves:
        left = left @ _after_save(size, save)
    outcome_of_hits = [_NOTHING] + [_ONE_HIT + min(hits, pool - 1) for hits in range(size)]
    outcomes = left @ np.identity(_ONE_HIT + pool)[outcome_of_hits]
    outcomes[0, _NOTHING], outcomes[0, _ALL_BLOCKED] = 0, 1
    table: Floats = hit_table(size) @ outcomes
    table[0, :, _NOTHING], table[0, :, _ALL_BLOCKED] = 1, 0
    return table


@lru_cache(maxsize=64)
def _after_save(size: int, save: Save) -> Floats:
    """Return the chances of a save's results, by `[hits before, hits after]`."""
    chance = (7 - save.lowest) / 6
    left = np.zeros((size + 1, size + 1))
    for hits in range(size + 1):
        dice = min(hits, save.hits)
        for saved in range(dice + 1):
            left[hits, hits - saved] = (
                comb(dice, saved) * chance**saved * (1 - chance) ** (dice - saved)
            )
    return left
