"""Plays many matches between computer players, with the same result on any number of cores."""

from __future__ import annotations

import gc
import os
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from matrixc.core.progress import Progress
from matrixc.fight.odds.common_random import CommonRandomNumbers, PlayerRandom
from matrixc.fight.odds.results import FightTally
from matrixc.fight.play import Match, Player, run_together
from matrixc.fight.players.computers import COMPUTERS, computer
from matrixc.fight.rules.setup import Setup

# Starting workers takes a good part of a second, so short work is done without them.
_SECONDS_ALONE = 0.5
_SECONDS_WORTH_SHARING = 2.0
_SECONDS_A_BATCH = 1.0
# A batch's matches are played together, and more than this would only take more memory.
_LARGEST_BATCH = 200
# Windows can wait on no more processes than this.
_MAX_WORKERS = 61


class Pairing(NamedTuple):
    """A number of matches to play with one setup."""

    setup: Setup
    players: tuple[str, ...]
    matches: int
    seed: int
    paired: bool = False
    """Whether each match shares its random numbers with the same match of other pairings."""


Winners = list[int | None]
"""The side that won each match, in order; None for a draw."""


class _Batch(NamedTuple):
    pairing: int
    numbers: range


def simulate(
    pairings: Sequence[Pairing], workers: int | None = 1, progress: Progress | None = None
) -> list[Winners]:
    """Return each pairing's result. With `workers` None, long work is spread over all the cores."""
    results: list[Winners] = [[None] * pairing.matches for pairing in pairings]
    done, total = 0, sum(pairing.matches for pairing in pairings)
    for batch, winners in _results(pairings, total, min(workers or _cores(), _MAX_WORKERS)):
        results[batch.pairing][batch.numbers.start : batch.numbers.stop] = winners
        done += len(winners)
        if progress:
            progress(done, total)
    return results


def tally(pairing: Pairing, workers: int | None, progress: Progress | None) -> FightTally:
    (winners,), sides = simulate([pairing], workers, progress), pairing.setup.line_up
    wins, draws = tuple(map(winners.count, range(len(sides)))), winners.count(None)
    return FightTally(pairing.seed, pairing.matches, wins[0], wins[1], draws, sides, wins)


def _results(
    pairings: Sequence[Pairing], total: int, workers: int
) -> Iterator[tuple[_Batch, Winners]]:
    """Play here, in ever larger batches, until it is clear that workers would be quicker."""
    played, size = [0] * len(pairings), 1
    started = time.perf_counter()
    while batch := next(_batches(pairings, played, size), None):
        yield _play(pairings, batch)
        played[batch.pairing] = batch.numbers.stop
        done, elapsed = sum(played), time.perf_counter() - started
        each = max(elapsed / done, _SECONDS_A_BATCH / _LARGEST_BATCH)
        size = min(2 * size, 1 + int(_SECONDS_A_BATCH / each))
        long = elapsed > _SECONDS_ALONE and (total - done) * elapsed / done > _SECONDS_WORTH_SHARING
        if workers > 1 and long:
            size = 1 + int(_SECONDS_A_BATCH / each)
            yield from _play_in_workers(pairings, _batches(pairings, played, size), workers)
            return


def _batches(pairings: Sequence[Pairing], played: Sequence[int], size: int) -> Iterator[_Batch]:
    for index, pairing in enumerate(pairings):
        for first in range(played[index], pairing.matches, size):
            yield _Batch(index, range(first, min(first + size, pairing.matches)))


def _play(pairings: Sequence[Pairing], batch: _Batch) -> tuple[_Batch, Winners]:
    matches = [_new_match(pairings[batch.pairing], number) for number in batch.numbers]
    run_together(matches)
    return batch, [match.state.winner for match, _ in matches]


def _new_match(pairing: Pairing, number: int) -> tuple[Match, list[Player]]:
    setup, names, _, seed, paired = pairing
    if not paired:
        players = [computer(names[seat], seat, seed, number) for seat in setup.seats]
        return Match(setup, seed, number), players
    numbers = CommonRandomNumbers(seed, number)
    match = Match(setup, seed, number, chance=numbers)
    numbers.state = match.state
    return match, [COMPUTERS[name](PlayerRandom(numbers)) for name in names]


def _play_in_workers(
    pairings: Sequence[Pairing], batches: Iterator[_Batch], workers: int
) -> Iterator[tuple[_Batch, Winners]]:
    from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
    from multiprocessing import get_context

    with ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, (pairings,)) as pool:
        # Only a few short batches are ever out, so Ctrl-C has little to wait for.
        with _ignoring_ctrl_c():
            running = {pool.submit(_play_in_worker, batch) for batch in islice(batches, workers)}
        while running:
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for future in finished:
                running.update(pool.submit(_play_in_worker, batch) for batch in islice(batches, 1))
                yield future.result()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Ignore Ctrl-C for a moment, so that workers started now ignore it from their first line."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


_pairings_in_worker: list[Pairing] = []


def _start_worker(pairings: Sequence[Pairing]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # There is a worker a core already; numpy's own threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # Sweeping the expert's caches for cycles finds none.
    _pairings_in_worker[:] = pairings
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """End this worker when its parent ends, or it would wait for work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _play_in_worker(batch: _Batch) -> tuple[_Batch, Winners]:
    return _play(_pairings_in_worker, batch)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
