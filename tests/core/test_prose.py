from fractions import Fraction

import pytest

from matrixc.core.prose import listed, percent


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (1e-30, "<1%"), (0.278, "28%"), (1 - Fraction(1, 10**30), ">99%"), (1, "100%")],
)
def test_a_small_chance_never_looks_like_none(chance, text):
    assert percent(chance) == text


def test_lists():
    assert [listed(range(n), "or", most=3) for n in (1, 2, 3, 9)] == [
        "0",
        "0 or 1",
        "0, 1 or 2",
        "0, 1 or 7 more",
    ]
