"""What the grammar finds in a line. Every position is an offset in that line."""

from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

from matrixc.core.dice import Dice
from matrixc.core.text import DASHES
from matrixc.matrix.effects import Action, Effect, Moment
from matrixc.matrix.parse.lines.brackets import Bracket
from matrixc.matrix.syntax import Extent, Roll
from matrixc.matrix.tables import Mode

WIDE_GAP = "   "
"""This many spaces may stand between two columns."""


@dataclass(frozen=True, slots=True)
class ActionWords(Extent):
    """Words that spell an action. They may still turn out to be part of a maneuver."""

    action: Action
    target: str = ""
    """The name of the set that it moves to, as written."""
    target_start: int = 0
    back: bool = False
    effect: Effect | None = None
    """What words such as `Other loses a turn` do before they end the turn."""
    choice: "ActionWords | None" = None
    """The first action of `Go to B or Go again`."""
    is_reworded: bool = False
    """Whether it is in other words than the rulebook's, as `Turn to B` does."""

    @property
    def only_passes(self) -> bool:
        return self.action is Action.PASS and not (self.target or self.effect or self.choice)

    @property
    def may_be_maneuver(self) -> bool:
        """Whether it is an action only where no other follows, as `DRAW` is."""
        is_lone = self.effect is not None or self.is_reworded
        return is_lone or self.action in (Action.DRAW, Action.OTHERS_SET)

    def follows_dash(self, text: str) -> bool:
        return text[: self.start].rstrip().endswith(tuple(DASHES))

    def is_sure(self, text: str, sets: Container[str]) -> bool:
        """Return whether the words are an action even in mid-text, unlike `Go to a bar`."""
        if self.action is not Action.GOTO:
            return True
        return self.target.upper() in sets and (self.target != "a" or self.follows_dash(text))

    def is_likely(self, text: str, sets: Container[str]) -> bool:
        """Return whether the words look like an action, even if they name no known set."""
        return self.is_sure(text, sets) or self.target.isupper() or self.follows_dash(text)


@dataclass(frozen=True, slots=True)
class DiceWords(Extent):
    """Words that name dice, with any brackets around them."""

    dice: Dice | None
    """The dice, or None if they are not plain ones."""


@dataclass(frozen=True, slots=True)
class SetLabel(Extent):
    """The words `SET B` at the start of a heading or of a one-line row."""

    name: str
    in_capitals: bool

    @property
    def is_short(self) -> bool:
        """Whether the name is like the rulebook's `B` or `BX`, and unlike a word of a sentence."""
        return len(self.name) <= 2


@dataclass(frozen=True, slots=True)
class LoanWords(Extent):
    """The words `same as Andromeda's C`."""

    lender: Extent
    lent: str
    """The name of the lender's set, if it is given."""


class Prose(NamedTuple):
    """Free text, such as a name or a maneuver, with the actions, brackets and cell breaks in it."""

    actions: tuple[ActionWords, ...] = ()
    brackets: tuple[Bracket, ...] = ()
    breaks: tuple[Extent, ...] = ()

    def ends_in_action(self, text: str) -> bool:
        return bool(self.actions) and not text[self.actions[-1].end :].strip(" \t|")


class Heading(NamedTuple):
    """The line that starts a set: `SET B – SPECIALTY MOVES (2 dice)`."""

    label: SetLabel
    is_bare: bool = True
    """Whether the set's name stands alone, or has a mark such as the dash after it."""
    title: Extent | None = None
    dice: DiceWords | None = None
    """The plain dice that end the heading."""
    dice_in_title: tuple[DiceWords, ...] = ()
    continued: bool = False
    is_damaged: bool = False
    """Whether only its label could be read."""
    loan: LoanWords | None = None

    @property
    def named_dice(self) -> tuple[DiceWords, ...]:
        return (self.dice,) if self.dice else self.dice_in_title


class Header(NamedTuple):
    """The line of column titles: `#  If Friend  If Enemy`."""

    columns: tuple[Mode, ...]
    titles: int
    """How many column titles it has, the roll's included."""
    has_hash: bool
    dice: tuple[DiceWords, ...] = ()
    tops_table: bool = False
    """Whether it stands between a heading and the first row, or repeats a line that does."""


class Row(NamedTuple):
    """A line that starts with a roll, or in the one-line form with a set's label and a roll."""

    label: SetLabel | None
    rolls: tuple[Roll, ...]
    has_mark: bool
    """Whether punctuation, such as a colon, follows the roll."""
    text_start: int
    rest: Prose


class Description:
    """A line that starts with `>`."""


class PageMark(NamedTuple):
    """A page number, the banner at the top of a page, or a ruled line."""

    is_banner: bool = False
    is_rule: bool = False
    is_in_text: bool = False
    """Whether it is a number that may instead belong to the sentence around it."""
    is_kept: bool = False
    """Whether its words are the author's own, which are kept as a comment."""


Phrase = Heading | Header | Row | Description | PageMark | Prose


class Titles(NamedTuple):
    """A header in the author's own words: the grammar's terminal for each, and any dice."""

    kinds: tuple[str, ...] = ()
    dice: tuple[DiceWords, ...] = ()


class Caption(NamedTuple):
    """A line near a name that says what it is. `kind` is the grammar's terminal, as in `BY`."""

    kind: str = ""
    rest: str = ""


class FieldWords(NamedTuple):
    """A line that gives a name a number or two: `Lives: 2`, `2 lives`, `Rage: 0 of 2`."""

    name: Extent
    start: int
    most: int
    wins_at: int | None = None
    loses_at: int | None = None


class RuleLine(NamedTuple):
    """A line that starts with a moment or, if `moment` is None, with `Rule:`."""

    moment: Moment | None
    label: Extent
    rest: int
