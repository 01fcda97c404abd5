"""The mathematics of Fight Dice: hit chances, best play in contact, and duelists' strength."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, overload

from matrixc.core.errors import UsageError
from matrixc.fight.solver.hits import exact_hit_chances, hit_chances
from matrixc.fight.tables import MAX_BONUS_DICE, MAX_ENERGY

_MOST_DICE = MAX_ENERGY + MAX_BONUS_DICE

Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class ContactState:
    """Best play for the first fighter, when both stand in contact with these pools."""

    pools: tuple[int, int]
    value: float
    """The first fighter's chance to win, if both play best."""
    attack: tuple[float, ...]
    """How often to attack with 0, 1, 2... dice. The rest of the pool blocks."""


@dataclass(frozen=True, slots=True)
class ContactSolution:
    first_wins: float
    states: tuple[ContactState, ...]
    """Every state up to the pools asked for: (1, 1), (1, 2) and so on, ending with those pools."""


@overload
def fight_hits(
    attack: int, block: int, *, exact: Literal[False] = False, progress: Progress | None = None
) -> list[float]: ...
@overload
def fight_hits(
    attack: int, block: int, *, exact: Literal[True], progress: Progress | None = None
) -> list[Fraction]: ...
def fight_hits(
    attack: int, block: int, *, exact: bool = False, progress: Progress | None = None
) -> list[float] | list[Fraction]:
    """The chance that `attack` dice get 0, 1, 2... hits past `block` dice.

    Nothing is simulated: `exact` only chooses fractions over floats.
    """
    why = f"a fighter has at most {MAX_ENERGY} energy and {MAX_BONUS_DICE} bonus dice"
    _require_dice("an attack", attack, 0, _MOST_DICE, why)
    _require_dice("a block", block, 0, _MOST_DICE, why)
    return exact_hit_chances(attack, block, progress) if exact else hit_chances(attack, block)


def fight_solve(first: int, second: int, *, progress: Progress | None = None) -> ContactSolution:
    """Solve the duel between two pools that stand in contact, with no movement, gear or cards."""
    why = f"a fighter is out at 0, and has at most {MAX_ENERGY} energy"
    _require_dice("a pool", first, 1, MAX_ENERGY, why)
    _require_dice("a pool", second, 1, MAX_ENERGY, why)
    from matrixc.fight.solver.contact import solve_contact

    game = solve_contact(first, second, progress)
    states = tuple(
        ContactState((p, q), float(game.value[p, q]), tuple(game.attack[p, q].tolist()))
        for p in range(1, first + 1)
        for q in range(1, second + 1)
    )
    return ContactSolution(states[-1].value, states)


def _require_dice(what: str, dice: object, fewest: int, most: int, why: str) -> None:
    if not isinstance(dice, int) or not fewest <= dice <= most:
        raise UsageError(f"{what} has from {fewest} to {most} dice, not {dice!r}", why)
