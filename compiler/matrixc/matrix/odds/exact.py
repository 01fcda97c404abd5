"""Odds as exact fractions.

The sum of one curve times another is the constant term of `a(1/z) b(z)`, where `a` and `b` are
their generating functions. That takes one extended gcd of two short polynomials for a pair of
fighters, where the chain of pairs takes a large solve.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import tee
from math import log10

from flint import fmpq, fmpq_poly, fmpz

from matrixc.core.errors import UsageError
from matrixc.core.prose import counted
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.generating import generating_functions
from matrixc.matrix.odds.race import Curve, figures
from matrixc.matrix.odds.results import Matchup

_MOST_SECONDS = 60
# Seconds for a unit of each kind of work, fitted to timings.
_SOLVE, _PAIR, _GCD = 5e-10, 1.5e-4, 5e-9


class _Fighter:
    """Generating functions of `z`, for going second, and of `1/z`, for going first."""

    def __init__(self, chain: Chain) -> None:
        denominator, numerators = generating_functions(chain)
        self.name = chain.name
        self.denominator = fmpq_poly(denominator)
        self.numerators = [fmpq_poly(each) for each in numerators]
        self.reversed_denominator = fmpq_poly(denominator[::-1]) / denominator[0]
        self.reversed_numerators = [fmpq_poly(each[::-1]) / denominator[0] for each in numerators]


def exact_odds(
    chains: Sequence[Chain],
    pairs: Iterable[tuple[int, int]],
    progress: Callable[[int, int], None] | None = None,
) -> list[Matchup[Fraction]]:
    """The odds of each pair of indexes. Refuses at once what would take over a minute or so."""
    pairs, to_cost = tee(pairs)
    seconds_needed(chains, to_cost)
    pairs = list(pairs)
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


def _match(first: _Fighter, second: _Fighter) -> Matchup[Fraction]:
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

    wins, turns, rolls = (Fraction(int(each.p), int(each.q)) for each in figures(total))
    return Matchup(first.name, second.name, wins, turns, rolls)


def seconds_needed(chains: Sequence[Chain], pairs: Iterable[tuple[int, int]]) -> float:
    """Roughly; raises `UsageError` if too many. It depends on the sheets, not on the machine."""
    resting = [len(chain.resting()) for chain in chains]
    digits = [sum(log10(each.dice.throws) for each in chain.sets) for chain in chains]
    seconds = sum(
        _SOLVE * (chain.size + 20) ** 3 * length
        for chain, length in zip(chains, digits, strict=True)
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
    return seconds
