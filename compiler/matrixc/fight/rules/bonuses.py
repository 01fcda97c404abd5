"""Works out which effects apply to a fighter, and how many dice they add."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from matrixc.fight.arena import Hex
from matrixc.fight.effects import Box, Condition, Effect, holding, steps_of
from matrixc.fight.rules.notes import Notes
from matrixc.fight.rules.setup import InForce, Setup, lines_of, only_when_wielded
from matrixc.fight.rules.state import State
from matrixc.fight.tables import Companion, Gear, Warrior, Weapon
from matrixc.fight.verbs.standing import BONUS, RANGE
from matrixc.fight.verbs.verb import Verb


class VisibleFighter(Protocol):
    """The open facts that the rules work from, which a `Fighter` and a `SeenFighter` both have."""

    @property
    def pool(self) -> int: ...
    @property
    def hits(self) -> int: ...
    @property
    def hex(self) -> Hex: ...
    @property
    def conditions(self) -> tuple[Condition, ...]: ...
    @property
    def move(self) -> int: ...
    @property
    def paralyzed(self) -> bool: ...
    @property
    def block(self) -> int: ...
    @property
    def spent(self) -> int: ...
    @property
    def ready_pool(self) -> int: ...
    @property
    def used(self) -> tuple[str, ...]: ...
    @property
    def using(self) -> tuple[str, ...]: ...
    @property
    def boosts(self) -> tuple[InForce, ...]: ...
    @property
    def hand_size(self) -> int: ...
    @property
    def notes(self) -> Notes: ...


def in_force(setup: Setup, seat: int, fighter: VisibleFighter) -> tuple[InForce, ...]:
    """Return the effects of the fighter's gear, this turn's cards and the hex underfoot.

    Those with an `if` come without it, or not at all.
    """
    gear = () if fighter.paralyzed else working_gear(setup, seat, fighter)
    return gear + fighter.boosts + ground_at(setup, fighter, fighter.hex)


def active(state: State, seat: int, verb: Verb) -> list[InForce]:
    """Return the effects of a standing verb that are in force on a fighter."""
    return with_verb(in_force(state.setup, seat, state.fighters[seat]), verb)


def with_verb(effects: Iterable[InForce], verb: Verb) -> list[InForce]:
    found = [each for each in effects if each.effect.verb is verb]
    return [each for each in found if each.effect.step.on_self and not each.effect.moment]


def working_gear(setup: Setup, seat: int, fighter: VisibleFighter) -> tuple[InForce, ...]:
    """Return the effects of the warrior and the gear that hold this turn and are not used up."""
    if setup.is_steady:
        return setup.gear[seat]
    is_whole = not (setup.uses[seat] or fighter.notes.gone)
    gear = setup.gear[seat] if is_whole else lines_of(working_cards(setup, seat, fighter))
    weapons = setup.weapon_names[seat]
    lines = judged(gear, fighter)
    return tuple([e for e in lines if not (e.source in weapons and only_when_wielded(e.effect))])


def ground_at(setup: Setup, fighter: VisibleFighter, at: Hex) -> tuple[InForce, ...]:
    """Return the effects that a hex has on the fighter this turn."""
    ground = setup.ground[at]
    if setup.is_steady:
        return ground
    if setup.arena.terrain_names[at].casefold() in fighter.notes.ignoring:
        ground = ground[: len(setup.arena.effects)]
    return judged(ground, fighter)


def judged(lines: Iterable[InForce], fighter: VisibleFighter) -> tuple[InForce, ...]:
    """Return what lines of gear or ground came to at this turn's Ready."""
    found, results = [], dict(fighter.notes.judged)
    for each in lines:
        source, effect = each
        if not effect.is_simple:
            # Repeats of a line share their results. Those that wait keep their order.
            left = results.get(each, ())
            own = left[:1] if effect.moment else left
            found += [InForce(source, result) for result in own]
            results[each] = left[len(own) :]
        elif not effect.guard:
            found.append(each)
        elif effect.holds(fighter.ready_pool):
            found.append(InForce(source, effect.unguarded))
    return tuple(found)


def ifs_holding(setup: Setup, seat: int, fighter: VisibleFighter) -> list[InForce]:
    """Return the `if` effects of the warrior, the gear and the ground that hold this turn."""
    gear = [
        InForce(card.name, effect)
        for card in (() if fighter.paralyzed else working_cards(setup, seat, fighter))
        for effect in card.effects
        if effect.guard
    ]
    return [
        each
        for each in (*gear, *setup.ground[fighter.hex])
        if each.effect.guard and each.effect.is_simple and each.effect.holds(fighter.ready_pool)
    ]


def working_cards(setup: Setup, seat: int, fighter: VisibleFighter) -> list[Warrior | Gear]:
    """Return the warrior and the gear, less what is discarded or began the turn used up."""
    uses = setup.uses[seat]
    cards = [card for card in setup.laid_out[seat] if card.name not in fighter.notes.gone]
    return [c for c in cards if c.name not in uses or fighter.used.count(c.name) < uses[c.name]]


def working_weapons(setup: Setup, seat: int, fighter: VisibleFighter) -> Sequence[Weapon]:
    """Return the different weapons that the fighter may still attack with."""
    if not (setup.uses[seat] or fighter.notes.gone):
        return setup.weapons[seat]
    names = {card.name for card in working_cards(setup, seat, fighter)}
    return [weapon for weapon in setup.weapons[seat] if weapon.name in names]


def uses_left(setup: Setup, seat: int, fighter: VisibleFighter) -> dict[str, int]:
    spent = fighter.used + fighter.using
    return {name: uses - spent.count(name) for name, uses in setup.uses[seat].items()}


def guarding(setup: Setup, seat: int, fighter: VisibleFighter, ranged: bool) -> Sequence[InForce]:
    """Return the effects that count for the fighter's block. Weapons are no help against a shot."""
    effects = in_force(setup, seat, fighter)
    if not ranged:
        return effects
    return [each for each in effects if each.source not in setup.weapon_names[seat]]


def bonus(effects: Iterable[Effect], box: Box) -> int:
    """Return the dice that `effects` add to their owner's `box`."""
    total = 0
    for effect in effects:
        step = effect.step
        if step.verb is BONUS and step.subject is box and step.on_self and effect.is_bare:
            total += step.amount
    return total


def dice_for(
    setup: Setup, seat: int, fighter: VisibleFighter, box: Box, pool_dice: int, extra: int = 0
) -> int:
    """Return the dice that `pool_dice` in `box` come to, with every bonus and `extra` more."""
    if pool_dice == 0 or fighter.paralyzed:
        return 0
    if effects := in_force(setup, seat, fighter):
        extra += bonus([effect for _, effect in effects], box)
    return max(0, pool_dice + extra)


def block_dice(setup: Setup, seat: int, fighter: VisibleFighter, ranged: bool) -> int:
    """Return the dice that the fighter would now roll against a shot, or against a close attack."""
    if fighter.block == 0 or fighter.paralyzed:
        return 0
    extra = bonus([effect for _, effect in guarding(setup, seat, fighter, ranged)], Box.BLOCK)
    return max(0, fighter.block + extra - fighter.spent)


def shot_dice(fighter: VisibleFighter, dice: int) -> int:
    """Return a shot's own `dice`, less the Attack dice that this turn's cards take away."""
    return max(0, dice + sum([min(0, bonus([effect], Box.ATTACK)) for _, effect in fighter.boosts]))


def range_of(effects: Iterable[Effect]) -> int | None:
    """Return the longest range among `effects`, or None if they give none."""
    return max((step.amount for step in steps_of(effects, RANGE)), default=None)


def wielded(fighter: VisibleFighter, card: Weapon | Companion | None) -> tuple[InForce, ...]:
    """Return the effects that a card has only while it is attacked with."""
    if card is None:
        return ()
    if isinstance(card, Weapon):
        lines = judged([InForce(card.name, effect) for effect in card.effects], fighter)
    else:
        effects = holding(card.effects, fighter.ready_pool)
        lines = tuple([InForce(card.name, e) for e in effects if e.is_simple or e.moment])
    return tuple([line for line in lines if only_when_wielded(line.effect)])
