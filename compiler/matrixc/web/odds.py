"""The odds of the author's characters among their opponents, and how a save has moved them."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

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

    def strengths(self, mode: Mode) -> dict[str, float]:
        if not (ranked := self.ranking(mode)):
            return {}
        found = zip(ranked.grid.names, ranked.strengths.tolist(), ranked.opposed, strict=True)
        return {name: strength for name, strength, is_opposed in found if is_opposed}

    def against(self, name: str, mode: Mode, *, counted: bool = True) -> dict[str, float]:
        """Return the chances against the opponents who count, or against those who do not."""
        ranked = self.ranking(mode)
        if ranked is None or name not in ranked.grid.names:
            return {}
        at = ranked.grid.names.index(name)
        wanted = ranked.met[at] & (ranked.counts[at] == counted)
        row = zip(ranked.grid.names, ranked.grid.wins[at].tolist(), wanted, strict=True)
        return {other: wins for other, wins, is_wanted in row if is_wanted}

    def ranking(self, mode: Mode) -> Ranking | None:
        return self.leagues[mode].ranking if mode in self.leagues else None


def ranking(now: RosterOdds, mode: Mode) -> list[Chance]:
    """Return everyone's strength, the strongest first."""
    before = now.earlier.strengths(mode) if now.earlier else {}
    chances = _compared(now, mode, now.strengths(mode), before)
    return sorted(chances, key=lambda chance: chance.rank)


def chances_against(name: str, now: RosterOdds, mode: Mode, *, counted: bool) -> list[Chance]:
    """Return the chance to beat each opponent who counts, or each boss, in the roster's order."""
    before = now.earlier.against(name, mode, counted=counted) if now.earlier else {}
    return _compared(now, mode, now.against(name, mode, counted=counted), before)


def _compared(
    odds: RosterOdds, mode: Mode, now: dict[str, float], before: dict[str, float]
) -> list[Chance]:
    ranked = odds.ranking(mode)
    ranks = dict(zip(ranked.grid.names, ranked.ranks, strict=True)) if ranked else {}
    return [
        Chance(name, wins, round(100 * (wins - before.get(name, wins)), 1), ranks[name])
        for name, wins in now.items()
    ]
