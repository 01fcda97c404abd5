"""Simulated strengths, shown while a roster is being solved."""

import json
import sys
import time
from itertools import count
from random import Random

import pytest

from matrixc import Mode, loads
from matrixc.matrix.odds import estimate, pairings
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.estimate import Estimate
from matrixc.matrix.odds.grid import solve_grid
from matrixc.matrix.odds.strength import Ranking

SHEETS = [
    "ANN\nLives: 2\nSET A (1 die)\n1 Hit YOU WIN\n2-6 Miss [other turn]\n",
    "BOB\nSET A (1 die)\n1-2 Hit YOU WIN\n3 Tie DRAW\n4 Fall YOU LOSE\n5-6 Miss [other turn]\n",
    "CY\nSET A (1 die)\n1-4 Hit YOU WIN\n5-6 Miss [other turn]\n",
    "DEE\nSET A (1 die)\n1 Hit YOU WIN\n2-6 Miss [other turn]\n",
]
CHAINS = [Chain(loads(each), Mode.ENEMY) for each in SHEETS]


@pytest.fixture
def by_matches(monkeypatch):
    """Make each match take a second, so that a test says how many are played."""
    monkeypatch.setattr(estimate, "monotonic", count().__next__)


def exact():
    ranking = Ranking(solve_grid(CHAINS))
    return dict(zip(ranking.grid.names, ranking.strengths, strict=True))


@pytest.mark.parametrize(("matches", "widest"), [(3, 1), (300, 0.2)])
def test_the_intervals_hold_the_exact_strengths(by_matches, monkeypatch, matches, widest):
    found = []
    for seed in range(25):
        monkeypatch.setattr(estimate, "Random", lambda _, seed=seed: Random(seed))
        found += Estimate(CHAINS).refine(matches)
    wanted = exact()
    assert len(found) == 100 and all(each.high - each.low <= widest for each in found)
    assert sum(each.low < wanted[each.name] < each.high for each in found) >= 90


def test_solved_pairings_replace_simulated_ones(by_matches):
    guess = Estimate(CHAINS)
    guess.refine(101)
    assert guess.caveats == ["100 simulated matches stand in for 5 pairings still to solve."]
    wanted = exact()
    for name, *figures in guess.refine(100):
        assert figures == pytest.approx([wanted[name]] * 3)
    assert not guess.caveats


def test_a_match_that_does_not_end_could_go_either_way_and_a_may_is_owned_up_to(by_matches):
    staller = "{}\nSET A (1 die)\n1 Hit [may: other turn] YOU WIN\n2-6 Miss [other turn]\n"
    chains = [Chain(loads(staller.format(name)), Mode.ENEMY) for name in ("ONE", "TWO")]
    guess = Estimate([*chains, CHAINS[2]])
    best, *others = guess.refine(20)
    assert (best.name, best.wins) == ("CY", 1)
    assert [(each.low, each.high > 0.5) for each in others] == [(0, True)] * 2
    assert "say yes at every `may`" in guess.caveats[-1]


@pytest.fixture
def slowly(monkeypatch, tmp_path):
    solver = pairings.Solver
    monkeypatch.setattr(pairings, "Solver", lambda *a, **k: time.sleep(0.3) or solver(*a, **k))
    monkeypatch.setattr("matrixc.cli.console.is_long", lambda _, done, total: done < total)
    monkeypatch.setattr("matrixc.cli.console._SECONDS_BEFORE_PROGRESS", 0)
    monkeypatch.setattr("matrixc.cli.console._SECONDS_TO_ESTIMATE", 0.05)
    (tmp_path / "all.sheet").write_text("\n".join(SHEETS))


@pytest.mark.parametrize("on_terminal", [True, False])
def test_a_long_wait_shows_simulated_figures_apart(cli, slowly, monkeypatch, on_terminal):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: on_terminal)
    _, out, err = cli("odds", "all.sheet")
    assert "Simulated, until" in err and "95% interval" in err
    assert out == cli("odds", "all.sheet").out


def test_json_is_never_simulated(cli, slowly):
    _, out, err = cli("odds", "all.sheet", "--format", "json")
    assert (len(json.loads(out)["matchups"]), err) == (16, "")
