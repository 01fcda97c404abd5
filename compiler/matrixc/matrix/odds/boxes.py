"""Fits a short rule to weighted answers: say yes inside any of a few boxes of feature values."""

from typing import NamedTuple

import numpy as np

from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.states import Bools

_MOST_BOXES = 3
# A condition must earn this share of what the better of always and never would lose.
_PRICE_OF_A_CONDITION = 0.04

Box = dict[int, list[int]]
"""The values allowed of some features, by their indexes."""


class Sample(NamedTuple):
    """Some cases, with a column of values for each feature."""

    columns: list[np.ndarray]
    is_ordered: list[bool]
    """Whether a feature's allowed values must be one range."""
    stakes: Floats
    """What saying yes gains in each case."""


def fit(sample: Sample) -> tuple[list[Box], float]:
    """Return the boxes, the most valuable first, and what they lose beside the best answers."""
    stakes = sample.stakes.copy()
    best = stakes[stakes > 0].sum()
    price = _PRICE_OF_A_CONDITION * min(best, best - stakes.sum())
    boxes: list[Box] = []

    def worth(box: Box) -> float:
        return float(stakes[_inside(sample, box)].sum() - price * len(box))

    while len(boxes) < _MOST_BOXES:
        point = {at: [int(each[stakes.argmax()])] for at, each in enumerate(sample.columns)}
        left = sample._replace(stakes=stakes)
        box = max((_grown(left, each, price) for each in ({}, point)), key=worth)
        if worth(box) <= price:
            break
        boxes.append(box)
        best -= stakes[inside := _inside(sample, box)].sum()
        stakes[inside] = 0
    return boxes, max(float(best), 0.0)


def _grown(sample: Sample, box: Box, price: float) -> Box:
    """Choose each feature's values in turn, given the rest. Then drop what is not worth saying."""
    varying = [at for at, each in enumerate(sample.columns) if each.min() < each.max()]
    box = {at: box[at] for at in varying if at in box}
    for cost in 0, 0, price, price:
        for at in varying:
            box.pop(at, None)
            column, inside = sample.columns[at], _inside(sample, box)
            least = int(column.min())
            totals = np.bincount(column - least, sample.stakes * inside).astype(float)
            chosen = _range(totals, cost) if sample.is_ordered[at] else np.flatnonzero(totals > 0)
            if len(chosen) and totals[chosen].sum() > totals.sum() + cost + price / 1e6:
                box[at] = (chosen + least).tolist()
    return box


def _range(totals: Floats, cost: float) -> np.ndarray:
    """Return the run of indexes with the best total. One with two ends must earn `cost` more."""
    sums = np.append(0, totals.cumsum())
    stop = int((sums - np.minimum.accumulate(sums)).argmax())
    runs = (
        (int(sums.argmin()), len(totals), 0.0),
        (0, int(sums.argmax()), 0.0),
        (int(sums[: stop + 1].argmin()), stop, cost),
    )
    start, stop, _ = max(runs, key=lambda run: sums[run[1]] - sums[run[0]] - run[2])
    return np.arange(start, stop)


def _inside(sample: Sample, box: Box) -> Bools:
    inside = np.ones(len(sample.stakes), bool)
    for at, values in box.items():
        inside &= np.isin(sample.columns[at], values)
    return inside
