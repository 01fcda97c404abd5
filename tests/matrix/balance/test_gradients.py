"""Each row's gradient, against the finite difference that moving one roll of a large die makes."""

from itertools import permutations

import pytest

from matrixc import Mode, odds
from matrixc.matrix.balance.measure import Measurer
from matrixc.matrix.odds.chain import Chain
from tests.matrix.sheets import character

SECOND_SET = "SET B (d4)\n1 Crush YOU WIN\n2 Hold [other turn]\n3-4 Fall Go to A, [other turn]\n"
PLAIN = "", ["Hit YOU WIN", "Leap Go to B", "Miss [other turn]"]
SHEETS = {
    "race": PLAIN,
    "lives and stuns": (
        "Lives: 2\nAmmo: 1 of 2\n",
        [
            "Fire [use 1 Ammo] Go to B",
            "Load [gain 1 Ammo] Go again",
            "Sand [other loses a turn] [other turn]",
        ],
    ),
    "a choice": (
        "Pot: 0 of 3\nScore: 0 of 3 (win at 3)\n",
        [
            "Drop [lose all Pot] [other turn]",
            "Find [gain 1 Pot] [may: add Pot to Score, lose all Pot, other turn] Go again",
            "Leap Go to B, [other turn]",
        ],
    ),
}


def fighter(name, sheet, sizes=(30, 30, 40)):
    head, rows = sheet
    ends = [0, sizes[0], sum(sizes[:2]), 100]
    lines = "".join(f"{ends[n] + 1}-{ends[n + 1]} {row}\n" for n, row in enumerate(rows))
    return character(f"{name}\n{head}SET A (d100)\n{lines}{SECOND_SET}")


def score(one, other):
    first, second = odds(one, other), odds(other, one)
    return (first.first_wins + first.draws / 2 + 1 - second.first_wins - second.draws / 2) / 2


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("kind", SHEETS)
def test_a_gradient_is_the_slope_of_the_score(kind, seat):
    own, rival = fighter("OWN", SHEETS[kind]), fighter("RIVAL", PLAIN, (10, 20, 70))
    chains = [Chain(each, Mode.ENEMY) for each in (own, rival)][:: 1 - 2 * seat]
    (found,) = Measurer().solve([tuple(chains)])
    assert abs(seat - found.score) == pytest.approx(score(own, rival))
    gains = found.gains[seat]["A"]
    for gainer, loser, _ in permutations(range(3)):
        moved = [(at == gainer) - (at == loser) for at in range(3)]
        up, down = (
            score(fighter("OWN", SHEETS[kind], [30 + way * n for n in moved]), rival)
            for way in (1, -1)
        )
        assert gains[gainer] - gains[loser] == pytest.approx((up - down) / 0.02, rel=0.01, abs=1e-3)
        assert abs(up - down) > 1e-4
