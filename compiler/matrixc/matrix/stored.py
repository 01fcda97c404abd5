"""Reading a generated table module back into a character."""

import ast
import os
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from matrixc.core.dice import MAX_COUNT, MAX_SIDES, Dice
from matrixc.core.errors import UsageError
from matrixc.core.prose import shortened
from matrixc.matrix.tables import START, Action, Character, Mode, MoveSet, Outcome, Row

FORMAT_VERSION = 1

_T = TypeVar("_T")
_REBUILD = "make it again with `matrixc build`"


class _DamageError(Exception):
    """What is wrong with the tables, in words."""


def load_tables(module: ModuleType | str | os.PathLike[str]) -> Character:
    """The character in a module that `matrixc build` wrote, given imported or as a path.

    A path is read as data and never run. Raises `UsageError` if the tables are damaged, or come
    from a newer matrixc.
    """
    if isinstance(module, ModuleType):
        where, constants = module.__name__, vars(module)
    else:
        where, constants = os.fspath(module), _constants(Path(module))
    version = constants.get("FORMAT_VERSION")
    if not isinstance(version, int) or "SETS" not in constants:
        raise _not_tables(where)
    if version != FORMAT_VERSION:
        raise UsageError(
            f"{where} has tables of format {version}; this matrixc reads format {FORMAT_VERSION}",
            f"upgrade matrixc, or {_REBUILD}",
        )
    try:
        return _character(constants)
    except _DamageError as damage:
        raise UsageError(f"the tables in {where} are damaged: {damage}", _REBUILD) from None


def _not_tables(where: object) -> UsageError:
    return UsageError(
        f"{where} does not hold a character's tables",
        "give the NAME.py that `matrixc build` writes for a sheet",
    )


def _constants(path: Path) -> dict[str, Any]:
    try:
        constants = {}
        for statement in ast.parse(path.read_bytes()).body:
            match statement:
                case ast.Assign(targets=[ast.Name(id=name)], value=value):
                    constants[name] = ast.literal_eval(value)
                case ast.Expr(value=ast.Constant()):
                    pass
                case _:
                    # Code could change the tables, and passing over it would misread them.
                    raise _not_tables(path)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}", "check the path") from error
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError) as error:
        raise _not_tables(path) from error
    return constants


def _field(record: object, key: str, kind: type[_T]) -> _T:
    value = record.get(key) if isinstance(record, Mapping) else None
    if not isinstance(value, kind):
        raise _DamageError(f"`{key}` is missing, or is not a {kind.__name__}")
    return value


def _character(constants: Mapping[str, Any]) -> Character:
    records = _field(constants, "SETS", dict)
    if constants.get("START") != START or START not in records:
        raise _DamageError(f"the coin does not start on a set {START}")
    sets = []
    for name, record in records.items():
        try:
            sets.append(_set(name, record, records))
        except _DamageError as damage:
            raise _DamageError(f"in set {name}, {damage}") from None
    name, description = _field(constants, "NAME", str), _field(constants, "DESCRIPTION", str)
    character = Character(name, description, tuple(sets))
    if not character.modes:
        raise _DamageError("no kind of match has a column in every `If` table")
    return character


def _set(name: object, record: object, known: Mapping[str, object]) -> MoveSet:
    if not isinstance(name, str):
        raise _DamageError("the name is not a str")
    dice = _dice(_field(record, "dice", str))
    named = _field(record, "columns", list)
    columns = tuple(mode for mode in Mode if mode in named)
    if len(columns) != len(named):
        raise _DamageError("a column is neither `friend` nor `enemy`")
    rows = [_row(row, columns, known) for row in _field(record, "rows", list)]
    if sorted(roll for row in rows for roll in row.rolls) != list(dice.ways):
        raise _DamageError(f"the rows do not hold each result of {dice} exactly once")
    rows.sort(key=lambda row: row.rolls)
    return MoveSet(name, _field(record, "title", str), dice, tuple(rows), columns)


def _dice(notation: str) -> Dice:
    try:
        dice = Dice.from_notation(notation)
    except ValueError:
        dice = None
    if not (dice and 1 <= dice.count <= MAX_COUNT and 1 <= dice.sides <= MAX_SIDES):
        raise _DamageError(f"`{shortened(notation)}` are not dice that matrixc can roll")
    return dice


def _row(record: object, columns: tuple[Mode, ...], known: Mapping[str, object]) -> Row:
    rolls = _field(record, "rolls", list)
    if not rolls or any(type(roll) is not int for roll in rolls):
        raise _DamageError("a row's rolls are not whole numbers")
    if columns:
        cells = {mode: _outcome(_field(record, mode.value, dict), known) for mode in columns}
    else:
        cells = dict.fromkeys(Mode, _outcome(record, known))
    return Row(tuple(sorted(rolls)), cells.get(Mode.FRIEND), cells.get(Mode.ENEMY))


def _outcome(cell: Any, known: Mapping[str, object]) -> Outcome:
    word = _field(cell, "action", str)
    if word not in list(Action):
        raise _DamageError(f"`{shortened(word)}` is not an action")
    action = Action(word)
    moves = action is Action.GOTO or cell.get("target") is not None
    target = _field(cell, "target", str) if moves else None
    if moves and action not in (Action.GOTO, Action.PASS):
        raise _DamageError(f"`{action}` cannot have a target")
    if target is not None and target not in known:
        raise _DamageError(f"a row leads to `{shortened(target)}`, which is not a set")
    return Outcome(_field(cell, "text", str), action, target, cell.get("back") is True)
