"""Writes `play.html`, on which a match is played in the browser with no server."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from jinja2.utils import htmlsafe_json_dumps

from matrixc.core.game import DEFAULT_GAME, Game, Picture
from matrixc.core.text import printable
from matrixc.matrix.effects import COIN, LIVES_LEFT, LOST_TURN, NEXT_ROLL, START, spell
from matrixc.matrix.emit.play_programs import Programs
from matrixc.matrix.emit.view import imprint, sheet_view
from matrixc.matrix.play import MAX_ROLLS
from matrixc.matrix.tables import Character, Mode, Outcome
from matrixc.output.html import environment
from matrixc.output.pictures import shrunk

_PORTRAIT_PIXELS = 240


def play_page(
    characters: Sequence[Character],
    game: Game = DEFAULT_GAME,
    portraits: Mapping[str, Picture] = {},
) -> str:
    """Return the page for one or more characters. The first two start on the table."""
    jinja = environment("matrixc.matrix.emit")
    small = {name: shrunk(each, _PORTRAIT_PIXELS) for name, each in portraits.items()}
    return jinja.get_template("play.html.j2").render(
        sheets=[sheet_view(each, game.modes, small.get(each.name)) for each in characters],
        modes=list(reversed(Mode)),
        names=game.modes,
        imprint=imprint(game),
        theme=game.theme,
        data=htmlsafe_json_dumps(_game_data(characters), separators=(",", ":")),
    )


class _Cell(NamedTuple):
    """What a row says. Sheets repeat these a lot, so each is exported once."""

    text: str
    instruction: str
    action: str
    effects: str


def _game_data(characters: Sequence[Character]) -> dict[str, object]:
    """Return the JSON data for the page's scripts.

    A character has a sheet, with each set's cells, only for the kinds of match that it can play.
    """
    cells: dict[_Cell, int] = {}

    def number(outcome: Outcome) -> int:
        text, effects = printable(outcome.text), printable(spell(outcome.effects))
        cell = _Cell(text, outcome.instruction, outcome.action, effects)
        return cells.setdefault(cell, len(cells))

    def sheet(character: Character, mode: Mode) -> list[object]:
        return [(s.name, [number(row.outcome(mode)) for row in s.rows]) for s in character.sets]

    listed = [
        {
            "name": printable(each.name),
            "lives": each.lives,
            "counters": len(each.counters),
            "sheets": {mode: sheet(each, mode) for mode in each.modes},
        }
        for each in characters
    ]
    return {
        "start": START,
        "variables": {"coin": COIN, "lives": LIVES_LEFT, "lostTurn": LOST_TURN, "bonus": NEXT_ROLL},
        "maxRolls": MAX_ROLLS,
        "characters": listed,
        "cells": [cell._asdict() for cell in cells],
        **Programs(characters).data,
    }
