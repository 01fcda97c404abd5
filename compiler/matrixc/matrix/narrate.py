"""Puts the events of a match into words."""

from collections.abc import Iterator, Mapping
from typing import assert_never

from matrixc.core.game import ModeNames
from matrixc.core.prose import counted, listed
from matrixc.matrix.effects import START, Action, SendBack, Then, price
from matrixc.matrix.play import OTHER, Event, Match, Side
from matrixc.matrix.tables import Counter


def fighter(match: Match, side: Side) -> str:
    """Return a fighter's name, with a number after it if both have the same name."""
    name = match.fighters[side].name
    if name != match.fighters[OTHER[side]].name:
        return name
    return f"{name} {1 if side == 'first' else 2}"


def opening(match: Match, names: ModeNames) -> str:
    kind = names.phrase(match.mode, "as")
    return f"{fighter(match, 'first')} against {fighter(match, 'second')}, {kind}"


def roll(match: Match, event: Event) -> str:
    """Return the set and the roll of an event, padded so that a fighter's rolls line up."""
    sets = match.fighters[event.by].sets
    name_width = max(len(move_set.name) for move_set in sets)
    roll_width = max(len(str(move_set.dice.highest)) for move_set in sets)
    return f"Set {event.set:<{name_width}}  rolls {event.roll:>{roll_width}}"


def holdings(match: Match, side: Side) -> str:
    """Return a fighter's lives and counters as they stand, or nothing if it never had any."""
    character = match.fighters[side]
    lives = [counted(match.lives[side], "life", "lives")] if character.lives > 1 else []
    return ", ".join([*lives, *(_held(each, match.counters[side]) for each in character.counters)])


def _held(counter: Counter, amounts: Mapping[str, int]) -> str:
    return f"{counter.name} {amounts[counter.name]} of {counter.most}"


def consequences(match: Match, event: Event) -> Iterator[str]:
    """Yield a sentence for each thing that a roll did, beyond what its action says."""
    effects, roller, other = event.outcome.effects, event.by, OTHER[event.by]
    counters = match.fighters[roller].counters
    if not event.paid:
        needs, held = price(event.outcome.effects), event.counters
        short = [
            f"{each.name} (needs {needs[each.name]}, has {held[each.name]})"
            for each in counters
            if needs.get(each.name, 0) > held[each.name]
        ]
        yield f"Not enough {listed(short)}: nothing happens, and the turn ends."
    else:
        named = event.outcome.counters
        if changed := [_held(each, event.counters) for each in counters if each.name in named]:
            yield f"Now {listed(changed)}."
        if SendBack() in effects and event.action.then in (Then.ROLL_AGAIN, Then.OTHER_TURN):
            yield f"{fighter(match, other)}'s coin goes back to {START}."
    if event.lost_turn:
        yield f"{fighter(match, other)} loses a turn, so {fighter(match, roller)} goes on."
    if event.lost_life:
        yield (
            f"{fighter(match, event.lost_life)} loses a life, and has"
            f" {event.lives[event.lost_life]} left. Both coins go back to {START}."
        )


def ending(match: Match) -> str:
    """Say who won and how, or where an unfinished match stands."""
    rolls = counted(len(match.events), "roll")
    if match.winner is None:
        first, second = (_standing(match, side) for side in OTHER)
        return (
            f"No winner after {rolls}. {first}, and {second}. "
            f"{fighter(match, match.to_roll)} is next to roll."
        )
    length = f"{counted(match.turn, 'turn')} and {rolls}"
    winner, loser = fighter(match, match.winner), fighter(match, OTHER[match.winner])
    return f"{winner} wins{_how_won(match.events[-1].action, loser)}, after {length}."


def _standing(match: Match, side: Side) -> str:
    held = holdings(match, side)
    place = f"{fighter(match, side)}'s coin is on set {match.coins[side]}"
    return f"{place} ({held})" if held else place


def _how_won(last: Action, loser: str) -> str:
    match last:
        case Action.KILL:
            return f" by killing {loser}"
        case Action.LOSE:
            return f" as {loser} goes down"
        case Action.WIN | Action.GOTO | Action.AGAIN | Action.PASS:
            return ""
        case Action.DRAW | Action.OTHERS_SET | Action.REROLL | Action.SURVIVE:
            return ""
        case _:
            assert_never(last)
