"""What a flow chart shows: each set's rows, merged by where they lead."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from matrixc.matrix.rules import Step, steps
from matrixc.matrix.tables import Character, Mode, MoveSet

# The most that a page holds with its smallest text still easy to read.
_SETS_TO_A_PART = 8
_ARROWS_TO_A_PART = 38


@dataclass(frozen=True, slots=True)
class Arrow:
    step: Step
    rolls: tuple[int, ...]
    chance: Fraction
    only: Mode | None
    """The one kind of match that it belongs to, unless it is the same in both."""


def arrows(move_set: MoveSet) -> list[Arrow]:
    """One for all the rows that lead to the same place in the same way."""
    modes: dict[tuple[Step, tuple[int, ...]], list[Mode]] = {}
    for mode in move_set.columns or tuple(Mode):
        rolls_to: dict[Step, list[int]] = {}
        for row, step in steps(move_set, mode):
            rolls_to.setdefault(step, []).extend(row.rolls)
        for step, rolls in rolls_to.items():
            modes.setdefault((step, tuple(sorted(rolls))), []).append(mode)
    return [
        Arrow(step, rolls, move_set.dice.chance(rolls), found[0] if len(found) == 1 else None)
        for (step, rolls), found in modes.items()
    ]


def targets(move_set: MoveSet) -> list[str]:
    """The other sets that this one leads to, in the order of its rows."""
    cells = (cell for row in move_set.rows for cell in (row.friend, row.enemy) if cell)
    named = dict.fromkeys(cell.target for cell in cells)
    return [name for name in named if name and name != move_set.name]


def families(character: Character) -> list[list[MoveSet]]:
    """The sets in the author's order, each with the finish sets that directly follow it.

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
    """The rulebook calls the finish of set B `BX`, and gives it `If` columns."""
    if finish.name == f"{moves.name}X":
        return True
    return bool(finish.columns) and not moves.columns and finish.name in targets(moves)


def parts(character: Character) -> list[Sequence[MoveSet]]:
    """The sets, a page of chart at a time. A set stays with its finish where both fit."""
    found: list[list[MoveSet]] = [[]]
    for family in families(character):
        for group in [family] if _fits(family) else [[move_set] for move_set in family]:
            if found[-1] and not _fits([*found[-1], *group]):
                found.append([])
            found[-1] += group
    return list(found)


def islands(sets: Sequence[MoveSet]) -> list[Sequence[MoveSet]]:
    """The sets, in groups that no arrow joins to one another."""
    island_of = {move_set.name: move_set.name for move_set in sets}
    for move_set in sets:
        joined = {island_of.get(name) for name in (move_set.name, *targets(move_set))}
        island_of |= {name: move_set.name for name, at in island_of.items() if at in joined}
    found: dict[str, list[MoveSet]] = {}
    for move_set in sets:
        found.setdefault(island_of[move_set.name], []).append(move_set)
    return list(found.values())


def _fits(sets: Sequence[MoveSet]) -> bool:
    names = {move_set.name for move_set in sets}
    # An arrow to another page needs a signpost as well as its label.
    room = (1 if arrow.step.coin in names else 3 for each in sets for arrow in arrows(each))
    return len(sets) <= _SETS_TO_A_PART and sum(room) <= _ARROWS_TO_A_PART
