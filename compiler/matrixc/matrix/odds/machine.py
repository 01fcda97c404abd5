"""Runs a program on arrays of states.

A state is the variables of both fighters at a pause, packed into one integer. The fighters sit in
seats 0 and 1, and either may go first.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, assert_never

import numpy as np
from numpy.typing import NDArray

from matrixc.core.rule import Variable, Who, evaluate
from matrixc.matrix.program import Assign, Branch, Happening, Label, Note, Routine, Stop
from matrixc.matrix.tables import COIN

Ints = NDArray[np.int64]

ENDS = 2
"""Pauses 0 and 1 are the ends of the match, at which that seat has won. Then come the throws."""

NEW_TURN = 1
"""The lowest bit is no part of a state. It marks a transition that begins a turn."""

_Batches = dict[Label, list[tuple[Ints, Ints]]]
"""The states that wait at each instruction, with the index at which each result belongs."""


class Successors(NamedTuple):
    """What follows a run of states in which one seat throws on one set."""

    seat: int
    coin: int
    states: slice
    after: Ints
    """The next state, with a row for each of the set's branches and a column for each state."""


class Machine:
    """The program of a match. The top bits of a state say at which pause it is."""

    def __init__(self, first: Routine, second: Routine) -> None:
        self._routines = first, second
        self._fields: dict[tuple[int, str], tuple[int, int]] = {}
        start, shift = 0, 1
        for seat, routine in enumerate(self._routines):
            for name, most in routine.most.items():
                self._fields[seat, name] = shift, (1 << most.bit_length()) - 1
                start, shift = start | routine.start[name] << shift, shift + most.bit_length()
        self._pause_shift, self._first_pauses = shift, (ENDS, ENDS + len(first.sets))
        bits = shift + (ENDS + len(first.sets) + len(second.sets)).bit_length()
        # Many large counters can overflow a word. Python's own integers are slow, but never do.
        kind = np.int64 if bits < 64 else object
        self.ends: Ints = np.array([seat << shift for seat in range(ENDS)], kind)
        self.starts: Ints = np.array([start | at << shift for at in self._first_pauses], kind)
        """The first state, for each seat going first."""

    def read(self, states: Ints, seat: int, name: str) -> Ints:
        shift, mask = self._fields[seat, name]
        return states >> shift & mask

    def advance(self, states: Ints) -> Iterator[Successors]:
        """Follow every branch of one throw, from some sorted states."""
        pauses, variables = states >> self._pause_shift, states & (1 << self._pause_shift) - 1
        waiting: list[_Batches] = [defaultdict(list) for _ in self._routines]
        throws, size = [], 0
        for run in runs(pauses):
            seat = int(pauses[run.start] >= self._first_pauses[1])
            coin = int(pauses[run.start]) - self._first_pauses[seat]
            labels, batch = self._routines[seat].branches[coin], variables[run]
            places = np.arange(size, size + len(labels) * len(batch)).reshape(len(labels), -1)
            for label, own in zip(labels, places, strict=True):
                waiting[seat][label].append((batch, own))
            throws.append((seat, coin, run, slice(size, size + places.size), places.shape))
            size += places.size
        after = np.empty(size, states.dtype)
        for seat, batches in enumerate(waiting):
            self._run(seat, batches, after)
        for seat, coin, run, part, shape in throws:
            yield Successors(seat, coin, run, after[part].reshape(shape))

    def _run(self, seat: int, waiting: _Batches, after: Ints) -> None:
        """Take batches of states through a routine, and put each in its place in `after`."""
        seats = {Who.SELF: seat, Who.OTHER: 1 - seat}

        def read(variable: Variable) -> Ints:
            return self.read(states, seats[variable.who], variable.name)

        # In this order, all that reaches an instruction has arrived before it runs.
        for label, instruction in reversed(list(enumerate(self._routines[seat].instructions))):
            if not (batches := waiting.pop(label, None)):
                continue
            states, places = map(np.concatenate, zip(*batches, strict=True))
            match instruction:
                case Assign((name, who), amount, then):
                    shift, mask = self._fields[seats[who], name]
                    states = states & ~(mask << shift) | evaluate(amount, read) << shift
                    waiting[then].append((states, places))
                case Branch(condition, yes, no):
                    holds = np.asarray(evaluate(condition, read))
                    for then, chosen in (yes, holds), (no, ~holds):
                        if len(those := states[chosen]):
                            waiting[then].append((those, places[chosen]))
                case Note(happening, then):
                    mark = NEW_TURN if happening is Happening.NEW_TURN else 0
                    waiting[then].append((states | mark, places))
                case Stop(who) if instruction.wins:
                    after[places] = self.ends[seats[who]]
                case Stop(who):
                    pause = read(Variable(COIN, who)) + self._first_pauses[seats[who]]
                    after[places] = states | pause << self._pause_shift
                case _:
                    assert_never(instruction)


def runs(values: Ints) -> list[slice]:
    """Return the runs of equal values."""
    changes = (values[1:] != values[:-1]).nonzero()[0] + 1
    return [slice(*run) for run in pairwise([0, *changes.tolist(), len(values)])]
