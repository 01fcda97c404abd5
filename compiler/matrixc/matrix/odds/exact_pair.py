"""Works out, as exact fractions, the odds of a match in which the fighters touch each other.

One solve of the chain of pairs says how the next life is lost, from each state in which play can
resume. The lives are then followed in that much smaller chain.
"""

from collections import defaultdict
from itertools import product
from math import inf, log10
from typing import cast

from flint import fmpq, fmpq_mat, fmpz_mat

from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.rules import sequel

_MOST_STATES = 4000
# These are the seconds for a unit of each kind of work, fitted to timings.
_ROW, _INVERT, _LIFT, _LIVES = 2e-5, 7e-10, 7e-10, 6e-10

_State = tuple[int, int, int, bool]
"""The side to roll, its position, the other's position, and whether the other is stunned."""


class PairChain:
    """The states of a match in which `first` goes first, apart from the lives."""

    def __init__(self, first: Chain, second: Chain) -> None:
        self._chains = first, second
        self._states: dict[_State, int] = {(0, 0, 0, False): 0}
        self._entries = {0: 0}
        """The states in which play begins or resumes, numbered."""
        self._rows: list[list[tuple[int, int | None, int | None, bool]]] = []
        """Each row's throws, the next state, who loses a life, and whether the turn ends."""
        self._waiting = list(self._states)
        for state in self._waiting:
            if len(self._states) > _MOST_STATES:
                break
            self._follow(state)

    def _follow(self, state: _State) -> None:
        side, ours, theirs, stunned = state
        chain, other = self._chains[side], self._chains[1 - side]
        rows = []
        for (to, cue), throws in zip(chain.leads[ours], chain.row_throws[ours], strict=True):
            then = sequel(cue, stunned, (chain.lives == 1, other.lives == 1))
            loser = side ^ then.lives_lost[1] if any(then.lives_lost) else None
            number = None
            if then.won is None:
                waits = other.homes[theirs] if then.home[1] else theirs
                after = (
                    (1 - side, waits, to, False) if then.swaps else (side, to, waits, then.stunned)
                )
                if after not in self._states:
                    self._states[after] = len(self._states)
                    self._waiting.append(after)
                number = self._states[after]
                if loser is not None:
                    self._entries.setdefault(number, len(self._entries))
            rows.append((throws, number, loser, then.new_turn or loser is not None))
        self._rows.append(rows)

    @property
    def seconds(self) -> float:
        """An estimate of the time that `figures` takes."""
        size, entries = len(self._states), len(self._entries)
        if size > _MOST_STATES:
            return inf
        digits = sum(log10(sum(row[0] for row in rows)) for rows in self._rows)
        one, other = (chain.lives for chain in self._chains)
        return float(
            _ROW * sum(map(len, self._rows))
            + _INVERT * size**3
            + _LIFT * size**2 * digits * entries
            + _LIVES * one * other * entries * (entries + 10) * (digits * (one + other - 1)) ** 1.3
        )

    def figures(self) -> tuple[fmpq, fmpq, fmpq]:
        """Return the first fighter's chance, the turns and the rolls. The match must always end."""
        size, entries = len(self._states), len(self._entries)
        staying, starts = fmpz_mat(size, size), fmpz_mat(size, entries)
        exits = [fmpz_mat(size, entries) for _ in self._chains]
        sums = fmpz_mat(size, 3)
        escaping = self._escaping()
        for number, rows in enumerate(self._rows):
            for throws, after, loser, ends_turn in rows:
                staying[number, number] += throws
                sums[number, 0] += throws * (loser == 1)
                sums[number, 1] += throws * ends_turn
                sums[number, 2] += throws
                if after is not None and loser is not None:
                    exits[loser][number, self._entries[after]] += throws
                elif after is not None and after in escaping:
                    staying[after, number] -= throws
        for number, entry in self._entries.items():
            starts[number, entry] = 1
        visits = cast(fmpq_mat, staying.solve(starts)).transpose()
        return self._over_lives([visits * each for each in exits], visits * sums)

    def _escaping(self) -> set[int]:
        """Return the states from which a life can be lost. A match that ends meets no others."""
        comes_from = defaultdict(list)
        for number, rows in enumerate(self._rows):
            for _, after, loser, _ in rows:
                comes_from[after if loser is None else None].append(number)
        found: set[int] = set()
        waiting = comes_from[None].copy()
        while waiting:
            if (number := waiting.pop()) not in found:
                found.add(number)
                waiting += comes_from[number]
        return found

    def _over_lives(self, falls: list[fmpq_mat], sums: fmpq_mat) -> tuple[fmpq, fmpq, fmpq]:
        """Follow the lives, given how each side's next is lost and the sums until one is."""
        lives = [chain.lives for chain in self._chains]
        entering: dict[tuple[int, int], fmpq_mat] = defaultdict(
            lambda: fmpq_mat(1, len(self._entries))
        )
        entering[lives[0], lives[1]][0, 0] = 1
        wins = turns = rolls = fmpq(0)
        for ours, theirs in product(*(range(most, 0, -1) for most in lives)):
            chances = entering.pop((ours, theirs))
            they_fall, more_turns, more_rolls = (chances * sums).entries()
            wins += they_fall * (theirs == 1)
            turns, rolls = turns + more_turns, rolls + more_rolls
            if ours > 1:
                entering[ours - 1, theirs] += chances * falls[0]
            if theirs > 1:
                entering[ours, theirs - 1] += chances * falls[1]
        return wins, turns, rolls
