import pytest

from matrixc.core.sampling import interval


@pytest.mark.parametrize(
    ("count", "trials", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (29, 29, 0.8830, 1.0)],
)
def test_wilsons_interval(count, trials, low, high):
    assert interval(count, trials) == pytest.approx((low, high), abs=1e-4)
