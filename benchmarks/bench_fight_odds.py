"""What an answer of a given precision costs from `fight odds`, beside an earlier matrixc."""

import json
import tempfile
from pathlib import Path
from statistics import fmean

from benchmarks.harness import MATRIXC, Comparison, process
from benchmarks.release import RELEASE, release

_FOUR = ("kage", "aldith", "tenzin", "ragna")
_QUESTIONS = {
    "A round robin of four": ("pairings", _FOUR),
    "The worth of Kage's cards": ("worths", ("kage", "--against", "ragna")),
}
_SEEDS = (1, 2)
_NOTE = (
    "The cost is CPU time times variance: the seconds that would narrow the figures' 95% intervals "
    "to 5 points either way, on average. It is the mean of two seeds, at the number of matches "
    "that `fight odds` picks for such a question. Each side plays its own rules and expert, so the "
    "answers are not compared."
)


def run() -> list[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        sides = MATRIXC, release(Path(folder, "release"))
        return [_compare(work, sides) for work in _QUESTIONS]


def _compare(work: str, sides: tuple[list[str], list[str]]) -> Comparison:
    # The sides take turns, so that a busy spell of the machine slows both.
    costs = [[_cost(side, seed, *_QUESTIONS[work]) for side in sides] for seed in _SEEDS]
    ours, theirs = map(fmean, zip(*costs, strict=True))
    return Comparison(work, ours, f"matrixc {RELEASE}", theirs, faster=2, note=_NOTE)


def _cost(matrixc: list[str], seed: int, figures: str, arguments: tuple[str, ...]) -> float:
    options = ["--seed", seed, "--workers", 1, "--format", "json"]
    done = process([*matrixc, "fight", "odds", *arguments, *options])
    intervals = [figure["interval"] for figure in json.loads(done.output)[figures]]
    return done.seconds * fmean((high - low) ** 2 for low, high in intervals) / 0.1**2
