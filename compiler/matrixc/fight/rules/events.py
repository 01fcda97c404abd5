"""What happens in a match, as data. `by` is the seat of the fighter that an event is about."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from matrixc.fight.effects import Condition, Place
from matrixc.fight.tables import Companion, DeckCard, Weapon


@dataclass(frozen=True, slots=True)
class DuelBegan:
    number: int


@dataclass(frozen=True, slots=True)
class Entered:
    by: int
    hex: str


@dataclass(frozen=True, slots=True)
class TurnBegan:
    turn: int
    pools: tuple[int, int]
    hexes: tuple[str, str]
    conditions: tuple[tuple[Condition, ...], tuple[Condition, ...]]


@dataclass(frozen=True, slots=True)
class Drew:
    by: int
    count: int
    cards: tuple[DeckCard, ...]


@dataclass(frozen=True, slots=True)
class Discarded:
    """From a hand that is too full, or from the boxes where they lay unused."""

    by: int
    count: int
    unused: bool
    cards: tuple[DeckCard, ...]


@dataclass(frozen=True, slots=True)
class Prepared:
    by: int
    boxes: tuple[Place, ...]
    cards: tuple[DeckCard, ...]


@dataclass(frozen=True, slots=True)
class Allocated:
    by: int
    move: int
    attack: int
    block: int


@dataclass(frozen=True, slots=True)
class SetWon:
    by: int
    how: Literal["coin", "card", "cards cancel"]


@dataclass(frozen=True, slots=True)
class Played:
    by: int
    card: DeckCard


@dataclass(frozen=True, slots=True)
class Moved:
    by: int
    start: str
    hex: str
    contact: Literal["made", "kept", "broken"] | None


@dataclass(frozen=True, slots=True)
class Attacked:
    """`hits` got past the block; a `Saved` may follow."""

    by: int
    using: Weapon | Companion | None
    ranged: bool
    attack: tuple[int, ...]
    block: tuple[int, ...]
    hits: int


@dataclass(frozen=True, slots=True)
class Saved:
    by: int
    source: str
    rolls: tuple[int, ...]
    saved: int


@dataclass(frozen=True, slots=True)
class Damaged:
    by: int
    source: str
    dice: int


@dataclass(frozen=True, slots=True)
class Healed:
    by: int
    source: str
    dice: int


@dataclass(frozen=True, slots=True)
class Afflicted:
    by: int
    source: str
    condition: Condition


@dataclass(frozen=True, slots=True)
class Cured:
    by: int
    source: str
    condition: Condition


@dataclass(frozen=True, slots=True)
class ConditionRolled:
    by: int
    condition: Condition
    roll: int
    ended: bool


@dataclass(frozen=True, slots=True)
class PoolFell:
    by: int
    lost: int
    pool: int


@dataclass(frozen=True, slots=True)
class DuelEnded:
    winner: int | None
    how: Literal["knock-out", "double knock-out", "turn limit"]
    replayed: bool


@dataclass(frozen=True, slots=True)
class MatchEnded:
    winner: int | None
    wins: tuple[int, int]


Event = (
    DuelBegan
    | Entered
    | TurnBegan
    | Drew
    | Discarded
    | Prepared
    | Allocated
    | SetWon
    | Played
    | Moved
    | Attacked
    | Saved
    | Damaged
    | Healed
    | Afflicted
    | Cured
    | ConditionRolled
    | PoolFell
    | DuelEnded
    | MatchEnded
)


def seen_by(viewer: int | None, event: Event) -> Event:
    """`event` without the cards that this seat, or an onlooker, sees only the backs of."""
    if isinstance(event, Drew | Discarded | Prepared) and event.by != viewer:
        return replace(event, cards=())
    return event
