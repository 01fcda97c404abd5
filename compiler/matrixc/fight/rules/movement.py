"""Finds where a move can end, and the way that it takes."""

from collections.abc import Sequence
from functools import lru_cache

from matrixc.fight.arena import Arena, Hex
from matrixc.fight.rules.choices import MoveTo
from matrixc.fight.rules.setup import Setup

# The cached lists share these, which keeps a large arena's cache small.
_move_to = lru_cache(maxsize=None)(MoveTo)


@lru_cache(maxsize=8192)
def legal_moves(setup: Setup, start: Hex, opponent: Hex, steps: int) -> tuple[MoveTo, ...]:
    """Return where a move of up to `steps` can end, nearest first, beginning with `start`.

    A move goes around obstacles, and stops on entering the opponent's combat zone.
    """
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


@lru_cache(maxsize=512)
def routes(setup: Setup, start: Hex, opponent: Hex, steps: int) -> dict[Hex, tuple[Hex, ...]]:
    """Return the hexes that each legal move enters: the fewest with an `on enter`, then fewest."""
    arena = setup.arena
    combat_zone = arena.neighbours[opponent]
    best: dict[Hex, tuple[Hex, ...]] = {start: ()}
    fresh = dict(best)
    for _ in range(steps):
        # Each round adds a step to the ways that the last one found.
        ways, fresh = fresh, {}
        for at, way in ways.items():
            for beside in arena.neighbours[at] if at == start or at not in combat_zone else ():
                longer = (*way, beside)
                is_better = beside not in best or _sprung(arena, longer) < _sprung(
                    arena, best[beside]
                )
                if beside != opponent and is_better:
                    best[beside] = fresh[beside] = longer
    return best


def _sprung(arena: Arena, way: Sequence[Hex]) -> int:
    return len(arena.triggers.intersection(way))
