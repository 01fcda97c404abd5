"""Resolves attacks: hand to hand, at range, and by a companion."""

from collections.abc import Iterable, Sequence

from matrixc.fight.effects import Box, Place, Range, Save, Shoot, Trigger, Triggered
from matrixc.fight.rules.bonuses import block_dice, bonus, dice_for, in_force, range_of, shot_dice
from matrixc.fight.rules.cards import fire_triggers, take_hits, turn_over
from matrixc.fight.rules.choices import Pass, Strike
from matrixc.fight.rules.events import Attacked, OutOfRange, Saved
from matrixc.fight.rules.setup import InForce, only_when_wielded
from matrixc.fight.rules.state import Game, State
from matrixc.fight.tables import Companion, DeckCard, Weapon

_FISTS = Strike()


def count_hits(attack: Iterable[int], block: Iterable[int]) -> int:
    """Return the attack dice left once each block die has cancelled an equal or lower one."""
    unblocked = sorted(attack, reverse=True)
    for die in sorted(block):
        if unblocked and unblocked[-1] <= die:
            unblocked.pop()
    return len(unblocked)


def offer_strikes(game: Game, seat: int) -> Sequence[Strike | Pass]:
    """Offer fists and every weapon in contact; otherwise, the weapons in range or holding fire."""
    state = game.state
    fighter = state.fighters[seat]
    if fighter.attack == 0 or fighter.paralyzed:
        return ()
    weapons = state.setup.weapons[seat]
    if state.in_contact:
        return (_FISTS, *map(Strike, weapons))
    distance = _distance(state)
    shots = [Strike(weapon) for weapon in weapons if distance <= (range_of(weapon.effects) or 0)]
    return (Pass(), *shots)


def strike(game: Game, seat: int, choice: Strike | Pass) -> None:
    """Turn over the cards that an attack meets, roll it, and fire its `on hit` effects."""
    if isinstance(choice, Pass):
        return
    state, weapon = game.state, choice.weapon
    fighter = state.fighters[seat]
    ranged = not state.in_contact
    dice = bonus(weapon.effects, Box.ATTACK) if weapon else 0
    if not ranged:
        turn_over(game, seat, Place.ATTACK)
    turn_over(game, 1 - seat, Place.BLOCK)
    if ranged:
        dice = shot_dice(fighter, dice)
    else:
        dice = dice_for(state.setup, seat, fighter, Box.ATTACK, fighter.attack, dice)
    if _attack(game, seat, weapon, dice, ranged):
        fire_triggers(
            game, seat, Trigger.HIT, _wielded(weapon) + in_force(state.setup, seat, fighter)
        )


def is_wasted(game: Game, seat: int, card: DeckCard) -> bool:
    """Return whether the card is a companion that does nothing but shoot, and is out of range."""
    return (
        isinstance(card, Companion)
        and _is_out_of_range(game.state, card)
        and all(isinstance(effect, Shoot | Range | Triggered) for effect in card.effects)
    )


def _is_out_of_range(state: State, companion: Companion) -> bool:
    reach = range_of(companion.effects)
    return reach is not None and _distance(state) > reach


def companion_shoots(game: Game, seat: int, companion: Companion) -> None:
    """Roll each of a companion's shots, if the opponent is in its range."""
    if _is_out_of_range(game.state, companion):
        game.tell(OutOfRange(seat, companion.name))
        return
    for effect in companion.effects:
        if isinstance(effect, Shoot):
            turn_over(game, 1 - seat, Place.BLOCK)
            dice = shot_dice(game.state.fighters[seat], effect.dice)
            if _attack(game, seat, companion, dice, ranged=True):
                fire_triggers(game, seat, Trigger.HIT, _wielded(companion))


def _attack(
    game: Game, seat: int, using: Weapon | Companion | None, dice: int, ranged: bool
) -> int:
    """Roll an attack against the block and the saves, and return the hits that it lands."""
    setup, other = game.state.setup, 1 - seat
    defender = game.state.fighters[other]
    guard = block_dice(setup, other, defender, ranged)
    attack = game.chance.roll(dice)
    block = game.chance.roll(guard) if attack else ()
    hits = count_hits(attack, block)
    game.tell(Attacked(seat, using, ranged, attack, block, hits))
    if ranged:
        defender.spent += len(attack) - hits
    elif attack and not hits:
        fire_triggers(game, other, Trigger.BLOCK, in_force(setup, other, defender))
    hits = _after_saves(game, other, hits)
    if ranged:
        defender.hits += hits
    else:
        take_hits(defender, hits)
    return hits


def _after_saves(game: Game, seat: int, hits: int) -> int:
    """Roll the fighter's saves, and return the hits that are left."""
    for source, effect in in_force(game.state.setup, seat, game.state.fighters[seat]):
        if hits and isinstance(effect, Save):
            rolls = game.chance.roll(min(hits, effect.hits))
            saved = sum(roll >= effect.lowest for roll in rolls)
            game.tell(Saved(seat, source, rolls, saved))
            hits -= saved
    return hits


def _wielded(card: Weapon | Companion | None) -> tuple[InForce, ...]:
    """Return the effects that a card has only while it is attacked with."""
    if card is None:
        return ()
    return tuple(InForce(card.name, effect) for effect in card.effects if only_when_wielded(effect))


def _distance(state: State) -> int:
    return state.setup.arena.distance(state.fighters[0].hex, state.fighters[1].hex)
