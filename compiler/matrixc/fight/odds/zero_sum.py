"""Solves a two-player zero-sum game for its best mixed strategies, as a linear program."""

import numpy as np

from matrixc.fight.odds.highs import minimise
from matrixc.fight.odds.hit_table import Floats

_OPTIONS: dict[str, bool | int | float | str] = {
    "output_flag": False,
    "presolve": "off",
    "solver": "simplex",
    "threads": 1,
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
    "small_matrix_value": 1e-12,
}


def best_mixes(payoff: Floats) -> tuple[Floats, Floats]:
    """Return how often to choose each row and each column, when the rows' player wins `payoff`."""
    floors, ceilings = payoff.min(axis=1), payoff.max(axis=0)
    row, column = floors.argmax(), ceilings.argmin()
    if floors[row] >= ceilings[column]:
        return always(int(row), len(floors)), always(int(column), len(ceilings))
    values, duals = _solve(payoff)
    return _as_mix(values[:-1]), _as_mix(duals[:-1])


def always(choice: int, choices: int) -> Floats:
    """Return the mix that makes one choice every time."""
    mix = np.zeros(choices)
    mix[choice] = 1
    return mix


def _solve(payoff: Floats) -> tuple[list[float], list[float]]:
    """Maximise v, where the mix sums to 1 and earns at least v against every column."""
    rows, columns = payoff.shape
    matrix = np.empty((rows + 1, columns + 1))
    matrix[:rows, :columns] = payoff
    matrix[:rows, columns] = 1
    matrix[rows] = -1
    matrix[rows, columns] = 0
    lowest = np.zeros(rows + 1)
    lowest[rows] = -np.inf
    most = np.full(columns + 1, np.inf)
    most[columns] = 1
    cost, least = -always(rows, rows + 1), always(columns, columns + 1)
    return minimise(cost, lowest, matrix, least, most, _OPTIONS)


def _as_mix(weights: list[float]) -> Floats:
    mix = np.maximum(weights, 0.0)
    return mix / float(mix.sum())
