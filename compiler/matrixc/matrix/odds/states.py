"""Finds and numbers every state of a match, with the transitions between them.

Nothing here depends on the chances of the rows, so edits of the same two sheets share a space.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from matrixc.core.rule import Arithmetic, Operator, Who
from matrixc.matrix.odds.machine import NEW_TURN, Ints, Machine, runs
from matrixc.matrix.program import Assign, Routine

Bools = NDArray[np.bool_]


class TooManyStatesError(Exception):
    """A match has more states than its caller can use."""


class Throw(NamedTuple):
    """The states of a layer in which one seat throws on one set, and their transitions."""

    seat: int
    coin: int
    states: slice
    targets: Ints
    """The next state, with a row for each of the set's branches and a column for each state."""
    begins_turn: Bools


class Layer(NamedTuple):
    """States that lead only to each other, to earlier layers and to the ends."""

    states: slice
    throws: list[Throw]


class StateSpace:
    """The states of a match. 0 and 1 are its ends, at which that seat has won.

    Variables that only ever fall, such as lives, part the rest into layers, which can be solved
    one at a time. `tick` is called often during long work.
    """

    def __init__(
        self,
        first: Routine,
        second: Routine,
        tick: Callable[[], None] | None = None,
        most: float = inf,
    ) -> None:
        self.tick = tick or (lambda: None)
        self._machine = machine = Machine(first, second)
        self.falling = _falling(first, second)
        """The seat and name of each variable that only falls."""
        known = self._search(most)
        heights = np.sum([machine.read(known, *each) for each in self.falling], axis=0)
        order = np.argsort(heights, kind="stable")
        numbers = np.argsort(order, kind="stable")
        self._states, self.size = known[order], len(known)
        self.starts: list[int] = numbers[known.searchsorted(machine.starts)].tolist()
        """The first state, for each seat going first."""
        self.layers: list[Layer] = []
        for layer in runs(heights[order])[1:]:
            self.tick()
            throws = []
            for seat, coin, run, after in machine.advance(self._states[layer]):
                states = slice(layer.start + run.start, layer.start + run.stop)
                targets = numbers.take(known.searchsorted(after & ~NEW_TURN))
                throws.append(Throw(seat, coin, states, targets, after & NEW_TURN > 0))
            self.layers.append(Layer(layer, throws))

    def _search(self, most: float) -> Ints:
        """Return the reachable states, sorted, by breadth-first search."""
        known, frontier = self._machine.ends, self._machine.starts
        while len(frontier):
            self.tick()
            known = np.sort(np.concatenate([known, frontier]), kind="stable")
            if len(known) > most:
                raise TooManyStatesError
            reached = [each.after.ravel() for each in self._machine.advance(frontier)]
            found = np.sort(np.concatenate(reached) & ~NEW_TURN)
            found = found[np.append(True, found[1:] != found[:-1])]
            frontier = found[known.take(known.searchsorted(found), mode="clip") != found]
        return known

    @property
    def throws(self) -> Iterator[Throw]:
        return (throw for layer in self.layers for throw in layer.throws)

    def read(self, seat: int, name: str) -> Ints:
        """Return the value of a fighter's variable in each state."""
        return self._machine.read(self._states, seat, name).astype(np.int64)


def _falling(*routines: Routine) -> list[tuple[int, str]]:
    found = {(seat, name) for seat, each in enumerate(routines) for name in each.most}
    for seat, routine in enumerate(routines):
        for instruction in routine.instructions:
            match instruction:
                case Assign(variable, Arithmetic(left, Operator.MINUS, int())) if left == variable:
                    pass
                case Assign((name, who)):
                    found.discard((seat if who is Who.SELF else 1 - seat, name))
    return sorted(found)
