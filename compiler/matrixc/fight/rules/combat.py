"""Resolves attacks: hand to hand, at range, and by a companion."""

from collections.abc import Iterable, Sequence

from matrixc.fight.effects import Box, Moment, Place, holding, steps_of
from matrixc.fight.rules.bonuses import (
    active,
    block_dice,
    bonus,
    dice_for,
    guarding,
    in_force,
    range_of,
    shot_dice,
    works,
)
from matrixc.fight.rules.cards import is_part_of_shot, turn_over
from matrixc.fight.rules.choices import Pass, Strike
from matrixc.fight.rules.events import Attacked, HeldBack, OutOfRange, Saved
from matrixc.fight.rules.moments import fire
from matrixc.fight.rules.rerolls import reroll
from matrixc.fight.rules.setup import InForce, only_when_wielded
from matrixc.fight.rules.state import Fighter, Game, State
from matrixc.fight.rules.uses import free_first, spend_for_dice, spend_for_help, spend_use
from matrixc.fight.tables import Companion, DeckCard, Weapon
from matrixc.fight.verbs.standing import SAVE, SHOOT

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
    if fighter.attack == 0:
        if fighter.disarmed:
            game.tell(HeldBack(seat, "disarmed"))
        elif state.in_contact(seat):
            game.tell(HeldBack(seat, "paralyzed" if fighter.paralyzed else "no dice"))
        return ()
    if fighter.paralyzed:
        game.tell(HeldBack(seat, "paralyzed"))
        return ()
    weapons = [w for w in state.setup.weapons[seat] if works(state.setup, seat, fighter, w.name)]
    if state.in_contact(seat):
        return (_FISTS, *map(Strike, weapons))
    distance = state.distance(seat, state.nearest(seat))
    shots = [Strike(weapon) for weapon in weapons if distance <= (_reach(fighter, weapon) or 0)]
    if shots:
        return (Pass(), *shots)
    can_shoot = any(_reach(fighter, weapon) for weapon in weapons)
    game.tell(HeldBack(seat, "out of range" if can_shoot else "out of contact"))
    return ()


def strike(game: Game, seat: int, choice: Strike | Pass) -> None:
    """Turn over the cards that an attack meets, roll it, and fire its `on hit` effects."""
    if isinstance(choice, Pass):
        game.tell(HeldBack(seat, "chose"))
        return
    state, weapon = game.state, choice.weapon
    fighter = state.fighters[seat]
    ranged = not state.in_contact(seat)
    dice = bonus(holding(weapon.effects, fighter.ready_pool), Box.ATTACK) if weapon else 0
    with state.attacking(seat) as target:
        if not ranged:
            turn_over(game, seat, Place.ATTACK)
        turn_over(game, target, Place.BLOCK)
        if ranged:
            dice = shot_dice(fighter, dice)
        else:
            dice = dice_for(state.setup, seat, fighter, Box.ATTACK, fighter.attack, dice)
        if _attack(game, seat, weapon, dice, ranged):
            effects = _wielded(fighter, weapon) + in_force(state.setup, seat, fighter)
            fire(game, seat, Moment.HIT, effects)


def is_wasted(game: Game, seat: int, card: DeckCard) -> bool:
    """Return whether the card is a companion that does nothing but shoot, and is out of range."""
    if not isinstance(card, Companion) or in_range(game.state, seat, card):
        return False
    return all(map(is_part_of_shot, holding(card.effects, game.state.fighters[seat].ready_pool)))


def in_range(state: State, seat: int, card: Weapon | Companion | None) -> list[int]:
    """Return the enemies whom a card's range does not rule out."""
    reach, enemies = _reach(state.fighters[seat], card) if card else None, state.enemies(seat)
    return enemies if reach is None else [e for e in enemies if state.distance(seat, e) <= reach]


def _reach(fighter: Fighter, card: Weapon | Companion) -> int | None:
    return range_of(holding(card.effects, fighter.ready_pool))


def companion_shoots(game: Game, seat: int, companion: Companion) -> None:
    """Roll each of a companion's shots, if its enemy is in range."""
    fighter = game.state.fighters[seat]
    if game.state.other(seat) not in in_range(game.state, seat, companion):
        game.tell(OutOfRange(seat, companion.name))
        return
    with game.state.attacking(seat) as target:
        for shot in steps_of(holding(companion.effects, fighter.ready_pool), SHOOT):
            turn_over(game, target, Place.BLOCK)
            if _attack(game, seat, companion, shot_dice(fighter, shot.amount), ranged=True):
                fire(game, seat, Moment.HIT, _wielded(fighter, companion))


def _attack(
    game: Game, seat: int, using: Weapon | Companion | None, dice: int, ranged: bool
) -> int:
    """Roll an attack against the block and the saves, and return the hits that it lands."""
    setup, other = game.state.setup, game.state.other(seat)
    attacker, defender = game.state.fighters[seat], game.state.fighters[other]
    own = _wielded(attacker, using)
    helps = () if isinstance(using, Companion) else in_force(setup, seat, attacker)
    guards = guarding(setup, other, defender, ranged)
    guard = block_dice(setup, other, defender, ranged)
    attack = game.chance.roll(dice)
    block = game.chance.roll(guard) if attack else ()
    # These come before the rerolls, which are free from a card that has spent its use.
    if attack and not ranged:
        spend_for_dice(game, seat, helps, Box.ATTACK)
    if block:
        spend_for_dice(game, other, guards, Box.BLOCK)
    attack = reroll(game, seat, own + helps, Box.ATTACK, attack, lambda a: count_hits(a, block))
    block = reroll(game, other, guards, Box.BLOCK, block, lambda b: -count_hits(attack, b))
    hits = count_hits(attack, block)
    disarmed = not (attack or attacker.attack or isinstance(using, Companion))
    game.tell(Attacked(seat, other, using, ranged, attack, block, hits, disarmed))
    if attack and using and using.name in setup.spent_by_attacks[seat]:
        spend_use(game, seat, using.name)
    if ranged or len(setup.duelists) > 2:  # Of two fighters, neither faces a second blow.
        _spend_block_dice(defender, guard, len(attack) - hits)
    if attack and not (hits or ranged):
        fire(game, other, Moment.BLOCK)
    hits = _after_saves(game, other, hits)
    if ranged:
        defender.hits += hits
    else:
        defender.take_hits(hits)
    return hits


def _spend_block_dice(fighter: Fighter, rolled: int, stopped: int) -> None:
    """Take away the Block dice that stopped a die: bonus dice first, and then the pool's."""
    bonus_dice = min(stopped, max(0, rolled - fighter.block))
    fighter.spent += bonus_dice
    fighter.block -= stopped - bonus_dice


def _after_saves(game: Game, seat: int, hits: int) -> int:
    """Roll the fighter's saves, and return the hits that are left."""
    for source, save in free_first(game, seat, active(game.state, seat, SAVE)):
        if hits:
            rolls = game.chance.roll(min(hits, save.step.amount))
            saved = sum(roll >= save.step.lowest for roll in rolls)
            game.tell(Saved(seat, source, rolls, saved))
            spend_for_help(game, seat, source)
            hits -= saved
    return hits


def _wielded(fighter: Fighter, card: Weapon | Companion | None) -> tuple[InForce, ...]:
    """Return the effects that a card has only while it is attacked with."""
    if card is None:
        return ()
    effects = holding(card.effects, fighter.ready_pool)
    return tuple(InForce(card.name, effect) for effect in effects if only_when_wielded(effect))
