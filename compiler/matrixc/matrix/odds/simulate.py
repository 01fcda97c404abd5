"""Plays real matches, roll by roll, thousands at a time in numpy arrays."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from matrixc.core.dice import new_seed
from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.matchups import float_matchup
from matrixc.matrix.odds.results import Simulation
from matrixc.matrix.play import MAX_ROLLS
from matrixc.matrix.rules import sequels
from matrixc.matrix.tables import Character, Mode

_Ints = NDArray[np.int32]

_AT_ONCE = 1 << 14
_ROLLS_A_SWEEP = 4
_LONGEST_MATCH = 20 * MAX_ROLLS
_MOST_ROLLS_IN_ALL = 1e11
_LARGEST_LOOKUP = 1 << 22
_USE_ODDS = "`matrixc odds` works out who would win, however long the match"

# A coin is a multiple of 4: one value once the first fighter has won, one once the second has, and
# then one for each fighter's sets. An outcome is a coin with two flags in its low bits.
_STRIDE = 4
_FIRST_WON, _SECOND_WON, _FIRST_START = 0, _STRIDE, 2 * _STRIDE
_PASSES, _ROLLED = 1, 2

_Table = dict[int, int]
"""The number of throws that give each outcome."""


def simulate(
    first: Character,
    second: Character,
    mode: Mode,
    matches: int,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play `matches` matches and count the wins. A new seed is drawn if none is given."""
    if matches < 1 or (seed is not None and seed < 0):
        raise UsageError("there must be at least one match, and a seed cannot be negative")
    seed = new_seed() if seed is None else seed
    _refuse_if_too_long(float_matchup(first, second, mode, progress).rolls, matches)
    ours, theirs = Chain(first, mode), Chain(second, mode)
    if ours.meets(theirs):
        first_wins = rolls = done = 0
        for won, _, made in _TouchingMatches(ours, theirs, seed).play(matches):
            first_wins, rolls, done = first_wins + int(won.sum()), rolls + made, done + len(won)
            if progress:
                progress(done, matches)
        return Simulation(matches, first_wins, rolls / matches, seed)
    dice = _dice(ours, theirs, seed)
    play = _Matches(dice.roll, _second_start(ours), matches)
    while play.going:
        play.sweep()
        if progress:
            progress(matches - play.to_begin - play.going, matches)
    return Simulation(matches, play.first_wins, play.rolls / matches, seed)


def sampled_turns(one: Chain, other: Chain, matches: int) -> _Ints:
    """Return the turns of some matches in each order, the same every time."""
    orders = (_TouchingMatches(one, other, seed=0), _TouchingMatches(other, one, seed=1))
    return np.concatenate([turns for each in orders for _, turns, _ in each.play(matches)])


def _stopped() -> UsageError:
    return UsageError(
        f"a match was stopped, still going, after {_LONGEST_MATCH:,} rolls", _USE_ODDS
    )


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


class _SmallDice:
    """Rolls by looking up a few random bits in a table that holds every throw equally often."""

    def __init__(self, tables: list[_Table], bits: int, seed: int) -> None:
        self._random = np.random.PCG64(seed)
        self._draws = 1 << bits
        outcomes: list[int] = []
        repeats: list[int] = []
        for number, table in enumerate(tables):
            copies, spare = divmod(self._draws, sum(table.values()))
            # The spare draws are like a cocked die: nothing moves, and no roll is counted.
            outcomes += [*table, number * _STRIDE]
            repeats += [*(count * copies for count in table.values()), spare]
        self._outcomes = np.array(outcomes, dtype=np.int32).repeat(repeats)

    def roll(self, coins: _Ints) -> _Ints:
        draws = self._random.random_raw(len(coins) // 4 + 1).view(np.uint16)[: len(coins)]
        draws &= self._draws - 1
        places = coins * (self._draws // _STRIDE)
        places += draws
        return self._outcomes.take(places)


class _LargeDice:
    """Rolls dice too large for a table, by finding a random float among the outcomes' shares."""

    def __init__(self, tables: list[_Table], seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._outcomes = np.array([each for table in tables for each in table], dtype=np.int32)
        edges = []
        for number, table in enumerate(tables):
            *starts, throws = accumulate(table.values(), initial=0)
            edges += [number * _STRIDE + start / throws for start in starts]
        self._edges = np.array(edges)

    def roll(self, coins: _Ints) -> _Ints:
        draws = coins + self._random.random(len(coins))
        return self._outcomes.take(self._edges.searchsorted(draws, side="right") - 1)


def _dice(first: Chain, second: Chain, seed: int) -> _SmallDice | _LargeDice:
    """Return dice that roll for the sets of both fighters, by table look-up where that fits."""
    tables = [
        {_FIRST_WON: 1},
        {_SECOND_WON: 1},
        *_tables(first, _FIRST_START, _FIRST_WON, _SECOND_WON),
        *_tables(second, _second_start(first), _SECOND_WON, _FIRST_WON),
    ]
    bits = max(sum(table.values()) for table in tables).bit_length() + 3
    if bits <= 16 and len(tables) << bits <= _LARGEST_LOOKUP:
        return _SmallDice(tables, bits, seed)
    return _LargeDice(tables, seed)


def _second_start(first: Chain) -> int:
    return _FIRST_START + _STRIDE * first.size


def _tables(chain: Chain, start: int, won: int, lost: int) -> list[_Table]:
    """Return the table of each of a fighter's sets, whose coins are numbered from `start`."""
    coins = range(start, start + _STRIDE * chain.size, _STRIDE)
    outcome = [*coins, *(coin | _PASSES for coin in coins), won, lost]
    return [
        {outcome[place] | _ROLLED: count for place, count in chain.throws(number).items()}
        for number in range(chain.size)
    ]


class _Matches:
    """A fixed number of matches in progress. As one ends, the next begins in its slot."""

    def __init__(self, roll: Callable[[_Ints], _Ints], second_start: int, matches: int) -> None:
        self._roll, self._second_start = roll, second_start
        self._rolling = np.full(min(matches, _AT_ONCE), _FIRST_START, dtype=np.int32)
        self._waiting = np.full_like(self._rolling, second_start)
        self.to_begin = matches - self.going
        self.first_wins = self.rolls = self._rolls_since_last_start = 0

    @property
    def going(self) -> int:
        return len(self._rolling)

    def sweep(self) -> None:
        """Roll a few times in every match, then count and clear away those that have ended."""
        if self._rolls_since_last_start >= _LONGEST_MATCH:
            raise _stopped()
        for _ in range(_ROLLS_A_SWEEP):
            self._roll_once()
        self._rolls_since_last_start += _ROLLS_A_SWEEP
        self.first_wins += int(np.count_nonzero(self._rolling == _FIRST_WON))
        ended = np.flatnonzero(self._rolling < _FIRST_START)
        reused, spare = np.split(ended, [min(self.to_begin, len(ended))])
        if len(reused):
            self._rolling[reused], self._waiting[reused] = _FIRST_START, self._second_start
            self.to_begin -= len(reused)
            self._rolls_since_last_start = 0
        if len(spare):
            self._rolling = np.delete(self._rolling, spare)
            self._waiting = np.delete(self._waiting, spare)

    def _roll_once(self) -> None:
        coins = self._roll(self._rolling)
        self.rolls += int(np.count_nonzero(coins & _ROLLED))
        passes = coins & _PASSES
        coins &= -_STRIDE
        # This swaps the coins where the turn passes, with no branch for the processor to guess.
        swap = (coins ^ self._waiting) * passes
        self._rolling = coins ^ swap
        self._waiting ^= swap


class _TouchingMatches:
    """Matches in which the fighters touch each other, played by looking up the rules' sequels."""

    def __init__(self, first: Chain, second: Chain, seed: int) -> None:
        cues = sorted(first.cues | second.cues)
        tables: list[_Table] = []
        homes: list[int] = []
        # The second's positions are numbered after the first's. An outcome is a position and a cue.
        for chain, start in (first, 0), (second, first.size):
            homes += [start + home for home in chain.homes]
            for leads, throws in zip(chain.leads, chain.row_throws, strict=True):
                tables.append({})
                for (to, cue), count in zip(leads, throws, strict=True):
                    outcome = (start + to) * len(cues) + cues.index(cue)
                    tables[-1][outcome] = tables[-1].get(outcome, 0) + count
        self._dice, self._cues, self._homes = _LargeDice(tables, seed), len(cues), np.array(homes)
        self._opening = [0, first.size, first.lives, second.lives, 0, 1]
        self._sequels = np.array(
            [
                (then.home[1], *then.lives_lost, then.stunned, then.new_turn, then.swaps)
                for cue in cues
                for then in sequels(cue)
            ],
            dtype=np.int32,
        ).T

    def play(self, matches: int) -> Iterator[tuple[NDArray[np.bool_], _Ints, int]]:
        """Yield, as matches end: whether the first won each, their turns, and the rolls since."""
        opening = np.array(self._opening, dtype=np.int32)[:, None]
        going = opening.repeat(min(matches, _AT_ONCE), axis=1)
        to_begin, rolls_since_last_start = matches - going.shape[1], 0
        while count := going.shape[1]:
            if (rolls_since_last_start := rolls_since_last_start + 1) > _LONGEST_MATCH:
                raise _stopped()
            self._roll(going)
            ended = np.flatnonzero(going[2] * going[3] == 0)
            ours, _, our_lives, _, _, turns = going[:, ended]
            yield (ours < self._opening[1]) == (our_lives > 0), turns, count
            reused, spare = np.split(ended, [min(to_begin, len(ended))])
            if len(reused):
                going[:, reused] = opening
                to_begin, rolls_since_last_start = to_begin - len(reused), 0
            if len(spare):
                going = np.delete(going, spare, axis=1)

    def _roll(self, going: _Ints) -> None:
        ours, theirs, our_lives, their_lives, stunned, turns = going
        ours[:], cue = np.divmod(self._dice.roll(ours * _STRIDE), self._cues)
        case = 8 * cue + 4 * stunned + 2 * (our_lives == 1) + (their_lives == 1)
        sent, we_lose, they_lose, stunned[:], new_turn, swaps = self._sequels.take(case, axis=1)
        theirs += (self._homes.take(theirs) - theirs) * sent
        our_lives -= we_lose
        their_lives -= they_lose
        turns += new_turn
        for one, other in (ours, theirs), (our_lives, their_lives):
            swap = (one ^ other) * swaps
            one ^= swap
            other ^= swap
