"""Set, and the start of Go: who acts first, and the cards that are played from the hand."""

from __future__ import annotations

from collections.abc import Sequence

from matrixc.fight.effects import WinSet
from matrixc.fight.rules.choices import Pass, Phase, Play
from matrixc.fight.rules.combat import companion_shoots
from matrixc.fight.rules.events import SetWon
from matrixc.fight.rules.hand import distinct, play_from_hand, playable_in
from matrixc.fight.rules.state import Table
from matrixc.fight.tables import Companion


def offer_cards(table: Table, seat: int) -> Sequence[Play | Pass]:
    fighter = table.state.fighters[seat]
    places = playable_in(table.state.phase, fighter)
    cards = [card for card in fighter.hand if card.place in places]
    return (Pass(), *map(Play, distinct(cards))) if cards else ()


def pick_set_card(table: Table, seat: int, choice: Play | Pass) -> None:
    if isinstance(choice, Play):
        table.state.fighters[seat].set_card = choice.card


def decide_set(table: Table) -> None:
    state = table.state
    claims = []
    for seat, fighter in enumerate(state.fighters):
        if card := fighter.set_card:
            fighter.set_card = None
            play_from_hand(table, seat, card)
            if WinSet() in card.effects:
                claims.append(seat)
    if len(claims) == 1:
        won = SetWon(claims[0], "card")
    else:
        won = SetWon(table.chance.coin(), "cards cancel" if claims else "coin")
    state.set_winner = won.by
    table.tell(won)
    state.enter(Phase.GO if state.setup.advanced else Phase.MOVE)


def play_go_card(table: Table, seat: int, choice: Play | Pass) -> None:
    if isinstance(choice, Play):
        play_from_hand(table, seat, choice.card)
        if isinstance(choice.card, Companion):
            companion_shoots(table, seat, choice.card)
        table.state.queue = (seat, *table.state.queue)


def end_go_cards(table: Table) -> None:
    table.state.enter(Phase.MOVE)
