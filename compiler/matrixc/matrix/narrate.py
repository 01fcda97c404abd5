"""A match's events, in words."""

from matrixc.core.prose import counted
from matrixc.matrix.play import OTHER, Event, Match, Side
from matrixc.matrix.tables import Action


def fighter(match: Match, side: Side) -> str:
    """In a mirror match, the two are numbered."""
    name = match.fighters[side].name
    if name != match.fighters[OTHER[side]].name:
        return name
    return f"{name} {1 if side == 'first' else 2}"


def opening(match: Match) -> str:
    return f"{fighter(match, 'first')} against {fighter(match, 'second')}, as {match.mode.plural}"


def roll(match: Match, event: Event) -> str:
    """The set and the roll, as wide for one event as for any other of that fighter."""
    sets = match.fighters[event.by].sets
    name_width = max(len(move_set.name) for move_set in sets)
    roll_width = max(len(str(move_set.dice.highest)) for move_set in sets)
    return f"Set {event.set:<{name_width}}  rolls {event.roll:>{roll_width}}"


def turns(match: Match) -> int:
    return 1 + sum(event.action is Action.PASS for event in match.events[:-1])


def ending(match: Match) -> str:
    rolls = counted(len(match.events), "roll")
    if match.winner is None:
        first, second = (f"{fighter(match, s)}'s coin is on set {match.coins[s]}" for s in OTHER)
        return (
            f"No winner after {rolls}. {first}, and {second}. "
            f"{fighter(match, match.to_roll)} is next to roll."
        )
    length = f"{counted(turns(match), 'turn')} and {rolls}"
    winner, loser = fighter(match, match.winner), fighter(match, OTHER[match.winner])
    how = {Action.KILL: f" by killing {loser}", Action.LOSE: f" as {loser} goes down"}
    return f"{winner} wins{how.get(match.events[-1].action, '')}, after {length}."
