"""Sums a fighter up in the few numbers that decide a turn, so that like turns share a cache."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from matrixc.fight.effects import (
    Box,
    Condition,
    Effect,
    Moment,
    Place,
    Step,
    holding,
    is_threshold,
    steps_at,
    steps_of,
)
from matrixc.fight.players.expert import hidden_cards
from matrixc.fight.players.expert.card_values import impact_of, self_damage, strength, value_of
from matrixc.fight.players.expert.health import health_of_both, immunities
from matrixc.fight.players.expert.lines import as_now, as_thrown, weapons_now
from matrixc.fight.rules.bonuses import bonus, in_force, range_of
from matrixc.fight.rules.choices import Phase
from matrixc.fight.rules.setup import InForce, Setup, only_when_wielded
from matrixc.fight.rules.view import View
from matrixc.fight.tables import Action, Weapon
from matrixc.fight.verbs.standing import BONUS, REROLL, SAVE
from matrixc.fight.verbs.values import CONDITION_COST, NO_IMPACT, Health, Impact, Situation

USES_A_DUEL = 3
"""A card with this many uses left is taken to last the duel."""

_BEFORE_GO = (Phase.PREPARE, Phase.ALLOCATE, Phase.SET)
# An `if` holds for only part of a duel, so it counts for less than its effect.
_WHILE_IT_HOLDS = 0.7

Bonuses = tuple[int, int, int]
"""Bonus dice for Move, Attack and Block."""


class Attack(NamedTuple):
    """A way of attacking: its dice, what happens if it hits, and how far it reaches."""

    dice: int = 0
    """The dice added to the pool's in a close attack, or all the dice of a shot."""
    rerolls: int = 0
    on_hit: Impact = NO_IMPACT
    reach: int = 1

    @property
    def strength(self) -> float:
        return strength(self.dice, self.rerolls, self.on_hit)


class Guard(NamedTuple):
    """What meets an attack, besides the Block dice."""

    rerolls: int = 0
    saves: tuple[tuple[int, int], ...] = ()
    """The hits that each save covers, and the lowest roll that it needs."""


class Standing(NamedTuple):
    """What a fighter has that outlasts the turn."""

    pool: int
    advantage: float = 0
    """The value in dice of gear and conditions."""
    holds_cards: bool = False
    ifs: tuple[tuple[int, bool, float], ...] = ()
    """The energy and `or_more` of each `if` on gear, and its value in dice while it holds."""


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
    guard: Guard = Guard()
    on_block: Impact = NO_IMPACT
    self_damage: int = 0
    """The hits that this turn's cards will deal their own player."""

    @property
    def firepower(self) -> float:
        """Return the strength of the best shot, which comes first, or 0."""
        return self.shots[0].strength if self.shots else 0


@dataclass(frozen=True, slots=True, eq=False)
class _Summary:
    """Some effects, sorted by the part that they play in a turn. A cache knows it by identity."""

    bonuses: Bonuses
    against: Bonuses
    """The bonus dice that they give the opponent, which are mostly negative."""
    rerolls: int
    guard: Guard
    on_hit: tuple[Step, ...]
    on_block: tuple[Step, ...]
    self_damage: int
    immune: tuple[Condition, ...]


def profiles(
    view: View, my_cards: Sequence[Action], their_boxes: tuple[Place, ...]
) -> tuple[Profile, Profile]:
    """Return both fighters' profiles, with my face-down cards and a guess at the opponent's."""
    setup, seat = view.setup, view.seat
    me, other = health_of_both(view)
    laid = tuple([as_now(view, card) for card in my_cards])
    mine = _turn_summary(in_force(setup, seat, view.me), laid, me.ready * bool(my_cards))
    theirs = _turn_summary(in_force(setup, view.other_seat, view.other), (), 0)
    if mine.immune:
        me = me._replace(immune=mine.immune)
    move, attack, block = hidden_cards.face_down(setup, view.other_seat, their_boxes)
    at_go = 0
    if setup.advanced and view.phase in _BEFORE_GO:
        at_go = hidden_cards.dice_at_go(view.hand, me.ready)
        attack += hidden_cards.their_dice_at_go(view)
    block -= view.other.spent
    hidden = move + mine.against[0], attack + mine.against[1], block + mine.against[2]

    def profile(seat: int, has: _Summary, extra: Bonuses, me: Health, other: Health) -> Profile:
        used, weapons = view.fighters[seat].used, weapons_now(view, seat)
        return _profile(setup, seat, used, weapons, has, extra, me, other)

    return (
        profile(seat, mine, (0, at_go, -view.me.spent), me, other),
        profile(view.other_seat, theirs, hidden, other, me),
    )


def attack_with(weapon: Weapon | None, me: Health, other: Health) -> Attack:
    if weapon is None:
        return Attack()
    effects = holding(weapon.effects, me.ready)
    on_hit = impact_of(steps_at(effects, Moment.HIT), me, other)
    rerolls = _rerolls(effects, Box.ATTACK)
    return Attack(bonus(effects, Box.ATTACK), rerolls, on_hit, range_of(effects) or 1)


def effects_of(card: Action, ready: int) -> Sequence[Effect]:
    """Return what a face-down card will do, with a push or pull put as the effect most like it."""
    effects: list[Effect] = []
    for effect in holding(card.effects, ready):
        shove = shove_of([effect])
        if shove > 0 and card.timing is Place.ATTACK:
            effects.append(effect.at(Moment.HIT))
        elif shove < 0 and card.timing is Place.MOVE:
            effects += (effect, BONUS(Box.MOVE, -shove))
        else:
            effects.append(effect)
    return effects


def shove_of(effects: Iterable[Effect]) -> int:
    """Return the hexes that `effects` push as their card is played, less those that they pull."""
    return sum(
        [
            each.verb.shoves * each.step.amount
            for each in effects
            if not each.moment and each.is_simple and not each.step.on_self
        ]
    )


@lru_cache(maxsize=16384)
def _profile(
    setup: Setup,
    seat: int,
    used: tuple[str, ...],
    weapons: tuple[Weapon, ...],
    has: _Summary,
    extra: Bonuses,
    me: Health,
    other: Health,
) -> Profile:
    standing, weapon, shots, parry = _armed(setup, seat, tuple(sorted(used)), weapons, me, other)
    on_hit = impact_of(weapon.on_hit + has.on_hit, me, other)
    move, attack, block = has.bonuses
    block += extra[2]
    return Profile(
        standing,
        Condition.PARALYSIS in me.conditions,
        move + extra[0],
        block,
        block - parry,
        Attack(weapon.bonuses[1] + attack + extra[1], weapon.rerolls + has.rerolls, on_hit),
        shots,
        has.guard,
        impact_of(has.on_block, me, other),
        has.self_damage,
    )


@lru_cache(maxsize=4096)
def _turn_summary(effects: tuple[InForce, ...], cards: tuple[Action, ...], ready: int) -> _Summary:
    laid = [effect for card in cards for effect in effects_of(card, ready)]
    return _summary(tuple(as_thrown([*[effect for _, effect in effects], *laid])))


@lru_cache(maxsize=4096)
def _summary(effects: tuple[Effect, ...]) -> _Summary:
    against = [e.aimed_at_self for e in effects if e.is_simple and not e.step.on_self]
    saves = tuple((save.amount, save.lowest) for save in steps_of(effects, SAVE))
    return _Summary(
        (bonus(effects, Box.MOVE), bonus(effects, Box.ATTACK), bonus(effects, Box.BLOCK)),
        (bonus(against, Box.MOVE), bonus(against, Box.ATTACK), bonus(against, Box.BLOCK)),
        _rerolls(effects, Box.ATTACK),
        Guard(_rerolls(effects, Box.BLOCK), saves),
        steps_at(effects, Moment.HIT),
        steps_at(effects, Moment.BLOCK),
        self_damage(effects),
        immunities(effects),
    )


def _rerolls(effects: Sequence[Effect], box: Box) -> int:
    return sum([step.amount for step in steps_of(effects, REROLL) if step.box is box])


@lru_cache(maxsize=8192)
def _armed(
    setup: Setup,
    seat: int,
    spent: tuple[str, ...],
    weapons: tuple[Weapon, ...],
    me: Health,
    other: Health,
) -> tuple[Standing, _Summary, tuple[Attack, ...], int]:
    """Return a fighter's standing, best close weapon, shots, and Block dice from weapons."""
    paralyzed = Condition.PARALYSIS in me.conditions
    weapons = () if paralyzed else weapons
    attacks = {weapon: attack_with(weapon, me, other) for weapon in (None, *weapons)}
    best = max(attacks, key=lambda weapon: attacks[weapon].strength)
    wielded = filter(only_when_wielded, holding(best.effects, me.ready) if best else ())
    value, ifs = _gear_value(setup, seat, spent)
    draining = len(me.conditions) - paralyzed
    return (
        Standing(max(1, me.pool), value - CONDITION_COST * draining, me.hand > 0, ifs),
        _summary(tuple(wielded)),
        _best_shots(list(attacks.values())),
        sum([bonus(holding(weapon.effects, me.ready), Box.BLOCK) for weapon in weapons]),
    )


def _best_shots(attacks: Sequence[Attack]) -> tuple[Attack, ...]:
    """Return the strongest shot and then the longest, which are often the same."""
    shots = [attack for attack in attacks if attack.reach > 1 and attack.strength > 0]
    if len(shots) < 2:
        return tuple(shots)
    strongest = max(shots, key=lambda shot: (shot.strength, shot.reach))
    longest = max(shots, key=lambda shot: (shot.reach, shot.strength))
    return tuple(dict.fromkeys((strongest, longest)))


@lru_cache(maxsize=1024)
def _gear_value(
    setup: Setup, seat: int, spent: tuple[str, ...]
) -> tuple[float, tuple[tuple[int, bool, float], ...]]:
    """Return the value in dice of a seat's abilities and gear, with that of each `if` apart."""
    lasting, wielded, ifs = 0.0, [0.0], []
    for card in setup.laid_out[seat]:
        uses = setup.uses[seat].get(card.name)
        share = 1 if uses is None else min(1, (uses - spent.count(card.name)) / USES_A_DUEL)
        wielded.append(0)
        for effect in card.effects:
            is_an_if = is_threshold(effect.guard)
            line = replace(effect, guard=() if is_an_if else effect.guard, lasts=None)
            value = share * value_of([line], Situation())
            if is_an_if:
                ifs.append((*effect.threshold, value * _WHILE_IT_HOLDS))
            elif isinstance(card, Weapon) and only_when_wielded(effect):
                wielded[-1] += value
            else:
                lasting += value
    return lasting + max(wielded), tuple(ifs)
