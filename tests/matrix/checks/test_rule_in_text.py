import re

import pytest

from matrixc.matrix.parse.errors import rule_words
from tests.matrix.sheets import codes, only_fault

SET_B = "\nSET B\n2-12 Slam YOU WIN"


def sheet(row, heading="SET A", above="NOVA"):
    return f"{above}\n{heading}\n2-11  {row}\n12  Leap  Go to B{SET_B}"


RULES = """\
Slip -> B
Slip → set B
Slip, then move to B
Roll on table B
Opponent goes back to A
Shove (enemy returns to set A)
Knock them to A
Feint: go to B or A
Pick any set
Stun: other loses a turn
Opponent misses their next turn
Trip and skip your next turn
Blinded for 2 rounds
Take an extra turn
Jab and roll again
Aim (+2 on your next roll)
Dazzle: -1 to their roll
Add 1 to all your rolls
Next attack with advantage
Roll twice, keep the highest
Reroll 1s
Stab for 1d6 damage
Deals 3 damage
Heal 2 HP
Gain 1 Rage
Spend two charges
Lose a life
Fire (-1 bullet)
Grenade (3 uses)
Grenade, once per fight
Grenade 1/match
Grenade (single use)
Kick; on a 6, the match is yours
Kick if you rolled doubles
50% chance to hit
Kick (enemies only)
Instant win
Opponent wins the match
Stuns the opponent next turn
Opponent is stunned
Only works after a Jab
Not against robots
If hurt, heal
Unless she is wounded
Roll 2 times
Costs a turn
Block the next attack
Swap coins
Once a day
Max twice
Deal 2
Trip, opponent goes twice
Foe must start over from their first table
Three misses in a row and you are out
Needs a second 6 to confirm
Doubles count as a six
Rolls three four-sided dice
The match is a draw""".splitlines()

FLAVOUR = """\
Win the crowd over
You win a moment's rest
Turn the tables
Take a turn for the worse
Miss the turn and crash
Roll with the punch
Roll again and again in the mud
Lose your temper
Lose 2 teeth
Take 2 steps back
Strike again
Set a trap
Set to work with the ladle
Go to a bar
GO TO A BAR
Switch to plan Z
If looks could kill
Swing as if he were a ball
Strike when ready
The other doubles over
Once upon a time
Take advantage of the gap
One-two punch
Fire 3 shots
Draw a .45
A 360-degree spin
Spend 3 seconds gloating
Take a life lesson
Enemy loses his footing
Back on your feet
Next round is on me
Pick a set of knives
Flip over the other
Max 2000 punch
Only a flesh wound
Not today
Not after dark
If the enemy could see her now
Once a sailor, always a sailor
Three kicks in a row
Flip a coin at him
Deal a heavy blow
Your kick misses""".splitlines()


@pytest.mark.parametrize("text", RULES)
def test_a_rule_is_reported_wherever_it_stands(text):
    assert codes(sheet(f"{text}\t[other turn]")) == ["rule-in-text"]
    assert codes(sheet(f"{text}\t[other turn] // allow: rule-in-text")) == []
    assert codes(sheet("Jab  Go again", above=f"NOVA\n> Tall. {text}")) == ["rule-in-text"]
    with_notes = sheet(f"Jab  [other turn]  {text}", "SET A\n#  Move  Go To  Notes")
    assert codes(with_notes) == ["rule-in-text"]


@pytest.mark.parametrize("text", FLAVOUR)
def test_flavour_is_quiet(text):
    assert codes(sheet(f"{text}\tYOU LOSE", above=f"NOVA\n> {text}")) == []


@pytest.mark.parametrize(
    "row",
    [
        "Twist  Other: go to B",
        "Twist\tOther: go to B",
        "Twist | If doubles, YOU WIN",
        "Fire\tLose 1 ammo, [other turn]",
        "Twist  Opponent go to B",
        "Knock the other back to B",
        "Make him go to B",
        "If he is prone, YOU WIN",
        "Stomp if he is prone  YOU WIN",
        "Stomp (unless he blocks) – YOU WIN",
        "Yield or YOU LOSE",
        "Nobody thinks you win",
        "Miss and let the other guy go again",
        "Jab  You won't go again",
        "Jab | Perhaps Go again",
    ],
)
def test_words_that_change_the_sense_of_the_action(row):
    assert codes(sheet(row)) == ["rule-in-text"]


@pytest.mark.parametrize(
    "row", ["Duck and roll again  Go again", "Move to B  Go to B", "Duck low and go again"]
)
def test_words_that_the_action_bears_out_are_quiet(row):
    assert codes(sheet(row)) == []


def test_a_title_and_a_description():
    assert codes(sheet("Jab  Go again", "SET A – RAGE (once per match)")) == ["rule-in-text"]
    for line in ("> Lives: 2", "Starts in set B.", "Always goes first.", "She has 3 lives."):
        assert codes(sheet("Jab  Go again", above=f"NOVA\n{line}")) == ["rule-in-text"]


def test_the_message_says_what_happens_and_what_to_write():
    found = only_fault(sheet("Slip  -> B, [other turn]"))
    assert found.message == "`-> B` reads like a rule, but this row always just ends your turn"
    assert "`Go to B, [other turn]`" in found.hint
    assert found.span.text == "-> B"


def test_a_sheet_that_never_sets_its_actions_apart_is_quiet():
    assert codes("SET A\n2-11 a quick jab go again\n12 one big slam you win") == []


@pytest.mark.parametrize(
    "heading", ["SET A - Basics (2 dice) - enemies only", "SET A (2d6), once a day"]
)
def test_a_rule_after_the_dice_of_a_heading(heading):
    assert codes(sheet("Jab  Go again", heading)) == ["rule-in-text"]


def test_a_column_of_numbers_has_one_warning():
    table = "d6 | Move | Damage | Next\n1-5 | Jab | 1 | [other turn]\n6 | KO | 5 | YOU WIN"
    assert codes(f"SET A\n{table}") == ["dropped-text"]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Opponent must reroll", "[other loses a turn]"),
        ("The enemy gets an extra turn", "always your own"),
        ("Lose 1 ammo", "[use 1 Ammo]"),
        ("Heal 2", "[gain 2 Health]"),
        ("Lose a life", "Lives: 2"),
        ("Roll 3d6", "heading"),
    ],
)
def test_the_advice_keeps_the_meaning(text, advice):
    assert advice in only_fault(sheet(f"{text}\t[other turn]")).hint


def test_the_examples_of_every_advice_are_read():
    kinds = [each for each in vars(rule_words).values() if isinstance(each, rule_words.Kind)]
    advice = " ".join(kind.advice.format(set="B") for kind in kinds)
    examples = set(re.findall("`([^`]+)`", advice))
    fields = [each for each in examples if re.fullmatch(r"\w+: \d.*", each)]
    orders = [each for each in examples if each.startswith(("[", "Go ", "YOU "))]
    assert len(orders) >= 10
    for each in orders:
        is_effect = each.startswith("[") and each != "[other turn]"
        row = f"Jab  {each} [other turn]" if is_effect else f"Jab  {each}"
        named = [field for field in fields if field.partition(":")[0] in f"Lives {each}"]
        found = codes(sheet(row, above="\n".join(["NOVA", *named])))
        assert {"syntax", "unknown-counter", "rule-in-text"}.isdisjoint(found), each
