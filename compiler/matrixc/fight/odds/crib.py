"""Rounds best play in contact to a table that a player can follow with a coin."""

from collections.abc import Sequence
from dataclasses import dataclass

from matrixc.fight.odds.contact import solve_contact

HOW_TO_READ = (
    "Find your pool down the side and your opponent's along the top. Attack with that many dice "
    "and block with the rest. Where there are two numbers, choose between them by a secret coin."
)
APPLIES_TO = "Two fighters in contact who do not move, with no gear or cards."


@dataclass(frozen=True, slots=True)
class Advice:
    attacks: tuple[int, ...]
    """The dice to attack with: one number, or two to choose between by a coin."""
    win_chance: float
    """The chance to win with best play on both sides."""

    def __str__(self) -> str:
        return "/".join(map(str, self.attacks))


def crib_table(most: int = 12) -> tuple[tuple[Advice, ...], ...]:
    """Return a row for each of my pools up to `most`, with a cell for each of the opponent's."""
    game = solve_contact(most, most)
    pools = range(1, most + 1)
    return tuple(
        tuple(advise(game.attack[p, q].tolist(), float(game.value[p, q])) for q in pools)
        for p in pools
    )


def advise(mix: Sequence[float], win_chance: float) -> Advice:
    """Return the choice of attacks, by one coin at most, that comes nearest to `mix`."""
    # Rounding keeps one machine's last digits out of a table that is printed and compared.
    shares = [round(share, 6) for share in mix]
    second, first = sorted(range(len(mix)), key=lambda attack: (shares[attack], attack))[-2:]
    by_coin = shares[first] - shares[second] < 0.5
    attacks = sorted((first, second)) if by_coin else [first]
    return Advice(tuple(attacks), round(win_chance, 6))
