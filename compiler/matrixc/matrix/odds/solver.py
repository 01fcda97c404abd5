"""The general solver: any match, under best play, as one Markov chain solved a layer at a time."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.core.progress import tick
from matrixc.core.rule import Who
from matrixc.matrix.lower import lower
from matrixc.matrix.odds import layers
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.iteration import STEPS
from matrixc.matrix.odds.layers import TooSlowError
from matrixc.matrix.odds.machine import DRAW
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.policy import Policy
from matrixc.matrix.odds.states import (
    MAX_STATES,
    Bools,
    Group,
    Layer,
    StateSpace,
    TooManyStatesError,
)
from matrixc.matrix.play import endless_match
from matrixc.matrix.program import Pause, Routine

# An answer is changed for any gain that is sure: more than this, and than the scores' own error.
_ROUNDING, _MOST_DOUBT = 1e-14, 2e-11
_ERROR_OF_COUNTS = 1e-8
_MOST_IMPROVEMENTS = 200


Program = tuple[Routine, Routine]


class TooLargeError(UsageError):
    """A match has too many states to solve."""

    most = MAX_STATES


def too_large(one: Chain, other: Chain, most: int) -> TooLargeError:
    error = TooLargeError(
        f"a match between {one.name} and {other.name} has over {most:,} states,"
        " which is too many to solve",
        "`matrixc simulate` can still play it; for odds, use fewer or smaller counters",
    )
    error.most = most
    return error


def too_long(one: Chain, other: Chain) -> UsageError:
    return UsageError(
        f"a match between {one.name} and {other.name} is too long to measure",
        "give either sheet a likelier way to win, or smaller counters",
    )


def chooser(pause: Pause, seat: int) -> int:
    """Return the seat that throws or answers, at a pause of one seat's routine."""
    return seat if pause.who is Who.SELF else 1 - seat


def answering(program: Program, answers: Mapping[int, bool]) -> Program:
    """Return a program in which some seats are not asked, and give one answer at every `may`."""

    def answered(pause: Pause, seat: int) -> Pause:
        if not pause.question or (answer := answers.get(chooser(pause, seat))) is None:
            return pause
        return Pause({list(pause.branches)[answer]: 1}, pause.who)

    first, second = (
        replace(routine, pauses=[answered(each, seat) for each in routine.pauses])
        for seat, routine in enumerate(program)
    )
    return first, second


class _Value(IntEnum):
    """What is solved for each state. The column of `STEPS` follows, after that of any draws."""

    SCORE = 0
    NEW_TURNS = 1
    ROLLS = 2
    DRAWS = 3


class Figures(NamedTuple):
    """The odds of a match, for the fighter who goes first."""

    wins: float
    turns: float
    rolls: float
    draws: float

    @property
    def score(self) -> float:
        return self.wins + self.draws / 2


class _Solution(NamedTuple):
    layers: list[Layer]
    values: Floats
    iterated: list[bool]
    answers: Bools


class Solver:
    """A match between the fighters of seats 0 and 1. Raises `TooLargeError` past `most` states.

    A seat in `forced` gives that answer at every `may`.
    """

    def __init__(
        self,
        one: Chain,
        other: Chain,
        *,
        forced: Mapping[int, bool] = {},
        most: int = MAX_STATES,
        tag_rows: bool = False,
    ) -> None:
        self.chains = one, other
        basic = (one.routine, other.routine) if one.routine and other.routine else None
        self.is_basic = basic is not None
        self.routines = basic or answering(lower(one.character, other.character, one.mode), forced)
        try:
            self.space = StateSpace(*self.routines, most, tag_rows and not basic)
        except TooManyStatesError as error:
            raise too_large(one, other, *error.args) from None
        groups = [each for layer in self.space.layers for each in layer.groups]
        self.has_choices = any(self.pause(each).question for each in groups)
        self._trapped: Bools = np.zeros(self.space.size, bool)
        self._free: Bools = np.ones(self.space.size, bool)
        self._answers: Bools = np.zeros(self.space.size, bool)
        self._chances: dict[tuple[int, int], Floats] = {}

    def pause(self, group: Group) -> Pause:
        return self.routines[group.seat].pauses[group.pause]

    def throws(self, group: Group) -> list[int]:
        """Return the number of throws that give each branch of a group."""
        if self.is_basic:
            return self.chains[group.seat].branch_throws(group.pause)
        return list(self.pause(group).branches.values())

    def chooser(self, group: Group) -> int:
        """Return the seat that throws or answers in a group."""
        return chooser(self.pause(group), group.seat)

    # The Markov chain

    @cached_property
    def layers(self) -> list[Layer]:
        """The chain under best play. A state that is never left leads to a draw instead."""
        if self.has_choices:
            return self._solution.layers
        return [self._without_traps(self._with_chances(each)) for each in self.space.layers]

    @property
    def groups(self) -> Iterator[Group]:
        return (group for layer in self.layers for group in layer.groups)

    def _with_chances(self, layer: Layer) -> Layer:
        for group in layer.groups:
            if (group.seat, group.pause) not in self._chances:
                throws = self.throws(group)
                total = sum(throws) or 1
                self._chances[group.seat, group.pause] = np.array([n / total for n in throws])
        groups = [each._replace(chances=self._chances[each[:2]]) for each in layer.groups]
        return layer._replace(groups=groups)

    def _without_traps(self, layer: Layer) -> Layer:
        self._free[layer.states] = False
        layers.spread_back(layer, self._free)
        self._trapped[layer.states], self._free[layer.states] = ~self._free[layer.states], True
        if not self._trapped[layer.states].any():
            return layer
        groups = [
            each._replace(targets=np.where(self._trapped[each.states], DRAW, each.targets))
            for each in layer.groups
        ]
        return layer._replace(groups=groups)

    def is_trapped(self, state: int) -> bool:
        """Return whether best play from a state is sure to go on for ever."""
        return bool(self.layers and self._trapped[state])

    @cached_property
    def endless(self) -> Bools:
        """Whether the match may never end, from each state."""
        chain, marked = self.layers, self._trapped.copy()
        for layer in chain if marked.any() else ():
            layers.spread_back(layer, marked)
        return marked

    def is_endless(self, first: int) -> bool:
        """Return whether the match may never end, if this seat goes first."""
        return bool(self.endless[self.space.starts[first]])

    # Values, from the ends back

    def figures(self, first: int) -> Figures:
        """Return the odds if this seat goes first.

        Raises `UsageError` if the match may never end, or is too slow to measure.
        """
        if self.is_endless(first):
            raise endless_match(*(each.character for each in self.chains))
        values = self._solution.values[self.space.starts[first]].tolist()
        score, draws = values[_Value.SCORE], values[_Value.DRAWS] * self.space.can_draw
        wins = min(max((1 - score if first else score) - draws / 2, 0.0), 1.0)
        return Figures(wins, 1 + values[_Value.NEW_TURNS], values[_Value.ROLLS], max(draws, 0.0))

    @property
    def after_toss(self) -> float:
        """Seat 0's score when a toss decides who goes first. Raises as `figures` does."""
        return (self.figures(0).score + 1 - self.figures(1).score) / 2

    @cached_property
    def scores(self) -> Floats:
        """Seat 0's chance to win from each state, plus half that to draw or to play for ever."""
        return self._solution.values[:, _Value.SCORE].copy()

    @property
    def answers(self) -> Bools:
        """Whether best play says yes, in each state that is at a `may`."""
        return self._solution.answers

    @cached_property
    def _solution(self) -> _Solution:
        values = np.zeros((self.space.size, len(_Value) + self.space.can_draw))
        values[0, _Value.SCORE], values[DRAW, _Value.SCORE] = 1, 0.5
        values[DRAW, _Value.DRAWS] = self.space.can_draw
        scores, found = values[:, _Value.SCORE].copy(), _Solution([], values, [], self._answers)
        errors = np.full(values.shape[1], layers.ERROR)
        if self.has_choices:
            errors[[_Value.NEW_TURNS, _Value.ROLLS, STEPS]] = _ERROR_OF_COUNTS

        def evaluate(chain: Layer) -> bool:
            tick()
            iterated = layers.solve(chain, self._rewards(chain, values), values, errors)
            scores[chain.states] = values[chain.states, _Value.SCORE]
            return iterated

        try:
            for layer in self.space.layers if self.has_choices else self.layers:
                if self.has_choices:
                    layer, iterated = self._play_best(layer, evaluate, scores, values)
                else:
                    iterated = evaluate(layer)
                values[layer.states, STEPS] = 0
                found.layers.append(layer)
                found.iterated.append(iterated)
        except TooSlowError:
            raise too_long(*self.chains) from None
        return found

    def _play_best(
        self, layer: Layer, evaluate: Callable[[Layer], bool], scores: Floats, values: Floats
    ) -> tuple[Layer, bool]:
        asked = (at for at, each in enumerate(layer.groups) if self.pause(each).question)
        choosers = {at: self.chooser(layer.groups[at]) for at in asked}
        policy = Policy(self._with_chances(layer), choosers, scores)
        values[layer.states, _Value.SCORE] = scores[layer.states]
        for _ in range(_MOST_IMPROVEMENTS):
            iterated = evaluate(chain := self._without_traps(policy.chain))
            error = layers.error(chain, scores, values[layer.states, STEPS].max())
            if not policy.improve(scores, min(2 * error, _MOST_DOUBT) + _ROUNDING):
                for at, yes in policy.answers.items():
                    self._answers[layer.groups[at].states] = yes
                return chain, iterated
        raise TooSlowError

    def _rewards(self, layer: Layer, values: Floats) -> Floats:
        rewards = np.zeros_like(values[layer.states])
        for each in layer.groups:
            own = rewards[layer.rows(each)]
            own[:, _Value.NEW_TURNS] = each.chances @ each.begins_turn
            own[:, _Value.ROLLS] = self.pause(each).set is not None
        rewards[:, STEPS] = 1
        return rewards

    # Visits, from the start on

    @property
    def toss(self) -> Floats:
        """The distribution of the first state, when a toss decides who goes first."""
        shares = np.zeros(self.space.size)
        shares[self.space.starts] = 0.5
        return shares

    @cached_property
    def visits(self) -> Floats:
        """The expected visits to each state, after a toss. The match must always end."""
        return self._visits(self.layers)

    def visits_tossing_at_ties(self, tie: float) -> Floats:
        """Return the visits if seat 0 tosses a coin where its answers differ by `tie` or less.

        That is best play too, and it meets every state that any best play can.
        """

        def tossing(taken: Group, both: Group) -> Group:
            if not self.pause(both).question or self.chooser(both):
                return taken
            no, yes = self.scores.take(both.targets)
            is_tie = (np.abs(yes - no) <= tie) & ~self._trapped[both.states]
            targets = np.where(is_tie, both.targets, taken.targets)
            return both._replace(targets=targets, chances=np.full(2, 0.5))

        return self._visits(
            [
                taken._replace(groups=list(map(tossing, taken.groups, both.groups)))
                for taken, both in zip(self.layers, self.space.layers, strict=True)
            ]
        )

    def _visits(self, chain: list[Layer]) -> Floats:
        _, values, iterated, _ = self._solution
        visits, most_steps = self.toss, float(values[:, _Value.ROLLS].max()) + 1
        for layer, iterate in zip(chain[::-1], iterated[::-1], strict=True):
            layers.visit(layer, visits, most_steps, iterate)
        return visits

    @property
    def first_turn_win(self) -> float:
        """The chance that seat 0, going first, wins before another turn begins."""
        moves = layers.Transitions.of(each for each in self.groups if each.seat == 0)
        start = np.zeros(self.space.size)
        start[self.space.starts[0]] = 1
        visits = layers.total(moves.where(~moves.begins_turn), start, 1)
        return 0.0 if visits is None else float(visits[0])
