"""Finds and numbers every state of a match, with the transitions between them."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from matrixc.core.progress import tick
from matrixc.matrix.odds.machine import DRAW, ENDS, NEW_TURN, Ints, Machine, Successors, runs
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.program import Routine

Bools = NDArray[np.bool_]

MAX_STATES = 4_000_000
_MOST_WIDE_STATES = 200_000
"""A state that overflows a word takes twenty times as long to follow."""
_BATCH, _STEPS, _FEWEST_AT_ONCE = 20_000, 4, 500


class TooManyStatesError(Exception):
    """A match has more states than the limit, which is the argument."""


class Group(NamedTuple):
    """The states of a layer that are at one pause of one seat's routine, and their transitions."""

    seat: int
    pause: int
    states: slice
    targets: Ints
    """The next state, with a row for each of the pause's branches and a column for each state."""
    begins_turn: Bools
    rows: Ints | None
    """As in `Successors`."""
    chances: Floats = np.zeros(0)
    """The chance of each branch, once a solver has set it."""


class Layer(NamedTuple):
    """States that lead only to each other, to earlier layers and to the ends."""

    states: slice
    groups: list[Group]

    @property
    def size(self) -> int:
        return int(self.states.stop - self.states.start)

    def rows(self, group: Group) -> slice:
        """Return where a group's states are among the layer's."""
        return slice(group.states.start - self.states.start, group.states.stop - self.states.start)


class StateSpace:
    """The states of a match. The first are its `ENDS`.

    Variables that only ever move one way, such as lives or a score, part the rest into layers,
    which can be solved one at a time. Nothing here depends on the chances of the branches.
    """

    def __init__(
        self,
        first: Routine,
        second: Routine,
        most: int = MAX_STATES,
        tag_rows: bool = False,
    ) -> None:
        self.machine = machine = Machine(first, second)
        varying = [key for key, field in machine.fields.items() if field.mask]
        self._trends = {(*key, sign) for key in varying for sign in (1, -1)}
        self._known = known = self._search(most)
        heights = np.asarray(sum(self._heights(known)))
        order = np.argsort(heights, kind="stable")
        self._numbers = np.empty_like(order)
        self._numbers[order] = np.arange(len(order))
        self.states, self.size = known[order], len(known)
        self.starts: list[int] = self.number(machine.starts).tolist()
        """The first state, for each seat going first."""
        self.layers = [Layer(each, []) for each in runs(heights[order])[1:]]
        # Small layers go through the machine together, since each run of it has a fixed cost.
        for _, together in groupby(self.layers, lambda each: each.states.stop // _BATCH):
            tick()
            self._add_groups(list(together), tag_rows)
        self.can_draw = any((g.targets == DRAW).any() for each in self.layers for g in each.groups)

    def _add_groups(self, layers: list[Layer], tag_rows: bool) -> None:
        start, stops = layers[0].states.start, np.array([each.states.stop for each in layers])
        states = self.states[start : stops[-1]]
        order = np.argsort(self.machine.pauses(states), kind="stable")
        for seat, pause, run, after, rows in self.machine.advance(states[order], tag_rows):
            numbers, targets = order[run] + start, self.number(after & ~NEW_TURN)
            in_layer, begins_turn = stops.searchsorted(numbers, "right"), after & NEW_TURN > 0
            for part in runs(in_layer):
                own = slice(int(numbers[part.start]), int(numbers[part.stop - 1]) + 1)
                moves = np.ascontiguousarray(targets[:, part]), begins_turn[:, part]
                group = Group(seat, pause, own, *moves, None if rows is None else rows[:, part])
                layers[in_layer[part.start]].groups.append(group)

    def number(self, packed: Ints) -> Ints:
        """Return the numbers of some packed states."""
        return self._numbers.take(self._known.searchsorted(packed))

    def read(self, seat: int, name: str) -> Ints:
        """Return the value of a fighter's variable in each state."""
        return self.machine.read(self.states, seat, name).astype(np.int64)

    @property
    def heights(self) -> Ints:
        """Some figures that never rise, with a row for each and a column for each state."""
        return np.array(list(self._heights(self.states)))

    def _heights(self, states: Ints) -> Iterator[Ints]:
        goes_on = np.arange(len(states)) >= ENDS
        yield goes_on.astype(np.int64)
        for seat, name, sign in sorted(self._trends):
            row = sign * self.machine.read(states, seat, name).astype(np.int64)
            yield (row - row.min()) * goes_on

    def _search(self, most: int) -> Ints:
        """Return the reachable states, sorted."""
        machine = self.machine
        most = min(most, _MOST_WIDE_STATES) if machine.ends.dtype == object else most
        branches = max(len(pause.branches) for each in machine.routines for pause in each.pauses)
        old, recent = machine.ends, _distinct(machine.starts)
        waiting, new, at_once = recent, recent, max(most // _STEPS // branches, _FEWEST_AT_ONCE)
        while len(waiting):
            tick()
            # The newest states, taken far apart, lead to the most others: too many is known soon.
            stride = 1 + len(new) // at_once
            apart = slice(-at_once * stride, None, stride)
            frontier, waiting = np.sort(waiting[apart]), np.delete(waiting, apart)
            found = list(machine.advance(frontier))
            self._drop_broken_trends(frontier, found)
            reached = np.sort(np.concatenate([each.after.ravel() for each in found]) & ~NEW_TURN)
            new = _without(_without(_distinct(reached), recent), old)
            if len(old) + len(recent) + len(new) > most:
                raise TooManyStatesError(most)
            waiting = np.concatenate([waiting, new])
            # Merging into the long list at every step would take most of the time.
            if len(new) and 8 * len(recent) > len(old):
                old, recent = _merged(old, recent), new
            else:
                recent = _merged(recent, new)
        return _merged(old, recent)

    def _drop_broken_trends(self, states: Ints, found: list[Successors]) -> None:
        """Keep only the variables, with signs, that no transition so far has raised."""
        after = np.concatenate([each.after.ravel() for each in found])
        before = np.concatenate(
            [s for each in found for s in [states[each.states]] * len(each.after)]
        )
        goes_on = after > self.machine.ends[-1]
        before, after = before[goes_on], after[goes_on]
        for seat, name, sign in list(self._trends):
            shift, mask, _ = self.machine.fields[seat, name]
            low, high = (before, after)[::sign]
            if (high & mask << shift > low & mask << shift).any():
                self._trends.remove((seat, name, sign))


def _merged(one: Ints, other: Ints) -> Ints:
    return np.sort(np.concatenate([one, other]), kind="stable")


def _distinct(ordered: Ints) -> Ints:
    return ordered.compress(np.append(True, ordered[1:] != ordered[:-1]))


def _without(states: Ints, known: Ints) -> Ints:
    return states.compress(known.take(known.searchsorted(states), mode="clip") != states)
