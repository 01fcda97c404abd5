"""Draws and plays cards, and carries out their effects."""

from collections.abc import Iterable
from functools import cache
from typing import TypeVar, assert_never

from matrixc.fight import effects as fx
from matrixc.fight.effects import Condition, Place, Target, Trigger
from matrixc.fight.rules.choices import Phase
from matrixc.fight.rules.events import Afflicted, Cured, Damaged, Drew, Healed, Played
from matrixc.fight.rules.setup import InForce
from matrixc.fight.rules.state import Fighter, Game
from matrixc.fight.tables import Action, DeckCard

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
    # A deck repeats one object for each copy, and hashing a card's effects is slow.
    return list({id(card): card for card in cards}.values())


def draw(game: Game, seat: int, count: int) -> None:
    fighter = game.state.fighters[seat]
    if cards := fighter.deck[:count]:
        fighter.deck = fighter.deck[count:]
        fighter.hand += cards
        game.tell(Drew(seat, len(cards), cards))


def play_from_hand(game: Game, seat: int, card: DeckCard) -> None:
    fighter = game.state.fighters[seat]
    fighter.hand = without(fighter.hand, card)
    _play(game, seat, card)


def turn_over(game: Game, seat: int, box: Place) -> None:
    """Play the card that lies face down on `box`, if there is one."""
    fighter = game.state.fighters[seat]
    for card in fighter.face_down:
        if card.timing is box and not fighter.paralyzed:
            fighter.face_down = without(fighter.face_down, card)
            _play(game, seat, card)


def _play(game: Game, seat: int, card: DeckCard) -> None:
    """Show a card: its instants happen now, and its other effects last for the turn."""
    fighters = game.state.fighters
    fighters[seat].played += (card,)
    game.tell(Played(seat, card))
    for effect in card.effects:
        match effect:
            case fx.Bonus(box, dice, target):
                fighters[_aimed_at(seat, target)].boosts += (
                    InForce(card.name, fx.Bonus(box, dice)),
                )
            case fx.Heal() | fx.Cure() | fx.Inflict() | fx.Damage():
                _carry_out(game, seat, card.name, effect)
            case fx.Save():
                fighters[seat].boosts += (InForce(card.name, effect),)
            case fx.Triggered():
                # A companion's `on hit` belongs to its own shot, not to the fighter's blows.
                if isinstance(card, Action):
                    fighters[seat].boosts += (InForce(card.name, effect),)
            case fx.Range() | fx.Shoot() | fx.WinSet() | fx.Blocked():
                pass  # Combat, the Set and the arena look for these themselves.
            case _:
                assert_never(effect)


def take_hits(fighter: Fighter, hits: int) -> None:
    """Remove Attack dice at once, and note the hits for the pool to pay at End Game."""
    fighter.attack = max(0, fighter.attack - hits)
    fighter.hits += hits


def remove_condition(fighter: Fighter, condition: Condition) -> None:
    fighter.conditions = tuple(held for held in fighter.conditions if held is not condition)


def _aimed_at(seat: int, target: Target) -> int:
    return seat if target is Target.SELF else 1 - seat


def fire_triggers(game: Game, seat: int, trigger: Trigger, effects: Iterable[InForce]) -> None:
    """Carry out each of `effects` that waits for `trigger`."""
    for source, effect in effects:
        if isinstance(effect, fx.Triggered) and effect.trigger is trigger:
            _carry_out(game, seat, source, effect.effect)


def _carry_out(game: Game, seat: int, source: str, instant: fx.Instant) -> None:
    """Make an instant happen for its owner in `seat`. `source` names its card in the events."""
    state = game.state
    fighter = state.fighters[seat]
    match instant:
        case fx.Heal(dice):
            if healed := min(dice, state.setup.duelists[seat].warrior.energy - fighter.pool):
                fighter.pool += healed
                game.tell(Healed(seat, source, healed))
        case fx.Cure(condition):
            if condition in fighter.conditions:
                remove_condition(fighter, condition)
                game.tell(Cured(seat, source, condition))
        case fx.Inflict(condition, target):
            _inflict(game, _aimed_at(seat, target), source, condition)
        case fx.Damage(dice, target):
            victim = _aimed_at(seat, target)
            take_hits(state.fighters[victim], dice)
            game.tell(Damaged(victim, source, dice))
        case _:
            assert_never(instant)


def _inflict(game: Game, seat: int, source: str, condition: Condition) -> None:
    fighter = game.state.fighters[seat]
    if condition in fighter.conditions:
        return
    fighter.conditions += (condition,)
    if condition is Condition.PARALYSIS:
        fighter.recovers_from = game.state.turn + 1
    game.tell(Afflicted(seat, source, condition))
