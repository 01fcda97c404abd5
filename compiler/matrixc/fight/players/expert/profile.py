"""Sums a fighter up in the few numbers that decide a turn, so that like turns share a cache."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from matrixc.fight.effects import Bonus, Box, Condition, Effect, Place, Save, Shoot, Target, Trigger
from matrixc.fight.players.expert.card_values import (
    CONDITION_COST,
    Health,
    Impact,
    Situation,
    impact_on,
    self_damage,
    strength,
    value_of,
)
from matrixc.fight.rules.bonuses import bonus, range_of
from matrixc.fight.rules.choices import Phase
from matrixc.fight.rules.setup import Setup, only_when_wielded
from matrixc.fight.rules.view import Side, View
from matrixc.fight.tables import DECK_SIZE, Action, DeckCard, Weapon

_BEFORE_GO = (Phase.PREPARE, Phase.ALLOCATE, Phase.SET)


class Attack(NamedTuple):
    """A way of attacking: its dice, what happens if it hits, and how far it reaches."""

    dice: int = 0
    """The dice added to the pool's in a close attack, or all the dice of a shot."""
    on_hit: Impact = Impact()
    reach: int = 1

    @property
    def strength(self) -> float:
        return strength(self.dice, self.on_hit)


class Standing(NamedTuple):
    """What a fighter has that outlasts the turn."""

    pool: int
    advantage: float = 0
    """The value in dice of gear and conditions."""
    holds_cards: bool = False


class Profile(NamedTuple):
    """A fighter in numbers. The defaults are those of the basic game on plain ground."""

    standing: Standing
    paralyzed: bool = False
    move: int = 0
    """The bonus dice for Move; `block` is those for Block, and `cover` those against a shot."""
    block: int = 0
    cover: int = 0
    blow: Attack = Attack()
    """The best close attack."""
    shots: tuple[Attack, ...] = ()
    saves: tuple[Save, ...] = ()
    on_block: Impact = Impact()
    self_damage: int = 0
    """The hits that this turn's cards will deal their own player."""


def profiles(
    view: View, my_cards: Iterable[Action], their_boxes: Iterable[Place]
) -> tuple[Profile, Profile]:
    """Return both fighters' profiles, with my face-down cards and a guess at the opponent's."""
    mine: list[Effect] = []
    theirs = [_average_card(view.setup, 1 - view.seat, box) for box in their_boxes]
    against: list[Effect] = []
    for card in my_cards:
        for effect in card.effects:
            if isinstance(effect, Bonus) and effect.target is Target.OTHER:
                against.append(Bonus(effect.box, effect.dice))
            else:
                mine.append(effect)
    if view.setup.advanced and view.phase in _BEFORE_GO:
        mine.append(Bonus(Box.ATTACK, sum(map(_dice_at_go, view.hand))))
        expected = view.other.hand_size * _mean_dice_at_go(view.setup, 1 - view.seat)
        theirs.append(Bonus(Box.ATTACK, round(expected)))
    me, other = health_of_both(view)
    return (
        _profile(view.setup, view.seat, view.me, mine, me, other),
        _profile(view.setup, 1 - view.seat, view.other, [*theirs, *against], other, me),
    )


def health_of_both(view: View) -> tuple[Health, Health]:
    duelists, me, other = view.setup.duelists, view.me, view.other
    missing = duelists[view.seat].warrior.energy - me.pool
    other_missing = duelists[1 - view.seat].warrior.energy - other.pool
    return (
        Health(me.pool - me.hits, missing, me.conditions),
        Health(other.pool - other.hits, other_missing, other.conditions),
    )


def likely_boxes(view: View) -> list[Place]:
    """Return where the opponent will probably lay cards, judging by its hand and deck list."""
    if view.other.paralyzed or not view.other.hand_size:
        return []
    shares = _shares(view.setup, 1 - view.seat)
    boxes = (Place.ATTACK, Place.BLOCK) if view.in_contact else tuple(shares)
    return [box for box in boxes if (1 - shares[box]) ** view.other.hand_size < 0.5]


def attack_with(weapon: Weapon, me: Health, other: Health) -> Attack:
    effects = weapon.effects
    on_hit = impact_on(Trigger.HIT, effects, me, other)
    return Attack(bonus(effects, Box.ATTACK), on_hit, range_of(effects) or 1)


def _profile(
    setup: Setup, seat: int, side: Side, cards: Sequence[Effect], me: Health, other: Health
) -> Profile:
    temporary = (*[effect for _, effect in side.boosts], *setup.arena.effects_at[side.hex], *cards)
    if not (temporary or setup.advanced or side.conditions):
        return Profile(Standing(max(1, me.pool)))
    return _full_profile(setup, seat, temporary, me, other, side.spent, side.hand_size > 0)


@lru_cache(maxsize=16384)
def _full_profile(
    setup: Setup,
    seat: int,
    temporary: tuple[Effect, ...],
    me: Health,
    other: Health,
    spent: int,
    holds_cards: bool,
) -> Profile:
    """Profile a fighter who has effects. `temporary` holds those of cards and of the ground."""
    paralyzed = Condition.PARALYSIS in me.conditions
    effects = [*(effect for _, effect in setup.gear[seat] if not paralyzed), *temporary]
    draining = len(me.conditions) - paralyzed
    weapons = () if paralyzed else setup.weapons[seat]
    attacks = [attack_with(weapon, me, other) for weapon in weapons]
    best = max([Attack(), *attacks], key=lambda attack: attack.strength)
    on_hit = impact_on(Trigger.HIT, effects, me, other)
    return Profile(
        Standing(
            max(1, me.pool), _gear_value(setup, seat) - CONDITION_COST * draining, holds_cards
        ),
        paralyzed,
        bonus(effects, Box.MOVE),
        bonus(effects, Box.BLOCK) - spent,
        bonus(effects, Box.BLOCK) - spent - sum(bonus(w.effects, Box.BLOCK) for w in weapons),
        Attack(best.dice + bonus(effects, Box.ATTACK), _combined(best.on_hit, on_hit)),
        _best_shots(attacks),
        tuple([effect for effect in effects if isinstance(effect, Save)]),
        impact_on(Trigger.BLOCK, effects, me, other),
        self_damage(temporary),
    )


def _combined(one: Impact, other: Impact) -> Impact:
    return Impact(one.harm + other.harm, one.gain + other.gain, one.stops + other.stops)


def _best_shots(attacks: Sequence[Attack]) -> tuple[Attack, ...]:
    """Return the strongest shot and then the longest, which are often the same."""
    shots = [attack for attack in attacks if attack.reach > 1 and attack.strength > 0]
    if len(shots) < 2:
        return tuple(shots)
    strongest = max(shots, key=lambda shot: (shot.strength, shot.reach))
    longest = max(shots, key=lambda shot: (shot.reach, shot.strength))
    return tuple(dict.fromkeys((strongest, longest)))


@lru_cache(maxsize=256)
def _gear_value(setup: Setup, seat: int) -> float:
    wielded = [filter(only_when_wielded, weapon.effects) for weapon in setup.weapons[seat]]
    best = max([0, *(value_of(effects, Situation()) for effects in wielded)])
    return best + value_of([effect for _, effect in setup.gear[seat]], Situation())


def _dice_at_go(card: DeckCard) -> int:
    """Return what a card played at the start of Go would add to an attack, its shots included."""
    if card.place not in (Place.GO, Place.COMPANION):
        return 0
    shots = [effect.dice for effect in card.effects if isinstance(effect, Shoot)]
    return max(0, sum(shots) + bonus(card.effects, Box.ATTACK))


@lru_cache(maxsize=256)
def _mean_dice_at_go(setup: Setup, seat: int) -> float:
    return fmean(map(_dice_at_go, setup.decks[seat]))


@lru_cache(maxsize=256)
def _shares(setup: Setup, seat: int) -> dict[Place, float]:
    """Return the share of a seat's deck that can be laid on each box."""
    places = [card.place for card in setup.decks[seat]]
    return {Place(box): places.count(Place(box)) / DECK_SIZE for box in Box}


@lru_cache(maxsize=256)
def _average_card(setup: Setup, seat: int, place: Place) -> Bonus:
    """Return the average card that the deck has for a box, as plain bonus dice."""
    box, situation = Box(place), Situation(steps=3)
    cards = [value_of(card.effects, situation) for card in setup.decks[seat] if card.place is place]
    return Bonus(box, round(fmean(cards or [0]) / value_of([Bonus(box, 1)], situation)))
