"""Writes `play.html`, on which a match is played in the browser with no server."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from jinja2.utils import htmlsafe_json_dumps

from matrixc.core.dice import Dice
from matrixc.core.errors import UsageError
from matrixc.core.text import printable
from matrixc.matrix.emit.view import sheet_view
from matrixc.matrix.odds.timeline import Position, positions
from matrixc.matrix.odds.turn import unmeasurable
from matrixc.matrix.play import MAX_ROLLS
from matrixc.matrix.rules import THEN, moves_in_play
from matrixc.matrix.tables import START, Character, Mode, MoveSet
from matrixc.output.html import environment


def play_page(characters: Sequence[Character]) -> str:
    """Return the page for one or more characters. The first two start on the table."""
    jinja = environment("matrixc.matrix.emit")
    return jinja.get_template("play.html.j2").render(
        sheets=[sheet_view(each) for each in characters],
        modes=list(reversed(Mode)),
        game=htmlsafe_json_dumps(_game_data(characters), separators=(",", ":")),
    )


class _Move(NamedTuple):
    """What a row says and does. Sheets repeat these a lot, so each is exported once."""

    text: str
    instruction: str
    action: str
    coin: str
    then: str


def _game_data(characters: Sequence[Character]) -> dict[str, object]:
    """Return the JSON data for the page's scripts: every step of every character, with its odds.

    A character has sets only for the kinds of match that it can play.
    """
    moves: dict[_Move, int] = {}
    sets: list[dict[str, object]] = [{} for _ in characters]
    for mode in Mode:
        able = [at for at, each in enumerate(characters) if mode in each.modes]
        for at, odds in zip(able, _odds([characters[at] for at in able], mode), strict=True):
            sets[at][mode] = {
                move_set.name: _set(move_set, mode, odds.get(move_set.name), moves)
                for move_set in (
                    characters[at].set_named[p.coin] for p in moves_in_play(characters[at], mode)
                )
            }
    dice = {move_set.dice for each in characters for move_set in each.sets}
    return {
        "start": START,
        "maxRolls": MAX_ROLLS,
        "dice": {str(each): _dice(each) for each in sorted(dice, key=str)},
        "moves": [move._asdict() for move in moves],
        "characters": [
            {"name": printable(each.name), "sets": own}
            for each, own in zip(characters, sets, strict=True)
        ],
    }


def _odds(characters: Sequence[Character], mode: Mode) -> list[dict[str, Position]]:
    """Return each character's positions. One too slow to measure has none, and shows no odds."""
    with suppress(UsageError):
        return positions(characters, mode)
    measured = [at for at, each in enumerate(characters) if not unmeasurable(each, mode)]
    found = dict(zip(measured, positions([characters[at] for at in measured], mode), strict=True))
    return [found.get(at, {}) for at in range(len(characters))]


def _set(
    move_set: MoveSet, mode: Mode, odds: Position | None, moves: dict[_Move, int]
) -> dict[str, object]:
    rows = []
    for row in move_set.rows:
        outcome = row.outcome(mode)
        coin, then = outcome.target or move_set.name, THEN[outcome.action]
        move = _Move(printable(outcome.text), outcome.instruction, outcome.action, coin, then.value)
        rows.append((row.rolls, moves.setdefault(move, len(moves))))
    return {"dice": str(move_set.dice), "rows": rows, "odds": odds._asdict() if odds else None}


def _dice(dice: Dice) -> dict[str, object]:
    """Describe dice for the page, where a throw is the sum of each die's face times its weight."""
    return {
        "label": dice.label,
        "results": dice.results_in_words,
        "sides": 6 if dice.is_d66 else dice.sides,
        "weights": [10, 1] if dice.is_d66 else [1] * dice.count,
        "spellings": {"00": 100} if dice == Dice(1, 100) else {},
    }
