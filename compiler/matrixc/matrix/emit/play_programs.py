"""The programs of `play.html`, as data for `program.js`.

Routines have much in common, so all but their labels goes in one list of `parts`, each once.
"""

import json
from collections.abc import Hashable, Sequence
from itertools import product
from typing import assert_never, cast

from matrixc.core.text import printable
from matrixc.matrix import remarks, replies
from matrixc.matrix.effects import Action, Effect, Moment
from matrixc.matrix.lower import lower, lower_basic
from matrixc.matrix.program import (
    Assign,
    Branch,
    End,
    Happening,
    Instruction,
    Note,
    Pause,
    Routine,
    Stop,
)
from matrixc.matrix.tables import Character, Mode

# Other sheets than basic ones need a program for each pair. This keeps those to about 4 MB.
MOST_INSTRUCTIONS = 250_000


class Programs:
    """`basic` and `pairs` give indexes into `routines`, by mode and by the fighters' indexes."""

    def __init__(self, characters: Sequence[Character]) -> None:
        self._parts: dict[str, int] = {}
        self._routines: dict[str, int] = {}
        self._basic: dict[str, int] = {}
        self._pairs: dict[str, list[int]] = {}
        for (at, each), mode in product(enumerate(characters), Mode):
            if each.is_basic and mode in each.modes:
                self._basic[f"{mode},{at}"] = self._routine(lower_basic(each, mode), is_basic=True)
        self._add_pairs(characters)

    @property
    def data(self) -> dict[str, object]:
        return {
            "parts": list(map(json.loads, self._parts)),
            "routines": list(map(json.loads, self._routines)),
            "basic": self._basic,
            "pairs": self._pairs,
        }

    def _add_pairs(self, characters: Sequence[Character]) -> None:
        """Add the pairs among ever more of the characters, for as long as there is room."""
        room = MOST_INSTRUCTIONS
        for one, other in ((a, b) for b in range(len(characters)) for a in range(b + 1)):
            pair, found = (characters[one], characters[other]), list[int]()
            if all(each.is_basic for each in pair):
                continue
            has_columns = any(move_set.columns for each in pair for move_set in each.sets)
            for mode in (mode for mode in Mode if all(mode in each.modes for each in pair)):
                if has_columns or not found:
                    routines = lower(*pair, mode)
                    room -= sum(len(each.instructions) for each in routines)
                    if room < 0:
                        return
                    found = [self._routine(each, is_basic=False) for each in routines]
                self._pairs[f"{mode},{one},{other}"] = found

    def _part(self, *value: object) -> int:
        return self._parts.setdefault(json.dumps(value), len(self._parts))

    def _routine(self, routine: Routine, *, is_basic: bool) -> int:
        variables = ((name, start, *routine.bounds[name]) for name, start in routine.start.items())
        data = {
            "instructions": [self._instruction(each, is_basic) for each in routine.instructions],
            "pauses": [self._pause(each) for each in routine.pauses],
            "opening": routine.opening,
            "sets": self._part(*routine.sets),
            "counters": self._part(*((name, printable(name)) for name in routine.counters)),
            "variables": self._part(*variables),
        }
        return self._routines.setdefault(json.dumps(data), len(self._routines))

    def _instruction(self, each: Instruction, is_basic: bool) -> list[int]:
        """Return an instruction's part, and then the labels to which it leads."""
        match each:
            case Assign(variable, amount, then):
                return [self._part("assign", variable, amount), then]
            case Branch(condition, yes, no):
                return [self._part("branch", condition), yes, no]
            case Note(happening, who, about, amount, then, was):
                # A basic row's effects are plain enough as they are written.
                is_silent = is_basic and happening is Happening.DONE
                remark = remarks.Remark("") if is_silent else remarks.on_note(happening, about)
                row = about if happening is Happening.ROW else None
                overrides = happening is Happening.DONE and _ends_cell(about)
                said = self._part(*map(printable, remark))
                return [self._part("note", happening, who, said, row, overrides, amount, was), then]
            case Stop(who, pause):
                return [self._part("stop", who, pause)]
            case End(winner):
                return [self._part("end", winner)]
            case _:
                assert_never(each)

    def _pause(self, pause: Pause) -> list[object] | None:
        """Return a pause's part, its branches, and the label of each of its results."""
        if not pause.branches:
            return None
        throws = sum(pause.branches.values()) or 1
        part: dict[str, object] = {
            "who": pause.who,
            "set": pause.set,
            "chances": [each / throws for each in pause.branches.values()],
            "results": self._part(*pause.results),
            "remark": self._part(*map(printable, remarks.on_reply(pause))),
        }
        if pause.question:
            part["question"] = printable(remarks.question(pause))
        if pause.dice:
            part["purpose"] = printable(remarks.purpose(pause))
            part["dice"] = self._part(_dice(pause))
        return [self._part(part), list(pause.branches), list(pause.results.values())]


def _ends_cell(done: Hashable) -> bool:
    """Return whether a `DONE` note is about a bracket's action, which overrides its cell's."""
    moment, effect = cast(tuple[Moment | None, Effect], done)
    return moment is None and isinstance(effect.verb, Action)


def _dice(pause: Pause) -> dict[str, object]:
    return {
        "label": replies.dice_label(pause),
        "totals": replies.results_in_words(pause),
        "example": replies.example_faces(pause),
        "groups": [{"sides": d.each, "keep": d.keep, "isD66": d.is_d66} for d in pause.dice],
    }
