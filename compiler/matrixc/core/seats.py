"""Who is next, who is on whose side, and whom `other` means.

A seat is a fighter's number, from 0, in the order in which the fighters were named.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple


class Engagement(NamedTuple):
    """The two seats of an attack that is under way."""

    attacker: int
    target: int


class Seats:
    """The seats of a match. `side_of` has each seat's side, and sides too count from 0."""

    def __init__(self, side_of: Sequence[int]) -> None:
        self.side_of = tuple(side_of)
        self._all = tuple(range(len(side_of)))
        self.sides = tuple(
            tuple(seat for seat in self if side_of[seat] == side)
            for side in range(max(side_of) + 1)
        )
        """The seats on each side."""
        self.enemies = tuple(
            tuple(each for each in self.order_from(seat) if side_of[each] != side_of[seat])
            for seat in self
        )
        """Each seat's enemies, beginning with the next round the table."""

    def __iter__(self) -> Iterator[int]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def order_from(self, first: int) -> tuple[int, ...]:
        """Return every seat, going round the table from `first`."""
        return self._all[first:] + self._all[:first]

    def sides_of(self, seats: Iterable[int]) -> set[int]:
        return {self.side_of[seat] for seat in seats}

    def other(
        self, seat: int, attack: Engagement | None, remoteness: Callable[[int, int], Any]
    ) -> int:
        """Return whom a seat's `other` means: its foe in an attack, or its least remote enemy."""
        if attack and seat in attack:
            return attack.target if seat == attack.attacker else attack.attacker
        enemies = self.enemies[seat]
        return enemies[0] if len(enemies) == 1 else min(enemies, key=partial(remoteness, seat))
