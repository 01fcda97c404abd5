"""The player that charges into contact and attacks with everything."""

from __future__ import annotations

from functools import lru_cache
from random import Random

from matrixc.fight.arena import Hex
from matrixc.fight.effects import Box, Place
from matrixc.fight.rules.bonuses import bonus, dice_for
from matrixc.fight.rules.choices import (
    Allocate,
    Choice,
    Discard,
    MoveTo,
    Phase,
    Play,
    Prepare,
    Strike,
)
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import OFF_THE_BOARD
from matrixc.fight.rules.view import View
from matrixc.fight.tables import DeckCard

_WANTED = (Place.SET, Place.ATTACK, Place.COMPANION)


class Berserker:
    """Of its cards it plays those for the Set, for Attack and companions, as soon as it can."""

    def __init__(self, rng: Random) -> None:
        """It leaves nothing to chance."""

    def choose(self, view: View) -> Choice:
        if view.phase is Phase.ALLOCATE:
            move = _dice_to_reach(view)
            return Allocate(move, view.me.pool - move, 0)
        return max(view.options, key=lambda choice: _appeal(view, choice))


def _dice_to_reach(view: View) -> int:
    """The fewest Move dice that reach contact; all of them if none do."""
    steps = _steps_to_contact(view, view.me.hex)
    for dice in range(view.me.pool):
        if dice_for(view.setup, view.seat, view.me, Box.MOVE, dice) >= steps:
            return dice
    return view.me.pool


def _appeal(view: View, choice: Choice) -> float:
    match choice:
        case MoveTo(at):
            return -_steps_to_contact(view, at)
        case Discard(card):
            return -_ferocity(card)
        case Prepare(cards):
            return sum(map(_ferocity, cards))
        case Play(card):
            return _ferocity(card)
        case Strike(weapon) if weapon:
            return bonus(weapon.effects, Box.ATTACK) + 0.5
        case _:
            return 0


def _ferocity(card: DeckCard) -> int:
    return 1 + max(0, bonus(card.effects, Box.ATTACK)) if card.place in _WANTED else -1


def _steps_to_contact(view: View, start: Hex) -> int:
    goals: tuple[Hex, ...] = (view.other.hex,)
    if view.other.hex == OFF_THE_BOARD:
        goals = view.setup.arena.start_zones[1 - view.seat]
    return _walk(view.setup, goals).get(start, len(view.setup.arena.cells)) - 1


@lru_cache(maxsize=256)
def _walk(setup: Setup, goals: tuple[Hex, ...]) -> dict[Hex, int]:
    return setup.arena.walk(goals)
