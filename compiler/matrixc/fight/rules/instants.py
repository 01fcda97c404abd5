"""Effects that happen once: hits, healing, and conditions coming and going."""

from __future__ import annotations

from collections.abc import Iterable

from matrixc.fight.effects import (
    Condition,
    Cure,
    Damage,
    Heal,
    Inflict,
    Instant,
    Target,
    Trigger,
    Triggered,
)
from matrixc.fight.rules.events import Afflicted, Cured, Damaged, Healed
from matrixc.fight.rules.setup import InForce
from matrixc.fight.rules.state import Fighter, Table


def take_hits(fighter: Fighter, hits: int) -> None:
    """Attack dice go at once; the pool pays at the end of the turn."""
    fighter.attack = max(0, fighter.attack - hits)
    fighter.hits += hits


def lift(fighter: Fighter, condition: Condition) -> None:
    fighter.conditions = tuple(held for held in fighter.conditions if held is not condition)


def aimed_at(seat: int, target: Target) -> int:
    return seat if target is Target.SELF else 1 - seat


def fire(table: Table, seat: int, trigger: Trigger, working: Iterable[InForce]) -> None:
    for source, effect in working:
        if isinstance(effect, Triggered) and effect.trigger is trigger:
            carry_out(table, seat, source, effect.effect)


def carry_out(table: Table, seat: int, source: str, instant: Instant) -> None:
    state = table.state
    fighter = state.fighters[seat]
    match instant:
        case Heal(dice):
            if healed := min(dice, state.setup.duelists[seat].warrior.energy - fighter.pool):
                fighter.pool += healed
                table.tell(Healed(seat, source, healed))
        case Cure(condition):
            if condition in fighter.conditions:
                lift(fighter, condition)
                table.tell(Cured(seat, source, condition))
        case Inflict(condition, target):
            _inflict(table, aimed_at(seat, target), source, condition)
        case Damage(dice, target):
            victim = aimed_at(seat, target)
            take_hits(state.fighters[victim], dice)
            table.tell(Damaged(victim, source, dice))


def _inflict(table: Table, seat: int, source: str, condition: Condition) -> None:
    fighter = table.state.fighters[seat]
    if condition in fighter.conditions:
        return
    fighter.conditions += (condition,)
    if condition is Condition.PARALYSIS:
        fighter.recovers_from = table.state.turn + 1
    table.tell(Afflicted(seat, source, condition))
