"""Solves a two-player zero-sum game for its best mixed strategies, with HiGHS."""

import threading

import highspy
import numpy as np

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
_solvers = threading.local()


def best_mixes(payoff: Floats) -> tuple[Floats, Floats]:
    """Return how often to choose each row and each column, when the rows' player wins `payoff`."""
    floors, ceilings = payoff.min(axis=1), payoff.max(axis=0)
    row, column = floors.argmax(), ceilings.argmin()
    if floors[row] >= ceilings[column]:
        return always(int(row), len(floors)), always(int(column), len(ceilings))
    solver = _solver()
    _load(solver, payoff)
    solver.run()
    solution = solver.getSolution()
    return _as_mix(solution.col_value[:-1]), _as_mix(solution.row_dual[:-1])


def always(choice: int, choices: int) -> Floats:
    """Return the mix that makes one choice every time."""
    mix = np.zeros(choices)
    mix[choice] = 1
    return mix


def _solver() -> highspy.Highs:
    """Return this thread's solver. Making one costs more than solving a small game."""
    if not hasattr(_solvers, "highs"):
        _solvers.highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for name, value in _OPTIONS.items():
            _solvers.highs.setOptionValue(name, value)
    solver: highspy.Highs = _solvers.highs
    return solver


def _load(solver: highspy.Highs, payoff: Floats) -> None:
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
    solver.passModel(
        rows + 1,
        columns + 1,
        matrix.size,
        int(highspy.MatrixFormat.kColwise),
        int(highspy.ObjSense.kMinimize),
        0.0,
        -always(rows, rows + 1),
        lowest,
        np.full(rows + 1, np.inf),
        always(columns, columns + 1),
        most,
        np.arange(0, matrix.size, columns + 1, dtype=np.int32),
        np.arange(matrix.size, dtype=np.int32) % (columns + 1),
        matrix.ravel(),
        np.zeros(rows + 1, dtype=np.int32),
    )


def _as_mix(weights: list[float]) -> Floats:
    mix = np.maximum(weights, 0.0)
    return mix / float(mix.sum())
