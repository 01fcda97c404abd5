"""Reads from a view each fighter's state, and what the ground would do to it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from matrixc.core.rule import Who
from matrixc.fight.arena import Hex
from matrixc.fight.effects import Condition, Effect, Step, steps_of
from matrixc.fight.players.distance import Spacing, Tolls, spacing_between
from matrixc.fight.players.expert.card_values import entry_value, value_of
from matrixc.fight.rules.bonuses import in_force
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import OFF_THE_BOARD
from matrixc.fight.rules.view import SeenFighter, View
from matrixc.fight.verbs.instants import INFLICT
from matrixc.fight.verbs.standing import IMMUNE
from matrixc.fight.verbs.values import CARDS_THAT_COUNT, Health, Situation

# A hazard is worth walking around by this many steps for each die that it takes, up to a limit.
_STEPS_A_DIE = 1.5
_LONGEST_WAY_ROUND = 4


class _Risks(NamedTuple):
    """What can happen to a fighter in this match, so that each turn looks for nothing else."""

    threats: tuple[Condition, ...]
    may_be_immune: bool
    shove: int
    """The most hexes that an enemy can push or pull."""


def health_of_both(view: View) -> tuple[Health, Health]:
    setup, seat, me, other = view.setup, view.seat, view.me, view.other
    return _health(setup, seat, me, other.hex), _health(setup, view.other_seat, other, me.hex)


def immunities(effects: Iterable[Effect]) -> tuple[Condition, ...]:
    return tuple([step.condition for step in steps_of(effects, IMMUNE)])


@lru_cache(maxsize=4096)
def shoved(setup: Setup, victim: Health, by: Hex, start: Hex, hexes: int) -> tuple[float, ...]:
    """Return the dice that a fighter loses by being pushed 1, 2... `hexes`. Negative ones pull."""
    ground, situation = setup.arena.effects_at, Situation(victim, striking=0.5, guarding=0.5)
    losses, entered = [], 0.0
    for at in setup.arena.shove(by, start, hexes):
        entered += entry_value(ground[at], situation)
        gain = entered + value_of(ground[at], situation) - value_of(ground[start], situation)
        losses.append(round(min(-gain, victim.pool), 1))
    return tuple(losses)


def spacing_of(view: View) -> Spacing:
    return spacing_between(view.setup, view.me.hex, view.other.hex, tolls(view.setup, view.seat))


@lru_cache(maxsize=256)
def tolls(setup: Setup, seat: int) -> Tolls:
    """Return the extra steps that the seat's fighter would take to keep off each harmful hex."""
    immune = immunities(effect for _, effect in setup.gear[seat])
    situation = Situation(Situation().me._replace(immune=immune))
    harms = {at: -entry_value(setup.arena.effects_at[at], situation) for at in setup.arena.triggers}
    return frozenset(
        (at, min(round(_STEPS_A_DIE * harm), _LONGEST_WAY_ROUND))
        for at, harm in harms.items()
        if harm > 0
    )


def _health(setup: Setup, seat: int, fighter: SeenFighter, opponent: Hex) -> Health:
    threats, may_be_immune, shove = _risks(setup, seat)
    immune: tuple[Condition, ...] = ()
    if may_be_immune:
        immune = immunities([effect for _, effect in in_force(setup, seat, fighter)])
    health = Health(
        fighter.pool - fighter.hits,
        setup.duelists[seat].warrior.energy - fighter.pool,
        fighter.conditions,
        fighter.ready_pool,
        min(fighter.hand_size, CARDS_THAT_COUNT),
        min(fighter.deck_size, CARDS_THAT_COUNT),
        threats,
        immune,
    )
    if not shove or OFF_THE_BOARD in (fighter.hex, opponent):
        return health
    pushed, pulled = (shoved(setup, health, opponent, fighter.hex, n) for n in (shove, -shove))
    return health._replace(pushed=pushed, pulled=pulled)


@lru_cache(maxsize=256)
def _risks(setup: Setup, seat: int) -> _Risks:
    def steps_held(*seats: int) -> set[Step]:
        cards = [card for each in seats for card in setup.laid_out[each] + setup.decks[each]]
        return {step for card in cards for effect in card.effects for step in effect.steps}

    mine, theirs = steps_held(seat), steps_held(*setup.seats.enemies[seat])
    ground = {step for _, effect in setup.ground_lines for step in effect.steps}
    threats = [
        condition
        for condition in Condition
        if INFLICT(condition, Who.OTHER).step in theirs
        or INFLICT(condition, Who.SELF).step in ground
    ]
    shoves = [step.amount for step in theirs if step.verb.shoves]
    may_be_immune = any(step.verb is IMMUNE for step in mine | ground)
    return _Risks(tuple(threats), may_be_immune, max(shoves, default=0))
