"""Finds and makes a computer player by its name."""

from collections.abc import Callable
from random import Random

from matrixc.core.names import match_name, unknown_name
from matrixc.fight.play import Player
from matrixc.fight.players.simple import Berserker, RandomPlayer
from matrixc.fight.rules.state import stream


def _expert(rng: Random) -> Player:
    # Imported late, because it loads numpy, which the others do not need.
    from matrixc.fight.players.expert.player import Expert

    return Expert(rng)


COMPUTERS: dict[str, Callable[[Random], Player]] = {
    "random": RandomPlayer,
    "berserker": Berserker,
    "expert": _expert,
}
DEFAULT = "expert"


def player_name(typed: str, *others: str) -> str:
    """Return the computer player, or the one of `others`, that `typed` means."""
    names = [*others, *COMPUTERS]
    name = match_name(typed, names, "player")
    if name is None:
        raise unknown_name(typed, names, "player")
    return name


def computer(name: str, seat: int, seed: int, number: int = 0) -> Player:
    """Make a player for one match, with its own generator so that it cannot disturb the dice."""
    return COMPUTERS[name](stream(seed, number, f"player {seat}"))
