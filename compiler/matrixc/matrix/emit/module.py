"""Writes a character as a Python module that imports nothing. `matrix.stored` reads it back."""

from matrixc.matrix.show import outcome_json
from matrixc.matrix.stored import FORMAT_VERSION
from matrixc.matrix.tables import START, Character, Mode, MoveSet, Outcome, Row
from matrixc.output import python

_DOCSTRING = """\
State tables of one character of the Matrix Dice Game.

A coin starts on the set START, and stays where it is between turns. Roll that set's dice and find
the row with the result in its "rolls". If the set has "columns", take the row's "friend" or
"enemy" cell. Move the coin to the "target", if there is one, and then follow the "action":

    goto, again   roll again at once
    pass          it is the other fighter's turn
    win, kill     this fighter wins
    lose          the other fighter wins
"""


def table_module(character: Character) -> str:
    constants = {
        "FORMAT_VERSION": FORMAT_VERSION,
        "NAME": character.name,
        "DESCRIPTION": character.description,
        "MODES": [mode.value for mode in character.modes],
        "START": START,
        "SETS": {move_set.name: _set(move_set) for move_set in character.sets},
    }
    return python.module(_DOCSTRING, constants)


def _set(move_set: MoveSet) -> dict[str, object]:
    return {
        "title": move_set.title,
        "dice": str(move_set.dice),
        "columns": [mode.value for mode in move_set.columns],
        "rows": [_row(row, move_set.columns) for row in move_set.rows],
    }


def _row(row: Row, columns: tuple[Mode, ...]) -> dict[str, object]:
    cells = {mode.value: _cell(row.outcome(mode)) for mode in columns}
    return {"rolls": list(row.rolls), **(cells or _cell(row.outcome(Mode.ENEMY)))}


def _cell(outcome: Outcome) -> dict[str, object]:
    return outcome_json(outcome) | ({"back": True} if outcome.back else {})
