"""Puts the events of a match into words."""

from typing import assert_never

from matrixc.core.prose import counted
from matrixc.matrix.play import OTHER, Event, Match, Side
from matrixc.matrix.tables import Action


def fighter(match: Match, side: Side) -> str:
    """Return a fighter's name, with a number after it if both have the same name."""
    name = match.fighters[side].name
    if name != match.fighters[OTHER[side]].name:
        return name
    return f"{name} {1 if side == 'first' else 2}"


def opening(match: Match) -> str:
    return f"{fighter(match, 'first')} against {fighter(match, 'second')}, as {match.mode.plural}"


def roll(match: Match, event: Event) -> str:
    """Return the set and the roll of an event, padded so that a fighter's rolls line up."""
    sets = match.fighters[event.by].sets
    name_width = max(len(move_set.name) for move_set in sets)
    roll_width = max(len(str(move_set.dice.highest)) for move_set in sets)
    return f"Set {event.set:<{name_width}}  rolls {event.roll:>{roll_width}}"


def turns(match: Match) -> int:
    """Count the turns that have been played, including an unfinished one."""
    return 1 + sum(event.action is Action.PASS for event in match.events[:-1])


def ending(match: Match) -> str:
    """Say who won and how, or where an unfinished match stands."""
    rolls = counted(len(match.events), "roll")
    if match.winner is None:
        first, second = (f"{fighter(match, s)}'s coin is on set {match.coins[s]}" for s in OTHER)
        return (
            f"No winner after {rolls}. {first}, and {second}. "
            f"{fighter(match, match.to_roll)} is next to roll."
        )
    length = f"{counted(turns(match), 'turn')} and {rolls}"
    winner, loser = fighter(match, match.winner), fighter(match, OTHER[match.winner])
    return f"{winner} wins{_how_won(match.events[-1].action, loser)}, after {length}."


def _how_won(last: Action, loser: str) -> str:
    match last:
        case Action.KILL:
            return f" by killing {loser}"
        case Action.LOSE:
            return f" as {loser} goes down"
        case Action.WIN | Action.GOTO | Action.AGAIN | Action.PASS:
            return ""
        case _:
            assert_never(last)
