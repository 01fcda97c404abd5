"""The exceptions of the public API. The command line turns each into a message and exit code."""

from collections.abc import Iterable

from matrixc.core.diagnostics import Diagnostic


class MatrixcError(Exception):
    """An error that the user can put right; `hint` says how."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.message} ({self.hint})" if self.hint else self.message


class UsageError(MatrixcError):
    """The request is wrong: a missing path, an unknown name, a roll that the dice cannot show."""


class SourceError(MatrixcError):
    """A sheet or card file has errors; `diagnostics` holds them."""

    def __init__(self, message: str, diagnostics: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = tuple(diagnostics)

    def __str__(self) -> str:
        found = (f"{each}\n  help: {each.hint}" if each.hint else each for each in self.diagnostics)
        return "\n".join([self.message, *map(str, found)])
