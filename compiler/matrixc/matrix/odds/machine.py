"""Runs a program on arrays of states.

A state is a pause and the variables of both fighters, packed into one integer. The fighters sit in
seats 0 and 1, and either may go first.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from matrixc.core.rule import Variable, Who, evaluate
from matrixc.matrix.program import (
    OF_THE_THROW,
    Assign,
    Branch,
    End,
    Happening,
    Label,
    Note,
    Routine,
    Stop,
)

Ints = NDArray[np.int64]

DRAW, ENDS = 2, 3
"""The first pauses are the ends of a match: seat 0 has won, seat 1 has, or it is a draw."""

NEW_TURN = 1
"""The lowest bit is no part of a state. It marks a transition that begins a turn."""

NO_ROW = -1

_Batches = dict[Label, list[tuple[Ints, Ints]]]
"""The states that wait at each instruction, with the index at which each result belongs."""


class Successors(NamedTuple):
    """What follows a run of states that are all at one pause of one seat's routine."""

    seat: int
    pause: int
    states: slice
    after: Ints
    """The next state, with a row for each of the pause's branches and a column for each state."""
    rows: Ints | None
    """The label of the `ROW` note that each transition passes, if that was asked for."""


class _Field(NamedTuple):
    shift: int
    mask: int
    least: int


class Machine:
    """The program of a match. The top bits of a state say at which pause it is."""

    def __init__(self, first: Routine, second: Routine) -> None:
        self.routines = first, second
        self.fields: dict[tuple[int, str], _Field] = {}
        changed, shift = _assigned(self.routines), 1
        for seat, routine in enumerate(self.routines):
            for name, (least, most) in routine.bounds.items():
                if (seat, name) not in changed:
                    least = most = routine.start[name]
                width = (most - least).bit_length()
                if seat and name in OF_THE_THROW:
                    self.fields[seat, name] = self.fields[0, name]
                else:
                    self.fields[seat, name] = _Field(shift, (1 << width) - 1, least)
                    shift += width
        self._pause_shift, self._first_pauses = shift, (ENDS, ENDS + len(first.pauses))
        bits = shift + (ENDS + len(first.pauses) + len(second.pauses)).bit_length()
        # Many large counters can overflow a word. Python's own integers are slow, but never do.
        kind = np.int64 if bits < 64 else object
        self.ends: Ints = np.array([end << shift for end in range(ENDS)], kind)
        opening = first.start, second.start
        starts = [self.pack(seat, each.opening, opening) for seat, each in enumerate(self.routines)]
        self.starts: Ints = np.array(starts, kind)
        """The first state, for each seat going first."""
        self._skips = [_skips(each) for each in self.routines]

    def pack(self, seat: int, pause: int, variables: Sequence[Mapping[str, int]]) -> int:
        """Return the state at a pause of one seat's routine, given each seat's variables."""
        state = (self._first_pauses[seat] + pause) << self._pause_shift
        for (whose, name), (shift, _, least) in self.fields.items():
            state |= (variables[seat if name in OF_THE_THROW else whose][name] - least) << shift
        return state

    def read(self, states: Ints, seat: int, name: str) -> Ints:
        shift, mask, least = self.fields[seat, name]
        return (states >> shift & mask) + least if least else states >> shift & mask

    def pauses(self, states: Ints) -> Ints:
        """Return a number for the pause of each state, which rises as the states do."""
        return states >> self._pause_shift

    def at_pauses(self, states: Ints) -> Iterator[tuple[int, int, slice]]:
        """Yield the seat and the pause of each run of states, which are in order of pause."""
        pauses = self.pauses(states)
        for run in runs(pauses):
            seat = int(pauses[run.start] >= self._first_pauses[1])
            yield seat, int(pauses[run.start]) - self._first_pauses[seat], run

    def advance(self, states: Ints, tag_rows: bool = False) -> Iterator[Successors]:
        """Follow every branch from some states, which are in order of pause."""
        entering, found, size = [], [], 0
        for seat, pause, run in self.at_pauses(states):
            labels, batch = self.routines[seat].pauses[pause].branches, states[run]
            places = np.arange(size, size + len(labels) * len(batch)).reshape(len(labels), -1)
            entering += [(seat, *each, batch) for each in zip(labels, places, strict=True)]
            found.append((seat, pause, run, slice(size, size + places.size), places.shape))
            size += places.size
        rows = np.full(size, NO_ROW) if tag_rows else None
        after = self.run(entering, np.empty(size, states.dtype), rows)
        for seat, pause, run, part, shape in found:
            tags = None if rows is None else rows[part].reshape(shape)
            yield Successors(seat, pause, run, after[part].reshape(shape), tags)

    def run(
        self, entering: list[tuple[int, Label, Ints, Ints]], after: Ints, rows: Ints | None = None
    ) -> Ints:
        """Take batches of states to their next pauses, and put each in its place in `after`.

        A batch is a seat, a label of its routine, the places, and the states.
        """
        waiting: list[_Batches] = [defaultdict(list) for _ in self.routines]
        for seat, label, places, states in entering:
            waiting[seat][label].append((states & (1 << self._pause_shift) - 1, places))
        for seat, batches in enumerate(waiting):
            self._run(seat, batches, after, rows)
        return after

    def _run(self, seat: int, waiting: _Batches, after: Ints, rows: Ints | None) -> None:
        seats, instructions = (
            {Who.SELF: seat, Who.OTHER: 1 - seat},
            self.routines[seat].instructions,
        )
        skips = range(len(instructions)) if rows is not None else self._skips[seat]

        def read(variable: Variable) -> Ints:
            return self.read(states, seats[variable.who], variable.name)

        # In this order, all that reaches an instruction has arrived before it runs.
        for label in reversed(range(len(instructions))):
            if not (batches := waiting.pop(label, None)):
                continue
            states, places = (
                map(np.concatenate, zip(*batches, strict=True)) if batches[1:] else batches[0]
            )
            match instructions[label]:
                case Assign((name, who), amount, then):
                    shift, mask, least = self.fields[seats[who], name]
                    value = evaluate(amount, read) - least if least else evaluate(amount, read)
                    waiting[skips[then]].append(
                        (states & ~(mask << shift) | value << shift, places)
                    )
                case Branch(condition, yes, no):
                    holds = np.asarray(evaluate(condition, read))
                    for then, chosen in (yes, holds), (no, ~holds):
                        if len(those := states[chosen]):
                            waiting[skips[then]].append((those, places[chosen]))
                case Note(happening, then=then):
                    if happening is Happening.NEW_TURN:
                        states = states | NEW_TURN
                    elif happening is Happening.ROW and rows is not None:
                        rows[places] = label
                    waiting[skips[then]].append((states, places))
                case Stop(who, pause):
                    number = evaluate(pause, read) + self._first_pauses[seats[who]]
                    after[places] = states | number << self._pause_shift
                case End(winner):
                    after[places] = self.ends[DRAW if winner is None else seats[winner]]


def _assigned(routines: Sequence[Routine]) -> set[tuple[int, str]]:
    """Return the seat and name of each variable that can change. The rest need no bits."""
    return {
        (0 if name in OF_THE_THROW else seat if who is Who.SELF else 1 - seat, name)
        for seat, routine in enumerate(routines)
        for name, who in (
            each.variable for each in routine.instructions if isinstance(each, Assign)
        )
    }


def _skips(routine: Routine) -> Sequence[Label]:
    """Return, for each label, the first from there that is more than narration."""
    found: list[Label] = []
    for label, each in enumerate(routine.instructions):
        if isinstance(each, Note) and each.happening is not Happening.NEW_TURN:
            label = found[each.then]
        found.append(label)
    return found


def runs(values: Ints) -> list[slice]:
    """Return the runs of equal values."""
    changes = (values[1:] != values[:-1]).nonzero()[0] + 1
    return [slice(*run) for run in pairwise([0, *changes.tolist(), len(values)])]
