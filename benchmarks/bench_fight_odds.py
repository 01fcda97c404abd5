"""What an answer of a given precision costs from `fight odds`."""

import json
from statistics import fmean

from benchmarks.harness import MATRIXC, Comparison, process

_FOUR = ("kage", "aldith", "tenzin", "ragna")
_QUESTIONS = {
    "A round robin of four": ("pairings", _FOUR),
    "The worth of Kage's cards": ("worths", ("kage", "--against", "ragna")),
}
_SEEDS = (1, 2)
_NOTE = (
    "The cost is CPU time times variance: the seconds that would narrow the figures' 95% intervals "
    "to 5 points either way, on average. It is the mean of two seeds, at the number of matches "
    "that `fight odds` picks for such a question."
)


def run() -> list[Comparison]:
    return [
        Comparison(work, fmean(_cost(seed, *question) for seed in _SEEDS), note=_NOTE)
        for work, question in _QUESTIONS.items()
    ]


def _cost(seed: int, figures: str, arguments: tuple[str, ...]) -> float:
    options = ["--seed", seed, "--workers", 1, "--format", "json"]
    done = process([*MATRIXC, "fight", "odds", *arguments, *options])
    intervals = [figure["interval"] for figure in json.loads(done.output)[figures]]
    return done.seconds * fmean((high - low) ** 2 for low, high in intervals) / 0.1**2
