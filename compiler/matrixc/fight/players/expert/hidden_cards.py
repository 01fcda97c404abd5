"""Estimates what the opponent's hidden cards will do, from the deck list and the size of the hand.

The estimates are coarse on purpose: with fewer distinct values, more turns are found in a cache.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import comb
from statistics import fmean

from matrixc.fight.effects import AT_GO, Box, Place, holding, steps_of
from matrixc.fight.players.expert.card_values import value_of
from matrixc.fight.rules.bonuses import bonus
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.view import View
from matrixc.fight.tables import DECK_SIZE, HAND_SIZE, DeckCard
from matrixc.fight.verbs.standing import BONUS, SHOOT, WIN_SET
from matrixc.fight.verbs.values import Situation

# The size that a hand of 0, 1, 2... cards is taken to have. A full one must not be rounded down:
# every duel opens with it, and one card fewer can hide a likely guard.
_HANDS = (0, 2, 2, 2, 5, 5, HAND_SIZE)


def set_chance(view: View) -> float:
    """Return my chance to win the Set, to the nearest tenth, if both play any card that wins it."""
    if view.set_winner is not None:
        return float(view.set_winner == view.seat)
    other, theirs = view.other, _cards_for_the_set(view.setup, view.other_seat)
    played = sum([card.place is Place.SET for card in other.played])
    left = theirs > played and not other.paralyzed
    held = 1 - (1 - theirs / DECK_SIZE) ** _hand_size(view) if left else 0
    ready = view.me.ready_pool
    holds = any(wins_set(card, ready) for card in view.hand)
    return round((1 + holds - held) / 2, 1)


@lru_cache(maxsize=1024)
def wins_set(card: DeckCard, ready: int) -> bool:
    return card.place is Place.SET and bool(steps_of(holding(card.effects, ready), WIN_SET))


def likely_boxes(view: View) -> tuple[Place, ...]:
    """Return where the opponent will probably lay cards."""
    cards = 0 if view.other.paralyzed else _hand_size(view)
    return _likely_boxes(view.setup, view.other_seat, cards, view.in_contact)


@lru_cache(maxsize=1024)
def face_down(setup: Setup, seat: int, boxes: tuple[Place, ...]) -> tuple[int, int, int]:
    """Return the Move, Attack and Block dice that the deck's likely cards in `boxes` are worth."""
    move, attack, block = (_likely_card(setup, seat, box) * (Place(box) in boxes) for box in Box)
    return move, attack, block


def dice_at_go(cards: Iterable[DeckCard], ready: int) -> int:
    """Return what cards played at the start of Go would add to an attack, their shots included."""
    return sum([_dice_at_go(card, ready) for card in cards])


def their_dice_at_go(view: View) -> int:
    return round(_hand_size(view) * _mean_dice_at_go(view.setup, view.other_seat))


def _hand_size(view: View) -> int:
    return _HANDS[min(view.other.hand_size, len(_HANDS) - 1)]


@lru_cache(maxsize=4096)
def _dice_at_go(card: DeckCard, ready: int) -> int:
    effects = holding(card.effects, ready) if card.place in AT_GO else ()
    shots = [shot.amount for shot in steps_of(effects, SHOOT)]
    return max(0, sum(shots) + bonus(effects, Box.ATTACK))


@lru_cache(maxsize=256)
def _mean_dice_at_go(setup: Setup, seat: int) -> float:
    return dice_at_go(setup.decks[seat], Situation().me.pool) / DECK_SIZE


@lru_cache(maxsize=256)
def _cards_for_the_set(setup: Setup, seat: int) -> int:
    """Return how many cards of the seat's deck can win the Set."""
    return sum(any(e.verb is WIN_SET for e in card.effects) for card in setup.decks[seat])


@lru_cache(maxsize=1024)
def _likely_boxes(setup: Setup, seat: int, hand: int, in_contact: bool) -> tuple[Place, ...]:
    places = [card.place for card in setup.decks[seat]]
    boxes = (Place.MOVE, Place.ATTACK, Place.BLOCK)[in_contact:]
    return tuple(box for box in boxes if (1 - places.count(box) / DECK_SIZE) ** hand < 0.5)


def _likely_card(setup: Setup, seat: int, box: Box) -> int:
    """Return the mean value, in bonus dice, of the best card for the box in a full hand."""
    situation, deck = Situation(steps=3), setup.decks[seat]
    values = [value_of(card.effects, situation) for card in deck if card.place is Place(box)]
    values.sort(reverse=True)
    # A card is the best if it is in the hand, and all the others there come after it in order.
    hands = [comb(DECK_SIZE - rank, HAND_SIZE - 1) for rank in range(1, len(values) + 1)]
    best = fmean(values, hands) if values else 0
    return round(best / value_of([BONUS(box, 1)], situation))
