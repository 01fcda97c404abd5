"""Lives, counters and effects as authors write them before they have read the manual."""

from itertools import permutations

import pytest

from matrixc.matrix.format import format_sheet
from matrixc.matrix.new_sheet import starter
from matrixc.matrix.parse.parser import parse_sheet
from matrixc.matrix.tables import Action, Counter, SendBack, Stun
from matrixc.readers.read import read_text
from tests.matrix.sheets import character, codes, compiled, only_fault


def sheet(cell="Go again", above="Pete"):
    return f"{above}\nSET A\n2-3  Trick  {cell}\n4-11  Miss  [other turn]\n12  Hit  YOU WIN\n"


def trick(text):
    return character(text).set_named["A"].rows[0].enemy


def formatted(text):
    return format_sheet(parse_sheet(read_text(text, "nova.sheet")))


def fixed(text):
    (fix,) = (found.fix for found in compiled(text).diagnostics if found.fix)
    return text.replace(fix.span.text, fix.replacement)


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
        *("stunned", "stun 2 turns", "stun self", "reload", "refill Ammo", "use all Ammo"),
        *("knock back to B", "knocked back", "poison", "use mana", "lose a life", "go berserk"),
        *("opponent loses 1 life", "opponent loses 1 Ammo", "block/parry", "stun, poison"),
    ],
)
@pytest.mark.parametrize("rest", ["Go again", "[other back to A] [other turn]", "and Go again"])
def test_any_other_bracket_before_the_action_gets_one_warning_even_after_fmt(words, rest):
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
        ("[refill Powder Kegs]", "`[gain 1 Powder Kegs]`"),
        ("[use all Powder Kegs]", "a number in place of `all`"),
        ("[lose a life]", "no row gains or spends lives"),
        ("[opponent loses 1 life]", "no row heals or does damage"),
        ("[opponent loses 1 Ammo]", "all that a row can do to the other"),
        ("You are stunned,", "only the other can lose a turn"),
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


@pytest.mark.parametrize("name", ["Nine Lives", "9 Lives", "9 lives"])
def test_a_name_may_speak_of_lives(name):
    cat = character(sheet(above=f"{name}\n> A cat."))
    assert (cat.name, cat.lives) == (name, 1)


@pytest.mark.parametrize(
    "line", ["3 bullets", "Ammo x3", "2 lives (boss)", "Lives: 3 (boss)", "Rum: 0 (max 3)"]
)
def test_a_tally_that_is_not_played_is_not_the_name_and_is_reported(line):
    read = compiled(sheet(above=f"Old Pete\nby Tom Finch\n{line}\n> A drunk."))
    assert read.entries[0].character.name == "Old Pete"
    assert [found.span.line for found in read.diagnostics] == [3]


def test_a_byline_between_two_possible_names_does_not_hide_the_guess():
    assert codes(sheet(above="Old Pete\nby Tom Finch\nPeg Leg\n> A drunk.")) == ["guessed-name"]


def test_lives_above_the_name_are_reported():
    assert codes(sheet(above="2 lives\nPete\n> A drunk.")) == ["dropped-text"]


def test_a_byline_may_follow_a_description_with_no_full_stop():
    assert character(sheet(above="Pete\n> A drunk\nby Ann Lee")).byline == "Ann Lee"


def test_the_end_of_a_wrapped_sentence_is_no_byline():
    assert not character(sheet(above="PETE\nHe was trained\nby Morpheus")).byline


@pytest.mark.parametrize(("field", "cell"), [("Ammo: 3", ""), ("Breath: 3", "(needs Breath) ")])
def test_a_counter_that_no_row_names_is_told_so(field, cell):
    found = only_fault(sheet(f"{cell}Go again", f"Pete\n{field}"))
    assert found.message.startswith(f"no row uses or gains {field[:-3]}")


def test_a_number_that_only_describes_is_quiet():
    assert character(sheet(above="Pete\nHeight: 6")).description == "Height: 6"


@pytest.mark.parametrize("words", ["Knock opponent back to A", "Push them back to A"])
def test_knocking_the_other_back_never_just_moves_your_own_coin(words):
    outcome = trick(sheet(f"{words}, [other turn]"))
    assert (outcome.text, outcome.action, outcome.target) == ("Trick", Action.PASS, None)
    assert outcome.effects == (SendBack(),)
    in_b = sheet("Go to B") + f"SET B\n2-9  Wave  {words}, [other turn]\n10-12  Hit  YOU WIN\n"
    assert "Wave  [other back to A] [other turn]" in fixed(in_b)


@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        ("Go again [use 1 Rum]", "[use 1 Rum] Go again"),
        ("[other turn], [use 1 Rum] [stun]", "[use 1 Rum] [stun] [other turn]"),
        ("Opponent loses a turn", "[other loses a turn] [other turn]"),
        ("[knock back]", "[knock back] [other turn]"),
        ("[spend 2 Rum] YOU WIN, otherwise [other turn]", "[spend 2 Rum] YOU WIN"),
    ],
)
def test_a_misplaced_effect_is_one_error_with_the_whole_cure(cell, meant):
    text = sheet(cell, "Pete\nRum: 3")
    assert codes(text) == ["syntax"]
    assert fixed(text) == sheet(meant, "Pete\nRum: 3")


def test_same_as_under_its_heading_is_one_error():
    found = only_fault(sheet("Go to AX") + "SET AX – FINISH\nSame as Marlow's AX\n")
    assert found.hint == "write `SET AX – FINISH: same as Marlow's AX`"


def test_the_starter_shows_lines_that_work():
    shown = [line[2:].strip() for line in starter("Pete").splitlines() if line.startswith("//   ")]
    *fields, effects, _heading = shown
    pete = character(sheet(f"{effects} Go again", "\n".join(["Pete", *fields])))
    assert (pete.byline, pete.lives, pete.description) == ("Your Name", 2, "")
    assert len(pete.set_named["A"].rows[0].enemy.effects) == 4
