"""Chooses where to start and where to move, by the forecast and by what the ground does."""

from collections.abc import Callable, Sequence

from matrixc.fight.arena import Hex
from matrixc.fight.players.distance import steps_to_enemy
from matrixc.fight.players.expert.card_values import entry_value, value_of
from matrixc.fight.players.expert.forecast import ME, THEM, Forecast
from matrixc.fight.players.expert.health import health_of_both, shoved, tolls
from matrixc.fight.rules.choices import MoveTo
from matrixc.fight.rules.movement import routes
from matrixc.fight.rules.view import View
from matrixc.fight.verbs.values import Situation

# Bonus dice underfoot count for this much before it is known that there will be a fight.
_CHANCE_OF_A_FIGHT = 0.3
_CHANCE_OF_A_PUSH = 0.6
_DICE_A_STEP = 0.1


def choose_start(view: View, options: Sequence[MoveTo]) -> MoveTo:
    """Choose good ground near the opponent, and never a hex that is cut off."""
    arena = view.setup.arena
    steps = steps_to_enemy(view, tolls(view.setup, view.seat))
    situation = _situation(view, _CHANCE_OF_A_FIGHT)

    # With more than two sides it pays to be the last to be reached.
    a_step = _DICE_A_STEP if len(view.setup.seats.sides) == 2 else -_DICE_A_STEP

    def score(move: MoveTo) -> tuple[float, int]:
        value = value_of(arena.effects_at[move.hex], situation) - a_step * steps[move.hex]
        return value, len(arena.neighbours[move.hex])

    on_foot = steps_to_enemy(view)
    return max([move for move in options if on_foot[move.hex] < len(steps)] or options, key=score)


def choose_move(view: View, options: Sequence[MoveTo], impatience: float) -> MoveTo:
    """Choose the best chance to win; among equals, the most open hex, then the shortest walk."""
    arena, other, forecast = view.setup.arena, view.other.hex, Forecast.of(view, impatience)
    steps = steps_to_enemy(view, tolls(view.setup, view.seat))
    set_winner = ME if view.set_winner == view.seat else THEM
    furthest = max([steps[move.hex] for move in options])
    shooting = any(fighter.shots for fighter in forecast.fighters)
    ground = ground_values(view) if any(arena.effects_at) else None
    by_detour: dict[int, list[float]] = {}

    def score(move: MoveTo) -> tuple[float, int]:
        at = move.hex
        detour = steps[at] - arena.distance(at, other) if shooting else 0
        if detour not in by_detour:
            by_detour[detour] = forecast.after_my_move(set_winner, furthest, detour)
        chance = by_detour[detour][steps[at]]
        if ground:
            chance += forecast.per_die * ground(at)
        return chance, len(arena.neighbours[at])

    return max(options, key=score)


def ground_gain(view: View) -> float:
    """Return the value in dice of a step to better ground, or off a hazard."""
    arena, here = view.setup.arena, view.me.hex
    if not arena.terrain:
        return 0
    situation = _situation(view, 1 if view.in_contact else _CHANCE_OF_A_FIGHT)
    nearby = {arena.effects_at[at] for at in arena.neighbours[here] if at != view.other.hex}
    values = [value_of(ground, situation) + entry_value(ground, situation) for ground in nearby]
    return round(max(0, max(values, default=0) - value_of(arena.effects_at[here], situation)), 1)


def ground_values(view: View) -> Callable[[Hex], float]:
    """Return a function for the dice that a move gains: on the way, at its end, and by pushes."""
    setup, other = view.setup, view.other
    arena, ground = setup.arena, setup.arena.effects_at
    apart, fighting = _situation(view, _CHANCE_OF_A_FIGHT), _situation(view, 1)
    ways = routes(setup, view.seat, view.fighters) if arena.triggers else {}
    entries = {at: entry_value(ground[at], apart) for at in arena.triggers}
    my_push, their_push = _push(view, view.seat), _push(view, view.other_seat)

    def value(at: Hex) -> float:
        total = sum([entries.get(step, 0) for step in ways.get(at, ())])
        if -total >= apart.me.pool:
            total *= 10  # Several small hazards can knock out as well as one large one.
        if at not in arena.neighbours[other.hex]:
            return total + value_of(ground[at], apart)
        dealt = (0, *shoved(setup, apart.other, at, other.hex, my_push))[-1]
        taken = (0, *shoved(setup, apart.me, other.hex, at, their_push))[-1]
        return total + value_of(ground[at], fighting) + _CHANCE_OF_A_PUSH * (dealt - taken)

    return value


def _push(view: View, seat: int) -> int:
    """Return the longest push that the seat is seen to have ready, or 0."""
    cards = [*view.setup.laid_out[seat], *(view.face_down + view.hand if seat == view.seat else ())]
    steps = [effect.step for card in cards for effect in card.effects]
    return max([step.amount for step in steps if step.verb.shoves > 0], default=0)


def _situation(view: View, fight: float) -> Situation:
    return Situation(*health_of_both(view), striking=fight, guarding=fight, steps=0)
