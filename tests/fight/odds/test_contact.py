import json

import numpy as np
import pytest

from matrixc.fight.odds import contact
from matrixc.fight.odds.advice import advice_table, advise, card_grids
from matrixc.fight.odds.contact import solve_contact
from matrixc.fight.odds.hit_table import hit_table
from matrixc.fight.odds.zero_sum import always, best_mixes
from tests.fight.odds.best_response import assured_chances


def test_values_match_the_reference(repo):
    reference = json.loads((repo / "tests/reference/fight-contact.json").read_text("utf-8"))
    game = solve_contact(12, 12)
    assert len(reference) == len(game.attack) == 144
    for pools, value in reference.items():
        assert game.value[tuple(map(int, pools.split(",")))] == pytest.approx(value, abs=1e-9)


def test_a_best_response_gains_nothing_in_any_state():
    game = solve_contact(24, 24)
    assert np.abs(game.value - assured_chances(game.attack, 24)).max() < 1e-8


def test_the_best_response_punishes_blocking_for_ever():
    strategy = solve_contact(4, 4).attack | {(4, 1): always(0, 5)}
    assert assured_chances(strategy, 4)[4, 1] == 0.5


@pytest.mark.parametrize(("first", "second"), [(1, 1), (60, 2), (3, 60), (9, 14)])
def test_every_state_has_a_strategy_that_can_land_a_hit(first, second):
    game = solve_contact(first, second)
    for mine in range(1, first + 1):
        for theirs in range(1, second + 1):
            mix = game.attack[mine, theirs]
            assert len(mix) == mine + 1
            assert mix.min() >= 0
            assert mix.sum() == pytest.approx(1)
            assert mix[0] < 1


def test_following_the_crib_costs_little_against_someone_who_has_read_it():
    strategy = {
        (mine, theirs): np.mean([always(dice, mine + 1) for dice in advice.attacks], axis=0)
        for mine, row in enumerate(advice_table(), start=1)
        for theirs, advice in enumerate(row, start=1)
    }
    assert (solve_contact(12, 12).value - assured_chances(strategy, 12)).max() < 0.012


def test_the_crib_is_the_same_whatever_the_rounding_or_the_solver_s_path(monkeypatch):
    expected = advice_table()
    rng = np.random.default_rng(6)

    def in_another_order(payoff):
        down, across = (rng.permutation(size) for size in payoff.shape)
        rows, columns = best_mixes(payoff[down][:, across])
        return rows[down.argsort()], columns[across.argsort()]

    monkeypatch.setattr(contact, "best_mixes", in_another_order)
    monkeypatch.setattr(
        contact, "hit_table", lambda most: hit_table(most) * rng.normal(1, 1e-15, (13, 13, 13))
    )
    for _ in range(5):
        assert advice_table.__wrapped__() == expected


@pytest.mark.parametrize(
    ("mix", "text"), [([0, 1], "1"), ([0, 0.2, 0.8], "2"), ([0, 0.6, 0, 0.4], "1/3")]
)
def test_advice_is_the_nearest_coin_toss(mix, text):
    assert str(advise(mix, 0.5)) == text


@pytest.mark.parametrize("energy", [3, 12, 13, 25])
def test_the_crib_cards_leave_out_only_attacks_with_everything(energy):
    printed = {
        (int(row[0]), int(theirs)): cell
        for heading, *rows in card_grids(energy)
        for row in rows
        for theirs, cell in zip(heading[1:], row[1:], strict=True)
    }
    assert (energy, energy) in printed
    for mine, row in enumerate(advice_table(max(12, energy)), start=1):
        for theirs, advice in enumerate(row, start=1):
            assert printed.get((mine, theirs), str(mine)) == str(advice)
