"""Steps a match from one choice to the next, making by itself any choice that is forced."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, assert_never

from matrixc.fight.rules import aims, combat, phases
from matrixc.fight.rules.cards import playable_in
from matrixc.fight.rules.choices import Aim, Choice, IllegalChoiceError, Pass, Phase, Prepare
from matrixc.fight.rules.events import Event
from matrixc.fight.rules.pauses import with_questions
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import Chance, Game, Pending, State
from matrixc.fight.tables import HAND_SIZE

# What a seat that is asked only for secrecy's sake answers.
_NO_CARD: dict[Phase, Choice] = {Phase.PREPARE: Prepare(), Phase.SET: Pass(), Phase.GO: Pass()}


class _Rules(NamedTuple):
    """The three functions of a phase, as `phases` describes them."""

    offer: Callable[[Game, int], Sequence[Choice]]
    take: Callable[[Game, int, Any], None]
    close: Callable[[Game], None]


@cache
def _rules_of(phase: Phase) -> _Rules:
    match phase:
        case Phase.START:
            return _Rules(phases.offer_start_hexes, phases.take_start_hex, phases.deal)
        case Phase.DISCARD:
            return _Rules(phases.offer_discards, phases.discard, phases.end_discards)
        case Phase.PREPARE:
            return _Rules(phases.offer_preparations, phases.prepare, phases.show_preparations)
        case Phase.ALLOCATE:
            return _Rules(phases.offer_allocations, phases.allocate, phases.show_allocations)
        case Phase.SET:
            return _Rules(phases.offer_cards, phases.pick_set_card, phases.decide_set)
        case Phase.GO:
            return _Rules(phases.offer_cards, phases.play_go_card, phases.end_go_cards)
        case Phase.MOVE:
            return _Rules(phases.offer_moves, phases.move, phases.end_moves)
        case Phase.FIGHT:
            return _Rules(combat.offer_strikes, combat.strike, phases.end_turn)
        case Phase.AIM:  # The phase that it interrupts goes on, so it is never closed.
            return _Rules(aims.offer_aims, _take_aim, lambda _: None)
        case Phase.MAY:
            raise AssertionError("`pauses` puts a card's question, and takes its answer")
        case _:
            assert_never(phase)


def start(setup: Setup, chance: Chance) -> tuple[State, list[Event]]:
    """Return a new match at its first choice, and the events so far."""
    events: list[Event] = []
    state = State(setup, phases.fresh_fighters(setup), replays_left=phases.MAX_REPLAYS)
    game = Game(state, chance, events.append)
    with_questions(game, None, _begin)
    return state, events


def _begin(game: Game, _: None) -> None:
    phases.begin_duel(game)
    run_to_choice(game)


def step(state: State, choice: Choice, chance: Chance) -> tuple[State, list[Event]]:
    """Return the match at its next choice, and the events on the way. `state` is not changed."""
    events: list[Event] = []
    after = state.copy()
    advance(Game(after, chance, events.append), choice)
    return after, events


def advance(game: Game, choice: Choice) -> None:
    """Do what `step` does in place, for a caller that has no more use for the old state."""
    state = game.state
    if state.over:
        raise IllegalChoiceError("the match is over")
    if choice not in state.options:
        raise IllegalChoiceError(f"that is not a legal choice in the {state.phase} phase")
    if state.setup.composes:
        with_questions(game, choice, _play if not state.paused or state.paused.choice else _begin)
    else:
        _play(game, choice)


def _play(game: Game, choice: Choice) -> None:
    state = game.state
    seat, state.queue, state.options = state.queue[0], state.queue[1:], ()
    _take(game, seat, choice)
    run_to_choice(game)


def _take(game: Game, seat: int, choice: Choice) -> None:
    """Carry out a choice, or put it aside until its enemy is picked."""
    state = game.state
    if len(state.fighters) > 2 and aims.targets(state, seat, choice):
        state.pending = Pending(state.phase, choice)
        state.phase, state.queue = Phase.AIM, (seat, *state.queue)
    else:
        _rules_of(state.phase).take(game, seat, choice)


def _take_aim(game: Game, seat: int, aim: Aim) -> None:
    state = game.state
    assert state.pending
    (state.phase, choice), state.pending = state.pending, None
    state.fighters[seat].aim = aim.seat
    _rules_of(state.phase).take(game, seat, choice)


def run_to_choice(game: Game) -> None:
    """Play until someone has more than one option, or the match is over."""
    state = game.state
    while not state.over:
        offer, _, close = _rules_of(state.phase)
        if not state.queue:
            close(game)
            continue
        seat = state.queue[0]
        options = offer(game, seat)
        if len(options) > 1:
            state.options = options
            return
        if state.setup.discreet and _skipping_would_tell(state, seat):
            state.options = options or (_NO_CARD[state.phase],)
            return
        state.queue = state.queue[1:]
        if options:
            _take(game, seat, options[0])


def _skipping_would_tell(state: State, seat: int) -> bool:
    """Return whether skipping this seat would tell the others something about its hand."""
    fighter = state.fighters[seat]
    if state.phase is Phase.DISCARD:
        return len(fighter.hand) > HAND_SIZE
    if not fighter.hand:
        return False
    places = playable_in(state.phase, fighter.paralyzed)
    unseen = fighter.deck + fighter.hand + fighter.face_down + fighter.discarded
    return any(card.place in places for card in unseen)
