"""The expert's choice in each phase, and the little that it remembers between them."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

from matrixc.fight.players.expert import footwork, hand
from matrixc.fight.players.expert.allocation import Mix, Plan, best_mix, solved_mix
from matrixc.fight.players.expert.footing import footing, is_penned
from matrixc.fight.players.expert.forecast import Forecast
from matrixc.fight.players.expert.prospects import solved_game
from matrixc.fight.players.expert.stance import attack_with, healths, likely_boxes, stances
from matrixc.fight.rules.choices import (
    Choice,
    Discard,
    MoveTo,
    Phase,
    Play,
    Prepare,
    Strike,
)
from matrixc.fight.rules.view import View
from matrixc.fight.tables import Action

_Kind = TypeVar("_Kind", bound=Choice)

# Whoever closes in pays dice to do it, so two patient fighters would stand apart for ever. This
# is the share of its chance that the expert will pay to end a stand-off, turn by turn.
_IMPATIENCE = (0.005, 0.005, 0.02, 0.02, 0.06, 0.06, 0.06, 0.06, 0.15)


class Expert:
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
                return footwork.choose_start(view, _offered(view, MoveTo))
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
                return footwork.choose_move(view, _offered(view, MoveTo), self._forecast(view))
            case _:
                return _choose_strike(view)

    def _prepare(self, view: View) -> Prepare:
        """Cards and dice are one choice, so the allocation is drawn now and kept."""
        cards = hand.best_actions(view)
        self._plan = self._draw_plan(view, cards)
        return Prepare(tuple([card for card in cards if hand.suits(card, self._plan)]))

    def _draw_plan(self, view: View, cards: Sequence[Action]) -> Plan:
        shares, plans = self._mix(view, cards)
        bounds = list(accumulate(shares))
        return plans[bisect(bounds, self._rng.random() * bounds[-1])]

    def _mix(self, view: View, cards: Sequence[Action]) -> Mix:
        boxes = likely_boxes(view) if view.phase is Phase.PREPARE else view.other.boxes
        me, other = stances(view, cards, boxes)
        hexes = view.me.hex, view.other.hex
        mired = view.in_contact and max(me.pool + me.move, other.pool + other.move) <= 0
        if mired or is_penned(view.setup, *hexes):
            game = solved_game(me._replace(move=0), other._replace(move=0))
            if game:
                return solved_mix(game, me.pool, other.pool)
        ground = footing(view.setup, *hexes)
        if not (me.shots or other.shots):
            ground = ground._replace(detour=0)
        self._note_progress(view, ground.distance)
        impatience, lure = self._impatience(view), footwork.lure(view)
        return best_mix(me, other, ground, impatience, hand.initiative(view), lure)

    def _note_progress(self, view: View, distance: int) -> None:
        pools = view.me.pool, view.other.pool
        if view.turn == 1 or pools != self._pools or distance < self._closest:
            self._pools, self._closest, self._last_progress = pools, distance, view.turn

    def _impatience(self, view: View) -> float:
        return _IMPATIENCE[max(0, min(view.turn - self._last_progress, len(_IMPATIENCE) - 1))]

    def _forecast(self, view: View) -> Forecast:
        return Forecast.of(view, self._impatience(view))


def _choose_strike(view: View) -> Choice:
    me, other = healths(view)

    def strength(choice: Choice) -> float:
        weapon = choice.weapon if isinstance(choice, Strike) else None
        return attack_with(weapon, me, other).strength if weapon else 0

    return max(view.options, key=strength)


def _offered(view: View, kind: type[_Kind]) -> list[_Kind]:
    return [option for option in view.options if isinstance(option, kind)]
