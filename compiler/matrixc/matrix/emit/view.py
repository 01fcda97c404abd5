"""Arranges a sheet for display. The page and the PDF both print this view, so they agree."""

from dataclasses import dataclass

from matrixc.core.prose import percent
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
    """The one cell of a `Go To` table, or a cell for each `If` column."""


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
    """A strip across the page: a set, and those that stand to its right."""

    main: SetView
    beside: tuple[SetView, ...]


@dataclass(frozen=True, slots=True)
class SheetView:
    name: str
    description: tuple[str, ...]
    """The parts of the description, which ` | ` divides."""
    matches: str
    """The kinds of match that the character can play, in words."""
    bands: tuple[Band, ...]


def sheet_view(character: Character) -> SheetView:
    description = tuple(character.description.split(" | ")) if character.description else ()
    kinds = " or ".join(mode.plural for mode in character.modes)
    matches = kinds if len(character.modes) > 1 else f"{kinds} only"
    return SheetView(character.name, description, matches, _bands(character))


def _bands(character: Character) -> tuple[Band, ...]:
    """Put each finish beside its move set. Two sets with no finish share a band, to save paper."""
    rows: list[list[MoveSet]] = []
    for family in families(character):
        # The first band keeps its right side for the description.
        if len(rows) > 1 and len(family) == len(rows[-1]) == 1:
            rows[-1] += family
        else:
            rows.append(family)
    return tuple(Band(_set(main), tuple(map(_set, beside))) for main, *beside in rows)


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
