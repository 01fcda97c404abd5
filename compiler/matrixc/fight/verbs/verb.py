"""The record of a verb. Parsing, checks, printing, storing, play and the expert all read it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from matrixc.core.prose import singular
from matrixc.core.rule import Who
from matrixc.fight.effects import (
    EVERYWHERE,
    NOWHERE,
    Box,
    Condition,
    Effect,
    Moment,
    Place,
    Places,
    Step,
)
from matrixc.fight.verbs.values import NO_IMPACT, Health, Impact, Situation, Walker

if TYPE_CHECKING:
    from matrixc.fight.rules.state import Game


class Part(NamedTuple):
    """Something that a verb takes: the field of `Step` that holds it, its type, and samples."""

    field: str
    type: Any
    samples: tuple[object, ...] = ()


PARTS = {
    **dict.fromkeys(("dice", "hits", "hexes", "cards", "count"), Part("amount", int)),
    "box": Part("subject", Box, tuple(Box)),
    "condition": Part("subject", Condition, tuple(Condition)),
    "text": Part("subject", str, ("Shake hands first.",)),
    "target": Part("who", Who, tuple(Who)),
    "lowest": Part("lowest", int, (5,)),
    "counter": Part("subject", str, ("Rage",)),
    "terrain": Part("subject", str, ("Lava",)),
    "face": Part("lowest", int, (1,)),
    "limit": Part("limit", int, (6,)),
}
"""Each part, by its key in stored tables."""


class Duration(Enum):
    INSTANT = auto()
    """It happens once, and so can wait for a moment."""
    IN_FORCE = auto()
    """It is active on a fighter: for the turn if it is played, and otherwise all the time."""
    OF_THE_CARD = auto()
    """It is a fact about its own card or hex."""


class Legend(NamedTuple):
    """The first format of stored tables that has a verb, and the line that explains it there."""

    format: int
    line: int
    text: str


Merits = Mapping[object, int]
"""The ways in which a step is good for its owner, each counted so that more is better."""


def helps(step: Step) -> Merits:
    return {"amount": step.amount if step.on_self else -step.amount}


def harms(step: Step) -> Merits:
    return {"amount": -step.amount if step.on_self else step.amount}


def may_do_either(step: Step) -> Merits:
    """Make a card comparable only with those that have the very same step."""
    return {(step, "helps"): 1, (step, "harms"): -1}


def whom(step: Step) -> str:
    return "" if step.on_self else " other"


def have(step: Step) -> str:
    """Return what goes before a command that the opponent may be the one to carry out."""
    return "" if step.on_self else "make your opponent "


def in_counter(step: Step) -> str:
    """Return a step's amount of its counter, as in `1 Charge` or `2 Charges`."""
    return f"{step.amount} {singular(step.subject) if step.amount == 1 else step.subject}"


def _stands(game: Game, seat: int, source: str, step: Step) -> bool:
    return False


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Verb:
    """Call a verb with its parts to make an effect, as in `DAMAGE(2, Who.OTHER)` or `DAMAGE(2)`."""

    name: str
    """Its rule in the grammar, and its name in stored tables. Once released, it never changes."""
    parts: tuple[str, ...] = ()
    """Keys of `PARTS`, which never change either."""
    who: Who = Who.SELF
    """Whom it acts on, unless a target is given."""
    subject: str = ""
    """What it acts on, unless that is one of its parts."""
    duration: Duration

    # Words and pictures
    spell: Callable[[Step], str]
    """The step in the card language, as `fmt` writes it."""
    spell_formula: Callable[[Step, str], str] | None = None
    """The same for a size that is worked out, unless that just takes the number's place."""
    counts_d6: bool = False
    """Whether its size is a number of dice, so that `2d6` there means 2."""
    describe: Callable[[Step, Place], str]
    """What the step does, as a clause addressed to the card's owner."""
    command: Callable[[Step, Place], str] | None = None
    """The same as a command, which a composed line needs, unless `describe` gives one."""
    describe_turned: Callable[[Step, Place], str] | None = None
    """The command when it falls on the other fighter than usual, if it can."""
    tell: Callable[[Step], str] = str
    """What its owner did, for the log of a `Did` event."""
    legend: Legend
    icon: str
    """A drawing in `icons`. `{}` stands for the subject."""
    figure: str = ""
    """The format of the amount beside the icon, if a card shows it there."""
    offers: Callable[[int], Iterable[tuple[object, ...]]] | None = None
    """The parts that an editor offers for a typed number, if not every combination."""

    # Where it may be written
    places: Places = EVERYWHERE
    """Where it can be written at all. `fit` has the rules that all verbs share."""
    barred: Callable[[Step, Moment | None], Places] = lambda step, moment: NOWHERE
    """Where it makes no sense, although the moment would allow it."""
    why_barred: str = ""
    can_wait: bool = True
    """Whether a duration can put it off."""
    is_valid: Callable[[Step], bool] = lambda step: step.amount > 0
    is_signed: bool = False
    takes_guard: bool = True
    is_price: bool = False
    is_forced: bool = False
    """Whether its owner holds it, although it changes the opponent's dice."""
    is_judged: bool = False
    """Whether the rules must judge even a line that has nothing else."""
    is_single: bool = False
    """Whether a card may have it only once."""
    is_aside: bool = False
    """Whether it only remarks on a card's other effects."""

    # Play
    apply: Callable[[Game, int, str, Step], bool] = _stands
    """Carry out an instant for its owner's seat, and return whether that changed anything."""
    is_possible: Callable[[Game, int], bool] = lambda game, seat: True
    """Whether it could happen to this seat now. If not, its line is skipped, and costs nothing."""
    walk: Callable[[Step, Walker], Walker] = lambda step, walker: walker
    """Weigh an instant that waits on a hex, so that a move can take the best way."""
    shoves: int = 0
    """The hexes that each 1 of its amount moves the opponent away."""

    # Value
    merits: Callable[[Step], Merits] = helps
    value: Callable[[Step, Situation], float] = lambda step, situation: 0
    """The expert's estimate of a step that stands, in dice."""
    impact: Callable[[Step, Health, Health], Impact] = lambda step, me, other: NO_IMPACT
    """The expert's estimate of an instant."""

    def __call__(self, *values: Any) -> Effect:
        given = {PARTS[key].field: value for key, value in zip(self.parts, values, strict=False)}
        return Step(self, **{"who": self.who, "subject": self.subject, **given}).alone()

    def __repr__(self) -> str:
        return self.name.upper()

    @property
    def is_instant(self) -> bool:
        return self.duration is Duration.INSTANT

    @property
    def happens(self) -> bool:
        """Return whether it is carried out when its line's time comes, and does not stand."""
        return self.apply is not _stands

    @property
    def is_text(self) -> bool:
        return "text" in self.parts

    @property
    def is_sized(self) -> bool:
        """Return whether it has a number, which an amount may replace."""
        is_fixed = self.is_price or (self.duration is Duration.OF_THE_CARD and not self.happens)
        return not is_fixed and any(PARTS[key].field == "amount" for key in self.parts)

    @property
    def counts_dice(self) -> bool:
        return "dice" in self.parts or "hits" in self.parts

    def samples(self, number: int) -> list[Effect]:
        """Return an effect for each form of the verb, with `number` as its amount."""
        if self.offers:
            return [self(*values) for values in self.offers(number)]
        choices = [PARTS[key].samples or (number,) for key in reversed(self.parts)]
        return [self(*reversed(values)) for values in product(*choices)]
