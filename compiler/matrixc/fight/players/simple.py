"""The two simple players: one picks at random, and one charges and attacks with everything."""

from functools import partial
from random import Random
from typing import assert_never

from matrixc.fight.arena import Hex
from matrixc.fight.effects import Box, Place
from matrixc.fight.players.distance import steps_to_enemy
from matrixc.fight.rules.bonuses import bonus, dice_for
from matrixc.fight.rules.choices import (
    Accept,
    Aim,
    Allocate,
    Choice,
    Discard,
    MoveTo,
    Pass,
    Phase,
    Play,
    Prepare,
    Strike,
)
from matrixc.fight.rules.view import View
from matrixc.fight.tables import DeckCard

_ALLOCATE = Phase.ALLOCATE  # An enum's members are slow to look up.
_BERSERKER_PLAYS = (Place.SET, Place.ATTACK, Place.COMPANION)


class RandomPlayer:
    """Picks any legal choice, each as often as any other."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Choice:
        return view.options[int(self._rng.random() * len(view.options))]


class Berserker:
    """Charges and attacks with all its dice, playing Set, Attack and Companion cards at once.
    It says yes to every `may`. Of the enemies in reach, it picks the one with the smallest pool,
    and breaks ties at random.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Choice:
        if view.phase is _ALLOCATE:
            move = _dice_to_reach(view)
            return Allocate(move, view.me.pool - move, 0)
        best = max(view.options, key=partial(_score, view))
        if len(view.fighters) > 2:
            # Always to take the first of equals would turn the pack on one seat.
            most = _score(view, best)
            ties = [choice for choice in view.options if _score(view, choice) == most]
            return ties[int(self._rng.random() * len(ties))]
        return best


def _dice_to_reach(view: View) -> int:
    """Return the fewest Move dice that reach contact, or the whole pool if none do."""
    steps = _steps_to_contact(view, view.me.hex)
    for dice in range(view.me.pool):
        if dice_for(view.setup, view.seat, view.me, Box.MOVE, dice) >= steps:
            return dice
    return view.me.pool


def _score(view: View, choice: Choice) -> float:
    """Score a choice; the berserker takes the highest."""
    match choice:
        case MoveTo(at):
            return -_steps_to_contact(view, at)
        case Discard(card):
            return -_card_score(card)
        case Prepare(cards):
            return sum(map(_card_score, cards))
        case Play(card):
            return _card_score(card)
        case Strike(weapon):
            return bonus(weapon.effects, Box.ATTACK) + 0.5 if weapon else 0
        case Aim(seat):
            return -view.fighters[seat].pool
        case Accept(_, _, at):
            return 1 if at is None else -_steps_to_contact(view, at)
        case Allocate() | Pass():
            return 0
        case _:
            assert_never(choice)


def _card_score(card: DeckCard) -> int:
    return 1 + max(0, bonus(card.effects, Box.ATTACK)) if card.place in _BERSERKER_PLAYS else -1


def _steps_to_contact(view: View, start: Hex) -> int:
    return steps_to_enemy(view)[start] - 1
