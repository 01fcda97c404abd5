import pytest

from matrixc import Mode
from matrixc.matrix.balance.edits import Draft, Original
from matrixc.matrix.balance.strength import ESTIMATE_ERROR, Evaluator
from matrixc.matrix.odds.chain import Chain
from tests.matrix.odds.oracle import HARD, RIVAL, plain_strength


def test_estimates_hold_for_slow_fighters_too():
    for opponents in ([RIVAL], HARD[:2], HARD):
        for fighter in HARD:
            draft = Draft(Original(fighter, [Mode.ENEMY]))
            chain, *others = (Chain(each, Mode.ENEMY) for each in (fighter, *opponents))
            evaluator = Evaluator(draft.original, chain, others)
            evaluator.estimate([draft])
            wanted = plain_strength(fighter, opponents)
            assert evaluator.strength(draft) == pytest.approx(wanted, abs=1e-12)
            assert draft.estimate == pytest.approx(wanted, abs=ESTIMATE_ERROR)
