"""The margin of error of a simulated rate."""

from collections.abc import Sequence
from math import sqrt

_Z_95 = 1.959963984540054
# So many unrelated trials are added to the evidence, since a few pairs may look alike by luck.
_DOUBT = 20


def interval(count: float, trials: float) -> tuple[float, float]:
    """Return Wilson's 95% interval for an outcome that came up `count` times in `trials`."""
    spread = _Z_95 * sqrt(count * (trials - count) / trials + _Z_95**2 / 4)
    middle, scale = count + _Z_95**2 / 2, trials + _Z_95**2
    low, high = (middle - spread) / scale, (middle + spread) / scale
    return (low if count > 0 else 0.0), (high if count < trials else 1.0)


def design_effect(scores: Sequence[float]) -> float:
    """Return the variance of the mean of `scores`, as a share of that of as many coin tosses.

    The scores run from 0 to 1, and come in pairs that may be related. An odd last one stands alone.
    """
    mean = sum(scores) / len(scores)
    if mean in (0, 1):
        return 1
    pairs = [scores[at : at + 2] for at in range(0, len(scores), 2)]
    squares = sum((sum(pair) - len(pair) * mean) ** 2 for pair in pairs)
    return (squares / (mean * (1 - mean)) + _DOUBT) / (len(scores) + _DOUBT)


def paired_interval(gains: Sequence[float]) -> tuple[float, float]:
    """Return Bonett and Price's 95% interval for the mean of paired differences from -1 to 1.

    It adds one gain and one loss, so that a few pairs which all agree do not look like certainty.
    """
    pairs = len(gains) + 2
    middle, squares = sum(gains) / pairs, (sum(gain**2 for gain in gains) + 2) / pairs
    spread = _Z_95 * sqrt((squares - middle**2) / pairs)
    return max(-1.0, middle - spread), min(1.0, middle + spread)
