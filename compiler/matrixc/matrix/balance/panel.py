"""Estimates all the pairings of a large roster from those of a few fighters, the panel.

A fighter who gains against the panel is supposed to gain as much, in log-odds, against anyone.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from matrixc.matrix.balance.model import log_odds, scores_of
from matrixc.matrix.odds.influence import Gradient
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.tables import Mode

Meeting = tuple[Mode, int, int]

_SIZE = 2


def panel_pairings(
    meetings: Sequence[Meeting], solved: Sequence[Gradient], count: int
) -> list[int]:
    """Return the pairings of those among the first `count` fighters who are quickest to solve."""
    states: dict[Mode, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for (mode, *pair), each in zip(meetings, solved, strict=True):
        for at in pair:
            states[mode][at].append(each.states)
    panels = {
        mode: sorted((at for at in own if at < count), key=lambda at: np.mean(own[at]))[:_SIZE]
        for mode, own in states.items()
    }
    return [n for n, (mode, a, b) in enumerate(meetings) if {a, b} & set(panels[mode])]


def estimated(
    meetings: Sequence[Meeting],
    known: dict[int, Gradient],
    base: Floats,
    earlier: Sequence[Gradient],
) -> list[Gradient]:
    """Fill in the pairings that are not `known`, as changes from the log-odds `base`."""
    columns: dict[tuple[Mode, int], int] = {}
    seats = [[columns.setdefault((m, at), len(columns)) for at in pair] for m, *pair in meetings]
    signs = np.zeros((len(meetings), len(columns)))
    np.put_along_axis(signs, np.array(seats), np.array([[1, -1]]), axis=1)
    rises = log_odds(np.array([each.score for each in known.values()])) - base[list(known)]
    scores = scores_of(base + signs @ np.linalg.lstsq(signs[list(known)], rises)[0])
    slopes = defaultdict(list)
    for at, each in known.items():
        spread = max(each.score * (1 - each.score), 1e-9)
        for column, gains in zip(seats[at], each.gains, strict=True):
            slopes[column].append({name: rows / spread for name, rows in gains.items()})
    means = {
        column: {name: np.mean([each[name] for each in own], axis=0) for name in own[0]}
        for column, own in slopes.items()
    }

    def filled(at: int, score: float) -> Gradient:
        gains = [
            {name: rows * score * (1 - score) for name, rows in means[column].items()}
            if column in means
            else old
            for column, old in zip(seats[at], earlier[at].gains, strict=True)
        ]
        return earlier[at]._replace(score=score, gains=gains)

    return [known.get(at) or filled(at, score) for at, score in enumerate(scores.tolist())]
