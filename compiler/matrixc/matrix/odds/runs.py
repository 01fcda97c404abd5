"""Solves one fighter's runs, for a match in which the fighters touch each other.

A run lasts until the other fighter may roll or a life is lost, so it takes in the turns that the
other loses. Nothing that the other does can change it, so each fighter's runs are solved once.
"""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple, assert_never

import numpy as np

from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import Floats, absorb, doublings, with_endings
from matrixc.matrix.odds.turn import solve_turn
from matrixc.matrix.rules import Then, sequel


class Run(NamedTuple):
    """The chances of going from each position to each, by the way in which the run ends."""

    passes: Floats
    """The other rolls next, from where that coin lay."""
    sends: Floats
    """The other rolls next, and has been sent back."""
    wins: Floats
    loses: Floats
    tallies: Floats
    """The mean turns, and the mean rolls, from each position."""


class Runs:
    """One fighter's runs. Raises `UsageError` if floats cannot measure the fighter.

    Within a run, a state is whether the other is to lose a turn, whether the other has been sent
    back, and a position. A fighter who cannot do one of those things has one value for it.
    """

    def __init__(self, chain: Chain) -> None:
        solve_turn(chain)
        self.chain, self.size, self.homes = chain, chain.size, np.array(chain.homes)
        self._shape = (1 + chain.stuns, 1 + chain.sends_back, chain.size)
        self._states = self._shape[0] * self._shape[1] * chain.size
        ending, once = self._rolls(), np.ones((self._states, 1))
        turn_ends = ending[:, self._states :].sum(axis=1, keepdims=True)
        solved = absorb(np.hstack([self._with_extra_turns(ending), turn_ends, once]), tallies=2)
        self.runs = [self._run(rows) for rows in solved.reshape(*self._shape, -1)[:, 0]]
        """A run from its start, and then the rest of one in which the other is to lose a turn."""
        self.run = self.runs[0]
        self._leaps: list[Floats] = []
        others = self.run.sends + self.run.wins + self.run.loses
        others = others.sum(axis=1, keepdims=True)
        self._doublings = doublings(with_endings(np.hstack([self.run.passes, others, 0 * others])))

    def _rolls(self) -> Floats:
        """Return the chances of one roll: of each state, a pass in each, a win and a loss."""
        size, states = self.size, self._states
        by_cue = {cue: np.zeros((size, size)) for cue in sorted(self.chain.cues)}
        for number, move_set in enumerate(self.chain.sets):
            throws = move_set.dice.throws
            for (to, cue), count in zip(
                self.chain.leads[number], self.chain.row_throws[number], strict=True
            ):
                by_cue[cue][number, to] += count / throws
        table = np.zeros((*self._shape, 2 * states + 2 * size))
        for stunned, sent in np.ndindex(self._shape[:2]):
            for cue, chances in by_cue.items():
                then = sequel(cue, bool(stunned), (False, False))
                loses_turn = not then.swaps if then.new_turn else then.stunned
                state = (loses_turn * self._shape[1] + (sent or then.home[1])) * size
                match cue.then:
                    case Then.ROLL_AGAIN:
                        column = state
                    case Then.OTHER_TURN:
                        column = states + state
                    case Then.WIN:
                        column = 2 * states
                    case Then.LOSE:
                        column = 2 * states + size
                    case _:
                        assert_never(cue.then)
                table[stunned, sent, :, column : column + size] += chances
        return table.reshape(states, -1)

    def _with_extra_turns(self, rolls: Floats) -> Floats:
        """Return the chances of one roll, where a pass to a stunned fighter goes on rolling."""
        extra = np.arange(self._states + self._shape[1] * self.size, 2 * self._states)
        table = np.delete(rolls, extra, axis=1)
        table[:, : len(extra)] += rolls[:, extra]
        return table

    def _run(self, rows: Floats) -> Run:
        passes, *sends, wins, loses = np.hsplit(rows[:, :-2].copy(), self._shape[1] + 2)
        return Run(passes, sends[0] if sends else 0 * passes, wins, loses, rows[:, -2:].T.copy())

    def leap(self, doubled: int) -> Floats:
        """Return the chances after 2**doubled runs that all pass and leave the other be."""
        while len(self._leaps) <= doubled:
            self._leaps.append(next(self._doublings)[:-2, :-2].copy())
        return self._leaps[doubled]

    @cached_property
    def sent_home(self) -> Floats:
        """The matrix that takes each position to its home."""
        return np.eye(self.size).take(self.homes, axis=0)

    @cached_property
    def visits(self) -> Floats:
        """The rolls made in each state during a run, from each position."""
        table = np.hstack([self._with_extra_turns(self._rolls()), np.eye(self._states)])
        visits = absorb(table, tallies=self._states)[: self.size, -self._states :]
        return visits.reshape(self.size, *self._shape).copy()

    @cached_property
    def turn(self) -> tuple[Floats, Floats, Floats]:
        """The chances of a single turn from each position: to pass in each state, win or lose."""
        solved = absorb(self._rolls())[: self.size].copy()
        passes, wins, loses = np.hsplit(solved, [self._states, self._states + self.size])
        return passes.reshape(self.size, *self._shape), wins, loses
