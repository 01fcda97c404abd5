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


WHEN_PLAYED = {
    Place.SET: "Play it instead of the coin flip.",
    Place.GO: "Play it at the start of Go.",
    Place.COMPANION: "Play it at the start of Go.",
    Place.MOVE: "Lay it face down on Move.",
    Place.ATTACK: "Lay it face down on Attack.",
    Place.BLOCK: "Lay it face down on Block.",
}


def sentence(effect: Effect, place: Place) -> str:
    """What `effect` does where it stands, told to the card's owner."""
    match effect:
        case Bonus():
            return _bonus(effect, place)
        case Range(hexes):
            return f"Shoots up to {counted(hexes, 'hex', 'hexes')}."
        case Save(hits, lowest):
            faces = {1: "any roll", 5: "a 5 or 6", 6: "a 6"}.get(lowest, f"{lowest} or more")
            if hits == 1:
                return f"After blocking, roll a die for one hit: {faces} cancels it."
            return f"After blocking, roll a die each for up to {hits} hits: {faces} cancels one."
        case Shoot(dice):
            return f"Shoots at your opponent with {counted(dice, 'die', 'dice')}."
        case WinSet():
            return "You win the Set."
        case Blocked():
            return "Nobody can enter."
        case Triggered(trigger, instant):
            return f"{_moment(trigger, place)}, {_clause(instant)}."
        case _:
            clause = _clause(effect)
            return f"{clause[0].upper()}{clause[1:]}."


def _bonus(bonus: Bonus, place: Place) -> str:
    box, size = bonus.box.title(), abs(bonus.dice)
    dice = counted(size, f"{box} die", f"{box} dice")
    when = "" if place in (Place.WEAPON, Place.EQUIPMENT, Place.HEX, Place.ARENA) else " this turn"
    if place is Place.WEAPON and bonus.box is Box.ATTACK:
        when = " when you use it"
    if bonus.target is Target.OTHER:
        return f"Your opponent {'gains' if bonus.dice > 0 else 'loses'} {dice}{when}."
    return f"{'+' if bonus.dice > 0 else '−'}{dice}{when}."


def _moment(trigger: Trigger, place: Place) -> str:
    if trigger is Trigger.HIT:
        return "If it hits" if place in (Place.WEAPON, Place.COMPANION) else "If you hit"
    if trigger is Trigger.BLOCK:
        return "If you block every die of a close attack"
    return "At the end of each turn"


def _clause(instant: Instant) -> str:
    match instant:
        case Heal(dice):
            return f"regain {dice} energy"
        case Cure(condition):
            return f"you are no longer {condition.adjective}"
        case Inflict(condition, target):
            who = "you are" if target is Target.SELF else "your opponent is"
            return f"{who} {condition.adjective}"
        case Damage(dice, target):
            if target is Target.SELF:
                return f"you take {counted(dice, 'hit')}"
            return f"your opponent takes {counted(dice, 'hit')} that nothing can stop"
