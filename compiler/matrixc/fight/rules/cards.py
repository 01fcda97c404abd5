"""Draws cards, and plays them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from typing import TypeVar, assert_never

from matrixc.fight.effects import AT_GO, Effect, Place, uses_verb
from matrixc.fight.rules.choices import Discard, Phase
from matrixc.fight.rules.events import Drew, Judged, Played, Shed
from matrixc.fight.rules.lines import boost, bring_in, in_chains, stay
from matrixc.fight.rules.setup import InForce, only_when_wielded
from matrixc.fight.rules.state import Game
from matrixc.fight.tables import DeckCard
from matrixc.fight.verbs.standing import RANGE, REROLL, SHOOT

_Card = TypeVar("_Card", bound=DeckCard)
_Item = TypeVar("_Item")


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
        case Phase.AIM | Phase.MAY:
            return ()
        case _:
            assert_never(phase)


def without(items: tuple[_Item, ...], item: object) -> tuple[_Item, ...]:
    """Return `items` with one copy of `item` taken out."""
    at = items.index(item)
    return items[:at] + items[at + 1 :]


def distinct(cards: Iterable[_Card]) -> list[_Card]:
    """Return one copy of each card, in order."""
    # A deck repeats one object for each copy, and this is quicker than hashing it.
    return list({id(card): card for card in cards}.values())


def draw(game: Game, seat: int, count: int) -> None:
    if cards := game.state.fighters[seat].draw(count):
        game.tell(Drew(seat, len(cards), cards))


def take_at_random(game: Game, seat: int, count: int) -> tuple[DeckCard, ...]:
    fighter = game.state.fighters[seat]
    hand = list(fighter.hand)
    game.chance.shuffle(hand)
    fighter.hand = tuple(hand[count:])
    return tuple(hand[:count])


def discard_by_choice(game: Game, seat: int, source: str, count: int) -> bool:
    fighter, lost = game.state.fighters[seat], []
    for _ in range(min(count, len(fighter.hand))):
        choice = game.ask(seat, Phase.DISCARD, [Discard(card) for card in distinct(fighter.hand)])
        assert isinstance(choice, Discard)
        fighter.hand = without(fighter.hand, choice.card)
        fighter.discarded += (choice.card,)
        lost.append(choice.card)
    if lost:
        game.tell(Shed(seat, source, len(lost), tuple(lost)))
    return bool(lost)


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
        if line.guard and line.is_simple:
            game.tell(Judged(seat, card.name, line, pool, line.holds(pool)))
    shoots = card.place in AT_GO and uses_verb(card.effects, SHOOT)
    if game.state.setup.composes:  # Each copy starts afresh.
        counters = fighters[seat].notes.counters.items()
        fighters[seat].note(counters={key: n for key, n in counters if key.card != card.name})

    def act(seats: list[int], line: InForce) -> list[int]:
        effect = line.effect
        if shoots and is_part_of_shot(effect):
            return seats if effect.holds(pool) and not effect.moment else []
        # The log has just shown the card, so only what had to be worked out is news.
        keep = partial(boost, game, card.name, is_news=not effect.is_simple)
        return bring_in(game, seats, line, keep)

    for effect in card.effects:
        if effect.lasts and not (shoots and is_part_of_shot(effect)):
            stay(game, seat, InForce(card.name, replace(effect, lasts=None)), effect.lasts)
    now = [effect for effect in card.effects if not (effect.lasts and effect.lasts.first)]
    in_chains([seat], [InForce(card.name, effect) for effect in now], act)


def is_part_of_shot(effect: Effect) -> bool:
    """Return whether an effect of a companion that shoots belongs to that shot alone."""
    if not (effect.is_simple or effect.moment):
        return False
    if effect.moment or effect.verb is REROLL:
        return only_when_wielded(effect)
    return effect.verb in (SHOOT, RANGE)
