"""Writes a character as a Python module that imports nothing. `matrix.stored` reads it back."""

from matrixc.matrix import records
from matrixc.matrix.effects import START
from matrixc.matrix.show import outcome_json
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
_RULES = """
A set's "amount" is its dice. Add any waiting bonus, and spend it. A total past either end of the
table takes the row at that end. There are more actions, which can also be the "kind" of an effect,
and then end the cell or rule:

    draw          the match is drawn
    others_set    roll on the set where the other's coin is, and follow that row as your own
    reroll        throw the set's dice again. No rule fires for the second throw
    survive       do not lose after all

There are more effects. "who" is "self" or "other". For a match, each fighter also has the other's
counters and sets whose names it lacks.

    add, take     change what it "changes" by "amount", or by 0 if that is negative. A counter stays
                  within 0 and its "most". A change to "next_roll" replaces one that is waiting
    set           make what it "changes" equal "amount", within the same limits
    move          move the coin of "who" to "set"
    skip          "who" loses its next turn
    bracket       do its "steps" if each test in "if" holds, its own uses can be paid and, with
                  "may", its owner says yes. With "otherwise" it continues the chain of brackets
                  before it, and is skipped once one of them has happened

An amount is a whole number, or has one of these kinds:

    counter       the "counter" of "who"
    lives         the lives that "who" has left
    roll          the total that was just thrown on a set
    dice          a new throw of "count" dice of "sides". "keep" is how many of the highest count
                  or, if it is negative, of the lowest. 0 is all. One die of 66 sides is a d66
    +, -, x       arithmetic on "left" and "right"

A test has one of these kinds:

    is, or more, or less   "left" compares so with "right"
    parity        "left" is odd if "right" is 1, and even if it is 0
    doubles       two of the dice just thrown on a set show the same
    in            the coin of "who" is on "set"
    not           "test" does not hold
    any           each test holds in one of the "options"

A counter that reaches its "wins_at" or "loses_at" goes back to its "start", and its holder wins or
loses at once. Each of the RULES has "effects", and a "moment": your_start, others_start, your_end
or others_end of a turn; after your_roll or others_roll; or defeat, when you would lose. The
roller's rules go first. NOTES are rules for people, which no program follows.
"""
_LEGENDS = _DOCSTRING, _EFFECTS, _RULES
"""What each format adds to the one before."""


def table_module(character: Character) -> str:
    format = records.format_of(character)
    counters = {each.name: records.counter_record(each, format) for each in character.counters}
    held = {"LIVES": character.lives, "COUNTERS": counters}
    rules = {"RULES": records.rule_records(character), "NOTES": list(character.notes)}
    constants = {
        "FORMAT_VERSION": format,
        "NAME": character.name,
        "DESCRIPTION": character.description,
        "MODES": [mode.value for mode in character.modes],
        "START": START,
        **(held if format >= records.EFFECTS_FORMAT else {}),
        **(rules if format >= records.RULES_FORMAT else {}),
        "SETS": {move_set.name: _set(move_set, format) for move_set in character.sets},
    }
    return python.module("".join(_LEGENDS[:format]), constants)


def _set(move_set: MoveSet, format: int) -> dict[str, object]:
    return {
        "title": move_set.title,
        **records.dice_record(move_set, format),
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
