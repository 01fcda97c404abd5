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
    """Return where a move of up to `steps` can end, nearest first, beginning with `start`."""
    taken = {start: 0}
    queue = [start]
    for at in queue:
        if taken[at] < steps:
            for beside in _next_hexes(setup.arena, at, start, opponent):
                if beside not in taken:
                    taken[beside] = taken[at] + 1
                    queue.append(beside)
    return tuple(map(_move_to, queue))


@lru_cache(maxsize=512)
def routes(setup: Setup, start: Hex, opponent: Hex, steps: int) -> dict[Hex, tuple[Hex, ...]]:
    """Return the hexes that each legal move enters: the fewest with an `on enter`, then fewest."""
    arena = setup.arena
    best: dict[Hex, tuple[Hex, ...]] = {start: ()}
    fresh = dict(best)
    for _ in range(steps):
        # Each round adds a step to the ways that the last one found.
        ways, fresh = fresh, {}
        for at, way in ways.items():
            for beside in _next_hexes(arena, at, start, opponent):
                longer, known = (*way, beside), best.get(beside)
                if known is None or _triggers_on(arena, longer) < _triggers_on(arena, known):
                    best[beside] = fresh[beside] = longer
    return best


def _next_hexes(arena: Arena, at: Hex, start: Hex, opponent: Hex) -> list[Hex]:
    """Return where a move can step from `at`: nowhere, once it has entered the combat zone."""
    if at != start and at in arena.neighbours[opponent]:
        return []
    return [beside for beside in arena.neighbours[at] if beside != opponent]


def _triggers_on(arena: Arena, way: Sequence[Hex]) -> int:
    return len(arena.triggers.intersection(way))
