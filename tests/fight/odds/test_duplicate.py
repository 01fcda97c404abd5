"""A round robin plays each match twice, with the duelists' luck swapped."""

from dataclasses import replace
from itertools import product
from math import comb

import pytest

from matrixc.core.sampling import design_effect
from matrixc.fight import effects as fx
from matrixc.fight.odds import tournament
from matrixc.fight.odds.results import DuelRecord
from matrixc.fight.odds.tournament import Tournament
from matrixc.fight.tables import Action
from matrixc.fight.verbs.standing import (
    BONUS,
    WIN_SET,
)
from tests.fight.players.expert.staging import PEN, duelist


@pytest.mark.parametrize("pairs", [10, 50])
@pytest.mark.parametrize(
    ("both", "neither"),
    [(0.25, 0.25), (0.2, 0.2), (0.03, 0.01), (0.1, 0), (0.5, 0.05), (0.9, 0), (0.3, 0.3)],
)
def test_the_interval_s_exact_coverage(pairs, both, neither):
    covered = 0
    for won, lost in product(range(pairs + 1), repeat=2):
        if (split := pairs - won - lost) >= 0:
            effect = design_effect([1, 1] * won + [0, 0] * lost + [1, 0] * split)
            low, high = DuelRecord("A", "B", 2 * won + split, 2 * lost + split, 0, effect).interval
            ways = comb(pairs, won) * comb(pairs - won, lost)
            chance = ways * both**won * neither**lost * (1 - both - neither) ** split
            covered += chance * (low <= (1 + both - neither) / 2 <= high)
    assert covered > 0.92  # Wilson's interval itself falls that low, for 20 unrelated matches.


def test_round_robins_cover_a_chance_that_is_known_by_hand(monkeypatch):
    monkeypatch.setattr(tournament, "_PLAYERS", ("berserker", "berserker"))
    pair = duelist(energy=3), duelist(energy=2)
    records = [Tournament(PEN, True, seed, 41).run(pair, []).pairings[0] for seed in range(60)]
    assert sum(each.interval[0] <= 0.84375 <= each.interval[1] for each in records) >= 54
    assert sum(each.win_chance for each in records) / 60 == pytest.approx(0.84375, abs=0.02)


def test_equals_win_equally_in_whatever_order_their_decks_are_written():
    first = Action("First", fx.Place.SET, (WIN_SET(),))
    flurry = Action("Flurry", fx.Place.ATTACK, (BONUS(fx.Box.ATTACK, 2),))
    pair = duelist(first, flurry, energy=4), replace(duelist(flurry, first, energy=4), name="Y")
    odds = Tournament(PEN, True, 1, 60).run(pair, [])
    (record,) = odds.pairings
    assert record.wins == record.losses == 30
    low, high = record.interval
    assert replace(record, design_effect=1).interval[0] < low < 0.5 < high
    assert [standing.interval for standing in odds.standings] == [pytest.approx((low, high))] * 2
