"""Gives two versions of a match the same luck, so that little but their cards tells them apart."""

from collections import Counter
from random import Random
from typing import TypeVar

from matrixc.fight.rules.state import RandomChance, State, stream

_Item = TypeVar("_Item")


class CommonLuck:
    """Luck that is drawn afresh at each moment of a match: its duel, turn, phase and seat.

    With one stream of numbers, a single extra die would change every later roll of the match.
    """

    def __init__(self, seed: int, number: int) -> None:
        self._seed, self._number = seed, number
        self._draws = Counter[tuple[object, ...]]()
        self.state: State | None = None
        """The match, once it has started."""

    def roll(self, dice: int) -> tuple[int, ...]:
        return RandomChance(self.now("dice")).roll(dice) if dice else ()

    def coin(self) -> int:
        return RandomChance(self.now("coin")).coin()

    def shuffle(self, cards: list[_Item]) -> None:
        RandomChance(self.now("shuffle")).shuffle(cards)

    def now(self, purpose: str) -> Random:
        """Return a generator for this moment, and another each time that it is asked for."""
        moment: tuple[object, ...] = (purpose,)
        if state := self.state:
            duel = len(state.results), state.replays_left
            moment += (*duel, state.turn, state.phase, *state.queue)
        self._draws[moment] += 1
        return stream(self._seed, self._number, "/".join(map(str, (*moment, self._draws[moment]))))


class Whim(Random):
    """A player's generator, which draws on the common luck."""

    def __init__(self, luck: CommonLuck) -> None:
        self._luck = luck

    def random(self) -> float:
        return self._luck.now("player").random()
