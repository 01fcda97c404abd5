"""The program that a match runs, and its interpreter for one state.

A program is a routine for each fighter, which runs in that fighter's turns. A routine is a flow
chart without loops, which takes both fighters' variables from one pause to the next. `lower` writes
routines; `odds/machine` runs them on arrays of states, and `match.js` in a browser.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, assert_never

from matrixc.core.dice import Dice
from matrixc.core.rule import Amount, Condition, Variable, Who, evaluate
from matrixc.matrix.effects import ROLL, Bracket, Effect, Moment

Label = int
"""An instruction's index in its routine. Each instruction leads only to lower ones."""

SHOWS_DOUBLES, FIRST_BONUS = "[doubles]", "[first bonus]"
OF_THE_THROW = ROLL, SHOWS_DOUBLES, FIRST_BONUS
"""The variables of one throw. They are the roller's, and 0 at a pause unless it needs them."""


class Assign(NamedTuple):
    variable: Variable
    amount: Amount
    then: Label


class Branch(NamedTuple):
    condition: Condition
    yes: Label
    no: Label


class Happening(StrEnum):
    """What the story of a match tells. Each says what its note is `about`, and its amounts."""

    THROWN = "thrown"
    """A throw on a set: its name, the total so far, and what the dice alone show."""
    ROW = "row"
    """A row is followed: the set's owner and name and the row's index, and the total."""
    FIRES = "fires"
    """A guarded bracket happens: the moment, or None in a cell, and the bracket."""
    DONE = "done"
    """An effect or a rule's action: the moment and the effect, and any new and old value."""
    COUNTER_ENDS = "counter ends"
    """A counter has reached an end: its name and whether that wins, and its value."""
    UNPAID = "unpaid"
    LOST_TURN = "lost turn"
    LOST_LIFE = "lost life"
    NEW_TURN = "new turn"


class Note(NamedTuple):
    """Has no effect on the match. `who` owns the rule, or else is the one to whom it happens."""

    happening: Happening
    who: Who
    about: Hashable
    amount: Amount
    then: Label
    was: Amount = 0


class Stop(NamedTuple):
    """Goes to one of the pauses of the routine of `who`."""

    who: Who
    pause: Amount


class End(NamedTuple):
    """Ends the match. In a draw there is no winner."""

    winner: Who | None


Instruction = Assign | Branch | Note | Stop | End

Result = tuple[tuple[int, ...], bool]
"""The total of each group of dice, and whether they show doubles, where that matters."""
Purpose = tuple[Moment | None, Effect | Condition]
"""What the dice of an amount are thrown for, as it is written, and its moment."""


@dataclass(frozen=True)
class Pause:
    """Where a match waits for dice or for an answer, or else a turn is about to start."""

    branches: dict[Label, int]
    """Where the routine can go on, each with the number of throws that lead there."""
    who: Who = Who.SELF
    """Who throws or answers."""
    dice: tuple[Dice, ...] = ()
    results: dict[Result, Label] = field(default_factory=dict)
    """Where each result of the dice enters the routine: at a branch, or a note before one."""
    set: str | None = None
    """The name of the set, if the dice are a set's, and not those of an amount."""
    question: tuple[Moment | None, Bracket] | None = None
    """The `may` to answer, and its moment. The first branch is for no, and the last for yes."""
    purpose: Purpose | None = None


@dataclass(frozen=True, eq=False)
class Routine:
    """One fighter's half of a program. In it, `Who.SELF` is that fighter."""

    instructions: list[Instruction]
    pauses: list[Pause]
    """The first of these are the throws on the `sets`, in order."""
    opening: int
    """The pause at which a match begins, if this fighter goes first."""
    sets: list[str]
    """Its own sets and then those lent. A coin holds an index into these, and 0 is the start."""
    cells: list[list[Label]]
    """Where the cell of each row of each set begins."""
    counters: list[str]
    start: dict[str, int]
    """The fighter's variables, as a match begins."""
    bounds: dict[str, tuple[int, int]]


def run(
    routine: Routine, label: Label, own: dict[str, int], other: dict[str, int]
) -> tuple[Stop | End, list[Note]]:
    """Run a routine from a label, changing both fighters' variables in place.

    The amounts in what it returns are plain numbers.
    """
    variables = {Who.SELF: own, Who.OTHER: other}
    notes: list[Note] = []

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
                what, who, about, amount, label, was = instruction
                amount, was = evaluate(amount, read), evaluate(was, read)
                notes.append(Note(what, who, about, amount, label, was))
            case Stop():
                return Stop(instruction.who, evaluate(instruction.pause, read)), notes
            case End():
                return instruction, notes
            case _:
                assert_never(instruction)
