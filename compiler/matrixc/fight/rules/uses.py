"""Spends the uses of cards that have only so many: one for each turn in which a card helps."""

from collections.abc import Iterable

from matrixc.fight.effects import Box
from matrixc.fight.rules.bonuses import bonus, uses_left
from matrixc.fight.rules.events import Used
from matrixc.fight.rules.setup import InForce
from matrixc.fight.rules.state import Game


def spend_use(game: Game, seat: int, name: str) -> None:
    """Spend a use of the card of this name, if it has a limit and has not spent one this turn."""
    setup, fighter = game.state.setup, game.state.fighters[seat]
    if name in setup.uses[seat] and name not in fighter.using:
        fighter.using += (name,)
        game.tell(Used(seat, name, uses_left(setup, seat, fighter)[name]))


def spend_for_help(game: Game, seat: int, name: str) -> None:
    """Spend a use of a card that has helped, unless it is a weapon whose uses count attacks."""
    if name not in game.state.setup.spent_by_attacks[seat]:
        spend_use(game, seat, name)


def free_first(game: Game, seat: int, effects: Iterable[InForce]) -> Iterable[InForce]:
    """Put last the effects whose help would spend a use, so that it may not be needed."""
    setup, fighter = game.state.setup, game.state.fighters[seat]
    if not setup.uses[seat]:
        return effects
    costly = setup.uses[seat].keys() - setup.spent_by_attacks[seat] - set(fighter.using)
    return sorted(effects, key=lambda each: each.source in costly)


def spend_for_dice(
    game: Game, seat: int, effects: Iterable[InForce], box: Box, spare: int = 0
) -> None:
    """Spend a use of each card that adds dice to `box`, but for dice among the `spare` ones."""
    for source, effect in effects:
        if source in game.state.setup.uses[seat] and (dice := bonus([effect], box)) > 0:
            if dice <= spare:
                spare -= dice
            else:
                spend_for_help(game, seat, source)
