from itertools import accumulate, product
from math import log

import numpy as np
import pytest

from matrixc import Mode
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.lengths import match_lengths
from matrixc.matrix.odds.race.timeline import race_vectors
from matrixc.matrix.odds.race.turn import solve_turn
from tests.matrix.odds.oracle import HARD, clumsy, ending_on_turn, nova, solve_pairs
from tests.matrix.sheets import character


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
    chains = [Chain(each, Mode.ENEMY) for each in everyone]
    by_set = (
        {move_set.name: vectors for move_set, vectors in zip(chain.sets, own, strict=True)}
        for chain, own in zip(chains, race_vectors(list(map(solve_turn, chains))), strict=True)
    )
    found = zip(everyone, by_set, strict=True)
    for (first, ours), (second, theirs) in product(found, repeat=2):
        for (side, our_set, their_set), (wins, _, _) in solve_pairs(first, second).items():
            coins = ours[our_set], theirs[their_set]
            chance = np.dot(coins[side].rolling, coins[1 - side].waiting)
            assert abs(chance - (1 - wins if side else wins)) < 1e-4
