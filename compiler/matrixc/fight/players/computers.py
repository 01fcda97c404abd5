"""Choosing a computer player by name."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from matrixc.core.names import match_name, unknown_name
from matrixc.fight.play import Player
from matrixc.fight.players.berserker import Berserker
from matrixc.fight.players.random import RandomPlayer
from matrixc.fight.rules.chance import stream


def _expert(rng: Random) -> Player:
    # It brings numpy and a linear solver, which the others have no need to wait for.
    from matrixc.fight.players.expert.player import Expert

    return Expert(rng)


COMPUTERS: dict[str, Callable[[Random], Player]] = {
    "random": RandomPlayer,
    "berserker": Berserker,
    "expert": _expert,
}
DEFAULT = "expert"


def player_name(typed: str, *others: str) -> str:
    """The computer player, or the one of `others`, that `typed` means."""
    names = [*others, *COMPUTERS]
    name = match_name(typed, names, "player")
    if name is None:
        raise unknown_name(typed, names, "player")
    return name


def computer(name: str, seat: int, seed: int, number: int = 0) -> Player:
    """A player for one match. Its luck is its own, so it cannot learn or disturb the dice."""
    return COMPUTERS[name](stream(seed, number, f"player {seat}"))
