"""Says among which enemies a fighter picks, where there are more than two fighters.

A pick is made at Ready, or after the choice that calls for it, and is `other` until the next.
"""

from collections.abc import Iterable, Sequence

from matrixc.fight.effects import IN_AN_ATTACK, Effect, Moment, Place
from matrixc.fight.rules.bonuses import in_force, working_cards
from matrixc.fight.rules.choices import Aim, Allocate, Choice, Phase, Play, Strike
from matrixc.fight.rules.combat import in_range
from matrixc.fight.rules.state import Game, State
from matrixc.fight.verbs.standing import SHOOT

_AT_READY = (None, Moment.START_OF_TURN)


def offer_aims(game: Game, seat: int) -> Sequence[Aim]:
    assert game.state.pending
    return tuple(map(Aim, targets(game.state, seat, game.state.pending.choice)))


def aim_at_ready(game: Game) -> None:
    """Have each fighter pick an enemy for the lines that need one as the turn starts."""
    state, setup = game.state, game.state.setup
    for seat in state.order if len(state.fighters) > 2 else ():
        fighter = state.fighters[seat]
        cards = () if fighter.paralyzed else working_cards(setup, seat, fighter)
        lines = [effect for card in cards for effect in card.effects]
        lines += [effect for _, effect in setup.ground_lines]
        lines = [each for each in lines if not each.lasts or state.turn <= each.lasts.last + 1]
        staying = [each.effect for each in fighter.notes.staying if each.last >= state.turn]
        lines += [each for each in staying if each.moment is Moment.START_OF_TURN]
        if _needs_enemy(map(_part_at_ready, lines)):
            aim = game.ask(seat, Phase.AIM, [Aim(enemy) for enemy in state.enemies(seat)])
            assert isinstance(aim, Aim)
            fighter.aim = aim.seat


def _part_at_ready(line: Effect) -> Effect:
    return line if line.moment in _AT_READY else Effect(None, line.guard, ())


def targets(state: State, seat: int, choice: Choice) -> list[int]:
    """Return the enemies at whom a choice can be aimed: none, if it needs nobody."""
    fighter, enemies = state.fighters[seat], state.enemies(seat)
    match choice:
        case Strike(weapon):
            return state.touching(seat) or in_range(state, seat, weapon)
        case Play(card) if _needs_enemy(card.effects):
            return in_range(state, seat, card) or enemies
        case Allocate():
            # These effects happen unasked, later in the turn.
            unasked = [effect for _, effect in in_force(state.setup, seat, fighter)]
            unasked += [effect for each in state.setup.arena.terrain for effect in each.effects]
            unasked += [each.effect for each in fighter.notes.staying]
            unasked = [effect for effect in unasked if effect.moment not in _AT_READY]
            laid = [card for card in fighter.face_down if card.timing is Place.MOVE]
            unasked += [effect for card in laid for effect in card.effects]
            return enemies if _needs_enemy(unasked) else []
        case _:
            return []


def _needs_enemy(effects: Iterable[Effect]) -> bool:
    """Return whether any effect concerns an enemy, with no attack or contact to say which."""
    return any(
        effect.reads_other
        or any(step.verb is SHOOT or step.verb.shoves or not step.on_self for step in effect.steps)
        for effect in effects
        if effect.moment not in (*IN_AN_ATTACK, Moment.CONTACT)
    )
