"""Says among which enemies a fighter picks, where there are more than two fighters.

The pick follows the choice that calls for it, and is the fighter's `other` until the next.
"""

from collections.abc import Iterable, Sequence

from matrixc.fight.effects import IN_AN_ATTACK, Effect, Moment, Place
from matrixc.fight.rules.bonuses import in_force
from matrixc.fight.rules.choices import Aim, Allocate, Choice, Play, Strike
from matrixc.fight.rules.combat import in_range
from matrixc.fight.rules.state import Game, State
from matrixc.fight.verbs.standing import SHOOT


def offer_aims(game: Game, seat: int) -> Sequence[Aim]:
    assert game.state.pending
    return tuple(map(Aim, targets(game.state, seat, game.state.pending.choice)))


def targets(state: State, seat: int, choice: Choice) -> list[int]:
    """Return the enemies at whom a choice can be aimed: none, if it needs nobody."""
    fighter, enemies = state.fighters[seat], state.enemies(seat)
    match choice:
        case Strike(weapon):
            return state.touching(seat) or in_range(state, seat, weapon)
        case Play(card) if _needs_enemy(card.effects):
            return in_range(state, seat, card) or enemies
        case Allocate():
            # These effects happen unasked, so their enemy is picked as the turn begins.
            unasked = [effect for _, effect in in_force(state.setup, seat, fighter)]
            unasked += [effect for each in state.setup.arena.terrain for effect in each.effects]
            unasked += [each.effect for each in fighter.notes.staying]
            laid = [card for card in fighter.face_down if card.timing is Place.MOVE]
            unasked += [effect for card in laid for effect in card.effects]
            return enemies if _needs_enemy(unasked) else []
        case _:
            return []


def _needs_enemy(effects: Iterable[Effect]) -> bool:
    """Return whether any effect falls on an enemy, with no attack or contact to say which."""
    return any(
        (step.verb is SHOOT or step.verb.shoves or not step.on_self)
        for effect in effects
        if effect.moment not in (*IN_AN_ATTACK, Moment.CONTACT)
        for step in effect.steps
    )
