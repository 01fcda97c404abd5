"""The checks follow guards, special rules, lent sets and counters that end the match."""

from pathlib import Path

import pytest

from matrixc import lint
from tests.matrix.sheets import codes, only_fault

WAIT = "SET A (1 die)\n1-6 Wait {} [other turn]"
WINS = "SET A (1 die)\n1-2 Jab {} [other turn]\n3-4 Wait [other turn]\n5-6 Hit YOU WIN"
HELD = WAIT.format("[other goes to HELD]") + "\nSET HELD (1 die)\n1-3 Squirm {}\n4-6 Squirm {}"
COOL = "> Never sweats.\n"
HEALTH, HEAT = "Health: 3 (lose at 0)\n", "Heat: 0 of 3\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (HEALTH + WAIT.format("[other loses 1 Health]"), []),
        (HEALTH + WAIT.format("[lose 1 Health]"), ["never-wins"]),
        (HEALTH + WAIT.format("[gain 1 Health]"), ["dead-end"]),
        ("Health: 3\n" + WAIT.format("[other loses 1 Health]"), ["dead-end"]),
        ("Score: 0 of 3 (win at 3)\nSET A 2-12: Add [gain 1 Score] Go again", []),
        (WAIT.format("[if 1d6 is 6: YOU WIN]"), []),
        (WAIT.format("[if 1d6 is 7: YOU WIN]"), ["dead-end", "never-holds"]),
        ("After the other rolls: [if doubles: YOU WIN]\n" + WAIT.format(""), []),
        ("After you roll: [if doubles: YOU WIN]\nSET A 2-12: Spin Go again", []),
        ("At the end of your turn: [YOU WIN]\nSET A 2-12: Spin Go again", ["endless-turn"]),
        ("SET A 2-12: Mime Roll on other's set", []),
        (
            "When you would lose: [go to B] [survive]\nSET A 2-12: YOU WIN\nSET B 2-12: Truce DRAW",
            ["always-holds"],
        ),
        (
            "After you roll: [other goes to B] [end the turn]\nSET A 2-12: Truce DRAW\n"
            "SET B 2-12: Fall YOU LOSE",
            [],
        ),
        ("SET A 2-12: Truce DRAW", ["never-wins"]),
        (HELD.format("YOU LOSE", "Go to A"), []),
        (HELD.format("[other turn]", "Go to A"), ["dead-end"]),
        (HELD.format("Go again", "Go again"), ["endless-turn"]),
        (WINS.format("[other goes to B]") + "\nSET B 2-12: Stuck [other turn]", []),
        (WINS.format("[may: Go to B]") + "\nSET B 2-12: Stuck [other turn]", ["dead-end"]),
        (
            "When you would lose: [if 1d2 is 1: go to B, survive]\n"
            + WINS.format("")
            + "\nSET B 2-12: Hit YOU WIN",
            [],
        ),
        ("Ammo: 2\n" + WAIT.format("[use 1 Ammo] [if 1d6 is 6: YOU WIN]"), ["dead-end"]),
        ("Ammo: 2\nAt the end of your turn: [gain 1 Ammo]\nSET A 2-12: [use 2 Ammo] YOU WIN", []),
        ("Pot: 999\n" + WINS.format("[use 1 Pot]"), []),
        (
            "Pot: 999\n" + WINS.format("[use 1 Pot]").replace("Wait", "[use 1000 Pot]"),
            ["never-paid"],
        ),
        (HEAT + WINS.format("[gain 1 Heat] [lose all Heat]"), ["unused-counter"]),
        (HEAT + WINS.format("[gain 1 Heat] [add Heat to next roll]"), []),
    ],
)
def test_flow(text, expected):
    assert codes(f"NOVA\n{text}") == expected


@pytest.mark.parametrize(
    ("brackets", "code", "label"),
    [
        ("[if Heat is 4: DRAW]", "never-holds", "Heat is 0 to 3"),
        ("[if Heat is 3 or less: DRAW]", "always-holds", "Heat is 0 to 3"),
        ("[if doubles: DRAW]", "never-holds", "only one die is thrown"),
        ("[if the roll is 3: DRAW]", "never-holds", "the roll is 2 or less"),
        ("[if Heat is 1 and Heat is 2: DRAW]", "never-holds", "before it"),
        (
            "[if Heat is 1 or more: DRAW] [otherwise, if Heat is 2: DRAW]",
            "never-holds",
            "before it",
        ),
        ("[lose all Heat] [if Heat is odd: DRAW]", "never-holds", "before it"),
        ("[may: use 4 Heat, DRAW]", "never-fires", "price"),
        ("[if Heat is 0: DRAW] [if Heat is 1 or more: DRAW] [may: DRAW]", "never-fires", "no case"),
    ],
)
def test_a_bracket_that_decides_nothing(brackets, code, label):
    text = f"NOVA\n{HEAT if 'Heat' in brackets else COOL}{WINS}"
    found = only_fault(text.format(brackets))
    assert (found.code, found.line) == (code, 4)
    assert label in found.label
    assert codes(text.replace("\n3-4", f" // allow: {code}\n3-4").format(brackets)) == []


@pytest.mark.parametrize(
    "brackets",
    [
        "[if Heat is 3: DRAW] [other gains 1 Heat]",
        "[if other's Heat is 9: DRAW]",
        "[if other's Lives is 3: DRAW]",
        "[if the roll is 0: DRAW]",
        "[if Heat is 0: gain 1 Heat] [otherwise, if Heat is 1 or more: DRAW]",
    ],
)
def test_what_an_opponent_can_bring_about_is_no_fault(brackets):
    assert codes(f"NOVA\n{HEAT * ('Heat' in brackets)}{WINS.format(brackets)}") == []


@pytest.mark.parametrize(
    "rules",
    [
        "After you roll: [gain 1 Heat]\nAfter you roll: [use 4 Heat] [reroll]",
        "After you roll: [reroll]\nAfter you roll: [use 1 Heat] [end the turn]",
    ],
)
def test_a_rule_that_never_fires(rules):
    found = only_fault(f"NOVA\n{HEAT}{rules}\n{WINS.format('')}")
    assert (found.code, found.line) == ("never-fires", 4)


@pytest.mark.parametrize(
    ("dice", "bracket", "rolls", "expected"),
    [
        ("1 die", "", ("1-6", "7"), ["impossible-roll"]),
        ("1 die", "[+2 to next roll]", ("1-6", "7-8"), []),
        ("1 die", "[+2 to next roll]", ("1-6", "7+"), []),
        ("1 die", "[+2 to next roll]", ("1-6", "7-9"), ["impossible-roll"]),
        ("1 die", "[+2 to next roll]", ("1-6", "8"), ["missing-roll"]),
        ("1 die", "[+2 to next roll]", ("1-7", "7-8"), ["duplicate-roll"]),
        ("1 die", "[+2 to next roll]", ("0-5", "6"), ["impossible-roll"]),
        ("1 die", "[-1 to next roll]", ("0-5", "6"), []),
        ("1 die + Heat", "[gain 1 Heat]", ("1-8", "9"), []),
        ("1 die + Heat", "[gain 1 Heat]", ("1-9", "10"), ["impossible-roll"]),
        ("1 die + Heat", "[gain 1 Heat]", ("2-6", "7-9"), ["missing-roll"]),
        ("1 die + Heat", "[gain 1 Heat]", ("1-4", "5"), ["missing-roll"]),
    ],
)
def test_a_row_past_the_dice(dice, bracket, rolls, expected):
    rows = f"{rolls[0]} Jab {bracket} [other turn]\n{rolls[1]} Hit YOU WIN"
    assert codes(f"NOVA\n{HEAT * ('Heat' in dice)}SET A ({dice})\n{rows}") == expected


def test_only_sheets_of_one_game_must_agree_on_a_counter(tmp_path):
    ends = {"a/nova": "3 (lose at 0)", "a/vega": "9 (lose at 0)", "a/rigel": "3", "b/lyra": "3"}
    for name, end in ends.items():
        path = tmp_path / f"{name}.sheet"
        path.parent.mkdir(exist_ok=True)
        (path.parent / "matrixc.toml").write_text('title = "Stars"', encoding="utf-8")
        text = f"{path.stem.upper()}\nHealth: {end}\n{WINS.format('[other loses 1 Health]')}"
        path.write_text(text, encoding="utf-8")
    found, unused = lint(tmp_path / "a", tmp_path / "b")
    assert (unused.code, Path(unused.path).stem) == ("unused-counter", "lyra")
    assert found.message == "Health ends nothing for RIGEL, but loses at 0 for NOVA"


def test_a_counter_that_only_falls_is_not_said_to_be_gained():
    found = only_fault("NOVA\nFuel: 3\n" + WINS.format("[lose 1 Fuel]"))
    assert found.message == "Fuel is changed, but never used"


@pytest.mark.parametrize(
    ("text", "code", "label"),
    [
        (
            HEAT + "SET A (1 die + Heat)\n1-5 Wait [other turn]\n6-7 Hit YOU WIN\n8+ Smash YOU WIN",
            "never-fires",
            "raises Heat",
        ),
        (HEAT + WINS.format("[if Heat is 3 or more: Go again]"), "never-holds", "raises Heat"),
        ("When you would lose: [survive]\n" + WINS.format(""), "always-holds", ""),
        (
            "When you would lose: [if other is in A and 1d6 is 6: survive]\n" + WINS.format(""),
            "always-holds",
            "both are back",
        ),
        (
            "When you would lose: [if you are in B: survive]\n"
            + WINS.format("[if 1d6 is 6: Go to B]")
            + "\nSET B 2-12: Hit YOU WIN",
            "never-holds",
            "both are back",
        ),
    ],
)
def test_a_rule_that_cannot_do_what_it_says(text, code, label):
    fault = only_fault(f"NOVA\n{text}\n")
    assert fault.code == code
    assert label in (fault.label or "")
