"""Computes my chance to win from a pair of pools, and after an attack and its reply."""

from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from matrixc.fight.effects import Box
from matrixc.fight.odds.contact import ContactGame, solve_contact
from matrixc.fight.odds.hit_table import Floats, hit_table
from matrixc.fight.players.expert.profile import Attack, Guard, Profile, Standing
from matrixc.fight.verbs.values import NO_IMPACT, REROLL_GAINS, REROLLS_THAT_COUNT, Impact

# Chances are rounded before they are compared. Their last digits differ from one processor to
# another, and would decide ties, so that a seed played another match there.
DIGITS = 9

# The sizes of game to solve, each only when needed. A larger one would take over a second.
_SOLVED_POOLS = (12, 20, 32)

# The slope of the logistic curve from lead to win chance: fitted to the solved game, and flatter
# with cards, which add variance.
_SLOPE = 2.7
_SLOPE_WITH_CARDS = 1.6

# The ratio of the pools counts a little, so that the expert keeps trying in a lost position.
_MARGIN = 0.04
# An `if` can make a die seem worth nothing or less, and values in dice are divided by its worth.
_LEAST_A_DIE = 1e-3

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
    ours, others = _strength(me, mine), _strength(other, theirs)
    if game := solved_game(me, other):
        chance = game.value[mine.astype(np.intp), theirs.astype(np.intp)]
    else:
        slope = _SLOPE_WITH_CARDS if me.holds_cards or other.holds_cards else _SLOPE
        chance = 0.5 + 0.5 * np.tanh(slope / 2 * (ours - others) / np.sqrt(ours + others))
    chance += _MARGIN * (ours / (ours + others) - chance)
    knocked_out = 0.5 + 0.5 * np.sign(mine - theirs)
    return np.where(mine * theirs > 0, chance, knocked_out)


def _strength(fighter: Standing, pools: Floats) -> Floats:
    """Return each pool with the value of the gear and conditions that the fighter then has."""
    strength = pools + fighter.advantage
    for energy, or_more, value in fighter.ifs:
        strength += value * (pools >= energy if or_more else pools <= energy)
    return np.maximum(strength, 0.1)


@lru_cache(maxsize=8192)
def current_chance(me: Standing, other: Standing) -> tuple[float, float]:
    """Return my chance if nobody is hurt this turn, and what one more die would add to it."""
    mine = np.array([me.pool, me.pool - 1, me.pool], dtype=np.float64)
    theirs = np.array([other.pool, other.pool, other.pool - 1], dtype=np.float64)
    chance, behind, ahead = win_chances(me, other, mine, theirs).round(DIGITS).tolist()
    return chance, max((ahead - behind) / 2, _LEAST_A_DIE)


@lru_cache(maxsize=len(_SOLVED_POOLS))
def _solved(most: int) -> ContactGame:
    return solve_contact(most, most)


Dice = tuple[int, ...]


class Splits(NamedTuple):
    """Many allocations at once, as the pool dice that each puts in a box."""

    move: Dice
    attack: Dice
    block: Dice


class _Triggers(NamedTuple):
    """What an attack sets off, if it hits and if every die is blocked."""

    on_hit: Impact
    on_block: Impact


class Exchange:
    """The expected win chance when both attack. `stall_cost` is paid if neither is hit."""

    def __init__(
        self,
        fighters: tuple[Profile, Profile],
        attacks: tuple[Attack, Attack],
        splits: tuple[Splits, Splits],
        stall_cost: float,
    ) -> None:
        (me, other), (mine, theirs), (my_attack, their_attack) = fighters, splits, attacks
        triggers = _triggers(my_attack, other), _triggers(their_attack, me)
        self._value_after = _value_after(me.standing, other.standing, *triggers, stall_cost)
        self._attacks, self._splits = attacks, splits
        self._outcomes = (
            _outcome_chances(my_attack, me, mine, other, theirs),
            _outcome_chances(their_attack, other, theirs, me, mine),
        )
        self._chances: dict[int, Floats] = {}

    def __getitem__(self, first: int) -> Floats:
        """Return my chance by `[my split, their split]`, if fighter `first` strikes first."""
        if first not in self._chances:
            second = 1 - first
            by_reply = self._outcomes[second] @ (
                self._value_after.T if first else self._value_after
            )
            chances = _striking_first(
                self._outcomes[first],
                self._splits[first],
                by_reply,
                self._splits[second],
                self._attacks[first],
            ).round(DIGITS)
            self._chances[first] = chances.T if first else chances
        return self._chances[first]


@lru_cache(maxsize=8192)
def with_bonus(pool_dice: Dice, bonus: int = 0, most: int = _TABLE_SIZES[-1]) -> Ints:
    """Add the bonus to each box that holds at least one die of the pool."""
    return np.array([max(0, min(dice + bonus, most)) if dice else 0 for dice in pool_dice])


def mean_hits(attack: int, block: int, most: int = _TABLE_SIZES[-1]) -> tuple[float, float]:
    """Return the mean hits of an attack, counting `most` at most, and the chance of any."""
    size = _table_size(max(attack, block))
    chances = hit_table(size)[min(attack, size), min(block, size)]
    mean = chances @ np.minimum(np.arange(size + 1), most)
    return round(float(mean), DIGITS), round(1 - float(chances[0]), DIGITS)


def _striking_first(
    chances: Floats, striker: Splits, by_reply: Floats, victim: Splits, attack: Attack
) -> Floats:
    """Return the mean result when the striker's attack lands first, and weakens the reply.

    `by_reply` is the result by `[dice left in the reply, the striker's split, the outcome]`.
    """
    left, outcomes = _weakened(victim.attack, attack.reach, attack.on_hit[2:], chances.shape[2])
    by_split = chances.take(with_bonus(striker.attack), axis=0)
    value: Floats = np.einsum("ijo,joi->ij", by_split, by_reply[left, :, outcomes])
    return value


@lru_cache(maxsize=4096)
def _weakened(
    reply: Dice, reach: int, on_hit: tuple[int, bool], outcomes: int
) -> tuple[Ints, Ints]:
    """Return the dice left in each reply by `[split, outcome]`, and the outcomes as an index."""
    # The hits of a shot wait for the end of the turn.
    hits = np.arange(1, outcomes - _ONE_HIT + 1) * (reach == 1)
    stops, repels = on_hit
    lost = np.concatenate(([0, 0], hits + (max(reply) if repels and reach == 1 else stops)))
    return np.maximum(np.array(reply)[:, None] - lost, 0), np.arange(outcomes)


def _triggers(attack: Attack, victim: Profile) -> _Triggers:
    return _Triggers(attack.on_hit, victim.on_block if attack.reach == 1 else NO_IMPACT)


@lru_cache(maxsize=8192)
def _value_after(
    me: Standing, other: Standing, mine: _Triggers, theirs: _Triggers, stall: float
) -> Floats:
    """Return my chance by `[the outcome of their attack, the outcome of mine]`."""
    (dealt, paid), (taken, repaid) = _losses(mine, other.pool), _losses(theirs, me.pool)
    pools = me.pool - taken[:, None] - paid, other.pool - repaid[:, None] - dealt
    after = win_chances(me, other, *pools)
    after[:_ONE_HIT, :_ONE_HIT] -= stall
    return after


@lru_cache(maxsize=1024)
def _losses(triggers: _Triggers, pool: int) -> tuple[Floats, Floats]:
    """Return the dice that each outcome of an attack costs its victim, and costs the attacker."""
    on_hit, on_block = triggers
    return (
        np.concatenate(([0.0, -on_block.gain], np.arange(1, pool + 1) + on_hit.harm)),
        np.array([0.0, on_block.harm] + [-on_hit.gain] * pool),
    )


def _outcome_chances(
    attack: Attack, attacker: Profile, attacks: Splits, victim: Profile, blocks: Splits
) -> Floats:
    """Return the chance of each outcome, by `[pool dice in Attack, the victim's split]`."""
    close, most = attack.reach == 1, max(attacks.attack)
    guard = victim.block if close else victim.cover
    size = _table_size(max(most + attack.dice, max(blocks.block) + guard))
    dice = _dice_rolled(most, attack.dice, attacker.self_damage if close else None)
    table = _outcome_table(size, attack.rerolls, victim.guard, victim.standing.pool)
    return table.take(with_bonus(blocks.block, guard), axis=1).take(dice, axis=0)


@lru_cache(maxsize=1024)
def _dice_rolled(most: int, bonus: int, self_damage: int | None) -> Ints:
    """Return the dice rolled for each number of pool dice. A shot has no `self_damage`."""
    if self_damage is None:
        return with_bonus((0, *[1] * most), bonus - 1)
    return with_bonus(tuple([max(0, dice - self_damage) for dice in range(most + 1)]), bonus)


@cache
def _table_size(dice: int) -> int:
    return next((size for size in _TABLE_SIZES if dice <= size), _TABLE_SIZES[-1])


@lru_cache(maxsize=128)
def _outcome_table(size: int, rerolls: int, guard: Guard, pool: int) -> Floats:
    """Return the chances by `[attack, block, outcome]`, for an attack with these rerolls."""
    left = np.identity(size + 1)
    for save in guard.saves:
        left = left @ _after_save(size, *save)
    outcome_of_hits = [_NOTHING] + [_ONE_HIT + min(hits, pool - 1) for hits in range(size)]
    outcomes = left @ np.identity(_ONE_HIT + pool)[outcome_of_hits]
    outcomes[0, _NOTHING], outcomes[0, _ALL_BLOCKED] = 0, 1
    table: Floats = _rerolled(size, rerolls, guard.rerolls) @ outcomes
    table[0, :, _NOTHING], table[0, :, _ALL_BLOCKED] = 1, 0
    return table


@lru_cache(maxsize=16)
def _rerolled(size: int, attack_rerolls: int, block_rerolls: int) -> Floats:
    """Return `hit_table` as rerolls would change it, roughly: each may move a throw by one hit."""
    table = hit_table(size)
    attack, block, hits = np.ogrid[: size + 1, : size + 1, : size + 1]
    for box, rerolls, could_help, step in (
        (Box.ATTACK, attack_rerolls, hits < attack, 1),
        (Box.BLOCK, block_rerolls, (hits > 0) & (attack - hits < block), -1),
    ):
        for _ in range(min(rerolls, REROLLS_THAT_COUNT)):
            moved = table * could_help * REROLL_GAINS[box]
            table = table - moved + np.roll(moved, step, axis=2)
    return table


def _after_save(size: int, most: int, lowest: int) -> Floats:
    """Return the chances of a save's results, by `[hits before, hits after]`."""
    chance = (7 - lowest) / 6
    left = np.zeros((size + 1, size + 1))
    for hits in range(size + 1):
        dice = min(hits, most)
        for saved in range(dice + 1):
            left[hits, hits - saved] = (
                comb(dice, saved) * chance**saved * (1 - chance) ** (dice - saved)
            )
    return left
