"""Makes the expert's choice in each phase, and remembers its plan between phases."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar, assert_never

from matrixc.fight.arena import Hex
from matrixc.fight.players.distance import is_penned, spacing_between, steps_to_opponent
from matrixc.fight.players.expert import hand
from matrixc.fight.players.expert.allocation import Mix, Plan, best_mix, contact_mix
from matrixc.fight.players.expert.card_values import Situation, value_of
from matrixc.fight.players.expert.forecast import ME, THEM, Forecast
from matrixc.fight.players.expert.profile import (
    Profile,
    attack_with,
    health_of_both,
    likely_boxes,
    profiles,
)
from matrixc.fight.players.expert.win_chance import solved_game
from matrixc.fight.rules.choices import Choice, Discard, MoveTo, Phase, Play, Prepare, Strike
from matrixc.fight.rules.view import View
from matrixc.fight.tables import Action

_Kind = TypeVar("_Kind", bound=Choice)

# Whoever closes in pays dice to do it, so two patient fighters would stand apart for ever. This
# is the share of its chance that the expert will pay to end a stand-off, turn by turn.
_IMPATIENCE = (0.005, 0.005, 0.02, 0.02, 0.06, 0.06, 0.06, 0.06, 0.15)

# Bonus dice underfoot count for this much before it is known that there will be a fight.
_CHANCE_OF_A_FIGHT = 0.3
_DICE_A_STEP = 0.1


class Expert:
    """The computer player that plays to win."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._plan: Plan | None = None
        self._pools = (0, 0)
        self._closest = self._last_progress = 0

    def choose(self, view: View) -> Choice:
        if len(view.options) == 1:
            return view.options[0]
        match view.phase:
            case Phase.START:
                return _choose_start(view, _offered(view, MoveTo))
            case Phase.DISCARD:
                return hand.choose_discard(view, _offered(view, Discard))
            case Phase.PREPARE:
                return self._prepare(view)
            case Phase.ALLOCATE:
                plan, self._plan = self._plan, None
                return (plan or self._draw_plan(view, view.face_down)).allocation
            case Phase.SET:
                return hand.choose_set_card(view, _offered(view, Play), self._forecast(view))
            case Phase.GO:
                return hand.choose_go_card(view, _offered(view, Play), self._forecast(view))
            case Phase.MOVE:
                return _choose_move(view, _offered(view, MoveTo), self._forecast(view))
            case Phase.FIGHT:
                return _choose_strike(view)
            case None:
                raise ValueError("it is not this seat's turn to choose")
            case _:
                assert_never(view.phase)

    def _prepare(self, view: View) -> Prepare:
        """Choose cards to lay. They depend on the allocation, so that is drawn now and kept."""
        cards = hand.best_actions(view)
        self._plan = self._draw_plan(view, cards)
        return Prepare(tuple([card for card in cards if hand.fits_plan(card, self._plan)]))

    def _draw_plan(self, view: View, cards: Sequence[Action]) -> Plan:
        shares, plans = self._mix(view, cards)
        bounds = list(accumulate(shares))
        return plans[bisect(bounds, self._rng.random() * bounds[-1])]

    def _mix(self, view: View, cards: Sequence[Action]) -> Mix:
        boxes = likely_boxes(view) if view.phase is Phase.PREPARE else view.other.boxes
        me, other = profiles(view, cards, boxes)
        hexes = view.me.hex, view.other.hex
        stuck = view.in_contact and all(f.standing.pool + f.move <= 0 for f in (me, other))
        if stuck or is_penned(view.setup, *hexes):
            plain = all(f == Profile(f.standing, move=f.move) for f in (me, other))
            if plain and (game := solved_game(me.standing, other.standing)):
                return contact_mix(game, me.standing.pool, other.standing.pool)
        spacing = spacing_between(view.setup, *hexes)
        if not (me.shots or other.shots):
            spacing = spacing._replace(detour=0)
        self._note_progress(view, spacing.distance)
        impatience, gain = self._impatience(view), _ground_gain(view)
        return best_mix(me, other, spacing, impatience, hand.set_chance(view), gain)

    def _note_progress(self, view: View, distance: int) -> None:
        """Remember the last turn on which a pool changed or the fighters came closer."""
        pools = view.me.pool, view.other.pool
        if view.turn == 1 or pools != self._pools or distance < self._closest:
            self._pools, self._closest, self._last_progress = pools, distance, view.turn

    def _impatience(self, view: View) -> float:
        return _IMPATIENCE[max(0, min(view.turn - self._last_progress, len(_IMPATIENCE) - 1))]

    def _forecast(self, view: View) -> Forecast:
        return Forecast.of(view, self._impatience(view))


def _choose_strike(view: View) -> Choice:
    me, other = health_of_both(view)

    def strength(choice: Choice) -> float:
        weapon = choice.weapon if isinstance(choice, Strike) else None
        return attack_with(weapon, me, other).strength if weapon else 0

    return max(view.options, key=strength)


def _offered(view: View, kind: type[_Kind]) -> list[_Kind]:
    return [option for option in view.options if isinstance(option, kind)]


def _choose_start(view: View, options: Sequence[MoveTo]) -> MoveTo:
    """Choose good ground near the opponent, and never a hex that is cut off."""
    arena = view.setup.arena
    steps, situation = steps_to_opponent(view), _situation(view, _CHANCE_OF_A_FIGHT)

    def appeal(move: MoveTo) -> tuple[bool, float, int]:
        value = value_of(arena.effects_at[move.hex], situation) - _DICE_A_STEP * steps[move.hex]
        return steps[move.hex] < len(steps), value, len(arena.neighbours[move.hex])

    return max(options, key=appeal)


def _choose_move(view: View, options: Sequence[MoveTo], forecast: Forecast) -> MoveTo:
    """Choose the best chance to win; among equals, the most open hex, then the shortest walk."""
    arena, other = view.setup.arena, view.other.hex
    steps = steps_to_opponent(view)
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
            situation = _situation(view, 1 if steps[at] == 1 else _CHANCE_OF_A_FIGHT)
            chance += forecast.per_die * value_of(effects, situation)
        return chance, len(arena.neighbours[at])

    return max(options, key=appeal)


def _ground_gain(view: View) -> float:
    """Return the value in dice of a step to better ground, or off a hazard."""
    arena, here = view.setup.arena, view.me.hex
    if not arena.terrain:
        return 0
    situation = _situation(view, 1 if view.in_contact else _CHANCE_OF_A_FIGHT)
    nearby: list[Hex] = [here, *(at for at in arena.neighbours[here] if at != view.other.hex)]
    grounds = [value_of(arena.effects_at[at], situation) for at in nearby]
    return round(max(grounds) - grounds[0], 1)


def _situation(view: View, fight: float) -> Situation:
    return Situation(*health_of_both(view), striking=fight, guarding=fight, steps=0)
