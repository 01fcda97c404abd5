import pytest

from matrixc import Mode
from matrixc.matrix.balance.edits import Draft
from matrixc.matrix.balance.strength import ESTIMATE_ERROR, Evaluator
from matrixc.matrix.odds.chain import Chain
from tests.matrix.odds.oracle import HARD, RIVAL, plain_strength


def test_estimates_hold_for_slow_fighters_too():
    for opponents in ([RIVAL], HARD[:2], HARD):
        for fighter in HARD:
            draft = Draft(Chain(fighter, Mode.ENEMY))
            evaluator = Evaluator(draft.chain, opponents, Mode.ENEMY)
            evaluator.estimate([draft])
            wanted = plain_strength(fighter, opponents)
            assert evaluator.strength(draft) == pytest.approx(wanted, abs=1e-12)
            assert draft.estimate == pytest.approx(wanted, abs=ESTIMATE_ERROR)
