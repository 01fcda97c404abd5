from random import Random
from statistics import fmean

import pytest

from matrixc import UsageError, loads, odds, play, simulate
from matrixc.matrix.odds import simulate as simulator
from matrixc.matrix.odds.results import Simulation
from tests.matrix.odds.oracle import HARD
from tests.matrix.sheets import character
from tests.matrix.strategies import random_character

NAMED = {each.name: each for each in HARD}
BIG_DICE = character(
    "SET A (20d100)\n20-850 Hit YOU WIN\n851-880 Oops YOU LOSE\n881+ No [other turn]"
)


def assert_agrees(first, second, count=40_000):
    played, wanted = simulate(first, second, count, seed=1), odds(first, second)
    assert played.first_wins / count == pytest.approx(wanted.first_wins, abs=2 / count**0.5)
    assert played.mean_rolls == pytest.approx(wanted.rolls, rel=5 / count**0.5)


@pytest.mark.parametrize("seed", range(12))
def test_frequencies_match_the_odds(seed):
    rng = Random(seed)
    assert_agrees(random_character(rng), random_character(rng))


def test_dice_with_more_throws_than_fit_in_an_integer(roster):
    assert_agrees(BIG_DICE, roster["AGENT"])
    assert_agrees(NAMED["SLOWER"], NAMED["LOSER"])


def test_the_interpreter_matches_the_odds(roster):
    pair = roster["AGENT"], roster["JAYMAN"]
    matches, wanted = [play(*pair, seed=seed) for seed in range(3000)], odds(*pair)
    wins = fmean(match.winner == "first" for match in matches)
    assert wins == pytest.approx(wanted.first_wins, abs=0.03)
    assert fmean(len(match.events) for match in matches) == pytest.approx(wanted.rolls, rel=0.06)


def test_every_match_and_roll_is_counted_once():
    told = []
    played = simulate(NAMED["QUICK"], BIG_DICE, 70_001, progress=lambda *done: told.append(done))
    assert (played.first_wins, played.mean_rolls) == (70_001, 1)
    assert told == sorted(told)
    assert told[-1] == (70_001, 70_001)


def test_the_seed_that_was_drawn_replays():
    played = simulate(BIG_DICE, BIG_DICE, 1000)
    assert simulate(BIG_DICE, BIG_DICE, 1000, seed=played.seed) == played
    assert (
        simulate(BIG_DICE, BIG_DICE, 1000, seed=1).mean_rolls
        != simulate(BIG_DICE, BIG_DICE, 1000, seed=2).mean_rolls
    )


def test_the_interval_is_wilsons():
    assert Simulation(263, 81, 1, 0).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Simulation(20, 0, 1, 0).interval == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("name", "count", "words"),
    [
        ("SLOW", 1, "too long"),
        ("LONGTURN", 1, "too long"),
        ("QUICK", 10**400, "hours"),
        ("QUICK", 0, "at least one"),
    ],
    ids=["slow", "long-turn", "too-many", "none"],
)
def test_what_cannot_be_played_out_is_refused(name, count, words):
    with pytest.raises(UsageError, match=words):
        simulate(NAMED[name], NAMED[name], count)


def test_a_stray_long_match_is_stopped(monkeypatch):
    monkeypatch.setattr(simulator, "LONGEST_MATCH", 100)
    with pytest.raises(UsageError, match="stopped, still going, after 100 rolls"):
        simulate(NAMED["PLODDER"], NAMED["PLODDER"], 10, seed=1)


def test_a_match_that_is_over_before_any_roll():
    quick = loads(
        "QUICK\nAt the start of your turn: [YOU WIN]\nSET A (1 die)\n1-6 Wait [other turn]"
    )
    played = simulate(quick, quick, 10)
    assert (played.first_wins, played.mean_rolls) == (10, 0)


def test_a_large_match_without_choices_is_not_listed(monkeypatch):
    monkeypatch.setattr(simulator, "_MOST_STATES_TO_COMPARE", 1000)
    rows = "1 Hit [use 1 Ammo] YOU WIN\n2-6 Load [gain 1 Ammo] [other turn]"
    hoarder = loads(f"HOARDER\nAmmo: 1 of 700\nSET A (1 die)\n{rows}")
    played = simulate(hoarder, hoarder, 10_000, seed=1)
    assert played.expected is None and played.first_wins == pytest.approx(10_000 * 6 / 11, abs=200)
