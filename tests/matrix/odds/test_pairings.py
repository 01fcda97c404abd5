"""A pairing is solved once, and what is kept of it is never stale."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import matrixc
from benchmarks.sheets import compiled
from matrixc import UsageError, odds, report, roster_odds
from matrixc.matrix.odds import solver

SHEET = """{name}
Lives: 2
Ammo: 1 of {most}
> A fighter.

SET A (1 die)
1-2  Aim  Go to B
3  Trip  [other loses a turn] [other turn]
4-6  Load  [gain 1 Ammo] [other turn]

SET B (1 die)
#  If Friend  If Enemy
1-2  Tag – YOU WIN  Shoot – [use 1 Ammo] YOU WIN
3-6  Miss – Go to A  Miss – Go to A

"""
ONE, TWO, THREE = (SHEET.format(name=n, most=m) for m, n in enumerate(["ANN", "BOB", "CY"], 1))


@pytest.fixture
def solves(monkeypatch):
    made, make = [], solver.StateSpace
    monkeypatch.setattr(solver, "StateSpace", lambda *given: made.append(1) or make(*given))
    return made


def afresh():
    shutil.rmtree(Path(os.environ["MATRIXC_CACHE_DIR"], "results"))


def test_the_shells_share_one_solve_and_a_change_costs_only_its_pairings(cli, tmp_path, solves):
    sheet = tmp_path / "all.sheet"
    sheet.write_text(ONE + TWO + THREE, encoding="utf-8")
    assert cli("build", sheet, "--to", "html").code == 0
    assert len(solves) == 3 * 2
    assert cli("build", sheet, "--to", "html", "--check").code == cli("odds", sheet).code == 0
    odds(*compiled(THREE + ONE), mode="friend")
    assert len(solves) == 3 * 2
    sheet.write_text(ONE + TWO.replace("Lives: 2", "Lives: 3") + THREE, encoding="utf-8")
    assert cli("build", sheet, "--to", "html").code == 0
    assert len(solves) == 3 * 2 + 2 * 2


def test_new_names_and_wording_have_nothing_solved_again(solves):
    first, *others = compiled(ONE + TWO + THREE)
    before, count = report(first, others), len(solves)
    (renamed,) = compiled(ONE.replace("ANN", "ZOE").replace("Trip", "Shove"))
    after = report(renamed, others[::-1])
    assert (after.name, after.strength, len(solves)) == ("ZOE", before.strength, count)
    assert "Shove" in {row.outcome.text for row in after.key_rows}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Lives: 2", "Lives: 3"),
        ("1 of 1", "0 of 1"),
        ("1 of 1", "1 of 4"),
        ("1-2  Aim  Go to B\n3 ", "1  Aim  Go to B\n2-3 "),
        ("other loses a turn", "other back to A"),
        ("gain 1 Ammo", "gain 1 Ammo] [other loses 1 Ammo"),
        ("SET A (1 die)", "SET A (1 die + Ammo)"),
        ("[use 1 Ammo] YOU WIN", "[use 1 Ammo] YOU LOSE"),
        ("> A fighter.", "At the start of your turn: [gain 1 Ammo]"),
    ],
)
def test_no_change_of_rules_gets_a_stale_figure(old, new):
    before = odds(*compiled(ONE + TWO))
    edited = compiled(ONE.replace(old, new) + TWO)
    after = odds(*edited)
    afresh()
    assert before != after == odds(*edited)


def test_figures_do_not_depend_on_what_was_asked_before():
    roster = compiled(ONE + TWO + THREE)
    alone = roster_odds(roster)
    afresh()
    roster_odds(roster, mode="friend")
    report(roster[2], roster[:2])
    roster_odds(roster[::-1])
    assert roster_odds(roster) == alone != roster_odds(roster, mode="friend")


def test_a_refusal_that_was_kept_names_the_fighters_of_now(solves):
    huge = "{}\nGold: 0 of 999\n\nSET A (1 die)\n1-5 Dig [gain 1 Gold] Go again\n6 Win YOU WIN\n\n"
    for names in ("ANN", "BOB"), ("CY", "DEE"):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(solver.Solver, "figures", _too_slow)
            with pytest.raises(UsageError, match="between {} and {} is too long".format(*names)):
                odds(*compiled("".join(map(huge.format, names))))
    assert len(solves) == 1


def _too_slow(self, _first):
    raise solver.too_long(*self.chains)


def test_another_run_finds_the_result_unless_the_solver_has_changed(tmp_path):
    package = shutil.copytree(Path(matrixc.__file__).parent, tmp_path / "matrixc")
    ask = "from matrixc.matrix.odds import pairings; print(pairings._VERSION)"

    def version():
        return subprocess.check_output([sys.executable, "-c", ask], cwd=tmp_path)

    before = version()
    assert version() == before
    with (package / "matrix/lower.py").open("a") as code:
        code.write("# changed\n")
    assert version() != before


def test_a_fingerprint_is_the_same_in_every_run(repo):
    ask = (
        "import sys, matrixc; from matrixc.matrix.odds.chain import Chain;"
        "print([Chain(c, matrixc.Mode.ENEMY).fingerprint for c in matrixc.load_all(sys.argv[1])])"
    )
    command = [sys.executable, "-c", ask, repo / "tests/reference/rules.sheet"]
    runs = {subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": n}) for n in "12"}
    assert len(runs) == 1
