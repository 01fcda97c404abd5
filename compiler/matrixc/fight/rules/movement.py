"""Movement: around obstacles, and never through a combat zone."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from matrixc.fight.arena import Hex
from matrixc.fight.effects import Box, Place
from matrixc.fight.rules.bonuses import dice_for
from matrixc.fight.rules.choices import MoveTo, Phase
from matrixc.fight.rules.events import Moved
from matrixc.fight.rules.hand import turn_over
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import Table

_CONTACT: dict[tuple[bool, bool], Literal["made", "kept", "broken"]] = {
    (False, True): "made",
    (True, True): "kept",
    (True, False): "broken",
}


def offer_moves(table: Table, seat: int) -> Sequence[MoveTo]:
    state = table.state
    fighter = state.fighters[seat]
    # Whether the Set winner stayed in contact or has just made it, the other is held there.
    if fighter.move == 0 or (seat != state.set_winner and state.in_contact):
        return ()
    turn_over(table, seat, Place.MOVE)
    steps = dice_for(state.setup, seat, fighter, Box.MOVE, fighter.move)
    return moves(state.setup, fighter.hex, state.fighters[1 - seat].hex, steps)


def move(table: Table, seat: int, choice: MoveTo) -> None:
    state = table.state
    fighter = state.fighters[seat]
    if choice.hex != fighter.hex:
        labels = state.setup.arena.labels
        start, was_in_contact = fighter.hex, state.in_contact
        fighter.hex = choice.hex
        contact = _CONTACT.get((was_in_contact, state.in_contact))
        table.tell(Moved(seat, labels[start], labels[choice.hex], contact))


def end_moves(table: Table) -> None:
    table.state.enter(Phase.FIGHT)


@lru_cache(maxsize=8192)
def moves(setup: Setup, start: Hex, opponent: Hex, steps: int) -> tuple[MoveTo, ...]:
    """Where a move of up to `steps` can end, nearest first, beginning with `start` itself."""
    neighbours = setup.arena.neighbours
    combat_zone = neighbours[opponent]
    taken = {start: 0}
    queue = [start]
    for at in queue:
        if taken[at] < steps and (at == start or at not in combat_zone):
            for beside in neighbours[at]:
                if beside not in taken and beside != opponent:
                    taken[beside] = taken[at] + 1
                    queue.append(beside)
    return tuple(map(_move_to, queue))


# The cached lists share these, which keeps a large arena's cache small.
_move_to = lru_cache(maxsize=None)(MoveTo)
