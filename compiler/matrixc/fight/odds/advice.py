"""Rounds best play in contact to a table that a player can follow with a coin."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from matrixc.fight.odds.contact import solve_contact

HOW_TO_READ = (
    "Find your pool down the side and your opponent's along the top. Attack with that many dice "
    "and block with the rest. Where there are two numbers, choose between them by a secret coin."
)
APPLIES_TO = "Two fighters in contact who do not move, with no gear or cards."
OFF_THE_CARDS = "Pools on no card? Attack with everything."

_ROWS_A_CARD = 12
_CHARACTERS_A_ROW = 36

Grid = tuple[tuple[str, ...], ...]
"""Part of the table, with the pools in its first row and column."""


@dataclass(frozen=True, slots=True)
class Advice:
    attacks: tuple[int, ...]
    """The dice to attack with: one number, or two to choose between by a coin."""
    win_chance: float
    """The chance to win with best play on both sides."""

    def __str__(self) -> str:
        return "/".join(map(str, self.attacks))


@lru_cache(maxsize=1)
def advice_table(most: int = _ROWS_A_CARD) -> tuple[tuple[Advice, ...], ...]:
    """Return a row for each of my pools up to `most`, with a cell for each of the opponent's."""
    game = solve_contact(most, most)
    pools = range(1, most + 1)
    return tuple(
        tuple(advise(game.attack[p, q].tolist(), float(game.value[p, q])) for q in pools)
        for p in pools
    )


def card_grids(energy: int) -> list[Grid]:
    """Return the table for pools up to `energy`, or 12 at least, in parts that fit a card each.

    Far from level, the whole pool always attacks, and those columns are left out.
    """
    table = advice_table(max(energy, _ROWS_A_CARD))
    pools = range(1, len(table) + 1)
    grids: list[Grid] = []
    for rows in _split_evenly(pools, _ROWS_A_CARD):
        cells = {(p, q): str(table[p - 1][q - 1]) for p in rows for q in pools}
        needed = [q for (p, q), cell in cells.items() if cell != str(p) or p == q]
        fitting = _CHARACTERS_A_ROW // max(3, *map(len, cells.values()))
        for columns in _split_evenly(range(min(needed), max(needed) + 1), fitting):
            body = ((str(p), *(cells[p, q] for q in columns)) for p in rows)
            grids.append((("", *map(str, columns)), *body))
    return grids


def _split_evenly(pools: range, most: int) -> list[range]:
    """Cut `pools` into the fewest runs of `most` or fewer, as alike in length as can be."""
    parts = -(-len(pools) // most)
    cuts = [len(pools) * part // parts for part in range(parts + 1)]
    return [pools[start:end] for start, end in pairwise(cuts)]


def advise(mix: Sequence[float], win_chance: float) -> Advice:
    """Return the choice of attacks, by one coin at most, that comes nearest to `mix`."""
    # Rounding keeps one machine's last digits out of a table that is printed and compared.
    shares = [round(share, 6) for share in mix]
    second, first = sorted(range(len(mix)), key=lambda attack: (shares[attack], attack))[-2:]
    by_coin = shares[first] - shares[second] < 0.5
    attacks = sorted((first, second)) if by_coin else [first]
    return Advice(tuple(attacks), round(win_chance, 6))
