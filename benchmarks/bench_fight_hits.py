"""The exact distribution of hits, beside icepool."""

from fractions import Fraction

import icepool

from benchmarks.harness import Comparison, agree, timed
from matrixc.fight.solver.hits import exact_hit_chances

_NOTE = (
    "Both sides give exact fractions, in process and with nothing cached. icepool is a general "
    "dice library; it is given an evaluator written for this rule, which is about twice as fast "
    "as its built-in `max_pair_drop`."
)


class _Hits(icepool.MultisetEvaluator):
    """From the sixes down, the largest lead of attack dice over block dice."""

    def initial_state(self, order, outcomes, *sizes):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return 0, 0

    def next_state(self, state, order, outcome, attack, block):
        lead = state[0] + attack - block
        return lead, max(lead, state[1])

    def final_outcome(self, final_state, order, outcomes, *sizes):
        return final_state[1]


def run() -> list[Comparison]:
    return [_compare(12), _compare(30, faster=100)]


def _compare(dice: int, faster: int | None = None) -> Comparison:
    work = f"Hits of {dice} dice against {dice}"
    ours = timed(lambda: exact_hit_chances(dice, dice))
    theirs = timed(lambda: _icepool(dice), repeat=1)
    agree(work, ours.answer, theirs.answer)
    return Comparison(work, ours.seconds, "icepool", theirs.seconds, faster=faster, note=_NOTE)


def _icepool(dice: int) -> list[Fraction]:
    die = _Hits().evaluate(icepool.d6.pool(dice), icepool.d6.pool(dice))
    return [Fraction(die.quantity(hits), die.denominator()) for hits in range(dice + 1)]
