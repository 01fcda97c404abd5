"""Free text that reads like a rule: in a maneuver, a title, a note or a paragraph."""

import re
from pathlib import Path

import pytest

from matrixc import odds
from matrixc.matrix.format import format_sheet
from matrixc.matrix.parse.errors import advice, messages
from tests.matrix.sheets import character, codes, compiled, fixed, only_fault

SET_B = "\nSET B\n2-12 Slam YOU WIN"


def phrases(name):
    path = Path(__file__).parents[2] / "phrases" / f"{name}.txt"
    return path.read_text(encoding="utf-8").splitlines()


def sheet(row="Jab  Go again", heading="SET A", above="NOVA", between=""):
    return f"{above}\n{heading}\n2-11  {row}\n12  Leap  Go to B\n{between}{SET_B}"


def share_flagged(name):
    found = [codes(sheet(f"{text}\t[other turn]")) for text in phrases(name)]
    return sum(map(bool, found)) / len(found)


@pytest.mark.parametrize("which", ["", "held-out-"])
def test_three_rules_in_four_are_flagged_with_one_false_alarm_in_twenty(which):
    assert share_flagged(f"{which}rules") >= 0.75
    assert share_flagged(f"{which}flavour") <= 0.05


@pytest.mark.parametrize("text", ["Slip -> B", "Opponent misses their next turn", "Heal 2 HP"])
def test_a_rule_is_reported_wherever_it_stands(text):
    assert codes(sheet(f"{text}\t[other turn]")) == ["rule-in-text"]
    assert codes(sheet(f"{text}\t[other turn] // allow: rule-in-text")) == []
    assert codes(sheet(above=f"NOVA\n> Tall. {text}")) == ["rule-in-text"]
    with_notes = sheet(f"Jab  [other turn]  {text}", "SET A\n#  Move  Go To  Notes")
    assert codes(with_notes) == ["rule-in-text"]


@pytest.mark.parametrize(
    "row", ["Duck and roll again  Go again", "Move to B  Go to B", "Duck low and go again"]
)
def test_words_that_the_action_bears_out_are_quiet(row):
    assert codes(sheet(row)) == []


def test_an_action_does_not_bear_out_words_that_move_the_other():
    assert codes(sheet("Send the other to B  Go to B")) == ["rule-in-text"]


@pytest.mark.parametrize("word", ["if", "provided", "as long as"])
def test_any_condition_before_an_action_is_refused(word):
    assert compiled(sheet(f"Jab, {word} they tire, YOU WIN")).entries[0].character is None


def test_what_is_no_part_of_a_character_or_of_the_game_is_quiet():
    assert codes(sheet(above="NOVA\n> The first player wins 53.06% of matches.")) == []
    assert codes(sheet(above="Bring **two** dice and a coin.\n\nNOVA\n> Tall.")) == []


def test_a_sheet_is_judged_by_its_own_counters():
    text = sheet("Burn 2 embers  Go again", above="NOVA\n{}")
    text = text.replace("2-12 Slam", "2 Flare {} Go again\n3-12 Slam")
    assert codes(text.format("", "")) == []
    assert "[use 1 Ember]" in only_fault(text.format("Embers: 3", "[use 1 Embers]")).hint


@pytest.mark.parametrize(
    "heading", ["SET A - Basics (2 dice) - enemies only, once per match", "SET A, +1 to hit"]
)
def test_a_rule_in_a_title(heading):
    assert codes(sheet(heading=heading)) == ["rule-in-text"]


def test_a_column_of_numbers_has_one_warning():
    table = "d6 | Move | Damage | Next\n1-5 | Jab | 1 | [other turn]\n6 | KO | 5 | YOU WIN"
    assert codes(f"SET A\n{table}") == ["dropped-text"]


@pytest.mark.parametrize("code", ["rule-in-text", "unknown-counter"])
@pytest.mark.parametrize("words", ["[+1 to next roll]", "[if doubles: YOU WIN]", "[refill Ammo]"])
def test_an_allowed_effect_is_only_printed_and_says_so(words, code):
    text = sheet(f"Aim {words} [use 1 Ammo] Go again // allow: {code}", above="NOVA\nAmmo: 3")
    for read in (compiled(text), compiled(format_sheet(compiled(text).tree))):
        outcome = read.entries[0].character.sets[0].rows[0].enemy
        assert (outcome.text, outcome.orders) == (f"Aim {words}", "[use 1 Ammo] Go again")
        assert [(at.code, at.span.text) for at in read.diagnostics] == [("rule-in-text", words)]


@pytest.mark.parametrize("line", ["After you roll: [other loses a turn]", "If you roll 6: [DRAW]"])
def test_an_allowed_special_rule_is_only_description(line):
    assert character(sheet(above=f"NOVA\n{line}")).rules
    nova = compiled(sheet(above=f"NOVA\n{line} // allow: rule-in-text")).entries[0].character
    assert (nova.rules, nova.description) == ((), line)


@pytest.mark.parametrize("gap", ["  ", "\t"])
def test_allowed_words_before_back_to_a_are_only_printed(gap):
    text = sheet(f"Shove{gap}Other goes back to A. // allow: rule-in-text")
    outcome = character(text).sets[0].rows[0].enemy
    assert (outcome.text, outcome.orders) == ("Shove Other goes", "Back to A")


def test_an_allow_leaves_a_plain_loss_played():
    text = sheet("Burn 2 ammo [lose 2 Ammo] Go again // allow: rule-in-text", above="NOVA\nAmmo: 3")
    outcome = compiled(text).entries[0].character.sets[0].rows[0].enemy
    assert outcome.orders == "[lose 2 Ammo] Go again"


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("Sand in the eyes: enemy rolls at -2", "[other -1 to next roll]"),
        ("Fire the pistol (one shot only)", "Bombs: 1"),
        ("Shove them back to their Set A", "[other back to A]"),
        ("Flip a coin, tails you fall", "[if 1d6"),
        ("Grab a doubloon (three doubloons wins)", "(win at 3)"),
    ],
)
def test_the_advice_is_on_the_rule_s_subject(text, form):
    assert form in only_fault(sheet(f"{text}\t[other turn]")).hint


def test_dice_under_a_heading_are_sent_to_the_heading():
    assert (
        "keep highest" in only_fault(sheet(heading="SET A\nRoll two dice, take the higher.")).hint
    )


def test_flavour_beside_an_effect_is_kept_by_quoting_it():
    row = "Shout {} [+1 to next roll] Go again"
    assert "allow" not in only_fault(sheet(row.format("Heal 2 HP"))).hint
    assert codes(sheet(row.format("“Heal 2 HP”"))) == []


# Paragraphs

PARAGRAPHS = [
    "Start with 5 knives.",
    "Foresight: she sees what is coming.",
    "While you are in Set B, the other can't win.",
    "Twins: The first time you would lose, that twin is out\ninstead, and you carry on alone.",
    "Shields: 2",
]


@pytest.mark.parametrize("paragraph", PARAGRAPHS)
@pytest.mark.parametrize("place", ["above", "between"])
def test_a_paragraph_that_reads_as_a_rule_is_printed_as_one_and_left_out(paragraph, place):
    def with_text(words):
        top = "NOVA\n> A cook."
        return sheet(**{"above": top, place: f"{top}\n{words}" if place == "above" else words})

    read, words = compiled(with_text(paragraph)), paragraph.replace("\n", " ")
    nova = read.entries[0].character
    assert [found.code for found in read.diagnostics] == ["rule-in-text"]
    assert (nova.notes, nova.description) == ((words,), "A cook.")
    tidied = compiled(format_sheet(read.tree))
    assert tidied.entries[0].character == nova and len(tidied.diagnostics) == 1
    assert character(with_text(f"Rule: {paragraph}")) == nova
    flavour = character(with_text(f"> {words} // allow: rule-in-text"))
    assert (flavour.notes, flavour.description) == ((), f"A cook. {words}")


def test_the_odds_name_such_a_paragraph():
    nova = compiled(sheet(above="NOVA\nStart with 5 knives.")).entries[0].character
    assert odds(nova, character(sheet(above="VEGA"))).left_out == (
        "NOVA's rule “Start with 5 knives.”",
    )


def test_a_rule_under_a_heading_says_which_set_it_is_for():
    read = compiled(sheet(heading="SET A\nAdd 1 to every roll here."))
    assert read.entries[0].character.notes == ("In set A: Add 1 to every roll here.",)


@pytest.mark.parametrize(
    "lines",
    ["A cook who lost her way.", "Age: 34", "Background: a cook", "> She lives\nby night: alone."],
)
def test_a_portrait_in_words_is_flavour(lines):
    assert not character(sheet(above=f"NOVA\n{lines}")).notes


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("At the end of your turn, gain 1 Luck.", "At the end of your turn: [gain 1 Luck]"),
        (
            "Lucky: Whenever you roll doubles, gain 1 Luck",
            "After you roll: [if doubles: gain 1 Luck]",
        ),
        ("When you roll doubles, gain 1 Luck", "After you roll: [if doubles: gain 1 Luck]"),
    ],
)
def test_a_paragraph_is_offered_its_played_form(words, meant):
    def with_line(line):
        return sheet("Jab [use 1 Luck] Go again", above=f"NOVA\nLuck: 2\n{line}")

    assert character(fixed(with_line(words))) == character(with_line(meant))


# Hints


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Lose 1 ammo", "[use 1 Ammo]"),
        ("Heal 2", "[gain 2 Health]"),
        ("Lose a life", "Lives: 2"),
        ("Roll 3d6", "heading"),
        ("Take an extra turn", "[other loses a turn]"),
        ("The other must reroll", "After the other rolls"),
    ],
)
def test_the_advice_is_on_the_subject(text, says):
    assert says in only_fault(sheet(f"{text}\t[other turn]")).hint


@pytest.mark.parametrize("text", ["Other can't use Set B", "The other is a Friend for the match"])
def test_what_the_language_lacks_gets_no_advice(text):
    assert only_fault(sheet(f"{text}\t[other turn]")).hint.startswith("to keep the words")


def test_every_example_in_the_advice_is_played():
    said = " ".join([*advice._ADVICE.values(), messages.EFFECTS])
    examples = set(re.findall("`([^`]+)`", said))
    assert len(examples) > 25
    for each in examples:
        fields = "\n".join(f"{at}: 3" for at in re.findall("Ammo|Bomb|Luck|Health|Score", each)[:1])
        if each.startswith("SET"):
            text = f"{each}\n2-12 Slam YOU WIN".replace("2-12", "13 or less")
        elif re.match(r"[\w ']+: ", each):
            text = sheet(above=f"NOVA\n{fields * ('[' in each)}\n{each}")
            text = text if "[" in each else text.replace(each, f"{each} // allow: rule-in-text")
            assert "[" not in each or compiled(text).entries[0].character.rules
        else:
            is_effect = each.startswith("[") and each != "[other turn]"
            text = sheet(f"Jab  {each}{' [other turn]' * is_effect}", above=f"NOVA\n{fields}")
        assert {"syntax", "unknown-counter", "rule-in-text"}.isdisjoint(codes(text)), each
