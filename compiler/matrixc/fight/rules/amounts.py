"""Reads the numbers and facts that a card names, from a match or from a player's view of it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from matrixc.core.rule import Fact, Variable, Who
from matrixc.fight import quantities as q
from matrixc.fight.effects import Step
from matrixc.fight.rules.bonuses import VisibleFighter
from matrixc.fight.rules.setup import CounterKey, Setup


class Table(Protocol):
    @property
    def setup(self) -> Setup: ...
    @property
    def fighters(self) -> Sequence[VisibleFighter]: ...
    @property
    def turn(self) -> int: ...
    @property
    def set_winner(self) -> int | None: ...


def counter_of(table: Table, seat: int, source: str, name: str) -> tuple[CounterKey, int]:
    """Return a card's counter, or else the arena's, and what it holds."""
    counters = table.setup.counters
    key = CounterKey(source, name) if (source, name) in counters else CounterKey("", name)
    return key, table.fighters[seat].notes.counters.get(key, counters[key].amount)


class Reader(NamedTuple):
    """The table as a line of `source` sees it. `at_ready` makes `energy` the pool at Ready."""

    table: Table
    seat: int
    other: int
    source: str
    at_ready: bool = False

    def number(self, variable: Variable) -> int:
        table, name = self.table, variable.name
        fighter = table.fighters[self.seat if variable.who is Who.SELF else self.other]
        match name:
            case q.ENERGY:
                return fighter.ready_pool if self.at_ready else fighter.pool
            case q.HAND:
                return fighter.hand_size
            case q.MOVED:
                return fighter.notes.moved
            case q.SIXES:
                return fighter.notes.throw.count(6)
            case q.HITS:
                return fighter.notes.hits
            case q.TURN:
                return table.turn
            case q.DISTANCE:
                return table.setup.arena.distance(fighter.hex, table.fighters[self.other].hex)
            case _ if name in q.ALLOTTED:
                return fighter.notes.allotted[q.ALLOTTED.index(name)]
        return counter_of(table, self.seat, self.source, name)[1]

    def is_so(self, fact: Fact) -> bool:
        table, seat = self.table, self.seat if fact.who is Who.SELF else self.other
        fighter = table.fighters[seat]
        if fact.name == q.WON_SET:
            return table.set_winner == seat
        if fact.name == q.STANDS_ON:
            return (
                table.setup.arena.terrain_names[fighter.hex].casefold() == fact.subject.casefold()
            )
        return any(each.adjective == fact.subject for each in fighter.conditions)

    def can_pay(self, prices: Sequence[Step]) -> bool:
        return all(
            self._available(price.subject)
            >= sum(p.amount for p in prices if p.subject == price.subject)
            for price in prices
        )

    def _available(self, currency: str) -> int:
        """Return the most that can be paid. A fighter's last die cannot be."""
        fighter = self.table.fighters[self.seat]
        if currency == q.ENERGY:
            return fighter.pool - fighter.hits - 1
        return fighter.hand_size if currency == q.CARDS else self.number(Variable(currency))
