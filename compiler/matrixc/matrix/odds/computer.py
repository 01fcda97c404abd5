"""The computer's answer at a `may`. It loads numpy only once it is asked."""

from functools import cached_property
from typing import TYPE_CHECKING

from matrixc.core.errors import UsageError
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.play import SIDES, Match

if TYPE_CHECKING:
    from matrixc.matrix.odds.solver import Solver


class Computer:
    """Plays best in one match or, if that is too large to solve, always says yes."""

    def __init__(self, match: Match) -> None:
        self._match = match

    @cached_property
    def solver(self) -> "Solver | None":
        from matrixc.matrix.odds.solver import Solver

        match = self._match
        try:
            solver = Solver(*(Chain(match.fighters[side], match.mode) for side in SIDES))
            return solver if len(solver.answers) else None
        except UsageError:
            return None

    def __call__(self) -> bool:
        if not (solver := self.solver):
            return True
        side, pause, variables = self._match.state
        machine = solver.space.machine
        state = machine.pack(SIDES.index(side), pause, [variables[each] for each in SIDES])
        return bool(solver.answers[solver.space.number(machine.starts[:1] * 0 + state)[0]])
