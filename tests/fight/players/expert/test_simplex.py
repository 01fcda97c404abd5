import numpy as np
import pytest

from matrixc.fight.odds.zero_sum import best_mixes
from matrixc.fight.players.expert.simplex import quick_mixes


@pytest.mark.parametrize("levels", [2, 3, 10**9], ids=["all ties", "many ties", "no ties"])
def test_neither_mix_can_be_beaten_and_highs_finds_the_same_value(levels):
    rng = np.random.default_rng(levels)
    for _ in range(150):
        payoff = rng.integers(levels, size=rng.integers(1, 35, size=2)) / levels
        rows, columns = quick_mixes(payoff)
        value = (best_mixes(payoff)[0] @ payoff).min()
        assert (rows.sum(), columns.sum()) == pytest.approx((1, 1))
        assert min(rows.min(), columns.min()) > -1e-7
        assert ((rows @ payoff).min(), (payoff @ columns).max()) == pytest.approx(
            (value, value), abs=1e-6
        )
