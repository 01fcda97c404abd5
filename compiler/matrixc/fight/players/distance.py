"""Measures how far apart the fighters are, and how much room each has to retreat."""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import chain
from typing import NamedTuple

from matrixc.fight.arena import Hex
from matrixc.fight.rules.movement import Obstacles, legal_moves
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import OFF_THE_BOARD
from matrixc.fight.rules.view import View

_MOST_ROOM = 2

Tolls = frozenset[tuple[Hex, int]]
"""Extra path costs: each harmful hex, with the steps that crossing it adds."""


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
def spacing_between(setup: Setup, mine: Hex, theirs: Hex, tolls: Tolls = frozenset()) -> Spacing:
    """Measure the spacing of fighters on these two hexes."""
    distance = _steps_from(setup, tolls, theirs)[mine]
    detour = distance - setup.arena.distance(mine, theirs)
    return Spacing(distance, detour, _room(setup, mine, theirs), _room(setup, theirs, mine))


def steps_to_enemy(view: View, tolls: Tolls = frozenset()) -> list[int]:
    """Return each hex's steps to the nearest enemy or, until all are placed, to their zones."""
    setup, fighters = view.setup, view.fighters
    if len(fighters) == 2 and view.other.hex != OFF_THE_BOARD:
        return _steps_from(setup, tolls, view.other.hex)
    enemies = [each for each in setup.seats.enemies[view.seat] if fighters[each].pool]
    if view.turn:
        return _steps_from(setup, tolls, *[fighters[each].hex for each in enemies])
    zones = [setup.arena.start_zones[side] for side in setup.seats.sides_of(enemies)]
    return _steps_from(setup, tolls, *chain(*zones))


@lru_cache(maxsize=1024)
def steps_from(setup: Setup, origin: Hex) -> list[int]:
    return _steps_from(setup, frozenset(), origin)


@lru_cache(maxsize=1024)
def _steps_from(setup: Setup, tolls: Tolls, *origins: Hex) -> list[int]:
    """Return the steps from `origins` to each hex. A hex that is cut off is further than any."""
    extra, arena = dict(tolls), setup.arena
    steps = dict.fromkeys(origins, 0)
    queue = [(1, beside) for at in origins for beside in arena.neighbours[at]]
    queue.sort()
    while queue:
        taken, at = heappop(queue)
        if at not in steps:
            steps[at] = taken
            for beside in arena.neighbours[at]:
                heappush(queue, (taken + 1 + extra.get(at, 0), beside))
    cut_off = len(arena.cells) + sum(extra.values())
    return [steps.get(at, cut_off) for at in range(len(arena.cells))]


def is_boxed_in(setup: Setup, one: Hex, other: Hex) -> bool:
    """Return whether the two stand in contact with no hex for either to step to."""
    neighbours = setup.arena.neighbours
    return neighbours[one] == (other,) and neighbours[other] == (one,)


def _room(setup: Setup, runner: Hex, chaser: Hex) -> int:
    steps = steps_from(setup, chaser)
    moves = legal_moves(setup, runner, Obstacles((chaser,)), _MOST_ROOM)
    furthest = max(steps[move.hex] for move in moves)
    return furthest - steps[runner]
