from collections import Counter
from itertools import accumulate, product
from math import log
from random import Random

import numpy as np
import pytest

from matrixc import Mode, UsageError, play
from matrixc.api.odds import report
from matrixc.matrix.odds.lengths import match_lengths
from matrixc.matrix.odds.positions import positions
from tests.matrix.odds.oracle import HARD, ending_on_turn, plain_strength, solve_pairs
from tests.matrix.sheets import character
from tests.matrix.strategies import random_character

NOVA = """
NOVA
SET A (d100)
1-{leap} Leap Go to B
{next}-50 Jab Go again
51-95 Miss [other turn]
96-100 Slip YOU LOSE
SET B (1 die)
1 Finish YOU WIN
2-3 Retreat Go to A, [other turn]
4-6 Wait [other turn]
"""
nova = character(NOVA.format(leap=30, next=31))
clumsy = character("CLUMSY\nSET A\n2-3 Hit YOU WIN\n4 Fall YOU LOSE\n5-12 Miss [other turn]")


@pytest.mark.parametrize("seed", range(8))
def test_strength_and_endings_add_up(seed):
    rng = Random(seed)
    fighter, *others = (random_character(rng, name) for name in "XYZ")
    found = report(fighter, others)
    assert found.strength == pytest.approx(plain_strength(fighter, others), abs=1e-12)
    assert sum(each.chance for each in found.endings) == pytest.approx(1)
    assert sum(each.chance for each in found.endings if each.won) == pytest.approx(found.strength)
    # What the rolls add on average is nothing, or the chance before them would be wrong.
    assert sum(row.times * row.swing for row in found.key_rows) == pytest.approx(0, abs=1e-12)


def test_the_first_turn():
    assert report(nova, [clumsy]).first_turn_win == pytest.approx(0.3 / 0.8 / 6)


def test_the_report_matches_played_matches():
    found, count = report(nova, [clumsy]), 4000
    rolled, endings = Counter(), Counter()
    for seed in range(count):
        side = ("first", "second")[seed % 2]
        events = play(*((nova, clumsy) if side == "first" else (clumsy, nova)), seed=seed).events
        rolled.update((event.set, event.text) for event in events if event.by == side)
        endings[events[-1].set if events[-1].by == side else None, events[-1].action] += 1
    assert len(found.endings) == len(endings) == 4
    for ending in found.endings:
        assert endings[ending.set, ending.action] / count == pytest.approx(ending.chance, abs=0.03)
    for row in found.key_rows:
        assert rolled[row.set, row.outcome.text] / count == pytest.approx(row.times, rel=0.12)
    in_b = sum(times for (name, _), times in rolled.items() if name == "B")
    assert in_b / rolled.total() == pytest.approx(found.set_shares["B"], abs=0.02)


def test_swings_predict_a_small_edit():
    rows = {row.outcome.text: row for row in report(nova, [clumsy]).key_rows}
    more, fewer = (character(NOVA.format(leap=leap, next=leap + 1)) for leap in (31, 29))
    slope = (plain_strength(more, [clumsy]) - plain_strength(fewer, [clumsy])) / 2
    predicted = rows["Leap"].times / 30 * (rows["Leap"].swing - rows["Jab"].swing)
    assert predicted == pytest.approx(slope, rel=0.01)


def test_a_character_is_not_its_own_opponent():
    with pytest.raises(UsageError, match="nobody to measure NOVA"):
        report(nova, [nova])


def test_lengths_match_the_chain_of_pairs():
    lengths = match_lengths([nova, clumsy], Mode.ENEMY)[0]
    assert lengths.width == 1
    orders = [ending_on_turn(*pair, len(lengths.bars)) for pair in ((nova, clumsy), (clumsy, nova))]
    wanted = np.mean(orders, axis=0)
    assert lengths.bars == pytest.approx(wanted, abs=1e-11)
    assert lengths.longer == pytest.approx(1 - wanted.sum(), abs=1e-11)
    assert lengths.longer <= 0.01
    assert lengths.median == 1 + sum(total < 0.5 for total in accumulate(wanted))
    assert lengths.nine_in_ten == 1 + sum(total < 0.9 for total in accumulate(wanted))


def test_lengths_of_a_match_won_once_in_1e16_turns():
    slow = character("SET A (8d100)\n8 Hit YOU WIN\n9+ Miss [other turn]")
    (lengths,) = match_lengths([slow], Mode.ENEMY)
    assert lengths.median == pytest.approx(log(2) * 1e16, rel=0.01)
    assert lengths.bars[0] == pytest.approx(-np.expm1(-lengths.width / 1e16))
    assert sum(lengths.bars) + lengths.longer == pytest.approx(1)


def test_every_position_gives_the_chance_to_win(roster):
    everyone = [*HARD, nova, roster["AGENT"]]
    found = zip(everyone, positions(everyone, Mode.ENEMY), strict=True)
    for (first, ours), (second, theirs) in product(found, repeat=2):
        for (side, our_set, their_set), (wins, _, _) in solve_pairs(first, second).items():
            coins = ours[our_set], theirs[their_set]
            chance = np.dot(coins[side].rolling, coins[1 - side].waiting)
            assert abs(chance - (1 - wins if side else wins)) < 1e-4
