"""Reading back a module that `output.python` wrote, whichever game's tables it holds."""

import ast
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from matrixc.core.errors import UsageError

Stored = ModuleType | str | os.PathLike[str]

_T = TypeVar("_T")
_REBUILD = "make it again with `matrixc build`"


class DamageError(Exception):
    """The stored tables are malformed; the message says how."""


def load(
    module: Stored,
    read: Callable[[Mapping[str, Any]], _T],
    *,
    version: int,
    key: str,
    refusal: Callable[[str], UsageError],
) -> _T:
    """Return what `read` makes of a module's constants. A path is parsed, and never run.

    Tables of the right game have the constant `key`; for any other file, `refusal` is raised.
    """
    constants: Mapping[str, Any]
    if isinstance(module, ModuleType):
        where, constants = module.__name__, vars(module)
    else:
        where, constants = os.fspath(module), _constants(Path(module))
    found = constants.get("FORMAT_VERSION")
    if isinstance(found, int) and found != version:
        raise UsageError(
            f"{where} has tables of format {found}; this matrixc reads format {version}",
            f"upgrade matrixc, or {_REBUILD}",
        )
    if found != version or key not in constants:
        raise refusal(where)
    try:
        return read(constants)
    except DamageError as damage:
        raise UsageError(f"the tables in {where} are damaged: {damage}", _REBUILD) from None


def field(record: object, key: str, kind: type[_T]) -> _T:
    """Return `record[key]`, or raise `DamageError` if it is missing or of another kind."""
    value = record.get(key) if isinstance(record, Mapping) else None
    if not isinstance(value, kind):
        raise DamageError(f"`{key}` is missing, or is not a {kind.__name__}")
    return value


def _constants(path: Path) -> dict[str, Any]:
    """Return the constants of a Python file, or none if it holds anything but plain data."""
    constants = {}
    try:
        for statement in ast.parse(path.read_bytes()).body:
            match statement:
                case ast.Assign(targets=[ast.Name(id=name)], value=value):
                    constants[name] = ast.literal_eval(value)
                case ast.Expr(value=ast.Constant()):
                    pass
                case _:
                    # Code could change the tables, and passing over it would misread them.
                    return {}
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}", "check the path") from error
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return {}
    return constants
