"""How a duel begins and ends, and how duels add up to a match."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from matrixc.fight.rules.choices import MoveTo, Phase
from matrixc.fight.rules.events import DuelBegan, DuelEnded, Entered, MatchEnded
from matrixc.fight.rules.hand import draw
from matrixc.fight.rules.setup import SEATS, Setup
from matrixc.fight.rules.state import Fighter, Table
from matrixc.fight.tables import HAND_SIZE

# An arena can be deadly enough to take both fighters every time.
MAX_REPLAYS = 10


def fresh_fighters(setup: Setup) -> tuple[Fighter, Fighter]:
    first, second = setup.duelists
    return Fighter(first.warrior.energy), Fighter(second.warrior.energy)


def begin_duel(table: Table) -> None:
    state = table.state
    state.fighters = fresh_fighters(state.setup)
    state.turn, state.set_winner = 0, None
    table.tell(DuelBegan(len(state.results) + 1))
    state.enter(Phase.START)


def offer_start_hexes(table: Table, seat: int) -> Sequence[MoveTo]:
    return tuple(map(MoveTo, table.state.setup.arena.start_zones[seat]))


def take_start_hex(table: Table, seat: int, choice: MoveTo) -> None:
    table.state.fighters[seat].hex = choice.hex
    table.tell(Entered(seat, table.state.setup.arena.labels[choice.hex]))


def deal(table: Table) -> None:
    for seat in SEATS:
        deck = list(table.state.setup.decks[seat])
        table.chance.shuffle(deck)
        table.state.fighters[seat].deck = tuple(deck)
        draw(table, seat, HAND_SIZE)


def end_duel(
    table: Table, winner: int | None, how: Literal["knock-out", "double knock-out", "turn limit"]
) -> None:
    state = table.state
    replayed = how == "double knock-out" and state.replays_left > 0
    table.tell(DuelEnded(winner, how, replayed))
    if replayed:
        state.replays_left -= 1
    else:
        state.results += (winner,)
    if len(state.results) == state.best_of or 2 * max(state.wins) > state.best_of:
        state.over, state.queue = True, ()
        table.tell(MatchEnded(state.winner, state.wins))
    else:
        begin_duel(table)
