"""Odds as exact fractions.

A fighter's curves all obey one linear recurrence, so each has a rational generating function.
Summing a curve `a` times a curve with generating function `b(z)` means putting `a`'s k-th term
for each z**k in `b(z)`, and `b(z)` can first be reduced modulo `a`'s recurrence to a short
polynomial. That takes one extended gcd a pair, where the chain of pairs takes a large solve.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import log10

from flint import fmpq, fmpq_mat, fmpq_poly, fmpz, fmpz_mat

from matrixc.core.errors import UsageError
from matrixc.core.prose import counted
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.race import Curve, figures
from matrixc.matrix.odds.results import Matchup

_MOST_SECONDS = 60
_TURN, _RECURRENCE, _PAIR, _GCD = 2e-9, 1e-10, 1.5e-4, 5e-9


class _Fighter:
    def __init__(self, chain: Chain) -> None:
        turns, by_set = _solve_turn(chain)
        self.name = chain.name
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
    chains: Sequence[Chain],
    pairs: Iterable[tuple[int, int]],
    progress: Callable[[int, int], None] | None = None,
) -> list[Matchup[Fraction]]:
    """The odds of each pair of indexes. Refuses at once what would take over a minute or so."""
    pairs = list(_affordable(chains, pairs))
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


def _match(first: _Fighter, second: _Fighter) -> Matchup[Fraction]:
    # Every match ends, so the recurrence's roots lie inside the unit circle and the
    # denominator's outside: the two are coprime.
    _, inverse, _ = second.denominator.xgcd(first.recurrence)
    reduced: dict[Curve, fmpq_poly] = {}

    def total(ours: Curve, theirs: Curve) -> fmpq:
        if theirs not in reduced:
            reduced[theirs] = second.numerators[theirs] * inverse % first.recurrence
        return (reduced[theirs] * first.backwards[ours])[first.size - 1]

    wins, turns, rolls = (Fraction(int(each.p), int(each.q)) for each in figures(total))
    return Matchup(first.name, second.name, wins, turns, rolls)


def _affordable(
    chains: Sequence[Chain], pairs: Iterable[tuple[int, int]]
) -> Iterator[tuple[int, int]]:
    """The costs are fitted to timings, but depend on the sheets alone and not on the machine."""
    resting = [len(chain.resting()) for chain in chains]
    digits = [sum(log10(each.dice.throws) for each in chain.sets) for chain in chains]
    seconds = sum(
        _TURN * chain.size**2 * (rests + 3) * length + _RECURRENCE * rests**4 * length
        for chain, rests, length in zip(chains, resting, digits, strict=True)
    )
    for first, second in pairs:
        length = resting[first] * digits[second] + resting[second] * digits[first]
        seconds += _PAIR + _GCD * (resting[first] + resting[second] + 10) * length**1.5
        if seconds > _MOST_SECONDS:
            raise UsageError(
                f"exact fractions would take too long for {counted(len(chains), 'character')}"
                f" of up to {counted(max(chain.size for chain in chains), 'set')}",
                "leave out --exact: floats come at once, and are good to 12 digits",
            )
        yield first, second
