"""The mathematics of Fight Dice: hit chances, best play in contact, and duelists' strength."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, overload

from matrixc.core.dice import new_seed
from matrixc.core.errors import UsageError
from matrixc.fight.odds.results import FightOdds

if TYPE_CHECKING:
    from fractions import Fraction

    from matrixc.fight.arena import Arena
    from matrixc.fight.tables import Duelist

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
    from matrixc.fight.odds.hits import MOST_DICE, exact_hit_chances, hit_chances

    why = "count the dice thrown, from the pool and from bonuses"
    _require_dice("an attack", attack, 0, MOST_DICE, why)
    _require_dice("a block", block, 0, MOST_DICE, why)
    return exact_hit_chances(attack, block, progress) if exact else hit_chances(attack, block)


def fight_solve(first: int, second: int, *, progress: Progress | None = None) -> ContactSolution:
    """Solve the duel between two pools that stand in contact, with no movement, gear or cards."""
    from matrixc.fight.odds.contact import solve_contact
    from matrixc.fight.tables import MAX_ENERGY

    why = f"a fighter is out at 0, and has at most {MAX_ENERGY} energy"
    _require_dice("a pool", first, 1, MAX_ENERGY, why)
    _require_dice("a pool", second, 1, MAX_ENERGY, why)
    game = solve_contact(first, second, progress)
    states = tuple(
        ContactState((p, q), float(game.value[p, q]), tuple(game.attack[p, q].tolist()))
        for p in range(1, first + 1)
        for q in range(1, second + 1)
    )
    return ContactSolution(states[-1].value, states)


def fight_odds(
    *duelists: Duelist | str,
    against: Iterable[Duelist | str] = (),
    advanced: bool | None = None,
    arena: Arena | str | None = None,
    matches: int | None = None,
    seed: int | None = None,
    sheets: str | os.PathLike[str] | None = None,
    workers: int | None = 1,
    progress: Progress | None = None,
) -> FightOdds:
    """Simulate a round robin between experts, among these duelists or else the whole roster.

    One duelist alone meets those in `against`, or else the roster: first whole, and then without
    each piece of gear and each card. The game is advanced unless a duelist given has no deck.
    `matches` is for each pairing or card. `sheets` and `workers` are as for `fight_simulate`.
    """
    from matrixc.fight.odds.tournament import Tournament
    from matrixc.project.lookup.duelists import CardLookup

    for name, number in (("matches", matches), ("workers", workers)):
        if number is not None and (not isinstance(number, int) or number < 1):
            raise UsageError(f"`{name}` must be a whole number of 1 or more, not {number!r}")
    lookup = CardLookup(sheets)
    field = lookup.field(duelists, [against] if isinstance(against, str) else against, advanced)
    seed = new_seed() if seed is None else seed
    tournament = Tournament(lookup.arena(arena), field.advanced, seed, matches, workers, progress)
    if field.opponents:
        return tournament.study(field.entrants[0], field.opponents)
    return tournament.round_robin(field.entrants)


def _require_dice(what: str, dice: object, fewest: int, most: int, why: str) -> None:
    if not isinstance(dice, int) or not fewest <= dice <= most:
        raise UsageError(f"{what} has from {fewest} to {most} dice, not {dice!r}", why)
