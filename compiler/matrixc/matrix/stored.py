"""Reads a generated table module back into a character."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from matrixc.core.dice import MAX_COUNT, MAX_SIDES, Dice
from matrixc.core.errors import UsageError
from matrixc.core.prose import shortened
from matrixc.matrix.effects import START, Action, Effect, Gain, SendBack, Stun, Use
from matrixc.matrix.tables import (
    MAX_AMOUNT,
    MAX_COUNTERS,
    MAX_LIVES,
    Character,
    Counter,
    Mode,
    MoveSet,
    Outcome,
    Row,
)
from matrixc.output.python import DamageError, Stored, field, load

PLAIN_FORMAT, FORMAT_VERSION = 1, 2
"""A plain character is written in the first format, which every release can read."""
_LARGEST_WRITTEN = 999_999_999


def load_tables(module: Stored) -> Character:
    """Return the character in a module that `matrixc build` wrote, given imported or as a path.

    A path is read as data and never run. Raises `UsageError` if the tables are damaged, or come
    from a newer matrixc.
    """
    return load(module, _character, version=FORMAT_VERSION, key="SETS", refusal=_not_tables)


def _not_tables(where: str) -> UsageError:
    return UsageError(
        f"{where} does not hold a character's tables",
        "give the NAME.py that `matrixc build` writes for a sheet",
    )


def _character(constants: Mapping[str, Any]) -> Character:
    records = field(constants, "SETS", dict)
    if constants.get("START") != START or START not in records:
        raise DamageError(f"the coin does not start on a set {START}")
    sets = []
    for name, record in records.items():
        try:
            sets.append(_set(name, record, records))
        except DamageError as damage:
            raise DamageError(f"in set {name}, {damage}") from None
    sets.sort(key=lambda each: each.name != START)
    name, description = field(constants, "NAME", str), field(constants, "DESCRIPTION", str)
    character = Character(name, description, tuple(sets))
    if constants["FORMAT_VERSION"] != PLAIN_FORMAT:
        lives = _number(constants, "LIVES", 1, MAX_LIVES)
        character = replace(character, lives=lives, counters=_counters(constants))
    elif character.effects:
        raise DamageError(f"format {PLAIN_FORMAT} cannot hold effects")
    if not character.modes:
        raise DamageError("no kind of match has a column in every `If` table")
    _check_counters(character)
    return character


def _number(record: object, key: str, least: int, most: int) -> int:
    number = field(record, key, int)
    if isinstance(number, bool) or not least <= number <= most:
        raise DamageError(f"`{key}` is out of range")
    return number


def _counters(constants: Mapping[str, Any]) -> tuple[Counter, ...]:
    records = field(constants, "COUNTERS", dict)
    if len(records) > MAX_COUNTERS:
        raise DamageError(f"there are over {MAX_COUNTERS} counters")
    counters = []
    for name, record in records.items():
        if not isinstance(name, str):
            raise DamageError("a counter's name is not a str")
        most = _number(record, "most", 0, MAX_AMOUNT)
        counters.append(Counter(name, _number(record, "start", 0, most), most))
    return tuple(counters)


def _check_counters(character: Character) -> None:
    named = {effect.counter for effect in character.effects if effect.counter}
    if unknown := named - {counter.name for counter in character.counters}:
        raise DamageError(f"a row names `{shortened(min(unknown))}`, which is not a counter")


def _set(name: object, record: object, known: Mapping[str, object]) -> MoveSet:
    if not isinstance(name, str):
        raise DamageError("the name is not a str")
    dice = _dice(field(record, "dice", str))
    named = field(record, "columns", list)
    columns = tuple(mode for mode in Mode if mode in named)
    if len(columns) != len(named):
        raise DamageError("a column is neither `friend` nor `enemy`")
    rows = [_row(row, columns, known) for row in field(record, "rows", list)]
    if sorted(roll for row in rows for roll in row.rolls) != list(dice.ways):
        raise DamageError(f"the rows do not hold each result of {dice} exactly once")
    rows.sort(key=lambda row: row.rolls)
    return MoveSet(name, field(record, "title", str), dice, tuple(rows), columns)


def _dice(notation: str) -> Dice:
    try:
        dice = Dice.from_notation(notation)
    except ValueError:
        dice = None
    if not (dice and 1 <= dice.count <= MAX_COUNT and 1 <= dice.sides <= MAX_SIDES):
        raise DamageError(f"`{shortened(notation)}` are not dice that matrixc can roll")
    return dice


def _row(record: object, columns: tuple[Mode, ...], known: Mapping[str, object]) -> Row:
    rolls = field(record, "rolls", list)
    if not rolls or any(type(roll) is not int for roll in rolls):
        raise DamageError("a row's rolls are not whole numbers")
    if columns:
        cells = {mode: _outcome(field(record, mode.value, dict), known) for mode in columns}
    else:
        cells = dict.fromkeys(Mode, _outcome(record, known))
    return Row(tuple(sorted(rolls)), cells.get(Mode.FRIEND), cells.get(Mode.ENEMY))


def _outcome(cell: Any, known: Mapping[str, object]) -> Outcome:
    word = field(cell, "action", str)
    if word not in list(Action):
        raise DamageError(f"`{shortened(word)}` is not an action")
    action = Action(word)
    moves = action is Action.GOTO or cell.get("target") is not None
    target = field(cell, "target", str) if moves else None
    if moves and not _may_move(action):
        raise DamageError(f"`{action}` cannot have a target")
    if target is not None and target not in known:
        raise DamageError(f"a row leads to `{shortened(target)}`, which is not a set")
    effects = tuple(map(_effect, field(cell, "effects", list))) if "effects" in cell else ()
    return Outcome(field(cell, "text", str), action, target, cell.get("back") is True, effects)


def _effect(record: object) -> Effect:
    word = field(record, "kind", str)
    for kind, counting in ("use", Use), ("gain", Gain):
        if word == kind:
            return counting(
                _number(record, "amount", 0, _LARGEST_WRITTEN), field(record, "counter", str)
            )
    for effect in SendBack(), Stun():
        if word == effect.kind:
            return effect
    raise DamageError(f"`{shortened(word)}` is not an effect")


def _may_move(action: Action) -> bool:
    return action in (Action.GOTO, Action.PASS)
