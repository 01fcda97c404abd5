import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from matrixc.fight.odds.hit_table import hit_table
from matrixc.fight.odds.hits import exact_hit_chances, hit_chances
from matrixc.fight.rules.combat import count_hits


def test_every_reference_distribution_matches(repo):
    reference = json.loads((repo / "tests/reference/fight-hits.json").read_text("utf-8"))
    assert len(reference) == 13 * 13
    for pools, chances in reference.items():
        attack, block = map(int, pools.split(","))
        expected = [Fraction(chance) for chance in chances]
        assert exact_hit_chances(attack, block) == expected
        padded = expected + [0] * (12 - attack)
        assert hit_table(12)[attack, block].tolist() == pytest.approx(padded, rel=1e-13, abs=0)


@pytest.mark.parametrize(("attack", "block"), [(30, 30), (45, 20), (3, 120), (120, 2), (41, 0)])
def test_floats_keep_their_digits_in_large_pools(attack, block):
    exact = exact_hit_chances(attack, block)
    assert sum(exact) == 1
    assert hit_chances(attack, block) == pytest.approx(exact, rel=1e-12, abs=0)


def test_one_die_hits_when_it_beats_every_block_die():
    beats_all = sum(Fraction(face - 1, 6) ** 60 for face in range(1, 7)) / 6
    assert exact_hit_chances(1, 60) == [1 - beats_all, beats_all]


@pytest.mark.parametrize("dice", range(1, 7))
def test_small_pools_match_every_throw_under_the_engine_s_rule(dice):
    throws = list(product(range(1, 7), repeat=dice))
    for attack in range(dice + 1):
        counts = Counter(count_hits(throw[:attack], throw[attack:]) for throw in throws)
        expected = [Fraction(counts[hits], len(throws)) for hits in range(attack + 1)]
        assert exact_hit_chances(attack, dice - attack) == expected
