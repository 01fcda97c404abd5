"""A language and compiler for tabletop dice duels.

The names in `__all__` are the public API, and keep working in later releases. The modules inside
the package are not. Importing this one loads no compiler and no numeric library.
"""

from matrixc.api.matrix import lint, load, load_all, play
from matrixc.core.diagnostics import Diagnostic, Severity
from matrixc.core.dice import Dice
from matrixc.core.errors import MatrixcError, SourceError, UsageError
from matrixc.matrix.play import Event, Match
from matrixc.matrix.stored import load_tables
from matrixc.matrix.tables import Action, Character, Mode, MoveSet, Outcome, Row

__all__ = [
    "Action",
    "Character",
    "Diagnostic",
    "Dice",
    "Event",
    "Match",
    "MatrixcError",
    "Mode",
    "MoveSet",
    "Outcome",
    "Row",
    "Severity",
    "SourceError",
    "UsageError",
    "lint",
    "load",
    "load_all",
    "load_tables",
    "play",
]
