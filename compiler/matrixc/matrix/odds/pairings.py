"""Solves each pairing that is no race once: on all the cores, and then kept between runs.

A result is found by the rules of its two fighters and by the code that solved it. It holds no
fighter's name, so neither a new name nor new wording has anything solved again.
"""

import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from matrixc.core.cache import Results, digest
from matrixc.core.errors import UsageError
from matrixc.core.workers import as_finished
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.solver import Figures, Solver, TooLargeError, too_large, too_long
from matrixc.matrix.odds.states import MAX_STATES
from matrixc.matrix.odds.survival import Survival, is_quickly_sampled, survival_in
from matrixc.matrix.play import endless_match

_Result = TypeVar("_Result")
Pair = tuple[Chain, Chain]


def _version() -> str:
    """Return a digest of all the code that can decide a figure, so that none is ever stale."""
    matrix = Path(__file__).parents[1]
    folders = matrix.parent / "core", matrix, matrix / "odds", matrix / "odds/race"
    files = sorted(file for folder in folders for file in folder.glob("*.py*"))
    return digest([zlib.crc32(file.read_bytes()) for file in files])


_VERSION = _version()


class Solved(NamedTuple):
    """What a solve leaves of a pairing, whose states are too many to keep."""

    figures: tuple[Figures | None, Figures | None] = None, None
    """The odds with each seat going first, if it has any."""
    refusal: Callable[[Chain, Chain], UsageError] | None = None
    survival: Survival | None = None

    @classmethod
    def by(cls, solver: Solver) -> "Solved":
        first, second = (None if solver.is_endless(at) else solver.figures(at) for at in (0, 1))
        return cls((first, second))

    @classmethod
    def refused(cls, error: UsageError) -> "Solved":
        if isinstance(error, TooLargeError):
            return cls(refusal=partial(too_large, most=error.most))
        return cls(refusal=too_long)

    @property
    def after_toss(self) -> tuple[float, float] | None:
        """Seat 0's score and the mean turns when a toss decides who goes first, if both can."""
        first, second = self.figures
        if not (first and second):
            return None
        return (first.score + 1 - second.score) / 2, (first.turns + second.turns) / 2

    def gap(self, one: Chain, other: Chain) -> UsageError:
        """Return why some figures are missing."""
        if self.refusal:
            return self.refusal(one, other)
        return endless_match(one.character, other.character)


def once(function: Callable[..., _Result], pairs: Sequence[Pair], *rest: object) -> list[_Result]:
    """Return `function(*pair, *rest)` for each pair. It must not be None, nor name a fighter."""
    keys = [_key(function, pair, rest) for pair in pairs]
    jobs, results = dict(zip(keys, pairs, strict=True)), Results()
    found = {key: results.get(key) for key in jobs}
    missing = [key for key in jobs if found[key] is None]
    for at, result in as_finished(function, [(*jobs[key], *rest) for key in missing]):
        results.put(missing[at], result)
        found[missing[at]] = result
    return [found[key] for key in keys]


def solve(pairs: Sequence[Pair], most: int = MAX_STATES) -> list[Solved]:
    """Return the odds of each pair that has up to `most` states."""
    found = once(_solve, list(map(_seated, pairs)), most)
    return list(map(_as_asked, pairs, found))


def known(pairs: Sequence[Pair]) -> list[Solved | None]:
    """Return what `solve` would, for those pairs that need no work."""
    results = Results()
    found = (results.get(_key(_solve, _seated(pair), (MAX_STATES,))) for pair in pairs)
    return [each and _as_asked(pair, each) for pair, each in zip(pairs, found, strict=True)]


def survivals(pairs: Sequence[Pair]) -> list[Survival | None]:
    """Return how long the matches of each pair last, if it has odds in both orders."""
    found = known(pairs)
    lacking = [at for at, s in enumerate(found) if not s or (all(s.figures) and not s.survival)]
    seated = [_seated(pairs[at]) for at in lacking]
    results = Results()
    for at, pair, solved in zip(
        lacking, seated, once(_solve, seated, MAX_STATES, True), strict=True
    ):
        results.put(_key(_solve, pair, (MAX_STATES,)), solved)
        found[at] = solved
    return [each.survival if each else None for each in found]


def _solve(one: Chain, other: Chain, most: int, with_survival: bool = False) -> Solved:
    try:
        solved = Solved.by(solver := Solver(one, other, most=most))
    except UsageError as error:
        return Solved.refused(error)
    # Where it adds little, this is done unasked, to spare a later build the whole solve.
    if all(solved.figures) and (with_survival or is_quickly_sampled(solver)):
        with suppress(UsageError):
            return solved._replace(survival=survival_in(solver))
    return solved


def _key(function: Callable[..., object], pair: Pair, rest: tuple[object, ...]) -> str:
    rules = [each.fingerprint for each in pair]
    return digest(_VERSION, function.__module__, function.__qualname__, rules, rest)


def _seated(pair: Pair) -> Pair:
    """Seat a pair by their rules, so that the order in which they are asked for changes nothing."""
    one, other = pair
    return pair if one.fingerprint <= other.fingerprint else (other, one)


def _as_asked(pair: Pair, solved: Solved) -> Solved:
    return solved if _seated(pair) is pair else solved._replace(figures=solved.figures[::-1])
