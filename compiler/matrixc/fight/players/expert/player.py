"""Makes the expert's choice in each phase, and remembers its plan between phases."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar, assert_never

from matrixc.fight.players.distance import is_boxed_in
from matrixc.fight.players.expert import ground, hand, hidden_cards, lines, melee
from matrixc.fight.players.expert.allocation import Mix, Plan, best_mix, contact_mix
from matrixc.fight.players.expert.health import spacing_of
from matrixc.fight.players.expert.profile import (
    Profile,
    profiles,
)
from matrixc.fight.players.expert.strike import choose_strike
from matrixc.fight.players.expert.win_chance import Splits, solved_game
from matrixc.fight.rules.choices import Aim, Choice, Discard, MoveTo, Phase, Play, Prepare
from matrixc.fight.rules.view import View
from matrixc.fight.tables import Action

_Kind = TypeVar("_Kind", bound=Choice)

# Whoever closes in pays dice to do it, so two patient fighters would stand apart for ever. This
# is the share of its chance that the expert will pay to end a stand-off, turn by turn.
_IMPATIENCE = (0.005, 0.005, 0.02, 0.02, 0.06, 0.06, 0.06, 0.06, 0.15, 0.15, 0.15, 0.15, 0.4)


class Expert:
    """The computer player that plays to win."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._plan: Plan | None = None
        self._melee = melee.Melee(rng)
        self._pools: list[int] = []
        self._closest = self._last_progress = 0

    def choose(self, view: View) -> Choice:
        if len(view.options) == 1:
            return view.options[0]
        if is_melee := melee.is_melee(view):
            self._melee.watch(view)
        match view.phase:
            case Phase.START:
                return ground.choose_start(view, _offered(view, MoveTo))
            case Phase.DISCARD:
                return hand.choose_discard(view, _offered(view, Discard))
            case Phase.PREPARE:
                return self._prepare(view)
            case Phase.ALLOCATE:
                plan, self._plan = self._plan, None
                return (plan or self._sample_plan(view, view.face_down)).allocation
            case Phase.SET:
                return hand.choose_set_card(view, _offered(view, Play), self._impatience(view))
            case Phase.GO:
                return hand.choose_go_card(view, _offered(view, Play), self._impatience(view))
            case Phase.MOVE:
                choose_move = melee.choose_move if is_melee else ground.choose_move
                return choose_move(view, _offered(view, MoveTo), self._impatience(view))
            case Phase.FIGHT:
                return choose_strike(view)
            case Phase.AIM:
                return melee.choose_aim(view, _offered(view, Aim), self._impatience(view))
            case Phase.MAY:
                return lines.answer(view)
            case None:
                raise ValueError("it is not this seat's turn to choose")
            case _:
                assert_never(view.phase)

    def _prepare(self, view: View) -> Prepare:
        """Choose cards to lay. They depend on the allocation, so that is sampled now and kept."""
        cards = hand.best_actions(view)
        self._plan = self._sample_plan(view, cards)
        return Prepare(tuple([card for card in cards if hand.fits_plan(card, self._plan)]))

    def _sample_plan(self, view: View, cards: Sequence[Action]) -> Plan:
        if melee.is_melee(view):
            self._note_progress(view, spacing_of(view).distance)
            return self._melee.plan(view, self._impatience(view))
        shares, plans = self._mix(view, cards)
        bounds = list(accumulate(shares))
        return plans[bisect(bounds, self._rng.random() * bounds[-1])]

    def _mix(self, view: View, cards: Sequence[Action]) -> Mix:
        boxes = hidden_cards.likely_boxes(view) if view.phase is Phase.PREPARE else view.other.boxes
        me, other = profiles(view, cards, boxes)
        hexes = view.me.hex, view.other.hex
        stuck = view.in_contact and all(f.standing.pool + f.move <= 0 for f in (me, other))
        if stuck or is_boxed_in(view.setup, *hexes):
            plain = all(f == Profile(f.standing, move=f.move) for f in (me, other))
            if plain and (game := solved_game(me.standing, other.standing)):
                return contact_mix(game, me.standing.pool, other.standing.pool)
        spacing = spacing_of(view)
        if not (me.shots or other.shots):
            spacing = spacing._replace(detour=0)
        self._note_progress(view, spacing.distance)
        impatience, gain = self._impatience(view), ground.ground_gain(view)
        shown = None
        if view.set_winner is not None:  # I have been cured of paralysis, and allocate late.
            shown = Splits((view.other.move,), (view.other.attack,), (view.other.block,))
        return best_mix(me, other, spacing, impatience, hidden_cards.set_chance(view), gain, shown)

    def _note_progress(self, view: View, distance: int) -> None:
        """Remember the last turn on which a pool changed or the fighters came closer."""
        pools = [each.pool for each in view.fighters]
        if view.turn == 1 or pools != self._pools or distance < self._closest:
            self._pools, self._closest, self._last_progress = pools, distance, view.turn

    def _impatience(self, view: View) -> float:
        return _IMPATIENCE[max(0, min(view.turn - self._last_progress, len(_IMPATIENCE) - 1))]


def _offered(view: View, kind: type[_Kind]) -> list[_Kind]:
    return [option for option in view.options if isinstance(option, kind)]
