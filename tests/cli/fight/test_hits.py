import json
import subprocess
import sys

import pytest

from matrixc.fight.tables import MAX_BONUS_DICE, MAX_ENERGY


def test_json_gives_floats_or_fractions(cli):
    assert json.loads(cli("fight", "hits", 1, 1, "--format", "json").out) == {
        "method": "exact",
        "hits": [7 / 12, 5 / 12],
    }
    exact = cli("fight", "hits", 2, 0, "--exact", "--format", "json")
    assert json.loads(exact.out) == {"method": "exact", "hits": ["0/1", "0/1", "1/1"]}


def test_the_chart_starts_at_the_fewest_hits_possible(cli):
    assert cli("fight", "hits", 2, 1).out == (
        "2 attack dice against 1 block die (exact)\n"
        "\n"
        "hits   chance  or more\n"
        f"   1   74.54%  100.00%  {'█' * 40}\n"
        f"   2   25.46%   25.46%  {'█' * 14}\n"
        "\n"
        "On average, 1.25 hits.\n"
    )


def test_no_dice_make_no_hits(cli):
    assert "   0  100.00%  100.00%" in cli("fight", "hits", 0, 0).out


@pytest.mark.parametrize("pools", [(-1, 2), (2, -1), (121, 2), (2, 10**30)])
def test_impossible_pools_are_refused(cli, pools):
    result = cli("fight", "hits", *pools)
    assert (result.code, result.out) == (2, "")
    assert f"from 0 to {MAX_ENERGY + MAX_BONUS_DICE} dice" in result.err


def test_it_loads_neither_numpy_nor_the_card_tables():
    command = [sys.executable, "-X", "importtime", "-m", "matrixc", "fight", "hits", "30", "30"]
    imports = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"matrixc.fight.odds.hits" in imports
    assert b"numpy" not in imports
    assert b"matrixc.fight.tables" not in imports
