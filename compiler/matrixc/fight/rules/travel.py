"""Takes a fighter from hex to hex, on foot or by force, and fires the hexes on the way."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Literal

from matrixc.core.rule import Who
from matrixc.fight.arena import Hex
from matrixc.fight.effects import Moment, Step
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.bonuses import ground_at
from matrixc.fight.rules.moments import fire
from matrixc.fight.rules.state import Game

# By whether the fighter was in contact before a move, and is after it.
_CONTACT: dict[tuple[bool, bool], Literal["made", "kept", "broken"]] = {
    (False, True): "made",
    (True, True): "kept",
    (True, False): "broken",
}


def shove(game: Game, by: int, source: str, hexes: int, who: Who) -> bool:
    """Push one of `by` and its other away from the second or, with negative `hexes`, nearer."""
    state = game.state
    seat, by = (by, state.other(by)) if who is Who.SELF else (state.other(by), by)
    arena, at = state.setup.arena, state.fighters[seat].hex
    path = list(takewhile(state.is_free, arena.shove(state.fighters[by].hex, at, hexes)))
    how: Literal["pushed", "pulled"] = "pushed" if hexes > 0 else "pulled"
    if not path:
        game.tell(ev.Shoved(seat, source, how, arena.labels[at], arena.labels[at], None))
    with making_contact(game, seat):
        for leg in travel(game, seat, path):
            game.tell(ev.Shoved(seat, source, how, leg.start, leg.hex, leg.contact))
            enter(game, seat)
    return bool(path)


def swap(game: Game, seat: int, source: str, step: Step) -> bool:
    state, other = game.state, game.state.other(seat)
    one, two = state.fighters[seat], state.fighters[other]
    with making_contact(game, seat, other):
        one.hex, two.hex = two.hex, one.hex
        game.tell(ev.Did(seat, source, step.alone(), state.setup.arena.labels[one.hex]))
        enter(game, seat)
        enter(game, other)
    return True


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


@contextmanager
def making_contact(game: Game, *seats: int) -> Iterator[None]:
    """Fire `on contact` for the seats that come to touch a new enemy, and for those enemies."""
    state = game.state
    before = [(seat, state.touching(seat)) for seat in seats if state.setup.composes]
    yield
    for seat, met in before:
        new = [each for each in state.touching(seat) if each not in met]
        if new:
            with state.facing(seat, None if state.other(seat) in new else new[0]):
                fire(game, seat, Moment.CONTACT)
        for enemy in new:
            with state.facing(enemy, seat):
                fire(game, enemy, Moment.CONTACT)


def enter(game: Game, seat: int) -> None:
    """Fire the `on enter` effects of the hex that the fighter has come to."""
    fighter = game.state.fighters[seat]
    fire(game, seat, Moment.ENTER, ground_at(game.state.setup, fighter, fighter.hex))
