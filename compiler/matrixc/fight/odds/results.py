"""Holds the results of a tournament. They are public, so this module imports no engine."""

from dataclasses import dataclass
from typing import Literal

from matrixc.core.sampling import interval

Kind = Literal["weapon", "equipment", "action", "companion"]


@dataclass(frozen=True, slots=True)
class DuelRecord:
    """One duelist's simulated matches against another, or against all the others."""

    duelist: str
    opponent: str | None
    """The opponent's name, or None for all the others together."""
    wins: int
    losses: int
    draws: int

    @property
    def matches(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def win_chance(self) -> float:
        """Return the share of matches won, counting a draw as half a win."""
        return (self.wins + self.draws / 2) / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        """Return the 95% interval of `win_chance`."""
        return interval(self.wins + self.draws / 2, self.matches)


@dataclass(frozen=True, slots=True)
class CardWorth:
    """The win chance lost by leaving a piece of gear behind, or blanking every copy of a card."""

    name: str
    kind: Kind
    copies: int
    worth: float
    """The difference in win chance, with the card and without it."""
    interval: tuple[float, float]
    """The 95% interval of `worth`."""
    matches: int


@dataclass(frozen=True, slots=True)
class FightOdds:
    """The results of a tournament. Every figure is simulated, with the expert on both sides."""

    arena: str
    advanced: bool
    seed: int
    pairings: tuple[DuelRecord, ...]
    """The record of each pair of duelists, given once."""
    standings: tuple[DuelRecord, ...]
    """Each duelist's total, strongest first. A study of one duelist has only that one."""
    worths: tuple[CardWorth, ...] = ()
    """What each card is worth, highest first, in a study of one duelist in the advanced game."""
