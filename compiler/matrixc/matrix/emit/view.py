"""A sheet as it is shown. The page and the PDF both print this, so they cannot disagree."""

from dataclasses import dataclass

from matrixc.core.prose import percent
from matrixc.matrix.emit.flow import families
from matrixc.matrix.tables import START, Character, Mode, MoveSet, Outcome, Row


@dataclass(frozen=True, slots=True)
class CellView:
    text: str
    instruction: str
    action: str
    target: str | None


@dataclass(frozen=True, slots=True)
class RowView:
    rolls: str
    chance: str
    cells: tuple[CellView, ...]
    """One for a `Go To` table, else one for each `If` column."""


@dataclass(frozen=True, slots=True)
class SetView:
    name: str
    title: str
    dice: str
    is_start: bool
    has_columns: bool
    headers: tuple[str, ...]
    rows: tuple[RowView, ...]


@dataclass(frozen=True, slots=True)
class Band:
    """A set, and those that stand to its right."""

    main: SetView
    beside: tuple[SetView, ...]


@dataclass(frozen=True, slots=True)
class SheetView:
    name: str
    description: tuple[str, ...]
    """The parts that ` | ` sets off."""
    matches: str
    """The kinds of match that the character can play, in words."""
    bands: tuple[Band, ...]


def sheet_view(character: Character) -> SheetView:
    description = tuple(character.description.split(" | ")) if character.description else ()
    kinds = " or ".join(mode.plural for mode in character.modes)
    matches = kinds if len(character.modes) > 1 else f"{kinds} only"
    return SheetView(character.name, description, matches, _bands(character))


def _bands(character: Character) -> tuple[Band, ...]:
    """A finish stands beside its move set. Two sets with none share a band, to save paper."""
    rows: list[list[MoveSet]] = []
    for family in families(character):
        # The first band keeps its right side for the description.
        if len(rows) > 1 and len(family) == len(rows[-1]) == 1:
            rows[-1] += family
        else:
            rows.append(family)
    return tuple(Band(_set(main), tuple(map(_set, beside))) for main, *beside in rows)


def _set(move_set: MoveSet) -> SetView:
    headers = [mode.column for mode in move_set.columns] or ["Maneuver", "Go To"]
    return SetView(
        name=move_set.name,
        title=move_set.title,
        dice=move_set.dice.label,
        is_start=move_set.name == START,
        has_columns=bool(move_set.columns),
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
    return CellView(outcome.text, outcome.instruction, outcome.action.value, outcome.target)
