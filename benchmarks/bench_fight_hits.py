"""The exact distribution of hits, beside icepool."""

import json
from collections.abc import Iterator
from fractions import Fraction

import icepool

from benchmarks.harness import MATRIXC, Comparison, agree, process, timed
from matrixc.fight.odds.hits import exact_hit_chances

_NOTE = (
    "Both sides give exact fractions, with nothing cached. The whole command includes starting "
    "Python and printing; icepool's time is always the calculation alone. icepool is a general "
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
    return [*_compare(12), *_compare(30, faster=100)]


def _compare(dice: int, faster: int | None = None) -> Iterator[Comparison]:
    theirs = timed(lambda: _icepool(dice), repeat=1)
    call = timed(lambda: exact_hit_chances(dice, dice))
    whole = process([*MATRIXC, "fight", "hits", dice, dice, "--exact", "--format", "json"], 5)
    printed = map(Fraction, json.loads(whole.output)["hits"])
    for work, seconds, answer in (
        (f"{dice} dice against {dice}, the calculation alone", call.seconds, call.answer),
        (f"`fight hits {dice} {dice} --exact`, the whole command", whole.seconds, printed),
    ):
        agree(work, answer, theirs.answer)
        yield Comparison(work, seconds, "icepool", theirs.seconds, faster=faster, note=_NOTE)


def _icepool(dice: int) -> list[Fraction]:
    die = _Hits().evaluate(icepool.d6.pool(dice), icepool.d6.pool(dice))
    return [Fraction(die.quantity(hits), die.denominator()) for hits in range(dice + 1)]
