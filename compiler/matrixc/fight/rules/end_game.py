"""End Game: hits come out of the pools, conditions are rolled, and someone may be out."""

from __future__ import annotations

from matrixc.fight.effects import Condition, Trigger
from matrixc.fight.rules.bonuses import in_force
from matrixc.fight.rules.duel import end_duel
from matrixc.fight.rules.events import ConditionRolled, Discarded, PoolFell
from matrixc.fight.rules.instants import fire, lift
from matrixc.fight.rules.ready import begin_turn
from matrixc.fight.rules.state import Table


def end_turn(table: Table) -> None:
    state = table.state
    _clear_boxes(table)
    if _settle(table):
        return
    # Gathered first, so that neither fighter's effects can switch the other's gear off.
    working = [in_force(state.setup, seat, fighter) for seat, fighter in enumerate(state.fighters)]
    for seat in state.order:
        fire(table, seat, Trigger.END_OF_TURN, working[seat])
    for seat in state.order:
        _roll_conditions(table, seat)
    if _settle(table):
        return
    if state.turn >= state.setup.max_turns:
        end_duel(table, None, "turn limit")
    else:
        begin_turn(table)


def _clear_boxes(table: Table) -> None:
    for seat, fighter in enumerate(table.state.fighters):
        fighter.move = fighter.attack = fighter.block = fighter.spent = 0
        fighter.boosts = ()
        if unused := fighter.face_down:
            fighter.face_down = ()
            fighter.discarded += unused
            table.tell(Discarded(seat, len(unused), True, unused))


def _settle(table: Table) -> bool:
    """Take the hits out of both pools at once, and say whether that ended the duel."""
    first, second = table.state.fighters
    for seat, fighter in enumerate((first, second)):
        if fighter.hits:
            lost = min(fighter.hits, fighter.pool)
            fighter.pool -= lost
            fighter.hits = 0
            table.tell(PoolFell(seat, lost, fighter.pool))
    if first.pool and second.pool:
        return False
    if first.pool or second.pool:
        end_duel(table, 0 if first.pool else 1, "knock-out")
    else:
        end_duel(table, None, "double knock-out")
    return True


def _roll_conditions(table: Table, seat: int) -> None:
    fighter = table.state.fighters[seat]
    for condition in fighter.conditions:
        paralysis = condition is Condition.PARALYSIS
        if paralysis and table.state.turn < fighter.recovers_from:
            continue
        (roll,) = table.chance.roll(1)
        ended = roll > 1 if paralysis else roll % 2 == 1
        table.tell(ConditionRolled(seat, condition, roll, ended))
        if ended:
            lift(fighter, condition)
        elif not paralysis:
            fighter.hits += 1
