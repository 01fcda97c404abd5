"""The results of a tournament. They are public, so importing them loads no engine."""

from dataclasses import dataclass
from typing import Literal

from matrixc.core.sampling import interval

Kind = Literal["weapon", "equipment", "action", "companion"]


@dataclass(frozen=True, slots=True)
class DuelRecord:
    """One duelist's simulated matches against another, or against all the others."""

    duelist: str
    opponent: str | None
    """None for all the others together."""
    wins: int
    losses: int
    draws: int

    @property
    def matches(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def win_chance(self) -> float:
        """A draw counts as half a win."""
        return (self.wins + self.draws / 2) / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of `win_chance`."""
        return interval(self.wins + self.draws / 2, self.matches)


@dataclass(frozen=True, slots=True)
class CardWorth:
    """The win chance lost by leaving a piece of gear behind, or blanking every copy of a card."""

    name: str
    kind: Kind
    copies: int
    worth: float
    interval: tuple[float, float]
    """The 95% interval of `worth`."""
    matches: int


@dataclass(frozen=True, slots=True)
class FightOdds:
    """Every figure here is simulated, with the expert playing both sides."""

    arena: str
    advanced: bool
    seed: int
    pairings: tuple[DuelRecord, ...]
    """Each pair once."""
    standings: tuple[DuelRecord, ...]
    """Strongest first. In the study of one duelist, that duelist alone."""
    worths: tuple[CardWorth, ...] = ()
    """Highest first, in the study of one duelist in the advanced game."""
