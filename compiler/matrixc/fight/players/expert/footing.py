"""The arena as the expert plans on it: how far apart the fighters are, and their room to run."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from matrixc.fight.arena import Hex
from matrixc.fight.rules.movement import moves
from matrixc.fight.rules.setup import Setup

_MOST_ROOM = 2


class Footing(NamedTuple):
    distance: int
    """On foot, around obstacles. Contact is 1."""
    detour: int
    """How much shorter the way is for a shot."""
    my_room: int
    """How many hexes of distance I could add by retreating."""
    their_room: int


@lru_cache(maxsize=16384)
def footing(setup: Setup, mine: Hex, theirs: Hex) -> Footing:
    distance = steps_from(setup, theirs)[mine]
    detour = distance - setup.arena.distance(mine, theirs)
    return Footing(distance, detour, _room(setup, mine, theirs), _room(setup, theirs, mine))


@lru_cache(maxsize=1024)
def steps_from(setup: Setup, *origins: Hex) -> list[int]:
    """To each hex. One that is cut off is further than any other."""
    steps, hexes = setup.arena.walk(origins), len(setup.arena.cells)
    return [steps.get(at, hexes) for at in range(hexes)]


def is_penned(setup: Setup, one: Hex, other: Hex) -> bool:
    """Whether the two stand in contact with no hex for either to step to."""
    neighbours = setup.arena.neighbours
    return neighbours[one] == (other,) and neighbours[other] == (one,)


def _room(setup: Setup, runner: Hex, chaser: Hex) -> int:
    steps = steps_from(setup, chaser)
    furthest = max(steps[move.hex] for move in moves(setup, runner, chaser, _MOST_ROOM))
    return furthest - steps[runner]
