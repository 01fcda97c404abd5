"""Choosing a hex: where to start, and where to end a move."""

from __future__ import annotations

from collections.abc import Sequence

from matrixc.fight.arena import Hex
from matrixc.fight.players.expert.footing import steps_from
from matrixc.fight.players.expert.forecast import Forecast
from matrixc.fight.players.expert.prospects import standing
from matrixc.fight.players.expert.stance import healths
from matrixc.fight.players.expert.turn import ME, THEM
from matrixc.fight.players.expert.worth import Moment, worth
from matrixc.fight.rules.choices import MoveTo
from matrixc.fight.rules.state import OFF_THE_BOARD
from matrixc.fight.rules.view import View

# Bonus dice underfoot count for this much before it is known that there will be a fight.
_CHANCE_OF_A_FIGHT = 0.3
_DICE_A_STEP = 0.1


def choose_start(view: View, options: Sequence[MoveTo]) -> MoveTo:
    """Good ground, near the opponent, and never a hex that is cut off."""
    arena, other = view.setup.arena, view.other.hex
    goals = arena.start_zones[1 - view.seat] if other == OFF_THE_BOARD else (other,)
    steps, moment = steps_from(view.setup, *goals), _moment(view, _CHANCE_OF_A_FIGHT)

    def appeal(move: MoveTo) -> tuple[bool, float, int]:
        ground = worth(arena.effects_at[move.hex], moment) - _DICE_A_STEP * steps[move.hex]
        return steps[move.hex] < len(steps), ground, len(arena.neighbours[move.hex])

    return max(options, key=appeal)


def choose_move(view: View, options: Sequence[MoveTo], forecast: Forecast) -> MoveTo:
    """The best chance to win; among equals, the most open hex and then the shortest walk."""
    arena, other = view.setup.arena, view.other.hex
    steps = steps_from(view.setup, other)
    set_winner = ME if view.set_winner == view.seat else THEM
    furthest = max([steps[move.hex] for move in options])
    shooting = any(fighter.shots for fighter in forecast.fighters)
    by_detour: dict[int, list[float]] = {}

    def appeal(move: MoveTo) -> tuple[float, int]:
        at = move.hex
        detour = steps[at] - arena.distance(at, other) if shooting else 0
        if detour not in by_detour:
            by_detour[detour] = forecast.after_my_move(set_winner, furthest, detour)
        chance = by_detour[detour][steps[at]]
        if effects := arena.effects_at[at]:
            moment = _moment(view, 1 if steps[at] == 1 else _CHANCE_OF_A_FIGHT)
            chance += standing(*forecast.fighters)[1] * worth(effects, moment)
        return chance, len(arena.neighbours[at])

    return max(options, key=appeal)


def lure(view: View) -> float:
    """The dice to be gained by a step to better ground, or off a hazard."""
    arena, here = view.setup.arena, view.me.hex
    if not arena.terrain:
        return 0
    moment = _moment(view, 1 if view.in_contact else _CHANCE_OF_A_FIGHT)
    nearby: list[Hex] = [here, *(at for at in arena.neighbours[here] if at != view.other.hex)]
    grounds = [worth(arena.effects_at[at], moment) for at in nearby]
    return round(max(grounds) - grounds[0], 1)


def _moment(view: View, fight: float) -> Moment:
    return Moment(*healths(view), striking=fight, guarding=fight, steps=0)
