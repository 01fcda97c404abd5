"""Lines and brackets that were only text before there were counters stay so with an `// allow:`."""

import pytest

from matrixc.matrix.format import format_sheet
from tests.matrix.sheets import character, compiled


def nova(fields, bracket=""):
    return f"NOVA\n{fields}\nSET A\n2-6 Jab {bracket} [other turn]\n7-12 Hit YOU WIN\n"


@pytest.mark.parametrize(
    ("line", "bracket"),
    [
        ("Lives: 50", ""),
        ("- Lives = 1999", ""),
        ("Lives: 0", ""),
        ("Lives: 2 of 3", ""),
        ("Gold: 0", "[gain 5 Gold]"),
        ("Gold: 5 of 3", "[use 1 Gold]"),
        ("HP: 6 (lose at 3)", "[-1 HP]"),
        ("HP: 1000", "[-10 HP]"),
        ("Weight: 1800", "[lose weight]"),
    ],
)
def test_a_field_that_cannot_be_played_is_refused_unless_allowed(line, bracket):
    sheet = compiled(nova(line, bracket))
    assert [(found.code, found.line) for found in sheet.diagnostics] == [("bad-field", 2)]
    assert sheet.entries[0].character is None
    sheet = compiled(nova(f"{line}  // allow: bad-field", bracket))
    found = sheet.entries[0].character
    assert (found.is_plain, found.description) == (True, line)
    assert found.sets[0].rows[0].enemy.text == f"Jab {bracket}".strip()
    assert compiled(format_sheet(sheet.tree)).entries[0].character == found


def test_of_a_field_given_twice_the_first_is_played_if_the_second_is_allowed():
    sheet = compiled(nova("Lives: 2\nGold: 5\nlives: 3\nGold: 6", "[use 1 Gold]"))
    assert [(found.code, found.line) for found in sheet.diagnostics] == [
        ("bad-field", 4),
        ("bad-field", 5),
    ]
    allowed = "Lives: 2\nGold: 5\nlives: 3 // allow: bad-field\nGold: 6 // allow: bad-field"
    found = character(nova(allowed, "[use 1 Gold]"))
    assert (found.lives, [each.most for each in found.counters]) == (2, [5])


def test_a_large_number_that_no_row_names_is_left_in_peace():
    assert character(nova("Weight: 180\nWeight: 0")).is_plain


def test_a_use_past_any_counter_is_never_paid():
    found = compiled(nova("Gold: 5", "[use 500 Gold]")).diagnostics
    assert [each.code for each in found] == ["never-paid"]


def test_same_as_in_a_title_that_also_names_dice():
    sheet = compiled("SET A – D20 TRICKS, same as ever\n2-6 Jab [other turn]\n7-12 Hit YOU WIN\n")
    assert sheet.entries[0].character.sets[0].title == "D20 TRICKS, same as ever"
