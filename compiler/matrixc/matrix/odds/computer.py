"""The computer's answer at a `may`. It loads numpy only once it is asked."""

from functools import cached_property
from typing import TYPE_CHECKING

from matrixc.core.errors import UsageError
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.play import SIDES, Match

if TYPE_CHECKING:
    from matrixc.matrix.odds.solver import Solver


class Computer:
    """Plays best in one match or, if that is too large to solve, always says yes.

    If it `plays_both` fighters, it stops a match that best play would never end.
    """

    def __init__(self, match: Match, plays_both: bool = False) -> None:
        self._match, self._plays_both = match, plays_both

    @cached_property
    def solver(self) -> "Solver | None":
        from matrixc.matrix.odds.solver import Solver

        match = self._match
        try:
            solver = Solver(*(Chain(match.fighters[side], match.mode) for side in SIDES))
            return solver if len(solver.answers) else None
        except UsageError:
            return None

    def __call__(self) -> bool | None:
        if not (solver := self.solver):
            return True
        side, pause, variables = self._match.state
        machine = solver.space.machine
        state = machine.pack(SIDES.index(side), pause, [variables[each] for each in SIDES])
        number = solver.space.number(machine.starts[:1] * 0 + state)[0]
        self._match.endless = self._plays_both and solver.is_trapped(number)
        return None if self._match.endless else bool(solver.answers[number])
