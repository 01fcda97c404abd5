"""What strength is, for every command and page.

A character's strength is its mean chance to beat the opponents who count, when a toss decides who
goes first. A boss, which is anyone with a target of its own, counts only for want of anybody else.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from matrixc.core.errors import UsageError
from matrixc.core.game import DEFAULT_GAME, Game
from matrixc.matrix.odds.grid import Grid, roster_grid
from matrixc.matrix.odds.race.turn import unmeasurable
from matrixc.matrix.tables import Character, Mode

Mask = NDArray[np.bool_]


def who_counts(met: Mask, names: Sequence[str], game: Game) -> Mask:
    """Narrow the opponents that are `met` to those who count. The last axis runs over `names`."""
    met = met & _are_opponents(names, game)
    ordinary = met & np.array([game.target_of(name) is None for name in names], dtype=bool)
    return np.where(ordinary.any(axis=-1, keepdims=True), ordinary, met)


def _are_opponents(names: Sequence[str], game: Game) -> Mask:
    return np.array([name not in game.drafts for name in names], dtype=bool)


def counted_opponents(opponents: Sequence[Character], game: Game) -> list[Character]:
    """Return those of one character's opponents who count towards its strength."""
    counts = who_counts(np.ones(len(opponents), bool), [each.name for each in opponents], game)
    return [each for each, does in zip(opponents, counts, strict=True) if does]


class Ranking:
    """The strengths and ranks of the characters of a grid, by their indexes there."""

    def __init__(self, grid: Grid, game: Game = DEFAULT_GAME) -> None:
        self.grid = grid
        self.met: Mask = ~np.eye(len(grid.names), dtype=bool) & ~np.isnan(grid.wins)
        """Whether the row has odds against the column, who is not a draft."""
        self.met &= _are_opponents(grid.names, game)
        self.drafts = [name for name in grid.names if name in game.drafts]
        self.counts = who_counts(self.met, grid.names, game)
        self.opposed: Mask = np.asarray(self.met.any(axis=1))
        means = grid.wins.sum(axis=1, where=self.counts) / np.maximum(self.counts.sum(axis=1), 1)
        self.strengths = np.where(self.opposed, means, 0.5)
        weakness = np.where(self.opposed, -self.strengths, 1)
        stronger = np.searchsorted(np.sort(weakness), weakness - 1e-12)
        self.ranks = [int(count) + 1 for count in stronger]
        """From 1. Equals share a rank, and the unopposed come last."""
        self.order = sorted(range(len(self.ranks)), key=self.ranks.__getitem__)
        """The indexes, with the strongest first."""

    @property
    def bosses(self) -> list[str]:
        """The characters whose matches are left out of somebody's strength."""
        apart = np.asarray((self.met & ~self.counts).any(axis=0))
        return [self.grid.names[at] for at in self.order if apart[at]]


class League(NamedTuple):
    """The characters who can play one kind of match, and their odds."""

    players: Sequence[Character]
    ranking: Ranking | None
    left_out: dict[str, UsageError]
    """Why some characters have no strength, by name: too slow to measure, or with no opponent."""


def league(players: Sequence[Character], mode: Mode, game: Game = DEFAULT_GAME) -> League:
    """Return the odds among those who can be measured, rather than fail for one who cannot."""
    with suppress(UsageError):
        return _league(players, mode, game, {})
    left_out = {each.name: error for each in players if (error := unmeasurable(each, mode))}
    rest = [player for player in players if player.name not in left_out]
    return _league(rest, mode, game, left_out) if rest else League(rest, None, left_out)


def _league(
    players: Sequence[Character], mode: Mode, game: Game, left_out: dict[str, UsageError]
) -> League:
    grid = roster_grid(players, mode)
    ranking = Ranking(grid, game)
    for at in np.flatnonzero(~ranking.opposed).tolist():
        gaps = (grid.gap(at, other) for other in range(len(players)) if other != at)
        gap, name = next(filter(None, gaps), UsageError("nobody else has any")), grid.names[at]
        left_out[name] = UsageError(f"{name} has no odds, because {gap.message}", gap.hint)
    return League(players, ranking, left_out)
