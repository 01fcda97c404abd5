"""The margin of error of a simulated rate."""

from math import sqrt

_Z_95 = 1.959963984540054


def interval(count: float, trials: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for an outcome that came up `count` times in `trials`."""
    spread = _Z_95 * sqrt(count * (trials - count) / trials + _Z_95**2 / 4)
    middle, scale = count + _Z_95**2 / 2, trials + _Z_95**2
    low, high = (middle - spread) / scale, (middle + spread) / scale
    return (low if count > 0 else 0.0), (high if count < trials else 1.0)
