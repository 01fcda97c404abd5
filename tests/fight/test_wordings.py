"""What authors naturally write is read, or refused with the cause and the whole line to write."""

import re

import pytest

from matrixc.fight.format import format_cards
from matrixc.fight.parse.parser import parse_cards
from matrixc.readers.read import read_text
from tests.fight.compiling import codes, compiled, tables

GO = "ACTION A (go)\n"
GEAR = "EQUIPMENT E\ncosts 1\n"
PIT = "ARENA P\nmap\n A L B\n"


def formatted(text):
    return format_cards(read_text(text, "w.cards"))


def only_fault(text):
    (found,) = compiled(text).diagnostics
    return found


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("heal 2 energy", "heal 2"),
        ("Recover three HP.", "heal 3"),
        ("Heals you for 2", "heal 2"),
        ("Gain 1 health at the end of each turn", "at end of turn: heal 1"),
        ("lose 1 energy", "damage self 1"),
        ("take 2 damage", "damage self 2"),
        ("deal 2 damage", "damage other 2"),
        ("deal 2 damage to yourself", "damage self 2"),
        ("The enemy loses 2 hit points", "damage other 2"),
        ("damage 1 other", "damage other 1"),
        ("push the enemy 2 hexes", "push other 2"),
        ("pull your opponent 1 hex toward you", "pull other 1"),
        ("on a hit: stuns the enemy", "on hit: paralyze other"),
        ("If this attack hits, the target is poisoned", "on hit: poison other"),
        ("If you block all hits, draw a card", "on block: draw 1"),
        ("immune to fire", "immune to burn"),
        ("You can’t be poisoned.", "immune to poison"),
        ("+1 defense die", "+1 block"),
        ("+2d6 to attack", "+2 attack"),
        ("Add 2 dice to your defence", "+2 block"),
        ("Attack –1", "-1 attack"),
        ("lose an attack die", "-1 attack"),
        ("Your foe gets -2 attack this turn", "-2 attack other"),
        ("opponent loses 2 block dice", "-2 block other"),
        ("move 2 extra hexes", "+2 move"),
        ("you can move 3 more squares", "+3 move"),
        ("gives +4 attack", "+4 attack"),
        ("win the coin flip", "win the Set"),
        ("re-roll 2 of your attack dice", "reroll 2 attack"),
        ("you may re-roll one defense die", "reroll 1 block"),
        ("discard a card at random", "discard self 1"),
        ("saves one hit on a 5 or 6", "save 1 hit on 5-6"),
        ("save 2 on 4, 5 or 6", "save 2 hits on 4-6"),
        ("ability: when below 4 energy, +2 attack dice", "if energy is 3 or less: +2 attack"),
        ("+1 block while you have 9 energy or more", "if energy is 9 or more: +1 block"),
        ("if energy is over 5, -1 move", "if energy is 6 or more: -1 move"),
        ("rule - Take a bow: twice", "rule: Take a bow: twice"),
        (
            "hex L is Hot lava: lose 2 energy when you enter",
            "hex L (Hot lava): on enter: damage self 2",
        ),
        ("hex R is impassable", "hex R: blocked"),
        ("Health: twelve", "energy 12"),
        ("costs 2 weapon points", "costs 2"),
        ("twice per duel", "2 uses"),
        ("One use only.", "1 use"),
        ("Reaches up to 2 hexes", "range 2"),
        ("you move 1 hex less", "-1 move"),
        ("The enemy moves 2 fewer hexes", "-2 move other"),
        ("If you block every attack, heal 1", "on block: heal 1"),
        ("On a hit, the enemy gets -1 attack next turn", "on hit: next turn: -1 attack other"),
        ("on hit: the foe discards a card and you draw a card", "on hit: discard other 1, draw 1"),
        ("once per duel, reroll 1 block", "reroll 1 block\n  1 use"),
        ("+3 attack, range 5", "+3 attack\n  range 5"),
        ("Get +2 attack dice, but take 1 damage", "+2 attack\n  damage self 1"),
    ],
)
def test_a_wording_with_one_meaning_is_read_and_fmt_writes_one_spelling(typed, spelt):
    assert formatted(f"WEAPON W\n{typed}") == f"WEAPON W\n  {spelt}\n"


@pytest.mark.parametrize(
    ("typed", "timing"),
    [
        ("play on your turn", "go"),
        ("Play this card when you attack.", "attack"),
        ("play when defending", "block"),
        ("Timing: (Movement)", "move"),
    ],
)
def test_a_timing_may_have_its_own_line(typed, timing):
    text = f"ACTION A\n{typed}  // mine\ndraw 1"
    assert tables(text).actions["A"].timing == timing
    assert formatted(text) == f"ACTION A ({timing})\n  // mine\n  draw 1\n"


def test_a_second_timing_is_reported_and_is_not_tidied_away():
    text = f"{GO}play when moving\ndraw 1"
    assert codes(text) == codes(formatted(text)) == ["duplicate-stat"]


@pytest.mark.parametrize(
    ("effects", "timings", "fix"),
    [
        ("win the Set", ["set"], "A (set)"),
        ("+2 move", ["set", "go", "move"], None),
        ("shoot 2 dice\nsing a song", ["go"], None),
    ],
)
def test_an_action_with_no_timing_is_told_those_that_its_effects_allow(effects, timings, fix):
    found = compiled(f"ACTION A\n{effects}").diagnostics[0]
    assert re.findall(r"`\((\w+)\)`", found.hint) == timings
    assert (found.fix and found.fix.replacement) == fix


def test_a_timing_that_the_game_lacks_is_one_error():
    assert "`(set)`, `(go)`" in only_fault("ACTION A\nplay at any time\ndraw 1").hint


@pytest.mark.parametrize(
    ("above", "typed", "lines"),
    [
        (GO, "damage 2", ["damage self 2", "damage other 2"]),
        (GO, "discard a card", ["discard self 1", "discard other 1"]),
        (GO, "reroll 1 die", ["reroll 1 attack", "reroll 1 block"]),
        ("ACTION A (block)\n", "reroll up to 2 dice", ["reroll 2 block"]),
        (GEAR, "immune to fire and poison", ["immune to burn", "immune to poison"]),
        (GO, "Set the enemy on fire", ["burn other"]),
        (GO, "the foe takes 1 damage and loses 1 block", ["damage other 1", "-1 block other"]),
        (GEAR, "on hit: poison other and draw 1", ["on hit: poison other", "on hit: draw 1"]),
        (
            PIT,
            "hex L is Lava: damage 2",
            [f"hex L (Lava): {when}: damage self 2" for when in ("at end of turn", "on enter")],
        ),
    ],
)
def test_a_hint_gives_whole_lines_that_need_no_second_round(above, typed, lines):
    hint = only_fault(above + typed).hint
    assert [line for line in re.findall("`(.*?)`", hint) if " " in line] == lines
    assert [codes(above + line) for line in lines] == [[]] * len(lines)


def test_a_target_is_never_chosen_for_the_author():
    assert only_fault("ACTION A (move)\ndamage 2").fix is None


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("your opponent must reroll 1 die", "which of the opponent's dice"),
        ("reroll other 1", "which of the opponent's dice"),
        ("immune to lava", "immune"),
        ("heal 1 next turn", "duration"),
        ("+1 attack for your allies", "not on an ally"),
        ("if you roll a 6, poison other", "which throw"),
        ("on hit: steal 1 energy", "not moved"),
        ("opponent gains 1 energy", "gives energy"),
        ("the enemy takes 1 damage and draws 1 card", "several effects"),
        ("take 1 energy", "`energy`"),
        ("move 2 hexes", "stops too soon"),
        ("The opponent must say something nice.", "`must`"),
    ],
)
def test_what_the_language_lacks_is_named_and_offered_as_a_rule(typed, cause):
    found = only_fault(GEAR + typed)
    assert cause in found.message
    assert found.fix is None
    assert found.hint.endswith(f"`rule: {typed}`")


def test_uses_beside_one_effect_never_limit_another_in_silence():
    text = f"{GEAR}+1 block\nonce per duel: reroll 1 attack"
    assert "whole card" in only_fault(text).message
    assert formatted(text) is None


@pytest.mark.parametrize("margin", ["", "  "])
@pytest.mark.parametrize(
    "prose",
    [
        *(
            "at dawn, sing",
            "are you ready",
            "rule the arena",
            "Area of effect",
            "as strong as an ox",
        ),
        *("Shield blocks one hit", "Actions cost nothing", "holds the line", "looks like a.png"),
    ],
)
@pytest.mark.parametrize("heading", ["WEAPON W", "DUELIST D"])
def test_a_guess_never_turns_prose_into_art_a_rule_or_a_name(heading, prose, margin):
    (found,) = parse_cards(read_text(f"{heading}\n{margin}{prose}", "w.cards")).diagnostics
    assert found.fix is None
    assert "did you mean" not in found.hint


def test_art_that_is_no_path_is_reported():
    assert "not the path of a picture" in only_fault(f"{GEAR}art of war\n+1 block").message
