"""Solves a race in exact fractions.

The sum of one curve times another is the constant term of `a(1/z) b(z)`, where `a` and `b` are
their generating functions. That takes one extended gcd of two short polynomials for a pair of
fighters, where the chain of pairs takes a large solve.
"""

from itertools import count
from math import log10, prod
from typing import NamedTuple

from flint import fmpq, fmpq_poly, fmpz, fmpz_mat, nmod_mat, nmod_poly

from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.race.curves import Curve, figures

_LARGEST_PRIME = 2**62 - 57
# These are the seconds for a unit of each kind of work, fitted to timings.
_SOLVE, _PAIR, _GCD = 5e-10, 1.5e-4, 5e-9


class Cost:
    """Estimates the seconds that a fighter's generating functions take, and its races."""

    def __init__(self, chain: Chain) -> None:
        self._degree = len(chain.resting())
        self._digits = sum(log10(each.dice.throws) for each in chain.sets)
        self.alone = _SOLVE * (chain.size + 20) ** 3 * self._digits

    def against(self, other: "Cost") -> float:
        length = self._degree * other._digits + other._degree * self._digits
        return float(_PAIR + _GCD * (self._degree + other._degree + 10) * length**1.5)


class GeneratingFunctions:
    """A fighter's generating functions: of `z` for going second, and of `1/z` for going first."""

    def __init__(self, chain: Chain) -> None:
        denominator, numerators = _generating_functions(chain)
        self.denominator = fmpq_poly(denominator)
        self.numerators = [fmpq_poly(each) for each in numerators]
        self.reversed_denominator = fmpq_poly(denominator[::-1]) / denominator[0]
        self.reversed_numerators = [fmpq_poly(each[::-1]) / denominator[0] for each in numerators]


def race(first: GeneratingFunctions, second: GeneratingFunctions) -> tuple[fmpq, fmpq, fmpq]:
    """Return the first fighter's chance, the turns and the rolls."""
    # Every match ends, so the roots of the one lie inside the unit circle and those of the other
    # outside: the two are coprime.
    modulus = first.reversed_denominator
    _, inverse, _ = second.denominator.xgcd(modulus)
    reduced: dict[Curve, fmpq_poly] = {}

    def total(ours: Curve, theirs: Curve) -> fmpq:
        if theirs not in reduced:
            reduced[theirs] = second.numerators[theirs] * inverse % modulus
        # The constant term is the sum of the residues inside the circle, which is this coefficient.
        return (reduced[theirs] * first.reversed_numerators[ours] % modulus)[modulus.degree() - 1]

    return figures(total)


class _Throws(NamedTuple):
    """A fighter's chain as matrices that count throws."""

    staying: fmpz_mat
    """`M`: each set's throws on the diagonal, less those that lead to another roll."""
    passing: fmpz_mat
    """`P`, with columns only for the sets where a turn can begin."""
    curves: fmpz_mat
    resting: fmpz_mat
    """The matrix that picks out the rows of the sets where a turn can begin."""


def _generating_functions(chain: Chain) -> tuple[list[int], list[list[int]]]:
    """Return the common denominator and each `Curve`'s numerator, as coefficients, lowest first.

    With `M` for the rolls that go on and `P` for those that pass, the denominator is `det(M - zP)`,
    and has one more coefficient than a numerator. The coefficients are short, but fractions on the
    way to them grow very long. So they are found modulo a few primes, and put together by the
    Chinese remainder theorem.
    """
    throws = _throws(chain)
    size = throws.resting.nrows()
    # By Cramer's rule, each polynomial is a determinant whose rows add up to no more than this.
    bound = prod(3 * move_set.dice.throws for move_set in chain.sets)
    known, modulus = [0] * (size + 1 + size * len(Curve)), 1
    primes = (odd for odd in count(_LARGEST_PRIME, -2) if fmpz(odd).is_prime())
    while modulus <= 2 * bound:
        prime = next(primes)
        if residues := _modulo(throws, prime):
            inverse = pow(modulus, -1, prime)
            known = [
                value + modulus * ((residue - value) * inverse % prime)
                for value, residue in zip(known, residues, strict=True)
            ]
            modulus *= prime
    signed = [value - modulus if value > bound else value for value in known]
    numerators = [signed[at : at + size] for at in range(size + 1, len(signed), size)]
    return signed[: size + 1], numerators


def _throws(chain: Chain) -> _Throws:
    size, column = chain.size, {number: at for at, number in enumerate(chain.resting())}
    staying, passing = fmpz_mat(size, size), fmpz_mat(size, len(column))
    resting, curves = fmpz_mat(len(column), size), []
    for number, move_set in enumerate(chain.sets):
        throws = chain.throws(number)
        wins, loses, passes = throws.pop(chain.win, 0), throws.pop(chain.lose, 0), 0
        staying[number, number] = move_set.dice.throws
        for place, ways in throws.items():
            if place < size:
                staying[number, place] -= ways
            else:
                passing[number, column[place - size]] = ways
                passes += ways
        curves.append([passes + wins + loses, passes, wins, loses, move_set.dice.throws])
    for number, at in column.items():
        resting[at, number] = 1
    return _Throws(staying, passing, fmpz_mat(curves), resting)


def _modulo(throws: _Throws, prime: int) -> list[int]:
    """Return all the coefficients modulo a prime, or none if `M` has no inverse modulo it."""
    staying, passing, curves, resting = (nmod_mat(each, prime) for each in throws)
    determinant = staying.det()
    if not int(determinant):
        return []
    visits, size = resting * staying.inv(), resting.nrows()
    turn = visits * passing
    denominator = nmod_poly(turn.charpoly().coeffs()[::-1], prime) * determinant
    coin, by_set = nmod_mat(1, size, [1] + [0] * (size - 1), prime), visits * curves
    terms = []
    for _ in range(size):
        terms.append((coin * by_set).entries())
        coin *= turn
    numerators = [nmod_poly(list(curve), prime) * denominator for curve in zip(*terms, strict=True)]
    return [
        *(int(denominator[power]) for power in range(size + 1)),
        *(int(each[power]) for each in numerators for power in range(size)),
    ]
