"""Writes `play.html`, on which a match is played in the browser with no server."""

from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from jinja2.utils import htmlsafe_json_dumps

from matrixc.core.dice import Dice
from matrixc.core.errors import UsageError
from matrixc.core.game import DEFAULT_GAME, Game
from matrixc.core.text import printable
from matrixc.matrix.emit.view import imprint, sheet_view
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.pair import Pair
from matrixc.matrix.odds.runs import Runs
from matrixc.matrix.odds.timeline import Prospect, prospects
from matrixc.matrix.odds.turn import unmeasurable
from matrixc.matrix.play import MAX_ROLLS
from matrixc.matrix.rules import Cue, Then, sequels
from matrixc.matrix.tables import START, Character, Mode, Outcome
from matrixc.output.html import environment

# A pair that touches needs a chance for each state. These keep a page's tables to about 1 MB.
_MOST_CHANCES = 200_000
_MOST_PAIRS = 600
_CERTAIN, _UNKNOWN = 10_000, 0xFFFF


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
    """Return the JSON data for the page's scripts: every step of every character, with its odds.

    A character has a sheet only for the kinds of match that it can play.
    """
    cells: dict[_Cell, int] = {}
    cues: dict[Cue, int] = {}
    sheets: list[dict[str, object]] = [{} for _ in characters]
    pairs = {}
    for mode in Mode:
        able = {at: each for at, each in enumerate(characters) if mode in each.modes}
        chains = {at: Chain(each, mode) for at, each in able.items()}
        racers = {at: each for at, each in able.items() if not chains[at].touches}
        odds = _race_odds(racers, chains, mode)
        for at, chain in chains.items():
            sheets[at][mode] = {
                "sets": _sets(chain, mode, cells),
                "positions": _positions(chain, mode, odds.get(at), cues),
            }
        pairs[mode] = _pair_odds(chains)
    dice = {move_set.dice for each in characters for move_set in each.sets}
    return {
        "start": START,
        "maxRolls": MAX_ROLLS,
        "certain": _CERTAIN,
        "dice": {str(each): _dice(each) for each in sorted(dice, key=str)},
        "cells": [cell._asdict() for cell in cells],
        "sequels": [[then._asdict() for then in sequels(cue)] for cue in cues],
        "pairs": pairs,
        "characters": [
            {
                "name": printable(each.name),
                "lives": each.lives,
                "counters": [(printable(counter.name), counter.most) for counter in each.counters],
                "sheets": own,
            }
            for each, own in zip(characters, sheets, strict=True)
        ],
    }


def _sets(chain: Chain, mode: Mode, cells: dict[_Cell, int]) -> dict[str, object]:
    """Describe each set. A row is its rolls, its cell, and its index in a position's moves."""
    sets: dict[str, object] = {}
    for move_set, _ in chain.tables:
        kinds: dict[object, int] = {}
        rows = []
        for row in move_set.rows:
            outcome = row.outcome(mode)
            effects = printable(" ".join(map(str, outcome.effects)))
            cell = _Cell(printable(outcome.text), outcome.instruction, outcome.action, effects)
            kind = kinds.setdefault(_kind(outcome), len(kinds))
            rows.append((row.rolls, cells.setdefault(cell, len(cells)), kind))
        sets[move_set.name] = {"dice": str(move_set.dice), "rows": rows}
    return sets


def _kind(outcome: Outcome) -> object:
    return outcome.effects, outcome.action, outcome.target


def _positions(
    chain: Chain, mode: Mode, odds: list[Prospect] | None, cues: dict[Cue, int]
) -> list[dict[str, object]]:
    """Describe each position.

    A move is the next position, its cue and whether it is paid for. One that may end the match
    also has the counters that it leaves.
    """
    positions: list[dict[str, object]] = []
    for number, (position, made) in enumerate(chain.moves.items()):
        moves = {}
        for row, move, (to, cue) in zip(
            chain.sets[number].rows, made, chain.leads[number], strict=True
        ):
            last = [move.position.amounts] if cue.then in (Then.WIN, Then.LOSE) else []
            found = to, cues.setdefault(cue, len(cues)), int(move.paid), *last
            moves[_kind(row.outcome(mode))] = found
        positions.append(
            {
                **position._asdict(),
                "home": chain.homes[number],
                "moves": list(moves.values()),
                "odds": odds[number]._asdict() if odds else None,
            }
        )
    return positions


def _race_odds(
    racers: dict[int, Character], chains: dict[int, Chain], mode: Mode
) -> dict[int, list[Prospect]]:
    """Return each racer's prospects. One too slow to measure has none, and shows no odds."""
    with suppress(UsageError):
        return dict(zip(racers, prospects([chains[at] for at in racers]), strict=True))
    measured = [at for at, each in racers.items() if not unmeasurable(each, mode)]
    return dict(zip(measured, prospects([chains[at] for at in measured]), strict=True))


def _pair_odds(chains: dict[int, Chain]) -> dict[str, list[list[str]]]:
    """Return the chances of the pairs that touch, smallest first, for as many as there is room."""

    def states(pair: tuple[int, int]) -> int:
        one, other = (chains[at] for at in pair)
        return (2 + one.stuns + other.stuns) * one.lives * other.lives * one.size * other.size

    pairs = (
        (a, b) for a, b in combinations_with_replacement(chains, 2) if chains[a].meets(chains[b])
    )
    runs = cache(lambda at: Runs(chains[at]))
    found, room = {}, _MOST_CHANCES
    for one, other in sorted(pairs, key=states)[:_MOST_PAIRS]:
        if (room := room - states((one, other))) < 0:
            break
        with suppress(UsageError):
            found[f"{one},{other}"] = _chances(Pair(runs(one), runs(other)))
    return found


def _chances(pair: Pair) -> list[list[str]]:
    """Return side 0's chances by the side to roll and by whether the other is stunned.

    Each is Base64 of two bytes for every state, ordered by the two lives and the two positions.
    """

    def packed(side: int, stunned: int) -> str:
        chances = np.stack([pair.chances(side, lives, bool(stunned)) for lives in pair.layers])
        # The last digits differ between processors, and could tip the rounding.
        parts = ((chances.mT if side else chances).round(9) * _CERTAIN).round()
        return b64encode(np.nan_to_num(parts, nan=_UNKNOWN).astype(">u2").tobytes()).decode()

    return [
        [packed(side, stunned) for stunned in range(len(fighter.runs))]
        for side, fighter in enumerate(pair.fighters)
    ]


def _dice(dice: Dice) -> dict[str, object]:
    """Describe dice for the page, where a throw is the sum of each die's face times its weight."""
    return {
        "label": dice.label,
        "results": dice.results_in_words,
        "sides": 6 if dice.is_d66 else dice.sides,
        "weights": [10, 1] if dice.is_d66 else [1] * dice.count,
        "spellings": {"00": 100} if dice == Dice(1, 100) else {},
    }
