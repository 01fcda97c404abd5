"""The closed set of things that a card can do, and where each of them means something.

`str(effect)` is the effect in the card language.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from matrixc.core.prose import counted


class Box(StrEnum):
    """One of the three actions that dice are allocated to."""

    MOVE = "move"
    ATTACK = "attack"
    BLOCK = "block"


class Target(StrEnum):
    SELF = "self"
    OTHER = "other"


class Condition(StrEnum):
    POISON = "poison"
    BURN = "burn"
    PARALYSIS = "paralysis"

    @property
    def verb(self) -> str:
        return "paralyze" if self is Condition.PARALYSIS else self.value

    @property
    def adjective(self) -> str:
        return f"{self.verb.removesuffix('e')}ed"


class Trigger(StrEnum):
    HIT = "on hit"
    BLOCK = "on block"
    END_OF_TURN = "at end of turn"


class Place(StrEnum):
    """Where an effect is written. The first five are the timings of an Action card."""

    SET = "set"
    GO = "go"
    MOVE = "move"
    ATTACK = "attack"
    BLOCK = "block"
    COMPANION = "companion"
    WEAPON = "weapon"
    EQUIPMENT = "equipment"
    HEX = "hex"
    ARENA = "arena"


TIMINGS = (Place.SET, Place.GO, Place.MOVE, Place.ATTACK, Place.BLOCK)


@dataclass(frozen=True, slots=True)
class Bonus:
    """Dice added to an action or, if negative, taken from it."""

    box: Box
    dice: int
    target: Target = Target.SELF

    def __str__(self) -> str:
        return f"{self.dice:+} {self.box}{' other' if self.target is Target.OTHER else ''}"


@dataclass(frozen=True, slots=True)
class Range:
    hexes: int

    def __str__(self) -> str:
        return f"range {self.hexes}"


@dataclass(frozen=True, slots=True)
class Save:
    """After blocking, a die for each of up to `hits` hits: `lowest` or more cancels that hit."""

    hits: int
    lowest: int

    def __str__(self) -> str:
        faces = "6" if self.lowest == 6 else f"{self.lowest}-6"
        return f"save {counted(self.hits, 'hit')} on {faces}"


@dataclass(frozen=True, slots=True)
class Shoot:
    """A companion's ranged attack."""

    dice: int

    def __str__(self) -> str:
        return f"shoot {counted(self.dice, 'die', 'dice')}"


@dataclass(frozen=True, slots=True)
class WinSet:
    def __str__(self) -> str:
        return "win the Set"


@dataclass(frozen=True, slots=True)
class Blocked:
    """A hex that nobody can enter."""

    def __str__(self) -> str:
        return "blocked"


@dataclass(frozen=True, slots=True)
class Heal:
    dice: int

    def __str__(self) -> str:
        return f"heal {self.dice}"


@dataclass(frozen=True, slots=True)
class Cure:
    condition: Condition

    def __str__(self) -> str:
        return f"cure {self.condition}"


@dataclass(frozen=True, slots=True)
class Inflict:
    condition: Condition
    target: Target

    def __str__(self) -> str:
        return f"{self.condition.verb} {self.target}"


@dataclass(frozen=True, slots=True)
class Damage:
    """Hits that can be neither blocked nor saved."""

    dice: int
    target: Target

    def __str__(self) -> str:
        return f"damage {self.target} {self.dice}"


Instant = Heal | Cure | Inflict | Damage
"""The effects that happen once, and so can follow a trigger."""


@dataclass(frozen=True, slots=True)
class Triggered:
    trigger: Trigger
    effect: Instant

    def __str__(self) -> str:
        return f"{self.trigger}: {self.effect}"


Effect = Bonus | Range | Save | Shoot | WinSet | Blocked | Instant | Triggered

_GROUND = frozenset({Place.HEX, Place.ARENA})
_AT_GO = frozenset({Place.GO, Place.COMPANION})
_LASTING = _GROUND | {Place.WEAPON, Place.EQUIPMENT}
_FACE_DOWN = frozenset({Place.MOVE, Place.ATTACK, Place.BLOCK})
_TRIGGERED_ON = {
    Trigger.HIT: frozenset({Place.WEAPON, Place.EQUIPMENT, Place.ATTACK, Place.COMPANION}),
    Trigger.BLOCK: frozenset({Place.WEAPON, Place.EQUIPMENT, Place.BLOCK}),
    Trigger.END_OF_TURN: _LASTING,
}
# An Attack card is turned over in time to weaken the block it meets, and the other way round.
_WEAKENED_BY = {Box.ATTACK: {Place.BLOCK}, Box.BLOCK: {Place.ATTACK}, Box.MOVE: set()}


def places_for(effect: Effect) -> frozenset[Place]:
    """Everywhere that the engine carries `effect` out. Anywhere else it is an author's mistake."""
    match effect:
        case Bonus(box, _, Target.OTHER):
            return _AT_GO | _WEAKENED_BY[box]
        case Bonus(box, dice):
            # Moving comes first, so a Move card can still cost the dice of the other two.
            return _LASTING | _AT_GO | {Place(box), Place.MOVE if dice < 0 else Place(box)}
        case Range():
            return frozenset({Place.WEAPON, Place.COMPANION})
        case Save():
            return _GROUND | _AT_GO | {Place.EQUIPMENT, Place.BLOCK}
        case Shoot():
            return frozenset({Place.COMPANION})
        case WinSet():
            return frozenset({Place.SET})
        case Blocked():
            return frozenset({Place.HEX})
        case Triggered(trigger, instant):
            return _TRIGGERED_ON[trigger] - _senseless_on(instant)
        case Damage(_, Target.SELF) | Inflict(_, Target.SELF):
            return _AT_GO | _FACE_DOWN | {Place.SET}
        case _:
            return _AT_GO - _senseless_on(effect)


def _senseless_on(instant: Instant) -> frozenset[Place]:
    match instant:
        case Cure(Condition.PARALYSIS):
            # A paralyzed fighter uses no gear and no Action cards.
            return frozenset(Place) - _GROUND - {Place.COMPANION}
        case Inflict(_, Target.OTHER) | Damage(_, Target.OTHER):
            return _GROUND
        case _:
            return frozenset()
