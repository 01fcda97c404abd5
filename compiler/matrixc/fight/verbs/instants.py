"""The verbs that happen once. The rules `fire` a moment, and never name one of these."""

from matrixc.core.prose import counted
from matrixc.core.rule import Who
from matrixc.fight.effects import (
    EVERYWHERE,
    NOWHERE,
    ON_GEAR,
    TIMINGS,
    Condition,
    Moment,
    Place,
    Places,
    Step,
)
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.bonuses import active
from matrixc.fight.rules.cards import take_at_random
from matrixc.fight.rules.moments import aimed_at
from matrixc.fight.rules.state import Game
from matrixc.fight.rules.travel import shove
from matrixc.fight.rules.uses import free_first, spend_for_help
from matrixc.fight.tables import MAX_ENERGY
from matrixc.fight.verbs.standing import IMMUNE
from matrixc.fight.verbs.values import (
    A_CARD,
    CARD_WEIGHT,
    CONDITION_WEIGHT,
    DIE_WEIGHT,
    NO_IMPACT,
    USE_WEIGHT,
    Health,
    Impact,
    Walker,
    cost_of,
)
from matrixc.fight.verbs.verb import Duration, Legend, Verb, harms, have, may_do_either, whom


def _heal(game: Game, owner: int, source: str, step: Step) -> bool:
    seat = aimed_at(game, owner, step)
    fighter = game.state.fighters[seat]
    if not fighter.pool:
        return False
    if healed := min(step.amount, game.state.setup.duelists[seat].warrior.energy - fighter.pool):
        fighter.pool += healed
        game.tell(ev.Healed(seat, source, healed))
    return healed > 0


HEAL = Verb(
    name="heal",
    parts=("dice",),
    duration=Duration.INSTANT,
    spell=lambda step: f"heal{whom(step)} {step.amount}",
    describe_turned=lambda step, _: f"let your opponent regain {step.amount} energy",
    describe=lambda step, _: f"regain {step.amount} energy",
    legend=Legend(1, 5, 'so many "dice" come back'),
    icon="heal",
    figure="{}",
    apply=_heal,
    walk=lambda step, walker: walker.gaining(DIE_WEIGHT * min(step.amount, walker.missing)),
    impact=lambda step, me, _: Impact(gain=min(step.amount, me.missing)),
)


def _cure_barred(step: Step, moment: Moment | None) -> Places:
    if step.condition is not Condition.PARALYSIS or not step.on_self:
        return NOWHERE
    if moment in (Moment.HIT, Moment.ATTACK):
        return EVERYWHERE - {Place.COMPANION}
    return EVERYWHERE if moment in (Moment.ENTER, Moment.BLOCK) else ON_GEAR | set(TIMINGS)


def _cure(game: Game, owner: int, source: str, step: Step) -> bool:
    seat = aimed_at(game, owner, step)
    fighter = game.state.fighters[seat]
    if held := step.condition in fighter.conditions:
        fighter.recover(step.condition)
        game.tell(ev.Cured(seat, source, step.condition))
    return held


def _walk_into_cure(step: Step, walker: Walker) -> Walker:
    cured = walker._replace(conditions=walker.conditions - {step.condition})
    return cured.gaining(CONDITION_WEIGHT * (step.condition in walker.conditions))


def _cure_impact(step: Step, me: Health, other: Health) -> Impact:
    return Impact(gain=cost_of(step.condition, other) if step.condition in me.conditions else 0)


CURE = Verb(
    name="cure",
    parts=("condition",),
    duration=Duration.INSTANT,
    spell=lambda step: f"cure {step.condition}{whom(step)}",
    describe_turned=lambda step, _: f"cure your opponent's {step.condition}",
    command=lambda step, _: f"cure your {step.condition}",
    describe=lambda step, _: f"you are no longer {step.condition.adjective}",
    legend=Legend(1, 8, 'the "condition" ends'),
    icon="cure",
    barred=_cure_barred,
    why_barred="a paralyzed fighter cannot step or fight, and uses no gear and no Action cards",
    apply=_cure,
    walk=_walk_into_cure,
    impact=_cure_impact,
)


def _inflict(game: Game, owner: int, source: str, step: Step) -> bool:
    seat, condition = aimed_at(game, owner, step), step.condition
    fighter = game.state.fighters[seat]
    if condition in fighter.conditions:
        return False
    for protector, effect in free_first(game, seat, reversed(active(game.state, seat, IMMUNE))):
        if effect.step.condition is condition:
            game.tell(ev.Resisted(seat, protector, condition))
            spend_for_help(game, seat, protector)
            return False
    fighter.conditions += (condition,)
    if condition is Condition.PARALYSIS:
        fighter.recovers_from = game.state.turn + 1
    game.tell(ev.Afflicted(seat, source, condition))
    return True


def _walk_into_condition(step: Step, walker: Walker) -> Walker:
    if step.condition in walker.conditions | walker.always_immune:
        return walker
    if step.condition in walker.immune:
        return walker.losing(USE_WEIGHT)
    if step.condition is Condition.PARALYSIS:
        return walker.losing(DIE_WEIGHT * walker.life - 1)  # Only a knock-out is worse.
    return walker._replace(conditions=walker.conditions | {step.condition}).losing(CONDITION_WEIGHT)


def _infliction_impact(step: Step, me: Health, other: Health) -> Impact:
    condition, victim = step.condition, me if step.on_self else other
    if condition in victim.conditions or condition in victim.immune:
        return NO_IMPACT
    if step.on_self:
        return Impact(gain=-cost_of(condition, other))
    stops = MAX_ENERGY if condition is Condition.PARALYSIS else 0
    return Impact(harm=cost_of(condition, me), stops=stops)


INFLICT = Verb(
    name="inflict",
    parts=("condition", "target"),
    duration=Duration.INSTANT,
    spell=lambda step: f"{step.condition.verb} {step.who}",
    describe=lambda step, _: (
        f"{'you are' if step.on_self else 'your opponent is'} {step.condition.adjective}"
    ),
    command=lambda step, _: (
        f"become {step.condition.adjective}"
        if step.on_self
        else f"{step.condition.verb} your opponent"
    ),
    legend=Legend(1, 7, 'the "target" gets the "condition"'),
    icon="{}",
    apply=_inflict,
    walk=_walk_into_condition,
    merits=harms,
    impact=_infliction_impact,
)


def _describe_damage(step: Step, place: Place) -> str:
    hits = counted(step.amount, "hit")
    return (
        f"you take {hits}" if step.on_self else f"your opponent takes {hits} that nothing can stop"
    )


def _damage(game: Game, owner: int, source: str, step: Step) -> bool:
    seat = aimed_at(game, owner, step)
    game.state.fighters[seat].take_hits(step.amount)
    game.tell(ev.Damaged(seat, source, step.amount))
    return True


def _damage_impact(step: Step, me: Health, other: Health) -> Impact:
    dice = step.amount
    return Impact(gain=-dice) if step.on_self else Impact(harm=dice, stops=dice)


DAMAGE = Verb(
    name="damage",
    parts=("dice", "target"),
    duration=Duration.INSTANT,
    spell=lambda step: f"damage {step.who} {step.amount}",
    describe=_describe_damage,
    command=lambda step, _: (
        f"take {counted(step.amount, 'hit')}"
        if step.on_self
        else f"deal {counted(step.amount, 'unstoppable hit')}"
    ),
    legend=Legend(1, 6, 'the "target" takes so many "dice" of hits'),
    icon="damage",
    figure="{}",
    apply=_damage,
    walk=lambda step, walker: walker.losing(DIE_WEIGHT * step.amount),
    merits=harms,
    impact=_damage_impact,
)


def _describe_discard(step: Step, place: Place) -> str:
    who = "you discard" if step.on_self else "your opponent discards"
    return f"{who} {counted(step.amount, 'card')} at random"


def _discard(game: Game, owner: int, source: str, step: Step) -> bool:
    if not game.state.setup.advanced:
        return False
    seat = aimed_at(game, owner, step)
    lost = take_at_random(game, seat, step.amount)
    game.state.fighters[seat].discarded += lost
    game.tell(ev.LostCards(seat, source, len(lost), lost))
    return bool(lost)


def _discard_impact(step: Step, me: Health, other: Health) -> Impact:
    # Cards are counted as a gain or a loss to the owner, since they cannot knock out.
    lost = -min(step.amount, me.hand) if step.on_self else min(step.amount, other.hand)
    return Impact(gain=A_CARD * lost)


DISCARD = Verb(
    name="discard",
    parts=("cards", "target"),
    duration=Duration.INSTANT,
    spell=lambda step: f"discard {step.who} {step.amount}",
    describe=_describe_discard,
    command=lambda step, _: f"{have(step)}discard {counted(step.amount, 'card')} at random",
    legend=Legend(2, 6, 'the "target" discards so many "cards" at random'),
    icon="discard",
    figure="{}",
    apply=_discard,
    walk=lambda step, walker: walker.losing(CARD_WEIGHT * step.amount * walker.has_cards),
    merits=harms,
    impact=_discard_impact,
)

PUSH = Verb(
    name="push",
    parts=("hexes",),
    who=Who.OTHER,
    duration=Duration.INSTANT,
    spell=lambda step: f"push {step.who} {step.amount}",
    describe_turned=lambda step, _: (
        f"leap {counted(step.amount, 'hex', 'hexes')} straight back from your opponent"
    ),
    describe=lambda step, _: (
        f"push your opponent {counted(step.amount, 'hex', 'hexes')} straight back"
    ),
    legend=Legend(2, 3, 'the opponent goes so many "hexes" straight back'),
    icon="push",
    figure="{}",
    apply=lambda game, seat, source, step: shove(game, seat, source, step.amount, step.who),
    shoves=1,
    merits=may_do_either,
    impact=lambda step, _, other: Impact(
        harm=(0, *other.pushed[: step.amount])[-1], repels=bool(other.pushed)
    ),
)

PULL = Verb(
    name="pull",
    parts=("hexes",),
    who=Who.OTHER,
    duration=Duration.INSTANT,
    spell=lambda step: f"pull {step.who} {step.amount}",
    describe_turned=lambda step, _: (
        f"rush {counted(step.amount, 'hex', 'hexes')} straight towards your opponent"
    ),
    describe=lambda step, _: (
        f"pull your opponent {counted(step.amount, 'hex', 'hexes')} straight towards you"
    ),
    legend=Legend(2, 4, 'the opponent comes so many "hexes" straight nearer'),
    icon="pull",
    figure="{}",
    apply=lambda game, seat, source, step: shove(game, seat, source, -step.amount, step.who),
    shoves=-1,
    merits=may_do_either,
    impact=lambda step, _, other: Impact(harm=(0, *other.pulled[: step.amount])[-1]),
)


def _draw(game: Game, owner: int, source: str, step: Step) -> bool:
    if not game.state.setup.advanced:
        return False
    seat = aimed_at(game, owner, step)
    cards = game.state.fighters[seat].draw(step.amount)
    game.tell(ev.DrewExtra(seat, source, len(cards), cards))
    return bool(cards)


DRAW = Verb(
    name="draw",
    parts=("cards",),
    duration=Duration.INSTANT,
    spell=lambda step: f"draw{whom(step)} {step.amount}",
    describe_turned=lambda step, _: f"let your opponent draw {counted(step.amount, 'card')}",
    describe=lambda step, _: f"draw {counted(step.amount, 'card')}",
    legend=Legend(2, 5, 'so many "cards" are drawn'),
    icon="draw",
    figure="{}",
    apply=_draw,
    walk=lambda step, walker: walker.gaining(CARD_WEIGHT * step.amount * walker.has_cards),
    impact=lambda step, me, _: Impact(gain=A_CARD * min(step.amount, me.deck)),
)

INSTANTS = (HEAL, CURE, INFLICT, DAMAGE, DISCARD, PUSH, PULL, DRAW)
