"""Sums over all the rounds of a match, by doubling: 50 steps cover 1e15 rounds.

In a round, each fighter takes one turn. The arguments may be stacks that broadcast.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from matrixc.matrix.odds.markov import NEGLIGIBLE, Floats, doublings
from matrixc.matrix.odds.turn import WON, Turn


def rounds_begun(first: Floats, second: Floats, negligible: float = NEGLIGIBLE) -> Floats:
    """The expected number of rounds that begin with the coins on each pair of sets."""
    rounds = np.zeros((first.shape[-1] - 2, second.shape[-1] - 2))
    rounds[0, 0] = 1
    for ours, theirs in _leaps(first, second, negligible):
        rounds = rounds + ours.mT @ rounds @ theirs
    return rounds


def win_chances(first: Floats, second: Floats) -> Floats:
    """The first fighter's chance to win when about to roll, for each pair of sets."""
    passes = first[..., :WON, :WON].sum(axis=-1, keepdims=True)
    wins: Floats = first[..., :WON, WON, None] + passes * second[..., None, :WON, -1]
    for ours, theirs in _leaps(first, second, NEGLIGIBLE):
        wins = wins + ours @ wins @ theirs.mT
    return wins


def _leaps(first: Floats, second: Floats, negligible: float) -> Iterator[tuple[Floats, Floats]]:
    """Where each coin rests after 1, 2, 4... rounds, until every match is as good as over."""
    for ours, theirs in zip(doublings(first), doublings(second), strict=False):
        ours, theirs = ours[..., :WON, :WON], theirs[..., :WON, :WON]
        yield ours, theirs
        going = ours.sum(axis=-1).max(axis=-1) * theirs.sum(axis=-1).max(axis=-1)
        if going.max() <= negligible:
            return


def stackable(
    turns: Sequence[Turn], chosen: Iterable[int], most_sets: int = 600
) -> list[list[int]]:
    """The chosen fighters in groups of one size, each small enough to keep in memory."""
    by_size = defaultdict(list)
    for index in chosen:
        by_size[turns[index].size].append(index)
    groups = []
    for size, members in by_size.items():
        count = max(1, most_sets // size)
        groups += [members[at : at + count] for at in range(0, len(members), count)]
    return groups
