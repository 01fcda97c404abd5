"""What the grammar makes of one line, out of context. Positions are offsets in that line."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from matrixc.core.dice import Dice
from matrixc.matrix.syntax import Roll
from matrixc.matrix.tables import Action, Mode


class Deed(NamedTuple):
    """Words that spell an action. They may still turn out to be part of a maneuver."""

    action: Action
    start: int
    end: int
    target: str = ""
    """As written."""
    target_start: int = 0
    back: bool = False


class Stretch(NamedTuple):
    start: int
    end: int


class Cells(NamedTuple):
    """Free text, with the actions and the tabs or pipes in it."""

    deeds: tuple[Deed, ...]
    breaks: tuple[Stretch, ...]


@dataclass(frozen=True, slots=True)
class SetLabel:
    """`SET B`, at the start of a heading or of a one-line row."""

    name: str
    where: Stretch
    in_capitals: bool


@dataclass(frozen=True, slots=True)
class Heading:
    label: SetLabel
    has_mark: bool = False
    title: Stretch | None = None
    dice: Dice | None = None
    dice_at: Stretch | None = None
    continued: bool = False
    is_damaged: bool = False
    """Only its label could be made out."""


@dataclass(frozen=True, slots=True)
class Header:
    columns: tuple[Mode, ...]
    titles: int
    """How many column titles it has, the roll's included."""
    has_hash: bool

    @property
    def is_unmistakable(self) -> bool:
        """Other titles may be a wrapped row's own words: `next move`, `roll Go to`."""
        return self.has_hash or (self.titles > 1 and bool(self.columns))


@dataclass(frozen=True, slots=True)
class Row:
    label: SetLabel | None
    rolls: tuple[Roll, ...]
    has_mark: bool
    text_start: int
    cells: Cells


@dataclass(frozen=True, slots=True)
class Description:
    start: int


@dataclass(frozen=True, slots=True)
class PageFurniture:
    """The page banner or a page number."""

    is_banner: bool = False


@dataclass(frozen=True, slots=True)
class Prose:
    cells: Cells


Phrase = Heading | Header | Row | Description | PageFurniture | Prose


def ends_in_action(text: str, phrase: Row | Prose) -> bool:
    deeds = phrase.cells.deeds
    return bool(deeds) and not text[deeds[-1].end :].strip(" \t|")


class Parsed(NamedTuple):
    phrase: Phrase | None
    """None for a line that is blank or only a comment."""
    comment_start: int | None
