"""A hint is right or absent, and the wordings near those that are read are read or reported."""

import pytest

from matrixc.matrix.format import format_sheet
from matrixc.matrix.new_sheet import standalone
from tests.matrix.sheets import character, codes, compiled, only_fault

ONE_DIE = "1-3  Jab  [other turn]\n4-6  Slam  YOU WIN\n"
ANY_DICE = "1 or less  Jab  [other turn]\n2+  Slam  YOU WIN\n"
TABLE = "2-6  Jab  [other turn]\n7-12  Slam  YOU WIN\n"


def with_row(row, field=""):
    rows = f"2-3  {row}\n4  Hop  Go to B\n5-12  Miss  [other turn]"
    return f"NOVA\n{field}\nSET A\n{rows}\nSET B\n{TABLE}"


def hints(text):
    return "\n".join(each.hint for each in compiled(text).diagnostics)


@pytest.mark.parametrize(
    ("words", "dice"),
    [
        ("– Roll two dice and take the higher", "2d6 keep highest 1"),
        ("\nRoll two dice and take the higher.", "2d6 keep highest 1"),
        ("– 2d20 and use the worst", "2d20 keep lowest 1"),
        ("(3 dice, drop the lowest)", "3d6 keep highest 2"),
        ("(four dice, discard the best two)", "4d6 keep lowest 2"),
        ("(flip a coin)", "d2"),
        ("3W6", "3d6"),
        ("– MOVES 2t10", "2d10"),
        ("W20", "d20"),
    ],
)
def test_dice_in_other_words_get_their_own_hint(words, dice):
    hint = hints(f"NOVA\nSET A {words}\n{ONE_DIE}")
    assert f"`({dice})`" in hint and "(1 die)" not in hint
    rows = "5 or less  Jab  [other turn]\n6+  Slam  YOU WIN\n"
    rows = {"d2": ANY_DICE.replace(" or less", ""), "2d6 keep highest 1": ONE_DIE}.get(dice, rows)
    assert character(f"NOVA\nSET A ({dice})\n{rows}")


@pytest.mark.parametrize(
    "words",
    ["(3W6+1)", "(2 dice, roll twice and keep the lower)", "\nRoll two dice and halve the total."],
)
def test_dice_that_are_half_understood_get_no_guess(words):
    hint = hints(f"NOVA\nSET A {words}\n{ONE_DIE}")
    assert hint and "in place of" not in hint and "(1 die)" not in hint


def test_a_gap_does_not_put_dice_that_are_kept_in_doubt():
    hint = hints("SET A (2d6 keep highest 1)\n1-2  Jab  [other turn]\n4-6  Slam  YOU WIN")
    assert "a row for 3" in hint and "(1 die)" not in hint


def test_dice_without_brackets_are_an_error_with_a_way_out():
    assert only_fault(f"NOVA\nSET A 3W6\n{TABLE}").code == "unplayed-dice"
    assert codes(f"NOVA\nSET A 3W6 // allow: unplayed-dice\n{TABLE}") == []


@pytest.mark.parametrize("title", ["GUN P228", "4X4", "COIN TOSS", "TAKE THE HIGHER GROUND"])
def test_a_title_is_not_dice(title):
    assert codes(f"NOVA\nSET A – {title}\n{TABLE}") == []


@pytest.mark.parametrize(
    ("row", "meant"),
    [
        ("Swing  Go to B, then other turn", "Swing  Go to B, [other turn]"),
        ("Swing\tTurn to B and other turn", "Swing  Go to B, [other turn]"),
        ("Kick a barrel. Roll again.", "Kick a barrel.  Go again"),
        ("Parry! End turn.", "Parry!  [other turn]"),
        ("Kick. Roll again.\n   Go again", "Kick. Roll again.  Go again"),
    ],
)
def test_an_action_in_other_words_is_read(row, meant):
    assert character(with_row(row)) == character(with_row(meant))


@pytest.mark.parametrize(
    "words", ["Roll a die: on a 6 they fall over", "Your opponent must roll 7 or more to get up"]
)
def test_a_warning_quotes_whole_clauses(words):
    assert f"`{words}`" in only_fault(with_row(f"Shove. {words}  [other turn]")).message


@pytest.mark.parametrize(
    ("line", "is_rule"),
    [
        *(
            (each, True)
            for each in ("She wins ties.", "Ties go to her.", "> Nova always goes first.")
        ),
        *((each, False) for each in ("She wears silk ties.", "She always goes first class.")),
        ("| Stat | Value |\n|---|---|\n| Age | 41 |\n| Ship | Gull |", False),
        ("| Stat | Value |\n|---|---|\n| Age | 41 |\n| Luck | one reroll |", True),
        ("| Stat | Value |\n|---|---|\n| Age | 41 |\n| Foresight | sees what is coming |", True),
    ],
)
def test_rules_under_the_name(line, is_rule):
    assert codes(f"NOVA\n{line}\n\nSET A\n{TABLE}") == ["rule-in-text"] * is_rule


@pytest.mark.parametrize("name", ["NOVA\n> A cook.", "NOVA", "# Nova", "Name: Nova"])
@pytest.mark.parametrize(
    "line", ["Everyone may reroll once per match.", "House rule: no hitting.", "Rule: Hiss loudly."]
)
def test_a_rule_above_the_first_name_is_reported_and_stays_so(line, name):
    text = f"{line}\n\n{name}\nSET A\n{TABLE}"
    tree = compiled(text).tree
    for each in (text, format_sheet(tree), standalone(tree.characters[0])):
        assert codes(each) == ["dropped-text"]
        assert compiled(each).entries[0].character == compiled(text).entries[0].character


@pytest.mark.parametrize(
    "above", ["My fighters, drawn for our club.", "You may reroll once.\n\nThe Matrix Dice Game"]
)
def test_an_introduction_is_passed_over(above):
    assert codes(f"{above}\n\nNOVA\n> A cook.\nSET A\n{TABLE}") == []


@pytest.mark.parametrize("bracket", ["[take an extra turn]", "[heal 2 Rum]", "[you gain 1 Rum]"])
def test_an_allow_keeps_other_wordings_of_basic_effects_as_text(bracket):
    def outcome(comment):
        text = with_row(f"Jab {bracket}  Go again {comment}", "Rum: 3")
        return compiled(text).entries[0].character.sets[0].rows[0].enemy

    assert outcome("").effects
    kept = outcome("// allow: rule-in-text")
    assert (kept.text, kept.effects) == (f"Jab {bracket}", ())
