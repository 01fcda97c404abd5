"""The odds of the author's characters among their opponents, and how a save has moved them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import compress

from matrixc.core.game import DEFAULT_GAME, Game
from matrixc.matrix.compile import Entry
from matrixc.matrix.odds.strength import League, Ranking, league
from matrixc.matrix.tables import Character, Mode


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

    @cached_property
    def leagues(self) -> dict[Mode, League]:
        """The league of each kind of match, enemies first."""
        able = {mode: [c for c in self.characters if mode in c.modes] for mode in reversed(Mode)}
        return {mode: league(some, mode, self.game) for mode, some in able.items() if len(some) > 1}

    def players(self, mode: Mode) -> Sequence[Character]:
        return self.leagues[mode].players if mode in self.leagues else ()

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
