"""Cards on their way from the deck, through the hand and the boxes, to the discard pile."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from matrixc.fight.effects import Bonus, Instant, Place, Save, Triggered
from matrixc.fight.rules.choices import Phase
from matrixc.fight.rules.events import Drew, Played
from matrixc.fight.rules.instants import aimed_at, carry_out
from matrixc.fight.rules.setup import InForce
from matrixc.fight.rules.state import Fighter, Table
from matrixc.fight.tables import Action, DeckCard

_Card = TypeVar("_Card", bound=DeckCard)

_PLAYABLE_IN = {
    Phase.PREPARE: (Place.MOVE, Place.ATTACK, Place.BLOCK),
    Phase.SET: (Place.SET,),
    Phase.GO: (Place.GO, Place.COMPANION),
}


def playable_in(phase: Phase, fighter: Fighter) -> tuple[Place, ...]:
    """The kinds of card that may leave the hand in `phase`."""
    if fighter.paralyzed:
        return (Place.COMPANION,) if phase is Phase.GO else ()
    return _PLAYABLE_IN.get(phase, ())


def without(cards: tuple[_Card, ...], card: DeckCard) -> tuple[_Card, ...]:
    """`cards` with one copy of `card` taken out."""
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def distinct(cards: Iterable[_Card]) -> list[_Card]:
    # A deck repeats one object for each copy, and hashing a card's effects is slow.
    return list({id(card): card for card in cards}.values())


def draw(table: Table, seat: int, count: int) -> None:
    fighter = table.state.fighters[seat]
    if cards := fighter.deck[:count]:
        fighter.deck = fighter.deck[count:]
        fighter.hand += cards
        table.tell(Drew(seat, len(cards), cards))


def play_from_hand(table: Table, seat: int, card: DeckCard) -> None:
    fighter = table.state.fighters[seat]
    fighter.hand = without(fighter.hand, card)
    _show(table, seat, card)


def turn_over(table: Table, seat: int, box: Place) -> None:
    """Play the card that lies face down on `box`, if there is one."""
    fighter = table.state.fighters[seat]
    for card in fighter.face_down:
        if card.timing is box and not fighter.paralyzed:
            fighter.face_down = without(fighter.face_down, card)
            _show(table, seat, card)


def _show(table: Table, seat: int, card: DeckCard) -> None:
    fighters = table.state.fighters
    fighters[seat].played += (card,)
    table.tell(Played(seat, card))
    for effect in card.effects:
        if isinstance(effect, Bonus):
            boost = InForce(card.name, Bonus(effect.box, effect.dice))
            fighters[aimed_at(seat, effect.target)].boosts += (boost,)
        elif isinstance(effect, Instant):
            carry_out(table, seat, card.name, effect)
        # A companion's `on hit` belongs to its own shot, not to the fighter's blows.
        elif isinstance(effect, Save) or (
            isinstance(effect, Triggered) and isinstance(card, Action)
        ):
            fighters[seat].boosts += (InForce(card.name, effect),)
