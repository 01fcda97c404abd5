"""Names a roster's worst pairing and its longest match, and tells if the design is at fault."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from matrixc.core.game import Game
from matrixc.core.names import name_key
from matrixc.core.prose import listed
from matrixc.core.rule import Who
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.results import Balance, Pairing, RosterBalance
from matrixc.matrix.tables import Character, Mode

PAIRS = 0.1
"""A pairing is lopsided if it is further than this from even."""


class Pairings:
    """The pairings among some fighters, bosses aside, that include one of the first `shown`.

    `odds` has, for each kind of match, the row's score against the column after a toss and the mean
    turns of their match, or NaN for none.
    """

    def __init__(
        self,
        fighters: Sequence[Character],
        odds: Mapping[Mode, tuple[Floats, Floats]],
        game: Game,
        limit: float = PAIRS,
        shown: int | None = None,
    ) -> None:
        self._fighters, self._odds, self._game, self._limit = fighters, odds, game, limit
        ordinary = np.array([game.target_of(each.name) is None for each in fighters])
        self._counts = np.outer(ordinary, ordinary) & ~np.eye(len(fighters), dtype=bool)
        self._shown = (
            np.triu(self._counts) & (np.arange(len(fighters)) < (shown or np.inf))[:, None]
        )

    @property
    def worst(self) -> Pairing | None:
        return next(self.from_the_worst(), None)

    @property
    def longest(self) -> Pairing | None:
        return next(self._by({mode: turns for mode, (_, turns) in self._odds.items()}), None)

    def from_the_worst(self) -> Iterator[Pairing]:
        return self._by({mode: np.abs(wins - 0.5) for mode, (wins, _) in self._odds.items()})

    def _by(self, sizes: Mapping[Mode, Floats]) -> Iterator[Pairing]:
        modes = sorted(sizes, key=lambda mode: mode is not Mode.ENEMY)
        table = np.where(self._shown, np.array([sizes[mode] for mode in modes]), np.nan).round(9)
        for at in np.argsort(-table, axis=None, kind="stable")[: np.isfinite(table).sum()]:
            mode, one, other = map(int, np.unravel_index(at, table.shape))
            yield self._pairing(modes[mode], one, other)

    def _pairing(self, mode: Mode, one: int, other: int) -> Pairing:
        wins, turns = self._odds[mode]
        if round(wins[one, other], 9) < 0.5:
            one, other = other, one
        first, second, score = self._fighters[one], self._fighters[other], float(wins[one, other])
        lopsided = score > 0.5 + self._limit + 1e-12
        # Some of the limit is left for the strengths, which are never quite equal.
        in_design = lopsided and self._beyond_strength(wins, one, other) > 0.5 + self._limit * 0.8
        points = round(100 * score, 1 if abs(score - 0.5 - self._limit) < 0.005 else 0)
        words = f"{first.name} against {second.name}, {points:g} to {round(100 - points, 1):g}"
        if len(self._odds) > 1:
            words += f" {self._game.modes.phrase(mode, 'as')}"
        cause = _cause(first, second) if in_design else ""
        return Pairing(
            first.name,
            second.name,
            mode,
            score,
            float(turns[one, other]),
            lopsided,
            in_design,
            cause,
            words,
        )

    def _beyond_strength(self, wins: Floats, one: int, other: int) -> float:
        """Return a pairing's score if all were equally strong: its residual in log-odds."""
        bounded = np.clip(np.where(self._counts, wins, np.nan), 1e-6, 1 - 1e-6)
        odds = np.log(bounded / (1 - bounded))
        common = np.isfinite(odds[one] + odds[other])
        lead = (odds[one] - odds[other])[common].sum() + 2 * odds[one, other]
        return float(1 / (1 + np.exp(lead / (common.sum() + 2) - odds[one, other])))


def _cause(first: Character, second: Character) -> str:
    """Say that the design is at fault and, where it shows, which counter to look at."""
    found = "This is in the design: it would stay lopsided if the two were equally strong."
    clashes: dict[str, None] = {}
    for one, other in (first, second), (second, first):
        theirs = {name_key(each.name) for each in other.counters}
        changed = sorted(e.counter for e in one.effects if e.counter and e.who is Who.OTHER)
        clashes |= dict.fromkeys(each for each in changed if name_key(each) in theirs)
    if clashes:
        return (
            f"{found} Look at {listed(clashes)}, which one changes and the other's sheet uses too."
        )
    return f"{found} Look for a rule of one that suits or thwarts the other."


def in_words(found: "Pairings | Balance | RosterBalance") -> list[str]:
    """Name the worst pairing, with any cause that no obstacle gives, and the longest match."""
    if not ((worst := found.worst) and (longest := found.longest)):
        return []
    obstacles = () if isinstance(found, Pairings) else found.obstacles
    cause = "" if any(str(worst) in each for each in obstacles) else worst.cause
    length = f"{longest.first} against {longest.second}, {longest.turns:,.0f} turns on average"
    return [f"Worst pairing: {worst}. {cause}".strip(), f"Longest match: {length}."]
