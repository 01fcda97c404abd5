"""Spreads the sides round an arena's edge, where its start zones cannot hold them."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import combinations

from matrixc.fight.arena import Arena, Hex

_TRIES = 12

_Steps = Callable[[Hex], dict[Hex, int]]


@lru_cache(maxsize=256)
def spread(arena: Arena, sizes: tuple[int, ...]) -> tuple[tuple[Hex, ...], ...]:
    """Return start hexes for sides of these sizes: allies together, and enemies far apart."""
    steps: _Steps = cache(lambda at: arena.walk([at]))
    floor, edge = arena.floor, _edge(arena)
    plain = {at for at in floor if arena.effects_at[at] == arena.effects}
    best_first = [at for at in floor if at in edge & plain], [at for at in floor if at in edge]
    places = next(each for each in (*best_first, floor) if len(each) >= len(sizes))
    tries = [
        _far_apart(first, places, len(sizes), steps)
        for first in places[:: -(-len(places) // _TRIES)]
    ]
    zones = [[at] for at in max(tries, key=lambda anchors: _gaps(anchors, steps))]
    free = set(floor) - {zone[0] for zone in zones}
    for size in range(2, max(sizes) + 1):
        for zone in (zone for zone, needs in zip(zones, sizes, strict=True) if needs >= size):
            *_, nearest = min((steps(zone[0])[h], h not in plain, h not in edge, h) for h in free)
            zone.append(nearest)
            free.remove(nearest)
    return tuple(map(tuple, zones))


def _edge(arena: Arena) -> set[Hex]:
    """Return the hexes beside the end of the map, or beside a wall that reaches it."""
    bare = Arena(arena.name, arena.rows)
    rim = {at for at, beside in enumerate(bare.neighbours) if len(beside) < 6}
    queue = list(rim)
    for at in queue:
        if at in arena.blocked:
            queue += set(bare.neighbours[at]) - rim
            rim.update(bare.neighbours[at])
    return rim


def _far_apart(first: Hex, places: Sequence[Hex], count: int, steps: _Steps) -> list[Hex]:
    """Add the furthest place until there are enough, and then move each while that gains."""

    def furthest(others: Sequence[Hex]) -> Hex:
        return max(places, key=lambda at: sorted(steps(each)[at] for each in others))

    anchors = [first]
    while len(anchors) < count:
        anchors.append(furthest(anchors))
    while True:
        rests = [[each for each in anchors if each != moved] for moved in anchors]
        best = max(([*rest, furthest(rest)] for rest in rests), key=lambda a: _gaps(a, steps))
        if _gaps(best, steps) <= _gaps(anchors, steps):
            return anchors
        anchors = best


def _gaps(anchors: Sequence[Hex], steps: _Steps) -> list[int]:
    return sorted(steps(one)[other] for one, other in combinations(anchors, 2))
