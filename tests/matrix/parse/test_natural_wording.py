"""What authors write without thinking of the language is read as they mean it, or named."""

import pytest

from matrixc.matrix.compile import compile_sheet
from matrixc.readers.read import read_bytes
from tests.matrix.sheets import character, codes, compiled, only_fault, rows

TABLE = "2-9\tJab\t[other turn]\n10-12\tSlam\tYOU WIN\n"
MARKDOWN = "| d6 | Result |\n|-|-|\n| 1-5 | Miss. [other turn] |\n| 6 | Slam. You win |\n"


def first_row(cell):
    return rows(f"SET A\n2-9  {cell}\n10-12  Slam  YOU WIN")[0][1:]


def markdown(text):
    return compile_sheet(read_bytes(text.encode(), "mira.md"))


@pytest.mark.parametrize("gap", ["  ", " ", " – ", "\t"])
@pytest.mark.parametrize("text", ["You lose your footing", "You win the crowd over"])
def test_a_sentence_may_start_as_an_action_does(text, gap):
    assert first_row(f"{text}{gap}[other turn]") == (text, "[other turn]")


def test_such_a_sentence_in_each_of_two_columns():
    row = "You lose your grip – [other turn]   You lose your hat – [other turn]"
    table = f"SET A\n#  If Friend  If Enemy\n2-9  {row}\n10-12  Pin – YOU WIN  Slam – YOU WIN"
    assert rows(table)[0][1] == "You lose your hat"


@pytest.mark.parametrize("gap", ["  ", "\t", " | ", " – ", " -> ", " → "])
@pytest.mark.parametrize("words", ["Other turn", "other turn.", "OTHER TURN"])
def test_other_turn_needs_no_brackets_where_it_stands_apart(gap, words):
    assert first_row(f"Miss{gap}{words}") == ("Miss", "[other turn]")


@pytest.mark.parametrize("text", ["Make the other turn", "Other turn"])
def test_other_turn_may_still_be_a_maneuver(text):
    assert first_row(f"{text}  Go again  // allow: rule-in-text") == (text, "Go again")


@pytest.mark.parametrize("rolls", ["2 & 4", "2&4", "2 and 4", "2; 4", "2, and 4"])
def test_a_list_of_rolls(rolls):
    assert rows(f"SET A (d4)\n{rolls}  Miss  [other turn]\n1,3  Slam  YOU WIN")[1][:2] == (
        "2,4",
        "Miss",
    )


@pytest.mark.parametrize(
    "note", ["Lose 1 ammo on every roll\tRoll with +1", "Only when wounded\tor tired"]
)
def test_a_note_of_two_cells_is_no_header(note):
    assert codes(f"SET A\n{note}\n{TABLE}") == ["syntax"]
    assert codes(f"SET A\n{note}\n2-9\tJab [other turn]\n10-12\tSlam YOU WIN")


@pytest.mark.parametrize("header", ["Roll | Motif name | Go To", "Wurf\tManöver\tWeiter"])
def test_a_header_in_other_words(header):
    assert codes(f"SET A\n{header}\n{TABLE}") == []


@pytest.mark.parametrize("line", ["*Her opening moves*", "#### Opening moves", "> Quick and low."])
def test_prose_may_part_a_heading_from_its_table(line):
    sheet = markdown(f"# Mira\n\n## Set A\n\n{line}\n\n{MARKDOWN}")
    assert [(at.code, at.span.line) for at in sheet.diagnostics] == [("dropped-text", 5)]
    assert sheet.entries[0].character.sets[0].dice.count == 1


def test_notes_after_the_tables_get_one_warning():
    notes = "## Design notes\n\nToo strong?\n\n## Changes\n\n1. First draft\n2. Weaker jab\n"
    sheet = markdown(f"# Mira\n\n## Set A\n\n{MARKDOWN}\n{notes}")
    assert [(at.code, at.span.line) for at in sheet.diagnostics] == [("dropped-text", 10)]


def test_a_table_without_a_set_is_reported_at_its_top():
    (found,) = markdown(f"# Mira\n\n## Opening\n\n{MARKDOWN}").diagnostics
    assert found.span.line == 7


def test_a_labelled_name_beats_a_title_further_up():
    text = f"DOJO WARS\nSecond edition\n\nName: Mira\nSET A\n{TABLE}"
    assert compiled(text).entries[0].character.name == "Mira"
    assert compiled(text, "mira.sheet").diagnostics == []


@pytest.mark.parametrize("title", ["R2 D2 Tricks", "One die to rule them all"])
def test_the_fix_for_dice_in_a_title_keeps_the_title(title):
    fix = only_fault(f"SET A – {title}\n{TABLE}").fix
    assert character(f"{fix.replacement}\n{TABLE}").sets[0].title == title


def test_mixed_dice_are_quoted_whole():
    found = only_fault(f"SET A (d8 + d4, at night)\n{TABLE}")
    assert "d8 + d4" in found.message


def test_a_listed_roll_that_has_its_own_row_is_text():
    text = "SET A (d4)\n1 & 2  Jab  Go again\n2  Miss  [other turn]\n3-4  Slam  YOU WIN"
    assert codes(text) == ["dropped-text"]
    assert compiled(text).entries[0].character.sets[0].rows[0].enemy.text == "& 2 Jab"


def test_other_turn_in_a_maneuver_gives_way_to_the_action():
    assert first_row("Duck, other turn  [other turn]") == ("Duck, other turn", "[other turn]")
