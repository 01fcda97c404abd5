"""Reads a generated table module back into a character."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from matrixc.core.dice import MAX_COUNT, MAX_SIDES, Dice
from matrixc.core.errors import UsageError
from matrixc.core.prose import shortened
from matrixc.matrix.effects import START, SpecialRule, is_counter
from matrixc.matrix.records import MOMENTS, PLAIN_FORMAT, RULES_FORMAT, format_of
from matrixc.matrix.stored_rules import Reader, number, one_of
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
    dice_for,
)
from matrixc.output.python import DamageError, Stored, field, load


def load_tables(module: Stored) -> Character:
    """Return the character in a module that `matrixc build` wrote, given imported or as a path.

    A path is read as data and never run. Raises `UsageError` if the tables are damaged, or come
    from a newer matrixc.
    """
    return load(module, _character, version=RULES_FORMAT, key="SETS", refusal=_not_tables)


def _not_tables(where: str) -> UsageError:
    return UsageError(
        f"{where} does not hold a character's tables",
        "give the NAME.py that `matrixc build` writes for a sheet",
    )


def _character(constants: Mapping[str, Any]) -> Character:
    records = field(constants, "SETS", dict)
    if constants.get("START") != START or START not in records:
        raise DamageError(f"the coin does not start on a set {START}")
    format = constants["FORMAT_VERSION"]
    lives = 1 if format == PLAIN_FORMAT else number(constants, "LIVES", 1, MAX_LIVES)
    counters = () if format == PLAIN_FORMAT else _counters(constants)
    reader = Reader(records, [each.name for each in counters])
    sets = []
    for name, record in records.items():
        with _within(f"set {name}"):
            sets.append(_set(name, record, reader, format))
    sets.sort(key=lambda each: each.name != START)
    name, description = field(constants, "NAME", str), field(constants, "DESCRIPTION", str)
    character = Character(name, description, tuple(sets), lives, counters)
    if format == RULES_FORMAT:
        character = replace(character, rules=_rules(constants, reader), notes=_notes(constants))
    if format_of(character) > format:
        raise DamageError(f"format {format} cannot hold these counters or effects")
    if not character.modes:
        raise DamageError("no kind of match has a column in every `If` table")
    return character


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except DamageError as damage:
        raise DamageError(f"in {place}, {damage}") from None
    except RecursionError:
        raise DamageError(f"in {place}, an amount or a test is nested too deeply") from None


def _counters(constants: Mapping[str, Any]) -> tuple[Counter, ...]:
    records = field(constants, "COUNTERS", dict)
    if len(records) > MAX_COUNTERS:
        raise DamageError(f"there are over {MAX_COUNTERS} counters")
    counters = []
    for name, record in records.items():
        if not (isinstance(name, str) and is_counter(name)):
            raise DamageError("a counter's name is not a str, or starts with a bracket")
        most = number(record, "most", 0, MAX_AMOUNT)
        start, ends = number(record, "start", 0, most), []
        for key in "wins_at", "loses_at":
            ends.append(None if record.get(key) is None else number(record, key, 0, most))
            if ends[-1] not in (None, 0, most):
                raise DamageError(f"`{key}` is neither 0 nor the counter's most")
        counters.append(Counter(name, start, most, *ends))
    return tuple(counters)


def _rules(constants: Mapping[str, Any], reader: Reader) -> tuple[SpecialRule, ...]:
    moments, rules = {word: moment for moment, word in MOMENTS.items()}, []
    for at, record in enumerate(field(constants, "RULES", list), start=1):
        with _within(f"rule {at}"):
            moment = one_of(record, "moment", moments, "a moment")
            rules.append(SpecialRule(moment, replace(reader, moment=moment).effects(record)))
    return tuple(rules)


def _notes(constants: Mapping[str, Any]) -> tuple[str, ...]:
    notes = field(constants, "NOTES", list)
    if not all(isinstance(note, str) for note in notes):
        raise DamageError("one of the `NOTES` is not a str")
    return tuple(notes)


def _set(name: object, record: object, reader: Reader, format: int) -> MoveSet:
    if not isinstance(name, str):
        raise DamageError("the name is not a str")
    notation = field(record, "dice", str)
    if format == RULES_FORMAT:
        dice = dice_for(replace(reader, is_heading=True).amount(record, "amount"))
        if str(dice) != notation:
            raise DamageError(f"`dice` is `{shortened(notation)}`, but `amount` is `{dice}`")
    else:
        dice = _dice(notation)
    named = field(record, "columns", list)
    columns = tuple(mode for mode in Mode if mode in named)
    if len(columns) != len(named):
        raise DamageError("a column is neither `friend` nor `enemy`")
    rows = [_row(row, columns, reader) for row in field(record, "rows", list)]
    rolls = [roll for row in rows for roll in row.rolls]
    goes_further = format == RULES_FORMAT and set(rolls) > set(dice.ways)
    if len(set(rolls)) < len(rolls) or not (goes_further or set(rolls) == set(dice.ways)):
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


def _row(record: object, columns: tuple[Mode, ...], reader: Reader) -> Row:
    rolls = field(record, "rolls", list)
    if not rolls or any(type(roll) is not int for roll in rolls):
        raise DamageError("a row's rolls are not whole numbers")
    if columns:
        cells = {mode: _outcome(field(record, mode.value, dict), reader) for mode in columns}
    else:
        cells = dict.fromkeys(Mode, _outcome(record, reader))
    return Row(tuple(sorted(rolls)), cells.get(Mode.FRIEND), cells.get(Mode.ENEMY))


def _outcome(cell: Any, reader: Reader) -> Outcome:
    action, target = reader.action(cell, "action")
    effects = reader.effects(cell) if "effects" in cell else ()
    return Outcome(field(cell, "text", str), action, target, cell.get("back") is True, effects)
