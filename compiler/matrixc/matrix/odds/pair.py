"""Solves, in floats, a match in which the fighters touch each other.

Lives are only ever lost, so the match is solved for each pair of lives in turn, from the last.
A side is 0 or 1, and the axes of its arrays are its own position and then the other's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import product

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.rounds import MOST_SEND_BACKS, Rounds, TooSlowError
from matrixc.matrix.odds.runs import Run, Runs
from matrixc.matrix.play import endless_match

Lives = tuple[int, int]
_Values = dict[tuple[int, Lives], Floats]
"""By the side that begins a run and the lives, a stack of figures for each pair of positions."""


def _one_fewer(lives: Lives, side: int) -> Lives:
    return lives[0] - 1 + side, lives[1] - side


class Pair:
    """Two fighters, of whom either may go first. `tick` is called often during a long solve."""

    def __init__(self, one: Runs, other: Runs, tick: Callable[[], None] = lambda: None) -> None:
        self.fighters = one, other
        self.lives = one.chain.lives, other.chain.lives
        self.layers: list[Lives] = [
            (ours + 1, theirs + 1) for ours, theirs in product(*map(range, self.lives))
        ]
        self._rounds = Rounds(one, other, tick)

    def is_endless(self, first: int) -> bool:
        """Return whether the match may never end, if this side goes first."""
        return bool(self._doomed and self._doomed[first, self.lives][0, 0, 0])

    def figures(self, first: int) -> tuple[float, float, float]:
        """Return the chance that the side which goes first wins, the turns and the rolls.

        Raises `UsageError` if the match may never end, or is too slow to measure.
        """
        if self.is_endless(first):
            raise endless_match(*(each.chain.name for each in self.fighters))
        wins, turns, rolls = self._values[first, self.lives][:, 0, 0].tolist()
        return min(max(1 - wins if first else wins, 0.0), 1.0), turns, rolls

    def chances(self, side: int, lives: Lives, stunned: bool = False) -> Floats:
        """Return side 0's chance to win when `side` is to roll, or NaN if there may be no end."""
        run = self.fighters[side].runs[stunned]
        wins = self._before(run, side, lives, self._values, tally=False)[0]
        if not self._doomed:
            return np.asarray(wins)
        doomed = self._before(run, side, lives, self._doomed, tally=False)[0]
        return np.where(doomed > 0, np.nan, wins)

    @cached_property
    def _values(self) -> _Values:
        """The chance that side 0 wins, and the turns and rolls to come."""
        return self._backward(self._total, ([1.0, 0, 0], [0.0, 0, 0]), tally=True)

    @cached_property
    def _doomed(self) -> _Values:
        """A figure that is above 0 where the match may never end. Empty if it always ends."""
        rounds = self._rounds
        if not rounds.trapped.any():
            return {}

        def spread(marked: Floats) -> Floats:
            return rounds.leading_to(rounds.trapped | (marked[0] > 0))[None].astype(float)

        return self._backward(spread, ([0.0], [0.0]), tally=False)

    def _total(self, amounts: Floats, *, forward: bool = False) -> Floats:
        try:
            return self._rounds.total(amounts, forward=forward)
        except TooSlowError:
            one, other = (each.chain.name for each in self.fighters)
            raise UsageError(
                f"a match between {one} and {other} is too long to measure:"
                f" it can take over {MOST_SEND_BACKS:,} send-backs",
                "give either sheet a likelier way to win, or smaller counters",
            ) from None

    def _backward(
        self, total: Callable[[Floats], Floats], ends: tuple[list[float], list[float]], tally: bool
    ) -> _Values:
        """Work some figures back from their values at the `ends`, where each side has won."""
        values: _Values = {}
        for side, end in enumerate(ends):
            shape = len(end), self.fighters[1 - side].size, self.fighters[side].size
            for left in range(1, self.lives[side] + 1):
                lives = (0, left) if side else (left, 0)
                values[1 - side, lives] = np.broadcast_to(np.array(end)[:, None, None], shape)
        ours, theirs = (each.run for each in self.fighters)
        for lives in self.layers:
            their_falls = self._falling(theirs, 1, lives, values, tally)
            once = self._falling(ours, 0, lives, values, tally) + self._passing(
                ours, 0, their_falls
            )
            values[0, lives] = total(once)
            values[1, lives] = their_falls + self._passing(theirs, 1, values[0, lives])
        return values

    def _before(self, run: Run, side: int, lives: Lives, values: _Values, tally: bool) -> Floats:
        """Return the figures before a run, given those after it."""
        passing = self._passing(run, side, values[1 - side, lives])
        return passing + self._falling(run, side, lives, values, tally)

    def _passing(self, run: Run, side: int, after: Floats) -> Floats:
        return run.passes @ after.mT + run.sends @ after.mT[..., self.fighters[1 - side].homes]

    def _falling(self, run: Run, side: int, lives: Lives, values: _Values, tally: bool) -> Floats:
        won, lost = (values[loser, _one_fewer(lives, loser)] for loser in (1 - side, side))
        found = (run.wins @ won.mT + run.loses @ lost)[..., self.fighters[1 - side].homes]
        if tally:
            found[1:] += run.tallies[..., None]
        return found

    def runs_begun(self) -> Iterator[tuple[Lives, Floats, Floats]]:
        """Yield the mean runs that each side begins in each pair of positions, for all lives.

        A toss decides who goes first.
        """
        entering = {
            (side, lives): np.zeros((self.fighters[side].size, self.fighters[1 - side].size))
            for side in (0, 1)
            for lives in self.layers
        }
        entering[0, self.lives][0, 0] = entering[1, self.lives][0, 0] = 0.5
        for lives in reversed(self.layers):
            arriving = entering[0, lives] + self._passed(1, entering[1, lives])
            ours = self._total(arriving[None], forward=True)[0]
            theirs = entering[1, lives] + self._passed(0, ours)
            for side, begun in enumerate((ours, theirs)):
                run, sent = self.fighters[side].run, begun @ self.fighters[1 - side].sent_home
                if lives[side] > 1:
                    entering[side, _one_fewer(lives, side)] += run.loses.T @ sent
                if lives[1 - side] > 1:
                    entering[1 - side, _one_fewer(lives, 1 - side)] += sent.T @ run.wins
            yield lives, ours, theirs

    def _passed(self, side: int, begun: Floats) -> Floats:
        """Return the other's runs that directly follow some runs of this side's."""
        run, sent = self.fighters[side].run, begun @ self.fighters[1 - side].sent_home
        return begun.T @ run.passes + sent.T @ run.sends

    def outlasting(self) -> Iterator[float]:
        """Yield the chance that a match outlasts 0, 1, 2... turns, after a toss to go first."""
        # The axes are the side's own lives less one, the other's, and the two positions.
        now = [
            np.zeros((ours.chain.lives, theirs.chain.lives, ours.size, theirs.size))
            for ours, theirs in (self.fighters, self.fighters[::-1])
        ]
        now[0][-1, -1, 0, 0] = now[1][-1, -1, 0, 0] = 0.5
        while True:
            yield float(now[0].sum() + now[1].sum())
            (ours, given), (theirs, taken) = self._turn(0, now[0]), self._turn(1, now[1])
            now = [ours + taken.transpose(1, 0, 3, 2), theirs + given.transpose(1, 0, 3, 2)]

    def _turn(self, side: int, now: Floats) -> tuple[Floats, Floats]:
        """Return where one turn leads: with this side to go next, and with the other."""
        passes, wins, loses = self.fighters[side].turn
        sent = now @ self.fighters[1 - side].sent_home
        moved = [each[:, 0].T @ now for each in passes.swapaxes(0, 1)]
        if self.fighters[side].chain.sends_back:
            for stunned, each in enumerate(moved):
                each += passes[:, stunned, 1].T @ sent
        given, kept = moved[0], moved[1] if len(moved) > 1 else np.zeros_like(now)
        kept[:-1] += loses.T @ sent[1:]
        given[:, :-1] += wins.T @ sent[:, 1:]
        return kept, given
