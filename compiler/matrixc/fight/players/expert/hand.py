"""Chooses which cards to lay face down, to play now, and to keep for later."""

from collections.abc import Sequence
from functools import lru_cache

from matrixc.fight.effects import (
    AT_GO,
    Effect,
    Moment,
    Place,
    holding,
    steps_at,
    steps_of,
    uses_verb,
)
from matrixc.fight.players.distance import spacing_between
from matrixc.fight.players.expert.allocation import Plan
from matrixc.fight.players.expert.card_values import impact_of, self_damage, value_of
from matrixc.fight.players.expert.forecast import ME, THEM, Forecast, comes_to_blows
from matrixc.fight.players.expert.health import health_of_both, spacing_of, tolls
from matrixc.fight.players.expert.hidden_cards import wins_set
from matrixc.fight.players.expert.lines import as_now
from matrixc.fight.players.expert.profile import effects_of, shove_of
from matrixc.fight.players.expert.win_chance import mean_hits
from matrixc.fight.rules.bonuses import block_dice, range_of
from matrixc.fight.rules.cards import distinct, is_part_of_shot
from matrixc.fight.rules.choices import Discard, Pass, Play
from matrixc.fight.rules.view import View
from matrixc.fight.tables import HAND_SIZE, Action, Companion, DeckCard
from matrixc.fight.verbs.modifiers import TEXT
from matrixc.fight.verbs.standing import BONUS, REROLL, RULE, SHOOT, WIN_SET
from matrixc.fight.verbs.values import BLOCK_DIE, Situation

_BOXES = (Place.MOVE, Place.ATTACK, Place.BLOCK)
_USUAL_BLOCK = 4
# What a push or a pull at the start of a turn is usually worth, by making or spoiling an attack.
_USUAL_SHOVE = 1.5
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
    situation = Situation(*health_of_both(view), steps=spacing_of(view).distance - 1)
    best: dict[Place, tuple[float, Action]] = {}
    for card in distinct(view.hand):
        if isinstance(card, Action) and card.timing in _BOXES:
            value = _laid_value(as_now(view, card), situation)
            if value > best.get(card.timing, (_LEAST_VALUE,))[0]:
                best[card.timing] = value, card
    return [best[box][1] for box in _BOXES if box in best]


@lru_cache(maxsize=16384)
def _laid_value(card: Action, situation: Situation) -> float:
    return value_of(effects_of(card, situation.me.ready), situation)


def fits_plan(card: Action, plan: Plan) -> bool:
    """Return whether the card is likely to be turned over and to work. If not, it would be lost."""
    if card.timing is Place.MOVE:
        return plan.allocation.move > 0
    if plan.contact <= _LIKELY:
        return False
    if card.timing is Place.ATTACK:
        return plan.allocation.attack > self_damage(card.effects)
    return plan.allocation.block > 0 or not all(map(_needs_block_dice, card.effects))


def _needs_block_dice(effect: Effect) -> bool:
    own_dice = effect.verb is BONUS and effect.step.on_self
    if effect.moment in (None, Moment.BLOCK) or own_dice:
        return own_dice or effect.moment is not None or effect.verb in (REROLL, RULE, TEXT)
    return False


def choose_set_card(view: View, options: Sequence[Play], impatience: float) -> Play | Pass:
    """Choose a Set card, or pass. Winning the Set by card gains half its value over the coin."""
    forecast, situation = Forecast.of(view, impatience), Situation(*health_of_both(view))
    gain = forecast.value_of_the_set() / 2 / forecast.per_die

    def value(held: DeckCard) -> float:
        card = as_now(view, held)
        wins = wins_set(card, situation.me.ready)
        besides = [effect for effect in card.effects if effect.verb is not WIN_SET]
        shove = _shove_value(view, card, impatience, (ME,) if wins else (ME, THEM))
        return value_of(besides, situation) + gain * wins + shove

    return _best_play(view, [(value(play.card), play) for play in options], _PATIENCE_IN_A_FIGHT)


def choose_go_card(view: View, options: Sequence[Play], impatience: float) -> Play | Pass:
    """Choose a Go card or a Companion to play now, or pass."""
    me, other = view.me, view.other
    set_winner = ME if view.set_winner == view.seat else THEM
    fight = comes_to_blows(view, impatience, set_winner)
    situation = Situation(
        *health_of_both(view),
        striking=fight and me.attack > 0 and not me.paralyzed,
        guarding=fight and other.attack > 0 and not other.paralyzed,
        steps=max(0, spacing_of(view).distance - 1 - me.move) if me.move and not fight else 0,
        blocking=me.block > 0,
    )

    def value(held: DeckCard) -> float:
        card = as_now(view, held)
        shove = _shove_value(view, card, impatience, (set_winner,))
        if not (isinstance(card, Companion) or _shoots(card)):
            return value_of(card.effects, situation) + shove
        guard = block_dice(view.setup, view.other_seat, other, ranged=True)
        distance = view.setup.arena.distance(me.hex, other.hex)
        return _companion_value(card, situation, guard, distance) + shove

    values = [(value(play.card), play) for play in options]
    return _best_play(view, values, _PATIENCE_IN_A_FIGHT if fight else _PATIENCE_APART)


def _best_play(view: View, values: list[tuple[float, Play]], patience: float) -> Play | Pass:
    """Play the most valuable card that is worth `patience` times its usual value, or pass."""
    if len(view.hand) >= HAND_SIZE:
        patience /= 2  # Keeping them all would mean a discard.
    due = [
        (value, play)
        for value, play in values
        if value > _LEAST_VALUE and value >= patience * _usual_value(play.card)
    ]
    return max(due, key=lambda pair: pair[0])[1] if due else Pass()


@lru_cache(maxsize=1024)
def _shove(card: DeckCard, ready: int) -> int:
    return shove_of(holding(card.effects, ready))


def _shove_value(view: View, card: DeckCard, impatience: float, winners: Sequence[int]) -> float:
    """Return what a card gains in this turn's fight by changing the distance, if it does."""
    hexes = _shove(card, view.me.ready_pool)
    path = view.setup.arena.shove(view.me.hex, view.other.hex, hexes) if hexes else ()
    if not path:
        return 0
    now = Forecast.of(view, impatience)
    spacing = spacing_between(view.setup, view.me.hex, path[-1], tolls(view.setup, view.seat))
    then = now._replace(spacing=spacing)
    return sum([then.chance(won) - now.chance(won) for won in winners]) / len(winners) / now.per_die


@lru_cache(maxsize=1024)
def _usual_value(card: DeckCard) -> float:
    """Return what a card is worth in an ordinary fight."""
    situation = Situation()
    shove = _USUAL_SHOVE * bool(_shove(card, situation.me.pool))
    if isinstance(card, Companion) or _shoots(card):
        return _companion_value(card, situation, _USUAL_BLOCK, distance=1) + shove
    return value_of(card.effects, situation) + shove


def _shoots(card: DeckCard) -> bool:
    return card.place in AT_GO and uses_verb(card.effects, SHOOT)


def _companion_value(card: DeckCard, situation: Situation, guard: int, distance: int) -> float:
    """Return what a companion is worth, against `guard` Block dice and from `distance` away."""
    effects = holding(card.effects, situation.me.ready or situation.me.pool)
    of_shot = [each for each in effects if each.moment and _shoots(card) and is_part_of_shot(each)]
    total = value_of([effect for effect in effects if effect not in of_shot], situation)
    shots = [shot.amount for shot in steps_of(effects, SHOOT)]
    if shots and distance <= (range_of(effects) or distance):
        on_hit = impact_of(steps_at(effects, Moment.HIT), situation.me, situation.other).total
        for dice in shots:
            hits, chance = mean_hits(dice, guard)
            # The dice that miss use up Block dice, which a blow then does not meet.
            total += hits + situation.striking * BLOCK_DIE * (dice - hits) + chance * on_hit
    return total
