"""Writes a character as a Python module that imports nothing. `matrix.stored` reads it back."""

from matrixc.matrix.effects import START
from matrixc.matrix.show import outcome_json
from matrixc.matrix.stored import FORMAT_VERSION, PLAIN_FORMAT
from matrixc.matrix.tables import Character, Mode, MoveSet, Outcome, Row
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
_EFFECTS = """
Each of the COUNTERS begins at its "start". A cell's "effects", if it has any, come first:

    use           take "amount" from "counter". If any use cannot be paid, ignore the whole cell
                  and pass
    gain          after the uses, add "amount" to "counter", up to its "most"
    send_back     move the other fighter's coin to START
    stun          when this turn ends, take the next one too. It does not stack

A fighter who would lose, with more than one of its LIVES left, loses a life instead and takes the
next turn. Both coins go back to START, a stun is forgotten, and the counters stay as they are.
"""


def table_module(character: Character) -> str:
    plain = character.is_plain
    counters = {each.name: {"start": each.start, "most": each.most} for each in character.counters}
    constants = {
        "FORMAT_VERSION": PLAIN_FORMAT if plain else FORMAT_VERSION,
        "NAME": character.name,
        "DESCRIPTION": character.description,
        "MODES": [mode.value for mode in character.modes],
        "START": START,
        **({} if plain else {"LIVES": character.lives, "COUNTERS": counters}),
        "SETS": {move_set.name: _set(move_set) for move_set in character.sets},
    }
    return python.module(_DOCSTRING if plain else _DOCSTRING + _EFFECTS, constants)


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
    cell = outcome_json(outcome)
    if not outcome.effects:
        del cell["effects"]
    return cell | ({"back": True} if outcome.back else {})
