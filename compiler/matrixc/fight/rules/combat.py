"""Resolves attacks: hand to hand, at range, and by a companion."""

from collections.abc import Iterable, Sequence

from matrixc.fight.effects import AT_GO, Box, Moment, Place, holding, steps_of, uses_verb
from matrixc.fight.rules.bonuses import (
    active,
    block_dice,
    bonus,
    dice_for,
    guarding,
    in_force,
    range_of,
    shot_dice,
    wielded,
    with_verb,
    working_weapons,
)
from matrixc.fight.rules.cards import is_part_of_shot, turn_over
from matrixc.fight.rules.choices import Pass, Strike
from matrixc.fight.rules.events import Attacked, Did, HeldBack, OutOfRange, Saved
from matrixc.fight.rules.moments import fire
from matrixc.fight.rules.rerolls import reroll
from matrixc.fight.rules.setup import InForce
from matrixc.fight.rules.state import Fighter, Game, State
from matrixc.fight.rules.throws import after_rolling, modified
from matrixc.fight.rules.uses import free_first, spend_for_dice, spend_for_help, spend_use
from matrixc.fight.tables import Companion, DeckCard, Gear, Warrior, Weapon
from matrixc.fight.verbs.modifiers import EXTRA_HITS, REACH
from matrixc.fight.verbs.standing import RANGE, SAVE, SHOOT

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
    weapons = working_weapons(state.setup, seat, fighter)
    if state.in_contact(seat):
        return (_FISTS, *map(Strike, weapons))
    ranged = [weapon for weapon in weapons if _reach(state, seat, weapon)]
    shots = [Strike(weapon) for weapon in ranged if in_range(state, seat, weapon)]
    if shots:
        return (Pass(), *shots)
    game.tell(HeldBack(seat, "out of range" if ranged else "out of contact"))
    return ()


def strike(game: Game, seat: int, choice: Strike | Pass) -> None:
    """Turn over the cards that an attack meets, roll it, and fire its `on hit` effects."""
    if isinstance(choice, Pass):
        game.tell(HeldBack(seat, "chose"))
        return
    state, weapon = game.state, choice.weapon
    fighter = state.fighters[seat]
    ranged = not state.in_contact(seat)
    dice = bonus([effect for _, effect in wielded(fighter, weapon)], Box.ATTACK) if weapon else 0
    with state.facing(seat) as target:
        if not ranged:
            if _cancels(state, target, Place.BLOCK) and not _cancels(state, seat, Place.ATTACK):
                turn_over(game, target, Place.BLOCK)
            turn_over(game, seat, Place.ATTACK)
        turn_over(game, target, Place.BLOCK)
        if ranged:
            dice = shot_dice(fighter, dice)
        else:
            dice = dice_for(state.setup, seat, fighter, Box.ATTACK, fighter.attack, dice)
        if _attack(game, seat, weapon, dice, ranged):
            effects = wielded(fighter, weapon) + in_force(state.setup, seat, fighter)
            fire(game, seat, Moment.HIT, effects)


def _cancels(state: State, seat: int, box: Place) -> bool:
    """Return whether the card on a box can cancel, and so must be turned over first."""
    laid = [card for card in state.fighters[seat].face_down if card.timing is box]
    return any(effect.does("cancel") for card in laid for effect in card.effects)


def is_wasted(game: Game, seat: int, card: DeckCard) -> bool:
    """Return whether the card does nothing but shoot, and is out of range."""
    if card.place not in AT_GO or not uses_verb(card.effects, SHOOT):
        return False
    if in_range(game.state, seat, card):
        return False
    return all(map(is_part_of_shot, holding(card.effects, game.state.fighters[seat].ready_pool)))


def in_range(state: State, seat: int, card: Weapon | DeckCard | None) -> list[int]:
    """Return the enemies whom a card's range does not rule out."""
    reach = _reach(state, seat, card) if card else None
    arena, fighters = state.setup.arena, state.fighters
    near = [e for e in state.enemies(seat) if reach is None or state.distance(seat, e) <= reach]
    return [e for e in near if arena.is_in_sight(fighters[seat].hex, fighters[e].hex)]


def _reach(state: State, seat: int, card: Weapon | DeckCard) -> int | None:
    fighter = state.fighters[seat]
    reach = range_of(holding(card.effects, fighter.ready_pool))
    if reach and isinstance(card, Weapon):
        effects = wielded(fighter, card) + in_force(state.setup, seat, fighter)
        reach += sum(effect.step.amount for _, effect in with_verb(effects, REACH))
    return reach


def companion_shoots(game: Game, seat: int, card: DeckCard) -> None:
    """Roll each simple shot of a companion, or of a Go card, if its enemy is in range."""
    effects = holding(card.effects, game.state.fighters[seat].ready_pool)
    if shots := [shot.amount for shot in steps_of(effects, SHOOT)]:
        _volley(game, seat, _as_companion(card), shots)


def shoot(game: Game, seat: int, source: str, dice: int) -> bool:
    """Roll the shot of a composed line, or keep it until the Set is decided."""
    state, fighter = game.state, game.state.fighters[seat]
    if not state.set_order:
        fighter.note(shots=(*fighter.notes.shots, (source, dice)))
        return True
    before = [each.notes for each in state.fighters]
    is_rolled = _volley(game, seat, _as_companion(state.setup.cards[source]), [dice])
    # An attack that has set off this shot goes on with its own hits and dice.
    for each, notes in zip(state.fighters, before, strict=True):
        each.note(hits=notes.hits, throw=notes.throw)
    return is_rolled


def _as_companion(card: Warrior | Gear | DeckCard) -> Companion:
    """Return a card as the companion that it shoots like. Gear lends only its range."""
    if isinstance(card, Companion):
        return card
    own = [effect for effect in card.effects if card.place in AT_GO or effect.verb is RANGE]
    return Companion(card.name, tuple(own))


def _volley(game: Game, seat: int, companion: Companion, shots: Sequence[int]) -> bool:
    fighter = game.state.fighters[seat]
    if game.state.other(seat) not in in_range(game.state, seat, companion):
        game.tell(OutOfRange(seat, companion.name))
        return False
    with game.state.facing(seat) as target:
        for dice in shots:
            turn_over(game, target, Place.BLOCK)
            if _attack(game, seat, companion, shot_dice(fighter, dice), ranged=True):
                fire(game, seat, Moment.HIT, wielded(fighter, companion))
    return True


def _attack(
    game: Game, seat: int, using: Weapon | Companion | None, dice: int, ranged: bool
) -> int:
    """Roll an attack against the block and the saves, and return the hits that it lands."""
    setup, other = game.state.setup, game.state.other(seat)
    attacker, defender = game.state.fighters[seat], game.state.fighters[other]
    own = wielded(attacker, using)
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
    helps, is_composed = own + helps, bool(attack) and setup.composes
    more: tuple[InForce, ...] = ()
    if is_composed:
        (attack, gained), (block, more) = after_rolling(game, (seat, other), helps, (attack, block))
        helps, guards = helps + gained, (*guards, *more)
    attack = reroll(game, seat, helps, Box.ATTACK, attack, lambda a: count_hits(a, block))
    block = reroll(game, other, guards, Box.BLOCK, block, lambda b: -count_hits(attack, b))
    if is_composed:
        attack = modified(game, (seat, other), Box.ATTACK, attack, (helps, guards))
        block = modified(game, (other, seat), Box.BLOCK, block, (guards, helps))
    hits = count_hits(attack, block)
    disarmed = not (attack or attacker.attack or isinstance(using, Companion))
    game.tell(Attacked(seat, other, using, ranged, attack, block, hits, disarmed))
    if attack and using and using.name in setup.spent_by_attacks[seat]:
        spend_use(game, seat, using.name)
    if ranged or is_composed or len(setup.duelists) > 2:  # Otherwise no second attack can come.
        _spend_block_dice(defender, guard, min(guard, len(attack) - hits))
    if attack and not (hits or ranged):
        fire(game, other, Moment.BLOCK)
    for source, effect in with_verb(helps, EXTRA_HITS) if is_composed else ():
        if change := max(effect.step.amount, -hits):
            hits += change
            game.tell(Did(seat, source, EXTRA_HITS(change)))
            spend_for_help(game, seat, source)
    hits = _after_saves(game, other, hits, more)
    if ranged:
        defender.hits += hits
    else:
        defender.take_hits(hits)
    if hits and setup.composes:
        attacker.note(hits=hits)
        defender.note(hits=hits)
        fire(game, other, Moment.STRUCK)
    return hits


def _spend_block_dice(fighter: Fighter, rolled: int, stopped: int) -> None:
    """Take away the Block dice that stopped a die: bonus dice first, and then the pool's."""
    bonus_dice = min(stopped, max(0, rolled - fighter.block))
    fighter.spent += bonus_dice
    fighter.block -= stopped - bonus_dice


def _after_saves(game: Game, seat: int, hits: int, gained: Sequence[InForce]) -> int:
    """Roll the fighter's saves, and return the hits that are left."""
    saves = active(game.state, seat, SAVE) + with_verb(gained, SAVE)
    for source, save in free_first(game, seat, saves):
        if hits:
            rolls = game.chance.roll(min(hits, save.step.amount))
            saved = sum(roll >= save.step.lowest for roll in rolls)
            game.tell(Saved(seat, source, rolls, saved))
            spend_for_help(game, seat, source)
            hits -= saved
    return hits
