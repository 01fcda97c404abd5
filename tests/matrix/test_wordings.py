"""Other ways to word a rule mean what its usual wording means, and a hint is right or absent."""

import pytest

from matrixc.core.game import DEFAULT_GAME
from matrixc.matrix import show
from matrixc.matrix.format import format_sheet
from tests.matrix.sheets import character, compiled, only_fault

SHEET = """\
NOVA
Heat: 1 of 3
Knives: 4
{under}
SET A
2-9    Jab   {orders}
10     Warm  [gain 1 Heat] [use 2 Knives] [if Heat is 3: YOU WIN] Go again
11-12  Hop   Go to G
SET G
2-12   Slam  YOU WIN
"""


def in_cell(bracket):
    return SHEET.format(under="", orders=f"{bracket} [other turn]")


def under_name(line):
    return SHEET.format(under=line, orders="[other turn]")


@pytest.mark.parametrize(
    ("written", "usual"),
    [
        ("[reset Heat]", "[set Heat to 1]"),
        ("[may: Refill your knives and reset Heat]", "[may: set Knives to 4, set Heat to 1]"),
        ("[use the Knife]", "[use 1 Knives]"),
        ("[Take an extra turn]", "[other loses a turn]"),
        ("[if Heat reaches 2: YOU WIN]", "[if Heat is 2 or more: YOU WIN]"),
        ("[if Knives drops to 2: YOU WIN]", "[if Knives is 2 or less: YOU WIN]"),
        (
            "[if other has 2 Heat and no Knives: DRAW]",
            "[if other's Heat is 2 or more and other's Knives is 0: DRAW]",
        ),
        (
            "[if you have Heat and Knives is 2: DRAW]",
            "[if Heat is 1 or more and Knives is 2: DRAW]",
        ),
    ],
)
def test_a_bracket(written, usual):
    assert compiled(in_cell(written)).entries[0].character == character(in_cell(usual))


@pytest.mark.parametrize(
    ("written", "usual"),
    [
        ("When you roll doubles: [gain 1 Heat]", "After you roll: [if doubles: gain 1 Heat]"),
        (
            "Whenever the other rolls a 10+, [may: use 1 Heat, other rerolls]",
            "After the other rolls: [if the roll is 10 or more, may: use 1 Heat, reroll]",
        ),
        (
            "At the start of your turn: [if in Set A: gain 1 Heat]",
            "At the start of your turn: [if you are in A: gain 1 Heat]",
        ),
    ],
)
def test_a_special_rule(written, usual):
    sheet = compiled(under_name(written))
    assert sheet.entries[0].character.rules
    assert format_sheet(sheet.tree) == format_sheet(compiled(under_name(usual)).tree)


def test_words_are_quiet_only_if_they_have_the_number_that_is_played():
    assert character(in_cell("(gain 1 Heat) [gain 1 Heat]"))
    assert only_fault(in_cell("(gain 2 Heat) [gain 1 Heat]")).code == "rule-in-text"


def test_the_other_does_not_reroll_your_dice():
    fault = only_fault(under_name("After you roll: [may: use 1 Heat, other rerolls]"))
    assert "`After the other rolls:" in fault.hint


@pytest.mark.parametrize(
    ("bracket", "says", "never"),
    [
        ("[+1 or -1 to next roll]", "[otherwise: -1", ": 3`"),
        ("[use other's roll as yours]", "not a number or a counter", ": 3`"),
        ("[if Heat is gone: DRAW]", "not a number or a counter", "gone: 0"),
        ("[if Heat as 2: DRAW]", "not a condition", "did you mean"),
        ("[other can't use Set G]", "not an effect", "Go to"),
        ("[gain the Gold Key]", "`Gold Key: 0 of 3`", "the Gold Key:"),
        ("[other gains 1 Poison]", "`Poison: 0 of 3`", "`Poison: 3`"),
        ("[other loses 1 Haet]", "did you mean `Heat`", "Rule:"),
        ("[other goes to held]", "no set HELD", "Rule:"),
    ],
)
def test_a_bracket_that_cannot_be_played_is_an_error_with_a_true_hint(bracket, says, never):
    fault = only_fault(in_cell(bracket))
    said = f"{fault.message} {fault.hint}"
    assert says in said and never not in said
    assert compiled(in_cell(bracket)).entries[0].character is None


@pytest.mark.parametrize("bracket", ["[use 1 Knife]", "[use 1 Knives]", "[other gains 1 Knife]"])
def test_one_of_a_counter_is_written_as_its_author_wrote_it(bracket):
    assert bracket in format_sheet(compiled(in_cell(bracket)).tree)


@pytest.mark.parametrize(
    ("dice", "first", "last"), [("1d6 + Heat", "1-3", "4+"), ("1d6 - Heat", "3 or less", "4-6")]
)
def test_a_row_that_a_counter_can_pass_stays_open(dice, first, last):
    rows = f"{first}  Jab [gain 1 Heat] [other turn]\n{last}  Slam YOU WIN"
    (moves,) = character(f"NOVA\nHeat: 0 of 3\nSET A ({dice})\n{rows}").sets
    lines = show.set_lines(moves, DEFAULT_GAME.modes)
    assert [line.split("  ")[0] for line in lines[1:3]] == [first, last]
