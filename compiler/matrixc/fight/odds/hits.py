"""Counts the chance of each number of hits exactly.

The hits are the largest lead that the attack has among the dice showing some face or more. So
with the lowest face set aside, they are the greater of `attack - block` and the hits among the
other dice. Working up from dice of one face to dice of six counts every throw in a few steps.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import comb
from operator import add

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress

_FACES = 6
# The most energy plus the most bonus dice. Importing the card tables for these two numbers would
# take longer than counting the hits.
MOST_DICE = 120

# Up to here, counting is quicker than importing numpy.
_MOST_DICE_TO_COUNT = 40


def hit_chances(attack: int, block: int) -> list[float]:
    """Return the chance of no hit, one hit, and so on up to `attack`."""
    _require_throw(attack, block)
    if max(attack, block) <= _MOST_DICE_TO_COUNT:
        return [float(chance) for chance in exact_hit_chances(attack, block)]
    from matrixc.fight.odds.hit_table import hit_table

    chances: list[float] = hit_table(max(attack, block))[attack, block, : attack + 1].tolist()
    return chances


def exact_hit_chances(attack: int, block: int, progress: Progress | None = None) -> list[Fraction]:
    """Return what `hit_chances` does, as exact fractions."""
    _require_throw(attack, block)
    throws = _FACES ** (attack + block)
    # One long integer holds the throws with at most 0, 1, 2... hits, `width` bits to each,
    # so that a single addition serves every number of hits.
    width = throws.bit_length()
    ones = sum(1 << width * hits for hits in range(attack + 1))

    def possible(counts: int, lead: int) -> int:
        """Clear the counts below `lead`: no throw has fewer hits than the attack has spare dice."""
        return counts >> width * lead << width * lead if lead > 0 else counts

    counts = [[possible(ones, a - b) for b in range(block + 1)] for a in range(attack + 1)]
    for faces in range(2, _FACES):
        by_block = [_with_another_face(column) for column in zip(*counts, strict=True)]
        counts = [
            [possible(count, a - b) for b, count in enumerate(_with_another_face(row))]
            for a, row in enumerate(zip(*by_block, strict=True))
        ]
        if progress:
            progress(faces - 1, _FACES - 2)
    packed = possible(_last_face([_last_face(row) for row in counts]), attack - block)
    at_most = [packed >> width * hits & (1 << width) - 1 for hits in range(attack + 1)]
    return [Fraction(high - low, throws) for low, high in pairwise([0, *at_most])]


def _require_throw(attack: int, block: int) -> None:
    for what, dice in (("an attack", attack), ("a block", block)):
        if not isinstance(dice, int) or not 0 <= dice <= MOST_DICE:
            raise UsageError(
                f"{what} has from 0 to {MOST_DICE} dice, not {dice!r}",
                "count the dice thrown, from the pool and from bonuses",
            )


def _with_another_face(counts: Sequence[int]) -> list[int]:
    """Return `_last_face` for every number of dice at once, by Pascal's triangle."""
    result = []
    while counts:
        result.append(counts[0])
        counts = list(map(add, counts, counts[1:]))
    return result


def _last_face(counts: Sequence[int]) -> int:
    """Sum over the ways to choose which dice show more than the lowest face."""
    return sum(comb(len(counts) - 1, dice) * count for dice, count in enumerate(counts))
