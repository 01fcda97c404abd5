"""Computes my chance to win from a pair of pools, and after an attack and its reply."""

from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from matrixc.fight.effects import Save
from matrixc.fight.odds.contact import ContactGame, solve_contact
from matrixc.fight.odds.hit_table import Floats, hit_table
from matrixc.fight.players.expert.card_values import NO_IMPACT, Impact
from matrixc.fight.players.expert.profile import Attack, Profile, Standing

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


def solved_game(me: Standing, other: Standing) -> ContactGame | None:
    """Return the solved contact game, if these fighters have nothing but their pools."""
    if me == Standing(me.pool) and other == Standing(other.pool):
        for most in _SOLVED_POOLS:
            if max(me.pool, other.pool) <= most:
                return _solved(most)
    return None


def win_chances(me: Standing, other: Standing, mine: Floats, theirs: Floats) -> Floats:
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
def current_chance(me: Standing, other: Standing) -> tuple[float, float]:
    """Return my chance if nobody is hurt this turn, and what one more die would add to it."""
    mine = np.array([me.pool, me.pool - 1, me.pool], dtype=np.float64)
    theirs = np.array([other.pool, other.pool, other.pool - 1], dtype=np.float64)
    chance, behind, ahead = win_chances(me, other, mine, theirs).round(_DIGITS).tolist()
    return chance, (ahead - behind) / 2


@lru_cache(maxsize=len(_SOLVED_POOLS))
def _solved(most: int) -> ContactGame:
    return solve_contact(most, most)


Dice = tuple[int, ...]


class Splits(NamedTuple):
    """Many allocations at once, as the pool dice that each puts in a box."""

    move: Dice
    attack: Dice
    block: Dice


class _Stakes(NamedTuple):
    """What an attack sets off, if it hits and if every die is blocked."""

    on_hit: Impact
    on_block: Impact


def exchange(
    fighters: tuple[Profile, Profile],
    attacks: tuple[Attack, Attack],
    splits: tuple[Splits, Splits],
    stall_cost: float,
) -> tuple[Floats, Floats]:
    """Return my chance after both attack, by `[who won the Set][my split, their split]`.

    Every fall of the dice is weighed. `stall_cost` is taken off where neither side is hit.
    """
    (me, other), (mine, theirs), (my_attack, their_attack) = fighters, splits, attacks
    stakes = _stakes(my_attack, other), _stakes(their_attack, me)
    after = _after(me.standing, other.standing, *stakes, stall_cost)
    my_throws = _throws(my_attack, me, mine, other, theirs)
    their_throws = _throws(their_attack, other, theirs, me, mine)
    first = _striking_first(my_throws, mine, their_throws @ after, theirs, my_attack)
    second = _striking_first(their_throws, theirs, my_throws @ after.T, mine, their_attack)
    return first.round(_DIGITS), second.round(_DIGITS).T


@lru_cache(maxsize=8192)
def with_bonus(pool_dice: Dice, bonus: int = 0, most: int = _TABLE_SIZES[-1]) -> Ints:
    """Add the bonus to each box that holds at least one die of the pool."""
    return np.array([max(0, min(dice + bonus, most)) if dice else 0 for dice in pool_dice])


def chances_of_hits(attack: int, block: int) -> list[float]:
    """Return the chance of each number of hits, from the cached table."""
    size = _table_size(max(attack, block))
    chances: list[float] = hit_table(size)[min(attack, size), min(block, size)].tolist()
    return chances


def _striking_first(
    throws: Floats, striker: Splits, by_reply: Floats, victim: Splits, attack: Attack
) -> Floats:
    """Return the mean result when the striker's attack lands first, and weakens the reply.

    `by_reply` is the result by `[dice left in the reply, the striker's split, the outcome]`.
    """
    left, outcomes = _weakened(victim.attack, attack.reach, attack.on_hit.stops, throws.shape[2])
    blows = throws.take(with_bonus(striker.attack), axis=0)
    value: Floats = np.einsum("ijo,joi->ij", blows, by_reply[left, :, outcomes])
    return value


@lru_cache(maxsize=4096)
def _weakened(reply: Dice, reach: int, stops: int, outcomes: int) -> tuple[Ints, Ints]:
    """Return the dice left in each reply by `[split, outcome]`, and the outcomes as an index."""
    # The hits of a shot wait for the end of the turn.
    hits = np.arange(1, outcomes - _ONE_HIT + 1) * (reach == 1)
    lost = np.concatenate(([0, 0], hits + stops))
    return np.maximum(np.array(reply)[:, None] - lost, 0), np.arange(outcomes)


def _stakes(attack: Attack, victim: Profile) -> _Stakes:
    return _Stakes(attack.on_hit, victim.on_block if attack.reach == 1 else NO_IMPACT)


@lru_cache(maxsize=8192)
def _after(me: Standing, other: Standing, mine: _Stakes, theirs: _Stakes, stall: float) -> Floats:
    """Return my chance by `[the outcome of their attack, the outcome of mine]`."""
    (dealt, paid), (taken, repaid) = _losses(mine, other.pool), _losses(theirs, me.pool)
    pools = me.pool - taken[:, None] - paid, other.pool - repaid[:, None] - dealt
    after = win_chances(me, other, *pools)
    after[:_ONE_HIT, :_ONE_HIT] -= stall
    return after


@lru_cache(maxsize=1024)
def _losses(stakes: _Stakes, pool: int) -> tuple[Floats, Floats]:
    """Return the dice that each outcome of an attack costs its victim, and costs the attacker."""
    on_hit, on_block = stakes
    return (
        np.concatenate(([0.0, -on_block.gain], np.arange(1, pool + 1) + on_hit.harm)),
        np.array([0.0, on_block.harm] + [-on_hit.gain] * pool),
    )


def _throws(
    attack: Attack, attacker: Profile, attacks: Splits, victim: Profile, blocks: Splits
) -> Floats:
    """Return the chance of each outcome, by `[pool dice in Attack, the victim's split]`."""
    close, most = attack.reach == 1, max(attacks.attack)
    guard = victim.block if close else victim.cover
    size = _table_size(max(most + attack.dice, max(blocks.block) + guard))
    dice = _thrown(most, attack.dice, attacker.self_damage if close else None)
    table = _outcome_table(size, victim.saves, victim.standing.pool)
    return table.take(with_bonus(blocks.block, guard), axis=1).take(dice, axis=0)


@lru_cache(maxsize=1024)
def _thrown(most: int, bonus: int, self_damage: int | None) -> Ints:
    """Return the dice thrown for each number of pool dice. A shot has no `self_damage`."""
    if self_damage is None:
        return with_bonus((0, *[1] * most), bonus - 1)
    return with_bonus(tuple([max(0, dice - self_damage) for dice in range(most + 1)]), bonus)


@cache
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
