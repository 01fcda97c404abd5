"""Playing and narrating sheets with rules and choices."""

import json
import re
from pathlib import Path

import pytest

from matrixc import UsageError, loads, play
from matrixc.matrix import narrate

SABLE = """\
SABLE
Health: 6 (lose at 0)
Venom: 0 of 3
Luck: 2
At the end of the other's turn: [if 1d6 is other's Venom or less: other loses 1 Health]
After you roll: [if doubles: gain 1 Luck] [otherwise, may: use 1 Luck, reroll]
Rule: Hiss whenever you roll a 2.

SET A – BASIC MOVES (2 dice)
2-4  Bite  [other gains 1 Venom] [other turn]
5-6  Sway  [other -1 to next roll] [other turn]
7-8  Lash  [other loses 1d3 Health] [other turn]
9-10  Coil  [other goes to HELD] [other turn]
11-12  Strike  [if other's Health is 2 or less: YOU WIN] [may: use 2 Luck, Go again] [other turn]

SET HELD – IN THE COILS (1 die + Venom)
1-3  Break free  Go to A
4+  Struggle  [lose 1 Health] [other turn]
"""
PIG = """\
PIG
Score: 0 of 100
Pot: 0 of 100

SET A (1 die)
1  Bust  [lose all Pot] [other turn]
2-6  Safe  [add the roll to Pot] [if Pot + Score is 100 or more: YOU WIN] \
[may: add Pot to Score, lose all Pot, other turn] Go again
"""
DUMMY = "DUMMY\nSET A (1 die)\n1-4  Wait  [other turn]\n5  Shake  DRAW\n6  Hit  YOU WIN\n"


def reference():
    text = (Path(__file__).parents[1] / "reference" / "rules.sheet").read_text("utf-8")
    fighters = map(loads, filter(None, re.split(r"(?m)^(?=[A-Z]+$)", text)))
    return {each.name: each for each in fighters}


def story(*rolls):
    match = play(loads(SABLE), loads(DUMMY), rolls=rolls)
    return match, [line.text for line in narrate.Narrator(match).news()]


def test_a_choice_a_reroll_an_amount_and_a_rule_are_told():
    match, lines = story("1+2", "yes", (3, 4), 2, 1, 6)
    assert lines == [
        "SABLE rolls 3 on set A.",
        "SABLE's rule after the roll:",
        "Asked “Use 1 Luck to reroll?”, SABLE says yes.",
        "SABLE uses 1 Luck, and has 1 left.",
        "The dice are rolled again.",
        "Set A rolls 7: Lash – [other loses 1d3 Health] [other turn]",
        "SABLE throws a d3 for DUMMY's Health, and gets 2.",
        "DUMMY's Health goes down from 6 to 4.",
        "Set A rolls 1: Wait – [other turn]",
        "SABLE's rule at the end of the turn:",
        "SABLE throws a die to see if it is DUMMY's Venom or less, and gets 6.",
    ]
    assert (match.rolls, match.counters["second"]) == (3, {"Health": 4})


def test_a_counter_that_ends_the_match_is_told_and_stays_where_it_ended():
    match, lines = story(7, False, 3, 1, 6, 7, False, 3)
    assert lines[-1] == "With Health at 0, DUMMY goes down."
    assert (match.winner, match.counters["second"]) == ("first", {"Health": 0})


def test_a_bonus_and_a_draw_are_told():
    match, lines = story(5, "no", 6)
    assert "DUMMY will have -1 on the next roll." in lines
    assert "The dice show 6 on set A, which counts as 5." in lines
    assert (match.drawn, match.winner) == (True, None)
    assert narrate.ending(match) == "The match is a draw, after 2 turns and 2 rolls."


def test_the_computer_answers_what_the_rolls_leave_open():
    pig = loads(PIG.replace("100", "10"))
    match = play(pig, pig, rolls=[2, 2, 6])
    assert (match.winner, match.turn) == ("first", 1)


@pytest.mark.parametrize(
    ("rolls", "says"),
    [
        ([8], "it matters how 2 dice fell"),
        (["yes"], "is yes, which 2 dice cannot show"),
        (["3+7"], "cannot show"),
        (["1+2+3"], "cannot show"),
        ([7, "no", 4], "roll number 3 is 4, which d3 cannot show"),
        ([2.5], "`2.5` is not a roll"),
        ([None], "`None` is not a roll"),
    ],
)
def test_a_reply_that_does_not_fit(rolls, says):
    with pytest.raises(UsageError, match=re.escape(says)):
        story(*rolls)


@pytest.fixture
def cli_play(cli):
    def run(first, second, *arguments, **options):
        Path("one.sheet").write_text(first, encoding="utf-8")
        Path("two.sheet").write_text(second, encoding="utf-8")
        return cli("play", "one.sheet", "two.sheet", *arguments, **options)

    return run


def test_rolls_on_the_command_line(cli_play):
    result = cli_play(SABLE, DUMMY, "--rolls", "2 + 3,no,6,4,yes", "--format", "json")
    match = json.loads(result.out)
    assert (match["drawn"], match["story"][2]["kind"]) == (True, "answer")
    assert "2 rolls left over: 4 and yes" in result.err


def test_a_person_chooses_for_the_first_and_the_computer_for_the_second(cli_play):
    pig, typed = PIG.replace("100", "10"), "4\n\n3\ny\n2\n"
    out = cli_play(pig, pig, "--interactive", stdin=typed).out
    assert (out.count("Type y for yes"), out.count("PIG 1 (Score 0 of 10, Pot 4 of 10):")) == (2, 3)
    assert "PIG 2 says no" in out and "PIG 2 (" not in out
    assert (
        "PIG 2 ("
        in cli_play(pig, pig, "--interactive", "--players", "human,human", stdin=typed).out
    )


def test_a_person_sees_the_row_at_stake_and_the_rules_left_to_people(cli_play):
    out = cli_play(SABLE, DUMMY, "--interactive", stdin="8\n3+5\n").out
    assert "type each die" in out and "As it stands: Lash" in out
    assert "Hiss whenever you roll a 2." in out and out.endswith("SABLE is next to choose.\n")


def test_past_the_limit_the_computer_says_how_it_plays(cli_play):
    pig = PIG.replace("100", "999")
    assert cli_play(pig, pig, "--rolls", "2,3").err.count("always says yes") == 1


@pytest.mark.parametrize(("verb", "winner"), [("lose", "first"), ("use", "second")])
def test_losing_more_than_you_have_is_no_failure_to_pay(verb, winner):
    ember = loads(f"""
        EMBER
        Heat: 0 of 4
        SET A (1 die)
        1-5  Swig  [gain 1 Heat] [other turn]
        6    Breathe  Go to AX
        SET AX – FINISH (1 die)
        1-3  Toast  YOU WIN
        4-6  They duck  [{verb} 2 Heat] Back to A
    """)
    assert play(ember, ember, rolls=[6, 4, 6, 1]).winner == winner
