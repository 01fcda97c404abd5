"""The odds of the author's characters among their opponents, and how a save has moved them."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import compress
from typing import NamedTuple

from matrixc.core.game import DEFAULT_GAME, Game
from matrixc.core.progress import Progress, is_long, watched
from matrixc.matrix.compile import Entry
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.estimate import Estimate, Strength
from matrixc.matrix.odds.race.turn import unmeasurable
from matrixc.matrix.odds.strength import League, Ranking, league
from matrixc.matrix.tables import Character, Mode

_SECONDS_TO_ESTIMATE = 0.6


class _LongWaitError(Exception):
    """The page is better sent now, with simulated figures."""


def _refuse_to_wait(started: float, done: int, total: int) -> None:
    if is_long(time.monotonic() - started, done, total):
        raise _LongWaitError


class Simulated(NamedTuple):
    kind: str
    strengths: list[Strength]
    caveats: list[str]


@dataclass(frozen=True, slots=True)
class Chance:
    """A chance to win: of the character `name`, or against it."""

    name: str
    wins: float
    change: float
    """The points gained since the save before, rounded as they are shown."""
    rank: int


@dataclass(eq=False)
class RosterOdds:
    own: tuple[Entry, ...] = ()
    characters: tuple[Character, ...] = ()
    """The own characters, and then the rest of their opponents."""
    game: Game = DEFAULT_GAME
    earlier: RosterOdds | None = None
    """The odds before the last save that changed anything here."""
    _leagues: dict[Mode, League | None] = field(default_factory=dict, init=False)
    _simulated: dict[Mode, Simulated] = field(default_factory=dict, init=False)

    def after(self, before: RosterOdds | None) -> RosterOdds:
        """Return these odds as the successor of those `before`, or those if nothing has changed."""
        if before is None or not before.own:
            return self
        if (self.own, self.characters, self.game) == (before.own, before.characters, before.game):
            return before
        # Older saves are let go, which a chain of them would keep for ever.
        earlier = copy(before)
        earlier.earlier = None
        return replace(self, earlier=earlier)

    @property
    def leagues(self) -> dict[Mode, League]:
        """The league of each kind of match, enemies first, unless that would be a long wait."""
        for mode in self._able:
            if mode not in self._leagues:
                with suppress(_LongWaitError), watched(partial(_refuse_to_wait, time.monotonic())):
                    self._solve(mode)
                self._leagues.setdefault(mode, None)
        return {mode: found for mode in self._able if (found := self._leagues[mode])}

    def solve(self, progress: Progress) -> None:
        """Complete the `leagues`, however long that takes."""
        with watched(progress):
            for mode in self._able:
                if not self._leagues.get(mode):
                    self._solve(mode)

    def _solve(self, mode: Mode) -> None:
        self._leagues[mode] = league(self._able[mode], mode, self.game)

    def estimates(self, modes: Collection[Mode] = tuple(Mode)) -> list[Simulated]:
        """Return what to show of some kinds of match, if any of them is still to be solved."""
        wanted = [mode for mode in self._able if mode in modes]
        return [] if set(wanted) <= set(self.leagues) else list(map(self._estimate, wanted))

    def _estimate(self, mode: Mode) -> Simulated:
        if mode not in self._simulated:
            estimate = Estimate([Chain(each, mode) for each in self.players(mode)], self.game)
            kind, strengths = self.game.modes.phrase(mode), estimate.refine(_SECONDS_TO_ESTIMATE)
            self._simulated[mode] = Simulated(kind, strengths, estimate.caveats)
        return self._simulated[mode]

    @cached_property
    def _able(self) -> dict[Mode, list[Character]]:
        able = {mode: [c for c in self.characters if mode in c.modes] for mode in reversed(Mode)}
        return {mode: some for mode, some in able.items() if len(some) > 1}

    def players(self, mode: Mode) -> Sequence[Character]:
        if found := self._leagues.get(mode):
            return found.players
        return [each for each in self._able.get(mode, ()) if not unmeasurable(each, mode)]

    def ranking(self, mode: Mode) -> Ranking | None:
        return self.leagues[mode].ranking if mode in self.leagues else None

    def rankings(self) -> dict[Mode, list[Chance]]:
        """Return everyone's strength in each kind of match, the strongest first."""
        found = {mode: self._chances(mode, _strengths) for mode in self.leagues}
        return {mode: sorted(some, key=lambda each: each.rank) for mode, some in found.items()}

    def against(self, name: str, mode: Mode, *, counted: bool = True) -> list[Chance]:
        """Return the chance to beat each opponent who counts, or each boss, in roster order."""
        return self._chances(mode, partial(_wins, name, counted))

    def _chances(self, mode: Mode, figures: Callable[[Ranking], dict[str, float]]) -> list[Chance]:
        """Return some figures of a ranking, each with its change since the save before."""
        now, then = self.ranking(mode), self.earlier.ranking(mode) if self.earlier else None
        if now is None:
            return []
        before = figures(then) if then else {}
        ranks = dict(zip(now.grid.names, now.ranks, strict=True))
        return [
            Chance(name, wins, round(100 * (wins - before.get(name, wins)), 1), ranks[name])
            for name, wins in figures(now).items()
        ]


def _strengths(ranked: Ranking) -> dict[str, float]:
    found = zip(ranked.grid.names, ranked.strengths.tolist(), strict=True)
    return dict(compress(found, ranked.opposed))


def _wins(name: str, counted: bool, ranked: Ranking) -> dict[str, float]:
    if name not in ranked.grid.names:
        return {}
    at = ranked.grid.names.index(name)
    row = zip(ranked.grid.names, ranked.grid.wins[at].tolist(), strict=True)
    return dict(compress(row, ranked.met[at] & (ranked.counts[at] == counted)))
