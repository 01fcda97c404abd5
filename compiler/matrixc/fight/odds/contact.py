"""Solves best play for two fighters who stand in contact, with no movement, gear or cards.

Each splits a pool between Attack and Block. Pools only shrink, so the states are solved from the
smallest up, each as a matrix game whose payoffs are the values of the states that it leads to.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.fight.odds.hit_table import Floats, hit_table
from matrixc.fight.odds.results import ContactSolution, ContactState
from matrixc.fight.odds.zero_sum import always, best_mixes
from matrixc.fight.tables import MAX_ENERGY

# A state is solved when neither fighter could gain more than this by changing strategy in it.
_TOLERANCE = 1e-13
_MOST_ROUNDS = 12


@dataclass(frozen=True, slots=True)
class ContactGame:
    """The solved game.

    `value[mine, theirs]` is my chance to win with these pools, and `attack[mine, theirs][n]` is how
    often I should attack with n dice.
    """

    value: Floats
    attack: dict[tuple[int, int], Floats]


def best_play(first: int, second: int, progress: Progress | None = None) -> ContactSolution:
    """Return the first fighter's best play in every state up to these pools, as plain data."""
    for pool in (first, second):
        if not isinstance(pool, int) or not 1 <= pool <= MAX_ENERGY:
            raise UsageError(
                f"a pool has from 1 to {MAX_ENERGY} dice, not {pool!r}",
                f"a fighter is out at 0, and has at most {MAX_ENERGY} energy",
            )
    game = solve_contact(first, second, progress)
    states = tuple(
        ContactState((p, q), float(game.value[p, q]), tuple(game.attack[p, q].tolist()))
        for p in range(1, first + 1)
        for q in range(1, second + 1)
    )
    return ContactSolution(states[-1].value, states)


def solve_contact(first: int, second: int, progress: Progress | None = None) -> ContactGame:
    """Solve every state up to these pools, from both fighters' sides."""
    most = max(first, second)
    hits = hit_table(most)
    game = ContactGame(np.zeros((most + 1, most + 1)), {})
    game.value[1:, 0] = 1
    states = [
        (trailer, leader)
        for leader in range(1, most + 1)
        for trailer in range(1, min(leader, first, second) + 1)
    ]
    for done, (trailer, leader) in enumerate(states, start=1):
        value, trailer_mix, leader_mix = _solve_state(game.value, hits, trailer, leader)
        game.value[trailer, leader], game.value[leader, trailer] = value, 1 - value
        game.attack[trailer, leader], game.attack[leader, trailer] = trailer_mix, leader_mix
        if progress:
            progress(done, len(states))
    return game


def _solve_state(
    value: Floats, hits: Floats, trailer: int, leader: int
) -> tuple[float, Floats, Floats]:
    """Return the chance of the fighter with the smaller pool, and both strategies.

    That chance may be tiny, and would lose its digits if it were found as 1 minus the other's.
    """
    wins, ends = _turn(value, hits, trailer, leader)
    # The trailer gains nothing by blocking with everything, since the leader could then attack
    # at no risk. Without that row, every pair of choices may land a hit.
    wins, ends = wins[1:], ends[1:]
    chances = wins / ends
    floors, ceilings = chances.min(axis=1), chances.max(axis=0)
    if ceilings.min() - floors.max() <= _TOLERANCE:
        chance = float(floors.max())
        trailer_mix = always(int(floors.argmax()), trailer)
        leader_mix = always(int(ceilings.argmin()), leader + 1)
    else:
        estimate = 0.5 if trailer == leader else float(value[trailer - 1, leader - 1])
        chance, trailer_mix, leader_mix = _solve_repeated(wins, ends, estimate)
    return (
        0.5 if trailer == leader else chance,
        np.append(0.0, _largest_pure_attack(floors >= chance - _TOLERANCE, trailer_mix)),
        _largest_pure_attack(ceilings <= chance + _TOLERANCE, leader_mix),
    )


def _largest_pure_attack(is_best: NDArray[np.bool_], mix: Floats) -> Floats:
    """Return the largest attack that is an optimal pure strategy, or else `mix`.

    In a won state, blocking for ever looks as good as any other choice, and never wins.
    """
    return always(np.flatnonzero(is_best)[-1], len(is_best)) if is_best.any() else mix


def _turn(value: Floats, hits: Floats, mine: int, theirs: int) -> tuple[Floats, Floats]:
    """Return, for each pair of attacks, my chance to win after a hit, and the chance of a hit."""
    after = value[mine::-1, theirs::-1].copy()
    after[0, 0] = 0
    dealt = hits[: mine + 1, theirs::-1, : mine + 1]
    taken = hits[: theirs + 1, mine::-1, : theirs + 1]
    wins = (_striking_first(after, dealt, taken) + _striking_first(after.T, taken, dealt).T) / 2
    lands, suffers = dealt[:, :, 1:].sum(axis=2), taken[:, :, 1:].sum(axis=2).T
    return wins, lands + suffers - lands * suffers


def _striking_first(after: Floats, attack: Floats, reply: Floats) -> Floats:
    """Return the mean of `after[hits taken, hits dealt]` for the Set's winner, by both attacks."""
    mine, theirs = len(attack) - 1, len(reply) - 1
    dealt, taken = np.arange(mine + 1), np.arange(theirs + 1)
    # Hits past the end of a pool change nothing more.
    after = after[np.minimum(taken, mine)][:, np.minimum(dealt, theirs)]
    by_reply = reply @ after
    weakened = np.maximum(taken[:, None] - dealt, 0)
    result: Floats = np.einsum("abh,bha->ab", attack, by_reply[weakened, :, dealt])
    return result


def _solve_repeated(wins: Floats, ends: Floats, value: float) -> tuple[float, Floats, Floats]:
    """Solve a game that is replayed until a hit lands, by Newton's method on its value."""
    floor, ceiling = -1.0, 2.0
    for _ in range(_MOST_ROUNDS):
        rows, columns = _scaled_mixes(wins - value * ends)
        if (lower := ((rows @ wins) / (rows @ ends)).min()) > floor:
            floor, best_rows = lower, rows
        if (upper := ((wins @ columns) / (ends @ columns)).max()) < ceiling:
            ceiling, best_columns = upper, columns
        value = float(np.clip((rows @ wins @ columns) / (rows @ ends @ columns), floor, ceiling))
        if ceiling - floor <= _TOLERANCE:
            break
    return value, best_rows, best_columns


def _scaled_mixes(payoff: Floats) -> tuple[Floats, Floats]:
    """Solve a game whose value is about 0, which scaling its columns does not change.

    They are scaled because a lopsided state has payoffs from 1 down to 1e-13, too wide a range for
    the solver.
    """
    scale = np.abs(payoff).max(axis=0, initial=_TOLERANCE)
    rows, columns = best_mixes(payoff / scale)
    columns /= scale
    return rows, columns / columns.sum()
