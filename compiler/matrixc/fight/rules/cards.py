"""Draws cards, and plays them."""

from collections.abc import Iterable
from functools import cache
from typing import TypeVar, assert_never

from matrixc.fight import effects as fx
from matrixc.fight.effects import Place
from matrixc.fight.rules.choices import Phase
from matrixc.fight.rules.events import Drew, Judged, Played
from matrixc.fight.rules.instants import aimed_at, carry_out
from matrixc.fight.rules.setup import InForce, only_when_wielded
from matrixc.fight.rules.state import Game
from matrixc.fight.tables import DeckCard

_Card = TypeVar("_Card", bound=DeckCard)


@cache
def playable_in(phase: Phase, paralyzed: bool) -> tuple[Place, ...]:
    """Return the kinds of card that a fighter may play from the hand in `phase`."""
    match phase:
        case Phase.PREPARE:
            return () if paralyzed else (Place.MOVE, Place.ATTACK, Place.BLOCK)
        case Phase.SET:
            return () if paralyzed else (Place.SET,)
        case Phase.GO:
            return (Place.COMPANION,) if paralyzed else (Place.GO, Place.COMPANION)
        case Phase.START | Phase.DISCARD | Phase.ALLOCATE | Phase.MOVE | Phase.FIGHT:
            return ()
        case _:
            assert_never(phase)


def without(cards: tuple[_Card, ...], card: DeckCard) -> tuple[_Card, ...]:
    """Return `cards` with one copy of `card` taken out."""
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def distinct(cards: Iterable[_Card]) -> list[_Card]:
    """Return one copy of each card, in order."""
    # A deck repeats one object for each copy, and this is quicker than hashing it.
    return list({id(card): card for card in cards}.values())


def draw(game: Game, seat: int, count: int) -> None:
    if cards := game.state.fighters[seat].draw(count):
        game.tell(Drew(seat, len(cards), cards))


def turn_over(game: Game, seat: int, box: Place) -> None:
    """Play the card that lies face down on `box`, if there is one."""
    fighter = game.state.fighters[seat]
    for card in fighter.face_down:
        if card.timing is box and not fighter.paralyzed:
            fighter.face_down = without(fighter.face_down, card)
            play(game, seat, card)


def play(game: Game, seat: int, card: DeckCard) -> None:
    """Show a card: its instants happen now, and its other effects last for the turn."""
    fighters = game.state.fighters
    pool = fighters[seat].ready_pool
    fighters[seat].played += (card,)
    game.tell(Played(seat, card))
    for line in card.effects:
        if isinstance(line, fx.Conditional):
            game.tell(Judged(seat, card.name, line, pool, line.holds(pool)))
    for effect in fx.holding(card.effects, pool):
        match effect:
            case fx.Bonus(box, dice, target):
                fighters[aimed_at(game, seat, target)].boosts += (
                    InForce(card.name, fx.Bonus(box, dice)),
                )
            case fx.Heal() | fx.Cure() | fx.Inflict() | fx.Damage():
                carry_out(game, seat, card.name, effect)
            case fx.Push() | fx.Pull() | fx.Draw() | fx.Discard():
                carry_out(game, seat, card.name, effect)
            case fx.Save() | fx.Immune() | fx.Reroll() | fx.Triggered():
                # A companion's `on hit` and Attack reroll belong to its own shot, if it has one.
                shoots = any(isinstance(fx.unconditional(e), fx.Shoot) for e in card.effects)
                if not (shoots and only_when_wielded(effect)):
                    fighters[seat].boosts += (InForce(card.name, effect),)
            case fx.Range() | fx.Shoot() | fx.WinSet() | fx.Blocked() | fx.Uses() | fx.Note():
                pass  # Combat, the Set and the arena look for these, and people for a note.
            case _:
                assert_never(effect)
