from itertools import accumulate
from math import log

import numpy as np
import pytest

from matrixc import Mode
from matrixc.matrix.odds.lengths import match_lengths
from tests.matrix.odds.oracle import clumsy, ending_on_turn, nova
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
