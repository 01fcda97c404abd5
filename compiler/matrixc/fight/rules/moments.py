"""Fires a moment: the instants that wait for it happen, each as its verb says."""

from collections.abc import Iterable

from matrixc.fight.effects import Effect, Moment, Step
from matrixc.fight.rules.bonuses import in_force
from matrixc.fight.rules.setup import InForce
from matrixc.fight.rules.state import Game
from matrixc.fight.rules.uses import free_first, spend_for_help


def fire(game: Game, seat: int, moment: Moment, effects: Iterable[InForce] | None = None) -> None:
    """Carry out what waits for `moment`: among `effects`, or else all that is in force."""
    if effects is None:
        effects = in_force(game.state.setup, seat, game.state.fighters[seat])
    for source, effect in free_first(game, seat, effects):
        if effect.moment is moment and carry_out(game, seat, source, effect):
            spend_for_help(game, seat, source)


def carry_out(game: Game, seat: int, source: str, effect: Effect) -> bool:
    """Make an instant happen for its owner in `seat`, and return whether it changed anything.

    `source` names its card in the events.
    """
    return effect.verb.apply(game, seat, source, effect.step)


def aimed_at(game: Game, seat: int, step: Step) -> int:
    return seat if step.on_self else game.state.other(seat)
