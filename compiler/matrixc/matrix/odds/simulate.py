"""Real matches, roll by roll, tens of thousands side by side."""

from __future__ import annotations

from collections.abc import Callable
from math import lcm
from random import SystemRandom

import numpy as np
from numpy.typing import NDArray

from matrixc.core.errors import UsageError
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.floats import roster_grid
from matrixc.matrix.odds.results import Simulation
from matrixc.matrix.play import MAX_ROLLS
from matrixc.matrix.tables import Character, Mode

_Ints = NDArray[np.int32]

_BATCH = 1 << 15
_ROLLS_BETWEEN_SWEEPS = 4
_LONGEST_MATCH = 30 * MAX_ROLLS
_MOST_ROLLS_IN_ALL = 1e11
_LARGEST_LOOKUP = 1 << 22
_USE_ODDS = "`matrixc odds` works out who would win, however long the match"

# A coin is twice a number: 0 once the first fighter has won, 1 once the second has, and then each
# fighter's sets. In the outcome of a roll, the low bit says that the turn passes.
_FIRST_WON, _SECOND_WON, _FIRST_START = 0, 2, 4


class _Dice:
    """Rolls for many coins at once."""

    def __init__(self, first: Chain, second: Chain, seed: int) -> None:
        self.second_start = _FIRST_START + 2 * first.size
        self._random = np.random.default_rng(seed)
        sets = [
            {_FIRST_WON: 1},
            {_SECOND_WON: 1},
            *_outcomes(first, _FIRST_START, _FIRST_WON, _SECOND_WON),
            *_outcomes(second, self.second_start, _SECOND_WON, _FIRST_WON),
        ]
        self._outcomes = np.array([outcome for each in sets for outcome in each], dtype=np.int32)
        shares = [(count, sum(each.values())) for each in sets for count in each.values()]
        self._throws = lcm(2, *(throws for _, throws in shares))
        self._by_throw = self._throws * len(sets) <= _LARGEST_LOOKUP
        if self._by_throw:
            repeats = [count * self._throws // throws for count, throws in shares]
            self._outcomes = self._outcomes.repeat(repeats)
        else:
            self._edges = np.concatenate([_edges(at, each) for at, each in enumerate(sets)])

    def roll(self, coins: _Ints) -> _Ints:
        if self._by_throw:
            throws = self._random.integers(self._throws, size=len(coins), dtype=np.int32)
            throws += coins * (self._throws // 2)
            return self._outcomes.take(throws)
        # Sets are two apart, so rounding cannot carry a draw into the next one.
        draws = coins + self._random.random(len(coins))
        return self._outcomes.take(self._edges.searchsorted(draws, side="right") - 1)


def _outcomes(chain: Chain, start: int, won: int, lost: int) -> list[dict[int, int]]:
    coins = range(start, start + 2 * chain.size, 2)
    outcome = [*coins, *(coin + 1 for coin in coins), won, lost]
    return [
        {outcome[place]: count for place, count in chain.throws(number).items()}
        for number in range(chain.size)
    ]


def _edges(number: int, outcomes: dict[int, int]) -> NDArray[np.float64]:
    """Where each outcome's share of the draws begins."""
    throws = sum(outcomes.values())
    shares = [count / throws for count in outcomes.values()]
    return np.asarray(2 * number + np.cumsum([0, *shares[:-1]]))


def simulate(
    first: Character,
    second: Character,
    mode: Mode,
    matches: int,
    seed: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Simulation:
    if matches < 1 or (seed is not None and seed < 0):
        raise UsageError("there must be at least one match, and a seed cannot be negative")
    seed = SystemRandom().randrange(1_000_000) if seed is None else seed
    _refuse_if_too_long(float(roster_grid([first, second], mode).rolls[0, 1]), matches)
    dice = _Dice(Chain(first, mode), Chain(second, mode), seed)
    wins = rolls = 0

    def tell(going: int) -> None:
        if progress:
            progress(begun + count - going, matches)

    for begun in range(0, matches, _BATCH):
        count = min(_BATCH, matches - begun)
        won, rolled = _play(dice, count, tell)
        wins, rolls = wins + won, rolls + rolled
    return Simulation(matches, wins, rolls / matches, seed)


def _play(dice: _Dice, count: int, tell: Callable[[int], None]) -> tuple[int, int]:
    """The first fighter's wins, and the rolls made, in `count` matches."""
    rolling = np.full(count, _FIRST_START, dtype=np.int32)
    waiting = np.full(count, dice.second_start, dtype=np.int32)
    wins = rolls = 0
    for _ in range(_LONGEST_MATCH // _ROLLS_BETWEEN_SWEEPS):
        for _ in range(_ROLLS_BETWEEN_SWEEPS):
            rolls += int(np.count_nonzero(rolling >= _FIRST_START))
            rolling = dice.roll(rolling)
            passes = rolling & 1
            rolling ^= passes
            # Swaps the coins where the turn passes, with no branch for the processor to guess.
            swap = (rolling ^ waiting) * passes
            rolling ^= swap
            waiting ^= swap
        wins += int(np.count_nonzero(rolling == _FIRST_WON))
        going = np.flatnonzero(rolling >= _FIRST_START)
        rolling, waiting = rolling.take(going), waiting.take(going)
        tell(len(going))
        if not len(going):
            return wins, rolls
    raise UsageError(f"a match was stopped, still going, after {_LONGEST_MATCH:,} rolls", _USE_ODDS)


def _refuse_if_too_long(mean_rolls: float, matches: int) -> None:
    if mean_rolls > MAX_ROLLS:
        raise UsageError(
            f"these matches are too long to play out: one takes about {mean_rolls:.2g} rolls,"
            f" and the limit is {MAX_ROLLS:,}",
            _USE_ODDS,
        )
    most = int(_MOST_ROLLS_IN_ALL / mean_rolls)
    if matches > most:
        raise UsageError(
            "so many matches would take hours to play out",
            f"ask for at most {most:,}, or use `matrixc odds`, which is exact",
        )
