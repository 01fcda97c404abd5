"""Solves the expert's small matrix games by the simplex method.

The expert meets thousands of games that take three or four pivots, and HiGHS needs three times as
long to set one up as this takes to solve it. Exact answers still come from `odds.zero_sum`.
"""

import numpy as np

from matrixc.fight.odds.hit_table import Floats

_TINY = 1e-9
# Rounding could make the pivots go round for ever.
_MOST_PIVOTS = 200


def quick_mixes(payoff: Floats) -> tuple[Floats, Floats]:
    """Return how often to choose each row and each column, when the rows' player wins `payoff`."""
    rows, columns = payoff.shape
    floors, ceilings = np.minimum.reduce(payoff, 1), np.maximum.reduce(payoff, 0)
    row, column = int(floors.argmax()), int(ceilings.argmin())
    weights = np.zeros(rows + columns)
    if floors[row] >= ceilings[column]:
        weights[row] = weights[rows + column] = 1
        return weights[:rows], weights[rows:]
    # With every payoff positive, make the columns' weights as large as no row gains over 1 by.
    table = np.ones((rows + 1, columns + 1))
    table[:-1, :-1] = payoff + (1 - floors.min())
    table[-1] = -1
    table[-1, -1] = 0
    down, across = list(range(rows)), list(range(rows, rows + columns))
    for _ in range(_MOST_PIVOTS):
        entering = table[:, column].copy()
        row = int(((entering[:-1] - _TINY) / (np.abs(table[:-1, -1]) + _TINY**2)).argmax())
        table[:, column] = 0
        table[row, column] = 1
        pivot = table[row] / entering[row]
        table -= entering[:, None] * pivot
        table[row] = pivot
        down[row], across[column] = across[column], down[row]
        column = int(table[-1, :-1].argmin())
        if table[-1, column] > -_TINY:
            break
    duals = np.zeros(rows + columns)
    duals[across], weights[down] = table[-1, :-1], table[:-1, -1]
    return duals[:rows] / table[-1, -1], weights[rows:] / table[-1, -1]
