"""Simple ways to fight, as yardsticks for the expert.

A style fixes how the dice are split and where to walk. Cards and weapons are chosen as the expert
chooses them, so that a style cannot lose for playing them badly.
"""

from collections.abc import Callable
from random import Random

from matrixc.fight.players.distance import steps_to_enemy
from matrixc.fight.players.expert import hand
from matrixc.fight.players.expert.allocation import Plan
from matrixc.fight.players.expert.player import Expert
from matrixc.fight.players.simple import Berserker
from matrixc.fight.rules.choices import Allocate, Choice, Phase, Prepare
from matrixc.fight.rules.view import View

Style = Callable[[View], Allocate | None]
"""Returns the allocation for a turn, or None to leave the turn to the expert."""

# From this near, the opponent is expected to charge.
_NEAR = 6


def stand(view: View) -> Allocate | None:
    """Stand still, shoot and block; once in contact, fight as the expert does."""
    return None if view.in_contact else Allocate(0, 1, view.me.pool - 1)


def ambush(view: View) -> Allocate:
    """Stand still with every die in Attack, and let the other pay for closing in."""
    return Allocate(0, view.me.pool, 0)


def turtle(view: View) -> Allocate:
    """Stand still, attack with a quarter of the pool, and block with the rest."""
    attack = max(1, view.me.pool // 4)
    return Allocate(0, attack, view.me.pool - attack)


def kite(view: View) -> Allocate:
    """Back away with a quarter of the pool, shoot with one die, and block with the rest."""
    move = view.me.pool // 4
    return Allocate(move, 1, view.me.pool - move - 1)


def charge(view: View) -> Allocate:
    """Close in at once, and attack with all the other dice."""
    return Berserker(Random()).choose(view._replace(phase=Phase.ALLOCATE))


STYLES: dict[str, Style] = {
    style.__name__: style for style in (stand, ambush, turtle, kite, charge)
}


class Stylist:
    """A player who keeps to one style."""

    def __init__(self, style: Style, rng: Random) -> None:
        self._style, self._expert = style, Expert(rng)

    def choose(self, view: View) -> Choice:
        steps = steps_to_enemy(view)
        if view.phase is Phase.MOVE and self._style in (kite, charge):
            pick = max if self._style is kite else min
            return pick(view.options, key=lambda move: steps[move.hex])
        dice = self._style(view) if view.phase in (Phase.PREPARE, Phase.ALLOCATE) else None
        if dice is None:
            return self._expert.choose(view)
        if view.phase is Phase.ALLOCATE:
            return dice
        plan = Plan(dice, contact=steps[view.me.hex] <= _NEAR)
        return Prepare(tuple(c for c in hand.best_actions(view) if hand.fits_plan(c, plan)))
