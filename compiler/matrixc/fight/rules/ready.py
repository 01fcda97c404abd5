"""Ready: draw, discard, lay cards face down, and allocate dice."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from matrixc.fight.rules.choices import Allocate, Allocations, Discard, Phase, Prepare
from matrixc.fight.rules.events import Allocated, Discarded, Prepared, TurnBegan
from matrixc.fight.rules.hand import distinct, draw, playable_in, without
from matrixc.fight.rules.setup import SEATS
from matrixc.fight.rules.state import Table
from matrixc.fight.tables import HAND_SIZE, Action


def begin_turn(table: Table) -> None:
    state = table.state
    first, second = state.fighters
    labels = state.setup.arena.labels
    state.turn += 1
    state.set_winner = None
    table.tell(
        TurnBegan(
            state.turn,
            (first.pool, second.pool),
            (labels[first.hex], labels[second.hex]),
            (first.conditions, second.conditions),
        )
    )
    if state.setup.advanced:
        for seat in SEATS:
            draw(table, seat, 1)
    state.enter(Phase.DISCARD if state.setup.advanced else Phase.ALLOCATE)


def offer_discards(table: Table, seat: int) -> Sequence[Discard]:
    hand = table.state.fighters[seat].hand
    return tuple(map(Discard, distinct(hand))) if len(hand) > HAND_SIZE else ()


def discard(table: Table, seat: int, choice: Discard) -> None:
    fighter = table.state.fighters[seat]
    fighter.hand = without(fighter.hand, choice.card)
    fighter.discarded += (choice.card,)
    table.tell(Discarded(seat, 1, False, (choice.card,)))


def end_discards(table: Table) -> None:
    table.state.enter(Phase.PREPARE)


def offer_preparations(table: Table, seat: int) -> Sequence[Prepare]:
    fighter = table.state.fighters[seat]
    actions = [card for card in distinct(fighter.hand) if isinstance(card, Action)]
    fits = [
        [None, *[card for card in actions if card.timing is box]]
        for box in playable_in(Phase.PREPARE, fighter)
    ]
    return tuple([Prepare(tuple(filter(None, cards))) for cards in product(*fits)])


def prepare(table: Table, seat: int, choice: Prepare) -> None:
    fighter = table.state.fighters[seat]
    fighter.face_down = choice.cards
    for card in choice.cards:
        fighter.hand = without(fighter.hand, card)


def show_preparations(table: Table) -> None:
    for seat, fighter in enumerate(table.state.fighters):
        if cards := fighter.face_down:
            table.tell(Prepared(seat, tuple([card.timing for card in cards]), cards))
    table.state.enter(Phase.ALLOCATE)


def offer_allocations(table: Table, seat: int) -> Sequence[Allocate]:
    fighter = table.state.fighters[seat]
    return () if fighter.paralyzed else Allocations(fighter.pool)


def allocate(table: Table, seat: int, choice: Allocate) -> None:
    fighter = table.state.fighters[seat]
    fighter.move, fighter.attack, fighter.block = choice.move, choice.attack, choice.block


def show_allocations(table: Table) -> None:
    for seat, fighter in enumerate(table.state.fighters):
        if not fighter.paralyzed:
            table.tell(Allocated(seat, fighter.move, fighter.attack, fighter.block))
    table.state.enter(Phase.SET)
