"""Events record what happens in a match.

`by` is the seat of the fighter that an event is about, `winner` is a side, and `tag` is the event's
`type` in JSON.
"""

from dataclasses import dataclass, replace
from typing import Literal, assert_never

from matrixc.fight.effects import Box, Condition, Effect, Place
from matrixc.fight.tables import Companion, DeckCard, Weapon

HowWon = Literal["coin", "card", "cards cancel"]


@dataclass(frozen=True, slots=True)
class DuelBegan:
    number: int

    tag = "duel"


@dataclass(frozen=True, slots=True)
class Entered:
    by: int
    hex: str

    tag = "start"


@dataclass(frozen=True, slots=True)
class TurnBegan:
    turn: int
    pools: tuple[int, ...]
    hexes: tuple[str, ...]
    conditions: tuple[tuple[Condition, ...], ...]

    tag = "turn"


@dataclass(frozen=True, slots=True)
class Drew:
    by: int
    count: int
    cards: tuple[DeckCard, ...]

    tag = "draw"


@dataclass(frozen=True, slots=True)
class Discarded:
    """Cards were discarded from a hand that was too full, or lay unused in the boxes."""

    by: int
    count: int
    unused: bool
    cards: tuple[DeckCard, ...]

    tag = "discard"


@dataclass(frozen=True, slots=True)
class Prepared:
    by: int
    boxes: tuple[Place, ...]
    cards: tuple[DeckCard, ...]

    tag = "face-down"


@dataclass(frozen=True, slots=True)
class Allocated:
    by: int
    move: int
    attack: int
    block: int

    tag = "allocate"


@dataclass(frozen=True, slots=True)
class SetWon:
    by: int
    how: HowWon
    then: tuple[int, ...] = ()
    """The order of the others, if there is more than one."""

    tag = "set"


@dataclass(frozen=True, slots=True)
class Played:
    by: int
    card: DeckCard

    tag = "card"


@dataclass(frozen=True, slots=True)
class Moved:
    by: int
    start: str
    hex: str
    contact: Literal["made", "kept", "broken"] | None

    tag = "move"


@dataclass(frozen=True, slots=True)
class Stayed:
    """A fighter who had dice in Move did not move."""

    by: int
    why: Literal["chose", "held", "paralyzed", "penalties", "no room"]

    tag = "stay"


@dataclass(frozen=True, slots=True)
class HeldBack:
    """A fighter who is in contact, or had dice in Attack, did not attack."""

    by: int
    why: Literal["chose", "no dice", "disarmed", "paralyzed", "out of contact", "out of range"]

    tag = "no-attack"


@dataclass(frozen=True, slots=True)
class Attacked:
    """An attack was rolled, and `hits` got past the block. A `Saved` may follow."""

    by: int
    target: int
    using: Weapon | Companion | None
    ranged: bool
    attack: tuple[int, ...]
    block: tuple[int, ...]
    hits: int
    disarmed: bool = False
    """Hits took the attacker's last Attack die after the attack was chosen."""

    tag = "attack"


@dataclass(frozen=True, slots=True)
class OutOfRange:
    """A companion was played for its other effects, too far away to shoot."""

    by: int
    source: str

    tag = "out-of-range"


@dataclass(frozen=True, slots=True)
class Saved:
    by: int
    source: str
    rolls: tuple[int, ...]
    saved: int

    tag = "save"


@dataclass(frozen=True, slots=True)
class Damaged:
    by: int
    source: str
    dice: int

    tag = "damage"


@dataclass(frozen=True, slots=True)
class Healed:
    by: int
    source: str
    dice: int

    tag = "heal"


@dataclass(frozen=True, slots=True)
class Afflicted:
    by: int
    source: str
    condition: Condition

    tag = "condition"


@dataclass(frozen=True, slots=True)
class Cured:
    by: int
    source: str
    condition: Condition

    tag = "cure"


@dataclass(frozen=True, slots=True)
class Resisted:
    """A condition did not start, as `source` makes the fighter immune."""

    by: int
    source: str
    condition: Condition

    tag = "immune"


@dataclass(frozen=True, slots=True)
class Shoved:
    """The fighter was pushed or pulled. `hex` is `start` if there was no room."""

    by: int
    source: str
    how: Literal["pushed", "pulled"]
    start: str
    hex: str
    contact: Literal["made", "kept", "broken"] | None

    tag = "shove"


@dataclass(frozen=True, slots=True)
class DrewExtra:
    by: int
    source: str
    count: int
    cards: tuple[DeckCard, ...]

    tag = "extra-draw"


@dataclass(frozen=True, slots=True)
class LostCards:
    """Cards were discarded at random."""

    by: int
    source: str
    count: int
    cards: tuple[DeckCard, ...]

    tag = "random-discard"


@dataclass(frozen=True, slots=True)
class Shed:
    """Cards of the fighter's own choice were discarded."""

    by: int
    source: str
    count: int
    cards: tuple[DeckCard, ...]

    tag = "chosen-discard"


@dataclass(frozen=True, slots=True)
class Rerolled:
    """Dice were rolled again. The `Attacked` that follows has the new ones."""

    by: int
    source: str
    box: Box
    before: tuple[int, ...]
    after: tuple[int, ...]

    tag = "reroll"


@dataclass(frozen=True, slots=True)
class Used:
    """A card has spent one of its uses."""

    by: int
    source: str
    left: int

    tag = "use"


@dataclass(frozen=True, slots=True)
class Judged:
    """An `if` was judged on `pool`. Of gear and ground, only those that hold are reported."""

    by: int
    source: str
    effect: Effect
    pool: int
    holds: bool

    tag = "if"


@dataclass(frozen=True, slots=True)
class Threw:
    """Dice were thrown for an amount or a condition."""

    by: int
    source: str
    dice: str
    faces: tuple[int, ...]
    total: int

    tag = "throw"


@dataclass(frozen=True, slots=True)
class Counted:
    """A counter changed: a card's own or, if it is `shared`, the arena's."""

    by: int
    source: str
    counter: str
    change: int
    value: int
    shared: bool

    tag = "counter"


@dataclass(frozen=True, slots=True)
class Gained:
    """A composed line has put an effect in force, or has promised it for later turns."""

    by: int
    source: str
    effect: Effect

    tag = "gain"


@dataclass(frozen=True, slots=True)
class Did:
    """An effect that has no event of its own happened. `where` names a hex or a box."""

    by: int
    source: str
    effect: Effect
    where: str = ""

    tag = "effect"


@dataclass(frozen=True, slots=True)
class ConditionRolled:
    by: int
    condition: Condition
    roll: int
    ended: bool

    tag = "condition-roll"


@dataclass(frozen=True, slots=True)
class PoolFell:
    by: int
    lost: int
    pool: int

    tag = "pool"


@dataclass(frozen=True, slots=True)
class DuelEnded:
    winner: int | None
    how: Literal["knock-out", "double knock-out", "turn limit"]
    replayed: bool

    tag = "duel-end"


@dataclass(frozen=True, slots=True)
class MatchEnded:
    winner: int | None
    wins: tuple[int, ...]

    tag = "match-end"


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
    | Stayed
    | HeldBack
    | Attacked
    | OutOfRange
    | Saved
    | Damaged
    | Healed
    | Afflicted
    | Cured
    | Resisted
    | Shoved
    | DrewExtra
    | LostCards
    | Shed
    | Rerolled
    | Used
    | Judged
    | Threw
    | Counted
    | Gained
    | Did
    | ConditionRolled
    | PoolFell
    | DuelEnded
    | MatchEnded
)


def seen_by(viewer: int | None, event: Event) -> Event:
    """Return `event` without the cards that this seat, or an onlooker, sees only the backs of."""
    match event:
        case Drew() | Discarded() | Prepared() | DrewExtra() | LostCards() | Shed():
            return event if event.by == viewer else replace(event, cards=())
        case DuelBegan() | Entered() | TurnBegan() | Allocated() | SetWon() | Played() | Moved():
            return event
        case Attacked() | OutOfRange() | Saved() | Damaged() | Healed() | Afflicted() | Cured():
            return event
        case Resisted() | Shoved() | Rerolled() | Used() | Judged() | Stayed() | HeldBack():
            return event
        case Threw() | Counted() | Gained() | Did():
            return event
        case ConditionRolled() | PoolFell() | DuelEnded() | MatchEnded():
            return event
        case _:
            assert_never(event)
