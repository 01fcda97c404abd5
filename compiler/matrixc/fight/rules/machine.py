"""The state machine. A match runs by itself from one real choice to the next, then waits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from matrixc.fight.rules import combat, duel, end_game, initiative, movement, ready
from matrixc.fight.rules.chance import Chance
from matrixc.fight.rules.choices import Choice, IllegalChoiceError, Pass, Phase, Prepare
from matrixc.fight.rules.events import Event
from matrixc.fight.rules.hand import playable_in
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import State, Table
from matrixc.fight.tables import HAND_SIZE


class _Rules(NamedTuple):
    """A phase: each seat in the queue is offered its options and takes one; then it closes."""

    offer: Callable[[Table, int], Sequence[Choice]]
    take: Callable[[Table, int, Any], None]
    close: Callable[[Table], None]


def _begin_play(table: Table) -> None:
    duel.deal(table)
    ready.begin_turn(table)


_PHASES = {
    Phase.START: _Rules(duel.offer_start_hexes, duel.take_start_hex, _begin_play),
    Phase.DISCARD: _Rules(ready.offer_discards, ready.discard, ready.end_discards),
    Phase.PREPARE: _Rules(ready.offer_preparations, ready.prepare, ready.show_preparations),
    Phase.ALLOCATE: _Rules(ready.offer_allocations, ready.allocate, ready.show_allocations),
    Phase.SET: _Rules(initiative.offer_cards, initiative.pick_set_card, initiative.decide_set),
    Phase.GO: _Rules(initiative.offer_cards, initiative.play_go_card, initiative.end_go_cards),
    Phase.MOVE: _Rules(movement.offer_moves, movement.move, movement.end_moves),
    Phase.FIGHT: _Rules(combat.offer_strikes, combat.strike, end_game.end_turn),
}

_NO_CARD: dict[Phase, Choice] = {Phase.PREPARE: Prepare(), Phase.SET: Pass(), Phase.GO: Pass()}


def start(setup: Setup, chance: Chance) -> tuple[State, list[Event]]:
    """A new match, at its first choice."""
    events: list[Event] = []
    state = State(setup, duel.fresh_fighters(setup), setup.best_of, replays_left=duel.MAX_REPLAYS)
    table = Table(state, chance, events.append)
    duel.begin_duel(table)
    run_on(table)
    return state, events


def step(state: State, choice: Choice, chance: Chance) -> tuple[State, list[Event]]:
    """The match at its next choice, and what happened on the way. `state` is left as it was."""
    events: list[Event] = []
    after = state.copy()
    advance(Table(after, chance, events.append), choice)
    return after, events


def advance(table: Table, choice: Choice) -> None:
    """`step` in place, for a caller that has no more use for the old state."""
    state = table.state
    if state.over:
        raise IllegalChoiceError("the match is over")
    if choice not in state.options:
        raise IllegalChoiceError(f"that is not a legal choice in the {state.phase} phase")
    seat, state.queue, state.options = state.queue[0], state.queue[1:], ()
    _PHASES[state.phase].take(table, seat, choice)
    run_on(table)


def run_on(table: Table) -> None:
    """Play until someone has more than one option, or the match is over."""
    state = table.state
    while not state.over:
        offer, take, close = _PHASES[state.phase]
        if not state.queue:
            close(table)
            continue
        seat = state.queue[0]
        options = offer(table, seat)
        if len(options) > 1:
            state.options = options
            return
        if state.setup.discreet and _skipping_would_tell(state, seat):
            state.options = options or (_NO_CARD[state.phase],)
            return
        state.queue = state.queue[1:]
        if options:
            take(table, seat, options[0])


def _skipping_would_tell(state: State, seat: int) -> bool:
    """Whether, for all that the opponent knows, this seat has a choice of cards to make."""
    fighter = state.fighters[seat]
    if state.phase is Phase.DISCARD:
        return len(fighter.hand) > HAND_SIZE
    if not fighter.hand:
        return False
    places = playable_in(state.phase, fighter)
    unseen = fighter.deck + fighter.hand + fighter.face_down + fighter.discarded
    return any(card.place in places for card in unseen)
