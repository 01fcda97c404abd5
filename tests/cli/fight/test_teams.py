"""More than two fighters, at the command line and through the API."""

import json

import pytest

import matrixc
from matrixc.core.errors import UsageError

TEAMS = [["Kage", "Aldith"], ["Ragna"], ["Saran"]]
SIMPLE = ["berserker", "random", "berserker", "berserker"]
COMMAND = ["kage+aldith", "ragna", "saran", "--players", ",".join(SIMPLE), "--seed", "4"]


def test_play_gives_the_sides_and_each_attack_s_target(cli):
    played = json.loads(cli("fight", "play", *COMMAND, "--format", "json").out)
    result = matrixc.fight_play(*TEAMS, players=SIMPLE, seed=4)
    assert played["sides"] == TEAMS == list(map(list, result.sides))
    assert (played["winner"], played["events"]) == (result.winner, list(result.events))
    attacks = [{e["by"], e["target"]} for e in played["events"] if e["type"] == "attack"]
    assert attacks and {"first", "second"} not in attacks
    order = next([e["by"], *e["then"]] for e in played["events"] if e["type"] == "set")
    assert sorted(order) == ["first", "fourth", "second", "third"]


def test_simulate_counts_the_wins_of_each_side(cli):
    counted = json.loads(cli("fight", "simulate", *COMMAND, "-n", "40", "--format", "json").out)
    tally = matrixc.fight_simulate(
        "kage+aldith", "ragna", 40, more=["saran"], players=SIMPLE, seed=4
    )
    assert counted["sides"] == TEAMS and counted["wins"] == list(tally.wins)
    assert sum(tally.wins) + tally.draws == 40 and all(tally.wins)
    assert list(counted["intervals"]) == ["first", "second", "third"]


def test_a_plus_in_a_name_is_not_a_team(tmp_path):
    (tmp_path / "odd.cards").write_text("DUELIST Kage+Ragna\n  is Viking\n", encoding="utf-8")
    result = matrixc.fight_play("kage+ragna", "saran", players=SIMPLE[:2], sheets=tmp_path)
    assert result.sides == (("Kage+Ragna",), ("Saran",))


@pytest.mark.parametrize(
    ("sides", "players", "message"),
    [
        (["kage+nobody", "saran"], None, "nobody"),
        (["kage+", "aldith", "saran"], None, "on each side"),
        (["kage++ragna", "saran"], None, "on each side"),
        (["kage", []], None, "nobody on it"),
        (["kage"] * 7, None, "6 fighters at most"),
        (["kage"] * 3, SIMPLE[:2], "3 players"),
    ],
)
def test_a_line_up_that_cannot_fight_is_refused(sides, players, message):
    with pytest.raises(UsageError, match=message):
        matrixc.fight_play(*sides, players=players)
