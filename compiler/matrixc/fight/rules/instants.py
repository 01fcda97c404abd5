"""Carries out the effects that happen once, and fires the triggers that they wait for."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Literal, assert_never

from matrixc.fight import effects as fx
from matrixc.fight.arena import Hex
from matrixc.fight.effects import Condition, Target, Trigger
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.bonuses import in_force, underfoot
from matrixc.fight.rules.setup import InForce
from matrixc.fight.rules.state import Fighter, Game
from matrixc.fight.rules.uses import free_first, spend_for_help

# By whether the fighter was in contact before a move, and is after it.
_CONTACT: dict[tuple[bool, bool], Literal["made", "kept", "broken"]] = {
    (False, True): "made",
    (True, True): "kept",
    (True, False): "broken",
}


def take_hits(fighter: Fighter, hits: int) -> None:
    """Remove Attack dice at once, and note the hits for the pool to pay at End Game."""
    fighter.disarmed |= 0 < fighter.attack <= hits
    fighter.attack = max(0, fighter.attack - hits)
    fighter.hits += hits


def remove_condition(fighter: Fighter, condition: Condition) -> None:
    fighter.conditions = tuple(held for held in fighter.conditions if held is not condition)


def aimed_at(game: Game, seat: int, target: Target) -> int:
    return seat if target is Target.SELF else game.state.other(seat)


def fire_triggers(game: Game, seat: int, trigger: Trigger, effects: Iterable[InForce]) -> None:
    """Carry out each of `effects` that waits for `trigger`."""
    for source, effect in free_first(game, seat, effects):
        if not (isinstance(effect, fx.Triggered) and effect.trigger is trigger):
            continue
        if carry_out(game, seat, source, effect.effect):
            spend_for_help(game, seat, source)


def carry_out(game: Game, seat: int, source: str, instant: fx.Instant) -> bool:
    """Make an instant happen for its owner in `seat`, and return whether it changed anything.

    `source` names its card in the events.
    """
    state = game.state
    fighter = state.fighters[seat]
    match instant:
        case fx.Heal(dice):
            if healed := min(dice, state.setup.duelists[seat].warrior.energy - fighter.pool):
                fighter.pool += healed
                game.tell(ev.Healed(seat, source, healed))
            return healed > 0
        case fx.Cure(condition):
            if held := condition in fighter.conditions:
                remove_condition(fighter, condition)
                game.tell(ev.Cured(seat, source, condition))
            return held
        case fx.Inflict(condition, target):
            return _inflict(game, aimed_at(game, seat, target), source, condition)
        case fx.Damage(dice, target):
            victim = aimed_at(game, seat, target)
            take_hits(state.fighters[victim], dice)
            game.tell(ev.Damaged(victim, source, dice))
            return True
        case fx.Push(hexes):
            return _shove(game, seat, source, hexes)
        case fx.Pull(hexes):
            return _shove(game, seat, source, -hexes)
        case fx.Draw(count):
            return state.setup.advanced and _draw(game, seat, source, count)
        case fx.Discard(count, target):
            return state.setup.advanced and _discard(
                game, aimed_at(game, seat, target), source, count
            )
        case _:
            assert_never(instant)


def _inflict(game: Game, seat: int, source: str, condition: Condition) -> bool:
    setup, fighter = game.state.setup, game.state.fighters[seat]
    if condition in fighter.conditions:
        return False
    for protector, effect in free_first(game, seat, reversed(in_force(setup, seat, fighter))):
        if isinstance(effect, fx.Immune) and effect.condition is condition:
            game.tell(ev.Resisted(seat, protector, condition))
            spend_for_help(game, seat, protector)
            return False
    fighter.conditions += (condition,)
    if condition is Condition.PARALYSIS:
        fighter.recovers_from = game.state.turn + 1
    game.tell(ev.Afflicted(seat, source, condition))
    return True


def _draw(game: Game, seat: int, source: str, count: int) -> bool:
    cards = game.state.fighters[seat].draw(count)
    game.tell(ev.DrewExtra(seat, source, len(cards), cards))
    return bool(cards)


def _discard(game: Game, seat: int, source: str, count: int) -> bool:
    fighter = game.state.fighters[seat]
    hand = list(fighter.hand)
    game.chance.shuffle(hand)
    lost, fighter.hand = tuple(hand[:count]), tuple(hand[count:])
    fighter.discarded += lost
    game.tell(ev.LostCards(seat, source, len(lost), lost))
    return bool(lost)


def _shove(game: Game, by: int, source: str, hexes: int) -> bool:
    """Push the other away from the seat `by` or, if `hexes` is negative, pull it nearer."""
    state = game.state
    seat = state.other(by)
    arena, at = state.setup.arena, state.fighters[seat].hex
    path = list(takewhile(state.is_free, arena.shove(state.fighters[by].hex, at, hexes)))
    how: Literal["pushed", "pulled"] = "pushed" if hexes > 0 else "pulled"
    if not path:
        game.tell(ev.Shoved(seat, source, how, arena.labels[at], arena.labels[at], None))
    for leg in travel(game, seat, path):
        game.tell(ev.Shoved(seat, source, how, leg.start, leg.hex, leg.contact))
        enter(game, seat)
    return bool(path)


def travel(game: Game, seat: int, path: Sequence[Hex]) -> Iterator[ev.Moved]:
    """Move a fighter along `path`, yielding at each hex that has an `on enter`, and at the last."""
    state = game.state
    arena, fighter = state.setup.arena, state.fighters[seat]
    for at in path:
        if at in arena.triggers or at == path[-1]:
            start, was_in_contact = fighter.hex, state.in_contact(seat)
            fighter.hex = at
            contact = _CONTACT.get((was_in_contact, state.in_contact(seat)))
            yield ev.Moved(seat, arena.labels[start], arena.labels[at], contact)


def enter(game: Game, seat: int) -> None:
    """Fire the `on enter` effects of the hex that the fighter has come to."""
    fire_triggers(game, seat, Trigger.ENTER, underfoot(game.state.setup, game.state.fighters[seat]))
