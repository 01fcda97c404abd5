"""The duels that are open."""

import secrets
from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import NamedTuple

from matrixc.fight.commentary import Commentary
from matrixc.fight.play import Match
from matrixc.fight.players.computers import computer
from matrixc.fight.rules.choices import Choice
from matrixc.fight.rules.events import Event, seen_by
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.view import View

MAX_OPEN = 32

PLAYER = 1
"""The second seat starts at the foot of the arena, nearest to the player's hand."""


class PlayerView(NamedTuple):
    """All that a page is made from. There is nothing in it that the player may not know."""

    view: View
    events: list[Event]
    fresh_from: int
    """The first of `events` to follow the player's last choice."""
    step: int
    """How many choices the player has made."""
    players: tuple[str, ...]
    """The computer that plays each seat, unless it is the player's."""
    commentary: Commentary


class Duel:
    def __init__(self, setup: Setup, players: tuple[str, ...]) -> None:
        # Too long to be found by trying seeds until one gives the hand that was dealt.
        seed = secrets.randbits(128)
        self._commentary = Commentary()
        self.match = Match(setup, seed, listener=self._commentary.hear)
        self._names = players
        self._players = [
            None if seat == PLAYER else computer(players[seat], seat, seed) for seat in setup.seats
        ]
        self._step = self._fresh_from = 0
        self._lock = Lock()
        self.match.run(self._players)

    def seen_by_player(self) -> PlayerView:
        with self._lock:
            events = [seen_by(PLAYER, event) for event in self.match.events]
            view = self.match.view(PLAYER)
            return PlayerView(
                view, events, self._fresh_from, self._step, self._names, self._commentary
            )

    def answer(self, step: int, read: Callable[[View], Choice]) -> None:
        """Play a choice, unless it answers an earlier question, as from a double click."""
        with self._lock:
            if step != self._step:
                return
            told = len(self.match.events)
            self.match.choose(read(self.match.view(PLAYER)))
            self._step, self._fresh_from = step + 1, told
            self.match.run(self._players)


class Duels:
    """Past `MAX_OPEN`, the one that has been left alone longest is closed."""

    def __init__(self) -> None:
        self._open: OrderedDict[str, Duel] = OrderedDict()
        self._lock = Lock()

    def add(self, duel: Duel) -> str:
        key = secrets.token_urlsafe(12)
        with self._lock:
            self._open[key] = duel
            if len(self._open) > MAX_OPEN:
                self._open.popitem(last=False)
        return key

    def unfinished(self) -> dict[str, PlayerView]:
        """Return the duels that await the player, by key, the one used last first."""
        with self._lock:
            duels = list(reversed(self._open.items()))
        return {key: duel.seen_by_player() for key, duel in duels if not duel.match.state.over}

    def get(self, key: str) -> Duel | None:
        with self._lock:
            if key in self._open:
                self._open.move_to_end(key)
            return self._open.get(key)
