"""Chooses which cards to lay face down, to play now, and to keep for later."""

from collections.abc import Sequence
from functools import lru_cache

from matrixc.fight.effects import Bonus, Box, Place, Save, Shoot, Target, Trigger, Triggered, WinSet
from matrixc.fight.players.distance import spacing_between
from matrixc.fight.players.expert.allocation import Plan
from matrixc.fight.players.expert.card_values import (
    BLOCK_DIE,
    Situation,
    impact_on,
    self_damage,
    value_of,
)
from matrixc.fight.players.expert.forecast import ME, THEM, Forecast
from matrixc.fight.players.expert.profile import health_of_both
from matrixc.fight.players.expert.win_chance import chances_of_hits
from matrixc.fight.rules.bonuses import dice_for, range_of
from matrixc.fight.rules.cards import distinct
from matrixc.fight.rules.choices import Discard, Pass, Play
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.view import View
from matrixc.fight.tables import HAND_SIZE, Action, Companion, DeckCard

_USUAL_BLOCK = 4
# A card is kept until it is worth this share of its usual value: less in a fight, which soon ends.
_PATIENCE_IN_A_FIGHT = 0.35
_PATIENCE_APART = 0.8
_LEAST_VALUE = 0.05
_LIKELY = 0.3  # A card is laid for a fight only if the chance of contact is above this.


def choose_discard(view: View, options: Sequence[Discard]) -> Discard:
    """Choose the weakest card, counting each for less the more of its kind are in hand."""
    places = [card.place for card in view.hand]
    return min(options, key=lambda o: _usual_value(o.card) / places.count(o.card.place))


def best_actions(view: View) -> list[Action]:
    """Return the best card in hand for each box, supposing that it gets turned over."""
    gap = spacing_between(view.setup, view.me.hex, view.other.hex).distance - 1
    situation = Situation(*health_of_both(view), steps=gap)
    actions = [card for card in distinct(view.hand) if isinstance(card, Action)]
    chosen = []
    for box in (Place.MOVE, Place.ATTACK, Place.BLOCK):
        values = [
            (value_of(card.effects, situation), card) for card in actions if card.timing is box
        ]
        best, card = max(values, key=lambda pair: pair[0], default=(0, None))
        if card and best > _LEAST_VALUE:
            chosen.append(card)
    return chosen


def fits_plan(card: Action, plan: Plan) -> bool:
    """Return whether the card is likely to be turned over and to work. If not, it would be lost."""
    if card.timing is Place.MOVE:
        return plan.allocation.move > 0
    if card.timing is Place.ATTACK:
        return plan.contact > _LIKELY and plan.allocation.attack > self_damage(card.effects)
    works_without_dice = any(
        isinstance(effect, Save) or (isinstance(effect, Bonus) and effect.target is Target.OTHER)
        for effect in card.effects
    )
    return plan.contact > _LIKELY and (plan.allocation.block > 0 or works_without_dice)


def set_chance(view: View) -> float:
    """Return my chance to win the Set, to the nearest tenth, if both play any card that wins it."""
    other, deck = view.other, view.setup.decks[1 - view.seat]
    if not deck:
        return 0.5
    unseen = _cards_for_the_set(view.setup, 1 - view.seat) - sum(map(_wins_set, other.played))
    share = 0 if other.paralyzed else unseen / max(1, len(deck) - len(other.played))
    theirs = 1 - (1 - share) ** other.hand_size
    return round((1 + any(map(_wins_set, view.hand)) - theirs) / 2, 1)


def choose_set_card(view: View, options: Sequence[Play], forecast: Forecast) -> Play | Pass:
    """Choose a Set card, or pass. Winning the Set by card gains half its value over the coin."""
    gain = forecast.value_of_the_set() / 2 / max(forecast.per_die, 1e-3)
    situation = Situation(*health_of_both(view))

    def value(card: DeckCard) -> float:
        besides = value_of([effect for effect in card.effects if effect != WinSet()], situation)
        return besides + (gain if _wins_set(card) else 0)

    return _best_play(view, {play: value(play.card) for play in options}, _PATIENCE_IN_A_FIGHT)


def choose_go_card(view: View, options: Sequence[Play], forecast: Forecast) -> Play | Pass:
    """Choose a Go card or a Companion to play now, or pass."""
    me, other = view.me, view.other
    fight = forecast.comes_to_blows(ME if view.set_winner == view.seat else THEM)
    gap = forecast.spacing.distance - 1
    situation = Situation(
        *health_of_both(view),
        striking=fight and forecast.dice[ME][1] > 0,
        guarding=fight and forecast.dice[THEM][1] > 0,
        steps=max(0, gap - me.move) if me.move and not fight else 0,
    )
    guard = dice_for(view.setup, 1 - view.seat, other, Box.BLOCK, other.block, -other.spent)
    distance = view.setup.arena.distance(me.hex, other.hex)
    values = {play: _value_now(play.card, situation, guard, distance) for play in options}
    return _best_play(view, values, _PATIENCE_IN_A_FIGHT if fight else _PATIENCE_APART)


def _best_play(view: View, values: dict[Play, float], patience: float) -> Play | Pass:
    """Play the most valuable card that is worth `patience` times its usual value, or pass."""
    if len(view.hand) >= HAND_SIZE:
        patience /= 2  # Keeping them all would mean a discard.
    due = [
        play
        for play, value in values.items()
        if value > _LEAST_VALUE and value >= patience * _usual_value(play.card)
    ]
    return max(due, key=values.__getitem__) if due else Pass()


@lru_cache(maxsize=1024)
def _usual_value(card: DeckCard) -> float:
    """Return what a card is worth in an ordinary fight."""
    return _value_now(card, Situation(), _USUAL_BLOCK, distance=1)


def _value_now(card: DeckCard, situation: Situation, guard: int, distance: int) -> float:
    """Return what a card is worth now, against `guard` Block dice and from `distance` away."""
    if not isinstance(card, Companion):
        return value_of(card.effects, situation)
    total = value_of(
        [effect for effect in card.effects if not isinstance(effect, Triggered)], situation
    )
    if distance <= (range_of(card.effects) or distance):
        on_hit = impact_on(Trigger.HIT, card.effects, situation.me, situation.other).total
        for effect in card.effects:
            if isinstance(effect, Shoot):
                total += _shot_value(effect.dice, guard, on_hit, situation)
    return total


def _shot_value(dice: int, guard: int, on_hit: float, situation: Situation) -> float:
    """Return a shot's value. Before a fight, hits weaken the attack and misses use up the block."""
    chances = chances_of_hits(dice, guard)
    hits = sum([hits * chance for hits, chance in enumerate(chances[: dice + 1])])
    spent = situation.striking * BLOCK_DIE * (dice - hits)
    return hits * (1 + situation.guarding / 2) + spent + (1 - chances[0]) * on_hit


@lru_cache(maxsize=256)
def _cards_for_the_set(setup: Setup, seat: int) -> int:
    return sum(map(_wins_set, setup.decks[seat]))


def _wins_set(card: DeckCard) -> bool:
    return card.place is Place.SET and WinSet() in card.effects
