"""Linear programs, with HiGHS as WebAssembly. Importing this waits for it."""

from collections.abc import Mapping

import numpy as np

import browser
from matrixc.fight.odds.hit_table import Floats
from playground.waiting import at_hand

_solve = at_hand("highs", browser.highs)


def minimise(
    cost: Floats,
    lowest: Floats,
    matrix: Floats,
    least: Floats,
    most: Floats,
    options: Mapping[str, bool | int | float | str],
) -> tuple[list[float], list[float]]:
    unknowns, limits = matrix.shape
    size = {"numCols": unknowns, "numRows": limits}
    model = size | {
        "colCost": cost,
        "colLower": lowest,
        "colUpper": np.full(unknowns, np.inf),
        "rowLower": least,
        "rowUpper": most,
        "matrix": size
        | {
            "format": "csc",
            "starts": np.arange(0, matrix.size + 1, limits, dtype=np.int32),
            "indices": np.arange(matrix.size, dtype=np.int32) % limits,
            "values": matrix.ravel(),
        },
    }
    # This build has one thread, and refuses to be told so.
    settings = {name: value for name, value in options.items() if name != "threads"}
    solution = _solve(browser.plain(model), browser.plain(settings))
    return list(solution.colValue), list(solution.rowDual)
