"""Arranges a sheet for display. The page and the PDF both print this view, so they agree."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from matrixc.core.game import DEFAULT_GAME, Game, ModeNames, Picture
from matrixc.core.prose import listed, percent
from matrixc.matrix.effects import START
from matrixc.matrix.tables import Character, Counter, Mode, MoveSet, Outcome, Row

_UNTITLED = "Dice Duels"
_INVENTOR = "Jayman"
_MOST_BOXES = 20


@dataclass(frozen=True, slots=True)
class Imprint:
    """Whose game this is, as covers and footers say it."""

    title: str
    version: str
    """Such as "Version 1.0", or empty."""
    by: str
    credit: str
    """What the game owes to the inventor of its rules."""
    line: str
    """The title, version and author together."""


@dataclass(frozen=True, slots=True)
class Track:
    """A row of boxes to tick, for lives or a counter."""

    label: str
    """The field as a sheet spells it, such as `Rage: 0 of 2`."""
    start: int
    most: int
    has_boxes: bool
    """Whether it is small enough for boxes. If not, it gets a space to write in."""
    is_lives: bool


@dataclass(frozen=True, slots=True)
class CellView:
    text: str
    effects: tuple[str, ...]
    instruction: str
    action: str
    target: str | None


@dataclass(frozen=True, slots=True)
class RowView:
    rolls: str
    chance: str
    cells: tuple[CellView, ...]
    """The one cell of a `Go To` table, or a cell for each `If` column."""


@dataclass(frozen=True, slots=True)
class SetView:
    name: str
    title: str
    dice: str
    is_start: bool
    columns: tuple[str, ...]
    """The `If` columns by their usual names, which read back without the game's settings."""
    headers: tuple[str, ...]
    rows: tuple[RowView, ...]


@dataclass(frozen=True, slots=True)
class Band:
    """A strip across the page: a set, and those that stand to its right."""

    main: SetView
    beside: tuple[SetView, ...]


@dataclass(frozen=True, slots=True)
class SheetView:
    name: str
    by: str
    portrait: Picture | None
    tracks: tuple[Track, ...]
    description: tuple[str, ...]
    """The parts of the description, which ` | ` divides."""
    matches: str
    """The kinds of match that the character can play, such as "between enemies only"."""
    bands: tuple[Band, ...]


def imprint(game: Game, bundled: Sequence[str] = (), lenders: Sequence[str] = ()) -> Imprint:
    """Return the imprint of pages that show these `bundled` characters, and sets of `lenders`."""
    title = game.title or _UNTITLED
    version = f"Version {game.version}" if game.version[:1].isdigit() else game.version
    credit = f"Rules by {_INVENTOR}"
    if (bundled or lenders) and game.by != _INVENTOR:
        whose = listed(dict.fromkeys([*bundled, *lenders]), most=6)
        tables = "the tables of" if bundled else "the tables borrowed from"
        credit = f"Rules, and {tables} {whose}, by {_INVENTOR}"
    line = " · ".join(filter(None, (title, version, game.by)))
    return Imprint(title, version, game.by, credit, line)


def paragraphs(text: str) -> list[str]:
    """Divide a text at its blank lines."""
    lines = (line.strip() for line in text.splitlines())
    return [" ".join(group) for has_text, group in groupby(lines, bool) if has_text]


def sheet_view(
    character: Character, modes: ModeNames = DEFAULT_GAME.modes, portrait: Picture | None = None
) -> SheetView:
    kinds = " or ".join(modes.phrase(mode) for mode in character.modes)
    return SheetView(
        name=character.name,
        by=character.byline,
        portrait=portrait,
        tracks=_tracks(character),
        description=tuple(character.description.split(" | ")) if character.description else (),
        matches=kinds if len(character.modes) > 1 else f"{kinds} only",
        bands=_bands(character, modes),
    )


def _tracks(character: Character) -> tuple[Track, ...]:
    lives = [Counter("Lives", character.lives, character.lives)] if character.lives > 1 else []
    return tuple(
        Track(str(each), each.start, each.most, each.most <= _MOST_BOXES, each in lives)
        for each in (*lives, *character.counters)
    )


def _bands(character: Character, modes: ModeNames) -> tuple[Band, ...]:
    """Put each finish beside its move set. Two sets with no finish share a band, to save paper."""
    rows: list[list[MoveSet]] = []
    for family in families(character):
        # The first band keeps its right side for the description.
        if len(rows) > 1 and len(family) == len(rows[-1]) == 1:
            rows[-1] += family
        else:
            rows.append(family)
    views = ([_set(move_set, modes) for move_set in row] for row in rows)
    return tuple(Band(main, tuple(beside)) for main, *beside in views)


def families(character: Character) -> list[list[MoveSet]]:
    """Group the sets in the author's order, each with the finish sets that directly follow it.

    Keeping the order lets a printed sheet read back to the very same tables.
    """
    found: list[list[MoveSet]] = []
    for move_set in character.sets:
        if found and _finishes(move_set, found[-1][0]):
            found[-1].append(move_set)
        else:
            found.append([move_set])
    return found


def _finishes(finish: MoveSet, moves: MoveSet) -> bool:
    """Return whether one set is the finish of another, as the rulebook's BX is of B."""
    if finish.name == f"{moves.name}X":
        return True
    return bool(finish.columns) and not moves.columns and finish.name in targets(moves)


def targets(move_set: MoveSet) -> list[str]:
    """Return the other sets that a set leads to, in the order of its rows."""
    cells = (cell for row in move_set.rows for cell in (row.friend, row.enemy) if cell)
    named = dict.fromkeys(cell.target for cell in cells)
    return [name for name in named if name and name != move_set.name]


def _set(move_set: MoveSet, modes: ModeNames) -> SetView:
    headers = [f"If {modes.of(mode)}" for mode in move_set.columns] or ["Maneuver", "Go To"]
    return SetView(
        name=move_set.name,
        title=move_set.title,
        dice=move_set.dice.label,
        is_start=move_set.name == START,
        columns=tuple(mode.column for mode in move_set.columns),
        headers=("#", *headers),
        rows=tuple(_row(row, move_set) for row in move_set.rows),
    )


def _row(row: Row, move_set: MoveSet) -> RowView:
    return RowView(
        rolls=", ".join(move_set.dice.spell_runs(row.rolls)),
        chance=percent(move_set.dice.chance(row.rolls)),
        cells=tuple(_cell(row.outcome(mode)) for mode in move_set.columns or [Mode.ENEMY]),
    )


def _cell(outcome: Outcome) -> CellView:
    effects = tuple(map(str, outcome.effects))
    return CellView(
        outcome.text, effects, outcome.instruction, outcome.action.value, outcome.target
    )
