"""The program that a match runs, and its interpreter for one state.

A program is a routine for each fighter. A routine is a flow chart without loops, which takes the
variables of both fighters from one throw of the dice to the next. `lower` writes routines;
`odds/states` runs them on arrays of states, and `match.js` in a browser.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, assert_never

from matrixc.core.rule import Amount, Condition, Variable, Who, evaluate

Label = int
"""An instruction's index in its routine. Each instruction leads only to lower ones."""


class Assign(NamedTuple):
    variable: Variable
    amount: Amount
    then: Label


class Branch(NamedTuple):
    condition: Condition
    yes: Label
    no: Label


class Happening(StrEnum):
    """What the story of a match tells, and its variables do not show."""

    UNPAID = "unpaid"
    NEW_TURN = "new turn"
    LOST_TURN = "lost turn"
    LOST_LIFE = "lost life"


class Note(NamedTuple):
    happening: Happening
    then: Label


class Stop(NamedTuple):
    """Ends the routine. `who` has won, or else throws next, on the set where that coin is."""

    who: Who
    wins: bool = False


Instruction = Assign | Branch | Note | Stop


@dataclass(frozen=True, eq=False)
class Routine:
    """One fighter's half of a program. In it, `Who.SELF` is that fighter."""

    instructions: list[Instruction]
    sets: list[str]
    """The sets' names. A coin holds an index into these, and 0 is the start on every sheet."""
    entries: list[list[Label]]
    """Where the routine begins, for each row of each set."""
    counters: list[str]
    start: dict[str, int]
    """The fighter's variables, as a match begins."""
    most: dict[str, int]

    @cached_property
    def branches(self) -> list[list[Label]]:
        """Each set's entries, without repeats. Rows that do the same share one."""
        return [list(dict.fromkeys(labels)) for labels in self.entries]


def run(
    routine: Routine, label: Label, own: dict[str, int], other: dict[str, int]
) -> tuple[Stop, list[Happening]]:
    """Run a routine from a label, changing both fighters' variables in place."""
    variables = {Who.SELF: own, Who.OTHER: other}
    notes: list[Happening] = []

    def read(variable: Variable) -> int:
        return variables[variable.who][variable.name]

    while True:
        match instruction := routine.instructions[label]:
            case Assign():
                (name, who), amount, label = instruction
                variables[who][name] = evaluate(amount, read)
            case Branch():
                label = instruction.yes if evaluate(instruction.condition, read) else instruction.no
            case Note():
                happening, label = instruction
                notes.append(happening)
            case Stop():
                return instruction, notes
            case _:
                assert_never(instruction)
