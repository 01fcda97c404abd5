"""Sharing long work among the cores."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from matrixc.core.progress import report

_Result = TypeVar("_Result")
_Jobs = Sequence[tuple[Any, ...]]

# A worker takes about half a second to start.
_SECONDS_ALONE, _SECONDS_WORTH_SHARING = 0.2, 1.5
_SECONDS_A_BATCH, _SECONDS_IDLE = 0.1, 10
_BYTES_A_WORKER = 1_200_000_000
"""What the largest match that is solved can need."""


def as_finished(function: Callable[..., _Result], jobs: _Jobs) -> Iterator[tuple[int, _Result]]:
    """Yield each job's index and `function(*job)`, which must pickle.

    Jobs are done here until workers would be quicker.
    """
    left, started, can_share = dict(enumerate(jobs)), time.monotonic(), True
    for at, job in enumerate(jobs):
        elapsed, done = time.monotonic() - started, len(jobs) - len(left)
        is_long = elapsed > _SECONDS_ALONE and elapsed * len(left) > _SECONDS_WORTH_SHARING * done
        if can_share and is_long and len(left) > 1:
            can_share, size = False, 1 + int(_SECONDS_A_BATCH * done / elapsed)
            for finished in _in_workers(function, list(left.items()), size):
                for index, result in finished:
                    del left[index]
                    yield index, result
                report(len(jobs) - len(left), len(jobs))
        if at in left:
            report(len(jobs) - len(left), len(jobs))
            yield at, function(*job)
            del left[at]


def _in_workers(
    function: Callable[..., _Result], jobs: _Jobs, size: int
) -> Iterator[list[tuple[int, _Result]]]:
    """Yield what has been finished, every moment. Give up if workers cannot start, or die."""
    if (count := _worker_count()) < 2:
        return
    # Unlike the standard library's, these workers do not run the caller's script again.
    import loky

    batches = (jobs[at : at + size] for at in range(0, len(jobs), size))
    running: set[Any] = set()
    with suppress(OSError, NotImplementedError, loky.BrokenProcessPool):
        pool = loky.get_reusable_executor(
            count,
            timeout=_SECONDS_IDLE,
            # Ctrl-C reaches the workers too, which should end without a word.
            initializer=signal.signal,
            initargs=(signal.SIGINT, signal.SIG_DFL),
            env={"OPENBLAS_NUM_THREADS": "1"},
        )
        while True:
            # Few batches are out at once, so that work which is given up soon stops.
            more = islice(batches, count + 1 - len(running))
            running |= {pool.submit(_run_batch, function, batch) for batch in more}
            if not running:
                return
            finished, running = loky.wait(running, _SECONDS_A_BATCH, loky.FIRST_COMPLETED)
            yield [each for future in finished for each in future.result()]


@cache
def _worker_count() -> int:
    try:
        import loky
        import psutil
    except ImportError:  # A browser has no processes.
        return 1
    return int(min(loky.cpu_count(), psutil.virtual_memory().available // _BYTES_A_WORKER))


def _run_batch(function: Callable[..., _Result], jobs: _Jobs) -> list[tuple[int, _Result]]:
    return [(at, function(*job)) for at, job in jobs]
