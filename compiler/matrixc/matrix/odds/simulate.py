"""Simulates one pairing in the quickest way, beside its calculated odds."""

from itertools import chain

import numpy as np

from matrixc.core.dice import new_seed
from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.matrix.lower import lower
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.machine import ENDS
from matrixc.matrix.odds.matchups import float_matchup
from matrixc.matrix.odds.results import Matchup, Simulation, rules_left_out
from matrixc.matrix.odds.sampler import (
    LONGEST_MATCH,
    LONGEST_UNSOLVED,
    USE_ODDS,
    Numbered,
    Packed,
    Sampler,
    play,
)
from matrixc.matrix.odds.solver import Solver, TooLargeError
from matrixc.matrix.odds.states import MAX_STATES
from matrixc.matrix.play import MAX_ROLLS
from matrixc.matrix.tables import Character, Mode

_TRIAL = 4
# Running the program for one roll of the slowest match costs as much as listing this many moves.
_STEP_OVERHEAD = 20_000
_MOST_ROLLS_IN_ALL = 1e11
# Where no choice depends on it, a larger solve would take many times as long as the matches.
_MOST_STATES_TO_COMPARE = 1_000_000


def simulate(
    first: Character,
    second: Character,
    mode: Mode,
    matches: int,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play `matches` matches and count the wins. A new seed is drawn if none is given."""
    if matches < 1 or (seed is not None and seed < 0):
        raise UsageError("there must be at least one match, and a seed cannot be negative")
    seed = new_seed() if seed is None else seed
    match, expected = _sampler(Chain(first, mode), Chain(second, mode), matches, seed)
    longest = LONGEST_MATCH if expected else LONGEST_UNSOLVED
    ends = np.zeros(ENDS, np.int64)
    # If nothing shows that the matches end, a few find that out quickly.
    trial = 0 if expected else min(matches, _TRIAL)
    for ended, _ in chain(play(match, trial, longest), play(match, matches - trial, longest)):
        ends += ended
        if progress:
            progress(int(ends.sum()), matches)
    wins, _, draws = ends.tolist()
    left_out = rules_left_out([first, second])
    return Simulation(
        matches, wins, match.rolls / matches, seed, draws, match.policy, expected, left_out
    )


def _sampler(
    one: Chain, other: Chain, matches: int, seed: int
) -> tuple[Sampler, Matchup[float] | None]:
    """Return the quickest way to play some matches, and their odds if those can be had."""
    pair = one.character, other.character

    def packed() -> Packed:
        return Packed(lower(*pair, one.mode), seed)

    if not one.meets(other):
        expected = float_matchup(*pair, one.mode)
        _refuse_if_too_long(expected.rolls, matches)
        transitions = sum(
            len(set(row)) * b.size for a, b in ((one, other), (other, one)) for row in a.row_places
        )
        if transitions > expected.rolls * (matches + _STEP_OVERHEAD):
            return packed(), expected
        return Numbered(Solver(one, other), 0, seed), expected
    is_needed = one.chooses or other.chooses or (one.moves and other.moves)
    try:
        solver = Solver(one, other, most=MAX_STATES if is_needed else _MOST_STATES_TO_COMPARE)
    except TooLargeError:
        return packed(), None
    found = solver.figures(0)
    _refuse_if_too_long(found.rolls, matches)
    return Numbered(solver, 0, seed), Matchup(one.name, other.name, *found, rules_left_out(pair))


def _refuse_if_too_long(mean_rolls: float, matches: int) -> None:
    if mean_rolls > MAX_ROLLS:
        raise UsageError(
            f"these matches are too long to play out: one takes about {mean_rolls:.2g} rolls,"
            f" and the limit is {MAX_ROLLS:,}",
            USE_ODDS,
        )
    most = int(_MOST_ROLLS_IN_ALL / max(mean_rolls, 1))
    if matches > most:
        raise UsageError(
            "so many matches would take hours to play out",
            f"ask for at most {most:,}, or use `matrixc odds`, which is exact",
        )
