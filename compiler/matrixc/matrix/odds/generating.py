"""A fighter's curves as generating functions: ratios of polynomials with whole coefficients.

With `M` for the rolls that go on and `P` for those that pass, the denominator is `det(M - zP)`.
Its coefficients are short, but fractions on the way to them grow very long. So they are found
modulo a few primes, and put together by the Chinese remainder theorem.
"""

from collections.abc import Iterator
from itertools import count
from math import prod
from typing import NamedTuple

from flint import fmpz, fmpz_mat, nmod_mat, nmod_poly

from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.race import Curve

_LARGEST_PRIME = 2**62 - 57


class Generating(NamedTuple):
    """Coefficients, lowest first. The denominator has one more than each numerator."""

    denominator: list[int]
    numerators: list[list[int]]
    """One for each `Curve`."""


class _Throws(NamedTuple):
    staying: fmpz_mat
    """`M`: each set's throws on the diagonal, less those that lead to another roll."""
    passing: fmpz_mat
    """`P`, with columns only for the sets where a turn can begin."""
    curves: fmpz_mat
    resting: fmpz_mat
    """Picks out the rows of the sets where a turn can begin."""


def generating_functions(chain: Chain) -> Generating:
    throws = _throws(chain)
    size = throws.resting.nrows()
    # By Cramer's rule, each polynomial is a determinant whose rows add up to no more than this.
    bound = prod(3 * move_set.dice.throws for move_set in chain.sets)
    known, modulus = [0] * (size + 1 + size * len(Curve)), 1
    primes = _primes()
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
    return Generating(signed[: size + 1], numerators)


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
    """All the coefficients in a row, or none if `M` has no inverse modulo this prime."""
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


def _primes() -> Iterator[int]:
    return (odd for odd in count(_LARGEST_PRIME, -2) if fmpz(odd).is_prime())
