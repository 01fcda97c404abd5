"""Linear programs, with HiGHS. The playground has a stand-in for this module."""

import threading
from collections.abc import Mapping

import highspy
import numpy as np

from matrixc.fight.odds.hit_table import Floats

# Making a solver costs more than solving a small program, so each thread keeps one.
_solvers = threading.local()


def minimise(
    cost: Floats,
    lowest: Floats,
    matrix: Floats,
    least: Floats,
    most: Floats,
    options: Mapping[str, bool | int | float | str],
) -> tuple[list[float], list[float]]:
    """Return the cheapest `x >= lowest` for which `least <= x @ matrix <= most`, and its duals."""
    if getattr(_solvers, "options", None) is not options:
        _solvers.highs, _solvers.options = highspy.Highs(), options  # type: ignore[no-untyped-call]
        for name, value in options.items():
            _solvers.highs.setOptionValue(name, value)
    solver: highspy.Highs = _solvers.highs
    unknowns, limits = matrix.shape
    solver.passModel(
        unknowns,
        limits,
        matrix.size,
        int(highspy.MatrixFormat.kColwise),
        int(highspy.ObjSense.kMinimize),
        0.0,
        cost,
        lowest,
        np.full(unknowns, np.inf),
        least,
        most,
        np.arange(0, matrix.size, limits, dtype=np.int32),
        np.arange(matrix.size, dtype=np.int32) % limits,
        matrix.ravel(),
        np.zeros(unknowns, dtype=np.int32),
    )
    solver.run()
    solution = solver.getSolution()
    return solution.col_value, solution.row_dual
