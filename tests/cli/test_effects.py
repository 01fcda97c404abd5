"""The commands, given fighters with lives, counters and effects."""

import json

import pytest

SHOVER = """{}
> Needs two turns, and allows one.
SET A (1 die)
1-3  Wind up  [other back to A] Go to B, [other turn]
4-6  Shove    [other back to A] [other turn]
SET B (1 die)
1-3  Punch    YOU WIN
4-6  Shove    [other back to A] [other turn]
"""
GUNNER = """GUNNER
Lives: 2
Ammo: 1
SET A (1 die)
1-2  Fire    [use 1 Ammo] YOU WIN
3    Sand    [other loses a turn] [other turn]
4-6  Reload  [gain 1 Ammo] [other turn]
"""


@pytest.fixture(autouse=True)
def sheets(tmp_path):
    (tmp_path / "sheets").mkdir()
    texts = {"one": SHOVER.format("ONE"), "two": SHOVER.format("TWO"), "gunner": GUNNER}
    for name, text in texts.items():
        (tmp_path / "sheets" / f"{name}.sheet").write_text(text)


@pytest.mark.parametrize(
    "command",
    [("odds",), ("odds", "--exact"), ("simulate",), ("balance", "--against")],
)
def test_a_pair_that_never_ends_is_refused_with_the_cause(cli, command):
    result = cli(command[0], "one", *command[1:], "two")
    assert (result.code, result.out) == (2, "")
    assert "ONE and TWO" in result.err
    assert "never end" in result.err


def test_play_stops_a_match_that_nobody_can_win(cli):
    result = cli("play", "one", "two", "--seed", 1, "--format", "json")
    match = json.loads(result.out)
    assert (match["winner"], match["endless"]) == (None, True)
    assert "the match was stopped, because" in result.err


@pytest.mark.parametrize("command", ["odds", "balance"])
def test_a_roster_leaves_such_a_pair_out(cli, command):
    result = cli(command, "sheets")
    assert (result.code, "3 characters" in result.out) == (0, True)
    assert "left out: " in result.err
    assert "ONE and TWO" in result.err


def test_interactive_play_tells_of_effects(cli):
    # Sand, then a shot that takes a life; the other reloads, and the next shot has no bullet.
    told = cli("play", "gunner", "gunner", "--interactive", stdin="3\n1\n4\n1\n2\n2\n").out
    turns = [line for line in told.splitlines() if line.startswith("Turn ")]
    fighters = [line.partition(": ")[2] for line in turns]
    first, second = dict.fromkeys(fighters)
    assert fighters == [first, first, second, first, second, first, second]
    assert "[other loses a turn]" in told
    assert "loses a life" in told
