"""A fighter summed up in the few numbers that decide a turn, so that equal turns look equal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from matrixc.fight.effects import Bonus, Box, Condition, Effect, Place, Save, Shoot, Target, Trigger
from matrixc.fight.players.expert.worth import (
    LINGERING,
    Health,
    Moment,
    Swing,
    price,
    strength,
    swing_on,
    worth,
)
from matrixc.fight.rules.bonuses import bonus, range_of
from matrixc.fight.rules.choices import Phase
from matrixc.fight.rules.setup import Setup, only_when_wielded
from matrixc.fight.rules.view import Side, View
from matrixc.fight.tables import DECK_SIZE, Action, DeckCard, Weapon

_BEFORE_GO = (Phase.PREPARE, Phase.ALLOCATE, Phase.SET)


class Attack(NamedTuple):
    dice: int = 0
    """Added to the pool's hand to hand; all that is thrown at range."""
    on_hit: Swing = Swing()
    reach: int = 1

    @property
    def strength(self) -> float:
        return strength(self.dice, self.on_hit)


class Stance(NamedTuple):
    """`Stance(pool)` is a fighter of the basic game on plain ground."""

    pool: int
    edge: float = 0
    """What gear and conditions will be worth after this turn, in dice."""
    holds_cards: bool = False
    paralyzed: bool = False
    move: int = 0
    block: int = 0
    blow: Attack = Attack()
    shots: tuple[Attack, ...] = ()
    saves: tuple[Save, ...] = ()
    on_block: Swing = Swing()
    price: int = 0


def stances(
    view: View, my_cards: Iterable[Action], their_boxes: Iterable[Place]
) -> tuple[Stance, Stance]:
    """Both fighters, with my face-down cards and a guess at the opponent's."""
    mine: list[Effect] = []
    theirs = [_guess(view.setup, 1 - view.seat, box) for box in their_boxes]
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
    me, other = healths(view)
    return (
        _stance(view.setup, view.seat, view.me, mine, me, other),
        _stance(view.setup, 1 - view.seat, view.other, [*theirs, *against], other, me),
    )


def healths(view: View) -> tuple[Health, Health]:
    duelists, me, other = view.setup.duelists, view.me, view.other
    missing = duelists[view.seat].warrior.energy - me.pool
    other_missing = duelists[1 - view.seat].warrior.energy - other.pool
    return (
        Health(me.pool - me.hits, missing, me.conditions),
        Health(other.pool - other.hits, other_missing, other.conditions),
    )


def likely_boxes(view: View) -> list[Place]:
    """Where the opponent will probably lay cards, judging by its hand and its deck list."""
    if view.other.paralyzed or not view.other.hand_size:
        return []
    shares = _shares(view.setup, 1 - view.seat)
    boxes = (Place.ATTACK, Place.BLOCK) if view.in_contact else tuple(shares)
    return [box for box in boxes if (1 - shares[box]) ** view.other.hand_size < 0.5]


def attack_with(weapon: Weapon, me: Health, other: Health) -> Attack:
    effects = weapon.effects
    on_hit = swing_on(Trigger.HIT, effects, me, other)
    return Attack(bonus(effects, Box.ATTACK), on_hit, range_of(effects) or 1)


def _stance(
    setup: Setup, seat: int, side: Side, cards: Sequence[Effect], me: Health, other: Health
) -> Stance:
    passing = (*[effect for _, effect in side.boosts], *setup.arena.effects_at[side.hex], *cards)
    if not (passing or setup.advanced or side.conditions):
        return Stance(max(1, me.pool))
    return _armed(setup, seat, passing, me, other, side.spent, side.hand_size > 0)


@lru_cache(maxsize=16384)
def _armed(
    setup: Setup,
    seat: int,
    passing: tuple[Effect, ...],
    me: Health,
    other: Health,
    spent: int,
    holds_cards: bool,
) -> Stance:
    """`passing` holds the effects of this turn's cards and of the ground."""
    paralyzed = Condition.PARALYSIS in me.conditions
    effects = [*(effect for _, effect in setup.gear[seat] if not paralyzed), *passing]
    lingering = len(me.conditions) - paralyzed
    weapons = () if paralyzed else setup.weapons[seat]
    attacks = [attack_with(weapon, me, other) for weapon in weapons]
    best = max([Attack(), *attacks], key=lambda attack: attack.strength)
    on_hit = swing_on(Trigger.HIT, effects, me, other)
    return Stance(
        max(1, me.pool),
        _gear_worth(setup, seat) - LINGERING * lingering,
        holds_cards,
        paralyzed,
        bonus(effects, Box.MOVE),
        bonus(effects, Box.BLOCK) - spent,
        Attack(best.dice + bonus(effects, Box.ATTACK), _both(best.on_hit, on_hit)),
        _best_shots(attacks),
        tuple([effect for effect in effects if isinstance(effect, Save)]),
        swing_on(Trigger.BLOCK, effects, me, other),
        price(passing),
    )


def _both(one: Swing, other: Swing) -> Swing:
    return Swing(one.harm + other.harm, one.gain + other.gain, one.stops + other.stops)


def _best_shots(attacks: Sequence[Attack]) -> tuple[Attack, ...]:
    """The strongest and then the longest, which are often the same."""
    shots = [attack for attack in attacks if attack.reach > 1 and attack.strength > 0]
    if len(shots) < 2:
        return tuple(shots)
    strongest = max(shots, key=lambda shot: (shot.strength, shot.reach))
    longest = max(shots, key=lambda shot: (shot.reach, shot.strength))
    return tuple(dict.fromkeys((strongest, longest)))


@lru_cache(maxsize=256)
def _gear_worth(setup: Setup, seat: int) -> float:
    wielded = [filter(only_when_wielded, weapon.effects) for weapon in setup.weapons[seat]]
    best = max([0, *(worth(effects, Moment()) for effects in wielded)])
    return best + worth([effect for _, effect in setup.gear[seat]], Moment())


def _dice_at_go(card: DeckCard) -> int:
    """What a card played at the start of Go would add to an attack, its shots included."""
    if card.place not in (Place.GO, Place.COMPANION):
        return 0
    shots = [effect.dice for effect in card.effects if isinstance(effect, Shoot)]
    return max(0, sum(shots) + bonus(card.effects, Box.ATTACK))


@lru_cache(maxsize=256)
def _mean_dice_at_go(setup: Setup, seat: int) -> float:
    return fmean(map(_dice_at_go, setup.decks[seat]))


@lru_cache(maxsize=256)
def _shares(setup: Setup, seat: int) -> dict[Place, float]:
    places = [card.place for card in setup.decks[seat]]
    return {Place(box): places.count(Place(box)) / DECK_SIZE for box in Box}


@lru_cache(maxsize=256)
def _guess(setup: Setup, seat: int, place: Place) -> Bonus:
    """The average card that the deck has for a box, as plain bonus dice."""
    box, moment = Box(place), Moment(steps=3)
    cards = [worth(card.effects, moment) for card in setup.decks[seat] if card.place is place]
    return Bonus(box, round(fmean(cards or [0]) / worth([Bonus(box, 1)], moment)))
