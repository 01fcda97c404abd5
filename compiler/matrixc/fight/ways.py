"""Shows a player, before a move is chosen, the way that each would take and what it would cost."""

from random import Random
from typing import NamedTuple

from matrixc.core.prose import listed
from matrixc.fight.arena import Hex
from matrixc.fight.effects import Condition
from matrixc.fight.narrate import names, narrate
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.choices import MoveTo, Phase
from matrixc.fight.rules.movement import routes
from matrixc.fight.rules.phases import move
from matrixc.fight.rules.state import Fighter, Game, RandomChance, State
from matrixc.fight.rules.view import View


class Way(NamedTuple):
    hexes: tuple[Hex, ...]
    """The hexes entered. They stop short of the one chosen if the way paralyzes."""
    cost: str
    """All that happens on the way, as in `takes 3 hits from Lava`; empty if nothing does."""
    hits: int
    healed: int
    caught: tuple[Condition, ...] = ()


def ways(view: View) -> dict[Hex, Way]:
    """Return the way to each hex that the player may now move to, in reading order."""
    if view.phase is not Phase.MOVE:
        return {}
    paths = routes(view.setup, view.seat, view.fighters)
    return {at: _rehearse(view, path) for at, path in sorted(paths.items()) if path}


def _rehearse(view: View, path: tuple[Hex, ...]) -> Way:
    """Have the rules make the move with a stand-in, and report what they did."""
    setup, seat, me = view.setup, view.seat, view.me
    walker = Fighter(
        me.pool,
        me.hex,
        me.conditions,
        move=me.move,
        hits=me.hits,
        boosts=me.boosts,
        deck=setup.decks[seat][: me.deck_size],  # Only the number of cards drawn is told.
        hand=view.hand,
        ready_pool=me.ready_pool,
        used=me.used,
        using=me.using,
        notes=me.notes,
    )
    fighters = [
        Fighter(each.pool, each.hex, each.conditions, hand=setup.decks[at][: each.hand_size])
        for at, each in enumerate(view.fighters)
    ]
    fighters[seat] = walker
    state = State(setup, tuple(fighters), turn=view.turn, set_order=view.set_order)
    events: list[ev.Event] = []
    move(Game(state, RandomChance(Random(0)), events.append), seat, MoveTo(path[-1]))
    if thrown := [each.source for each in events if isinstance(each, ev.Threw)]:
        return Way(path, f"the dice decide, for {listed(dict.fromkeys(thrown))}", 0, 0)
    lines = [line for e in events if not isinstance(e, ev.Moved) for line in narrate(setup, e)]
    cost = "; ".join(line.text.removeprefix(f"{names(setup)[seat]} ") for line in lines)
    hexes = path[: path.index(walker.hex) + 1] if walker.hex in path else path
    caught = tuple(each for each in walker.conditions if each not in me.conditions)
    return Way(hexes, cost, walker.hits - me.hits, walker.pool - me.pool, caught)
