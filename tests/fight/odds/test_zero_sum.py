import numpy as np
import pytest

from matrixc.fight.odds.zero_sum import best_mixes


@pytest.mark.parametrize("levels", [2, 3, 10**9], ids=["all ties", "many ties", "no ties"])
def test_neither_mix_can_be_beaten(levels):
    """What the rows are sure to win is what the columns are sure to hold them to."""
    rng = np.random.default_rng(levels)
    for _ in range(150):
        payoff = rng.integers(levels, size=rng.integers(1, 62, size=2)) / levels - 0.5
        rows, columns = best_mixes(payoff)
        assert (rows.sum(), columns.sum()) == pytest.approx((1, 1))
        assert min(rows.min(), columns.min()) >= 0
        assert (rows @ payoff).min() == pytest.approx((payoff @ columns).max(), abs=1e-9)
