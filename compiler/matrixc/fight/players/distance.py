"""Measures how far apart the fighters are, and how much room each has to retreat."""

from functools import lru_cache
from typing import NamedTuple

from matrixc.fight.arena import Hex
from matrixc.fight.rules.movement import legal_moves
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import OFF_THE_BOARD
from matrixc.fight.rules.view import View

_MOST_ROOM = 2


class Spacing(NamedTuple):
    """Where the fighters stand, reduced to the distances that the expert plans with."""

    distance: int
    """The steps between the fighters on foot, around obstacles. Contact is 1."""
    detour: int
    """The steps that a shot saves by going straight."""
    my_room: int
    """How many hexes of distance I could add by retreating."""
    their_room: int


@lru_cache(maxsize=16384)
def spacing_between(setup: Setup, mine: Hex, theirs: Hex) -> Spacing:
    """Measure the spacing of fighters on these two hexes."""
    distance = _steps_from(setup, theirs)[mine]
    detour = distance - setup.arena.distance(mine, theirs)
    return Spacing(distance, detour, _room(setup, mine, theirs), _room(setup, theirs, mine))


def steps_to_opponent(view: View) -> list[int]:
    """Return each hex's steps to the opponent or, before it is placed, to its start zone."""
    if view.other.hex == OFF_THE_BOARD:
        return _steps_from(view.setup, *view.setup.arena.start_zones[1 - view.seat])
    return _steps_from(view.setup, view.other.hex)


@lru_cache(maxsize=1024)
def _steps_from(setup: Setup, *origins: Hex) -> list[int]:
    """Return the steps from `origins` to each hex. A hex that is cut off is further than any."""
    steps, hexes = setup.arena.walk(origins), len(setup.arena.cells)
    return [steps.get(at, hexes) for at in range(hexes)]


def is_penned(setup: Setup, one: Hex, other: Hex) -> bool:
    """Return whether the two stand in contact with no hex for either to step to."""
    neighbours = setup.arena.neighbours
    return neighbours[one] == (other,) and neighbours[other] == (one,)


def _room(setup: Setup, runner: Hex, chaser: Hex) -> int:
    steps = _steps_from(setup, chaser)
    furthest = max(steps[move.hex] for move in legal_moves(setup, runner, chaser, _MOST_ROOM))
    return furthest - steps[runner]
