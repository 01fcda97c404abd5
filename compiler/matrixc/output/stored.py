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
    """What is wrong with the tables, in words."""


def load(
    module: Stored,
    read: Callable[[Mapping[str, Any]], _T],
    *,
    version: int,
    key: str,
    refusal: Callable[[str], UsageError],
) -> _T:
    """Give `read` the constants of a module, which if it is a path is parsed and never run.

    Tables of the right game have the constant `key`; any other file gets the `refusal`.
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
    value = record.get(key) if isinstance(record, Mapping) else None
    if not isinstance(value, kind):
        raise DamageError(f"`{key}` is missing, or is not a {kind.__name__}")
    return value


def _constants(path: Path) -> dict[str, Any]:
    """None at all, unless the file is nothing but plain data."""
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
