"""Best play in contact, beside OpenSpiel's value iteration."""

import json
from itertools import product

from open_spiel.python.algorithms.value_iteration import value_iteration

from benchmarks.contact_game import ContactGame
from benchmarks.harness import MATRIXC, Comparison, agree, process, timed

_POOL = 12
_THRESHOLD = 1e-6
_NOTE = (
    "matrixc is timed as a whole process, start-up and hit tables included. OpenSpiel is a general "
    "games library, timed in process: it is handed the hit tables, walks the game through its "
    "Python interface, and sweeps every state until no value moves by 1e-6. It gives values only."
)


def run() -> list[Comparison]:
    ours = _solve(_POOL, repeat=3)
    theirs = timed(lambda: value_iteration(ContactGame(_POOL), -1, _THRESHOLD, True), repeat=1)
    values = [state["value"] for state in json.loads(ours.output)["states"]]
    pools = product(range(1, _POOL + 1), repeat=2)
    agree("values", values, [(1 + theirs.answer[str(pair)]) / 2 for pair in pools], 1e-4)
    work = f"`fight solve {_POOL} {_POOL}`"
    return [
        Comparison(work, ours.seconds, "OpenSpiel", theirs.seconds, faster=20, note=_NOTE),
        *(Comparison(f"`fight solve {pool} {pool}`", _solve(pool).seconds) for pool in (30, 60)),
    ]


def _solve(pool: int, repeat: int = 1):
    return process([*MATRIXC, "fight", "solve", pool, pool, "--format", "json"], repeat)
