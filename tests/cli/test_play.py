import json
import re
from pathlib import Path

import pytest

EXAMPLE = ("play", "vitani", "jayman", "--friend", "--rolls", "4,6,12,2,10,7,12,3,3")
SOUND = "SET A\n2-12 Slam YOU WIN\n"


def write(name, text):
    Path("sheets").mkdir(exist_ok=True)
    Path("sheets", name).write_text(text, encoding="utf-8")


def test_json(cli):
    match = json.loads(cli(*EXAMPLE, "--format", "json").out)
    assert match.pop("events")[0] == {
        "by": "first",
        "set": "A",
        "roll": 4,
        "text": "Leap into the air",
        "action": "goto",
        "target": "B",
        "effects": [],
        "turn": 1,
        "paid": True,
        "counters": {},
        "lives": {"first": 1, "second": 1},
        "lost_life": None,
        "lost_turn": None,
    }
    assert match.pop("story")[0] == {
        "turn": 1,
        "by": "first",
        "kind": "row",
        "text": "Set A rolls 4: Leap into the air – Go to B",
    }
    assert match == {
        "first": "VITANI_FYREWOLF",
        "second": "JAYMAN",
        "mode": "friend",
        "seed": None,
        "winner": "first",
        "drawn": False,
        "endless": False,
        "lives": {"first": 1, "second": 0},
        "counters": {"first": {}, "second": {}},
    }


def test_the_story(cli):
    out = cli(*EXAMPLE).out
    assert "Turn 2: JAYMAN\n  Set A   rolls 12  Reveal your gun(s) – Go to D\n" in out
    assert out.endswith("VITANI_FYREWOLF wins, after 3 turns and 9 rolls.\n")


def test_the_printed_seed_replays_the_match(cli):
    out = cli("play", "agent", "agent").out
    seed = re.search(r"seed (\d+)", out)[1]
    assert cli("play", "agent", "agent", "--seed", seed).out == out
    assert "AGENT 1 against AGENT 2" in out


def test_too_few_rolls_and_too_many(cli):
    short = cli("play", "vitani", "jayman", "--rolls", "4,6")
    assert "VITANI_FYREWOLF's coin is on set B, and JAYMAN's coin is on set A" in short.out
    long = cli("play", "agent", "jayman", "--rolls", "2 2 2 7 8")
    assert (long.code, "2 rolls left over: 7 and 8" in long.err) == (0, True)


def test_interactive_asks_again_and_stops_at_the_end_of_input(cli):
    result = cli(
        "play", "agent", "jayman", "--interactive", "--format", "json", stdin="13\nx\n2\n\n"
    )
    events = json.loads(result.out)["events"]
    assert [event["set"] for event in events] == ["A", "B"]
    assert result.err.count("Type a number from 2 to 12") == 2


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["agent", "jayman", "--friend"], "AGENT cannot fight as a friend"),
        (["vitany", "jayman"], "did you mean VITANI_FYREWOLF?"),
        (["a", "jayman"], "could be more than one"),
        (["nova.sheet", "jayman"], "no file or folder"),
        (["agent", "jayman", "--sheets", "nowhere"], "no file or folder"),
        (["agent", "jayman", "--rolls", "7,1"], "cannot show"),
        (["agent", "jayman", "--rolls", "7,x"], "`x` is not a roll"),
        (["agent", "jayman", "--rolls", "7", "--seed", "1"], "cannot be used with"),
    ],
)
def test_wrong_usage(cli, arguments, says):
    code, out, err = cli("play", *arguments)
    assert (code, out, says in err) == (2, "", True)


def names(result):
    match = json.loads(result.out)
    return match["first"], match["second"]


def test_own_sheets_come_first_but_an_exact_name_wins(cli):
    write("mine.sheet", f"Jayman\n{SOUND}AGENT SMITH\n{SOUND}")
    assert names(cli("play", "JAYMAN", "agent", "--format", "json")) == ("Jayman", "AGENT")
    assert names(cli("play", "agent_s", "sep", "--format", "json")) == ("AGENT SMITH", "SEPTEMBER")


def test_only_ones_own_errors_stop_a_match(cli):
    write("both.sheet", f"NOVA\n{SOUND}VEGA\nSET A\n2 Slam YOU WIN")
    assert cli("play", "nova", "agent").code == 0
    code, _, err = cli("play", "vega", "agent")
    assert (code, "missing-roll" in err) == (1, True)


def test_an_unreadable_sheet_is_not_replaced_by_its_bundled_namesake(cli):
    write("jayman.sheet", "")
    assert cli("play", "jayman", "agent").code == 1


def test_a_file_must_hold_one_character(cli):
    write("both.sheet", f"NOVA\n{SOUND}VEGA\n{SOUND}")
    assert "NOVA and VEGA" in cli("play", "sheets/both.sheet", "agent").err
    assert names(cli("play", "-", "-", "--format", "json", stdin=f"X\n{SOUND}")) == ("X", "X")
