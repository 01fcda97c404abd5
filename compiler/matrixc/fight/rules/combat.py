"""Fighting: hand to hand, at range, and by a companion."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from matrixc.fight.effects import Box, Place, Save, Shoot, Trigger
from matrixc.fight.rules.bonuses import bonus, dice_for, in_force, range_of
from matrixc.fight.rules.choices import Pass, Strike
from matrixc.fight.rules.events import Attacked, Saved
from matrixc.fight.rules.hand import turn_over
from matrixc.fight.rules.instants import fire, take_hits
from matrixc.fight.rules.setup import InForce, only_when_wielded
from matrixc.fight.rules.state import State, Table
from matrixc.fight.tables import Companion, Weapon

_FISTS = Strike()


def count_hits(attack: Iterable[int], block: Iterable[int]) -> int:
    """The attack dice left when block dice cancel as many as they can, each an equal or lower."""
    unblocked = sorted(attack, reverse=True)
    for die in sorted(block):
        if unblocked and unblocked[-1] <= die:
            unblocked.pop()
    return len(unblocked)


def offer_strikes(table: Table, seat: int) -> Sequence[Strike | Pass]:
    state = table.state
    fighter = state.fighters[seat]
    if fighter.attack == 0 or fighter.paralyzed:
        return ()
    weapons = state.setup.weapons[seat]
    if state.in_contact:
        return (_FISTS, *map(Strike, weapons))
    distance = _distance(state)
    shots = [Strike(weapon) for weapon in weapons if distance <= (range_of(weapon.effects) or 0)]
    return (Pass(), *shots)


def strike(table: Table, seat: int, choice: Strike | Pass) -> None:
    if isinstance(choice, Pass):
        return
    state, weapon = table.state, choice.weapon
    fighter = state.fighters[seat]
    ranged = not state.in_contact
    dice = bonus(weapon.effects, Box.ATTACK) if weapon else 0
    if not ranged:
        turn_over(table, seat, Place.ATTACK)
    turn_over(table, 1 - seat, Place.BLOCK)
    if not ranged:
        dice = dice_for(state.setup, seat, fighter, Box.ATTACK, fighter.attack, dice)
    if _attack(table, seat, weapon, dice, ranged):
        fire(table, seat, Trigger.HIT, _wielded(weapon) + in_force(state.setup, seat, fighter))


def companion_shoots(table: Table, seat: int, companion: Companion) -> None:
    reach = range_of(companion.effects)
    if reach is not None and _distance(table.state) > reach:
        return
    for effect in companion.effects:
        if isinstance(effect, Shoot):
            turn_over(table, 1 - seat, Place.BLOCK)
            if _attack(table, seat, companion, effect.dice, ranged=True):
                fire(table, seat, Trigger.HIT, _wielded(companion))


def _attack(
    table: Table, seat: int, using: Weapon | Companion | None, dice: int, ranged: bool
) -> int:
    """Roll an attack against the block and the saves, and return the hits that it lands."""
    setup, other = table.state.setup, 1 - seat
    defender = table.state.fighters[other]
    guard = dice_for(setup, other, defender, Box.BLOCK, defender.block, -defender.spent)
    attack = table.chance.roll(max(0, dice))
    block = table.chance.roll(guard) if attack else ()
    hits = count_hits(attack, block)
    table.tell(Attacked(seat, using, ranged, attack, block, hits))
    if ranged:
        defender.spent += len(attack) - hits
    elif attack and not hits:
        fire(table, other, Trigger.BLOCK, in_force(setup, other, defender))
    hits = _after_saves(table, other, hits)
    take_hits(defender, hits)
    return hits


def _after_saves(table: Table, seat: int, hits: int) -> int:
    for source, effect in in_force(table.state.setup, seat, table.state.fighters[seat]):
        if hits and isinstance(effect, Save):
            rolls = table.chance.roll(min(hits, effect.hits))
            saved = sum(roll >= effect.lowest for roll in rolls)
            table.tell(Saved(seat, source, rolls, saved))
            hits -= saved
    return hits


def _wielded(card: Weapon | Companion | None) -> tuple[InForce, ...]:
    if card is None:
        return ()
    return tuple(InForce(card.name, effect) for effect in card.effects if only_when_wielded(effect))


def _distance(state: State) -> int:
    return state.setup.arena.distance(state.fighters[0].hex, state.fighters[1].hex)
