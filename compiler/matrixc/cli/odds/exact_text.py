"""Exact odds for reading: each fraction beside its decimal."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

from matrixc.cli import figures
from matrixc.core.prose import percent
from matrixc.matrix.odds.exact import spell
from matrixc.matrix.odds.results import Matchup
from matrixc.matrix.tables import Mode


def lines(matchups: Iterable[Matchup[Fraction]], mode: Mode) -> Iterator[str]:
    yield figures.heading(f"Exact odds, as {mode.plural}")
    for each in matchups:
        yield ""
        yield figures.heading(f"{each.first} goes first against {each.second}")
        rows = [
            ("Chance to win", percent(each.first_wins, 2), spell(each.first_wins)),
            ("Average turns", _rounded(each.turns), spell(each.turns)),
            ("Average rolls", _rounded(each.rolls), spell(each.rolls)),
        ]
        yield from figures.table("<><", [], rows)


def _rounded(number: Fraction) -> str:
    # It may be too large for a float.
    value = Decimal(number.numerator) / number.denominator
    return f"{value:,.2f}" if value < 10**9 else f"{value:.2e}"
