"""Finds where a move can end, and the way that it takes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from matrixc.fight.arena import Arena, Hex
from matrixc.fight.effects import Box, Condition, Moment, steps_at, steps_of
from matrixc.fight.quantities import COMBAT_ZONE
from matrixc.fight.rules.bonuses import VisibleFighter, dice_for, ground_at, with_verb, working_gear
from matrixc.fight.rules.choices import MoveTo
from matrixc.fight.rules.setup import InForce, Setup
from matrixc.fight.verbs.standing import IMMUNE
from matrixc.fight.verbs.values import Walker

# The cached lists share these, which keeps a large arena's cache small.
_move_to = lru_cache(maxsize=None)(MoveTo)


class Obstacles(NamedTuple):
    """The hexes of the other fighters. None can be entered, and an enemy has a combat zone."""

    enemies: tuple[Hex, ...]
    allies: tuple[Hex, ...] = ()


class _Way(NamedTuple):
    """The better of two ways sorts first."""

    harm: int
    length: int
    less_gain: int
    hexes: tuple[Hex, ...]


def obstacles_for(setup: Setup, seat: int, fighters: Sequence[VisibleFighter]) -> Obstacles:
    def hexes(seats: Sequence[int]) -> tuple[Hex, ...]:
        return tuple([fighters[each].hex for each in seats if each != seat and fighters[each].pool])

    seats = setup.seats
    if COMBAT_ZONE.casefold() in fighters[seat].notes.ignoring:
        return Obstacles((), hexes(list(seats)))
    return Obstacles(hexes(seats.enemies[seat]), hexes(seats.sides[seats.side_of[seat]]))


@lru_cache(maxsize=8192)
def legal_moves(setup: Setup, start: Hex, obstacles: Obstacles, steps: int) -> tuple[MoveTo, ...]:
    """Return where a move of up to `steps` can end, nearest first, beginning with `start`."""
    taken = {start: 0}
    queue = [start]
    for at in queue:
        if taken[at] < steps:
            for beside in _next_hexes(setup.arena, at, start, obstacles):
                if beside not in taken:
                    taken[beside] = taken[at] + 1
                    queue.append(beside)
    return tuple(map(_move_to, queue))


def routes(
    setup: Setup, seat: int, fighters: Sequence[VisibleFighter]
) -> dict[Hex, tuple[Hex, ...]]:
    """Return the hexes that each legal move enters.

    A move takes the way that harms this fighter least; of those, the shortest; and of those, the
    one that helps most.
    """
    fighter = fighters[seat]
    gear = working_gear(setup, seat, fighter) + fighter.boosts
    immune = [(effect.step.condition, source) for source, effect in with_verb(gear, IMMUNE)]
    walker = Walker(
        max(1, fighter.pool - fighter.hits),
        setup.duelists[seat].warrior.energy - fighter.pool,
        setup.advanced,
        frozenset(fighter.conditions),
        frozenset(each for each, _ in immune),
        frozenset(each for each, source in immune if source not in setup.uses[seat]),
    )
    steps = dice_for(setup, seat, fighter, Box.MOVE, fighter.move)
    triggers = tuple([(at, ground_at(setup, fighter, at)) for at in setup.arena.triggers])
    obstacles = obstacles_for(setup, seat, fighters)
    return _routes(setup, walker, triggers, fighter.hex, obstacles, steps)


@lru_cache(maxsize=512)
def _routes(
    setup: Setup,
    walker: Walker,
    triggers: tuple[tuple[Hex, tuple[InForce, ...]], ...],
    start: Hex,
    obstacles: Obstacles,
    steps: int,
) -> dict[Hex, tuple[Hex, ...]]:
    arena, ground = setup.arena, dict(triggers)
    # A second dose of a condition is free, so ways compete only if they bring the same ones.
    best = {(start, walker.conditions): _Way(0, 0, 0, ())}
    fresh = dict(best)
    for length in range(1, steps + 1):
        # Each round adds a step to the ways that the last one found.
        ways, fresh = fresh, {}
        for (at, conditions), way in ways.items():
            for beside in _next_hexes(arena, at, start, obstacles):
                harm, gain, after = 0, 0, conditions
                if beside in ground:
                    harm, gain, after = _entering(walker, ground[beside], conditions)
                longer = _Way(way.harm + harm, length, way.less_gain - gain, (*way.hexes, beside))
                if (known := best.get((beside, after))) is None or longer < known:
                    best[beside, after] = fresh[beside, after] = longer
    worst_first = sorted(((way, at) for (at, _), way in best.items()), reverse=True)
    return {at: way.hexes for way, at in worst_first}


@lru_cache(maxsize=4096)
def _entering(
    walker: Walker, lines: tuple[InForce, ...], conditions: frozenset[Condition]
) -> tuple[int, int, frozenset[Condition]]:
    """Return the harm and the gain of stepping on to a hex, and the conditions afterwards."""
    ground = [effect for _, effect in lines]
    sheltered = walker.always_immune | {step.condition for step in steps_of(ground, IMMUNE)}
    walker = walker._replace(conditions=conditions, always_immune=sheltered)
    for step in steps_at(ground, Moment.ENTER):
        walker = step.verb.walk(step, walker)
    return walker.harm, walker.gain, walker.conditions


def _next_hexes(arena: Arena, at: Hex, start: Hex, obstacles: Obstacles) -> list[Hex]:
    """Return where a move can step from `at`: nowhere, once it has entered a combat zone."""
    enemies, allies = obstacles
    if at != start and any(at in arena.neighbours[enemy] for enemy in enemies):
        return []
    return [beside for beside in arena.neighbours[at] if beside not in enemies + allies]
