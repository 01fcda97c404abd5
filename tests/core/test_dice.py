from collections import Counter
from itertools import product
from random import Random

import pytest

from matrixc import Dice


@pytest.mark.parametrize(("count", "sides"), [(1, 1), (1, 20), (2, 6), (3, 4), (4, 7), (2, 66)])
def test_ways_match_counting_every_throw(count, sides):
    throws = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    assert Dice(count, sides).ways == throws
    assert Dice(count, sides).throws == throws.total()


def test_d66_is_tens_and_units():
    dice = Dice(1, 66)
    assert list(dice.ways)[5:7] == [16, 21]
    assert dice.throws == len(dice.ways) == 36
    assert dice.spell([15, 16, 21, 31]) == "15-21,31"


@pytest.mark.parametrize("notation", ["2d6", "d20", "d66"])
def test_rolls_follow_the_ways(notation):
    dice, rng = Dice.from_notation(notation), Random(0)
    seen = Counter(dice.roll(rng) for _ in range(20_000))
    assert set(seen) == set(dice.ways)
    assert all(abs(seen[result] / 20_000 - dice.chance([result])) < 0.01 for result in seen)
