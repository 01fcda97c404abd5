"""Lives, counters and effects as authors write them before they have read the manual."""

from itertools import permutations

import pytest

from matrixc.matrix.effects import SendBack, Stun, Use
from matrixc.matrix.format import format_sheet
from matrixc.matrix.new_sheet import starter
from matrixc.matrix.parse.parser import parse_sheet
from matrixc.matrix.tables import Counter
from matrixc.readers.read import read_text
from tests.matrix.sheets import character, codes, compiled, only_fault


def sheet(cell="Go again", above="Pete"):
    return f"{above}\nSET A\n2-3  Trick  {cell}\n4-11  Miss  [other turn]\n12  Hit  YOU WIN\n"


def with_rum(cell):
    return sheet(cell, "Pete\nRum: 3").replace("Miss  ", "Miss  [use 1 Rum] ")


def trick(text):
    return character(text).set_named["A"].rows[0].enemy


def formatted(text):
    return format_sheet(parse_sheet(read_text(text, "nova.sheet")))


def fixed(text):
    (fix,) = (found.fix for found in compiled(text).diagnostics if found.fix)
    return text.replace(fix.span.text, fix.replacement, 1)


@pytest.mark.parametrize(
    ("words", "effects"),
    [
        *((at, (Stun(),)) for at in ("stun", "Stun", "stun opponent", "stun them for 1 turn")),
        *((at, (SendBack(),)) for at in ("knock back", "knockback", "Knock-back", "push back")),
        *((at, (SendBack(),)) for at in ("knock them back", "knock back to A", "foe knocked back")),
        ("stun and knock back", (Stun(), SendBack())),
    ],
)
def test_a_bracket_with_one_meaning_is_played(words, effects):
    outcome = trick(sheet(f"[{words}] Go again"))
    assert (outcome.text, set(outcome.effects)) == ("Trick", set(effects))


@pytest.mark.parametrize(
    "words",
    [
        *("stunned", "stun 2 turns", "stun self", "reload", "restock Ammo", "use all Ammo"),
        *("knock back to B", "knocked back", "poison", "use mana", "lose a life", "go berserk"),
        *("opponent loses 1 life", "opponent loses 1 Rum", "block/parry", "stun, poison"),
    ],
)
@pytest.mark.parametrize("rest", ["Go again", "[other back to A] [other turn]", "and Go again"])
def test_any_other_bracket_before_the_action_is_reported_once_even_after_fmt(words, rest):
    text = sheet(f"[{words}] {rest}", "Pete\nAmmo: 3").replace("YOU WIN", "[use 1 Ammo] YOU WIN")
    text = text.replace("Miss  ", "Miss  [gain 1 Ammo] ")
    assert codes(text) in (["rule-in-text"], ["unknown-counter"])
    assert codes(formatted(text)) == codes(text)


@pytest.mark.parametrize(
    "words", ["[BANG!]", "[sic]", "[1]", '["en garde"]', "[gain the upper hand]", "[very] sly"]
)
def test_a_bracket_that_is_plainly_flavour_is_quiet(words):
    assert trick(sheet(f"{words}  Go again")).text == f"Trick {words}"


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("[poison]", "`[other loses a turn]`"),
        ("[restock Powder Kegs]", "`[refill Powder Kegs]`"),
        (
            "[use all Powder Kegs]",
            "a plain number and then the counter, as in `[use 2 Powder Kegs]`",
        ),
        ("[lose a life]", "`Lives: 2`"),
        ("[opponent loses 1 life]", "`Health: 6 (lose at 0)`"),
        ("[lose next turn]", "`[lose a turn]`"),
        ("You are stunned,", "`[lose a turn]`"),
    ],
)
def test_the_advice_fits_the_words(words, advice):
    assert (
        advice in compiled(sheet(f"{words} Go again", "Pete\nPowder Kegs: 3")).diagnostics[-1].hint
    )


@pytest.mark.parametrize("lives", ["2 lives", "Two lives", "2 Lives", "Has 2 lives.", "Lives x2"])
def test_the_lines_under_the_name_may_come_in_any_order(lives):
    for lines in permutations(["by Tom Finch", lives, "Rum: 0 (max 3)", "> A drunk."]):
        text = sheet("[gain 1 Rum] Go again", "\n".join(["Old Pete", *lines]))
        pete = character(text.replace("YOU WIN", "[use 2 Rum] YOU WIN"))
        assert (pete.name, pete.byline, pete.description) == ("Old Pete", "Tom Finch", "A drunk.")
        assert (pete.lives, pete.counters) == (2, (Counter("Rum", 0, 3),))


def test_a_later_character_has_its_lives_too():
    text = sheet() + sheet(above="Bess\n3 lives\n> Loud.")
    for each in (text, formatted(text)):
        read = [(at.character.name, at.character.lives) for at in compiled(each).entries]
        assert read == [("Pete", 1), ("Bess", 3)]


@pytest.mark.parametrize("name", ["Nine Lives", "9 Lives", "9 lives", "The Cat With 9 Lives"])
def test_a_name_may_speak_of_lives(name):
    cat = character(sheet(above=f"{name}\n> A cat."))
    assert (cat.name, cat.lives) == (name, 1)


@pytest.mark.parametrize(
    "line", ["3 bullets", "Ammo x3", "2 lives (boss)", "Lives: 3 (boss)", "Rum: 0 (max 3)"]
)
def test_a_tally_that_is_not_played_is_not_the_name_and_is_reported(line):
    read = compiled(sheet(above=f"Old Pete\nby Tom Finch\n{line}\n> A drunk."))
    assert read.entries[0].name == "Old Pete"
    assert [found.span.line for found in read.diagnostics] == [3]


def test_a_byline_between_two_possible_names_does_not_hide_the_guess():
    assert codes(sheet(above="Old Pete\nby Tom Finch\nPeg Leg\n> A drunk.")) == ["guessed-name"]


def test_lives_above_the_name_are_reported():
    assert codes(sheet(above="2 lives\nPete\n> A drunk.")) == ["dropped-text"]


def test_a_byline_may_follow_a_description_with_no_full_stop():
    assert character(sheet(above="Pete\n> A drunk\nby Ann Lee")).byline == "Ann Lee"


def test_the_end_of_a_wrapped_sentence_is_no_byline():
    assert not character(sheet(above="PETE\nHe was trained\nby Morpheus")).byline


@pytest.mark.parametrize("field", ["Ammo: 3", "Shields: 2", "Breath: 0 of 3"])
def test_a_counter_that_no_row_names_is_told_so(field):
    found = only_fault(sheet(above=f"Pete\n{field}"))
    assert found.message.startswith(f"no row uses or gains {field.split(':')[0]}")


def test_a_number_that_only_describes_is_quiet():
    text = sheet("(from a great height) Go again", "Pete\nHeight: 6")
    assert character(text).description == "Height: 6"


@pytest.mark.parametrize(
    "words", ["Knock opponent back to A", "Push him back to A", "Enemy goes back to A"]
)
@pytest.mark.parametrize(
    ("rest", "code", "action"),
    [
        ("", "rule-in-text", " [other turn]"),
        (", [other turn]", "rule-in-text", " [other turn]"),
        (" [other turn]", "syntax", " [other turn]"),
        (". Go again", "syntax", " Go again"),
    ],
)
def test_knocking_the_other_back_is_told_to_use_brackets(words, rest, code, action):
    text = sheet(words + rest)
    assert code in codes(text)
    assert fixed(text) == sheet(f"[other back to A]{action}")


def test_the_cure_for_a_push_takes_its_round_brackets_too():
    assert fixed(sheet("(they go back to A) Go again")) == sheet("[other back to A] Go again")


@pytest.mark.parametrize("words", ["both go back to A", "a big shove sends him back to A"])
def test_no_hint_turns_a_push_into_your_own_move(words):
    assert "`[other back to A]`" in only_fault(sheet(f"{words} [other turn]")).hint


def test_a_maneuver_may_be_called_stun():
    assert trick(sheet().replace("Trick", "Stun")).text == "Stun"


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        *((at, "[other loses a turn]") for at in ("(stun)", "[stun!]", "STUN", "Stun opponent,")),
        *((at, "[other back to A]") for at in ("(knockback)", "Opponent back to start,")),
        *((at, "[use 1 Rum]") for at in ("{use 1 Rum}", "[use 1 Rum", "-1 Rum,", "Rum -1,")),
    ],
)
def test_an_effect_without_its_brackets_is_offered_them(words, meant):
    text = with_rum(f"{words} Go again")
    assert codes(text) == ["rule-in-text"]
    assert fixed(text) == text.replace(f"{words} Go", f"{meant} Go")


@pytest.mark.parametrize(
    ("words", "is_rule"),
    [
        *((at, True) for at in ("Drink 2 Rum", "(needs Rum)", "(Rum back to 3)")),
        *((at, False) for at in ("Spill the rum", "Drink 2 Rum [use 2 Rum]")),
    ],
)
def test_a_row_that_gives_an_amount_of_a_counter_must_count_it(words, is_rule):
    text = with_rum(f"{words}  Go again")
    assert codes(text) == ["rule-in-text"] * is_rule


@pytest.mark.parametrize("words", ["[use 1 Rum.]", "[use 1 Rum!]", "[Rum: -1]"])
def test_punctuation_is_no_part_of_a_counters_name(words):
    assert trick(sheet(f"{words} Go again", "Pete\nRum: 3,")).effects == (Use(1, "Rum"),)


@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        ("Go again [use 1 Rum]", "[use 1 Rum] Go again"),
        ("[other turn], [use 1 Rum] [stun]", "[use 1 Rum] [stun] [other turn]"),
        ("Enemy misses a turn", "[other loses a turn] [other turn]"),
        ("[knock back]", "[knock back] [other turn]"),
        ("YOU WIN (use 1 Rum)", "[use 1 Rum] YOU WIN"),
        ("Go again, opponent loses a turn", "[other loses a turn] Go again"),
        ("[use 1 Rum, Go again]", "[use 1 Rum] Go again"),
        ("[stun and other turn]", "[stun] [other turn]"),
        ("[spend 2 Rum] YOU WIN, otherwise [other turn]", "[spend 2 Rum] YOU WIN"),
    ],
)
def test_a_misplaced_effect_is_one_error_with_the_whole_cure(cell, meant):
    text = sheet(cell, "Pete\nRum: 3")
    assert codes(text) == ["syntax"]
    assert fixed(text) == sheet(meant, "Pete\nRum: 3")


@pytest.mark.parametrize("rest", ["else miss", "(if no Rum, other turn)", "otherwise Go again"])
def test_a_cost_needs_no_otherwise(rest):
    found = only_fault(sheet(f"[use 1 Rum] YOU WIN {rest}", "Pete\nRum: 3"))
    assert "always passes the turn" in found.hint


def test_a_sound_effect_is_not_blamed_for_a_missing_action():
    found = only_fault(sheet("[use 1 Rum] and stagger", "Pete\nRum: 3"))
    assert found.message == "this row does not say what happens next"


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ("\nSame as Marlow's AX", "write `SET AX – FINISH: same as Marlow's AX`"),
        ("\n#  Maneuver  Go To\nSame as Marlow", "write `SET AX – FINISH: same as Marlow`"),
        (" (copy of Marlow's)", "ending the heading with words such as `same as"),
        (": same as set A", "write `same as Pete's A`"),
    ],
)
def test_a_loan_in_other_words_is_one_error_with_the_cure(lines, advice):
    assert advice in only_fault(sheet("Go to AX") + f"SET AX – FINISH{lines}\n").hint


def test_a_character_may_repeat_its_own_set():
    pete = character(sheet("Go to B") + "SET B: same as Pete's A\n")
    assert len(pete.set_named["B"].rows) == len(pete.set_named["A"].rows)


@pytest.mark.parametrize("line", ["2 lives", "by Tom Finch", "Portrait: pete.png"])
def test_a_line_of_the_introduction_below_the_tables_is_sent_up(line):
    assert "just under the character's name" in only_fault(f"{sheet()}\n{line}\n").hint


@pytest.mark.parametrize("name", ["Pete (2 lives)", "Pete - 2 lives", "PETE   Lives: 2"])
def test_lives_beside_the_name_are_reported(name):
    assert "a name is never played" in only_fault(sheet(above=name)).message


@pytest.mark.parametrize(
    "line", ["Lives: ♥♥♥", "Lives: [ ] [ ]", "*Lives:* 2", "Takes 3 hits to kill."]
)
def test_lives_in_another_form_are_reported(line):
    assert "`Lives: 2`" in only_fault(sheet(above=f"Pete\n{line}")).hint


def test_the_starter_shows_lines_that_work():
    shown = [line[2:].strip() for line in starter("Pete").splitlines() if line.startswith("//   ")]
    *fields, effects, guarded, _heading = shown
    pete = character(sheet(f"{effects} {guarded} Go again", "\n".join(["Pete", *fields])))
    assert (pete.byline, pete.lives, pete.description) == ("Your Name", 2, "")
    assert len(pete.set_named["A"].rows[0].enemy.effects) == 6


def test_an_action_that_runs_on_from_its_maneuver_is_offered_a_gap():
    text = sheet("on the rigging go again")
    assert "only `Go again` would be played" in only_fault(text).message
    assert fixed(text) == sheet("on the rigging  go again") and codes(fixed(text)) == []
