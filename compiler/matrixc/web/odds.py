"""The odds of the author's characters among the bundled ones, and how a save has moved them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import isnan

from matrixc.matrix.compile import Entry
from matrixc.matrix.odds.floats import Grid, League, league
from matrixc.matrix.tables import Character, Mode
from matrixc.project.lookup.characters import whole_roster


@dataclass(frozen=True, slots=True)
class Chance:
    """A chance to win: of the character `name`, or against it."""

    name: str
    wins: float
    change: float
    """The points gained since the save before, rounded as they are shown."""
    rank: int


@dataclass(frozen=True, eq=False)
class RosterOdds:
    own: tuple[Entry, ...] = ()

    @cached_property
    def characters(self) -> list[Character]:
        return whole_roster(self.own)

    @cached_property
    def leagues(self) -> dict[Mode, League]:
        """The league of each kind of match, enemies first."""
        able = {mode: [c for c in self.characters if mode in c.modes] for mode in reversed(Mode)}
        return {mode: league(players, mode) for mode, players in able.items() if len(players) > 1}

    def strengths(self, mode: Mode) -> dict[str, float]:
        grid = self.grid(mode)
        found = zip(grid.names, grid.strengths.tolist(), grid.opposed, strict=True) if grid else ()
        return {name: strength for name, strength, is_opposed in found if is_opposed}

    def against(self, name: str, mode: Mode) -> dict[str, float]:
        grid = self.grid(mode)
        if grid is None or name not in grid.names:
            return {}
        row = zip(grid.names, grid.wins[grid.names.index(name)].tolist(), strict=True)
        return {other: wins for other, wins in row if other != name and not isnan(wins)}

    def grid(self, mode: Mode) -> Grid | None:
        return self.leagues[mode].grid if mode in self.leagues else None


def ranking(now: RosterOdds, earlier: RosterOdds | None, mode: Mode) -> list[Chance]:
    """Return everyone's strength, the strongest first."""
    chances = _compared(now, mode, now.strengths(mode), earlier.strengths(mode) if earlier else {})
    return sorted(chances, key=lambda chance: chance.rank)


def chances_against(
    name: str, now: RosterOdds, earlier: RosterOdds | None, mode: Mode
) -> list[Chance]:
    """Return the chance to beat each other character, in the roster's order."""
    before = earlier.against(name, mode) if earlier else {}
    return _compared(now, mode, now.against(name, mode), before)


def _compared(
    odds: RosterOdds, mode: Mode, now: dict[str, float], before: dict[str, float]
) -> list[Chance]:
    grid = odds.grid(mode)
    ranks = dict(zip(grid.names, grid.ranks, strict=True)) if grid else {}
    return [
        Chance(name, wins, round(100 * (wins - before.get(name, wins)), 1), ranks[name])
        for name, wins in now.items()
    ]
