"""The closed set of things that a card can do. An effect's class holds all that describes it:

    str(effect)  the effect in the card language
    describe     what it does, as a clause addressed to the card's owner
    places       where the engine carries it out
    never_on     where it makes no sense even after a trigger (instants only)
    dice         how many dice it adds, takes or rolls; None if it counts none
    is_valid     whether its numbers are ones that the engine can play
    icon         the name of its drawing in `emit.icons`
    word         its name in stored tables, where its fields are the keys: neither may change

The classes share no base, so that nothing has a default: mypy reports a member that one lacks, and
each `match` that must learn of a new one.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import assert_never

from matrixc.core.prose import counted

MAX_DICE = 60
MAX_USES = 20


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


class Place(StrEnum):
    """Where an effect is written. The first five are the timings of an Action card."""

    SET = "set"
    GO = "go"
    MOVE = "move"
    ATTACK = "attack"
    BLOCK = "block"
    COMPANION = "companion"
    WARRIOR = "warrior"
    WEAPON = "weapon"
    EQUIPMENT = "equipment"
    HEX = "hex"
    ARENA = "arena"


TIMINGS = (Place.SET, Place.GO, Place.MOVE, Place.ATTACK, Place.BLOCK)

WHEN_PLAYED = {
    Place.SET: "Play it instead of the coin flip.",
    Place.GO: "Play it at the start of Go.",
    Place.COMPANION: "Play it at the start of Go.",
    Place.MOVE: "Lay it face down on Move.",
    Place.ATTACK: "Face down on Attack; not for shots.",
    Place.BLOCK: "Lay it face down on Block.",
}

_NOWHERE = frozenset[Place]()
_WORN = frozenset({Place.WARRIOR, Place.EQUIPMENT})
_GEAR = _WORN | {Place.WEAPON}
_GROUND = frozenset({Place.HEX, Place.ARENA})
_LASTING = _GEAR | _GROUND
_AT_GO = frozenset({Place.GO, Place.COMPANION})
_DECK_CARDS = _AT_GO | set(TIMINGS)


class Trigger(StrEnum):
    """A moment that an instant can wait for."""

    HIT = "on hit"
    BLOCK = "on block"
    END_OF_TURN = "at end of turn"
    ENTER = "on enter"

    @property
    def places(self) -> frozenset[Place]:
        match self:
            case Trigger.HIT:
                return _GEAR | {Place.ATTACK, Place.COMPANION}
            case Trigger.BLOCK:
                return _GEAR | {Place.BLOCK}
            case Trigger.END_OF_TURN:
                return _LASTING
            case Trigger.ENTER:
                return _GROUND
            case _:
                assert_never(self)

    def describe(self, place: Place) -> str:
        match self:
            case Trigger.HIT:
                return "if it hits" if place in (Place.WEAPON, Place.COMPANION) else "if you hit"
            case Trigger.BLOCK:
                return "if you block every die of a close attack"
            case Trigger.END_OF_TURN:
                return "at the end of each turn"
            case Trigger.ENTER:
                return f"when you step or are pushed {'here' if place is Place.HEX else 'anywhere'}"
            case _:
                assert_never(self)


def _duration(place: Place) -> str:
    return "" if place in _LASTING else " this turn"


def _of_a_weapon(box: Box) -> str:
    return " when you use it" if box is Box.ATTACK else " in contact"


# An Attack card is turned over in time to weaken the block it meets, and the other way round.
_WEAKENED_BY = {Box.ATTACK: {Place.BLOCK}, Box.BLOCK: {Place.ATTACK}, Box.MOVE: set()}


@dataclass(frozen=True, slots=True)
class Bonus:
    """Adds dice to an action or, if `dice` is negative, takes them from it."""

    box: Box
    dice: int
    target: Target = Target.SELF

    word = "bonus"

    def __str__(self) -> str:
        return f"{self.dice:+} {self.box}{' other' if self.target is Target.OTHER else ''}"

    def describe(self, place: Place) -> str:
        box = self.box.title()
        dice = counted(abs(self.dice), f"{box} die", f"{box} dice")
        when = _duration(place)
        if place is Place.WEAPON and self.box is not Box.MOVE:
            when = _of_a_weapon(self.box)
        elif self.box is Box.ATTACK and place is not Place.ATTACK:
            # Only a played card's penalty counts for a shot.
            when = when if self.dice < 0 and place in _DECK_CARDS else f" in contact{when}"
        if self.target is Target.OTHER:
            return f"your opponent {'gains' if self.dice > 0 else 'loses'} {dice}{when}"
        return f"{'+' if self.dice > 0 else '−'}{dice}{when}"

    @property
    def places(self) -> frozenset[Place]:
        if self.target is Target.OTHER:
            return _AT_GO | _WEAKENED_BY[self.box]
        places = _LASTING | _AT_GO | {Place(self.box)}
        # Moving comes first, so a Move card can still cost the dice of the other two.
        return places | {Place.MOVE} if self.dice < 0 else places

    @property
    def is_valid(self) -> bool:
        return abs(self.dice) <= MAX_DICE

    @property
    def icon(self) -> str:
        return self.box.value


@dataclass(frozen=True, slots=True)
class Range:
    """Sets how far a weapon or a companion can shoot."""

    hexes: int

    word = icon = "range"
    places = frozenset({Place.WEAPON, Place.COMPANION})
    dice = None

    def __str__(self) -> str:
        return f"range {self.hexes}"

    def describe(self, place: Place) -> str:
        return f"shoots up to {counted(self.hexes, 'hex', 'hexes')}"

    @property
    def is_valid(self) -> bool:
        return self.hexes > 0


@dataclass(frozen=True, slots=True)
class Save:
    """Rolls a die for each of up to `hits` unblocked hits; `lowest` or more cancels that hit."""

    hits: int
    lowest: int

    word = icon = "save"
    places = _GROUND | _AT_GO | _WORN | {Place.BLOCK}

    def __str__(self) -> str:
        faces = "6" if self.lowest == 6 else f"{self.lowest}-6"
        return f"save {counted(self.hits, 'hit')} on {faces}"

    def describe(self, place: Place) -> str:
        faces = {1: "any roll", 5: "a 5 or 6", 6: "a 6"}.get(self.lowest, f"{self.lowest} or more")
        if self.hits == 1:
            return f"after blocking, roll a die for one hit: {faces} cancels it"
        return f"after blocking, roll a die each for up to {self.hits} hits: {faces} cancels one"

    @property
    def dice(self) -> int:
        return self.hits

    @property
    def is_valid(self) -> bool:
        return self.hits > 0 and 1 <= self.lowest <= 6


@dataclass(frozen=True, slots=True)
class Shoot:
    """Makes a companion's ranged attack."""

    dice: int

    word = icon = "shoot"
    places = frozenset({Place.COMPANION})

    def __str__(self) -> str:
        return f"shoot {counted(self.dice, 'die', 'dice')}"

    def describe(self, place: Place) -> str:
        return f"shoots at your opponent with {counted(self.dice, 'die', 'dice')}"

    @property
    def is_valid(self) -> bool:
        return 0 < self.dice <= MAX_DICE


@dataclass(frozen=True, slots=True)
class WinSet:
    """Wins the Set without a flip of the coin."""

    word = "win_set"
    icon = "set"
    places = frozenset({Place.SET})
    dice = None
    is_valid = True

    def __str__(self) -> str:
        return "win the Set"

    def describe(self, place: Place) -> str:
        return "you win the Set"


@dataclass(frozen=True, slots=True)
class Blocked:
    """Keeps both fighters out of a hex."""

    word = icon = "blocked"
    places = frozenset({Place.HEX})
    dice = None
    is_valid = True

    def __str__(self) -> str:
        return "blocked"

    def describe(self, place: Place) -> str:
        return "nobody can enter"


@dataclass(frozen=True, slots=True)
class Immune:
    """Keeps a condition from starting."""

    condition: Condition

    word = icon = "immune"
    places = _LASTING | _AT_GO | {Place.BLOCK}
    dice = None
    is_valid = True

    def __str__(self) -> str:
        return f"immune to {self.condition}"

    def describe(self, place: Place) -> str:
        return f"you cannot become {self.condition.adjective}{_duration(place)}"


@dataclass(frozen=True, slots=True)
class Reroll:
    """Rolls up to `dice` of the lowest dice of an attack or a block again."""

    box: Box
    dice: int

    word = icon = "reroll"

    def __str__(self) -> str:
        return f"reroll {self.dice} {self.box}"

    def describe(self, place: Place) -> str:
        box = self.box.title()
        dice = f"up to {self.dice} of your lowest {box} dice"
        dice = f"your lowest {box} die" if self.dice == 1 else dice
        when = _of_a_weapon(self.box) if place is Place.WEAPON else _duration(place)
        return f"you may reroll {dice} once per roll{when}"

    @property
    def places(self) -> frozenset[Place]:
        return _LASTING | _AT_GO | {Place(self.box)}

    @property
    def is_valid(self) -> bool:
        return self.box is not Box.MOVE and 0 < self.dice <= MAX_DICE


@dataclass(frozen=True, slots=True)
class Uses:
    """Limits the turns of a duel in which a card does its work."""

    count: int

    word = icon = "uses"
    places = _GEAR
    dice = None

    def __str__(self) -> str:
        return counted(self.count, "use")

    def describe(self, place: Place) -> str:
        return f"{self} in each duel"

    @property
    def is_valid(self) -> bool:
        return 0 < self.count <= MAX_USES


@dataclass(frozen=True, slots=True)
class Note:
    """Holds a rule that is printed for people, and that the engine does not play."""

    text: str

    word = icon = "rule"
    places = frozenset(Place)
    dice = None

    def __str__(self) -> str:
        return f"rule: {self.text}"

    def describe(self, place: Place) -> str:
        return self.text

    @property
    def is_valid(self) -> bool:
        return bool(self.text)


@dataclass(frozen=True, slots=True)
class Heal:
    """Returns lost dice to the owner's pool."""

    dice: int

    word = icon = "heal"
    places = _AT_GO
    never_on = _NOWHERE

    def __str__(self) -> str:
        return f"heal {self.dice}"

    def describe(self, place: Place) -> str:
        return f"regain {self.dice} energy"

    @property
    def is_valid(self) -> bool:
        return self.dice > 0


@dataclass(frozen=True, slots=True)
class Cure:
    """Ends one of the owner's conditions."""

    condition: Condition

    word = icon = "cure"
    dice = None
    is_valid = True

    def __str__(self) -> str:
        return f"cure {self.condition}"

    def describe(self, place: Place) -> str:
        return f"you are no longer {self.condition.adjective}"

    @property
    def places(self) -> frozenset[Place]:
        return _AT_GO - self.never_on

    @property
    def never_on(self) -> frozenset[Place]:
        # A paralyzed fighter uses no gear and no Action cards.
        return _GEAR | set(TIMINGS) if self.condition is Condition.PARALYSIS else _NOWHERE


@dataclass(frozen=True, slots=True)
class Inflict:
    """Gives a fighter a condition."""

    condition: Condition
    target: Target

    word = "inflict"
    dice = None
    is_valid = True

    def __str__(self) -> str:
        return f"{self.condition.verb} {self.target}"

    def describe(self, place: Place) -> str:
        who = "you are" if self.target is Target.SELF else "your opponent is"
        return f"{who} {self.condition.adjective}"

    @property
    def places(self) -> frozenset[Place]:
        return _DECK_CARDS if self.target is Target.SELF else _AT_GO

    @property
    def never_on(self) -> frozenset[Place]:
        return _NOWHERE if self.target is Target.SELF else _GROUND

    @property
    def icon(self) -> str:
        return self.condition.value


@dataclass(frozen=True, slots=True)
class Damage:
    """Deals hits that can be neither blocked nor saved."""

    dice: int
    target: Target

    word = icon = "damage"

    def __str__(self) -> str:
        return f"damage {self.target} {self.dice}"

    def describe(self, place: Place) -> str:
        if self.target is Target.SELF:
            return f"you take {counted(self.dice, 'hit')}"
        return f"your opponent takes {counted(self.dice, 'hit')} that nothing can stop"

    @property
    def places(self) -> frozenset[Place]:
        return _DECK_CARDS if self.target is Target.SELF else _AT_GO

    @property
    def never_on(self) -> frozenset[Place]:
        return _NOWHERE if self.target is Target.SELF else _GROUND

    @property
    def is_valid(self) -> bool:
        return self.dice > 0


@dataclass(frozen=True, slots=True)
class Push:
    """Moves the opponent straight away from the owner."""

    hexes: int

    word = icon = "push"
    places = _DECK_CARDS
    never_on = _GROUND
    dice = None

    def __str__(self) -> str:
        return f"push other {self.hexes}"

    def describe(self, place: Place) -> str:
        return f"push your opponent {counted(self.hexes, 'hex', 'hexes')} straight back"

    @property
    def is_valid(self) -> bool:
        return self.hexes > 0


@dataclass(frozen=True, slots=True)
class Pull:
    """Moves the opponent straight towards the owner."""

    hexes: int

    word = icon = "pull"
    places = _DECK_CARDS
    never_on = _GROUND
    dice = None

    def __str__(self) -> str:
        return f"pull other {self.hexes}"

    def describe(self, place: Place) -> str:
        return f"pull your opponent {counted(self.hexes, 'hex', 'hexes')} straight towards you"

    @property
    def is_valid(self) -> bool:
        return self.hexes > 0


@dataclass(frozen=True, slots=True)
class Draw:
    """Draws cards from the owner's deck."""

    cards: int

    word = icon = "draw"
    places = _DECK_CARDS
    never_on = _NOWHERE
    dice = None

    def __str__(self) -> str:
        return f"draw {self.cards}"

    def describe(self, place: Place) -> str:
        return f"draw {counted(self.cards, 'card')}"

    @property
    def is_valid(self) -> bool:
        return self.cards > 0


@dataclass(frozen=True, slots=True)
class Discard:
    """Takes cards out of a hand at random."""

    cards: int
    target: Target

    word = icon = "discard"
    places = _DECK_CARDS
    dice = None

    def __str__(self) -> str:
        return f"discard {self.target} {self.cards}"

    def describe(self, place: Place) -> str:
        who = "you discard" if self.target is Target.SELF else "your opponent discards"
        return f"{who} {counted(self.cards, 'card')} at random"

    @property
    def never_on(self) -> frozenset[Place]:
        return _NOWHERE if self.target is Target.SELF else _GROUND

    @property
    def is_valid(self) -> bool:
        return self.cards > 0


Instant = Heal | Cure | Inflict | Damage | Push | Pull | Draw | Discard
"""The effects that happen once, and so can follow a trigger."""

Untriggered = (
    Bonus | Range | Save | Shoot | WinSet | Blocked | Immune | Reroll | Uses | Note | Instant
)


@dataclass(frozen=True, slots=True)
class Triggered:
    """Holds an instant back until its trigger's moment comes."""

    trigger: Trigger
    effect: Instant

    def __str__(self) -> str:
        return f"{self.trigger}: {self.effect}"

    def describe(self, place: Place) -> str:
        return f"{self.trigger.describe(place)}, {self.effect.describe(place)}"


Unconditional = Untriggered | Triggered


@dataclass(frozen=True, slots=True)
class Conditional:
    """Gives an effect only in a turn that its owner begins with at most, or at least, `energy`."""

    energy: int
    or_more: bool
    effect: Unconditional

    def __str__(self) -> str:
        return f"if energy is {self.bound}: {self.effect}"

    def describe(self, place: Place) -> str:
        return f"if your energy at Ready is {self.bound}: {self.effect.describe(place)}"

    @property
    def bound(self) -> str:
        return f"{self.energy} or {'more' if self.or_more else 'less'}"

    def holds(self, pool: int) -> bool:
        return pool >= self.energy if self.or_more else pool <= self.energy


Effect = Unconditional | Conditional


def unconditional(effect: Effect) -> Unconditional:
    """Return `effect` without its `if`, if it has one."""
    return effect.effect if isinstance(effect, Conditional) else effect


def holding(effects: Iterable[Effect], pool: int) -> list[Unconditional]:
    """Return the effects that hold in a turn begun with `pool` dice, without their `if`."""
    return [unconditional(e) for e in effects if not isinstance(e, Conditional) or e.holds(pool)]


def untriggered(effect: Effect) -> Untriggered:
    """Return `effect` without its `if` and its trigger."""
    effect = unconditional(effect)
    return effect.effect if isinstance(effect, Triggered) else effect


def places_for(effect: Effect) -> frozenset[Place]:
    """Return the places where the engine carries `effect` out. Elsewhere it is a mistake."""
    if isinstance(effect, Conditional):
        always = isinstance(effect.effect, Blocked | Uses | Note)
        return _NOWHERE if always else places_for(effect.effect)
    if effect == Triggered(Trigger.ENTER, Cure(Condition.PARALYSIS)):
        return _NOWHERE  # A paralyzed fighter steps nowhere.
    if isinstance(effect, Triggered):
        return effect.trigger.places - effect.effect.never_on
    return effect.places


def sentence(effect: Effect, place: Place) -> str:
    """Return a sentence that tells a card's owner what `effect` does in `place`."""
    clause = effect.describe(place)
    if place in (Place.ATTACK, Place.BLOCK) and isinstance(unconditional(effect), Push):
        clause += "; the attack is still rolled"
    return clause if isinstance(effect, Note) else f"{clause[0].upper()}{clause[1:]}."
