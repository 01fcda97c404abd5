"""Timing a piece of work, and saying how it compares."""

from __future__ import annotations

import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
MATRIXC = [sys.executable, "-m", "matrixc"]
_CACHE = tempfile.TemporaryDirectory(prefix="matrixc-cache-")


class DisagreementError(Exception):
    """The two sides did not give the same answer, so their times mean nothing."""


@dataclass(frozen=True)
class Comparison:
    """One row of the results. `ours` and `theirs` are costs in `unit`, so less is better.

    Give one target, or none: `faster` (theirs is at least so many times ours), `within` (ours is
    at most so many times theirs) or `under` (ours is less than this).
    """

    work: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    faster: float | None = None
    within: float | None = None
    under: float | None = None
    unit: str = "s"
    stopped: bool = False
    """The peer was stopped unfinished, so `theirs` is a lower bound."""
    note: str = ""

    @property
    def met(self) -> bool:
        if self.faster is not None:
            return self.theirs >= self.faster * self.ours
        if self.within is not None:
            return self.ours <= self.within * self.theirs
        return self.under is None or self.ours < self.under


class Timed(NamedTuple):
    seconds: float
    answer: Any


class Process(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    stopped: bool


def timed(work: Callable[[], Any], repeat: int = 5) -> Timed:
    """The least CPU time of `repeat` calls, and the last answer."""
    best = math.inf
    for _ in range(repeat):
        forget_results()
        started = time.process_time()
        answer = work()
        best = min(best, time.process_time() - started)
    return Timed(best, answer)


def process(
    command: Sequence[object], repeat: int = 1, limit: int | None = None, *, warm: bool = False
) -> Process:
    """The quickest of `repeat` runs of a whole process, stopped after `limit` CPU seconds.

    Only a `warm` one finds what earlier runs have solved.
    """
    return min(_run([str(word) for word in command], limit, warm) for _ in range(repeat))


def _run(command: list[str], limit: int | None, warm: bool) -> Process:
    if not warm:
        forget_results()
    with tempfile.TemporaryDirectory() as folder:
        usage = Path(folder, "usage")
        meter = [sys.executable, "-S", ROOT / "benchmarks" / "meter.py", usage, str(limit or 0)]
        done = subprocess.run([*meter, *command], cwd=ROOT, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise RuntimeError(f"{' '.join(command)} failed:\n{done.stdout[-2000:]}{done.stderr}")
        seconds, megabytes, stopped = usage.read_text(encoding="ascii").split()
    return Process(float(seconds), float(megabytes), done.stdout, stopped == "True")


def agree(what: str, ours: Iterable[Any], theirs: Iterable[Any], tolerance: float = 0) -> None:
    """Raise unless the numbers match, each to within `tolerance` (relative, above 1)."""
    pairs = list(zip(ours, theirs, strict=True))
    if not pairs:
        raise DisagreementError(f"{what}: there are no answers to compare")
    for index, (one, other) in enumerate(pairs):
        if one != other and not abs(one - other) <= tolerance * max(1, abs(other)):
            raise DisagreementError(f"{what}: answer {index} is {float(one)}, not {float(other)}")


def use_own_cache() -> None:
    os.environ["MATRIXC_CACHE_DIR"] = _CACHE.name
    # An installed package has its bytecode, and compiling it anew would double a short command.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def forget_results() -> None:
    shutil.rmtree(Path(_CACHE.name, "results"), ignore_errors=True)


def use_one_core() -> None:
    """Call before numpy loads. Its idle threads spin, which would count as CPU time."""
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"
    os.environ["LOKY_MAX_CPU_COUNT"] = "1"
