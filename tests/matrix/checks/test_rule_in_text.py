import pytest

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
    ],
)
def test_words_that_change_the_sense_of_the_action(row):
    assert codes(sheet(row)) == ["rule-in-text"]


@pytest.mark.parametrize("row", ["Duck and roll again  Go again", "Move to B  Go to B"])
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
