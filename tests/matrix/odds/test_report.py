from collections import Counter
from random import Random

import pytest

from matrixc import UsageError, play, report
from tests.matrix.odds.oracle import NOVA, clumsy, nova, plain_strength
from tests.matrix.sheets import character
from tests.matrix.strategies import random_character


@pytest.mark.parametrize("seed", range(8))
def test_strength_and_endings_add_up(seed):
    rng = Random(seed)
    fighter, *others = (random_character(rng, name) for name in "XYZ")
    found = report(fighter, others)
    assert found.strength == pytest.approx(plain_strength(fighter, others), abs=1e-12)
    assert sum(each.chance for each in found.endings) == pytest.approx(1)
    assert sum(each.chance for each in found.endings if each.won) == pytest.approx(found.strength)
    # What the rolls add on average is nothing, or the chance before them would be wrong.
    assert sum(row.times * row.swing for row in found.key_rows) == pytest.approx(0, abs=1e-12)


def test_the_first_turn():
    assert report(nova, [clumsy]).first_turn_win == pytest.approx(0.3 / 0.8 / 6)


def test_the_report_matches_played_matches():
    found, count = report(nova, [clumsy]), 4000
    rolled, endings = Counter(), Counter()
    for seed in range(count):
        side = ("first", "second")[seed % 2]
        events = play(*((nova, clumsy) if side == "first" else (clumsy, nova)), seed=seed).events
        rolled.update((event.set, event.text) for event in events if event.by == side)
        endings[events[-1].set if events[-1].by == side else None, events[-1].action] += 1
    assert len(found.endings) == len(endings) == 4
    for ending in found.endings:
        assert endings[ending.set, ending.action] / count == pytest.approx(ending.chance, abs=0.03)
    for row in found.key_rows:
        assert rolled[row.set, row.outcome.text] / count == pytest.approx(row.times, rel=0.12)
    in_b = sum(times for (name, _), times in rolled.items() if name == "B")
    assert in_b / rolled.total() == pytest.approx(found.set_shares["B"], abs=0.02)


def test_swings_predict_a_small_edit():
    rows = {row.outcome.text: row for row in report(nova, [clumsy]).key_rows}
    more, fewer = (character(NOVA.format(leap=leap, next=leap + 1)) for leap in (31, 29))
    slope = (plain_strength(more, [clumsy]) - plain_strength(fewer, [clumsy])) / 2
    predicted = rows["Leap"].times / 30 * (rows["Leap"].swing - rows["Jab"].swing)
    assert predicted == pytest.approx(slope, rel=0.01)


def test_a_character_is_not_its_own_opponent():
    with pytest.raises(UsageError, match="nobody to measure NOVA"):
        report(nova, [nova])
