"""A card's worth is measured on pairs of matches that share their luck."""

from collections import Counter
from dataclasses import replace
from itertools import product
from math import comb

import pytest

from matrixc.core.sampling import paired_interval
from matrixc.fight import effects as fx
from matrixc.fight.odds import simulate, tournament
from matrixc.fight.odds.common_random import CommonRandomNumbers
from matrixc.fight.odds.tournament import Tournament
from matrixc.fight.tables import Weapon
from matrixc.fight.verbs.standing import (
    BONUS,
)
from tests.fight.players.expert.staging import PEN, duelist

KNIFE = Weapon("Knife", 1, (BONUS(fx.Box.ATTACK, 1).if_energy(2, False),))


@pytest.mark.parametrize("pairs", [20, 100])
@pytest.mark.parametrize(
    ("gain", "loss"), [(0, 0), (0.02, 0), (0.05, 0.03), (0.2, 0.1), (0.25, 0.25), (0.9, 0.01)]
)
def test_the_interval_s_exact_coverage(pairs, gain, loss):
    covered = 0
    for gains, losses in product(range(pairs + 1), repeat=2):
        if (same := pairs - gains - losses) >= 0:
            low, high = paired_interval([1] * gains + [-1] * losses + [0] * same)
            ways = comb(pairs, gains) * comb(pairs - gains, losses)
            chance = ways * gain**gains * loss**losses * (1 - gain - loss) ** same
            covered += chance * (low <= gain - loss <= high)
    assert covered > 0.935


def test_studies_cover_a_worth_that_is_known_by_hand(monkeypatch):
    # Berserkers of 2 and 3 win 0.15625 to 0.84375, and evenly once the 2 has the knife.
    monkeypatch.setattr(tournament, "_PLAYERS", ("berserker", "berserker"))
    monkeypatch.setattr(tournament, "_BASELINE_SHARE", 1)
    armed, other = duelist(gear=[KNIFE], energy=2), duelist(energy=3)
    studies = [Tournament(PEN, True, seed, 16).run([armed], [other]) for seed in range(40)]
    worths = [worth for study in studies for worth in study.worths if worth.name == "Knife"]
    assert sum(worth.interval[0] <= 0.34375 <= worth.interval[1] for worth in worths) >= 35
    assert sum(worth.worth for worth in worths) / 40 == pytest.approx(0.34375, abs=0.07)


def test_gear_that_does_nothing_changes_no_match_on_any_number_of_cores(monkeypatch):
    armed = duelist(gear=[replace(KNIFE, effects=()), replace(KNIFE, name="Real")], energy=5)
    study = Tournament(PEN, True, 3, 12)
    alone = study.run([armed], [duelist(energy=5)])
    (idle,) = (worth for worth in alone.worths if worth.name == "Knife")
    assert (idle.worth, idle.interval) == (0, paired_interval([0] * 12))
    monkeypatch.setattr(simulate, "_SECONDS_ALONE", 0)
    monkeypatch.setattr(simulate, "_SECONDS_WORTH_SHARING", 0)
    assert replace(study, workers=2).run([armed], [duelist(energy=5)]) == alone


def test_an_extra_die_disturbs_no_other_roll_and_no_roll_repeats():
    one, other = CommonRandomNumbers(1, 2), CommonRandomNumbers(1, 2)
    assert one.roll(5) == other.roll(6)[:5]
    assert one.roll(9) == other.roll(9)
    throws = Counter(one.roll(2) for _ in range(1800))
    assert len(throws) == 36 and 25 < min(throws.values()) <= max(throws.values()) < 80


def test_every_order_of_a_shuffle_and_each_side_of_the_coin_is_as_likely():
    luck, orders = CommonRandomNumbers(1, 2), Counter()
    for _ in range(1200):
        luck.shuffle(cards := [1, 2, 3])
        orders[tuple(cards)] += 1
    assert len(orders) == 6 and 155 < min(orders.values()) <= max(orders.values()) < 245
    assert 540 < sum(luck.coin(2) for _ in range(1200)) < 660
