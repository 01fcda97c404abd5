"""Solves a two-player zero-sum matrix game for its optimal mixed strategies."""

import numpy as np

from matrixc.fight.odds.hit_table import Floats

_TOLERANCE = 1e-9
# Rounding could make the pivots cycle for ever.
_MOST_PIVOTS = 1000


def best_mixes(payoff: Floats) -> tuple[Floats, Floats]:
    """Return how often to choose each row and each column, when the rows' player wins `payoff`."""
    floors, ceilings = payoff.min(axis=1), payoff.max(axis=0)
    row, column = int(floors.argmax()), int(ceilings.argmin())
    if floors[row] >= ceilings[column]:  # A saddle point.
        return always(row, len(floors)), always(column, len(ceilings))
    rows, columns = _simplex(payoff + (1 - floors.min()), column)
    return _as_mix(rows), _as_mix(columns)


def always(choice: int, choices: int) -> Floats:
    """Return the pure strategy of one choice, as a mix."""
    mix = np.zeros(choices)
    mix[choice] = 1
    return mix


def _simplex(payoff: Floats, column: int) -> tuple[Floats, Floats]:
    """Maximise the sum of `y >= 0` where `payoff @ y <= 1`, and return the duals and `y`.

    Every payoff must be positive. `column` is the first to enter the basis.
    """
    rows, columns = payoff.shape
    tableau = np.ones((rows + 1, columns + 1))
    tableau[:-1, :-1] = payoff
    tableau[-1] = -1
    tableau[-1, -1] = 0
    # The variables are numbered with the rows' slacks first, and then `y`.
    basic, nonbasic = list(range(rows)), list(range(rows, rows + columns))
    for _ in range(_MOST_PIVOTS):
        entering = tableau[:, column].copy()
        # The ratio test, upside down so that a tie at 0 goes to the largest pivot.
        ratios = (entering[:-1] - _TOLERANCE) / (np.abs(tableau[:-1, -1]) + _TOLERANCE**2)
        row = int(ratios.argmax())
        tableau[:, column] = 0
        tableau[row, column] = 1
        pivot_row = tableau[row] / entering[row]
        tableau -= entering[:, None] * pivot_row
        tableau[row] = pivot_row
        basic[row], nonbasic[column] = nonbasic[column], basic[row]
        column = int(tableau[-1, :-1].argmin())
        if tableau[-1, column] > -_TOLERANCE:
            break
    duals, values = np.zeros((2, rows + columns))
    duals[nonbasic], values[basic] = tableau[-1, :-1], tableau[:-1, -1]
    return duals[:rows], values[rows:]


def _as_mix(weights: Floats) -> Floats:
    mix = np.maximum(weights, 0.0)
    return mix / float(mix.sum())
