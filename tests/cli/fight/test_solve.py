import json
import re

import pytest


def test_json_holds_every_state_up_to_the_pools(cli):
    solution = json.loads(cli("fight", "solve", 12, 11, "--format", "json").out)
    assert solution["method"] == "exact"
    assert solution["first_wins"] == pytest.approx(0.597246, abs=1e-6)
    assert [s["pools"] for s in solution["states"]] == [
        [p, q] for p in range(1, 13) for q in range(1, 12)
    ]
    assert all(len(s["attack"]) == s["pools"][0] + 1 for s in solution["states"])


def test_the_text_is_a_crib_table(cli):
    out = cli("fight", "solve", 3, 4).out
    assert out.startswith("With 3 against 4, you win 20.98% (exact)\n")
    assert "pool   1   2   3   4\n" in out
    assert "   3   3   2   3   3\n" in out
    assert "   3 100  87  50  21\n" in out


def test_a_wide_table_is_cut_to_fit_the_terminal(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    lines = cli("fight", "solve", 2, 60).out.splitlines()
    assert max(map(len, lines)) <= 60
    heads = [int(q) for line in lines if line.startswith("pool  ") for q in line.split()[1:]]
    assert heads == [*range(1, 61)] * 2


@pytest.mark.parametrize("pools", [(0, 5), (5, -2), (61, 5)])
def test_impossible_pools_are_refused(cli, pools):
    result = cli("fight", "solve", *pools)
    assert (result.code, result.out) == (2, "")
    assert "from 1 to 60 dice" in result.err


def test_the_strategy_page_shows_what_the_commands_print(cli, repo):
    page = (repo / "docs/fight-strategy.md").read_text(encoding="utf-8")
    examples = re.findall(r"\$ matrixc (.*)\n([^$]*?)```", page)
    assert examples
    for command, shown in examples:
        pattern = ".*".join(map(re.escape, shown.split("...\n")))
        assert re.fullmatch(pattern, cli(*command.split()).out, re.DOTALL)
