"""Odds as exact fractions.

A fighter's curves all obey one linear recurrence, so each has a rational generating function.
Summing a curve `a` times a curve with generating function `b(z)` means putting `a`'s k-th term
for each z**k in `b(z)`, and `b(z)` can first be reduced modulo `a`'s recurrence to a short
polynomial. That takes one extended gcd a pair, where the chain of pairs takes a large solve.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import log10

from flint import fmpq, fmpq_mat, fmpq_poly, fmpz, fmpz_mat

from matrixc.core.errors import UsageError
from matrixc.core.prose import counted
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.race import Curve, figures

Figures = tuple[Fraction, Fraction, Fraction]
Progress = Callable[[int, int], None]

_MOST_SECONDS = 60


class _Fighter:
    def __init__(self, chain: Chain) -> None:
        turns, by_set = _solve_turn(chain)
        self.size = turns.nrows()
        self.recurrence = turns.charpoly()
        self.denominator = fmpq_poly(self.recurrence.coeffs()[::-1])
        terms = _first_terms(turns, by_set)
        self.numerators = [
            (fmpq_poly(curve) * self.denominator).truncate(self.size) for curve in terms
        ]
        # Reversed, so that one coefficient of a product is a dot product.
        self.backwards = [fmpq_poly(curve[::-1]) for curve in terms]


def exact_odds(
    chains: Sequence[Chain], pairs: Sequence[tuple[int, int]], progress: Progress | None = None
) -> list[Figures]:
    """The figures of each pair of indexes. Refuses at once what would take over a minute."""
    _refuse_if_too_large(chains, pairs)
    fighters = [_Fighter(chain) for chain in chains]
    found = []
    for first, second in pairs:
        found.append(_match(fighters[first], fighters[second]))
        if progress:
            progress(len(found), len(pairs))
    return found


def spell(number: Fraction) -> str:
    """`p/q`, of any length. Python's own `str` stops at 4,300 digits."""
    return f"{fmpz(number.numerator)}/{fmpz(number.denominator)}"


def _solve_turn(chain: Chain) -> tuple[fmpq_mat, fmpq_mat]:
    """Between the sets where a turn can begin: where it leaves the coin, and each `Curve`."""
    size, resting = chain.size, chain.resting()
    exits = [*(size + number for number in resting), chain.win, chain.lose]
    column = {place: at for at, place in enumerate(exits)}
    staying, leaving = fmpz_mat(size, size), fmpz_mat(size, len(exits) + 1)
    for number, move_set in enumerate(chain.sets):
        staying[number, number] = leaving[number, len(exits)] = move_set.dice.throws
        for place, count in chain.throws(number).items():
            if place < size:
                staying[number, place] -= count
            else:
                leaving[number, column[place]] = count
    solved = staying.solve(leaving).tolist()
    rows = [solved[number] for number in resting]
    return (
        fmpq_mat([row[:-3] for row in rows]),
        fmpq_mat([[1, 1 - row[-3] - row[-2], *row[-3:]] for row in rows]),
    )


def _first_terms(turns: fmpq_mat, by_set: fmpq_mat) -> list[list[fmpq]]:
    size = turns.nrows()
    coin = fmpq_mat(1, size, [1] + [0] * (size - 1))
    walk = coin.entries()
    for _ in range(size - 1):
        coin *= turns
        walk += coin.entries()
    return (fmpq_mat(size, size, walk) * by_set).transpose().tolist()


def _match(first: _Fighter, second: _Fighter) -> Figures:
    # Every match ends, so the recurrence's roots lie inside the unit circle and the
    # denominator's outside: the two are coprime.
    _, inverse, _ = second.denominator.xgcd(first.recurrence)
    reduced: dict[Curve, fmpq_poly] = {}

    def total(ours: Curve, theirs: Curve) -> fmpq:
        if theirs not in reduced:
            reduced[theirs] = second.numerators[theirs] * inverse % first.recurrence
        return (reduced[theirs] * first.backwards[ours])[first.size - 1]

    wins, turns, rolls = (Fraction(int(each.p), int(each.q)) for each in figures(total))
    return wins, turns, rolls


def _refuse_if_too_large(chains: Sequence[Chain], pairs: Sequence[tuple[int, int]]) -> None:
    if estimated_seconds(chains, pairs) > _MOST_SECONDS:
        largest = max(chain.size for chain in chains)
        raise UsageError(
            f"exact fractions would take too long for {counted(len(pairs), 'pairing')}"
            f" of characters with up to {counted(largest, 'set')}",
            "leave out --exact: floats come at once, and are good to 12 digits",
        )


def estimated_seconds(chains: Sequence[Chain], pairs: Sequence[tuple[int, int]]) -> float:
    """A rough cost, fitted to timings. It depends on the sheets alone, not on the machine."""
    shapes = [
        (len(chain.resting()), sum(log10(move_set.dice.throws) for move_set in chain.sets))
        for chain in chains
    ]
    seconds = sum(
        _TURN * chain.size**2 * (resting + 3) * digits
        for chain, (resting, digits) in zip(chains, shapes, strict=True)
    )
    for first, second in pairs:
        (ours, our_digits), (theirs, their_digits) = shapes[first], shapes[second]
        digits = ours * their_digits + theirs * our_digits
        seconds += _PAIR + _GCD * (ours + theirs + 10) * digits**1.5
    return seconds


_TURN, _PAIR, _GCD = 2e-9, 1.5e-4, 5e-9
