"""An attack and its reply, weighed over every fall of the dice, for many allocations at once."""

from __future__ import annotations

from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from matrixc.fight.effects import Save
from matrixc.fight.odds.hit_table import Floats, hit_table
from matrixc.fight.players.expert.prospects import DIGITS, prospects
from matrixc.fight.players.expert.stance import Attack, Stance
from matrixc.fight.players.expert.worth import Swing

Ints = NDArray[np.intp]

# Dice beyond the largest table are ignored.
_TABLE_SIZES = (20, 32, 64, 96)

# An attack's outcomes: nothing, every die blocked, and then 1, 2, 3... hits.
_NOTHING, _ALL_BLOCKED, _ONE_HIT = range(3)


class Splits(NamedTuple):
    """Allocations, as a column of pool dice for each box."""

    move: Ints
    attack: Ints
    block: Ints


class _Outcomes(NamedTuple):
    """For each outcome of an attack: the dice that it costs each side, and the reply."""

    victim_loses: Floats
    attacker_loses: Floats
    stops: Ints


def exchange(
    fighters: tuple[Stance, Stance],
    attacks: tuple[Attack | None, Attack | None],
    splits: tuple[Splits, Splits],
    boredom: float,
) -> Floats:
    """My chance by `[who won the Set, my split, their split]`; `boredom` is a quiet turn's cost."""
    (me, other), (mine, theirs) = fighters, splits
    dealt, taken = _outcomes(attacks[0], other), _outcomes(attacks[1], me)
    after = prospects(
        me,
        other,
        me.pool - taken.victim_loses[:, None] - dealt.attacker_loses,
        other.pool - taken.attacker_loses[:, None] - dealt.victim_loses,
    )
    after[:_ONE_HIT, :_ONE_HIT] -= boredom
    my_throws = _throws(attacks[0], me, other, theirs.block)
    their_throws = _throws(attacks[1], other, me, mine.block)
    first = _striking_first(my_throws[mine.attack], their_throws @ after, theirs.attack, dealt)
    second = _striking_first(their_throws[theirs.attack], my_throws @ after.T, mine.attack, taken)
    return np.array([first, second.T]).round(DIGITS)


def with_bonus(pool_dice: Ints, bonus: int) -> Ints:
    """Bonus dice need a pool die beside them."""
    return np.maximum(pool_dice + bonus, 0) * (pool_dice > 0) if bonus else pool_dice


def chances_of_hits(attack: int, block: int) -> list[float]:
    size = _table_size(max(attack, block))
    chances: list[float] = hit_table(size)[min(attack, size), min(block, size)].tolist()
    return chances


def _striking_first(blow: Floats, by_reply: Floats, reply: Ints, outcomes: _Outcomes) -> Floats:
    weakened = np.maximum(reply[:, None] - outcomes.stops, 0)
    value: Floats = np.einsum("ijo,joi->ij", blow, by_reply[weakened, :, np.arange(blow.shape[2])])
    return value


@lru_cache(maxsize=4096)
def _outcomes(attack: Attack | None, victim: Stance) -> _Outcomes:
    on_hit = attack.on_hit if attack else Swing()
    on_block = victim.on_block if attack and attack.reach == 1 else Swing()
    hits = np.arange(1, victim.pool + 1)
    return _Outcomes(
        np.concatenate(([0.0, -on_block.gain], hits + on_hit.harm)),
        np.array([0.0, on_block.harm] + [-on_hit.gain] * victim.pool),
        np.concatenate(([0, 0], hits + on_hit.stops)),
    )


def _throws(attack: Attack | None, attacker: Stance, victim: Stance, blocks: Ints) -> Floats:
    """The chance of each outcome, by `[pool dice in Attack, the victim's split]`."""
    dice = np.arange(attacker.pool + 1)
    if attack and attack.reach == 1:
        dice = with_bonus(np.maximum(dice - attacker.price, 0), attack.dice)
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
    """`[attack, block, outcome]`, against a victim with these saves and this pool."""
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
    """`[hits before, hits after]`."""
    chance = (7 - save.lowest) / 6
    left = np.zeros((size + 1, size + 1))
    for hits in range(size + 1):
        dice = min(hits, save.hits)
        for saved in range(dice + 1):
            left[hits, hits - saved] = (
                comb(dice, saved) * chance**saved * (1 - chance) ** (dice - saved)
            )
    return left
