"""Writes `play.html`, on which a match is played in the browser with no server."""

from collections.abc import Sequence
from typing import NamedTuple

from jinja2.utils import htmlsafe_json_dumps

from matrixc.core.dice import Dice
from matrixc.core.game import DEFAULT_GAME, Game
from matrixc.core.text import printable
from matrixc.matrix.effects import COIN, LIVES_LEFT, LOST_TURN, START
from matrixc.matrix.emit.play_odds import CERTAIN, running_odds
from matrixc.matrix.emit.view import imprint, sheet_view
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.play import MAX_ROLLS
from matrixc.matrix.program import Routine
from matrixc.matrix.tables import Character, Mode, Outcome
from matrixc.output.html import environment


def play_page(characters: Sequence[Character], game: Game = DEFAULT_GAME) -> str:
    """Return the page for one or more characters. The first two start on the table."""
    jinja = environment("matrixc.matrix.emit")
    return jinja.get_template("play.html.j2").render(
        sheets=[sheet_view(each, game.modes) for each in characters],
        modes=list(reversed(Mode)),
        names=game.modes,
        imprint=imprint(game),
        data=htmlsafe_json_dumps(_game_data(characters), separators=(",", ":")),
    )


class _Cell(NamedTuple):
    """What a row says. Sheets repeat these a lot, so each is exported once."""

    text: str
    instruction: str
    action: str
    effects: str


def _game_data(characters: Sequence[Character]) -> dict[str, object]:
    """Return the JSON data for the page's scripts: every character's routine, and the odds.

    A character has a sheet only for the kinds of match that it can play.
    """
    cells: dict[_Cell, int] = {}
    sheets: list[dict[str, object]] = [{} for _ in characters]
    odds = {}
    for mode in Mode:
        chains = {at: Chain(each, mode) for at, each in enumerate(characters) if mode in each.modes}
        odds[mode] = running_odds(chains)
        for at, chain in chains.items():
            sheets[at][mode] = _sheet(characters[at], mode, chain.routine, cells)
    dice = {move_set.dice for each in characters for move_set in each.sets}
    return {
        "start": START,
        "variables": {"coin": COIN, "lives": LIVES_LEFT, "lostTurn": LOST_TURN},
        "maxRolls": MAX_ROLLS,
        "certain": CERTAIN,
        "dice": {str(each): _dice(each) for each in sorted(dice, key=str)},
        "cells": [cell._asdict() for cell in cells],
        "odds": odds,
        "characters": [
            {
                "name": printable(each.name),
                "lives": each.lives,
                "counters": [(c.name, printable(c.name), c.most) for c in each.counters],
                "sheets": own,
            }
            for each, own in zip(characters, sheets, strict=True)
        ],
    }


def _sheet(
    character: Character, mode: Mode, routine: Routine, cells: dict[_Cell, int]
) -> dict[str, object]:
    """Describe a routine and its sets. A row is its rolls, its cell and its entry."""
    sets = []
    for name, entries in zip(routine.sets, routine.entries, strict=True):
        move_set = character.set_named[name]
        rows = [
            (row.rolls, cells.setdefault(_cell(row.outcome(mode)), len(cells)), entry)
            for row, entry in zip(move_set.rows, entries, strict=True)
        ]
        sets.append({"name": name, "dice": str(move_set.dice), "rows": rows})
    instructions = [(type(each).__name__, *each) for each in routine.instructions]
    return {"sets": sets, "instructions": instructions, "start": list(routine.start.items())}


def _cell(outcome: Outcome) -> _Cell:
    effects = printable(" ".join(map(str, outcome.effects)))
    return _Cell(printable(outcome.text), outcome.instruction, outcome.action, effects)


def _dice(dice: Dice) -> dict[str, object]:
    """Describe dice for the page, where a throw is the sum of each die's face times its weight."""
    return {
        "label": dice.label,
        "results": dice.results_in_words,
        "sides": 6 if dice.is_d66 else dice.sides,
        "weights": [10, 1] if dice.is_d66 else [1] * dice.count,
        "spellings": {"00": 100} if dice == Dice(1, 100) else {},
    }
