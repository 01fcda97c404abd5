"""Works out how long matches last."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.pairings import survivals
from matrixc.matrix.odds.race.timeline import DENSE_TURNS, all_times, timeline
from matrixc.matrix.odds.race.turn import solve_resting
from matrixc.matrix.odds.results import Lengths
from matrixc.matrix.odds.survival import Survival
from matrixc.matrix.tables import Character, Mode

_MOST_BARS = 40
_SHARE_IN_BARS = 0.99
# A chance of exactly one half must count as one half on every machine.
_ROUNDING = 1e-12


def match_lengths(
    characters: Sequence[Character], mode: Mode, count: int | None = None
) -> list[Lengths]:
    """Return how long the matches of the first `count` characters last, against all the others.

    Each goes first in half of them. A character alone is measured against itself. Pairs without
    odds are left out, and a character who has no other pair gets no bars.
    """
    chains = [Chain(character, mode) for character in characters]
    pairs = list(dict.fromkeys((min(pair), max(pair)) for pair in _touching(chains, count)))
    found = survivals([(chains[one], chains[other]) for one, other in pairs])
    return lengths_among(chains, dict(zip(pairs, found, strict=True)), count)


def lengths_among(
    chains: Sequence[Chain], touching: Mapping[tuple[int, int], Survival | None], count: int | None
) -> list[Lengths]:
    """As `match_lengths`, given each pair that is no race, by its indexes in order."""
    races = _in_races(chains)
    parts = [[races[at]] if at in races else [] for at in range(len(chains))[:count]]
    for at, other in _touching(chains, count):
        if survival := touching[min(at, other), max(at, other)]:
            parts[at].append((1, survival))
    return [_histogram(_mean(each)) if each else Lengths(1, (), 1.0, 0, 0) for each in parts]


def _touching(chains: Sequence[Chain], count: int | None) -> Iterator[tuple[int, int]]:
    """Yield the index of each of the first `count` fighters, with that of each whom it touches."""
    everyone = range(len(chains))
    interacting = [at for at in everyone if chains[at].touches]
    for at, chain in enumerate(chains[:count]):
        for other in everyone if chain.touches else interacting:
            if other != at or len(chains) == 1:
                yield at, other


def _mean(parts: list[tuple[int, Survival]]) -> Survival:
    turns = np.unique(np.concatenate([part.turns for _, part in parts]))
    total = sum(weight for weight, _ in parts)
    chances = [weight / total * part.at(turns) for weight, part in parts]
    return Survival(turns, np.sum(chances, axis=0))


def _in_races(chains: Sequence[Chain]) -> dict[int, tuple[int, Survival]]:
    """Return, for each fighter who has races, how many, and how long they last."""
    alone = [at for at, chain in enumerate(chains) if not chain.touches]
    others = len(alone) - (len(chains) > 1)
    if others < 1:
        return {}
    lines = [timeline(solve_resting(chains[at])) for at in alone]
    times = all_times(lines)
    everyone = sum((line.fighting(times) for line in lines), np.zeros(len(times)))
    found = {}
    for at, line in zip(alone, lines, strict=True):
        ours = line.fighting(times)
        theirs = np.maximum(everyone - ours, 0) / others if len(lines) > 1 else ours
        found[at] = others, _in_race(times, ours, theirs)
    return found


def _in_race(times: Floats, ours: Floats, theirs: Floats) -> Survival:
    # An odd number of turns ends with whoever went first, one turn ahead of the other.
    ahead = np.flatnonzero((times > 0) & (times <= DENSE_TURNS))
    odd = (ours[ahead] * theirs[ahead - 1] + ours[ahead - 1] * theirs[ahead]) / 2
    turns = np.concatenate([2 * times, 2 * times[ahead] - 1])
    order = np.argsort(turns)
    return Survival(turns[order], np.concatenate([ours * theirs, odd])[order])


def _histogram(survival: Survival) -> Lengths:
    """Divide the lengths of matches into at most `_MOST_BARS` bars of equal width."""

    def within(share: float) -> int:
        return int(survival.turns[np.argmax(survival.chances <= 1 - share + _ROUNDING)])

    longest = within(_SHARE_IN_BARS)
    width = 1 << ((longest - 1) // _MOST_BARS).bit_length()
    left = survival.at(np.arange(-(-longest // width) + 1, dtype=float) * float(width))
    bars = np.maximum(left[:-1] - left[1:], 0)
    return Lengths(width, tuple(bars.tolist()), float(left[-1]), within(0.5), within(0.9))
