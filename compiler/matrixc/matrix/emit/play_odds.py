"""The running odds of `play.html`: the chance to win from every state of every pairing.

The page finds a fighter's part of a state by its `key`: the fighter's variables, joined by commas.
"""

from base64 import b64encode
from contextlib import suppress
from itertools import combinations_with_replacement

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.matrix.effects import COIN
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.race.timeline import race_vectors
from matrixc.matrix.odds.race.turn import Turn, solve_turn
from matrixc.matrix.odds.solver import Solver

# A pair that touches needs a chance for each state. These keep a page's tables to about 1 MB.
_MOST_CHANCES = 200_000
_MOST_PAIRS = 600
CERTAIN, _UNKNOWN = 10_000, 0xFFFF


def running_odds(chains: dict[int, Chain]) -> dict[str, object]:
    """Return the odds among some fighters, by their indexes. One too slow to measure has none."""
    turns: dict[int, Turn] = {}
    for at, chain in chains.items():
        with suppress(UsageError):
            turns[at] = solve_turn(chain)
    alone = [at for at in turns if not chains[at].touches]
    vectors = race_vectors([turns[at] for at in alone])
    races = {
        at: dict(zip(_position_keys(chains[at]), own, strict=True))
        for at, own in zip(alone, vectors, strict=True)
    }
    return {"races": races, "pairs": _pairs({at: chains[at] for at in turns})}


def _position_keys(chain: Chain) -> list[str]:
    routine, keys = chain.routine, []
    for coin, amounts in chain.moves:
        held = dict(zip(routine.counters, amounts, strict=True)) | {COIN: routine.sets.index(coin)}
        keys.append(",".join(map(str, (routine.start | held).values())))
    return keys


def _pairs(chains: dict[int, Chain]) -> dict[str, object]:
    """Return the tables of the pairs that touch, smallest first, for as many as there is room."""

    def states(pair: tuple[int, int]) -> int:
        one, other = (chains[at] for at in pair)
        return 2 * one.lives * other.lives * one.size * other.size

    pairs = combinations_with_replacement(chains, 2)
    touching = ((a, b) for a, b in pairs if chains[a].meets(chains[b]))
    found: dict[str, object] = {}
    room = _MOST_CHANCES
    for one, other in sorted(touching, key=states)[:_MOST_PAIRS]:
        if (room := room - states((one, other))) < 0:
            break
        with suppress(UsageError):
            solver = Solver(chains[one], chains[other])
            found[f"{one},{other}"] = [_table(solver, roller) for roller in (0, 1)]
    return found


def _table(solver: Solver, roller: int) -> dict[str, object]:
    """Return seat 0's chances when one seat is to roll: two bytes for each pair of keys."""
    space = solver.space
    states = np.r_[*(throw.states for throw in space.throws if throw.seat == roller)]
    keys, indexes = [], []
    for seat, chain in enumerate(solver.chains):
        held = np.column_stack([space.read(seat, name)[states] for name in chain.routine.start])
        distinct, index = np.unique(held, axis=0, return_inverse=True)
        keys.append([",".join(map(str, each)) for each in distinct.tolist()])
        indexes.append(index.ravel())
    chances = np.full(tuple(map(len, keys)), _UNKNOWN, ">u2")
    # The last digits differ between processors, and could tip the rounding.
    parts = (solver.wins[states].round(9) * CERTAIN).round()
    chances[*indexes] = np.nan_to_num(parts, nan=_UNKNOWN)
    return {"keys": keys, "chances": b64encode(chances.tobytes()).decode()}
