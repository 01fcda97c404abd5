"""Common random numbers: paired matches get the same dice, so that only their cards differ."""

from hashlib import shake_128
from random import Random
from struct import unpack
from typing import TypeVar

from matrixc.fight.rules.state import State

_Item = TypeVar("_Item")

_BITS = 32


class CommonRandomNumbers:
    """A `Chance` with a random stream for each moment of a match: its duel, turn, phase and seat.

    With one stream, a single extra die would change every later roll of the match.
    """

    def __init__(self, seed: int, number: int) -> None:
        self._match = f"{seed}/{number}"
        self._draws: dict[tuple[object, ...], int] = {}
        self.state: State | None = None
        """The match, once it has started."""

    def roll(self, dice: int) -> tuple[int, ...]:
        return tuple([(6 * n >> _BITS) + 1 for n in self.draw("dice", dice)]) if dice else ()

    def coin(self, contenders: int) -> int:
        return self.draw("coin", 1)[0] % contenders

    def shuffle(self, cards: list[_Item]) -> None:
        places = self.draw("shuffle", len(cards))
        cards[:] = [cards[at] for at in sorted(range(len(cards)), key=places.__getitem__)]

    def draw(self, purpose: str, count: int) -> tuple[int, ...]:
        """Return the next `count` numbers of this moment's stream.

        They come from a hash, since seeding a generator takes ten times as long.
        """
        moment: tuple[object, ...] = (purpose,)
        if state := self.state:
            duel = len(state.results), state.replays_left
            moment += (*duel, state.turn, str(state.phase), *state.queue)
        draw = self._draws[moment] = self._draws.get(moment, 0) + 1
        digest = shake_128(f"{self._match}/{moment}/{draw}".encode()).digest(count * _BITS // 8)
        return unpack(f"<{count}I", digest)


class PlayerRandom(Random):
    """A player's random stream, shared between paired matches."""

    def __init__(self, numbers: CommonRandomNumbers) -> None:
        self._numbers = numbers

    def random(self) -> float:
        return self._numbers.draw("player", 1)[0] / (1 << _BITS)
