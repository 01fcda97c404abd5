"""What an answer of a given precision costs from `fight odds`, beside another matrixc.

Set MATRIXC_BESIDE to the other's command, such as that of an earlier release.
"""

import json
import os
from statistics import fmean

from benchmarks.harness import MATRIXC, Comparison, process

_FOUR = ("kage", "aldith", "tenzin", "ragna")
_QUESTIONS = {
    "A round robin of four": ("pairings", [*_FOUR, "-n", 300]),
    "The worth of Kage's cards": ("worths", ["kage", "--against", "ragna", "-n", 120]),
}
_NOTE = (
    "The cost is CPU time times variance, given as the CPU seconds that would narrow the figures' "
    "95% intervals to 5 points either way, on average. It is set beside the matrixc command that "
    "`MATRIXC_BESIDE` names, if any; the target is for release d6f26ba."
)


def run() -> list[Comparison]:
    beside = os.environ.get("MATRIXC_BESIDE")
    rows = []
    for work, question in _QUESTIONS.items():
        ours = _cost(MATRIXC, *question)
        peer = ("the release", _cost([beside], *question), 2) if beside else ()
        rows.append(Comparison(work, ours, *peer, note=_NOTE))
    return rows


def _cost(matrixc: list[str], figures: str, arguments: list[object]) -> float:
    options = ["--seed", 1, "--workers", 1, "--format", "json"]
    done = process([*matrixc, "fight", "odds", *arguments, *options])
    intervals = [figure["interval"] for figure in json.loads(done.output)[figures]]
    return done.seconds * fmean((high - low) ** 2 for low, high in intervals) / 0.1**2
