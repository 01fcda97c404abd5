"""Choosing cards: what to lay face down, what to play now, and what to keep for later."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from matrixc.fight.effects import Bonus, Box, Place, Save, Shoot, Target, Trigger, Triggered, WinSet
from matrixc.fight.players.expert.allocation import Plan
from matrixc.fight.players.expert.exchange import chances_of_hits
from matrixc.fight.players.expert.footing import footing
from matrixc.fight.players.expert.forecast import Forecast
from matrixc.fight.players.expert.prospects import standing
from matrixc.fight.players.expert.stance import healths
from matrixc.fight.players.expert.turn import ME, THEM
from matrixc.fight.players.expert.worth import BLOCK_DIE, Moment, price, swing_on, worth
from matrixc.fight.rules.bonuses import dice_for, range_of
from matrixc.fight.rules.choices import Discard, Pass, Play
from matrixc.fight.rules.hand import distinct
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.view import View
from matrixc.fight.tables import HAND_SIZE, Action, Companion, DeckCard

_USUAL_BLOCK = 4
# A card is kept unless it is worth this share of its usual worth. A fight is soon over.
_PATIENCE_IN_A_FIGHT = 0.35
_PATIENCE_APART = 0.8
_LEAST_USE = 0.05
_LIKELY = 0.3


def choose_discard(view: View, options: Sequence[Discard]) -> Discard:
    """The weakest, counting a card for less the more of its kind are in hand."""
    places = [card.place for card in view.hand]
    return min(options, key=lambda o: _usual_worth(o.card) / places.count(o.card.place))


def best_actions(view: View) -> list[Action]:
    """For each box, the card that would do most if its moment came."""
    gap = footing(view.setup, view.me.hex, view.other.hex).distance - 1
    moment = Moment(*healths(view), steps=gap)
    actions = [card for card in distinct(view.hand) if isinstance(card, Action)]
    chosen = []
    for box in (Place.MOVE, Place.ATTACK, Place.BLOCK):
        worths = [(worth(card.effects, moment), card) for card in actions if card.timing is box]
        best, card = max(worths, key=lambda pair: pair[0], default=(0, None))
        if card and best > _LEAST_USE:
            chosen.append(card)
    return chosen


def suits(card: Action, plan: Plan) -> bool:
    """Whether the card is likely to be turned over and to work. If not, it would be lost."""
    if card.timing is Place.MOVE:
        return plan.allocation.move > 0
    if card.timing is Place.ATTACK:
        return plan.contact > _LIKELY and plan.allocation.attack > price(card.effects)
    works_without_dice = any(
        isinstance(effect, Save) or (isinstance(effect, Bonus) and effect.target is Target.OTHER)
        for effect in card.effects
    )
    return plan.contact > _LIKELY and (plan.allocation.block > 0 or works_without_dice)


def initiative(view: View) -> float:
    """My chance to win the Set, to the nearest tenth, if both play any card that wins it."""
    other, deck = view.other, view.setup.decks[1 - view.seat]
    if not deck:
        return 0.5
    unseen = _cards_for_the_set(view.setup, 1 - view.seat) - sum(map(_wins_set, other.played))
    share = 0 if other.paralyzed else unseen / max(1, len(deck) - len(other.played))
    theirs = 1 - (1 - share) ** other.hand_size
    return round((1 + any(map(_wins_set, view.hand)) - theirs) / 2, 1)


def choose_set_card(view: View, options: Sequence[Play], forecast: Forecast) -> Play | Pass:
    """A card improves on the coin by half of what the Set is worth."""
    gain = forecast.worth_of_the_set() / 2 / max(standing(*forecast.fighters)[1], 1e-3)
    moment = Moment(*healths(view))

    def use(card: DeckCard) -> float:
        besides = worth([effect for effect in card.effects if effect != WinSet()], moment)
        return besides + (gain if _wins_set(card) else 0)

    return _best_play(view, {play: use(play.card) for play in options}, _PATIENCE_IN_A_FIGHT)


def choose_go_card(view: View, options: Sequence[Play], forecast: Forecast) -> Play | Pass:
    me, other = view.me, view.other
    fight = forecast.comes_to_blows(ME if view.set_winner == view.seat else THEM)
    gap = forecast.footing.distance - 1
    moment = Moment(
        *healths(view),
        striking=fight and forecast.dice[ME][1] > 0,
        guarding=fight and forecast.dice[THEM][1] > 0,
        steps=max(0, gap - me.move) if me.move and not fight else 0,
    )
    guard = dice_for(view.setup, 1 - view.seat, other, Box.BLOCK, other.block, -other.spent)
    distance = view.setup.arena.distance(me.hex, other.hex)
    uses = {play: _worth_now(play.card, moment, guard, distance) for play in options}
    return _best_play(view, uses, _PATIENCE_IN_A_FIGHT if fight else _PATIENCE_APART)


def _best_play(view: View, uses: dict[Play, float], patience: float) -> Play | Pass:
    if len(view.hand) >= HAND_SIZE:
        patience /= 2  # Keeping them all would mean a discard.
    due = [
        play
        for play, use in uses.items()
        if use > _LEAST_USE and use >= patience * _usual_worth(play.card)
    ]
    return max(due, key=uses.__getitem__) if due else Pass()


@lru_cache(maxsize=1024)
def _usual_worth(card: DeckCard) -> float:
    return _worth_now(card, Moment(), _USUAL_BLOCK, distance=1)


def _worth_now(card: DeckCard, moment: Moment, guard: int, distance: int) -> float:
    if not isinstance(card, Companion):
        return worth(card.effects, moment)
    total = worth([effect for effect in card.effects if not isinstance(effect, Triggered)], moment)
    if distance <= (range_of(card.effects) or distance):
        on_hit = swing_on(Trigger.HIT, card.effects, moment.me, moment.other).total
        for effect in card.effects:
            if isinstance(effect, Shoot):
                total += _shot_worth(effect.dice, guard, on_hit, moment)
    return total


def _shot_worth(dice: int, guard: int, on_hit: float, moment: Moment) -> float:
    """Before a fight, hits also weaken the attack to come, and misses use up block dice."""
    chances = chances_of_hits(dice, guard)
    hits = sum([hits * chance for hits, chance in enumerate(chances[: dice + 1])])
    spent = moment.striking * BLOCK_DIE * (dice - hits)
    return hits * (1 + moment.guarding / 2) + spent + (1 - chances[0]) * on_hit


@lru_cache(maxsize=256)
def _cards_for_the_set(setup: Setup, seat: int) -> int:
    return sum(map(_wins_set, setup.decks[seat]))


def _wins_set(card: DeckCard) -> bool:
    return card.place is Place.SET and WinSet() in card.effects
