"""Plays a match one choice at a time, with seeded dice, and keeps a record of its events."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from matrixc.fight.rules.choices import Choice, Phase
from matrixc.fight.rules.events import Event
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import Chance, Game, RandomChance, State, stream
from matrixc.fight.rules.step import advance, start
from matrixc.fight.rules.view import View, view_of


class Player(Protocol):
    def choose(self, view: View) -> Choice:
        """Return one of `view.options`."""


class Match:
    """A match in progress. `number` tells apart the matches that are played from one seed.

    A `listener` is told of each event, with the state as it stands at that moment. `chance`
    takes the place of the seed's own dice.
    """

    def __init__(
        self,
        setup: Setup,
        seed: int,
        number: int = 0,
        listener: Callable[[State, Event], None] | None = None,
        chance: Chance | None = None,
    ) -> None:
        chance = chance or RandomChance(stream(seed, number, "dice"))
        self.state, self.events = start(setup, chance)
        self._game = Game(self.state, chance, self.events.append)
        if listener:
            state, events = self.state, self.events

            def tell(event: Event) -> None:
                events.append(event)
                listener(state, event)

            for event in events:
                listener(state, event)
            self._game = Game(state, chance, tell)

    def view(self, seat: int) -> View:
        return view_of(self.state, seat)

    def choose(self, choice: Choice) -> None:
        """Make the choice that the match is waiting for, or raise `IllegalChoiceError`."""
        advance(self._game, choice)

    def run(self, players: Sequence[Player | None]) -> None:
        """Play on until the match is over, or a seat that has no player must choose."""
        while self._ask(players):
            pass

    def unfold(self, players: Sequence[Player | None]) -> Iterator[Event]:
        """Play as `run` does, yielding every event so far before the next choice is asked for."""
        told = 0
        while told < len(self.events) or self._ask(players):
            yield from self.events[told:]
            told = len(self.events)

    def _ask(self, players: Sequence[Player | None]) -> bool:
        """Have the next player choose, and return whether there was one to ask."""
        state = self.state
        player = None if state.over else players[state.to_choose]
        if player is None:
            return False
        advance(self._game, player.choose(view_of(state, state.to_choose)))
        return True


def run_together(matches: Sequence[tuple[Match, Sequence[Player]]]) -> None:
    """Play each match to its end as `run` would, but take them all through a phase at a time.

    That is quicker, since the processor runs the same code many times in a row.
    """
    while matches := [each for each in matches if not each[0].state.over]:
        for phase in Phase:
            due = matches
            while due := [t for t in due if t[0].state.phase is phase and not t[0].state.over]:
                asked = [(players, match.view(match.state.to_choose)) for match, players in due]
                choices = [players[view.seat].choose(view) for players, view in asked]
                for (match, _), choice in zip(due, choices, strict=True):
                    match.choose(choice)
