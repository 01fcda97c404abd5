"""Holds the results of simulating and solving. They are public, so this imports no engine."""

from dataclasses import dataclass
from typing import Literal

from matrixc.core.sampling import interval

Kind = Literal["weapon", "equipment", "action", "companion"]

_FAIR = (0.4, 0.6)


@dataclass(frozen=True, slots=True)
class DuelRecord:
    """One duelist's simulated matches against another, or against all the others."""

    duelist: str
    opponent: str | None
    """The opponent's name, or None for all the others together."""
    wins: int
    losses: int
    draws: int
    design_effect: float = 1
    """The variance of `win_chance`, as a share of what unrelated matches would give."""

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
        worth = self.matches / self.design_effect
        return interval(self.win_chance * worth, worth)


def verdict(record: DuelRecord) -> str:
    """Say whether a duelist is surely too strong or too weak. A fair one gets no word."""
    low, high = record.interval
    return "too strong" if low > _FAIR[1] else "too weak" if high < _FAIR[0] else ""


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


@dataclass(frozen=True, slots=True)
class FightTally:
    """The results of simulated matches."""

    seed: int
    matches: int
    first_wins: int
    second_wins: int
    draws: int
    sides: tuple[tuple[str, ...], ...]
    """The names of the duelists on each side."""
    wins: tuple[int, ...]
    """The matches that each side won."""

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """The 95% interval for each side's chance to win."""
        return tuple(interval(count, self.matches) for count in self.wins)

    @property
    def first_interval(self) -> tuple[float, float]:
        return self.intervals[0]

    @property
    def second_interval(self) -> tuple[float, float]:
        return self.intervals[1]


@dataclass(frozen=True, slots=True)
class ContactState:
    """Best play for the first fighter, when both stand in contact with these pools."""

    pools: tuple[int, int]
    value: float
    """The first fighter's chance to win, if both play best."""
    attack: tuple[float, ...]
    """How often to attack with 0, 1, 2... dice. The rest of the pool blocks."""


@dataclass(frozen=True, slots=True)
class ContactSolution:
    first_wins: float
    states: tuple[ContactState, ...]
    """Every state up to the pools asked for: (1, 1), (1, 2) and so on, ending with those pools."""
